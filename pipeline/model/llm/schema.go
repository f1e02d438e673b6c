package llm

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/jsonfile"
)

// schema is the subset of JSON Schema that every vendor enforces: closed
// objects whose fields are all required, enums, no bounds and no nulls.
type schema struct {
	Type        string     `json:"type"`
	Description string     `json:"description,omitempty"`
	Enum        []string   `json:"enum,omitempty"`
	Items       *schema    `json:"items,omitempty"`
	Properties  properties `json:"properties,omitempty"`
	Required    []string   `json:"required,omitempty"`
	Additional  *bool      `json:"additionalProperties,omitempty"`
}

// properties keep their order, since a model writes them in it: the quote before the judgement of it.
type properties []property

type property struct {
	name string
	*schema
}

func (p properties) MarshalJSON() ([]byte, error) {
	fields := make([][]byte, len(p))
	for i, field := range p {
		value, err := json.Marshal(field.schema)
		if err != nil {
			return nil, err
		}
		fields[i] = append([]byte(strconv.Quote(field.name)+":"), value...)
	}
	return slices.Concat([]byte("{"), bytes.Join(fields, []byte(",")), []byte("}")), nil
}

func allowed(tag string) []string {
	if strings.Contains(tag, "#") {
		return jsonfile.Enum(tag)
	}
	return strings.Fields(tag)
}

func wireSchema(t reflect.Type, enum string) *schema {
	switch t.Kind() {
	case reflect.Bool:
		return &schema{Type: "boolean"}
	case reflect.Int:
		return &schema{Type: "integer"}
	case reflect.Slice:
		return &schema{Type: "array", Items: wireSchema(t.Elem(), enum)}
	case reflect.Struct:
		object := &schema{Type: "object", Additional: new(false)}
		for field := range t.Fields() {
			name, value := field.Tag.Get("json"), wireSchema(field.Type, field.Tag.Get("enum"))
			value.Description = field.Tag.Get("about")
			object.Properties, object.Required = append(object.Properties, property{name, value}), append(object.Required, name)
		}
		return object
	default:
		return &schema{Type: "string", Enum: allowed(enum)}
	}
}

// settleEnums mends the case of enum values, which vendors do not guarantee. It empties and reports those that are still not allowed.
func settleEnums(value reflect.Value, pointer, enum string) (problems []string) {
	switch value.Kind() {
	case reflect.Struct:
		for field, inner := range value.Fields() {
			if field.Tag.Get("optional") != "" && inner.IsZero() {
				continue // It is asked for, but is not worth a second request.
			}
			problems = append(problems, settleEnums(inner, pointer+"/"+field.Tag.Get("json"), field.Tag.Get("enum"))...)
		}
	case reflect.Slice:
		for i := range value.Len() {
			problems = append(problems, settleEnums(value.Index(i), pointer+"/"+strconv.Itoa(i), enum)...)
		}
	case reflect.String:
		if enum == "" {
			break
		}
		values, given := allowed(enum), strings.ReplaceAll(strings.ToLower(strings.TrimSpace(value.String())), " ", "_")
		if !slices.Contains(values, given) {
			given, problems = "", []string{fmt.Sprintf("%s must be one of: %s", pointer, strings.Join(values, ", "))}
		}
		value.SetString(given)
	default:
	}
	return problems
}
