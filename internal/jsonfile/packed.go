package jsonfile

import (
	"unique"

	json "github.com/go-json-experiment/json/v1"
)

// Packed is a value that stays JSON until it is wanted. Equal ones share their memory, so it suits what most of ten thousand papers have alike.
type Packed[T any] struct{ text unique.Handle[string] }

// Pack takes a value that survives a round trip through JSON.
func Pack[T any](value T) Packed[T] {
	data, _ := json.Marshal(value)
	return Packed[T]{unique.Make(string(data))}
}

// Unpack returns a copy of the value.
func (p Packed[T]) Unpack() T {
	data, _ := p.MarshalJSON()
	value, _ := Unmarshal[T](data)
	return *value
}

// MarshalJSON implements [json.Marshaler].
func (p Packed[T]) MarshalJSON() ([]byte, error) {
	if p == (Packed[T]{}) {
		return []byte("null"), nil
	}
	return []byte(p.text.Value()), nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (p *Packed[T]) UnmarshalJSON(data []byte) error {
	p.text = unique.Make(string(data))
	return nil
}
