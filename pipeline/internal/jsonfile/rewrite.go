package jsonfile

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// stringField matches a field's name, its value if that is a string, and the end of the line if nothing else follows.
var stringField = regexp.MustCompile(`^"(?:[^"\\]|\\.)*"\s*:\s*"((?:[^"\\]|\\.)*)"(,?\r?\n)?`)

// Rewritten returns the file with other strings in the fields at the given pointers. A new string needs no
// escapes and is no longer than the old, so that every other value keeps its line and column.
func (s *Source) Rewritten(values map[string]string) []byte {
	var out []byte
	done := 0
	for _, pointer := range slices.SortedFunc(maps.Keys(values), func(a, b string) int { return cmp.Compare(s.offsets[a], s.offsets[b]) }) {
		offset := s.offsets[pointer]
		match := stringField.FindStringSubmatchIndex(s.text[offset:])
		if match == nil {
			continue
		}
		start, end, endsLine := offset+match[2], offset+match[3], match[4] >= 0
		out = append(out, s.text[done:start]+values[pointer]+`"`...)
		if !endsLine {
			out = append(out, strings.Repeat(" ", max(0, utf8.RuneCountInString(s.text[start:end])-len(values[pointer])))...)
		}
		done = end + 1
	}
	return append(out, s.text[done:]...)
}
