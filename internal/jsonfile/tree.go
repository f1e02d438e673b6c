package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// maxDepth is the limit of the library too, whose error has no type.
const maxDepth = 10000

var errTooDeep = fmt.Errorf("lists and objects are nested more than %d deep, which is the limit", maxDepth)

// treeReader builds a tree whose numbers are as written, in the type that the schema validator knows.
type treeReader struct {
	*jsontext.Decoder
	repeatsField bool
}

// parse returns a text's tree. Plain is set if no object has a field twice.
func parse(text string) (root any, plain bool, err error) {
	r := treeReader{Decoder: jsontext.NewDecoder(bytes.NewBufferString(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))}
	if root, err = r.value(); err != nil {
		return nil, false, err
	}
	if rest := strings.TrimLeft(text[r.InputOffset():], " \t\r\n"); rest != "" {
		return nil, false, &jsontext.SyntacticError{ByteOffset: int64(len(text) - len(rest)), Err: errors.New("there is more after the value")}
	}
	return root, !r.repeatsField, nil
}

// encodeTree is left to the package whose [json.Number] the tree holds.
func encodeTree(root Object) ([]byte, error) { return json.Marshal(root) }

func (r *treeReader) value() (any, error) {
	if r.StackDepth() >= maxDepth {
		return nil, &jsontext.SyntacticError{ByteOffset: r.InputOffset(), Err: errTooDeep}
	}
	token, err := r.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		object := Object{}
		for err == nil && r.PeekKind() != '}' {
			if token, err = r.ReadToken(); err == nil {
				name := token.String()
				_, repeated := object[name]
				r.repeatsField = r.repeatsField || repeated
				object[name], err = r.value()
			}
		}
		return object, r.closing(err)
	case '[':
		list := []any{}
		for err == nil && r.PeekKind() != ']' {
			var item any
			item, err = r.value()
			list = append(list, item)
		}
		return list, r.closing(err)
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

func (r *treeReader) closing(err error) error {
	if err == nil {
		_, err = r.ReadToken()
	}
	return err
}
