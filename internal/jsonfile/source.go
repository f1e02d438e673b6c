package jsonfile

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"paperaudit/schemas"
)

// Source turns JSON pointers into places in a file.
type Source struct {
	name, text string
	// members has the places within each object or list that has been looked into, by its pointer.
	members    map[string]map[string]place
	lineStarts []int
	// runes has how many characters come before each stride of the text, since a whole file may be one line.
	runes []int
}

// place is a field or a list's item. It starts at offset, in bytes, and its value at value.
type place struct {
	pointer       string
	offset, value int
}

// Diagnostic places an error at the pointer, or at its nearest ancestor that the file has. The text must be valid JSON.
func (s *Source) Diagnostic(pointer, rule, message, remedy string) schemas.Diagnostic {
	return s.diagnostic(s.offsetOf(pointer), pointer, rule, message, remedy)
}

func (s *Source) offsetOf(pointer string) int {
	if s.members == nil {
		s.members = map[string]map[string]place{}
	}
	nearest := s.root()
	for _, step := range strings.Split(pointer, "/")[1:] {
		if s.members[nearest.pointer] == nil {
			s.members[nearest.pointer] = map[string]place{}
			for _, member := range slices.Backward(s.within(nearest)) {
				s.members[nearest.pointer][member.pointer] = member
			}
		}
		member, found := s.members[nearest.pointer][nearest.pointer+"/"+step]
		if !found {
			break
		}
		nearest = member
	}
	return nearest.offset
}

func (s *Source) diagnostic(offset int, pointer, rule, message, remedy string) schemas.Diagnostic {
	if s.lineStarts == nil {
		s.lineStarts = []int{0}
		for line := range strings.Lines(s.text) {
			if strings.HasSuffix(line, "\n") {
				s.lineStarts = append(s.lineStarts, s.lineStarts[len(s.lineStarts)-1]+len(line))
			}
		}
	}
	line, _ := slices.BinarySearch(s.lineStarts, offset+1)
	return schemas.Diagnostic{
		Severity: schemas.LevelError, Rule: rule, File: s.name, Pointer: pointer, Message: message, Remedy: remedy,
		Line: line, Column: s.runesBefore(offset) - s.runesBefore(s.lineStarts[line-1]) + 1,
	}
}

func (s *Source) runesBefore(offset int) int {
	const stride = 256
	count := func(from, to int) (runes int) {
		for i := from; i < to; i++ {
			if utf8.RuneStart(s.text[i]) {
				runes++
			}
		}
		return runes
	}
	if s.runes == nil {
		s.runes = []int{0}
	}
	for known := len(s.runes); known <= offset/stride; known++ {
		s.runes = append(s.runes, s.runes[known-1]+count((known-1)*stride, known*stride))
	}
	return s.runes[offset/stride] + count(offset-offset%stride, offset)
}

func (s *Source) root() place { return place{"", s.tokenFrom(0), s.tokenFrom(0)} }

func (s *Source) tokenFrom(offset int) int {
	return len(s.text) - len(strings.TrimLeft(s.text[offset:], " \t\r\n,:"))
}

// within lists the members of an object or a list, and nothing for another value.
func (s *Source) within(parent place) (members []place) {
	decoder := jsontext.NewDecoder(strings.NewReader(s.text[parent.value:]), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	next := func() int { return s.tokenFrom(parent.value + int(decoder.InputOffset())) }
	opening, _ := decoder.ReadToken()
	kind := opening.Kind()
	for item := 0; (kind == '{' || kind == '[') && decoder.PeekKind() != '}' && decoder.PeekKind() != ']'; item++ {
		offset, name := next(), strconv.Itoa(item)
		if kind == '{' {
			key, _ := decoder.ReadToken()
			name = key.String()
		}
		members = append(members, place{childPointer(parent.pointer, name), offset, next()})
		if decoder.SkipValue() != nil {
			break
		}
	}
	return members
}

// maxSearchedDepth is deeper than any schema goes. Each level reads again all that lies below it.
const maxSearchedDepth = 16

// repeatedKeys finds the fields that an object has for a second time.
func (s *Source) repeatedKeys(parent place, depth int) (repeated []place) {
	seen := map[string]bool{}
	for _, member := range s.within(parent) {
		if seen[member.pointer] {
			repeated = append(repeated, member)
		} else if seen[member.pointer] = true; depth < maxSearchedDepth && strings.ContainsAny(s.text[member.value:member.value+1], "{[") {
			repeated = append(repeated, s.repeatedKeys(member, depth+1)...)
		}
	}
	return repeated
}

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

func childPointer(pointer, name string) string { return pointer + "/" + pointerEscaper.Replace(name) }
