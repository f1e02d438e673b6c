// Package textenc reads text that is UTF-8, or UTF-16 with a byte order mark, with any line ending. It guesses no encoding.
package textenc

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"golang.org/x/text/encoding/unicode"
)

// Remedy is what to do about a file that [Decode] refuses.
const Remedy = "Save it as UTF-8."

// ErrNotText is wrapped by every error of [Decode].
var ErrNotText = errors.New("it is not text in UTF-8, and no byte order mark says that it is UTF-16")

// maxControlShare is the share of control characters above which data is not
// text. Text copied from PDFs has a stray few; compressed data has a tenth.
const maxControlShare = 0.04

var plainWhitespace = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n\n", "\uFEFF", "", "\u00a0", " ")

// colourCode matches what text copied from a terminal brings with it.
var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// oddities start everything that the two above match.
var oddities = []string{"\r", "\u0085", "\u2028", "\u2029", "\uFEFF", "\u00a0", "\x1b"}

// Decode returns data as UTF-8 with LF line endings, plain spaces and no byte order mark.
func Decode(data []byte) (string, error) {
	// DOS ends a file with Ctrl-Z, and some tools pad it with zeros.
	text := strings.TrimRight(transcode(data), "\x00\x1a")
	if !utf8.ValidString(text) {
		return "", fmt.Errorf("%w (first on line %d)", ErrNotText, firstInvalidLine(text))
	}
	// Looking is many times quicker than replacing, and most files need nothing.
	if slices.ContainsFunc(oddities, func(odd string) bool { return strings.Contains(text, odd) }) {
		text = colourCode.ReplaceAllLiteralString(plainWhitespace.Replace(text), "")
	}
	if isBinary(text) {
		return "", fmt.Errorf("%w (it holds binary data)", ErrNotText)
	}
	return text, nil
}

// DecodeJSON is [Decode] for JSON whose strings must stay as they are. Inside them, the
// characters that Decode would change, and control characters other than line ends, become escapes.
func DecodeJSON(data []byte) (string, error) {
	if _, err := Decode(data); err != nil {
		return "", err
	}
	var kept bytes.Buffer
	inString, escaped := false, false
	for _, r := range transcode(data) {
		switch {
		case r == '\n' || r == '\r':
			inString = false
		case inString && !escaped && (r < ' ' || strings.ContainsRune("\u0085\u00a0\u2028\u2029\uFEFF", r)):
			fmt.Fprintf(&kept, `\u%04x`, r)
			continue
		case r == '"' && !escaped:
			inString = !inString
		}
		escaped = r == '\\' && !escaped
		kept.WriteRune(r)
	}
	return Decode(kept.Bytes())
}

// Skim returns enough of the start of a file to tell its kind by ASCII signs, even if [Decode] will refuse it.
// The owner of such a file then hears what is wrong with it.
func Skim(head []byte) string {
	return plainWhitespace.Replace(strings.ToValidUTF8(strings.ReplaceAll(transcode(head), "\x00", ""), ""))
}

func transcode(data []byte) string {
	if len(data) == 0 || data[0] < utf8.RuneSelf { // No byte order mark starts so.
		return string(data)
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // Its decoders replace what they cannot read.
	return string(text)
}

func firstInvalidLine(text string) (number int) {
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) {
			break
		}
	}
	return number
}

func isBinary(text string) bool {
	// Binary data shows itself soon, and a large file need not be gone through.
	text = text[:min(len(text), 64<<10)]
	controls := 0
	for i := range len(text) {
		if b := text[i]; b < '\t' || '\f' < b && b < ' ' {
			controls++
		}
	}
	return float64(controls) > maxControlShare*float64(len(text))
}
