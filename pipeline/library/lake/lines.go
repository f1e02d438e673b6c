package lake

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/textenc"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/schemas"
)

// line is one record of a JSONL file. Its text is written back as it was, so other producers' fields survive.
type line[T any] struct {
	value T
	text  []byte
	// number counts from 1, and is 0 for a line that has been added.
	number int
}

// lines is a JSONL file.
type lines[T any] struct {
	name    string
	all     []*line[T]
	changed bool
}

// parseLines returns the sound lines of a file, which need not exist, and what is wrong with the others.
func parseLines[T any](files *folder.Folder, name, schema string) (file *lines[T], problems []schemas.Diagnostic) {
	file = &lines[T]{name: name}
	data, err := files.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	}
	if err != nil {
		return file, []schemas.Diagnostic{validate.About(validate.IntakeRecord, name, "cannot be read: "+folder.Cause(err).Error(), "Mend or delete the file.")}
	}
	text, err := textenc.Decode(data)
	if err != nil {
		return file, []schemas.Diagnostic{validate.About(validate.IntakeRecord, name, err.Error(), textenc.Remedy)}
	}
	for i, raw := range strings.Split(text, "\n") {
		if raw = strings.TrimSpace(raw); raw == "" {
			continue
		}
		read := jsonfile.Read[T](name, []byte(raw), schema)
		for _, problem := range read.Problems {
			problem.Severity, problem.Rule, problem.Line = validate.IntakeRecord.Level, validate.IntakeRecord.ID, i+1
			problems = append(problems, problem)
		}
		if len(read.Problems) == 0 {
			file.all = append(file.all, &line[T]{*read.Value, []byte(raw), i + 1})
		}
	}
	return file, problems
}

// readLines refuses a file with any fault, since saving it would lose that line.
func readLines[T any](files *folder.Folder, name, schema string) (*lines[T], error) {
	file, problems := parseLines[T](files, name, schema)
	if len(problems) > 0 {
		return nil, fmt.Errorf("%w The file was left as it is", jsonfile.Refusal(files.Path(name), problems[0]))
	}
	return file, nil
}

func (f *lines[T]) add(value T) (*line[T], error) {
	added := &line[T]{text: []byte("{}")}
	f.all = append(f.all, added)
	return added, f.set(added, value)
}

// set writes a value's fields over a line's, with the keys sorted.
func (f *lines[T]) set(target *line[T], value T) error {
	encoded, err := schemas.Encode(&value)
	if err != nil {
		return err
	}
	var fields, ours map[string]json.RawMessage
	if err := errors.Join(json.Unmarshal(target.text, &fields), json.Unmarshal(encoded, &ours)); err != nil {
		return err
	}
	maps.Copy(fields, ours)
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(fields); err != nil {
		return err
	}
	target.value, target.text, f.changed = value, bytes.TrimSpace(text.Bytes()), true
	return nil
}

func (f *lines[T]) save(files *folder.Folder) error {
	if !f.changed {
		return nil
	}
	var data []byte
	for _, line := range f.all {
		data = append(append(data, line.text...), '\n')
	}
	_, err := files.Keep(f.name, data)
	return err
}
