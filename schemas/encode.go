package schemas

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
)

// OptionalInt is a positive number that may be unknown. Zero is written as null.
type OptionalInt int

// MarshalJSON implements [json.Marshaler].
func (n OptionalInt) MarshalJSON() ([]byte, error) {
	if n == 0 {
		return []byte("null"), nil
	}
	return strconv.AppendInt(nil, int64(n), 10), nil
}

// OptionalString is text that may be unknown. Empty is written as null.
type OptionalString string

// MarshalJSON implements [json.Marshaler].
func (s OptionalString) MarshalJSON() ([]byte, error) {
	if s == "" {
		return []byte("null"), nil
	}
	text := string(s)
	return Encode(&text)
}

// Encode writes a value the way every stored file is written: two-space
// indents, text unescaped, a final newline. Nil slices in the value are made
// empty first, so that a list is never null.
func Encode[T any](value *T) ([]byte, error) {
	fillNilSlices(reflect.ValueOf(value))
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return nil, fmt.Errorf("encoding %T: %w", value, err)
	}
	return out.Bytes(), nil
}

func fillNilSlices(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		if !value.IsNil() {
			fillNilSlices(value.Elem())
		}
	case reflect.Struct:
		for _, field := range value.Fields() {
			fillNilSlices(field)
		}
	case reflect.Slice:
		if value.IsNil() && value.CanSet() {
			value.Set(reflect.MakeSlice(value.Type(), 0, 0))
		}
		for i := range value.Len() {
			fillNilSlices(value.Index(i))
		}
	default:
	}
}
