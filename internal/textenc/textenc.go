// Package textenc reads text as people save it: in UTF-8, UTF-16, UTF-32 or
// Windows-1252, with or without a byte order mark, with any line ending.
package textenc

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"paperaudit/pipeline/read/document"
)

// sampleSize is how many leading bytes are enough to tell the width of a code unit.
const sampleSize = 4096

// maxControlShare is the share of control characters above which data is not
// text. Text copied from PDFs has a stray few; compressed data has a tenth.
const maxControlShare = 0.04

var plainWhitespace = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n\n", "\uFEFF", "", "\u00a0", " ")

// colourCode matches what text copied from a terminal brings with it.
var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// oddities start everything that the two above match.
var oddities = []string{"\r", "\u0085", "\u2028", "\u2029", "\uFEFF", "\u00a0", "\x1b"}

// Decode returns data as UTF-8 with LF line endings, plain spaces and no byte order mark.
// The error for binary data is a [*document.UnreadableError].
func Decode(data []byte) (string, error) {
	text, err := transcode(data)
	if err != nil {
		return "", err
	}
	// Looking is many times quicker than replacing, and most files need nothing.
	if slices.ContainsFunc(oddities, func(odd string) bool { return strings.Contains(text, odd) }) {
		text = colourCode.ReplaceAllLiteralString(plainWhitespace.Replace(text), "")
	}
	if isBinary(text) {
		return "", &document.UnreadableError{
			Cause:  "it holds binary data, not text",
			Remedy: "Give the file the extension of its real format, or save it as UTF-8 text.",
		}
	}
	return text, nil
}

// DecodeJSON is [Decode] for JSON whose strings must stay as they are. Inside them, the
// characters that Decode would change, and control characters other than line ends, become escapes.
func DecodeJSON(data []byte) (string, error) {
	text, err := transcode(data)
	if err != nil || isBinary(text) {
		return Decode(data)
	}
	var kept bytes.Buffer
	inString, escaped := false, false
	for _, r := range text {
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

func transcode(data []byte) (string, error) {
	var text string
	if wide := wideEncoding(data); wide == nil {
		text = decodeNarrow(data)
	} else {
		decoded, err := wide.NewDecoder().Bytes(data)
		if err != nil {
			return "", fmt.Errorf("decoding text: %w", err)
		}
		text = string(decoded)
	}
	// DOS ends a file with Ctrl-Z, and some tools pad it with zeros.
	return strings.TrimRight(text, "\x00\x1a"), nil
}

// wideEncoding returns the UTF-16 or UTF-32 form that data is in, or nil.
// Without a byte order mark, the zero bytes of Latin letters give it away.
func wideEncoding(data []byte) encoding.Encoding {
	sample := data[:min(len(data), sampleSize)]
	var zeros [4]int
	for i, b := range sample {
		if b == 0 {
			zeros[i%4]++
		}
	}
	mostlyZero := func(position int) bool { return zeros[position]*8 > len(sample) }
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")), !mostlyZero(0) && mostlyZero(2) && mostlyZero(3):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")), mostlyZero(0) && mostlyZero(1) && !mostlyZero(3):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xff\xfe")), mostlyZero(1) && !mostlyZero(0):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), mostlyZero(0) && !mostlyZero(1):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// decodeNarrow reads UTF-8, and each byte that is not UTF-8 as Windows-1252,
// so that a file pasted together from both reads right too.
func decodeNarrow(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	var text strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}

func isBinary(text string) bool {
	// Binary data shows itself soon, and a large file need not be gone through.
	text = text[:min(len(text), 16*sampleSize)]
	controls := 0
	for i := range len(text) {
		if b := text[i]; b < '\t' || '\f' < b && b < ' ' {
			controls++
		}
	}
	return float64(controls) > maxControlShare*float64(len(text))
}
