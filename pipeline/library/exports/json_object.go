package exports

import (
	"cmp"
	"encoding/json"
	"strings"

	"paperaudit/internal/jsonfile"
)

// object is a JSON object whose fields differ in type from one program to the next.
type object jsonfile.Object

// texts returns the strings and numbers under the keys, and in lists under them.
func (o object) texts(keys ...string) (texts []string) {
	for _, key := range keys {
		values, isList := o[key].([]any)
		if !isList {
			values = []any{o[key]}
		}
		for _, value := range values {
			switch value := value.(type) {
			case string:
				texts = append(texts, strings.TrimSpace(value))
			case json.Number:
				texts = append(texts, value.String())
			}
		}
	}
	return texts
}

func (o object) text(keys ...string) string { return cmp.Or(o.texts(keys...)...) }

func (o object) child(key string) object {
	child, _ := o[key].(jsonfile.Object)
	return child
}

// children returns the objects in the list under a key, or the one object that stands there.
func (o object) children(key string) (children []object) {
	if only := o.child(key); only != nil {
		return []object{only}
	}
	for _, child := range jsonfile.Objects(o, key) {
		children = append(children, child)
	}
	return children
}
