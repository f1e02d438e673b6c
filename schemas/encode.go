package schemas

import (
	stdjson "encoding/json"
	"fmt"
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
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
	data, err := json.Marshal(value, storedForm)
	if err != nil {
		return nil, fmt.Errorf("encoding %T: %w", value, err)
	}
	return append(data, '\n'), nil
}

// storedForm gives the bytes that encoding/json would, in half the time.
var storedForm = json.JoinOptions(jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false), jsontext.WithIndent("  "),
	json.WithMarshalers(json.MarshalFunc(func(number stdjson.Number) ([]byte, error) { return []byte(number), nil })))

func fillNilSlices(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		if !value.IsNil() {
			fillNilSlices(value.Elem())
		}
	case reflect.Struct:
		for i := range value.NumField() { //nolint:modernize // Value.Fields also describes each field, which doubles the time of Encode.
			fillNilSlices(value.Field(i))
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
