package jsonfile

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"paperaudit/schemas"
)

// stringField matches a field's name, its value if that is a string, and the end of the line if nothing else follows.
var stringField = regexp.MustCompile(`^"(?:[^"\\]|\\.)*"\s*:\s*"((?:[^"\\]|\\.)*)"(,?\r?\n)?`)

// Rewritten returns the file with other strings in the fields at the given pointers. Every other value
// keeps its line, and its column too unless a new string is longer than the old.
func Rewritten(s *Source, values map[string]string) []byte {
	var out []byte
	done := 0
	for _, pointer := range slices.SortedFunc(maps.Keys(values), func(a, b string) int { return cmp.Compare(s.offsetOf(a), s.offsetOf(b)) }) {
		offset := s.offsetOf(pointer)
		match := stringField.FindStringSubmatchIndex(s.text[offset:])
		if match == nil {
			continue
		}
		start, end, endsLine := offset+match[2], offset+match[3], match[4] >= 0
		quoted, _ := schemas.Encode(new(values[pointer])) // Any string can be encoded.
		value := string(quoted[1 : len(quoted)-len("\"\n")])
		out = append(out, s.text[done:start]+value+`"`...)
		if !endsLine {
			out = append(out, strings.Repeat(" ", max(0, utf8.RuneCountInString(s.text[start:end])-utf8.RuneCountInString(value)))...)
		}
		done = end + 1
	}
	return append(out, s.text[done:]...)
}
