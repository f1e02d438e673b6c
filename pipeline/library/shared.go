package library

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"paperaudit/internal/jsonfile"
	"paperaudit/schemas"
)

// sharedFile is a state file that other programs read and write too.
type sharedFile[T any] struct {
	place
	schema string
	// settle makes the invariants hold, which another writer may have broken.
	settle func(*T)
	// stamp sets the time of the save.
	stamp func(*T)
}

func (f sharedFile[T]) load() (value *T, text []byte, err error) {
	value, text, err = load[T](f.place, f.schema, func(root jsonfile.Object) { keepKnown(root, reflect.TypeFor[T]()) })
	if err == nil {
		f.settle(value)
	}
	return value, text, err
}

// update applies a change under the lock. If it fails or changes nothing, the file keeps its bytes.
func (f sharedFile[T]) update(ctx context.Context, change func(*T) error) error {
	return f.locked(ctx, func() error {
		value, text, err := f.load()
		if err != nil {
			return err
		}
		before := compactJSON(value)
		if err := change(value); err != nil {
			return err
		}
		if f.settle(value); bytes.Equal(before, compactJSON(value)) {
			return nil
		}
		f.stamp(value)
		content, err := sharedForm(withUnknown(reflect.ValueOf(value).Elem(), text))
		if err != nil {
			return err
		}
		return f.write(content)
	})
}

// sharedForm is JSON as the batch picker writes it, with no final newline, so that taking turns makes no diff.
func sharedForm(content []byte) ([]byte, error) {
	var indented bytes.Buffer
	err := json.Indent(&indented, content, "", "  ")
	return indented.Bytes(), err
}

func compactJSON[T any](value T) []byte {
	data, _ := schemas.Encode(&value) // Our types hold nothing that JSON cannot.
	return bytes.TrimSpace(data)
}

// keepKnown deletes the nulls, which stand for defaults, and the fields that the type lacks.
// Package json would take an unknown "Notes" for "notes".
func keepKnown(value any, of reflect.Type) {
	object, _ := value.(jsonfile.Object)
	types := map[string]reflect.Type{}
	switch of.Kind() {
	case reflect.Struct:
		for field := range of.Fields() {
			types[field.Tag.Get("json")] = field.Type
		}
	case reflect.Map:
		for key := range object {
			types[key] = of.Elem()
		}
	default:
		return
	}
	for key, member := range object {
		if types[key] == nil || member == nil {
			delete(object, key)
		} else {
			keepKnown(member, types[key])
		}
	}
}

// withUnknown encodes a value, and adds to each struct the fields that only the old JSON has.
func withUnknown(value reflect.Value, old json.RawMessage) []byte {
	var unknown map[string]json.RawMessage
	_ = json.Unmarshal(old, &unknown) // What is no object has no fields to keep.
	var members [][]byte
	add := func(key string, member []byte) {
		members = append(members, slices.Concat(compactJSON(key), []byte(":"), member))
		delete(unknown, key)
	}
	switch value.Kind() {
	case reflect.Struct:
		for field, member := range value.Fields() {
			key := field.Tag.Get("json")
			add(key, withUnknown(member, unknown[key]))
		}
		for _, key := range slices.Sorted(maps.Keys(unknown)) {
			add(key, unknown[key])
		}
	case reflect.Map:
		for _, key := range slices.SortedFunc(value.Seq(), func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }) {
			add(key.String(), withUnknown(value.MapIndex(key), unknown[key.String()]))
		}
	default:
		if value.Kind() == reflect.Slice && value.Len() == 0 {
			return []byte("[]")
		}
		return compactJSON(value.Interface())
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
}
