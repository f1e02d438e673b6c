package screen

import (
	"bytes"
	"encoding/base64"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// shortestHash is that of the ids that are made from hashes.
	shortestHash = 12
	// shortestBase64 holds six letters. From longBase64 on, a run is taken for base64 whatever it holds.
	shortestBase64, longBase64 = 8, 60
)

func isBase64(b byte) bool { return isASCIILetter(b) || isDigit(b) || b == '+' || b == '/' }

// runs yields the longest stretches of bytes of one kind that have at least the given length.
func runs(text []byte, isOfKind func(byte) bool, shortest int) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		for start, at := 0, 0; at <= len(text); at++ {
			if at < len(text) && isOfKind(text[at]) {
				continue
			}
			if at-start >= shortest && !yield(stretch{start, at}) {
				return
			}
			start = at + 1
		}
	}
}

// noiseIn finds the hashes and the base64 of a text.
func noiseIn(text []byte) (noise stretches) {
	for run := range runs(text, isBase64, shortestHash) {
		if word := text[run.start:run.end]; len(word) >= longBase64 && looksRandom(word) {
			noise = append(noise, run)
			continue
		}
		for hash := range runs(text[run.start:run.end], isHex, shortestHash) {
			if bytes.ContainsAny(text[run.start+hash.start:run.start+hash.end], "abcdef") {
				noise = append(noise, stretch{run.start + hash.start, run.start + hash.end})
			}
		}
	}
	return noise
}

// looksRandom tells base64 from a path, or a long name, by its share of capitals.
func looksRandom(word []byte) bool {
	capitals := 0
	for _, b := range word {
		if 'A' <= b && b <= 'Z' {
			capitals++
		}
	}
	return 4*capitals > len(word)
}

// Base64 yields, with its offset, what each run of base64 in a text decodes to, if that is text or is long enough to be a file.
func Base64(text string) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		all := asWritten(text)
		inRun := func(b byte) bool { return isBase64(b) || b == nothing }
		var joined []byte
		start, end := 0, 0
		flush := func() bool {
			decoded := decodeBase64(joined)
			joined = joined[:0]
			return decoded == nil || yield(start, decoded)
		}
		for run := range runs(all, inRun, 1) {
			// Long base64 is wrapped over lines.
			wrapped := len(joined) >= longBase64 && run.start-end <= len("\r\n") && all[run.start-1] == '\n'
			if !wrapped {
				if !flush() {
					return
				}
				start = run.start
			}
			joined, end = append(joined, all[run.start:run.end]...), run.end
		}
		flush()
	}
}

func decodeBase64(run []byte) []byte {
	if len(run) < shortestBase64 || !bytes.ContainsFunc(run[1:], unicode.IsUpper) {
		return nil
	}
	// A last digit too many spoils nothing before it.
	decoded, _ := base64.RawStdEncoding.AppendDecode(nil, bytes.ReplaceAll(run, []byte{nothing}, nil))
	isText := utf8.Valid(decoded) && !bytes.ContainsFunc(decoded, func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) })
	if isText || len(run) >= longBase64 && looksRandom(run) {
		return decoded
	}
	return nil
}

// Strings returns the readable runs of a binary file, such as a picture's metadata, one to a line.
func Strings(data []byte) string {
	// Shorter runs arise by chance in compressed data.
	const shortest = 16
	var found strings.Builder
	// Zero bytes stand between the letters of UTF-16.
	for run := range runs(data, func(b byte) bool { return b == 0 || ' ' <= b && b <= '~' }, shortest) {
		found.Write(bytes.ReplaceAll(data[run.start:run.end], []byte{0}, nil))
		found.WriteString(".\n")
	}
	return found.String()
}

// TermsInBinary is [Screen.Terms] for [Strings], where only a long term that is spelt out is more than chance.
func (s *Screen) TermsInBinary(text string) []Hit {
	hits := s.find([]byte(text), nil, func(p *phrase) bool { return !p.inCode && len(p.letters) >= beyondWordEnds })
	// A file's own keywords stand side by side: "/PDF /Text" is not "pdfTeX".
	return slices.DeleteFunc(hits, func(hit Hit) bool { return hit.doubtful })
}
