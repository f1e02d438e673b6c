// Package fastjson gives the results of encoding/json, by way of its successor, which takes a third of the time.
package fastjson

import (
	"encoding/json"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// The old way with errors costs a second pass over the input.
var options = jsonv2.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false))

// Unmarshal is [json.Unmarshal] into a zero value, and has its errors.
func Unmarshal[T any](data []byte, value *T) error {
	if jsonv2.Unmarshal(data, value, options) == nil {
		return nil
	}
	*value = *new(T)
	return json.Unmarshal(data, value)
}

// Marshal is [json.Marshal], but for the escapes that only HTML needs. The value must hold no [json.Number].
func Marshal[T any](value *T) ([]byte, error) {
	return jsonv2.Marshal(value, options, jsontext.EscapeForHTML(false))
}

// Decode reads the next value of a stream.
func Decode[T any](decoder *jsontext.Decoder, value *T) error {
	return jsonv2.UnmarshalDecode(decoder, value, options)
}
