package jsonfile

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"paperaudit/schemas"
)

// Source turns JSON pointers into places in a file.
type Source struct {
	name, text string
	// offsets has, by pointer, where each field's name or list item starts, in bytes.
	offsets      map[string]int
	repeatedKeys []place
	lineStarts   []int
}

type place struct {
	pointer string
	offset  int
}

// Diagnostic places an error at the pointer, or at its nearest ancestor that the file has.
func (s *Source) Diagnostic(pointer, rule, message, remedy string) schemas.Diagnostic {
	if s.offsets == nil {
		s.index()
	}
	nearest := pointer
	for _, found := s.offsets[nearest]; !found && nearest != ""; _, found = s.offsets[nearest] {
		nearest = nearest[:strings.LastIndexByte(nearest, '/')]
	}
	return s.diagnostic(s.offsets[nearest], pointer, rule, message, remedy)
}

func (s *Source) diagnostic(offset int, pointer, rule, message, remedy string) schemas.Diagnostic {
	if s.lineStarts == nil {
		s.lineStarts = []int{0}
		for i := range len(s.text) {
			if s.text[i] == '\n' {
				s.lineStarts = append(s.lineStarts, i+1)
			}
		}
	}
	line, _ := slices.BinarySearch(s.lineStarts, offset+1)
	return schemas.Diagnostic{
		Severity: schemas.LevelError, Rule: rule, File: s.name, Pointer: pointer, Message: message, Remedy: remedy,
		Line: line, Column: utf8.RuneCountInString(s.text[s.lineStarts[line-1]:offset]) + 1,
	}
}

// index notes where every value stands. The text must be valid JSON.
func (s *Source) index() {
	s.offsets = map[string]int{}
	decoder := json.NewDecoder(strings.NewReader(s.text))
	decoder.UseNumber()
	s.offsets[""] = s.nextToken(decoder)
	s.indexValue(decoder, "", 0)
}

// maxIndexedDepth is deeper than any schema goes. Pointers grow with depth, so
// indexing all of a deeply nested file would take quadratic memory.
const maxIndexedDepth = 16

func (s *Source) indexValue(decoder *json.Decoder, pointer string, depth int) {
	if depth == maxIndexedDepth {
		_ = decoder.Decode(new(json.RawMessage))
		return
	}
	token, _ := decoder.Token()
	opening, isContainer := token.(json.Delim)
	if !isContainer {
		return
	}
	for item := 0; decoder.More(); item++ {
		offset, name := s.nextToken(decoder), strconv.Itoa(item)
		if opening == '{' {
			key, _ := decoder.Token()
			name, _ = key.(string)
		}
		child := childPointer(pointer, name)
		if _, repeated := s.offsets[child]; repeated {
			s.repeatedKeys = append(s.repeatedKeys, place{child, offset})
			_ = decoder.Decode(new(json.RawMessage))
			continue
		}
		s.offsets[child] = offset
		s.indexValue(decoder, child, depth+1)
	}
	_, _ = decoder.Token()
}

func (s *Source) nextToken(decoder *json.Decoder) int {
	return len(s.text) - len(strings.TrimLeft(s.text[decoder.InputOffset():], " \t\r\n,:"))
}

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

func childPointer(pointer, name string) string { return pointer + "/" + pointerEscaper.Replace(name) }
