package keep

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
	"paperaudit/site/report"
)

// List names the field of a JSON object whose items are merged one by one.
type List struct {
	// Field is the list's name, and Key that of the field that tells its items apart.
	Field, Key string
	// Choose, if set, is asked about each item.
	Choose func(key string) Choice
}

// JSON merges fresh into a file that holds an object: field by field, and the list item by item.
// Fields that T lacks are kept. It returns what the file will hold, or fresh if a person has deleted the file.
func JSON[T any](k *Keeper, name string, fresh *T, list List) (*T, error) {
	text, sums, wanted, err := k.start(name)
	if err != nil || !wanted {
		return fresh, err
	}
	encoded, err := schemas.Encode(fresh)
	if err != nil {
		return nil, err
	}
	existing, offered := fieldsOf(text), fieldsOf(string(encoded))
	merged := merge(existing, offered, sums, func(field string) Choice {
		if field == list.Field {
			return Hold
		}
		return ByHash
	})
	if at := indexOf(merged, list.Field); at >= 0 {
		delete(sums, list.Field)
		items := list.itemsOf(existing)
		if now := merge(items, list.itemsOf(offered), sums, list.choose); !slices.Equal(now, items) {
			merged[at].text = "[" + join(now, func(e entry) string { return e.text }) + "]"
		}
	}
	if delete(k.pending, name); text != "" && slices.Equal(merged, existing) {
		return decode[T](name, []byte(text))
	}
	if k.pending[name], err = object(merged); err != nil {
		return nil, err
	}
	return decode[T](name, k.pending[name])
}

// Set gives fields of a JSON object the values that they have in changes, and leaves the rest. It returns what the file will hold.
func Set[T any](k *Keeper, name string, changes *T, fields ...string) (*T, error) {
	text, _, err := report.ReadText(k.files, name)
	if err != nil {
		return nil, err
	}
	if pending, there := k.pending[name]; there {
		text = string(pending)
	}
	encoded, err := schemas.Encode(changes)
	if err != nil {
		return nil, err
	}
	merged, changed := fieldsOf(text), false
	for _, field := range fieldsOf(string(encoded)) {
		switch at := indexOf(merged, field.key); {
		case !slices.Contains(fields, field.key):
		case at < 0:
			merged, changed = append(merged, field), true
		case merged[at].sum != field.sum:
			merged[at], changed = field, true
		}
	}
	if !changed {
		return decode[T](name, []byte(text))
	}
	if k.pending[name], err = object(merged); err != nil {
		return nil, err
	}
	return decode[T](name, k.pending[name])
}

func decode[T any](name string, data []byte) (*T, error) {
	value := new(T)
	if err := json.Unmarshal(data, value); err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return value, nil
}

func indexOf(entries []entry, key string) int {
	return slices.IndexFunc(entries, func(e entry) bool { return e.key == key })
}

// An item's key has the list's name and a slash before it, which keeps it apart from the object's own fields.
func (l List) choose(key string) Choice {
	if l.Choose == nil {
		return ByHash
	}
	return l.Choose(strings.TrimPrefix(key, l.Field+"/"))
}

func (l List) itemsOf(fields []entry) (items []entry) {
	var raw []json.RawMessage
	if at := indexOf(fields, l.Field); at < 0 || json.Unmarshal([]byte(fields[at].text), &raw) != nil {
		return nil
	}
	for _, item := range raw {
		var key string
		own := fieldsOf(string(item))
		if at := indexOf(own, l.Key); at >= 0 && json.Unmarshal([]byte(own[at].text), &key) != nil {
			key = own[at].text
		}
		items = append(items, jsonEntry(l.Field+"/"+key, item))
	}
	return items
}

// fieldsOf splits an object, which must be valid JSON, into its fields in their order. Anything else has none.
func fieldsOf(text string) (fields []entry) {
	decoder := json.NewDecoder(strings.NewReader(text))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil
	}
	for decoder.More() {
		name, _ := decoder.Token()
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			break
		}
		fields = append(fields, jsonEntry(fmt.Sprint(name), value))
	}
	return fields
}

// jsonEntry hashes a value's content, so that reformatting is no edit.
func jsonEntry(key string, raw json.RawMessage) entry {
	var value any
	var canonical []byte
	if json.Unmarshal(raw, &value) == nil {
		canonical, _ = json.Marshal(value) // What was decoded can be encoded.
	}
	return entry{key, string(raw), Sum(cmp.Or(string(canonical), string(raw)))}
}

func join(entries []entry, text func(entry) string) string {
	return strings.Join(lists.Map(entries, text), ",")
}

func object(fields []entry) ([]byte, error) {
	var out bytes.Buffer
	err := json.Indent(&out, []byte("{"+join(fields, func(e entry) string {
		name, _ := json.Marshal(e.key) // A string can always be encoded.
		return string(name) + ":" + e.text
	})+"}\n"), "", "  ")
	return out.Bytes(), err
}
