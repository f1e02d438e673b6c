package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// parse returns a text's tree, with its numbers as written. Plain is set if no object has a field twice.
func parse(text string) (root any, plain bool, err error) {
	quick := jsontext.NewDecoder(bytes.NewBufferString(text))
	if root, err = readValue(quick); err == nil {
		if _, err := quick.ReadToken(); errors.Is(err, io.EOF) {
			return root, true, nil
		}
	}
	// Unlike a decoder, Unmarshal refuses anything after the value, and counts offsets from the start.
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return nil, false, err
	}
	lenient := json.NewDecoder(strings.NewReader(text))
	lenient.UseNumber()
	root = nil
	err = lenient.Decode(&root)
	return root, false, err
}

func readValue(decoder *jsontext.Decoder) (any, error) {
	token, err := decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		object := Object{}
		for err == nil && decoder.PeekKind() != '}' {
			if token, err = decoder.ReadToken(); err == nil {
				name := token.String()
				object[name], err = readValue(decoder)
			}
		}
		return object, closing(decoder, err)
	case '[':
		list := []any{}
		for err == nil && decoder.PeekKind() != ']' {
			var item any
			item, err = readValue(decoder)
			list = append(list, item)
		}
		return list, closing(decoder, err)
	case '"':
		return token.String(), nil
	case '0':
		return json.Number(token.String()), nil
	case 'n':
		return nil, nil
	default:
		return token.Bool(), nil
	}
}

func closing(decoder *jsontext.Decoder, err error) error {
	if err == nil {
		_, err = decoder.ReadToken()
	}
	return err
}
