// Package jsonfile reads JSON files that people may have edited. Whatever is
// wrong with one comes back as diagnostics with a line, a column and a remedy.
package jsonfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	json "github.com/go-json-experiment/json/v1"

	"paperaudit/internal/textenc"
	"paperaudit/schemas"
)

// The ids of the two rules that this package applies.
const (
	RuleSyntax = "json_syntax"
	RuleSchema = "schema"
)

// File is a JSON file as it was read.
type File[T any] struct {
	// Value is nil when the file is not JSON, or has a newer version. After schema errors it holds
	// whatever could be decoded, so that later rules can report in the same pass.
	Value *T
	// Problems are the syntax and schema errors.
	Problems []schemas.Diagnostic
	// Missing is set by [Open] for a file that is not there.
	Missing bool
	// Unread is set when its encoding or its version kept it from being read. Its problem then quotes nothing of it.
	Unread bool
	*Source
}

// Valid is the value of a file without problems, and otherwise nil.
func (f File[T]) Valid() *T {
	if len(f.Problems) > 0 {
		return nil
	}
	return f.Value
}

// Refusal words a problem for a command that cannot go on without the file, whose path is as the user would type it.
func Refusal(path string, problem schemas.Diagnostic) error {
	return fmt.Errorf("%s:%d:%d: %s. %s", path, problem.Line, problem.Column, problem.Message, problem.Remedy)
}

// Read parses data, the content of the named file, and holds it to an embedded schema once it has been upgraded.
func Read[T any](name string, data []byte, schema string, upgrades ...Upgrade) File[T] {
	text, err := textenc.Decode(data)
	file := File[T]{Source: &Source{name: name, text: text}}
	if err != nil {
		file.Problems, file.Unread = []schemas.Diagnostic{file.syntaxError(0, err.Error(), textenc.Remedy)}, true
		return file
	}
	root, content, plain, err := upgraded(text, upgrades)
	if err != nil {
		file.Problems = append(file.Problems, file.explain(err))
		return file
	}
	if file.Problems = file.settleVersion(root, schema); len(file.Problems) > 0 {
		file.Unread = true
		return file
	}
	var decodeErr error
	file.Value, decodeErr = Unmarshal[T](content)
	if !plain {
		for _, repeated := range file.repeatedKeys(file.root(), 1) {
			file.Problems = append(file.Problems, file.diagnostic(repeated.offset, repeated.pointer, RuleSyntax,
				"this field appears twice in its object", "Keep one of the two."))
		}
	}
	schemaProblems := file.validate(root, schema)
	file.Problems = append(file.Problems, schemaProblems...)
	// The schema takes 3.0 and 1e30 for integers, and Go does not.
	if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](decodeErr); ok && len(schemaProblems) == 0 {
		file.Problems = append(file.Problems, file.Diagnostic("/"+strings.ReplaceAll(typeErr.Field, ".", "/"), RuleSchema,
			fmt.Sprintf("%s cannot hold the %s", typeErr.Field, typeErr.Value), "Write a small whole number, without a point or an exponent."))
	}
	return file
}

// Refuse is a file that is not read, for a fault of the whole.
func Refuse[T any](name, message, remedy string) File[T] {
	source := &Source{name: name}
	return File[T]{Source: source, Problems: []schemas.Diagnostic{source.syntaxError(0, message, remedy)}}
}

// Trust decodes a file without its schema, for one that this program wrote. It can still place diagnostics.
func Trust[T any](name string, data []byte) (File[T], bool) {
	value, err := Decode[T](data)
	return File[T]{Value: value, Source: &Source{name: name, text: string(data)}}, err == nil
}

// upgraded is [parse] with the upgrades applied. It returns that tree as JSON too.
func upgraded(text string, upgrades []Upgrade) (root any, content []byte, plain bool, err error) {
	root, plain, err = parse(text)
	object, isObject := root.(Object)
	if !isObject || len(upgrades) == 0 {
		return root, []byte(text), plain, err
	}
	for _, upgrade := range upgrades {
		upgrade(object)
	}
	content, err = encodeTree(object)
	return root, content, plain, err
}

// Decode parses a file that is known to be valid, however it was saved.
func Decode[T any](data []byte, upgrades ...Upgrade) (*T, error) {
	text, err := textenc.Decode(data)
	content := []byte(text)
	if err = cmp.Or(err, checkVersion(content)); err == nil && len(upgrades) > 0 {
		_, content, _, err = upgraded(text, upgrades)
	}
	if err != nil {
		return nil, err
	}
	value, err := Unmarshal[T](content)
	if err != nil {
		return nil, err
	}
	return value, nil
}

var inOnePass = jsonv2.JoinOptions(json.DefaultOptionsV1(), json.ReportErrorsWithLegacySemantics(false))

// Unmarshal decodes as encoding/json does, as far as it can. Only after a failure does it take the second pass by which that package words its errors.
func Unmarshal[T any](content []byte) (*T, error) {
	if value := new(T); jsonv2.Unmarshal(content, value, inOnePass) == nil {
		return value, nil
	}
	value := new(T)
	return value, json.Unmarshal(content, value)
}

// Tree parses a file into an object, with its numbers as written.
func Tree(data []byte, upgrades ...Upgrade) (Object, error) {
	text, err := textenc.Decode(data)
	if err != nil {
		return nil, err
	}
	root, _, err := parse(text)
	object, isObject := root.(Object)
	if !isObject {
		return nil, cmp.Or(err, errors.New("not a JSON object"))
	}
	for _, upgrade := range upgrades {
		upgrade(object)
	}
	return object, nil
}

// Canonical returns the same bytes for any two files with the same content,
// whatever their encoding, spacing and order of fields. The string under the
// keys of setAside, if any, is left out, and returned apart.
func Canonical(data []byte, setAside ...string) (content []byte, aside string, err error) {
	root, err := Decode[map[string]any](data)
	if err != nil {
		return nil, "", err
	}
	object := *root
	for i, key := range setAside {
		if i == len(setAside)-1 {
			aside = Text(object, key)
			delete(object, key)
		}
		object, _ = object[key].(Object)
	}
	content, err = encodeTree(*root)
	return content, aside, err
}

var lastComma = regexp.MustCompile(`^,\s*[\]}]`)

func (s *Source) explain(err error) schemas.Diagnostic {
	offset := len(s.text)
	if syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = min(int(syntaxErr.ByteOffset), offset), syntaxErr.Err
	}
	rest := s.text[offset:]
	remedy := "Mend the JSON at this place; look for a missing comma, quote or bracket just before it."
	switch {
	case strings.TrimSpace(s.text) == "":
		return s.syntaxError(0, "the file is empty", "Restore it from version control, or delete it.")
	case errors.Is(err, errTooDeep):
		return s.syntaxError(offset, err.Error(), "Flatten the value at this place.")
	case errors.Is(err, io.ErrUnexpectedEOF):
		offset, remedy = len(strings.TrimRight(s.text, " \t\n"))-1, "The file ends too early: restore the rest, or close the open brackets."
	case lastComma.MatchString(rest):
		return s.syntaxError(offset+len(lastComma.FindString(rest))-1, "not valid JSON: nothing follows the comma", "Delete the comma before this bracket.")
	case strings.HasPrefix(rest, "<<<<<<<"):
		remedy = "Resolve the merge conflict."
	case strings.HasPrefix(rest, "/"):
		remedy = "Delete the comment: JSON has none."
	case strings.HasPrefix(rest, "```"):
		remedy = "Delete the code fence around the JSON."
	case strings.HasPrefix(rest, "“") || strings.HasPrefix(rest, "'"):
		return s.syntaxError(offset, "not valid JSON: wrong kind of quotation mark", `Put names and strings in straight double quotes (").`)
	}
	return s.syntaxError(offset, "not valid JSON: "+err.Error(), remedy)
}

func (s *Source) syntaxError(offset int, message, remedy string) schemas.Diagnostic {
	return s.diagnostic(offset, "", RuleSyntax, message, remedy)
}
