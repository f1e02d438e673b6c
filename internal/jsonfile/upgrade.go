package jsonfile

import (
	"encoding/json"
	"reflect"
	"strings"
)

// Object is a JSON object whose shape is not known yet. Its numbers are [json.Number].
type Object = map[string]any

// Upgrade rewrites other shapes that a file may have into the one of its schema, in memory.
type Upgrade func(root Object)

// Objects returns the objects in the list under key.
func Objects(parent Object, key string) (objects []Object) {
	items, _ := parent[key].([]any)
	for _, item := range items {
		if object, ok := item.(Object); ok {
			objects = append(objects, object)
		}
	}
	return objects
}

// Text returns the string under key, or "".
func Text(parent Object, key string) string {
	text, _ := parent[key].(string)
	return text
}

// Default sets a key that is missing or null.
func Default(parent Object, key string, value any) {
	if parent[key] == nil {
		parent[key] = value
	}
}

// NumberAsText turns a number under key into a string of the same digits.
func NumberAsText(parent Object, key string) {
	if number, ok := parent[key].(json.Number); ok {
		parent[key] = number.String()
	}
}

// KeepOnly deletes the keys that are not fields of T.
func KeepOnly[T any](object Object) {
	known := map[string]bool{}
	for field := range reflect.TypeFor[T]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		known[name] = true
	}
	for key := range object {
		if !known[key] {
			delete(object, key)
		}
	}
}
