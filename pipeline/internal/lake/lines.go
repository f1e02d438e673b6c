package lake

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strings"

	"paperaudit/pipeline/internal/folder"
	"paperaudit/pipeline/internal/jsonfile"
	"paperaudit/pipeline/internal/textenc"
	"paperaudit/schemas"
)

// line is one record of a JSONL file. Its text is written back as it was, so other producers' fields survive.
type line[T any] struct {
	value T
	text  []byte
}

// lines is a JSONL file.
type lines[T any] struct {
	name    string
	all     []*line[T]
	changed bool
}

func readLines[T any](files *folder.Folder, name, schema string) (*lines[T], error) {
	file := &lines[T]{name: name}
	data, err := files.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	}
	if err != nil {
		return nil, err
	}
	text, err := textenc.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w. Save it as UTF-8", files.Path(name), err)
	}
	for i, raw := range strings.Split(text, "\n") {
		if raw = strings.TrimSpace(raw); raw == "" {
			continue
		}
		read := jsonfile.Read[T](name, []byte(raw), schema)
		if len(read.Problems) > 0 {
			problem := read.Problems[0]
			return nil, fmt.Errorf("%s:%d:%d: %s. Mend or delete that line; the file was left as it is", files.Path(name), i+1, problem.Column, problem.Message)
		}
		file.all = append(file.all, &line[T]{*read.Value, []byte(raw)})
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
