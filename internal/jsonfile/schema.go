package jsonfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"paperaudit/internal/suggest"
	"paperaudit/schemas"
)

// compiler is locked for reading while a schema validates, since compiling another may change parts that they share.
var compiler = struct {
	sync.RWMutex
	*jsonschema.Compiler
	byAddress map[string]*jsonschema.Schema
	// direct has the schemas whose references have been followed.
	direct map[*jsonschema.Schema]bool
}{byAddress: map[string]*jsonschema.Schema{}, direct: map[*jsonschema.Schema]bool{}}

// compiled returns the embedded schema, or the part of one, at an address such as "record.schema.json#/$defs/claim".
func compiled(address string) *jsonschema.Schema {
	compiler.RLock()
	schema := compiler.byAddress[address]
	compiler.RUnlock()
	if schema != nil {
		return schema
	}
	compiler.Lock()
	defer compiler.Unlock()
	if compiler.Compiler == nil {
		compiler.Compiler = jsonschema.NewCompiler()
		compiler.AssertFormat = true
		compiler.LoadURL = func(address string) (io.ReadCloser, error) { return schemas.Files().Open(path.Base(address)) }
	}
	schema = compiler.MustCompile(embedded + strings.TrimPrefix(address, embedded))
	followReferences(schema)
	compiler.byAddress[address] = schema
	return schema
}

// followReferences puts what each field or item refers to in its place. That saves a quarter of the time, since the
// library would go through an object once for the reference too. A test holds our references to have no rule beside them.
func followReferences(schema *jsonschema.Schema) {
	if schema == nil || compiler.direct[schema] {
		return
	}
	compiler.direct[schema] = true
	for name, field := range schema.Properties {
		schema.Properties[name] = cmp.Or(field.Ref, field)
		followReferences(schema.Properties[name])
	}
	if item := schema.Items2020; item != nil {
		schema.Items2020 = cmp.Or(item.Ref, item)
		followReferences(schema.Items2020)
	}
	followReferences(schema.Ref)
}

func holdTo(schema *jsonschema.Schema, root any) error {
	compiler.RLock()
	defer compiler.RUnlock()
	return schema.Validate(root)
}

const embedded = "embed://schemas/"

func (s *Source) validate(root any, schema string) (problems []schemas.Diagnostic) {
	if schema == "" {
		return nil
	}
	failure, failed := errors.AsType[*jsonschema.ValidationError](holdTo(compiled(schema), root))
	if !failed {
		return nil
	}
	var visit func(*jsonschema.ValidationError)
	visit = func(failure *jsonschema.ValidationError) {
		for _, cause := range failure.Causes {
			visit(cause)
		}
		if len(failure.Causes) == 0 {
			problems = append(problems, s.restate(failure, root)...)
		}
	}
	visit(failure)
	schemas.SortDiagnostics(problems)
	return problems
}

// restate turns the library's message into one diagnostic for each thing to mend.
func (s *Source) restate(failure *jsonschema.ValidationError, root any) (problems []schemas.Diagnostic) {
	pointer, _ := url.PathUnescape(failure.InstanceLocation)
	address, keyword := path.Split(failure.AbsoluteKeywordLocation)
	schema, value := compiled(strings.TrimSuffix(address, "/")), valueAt(root, pointer)
	object, _ := value.(map[string]any)
	report := func(pointer, message, remedy string) {
		problems = append(problems, s.Diagnostic(pointer, RuleSchema, message, remedy))
	}
	subject := "the file"
	if pointer != "" {
		subject = pointer[1:]
	}

	switch keyword {
	case "required":
		for _, name := range schema.Required {
			if _, present := object[name]; !present {
				report(pointer, fmt.Sprintf("%s lacks the field %q", subject, name), "Add it.")
			}
		}
	case "additionalProperties":
		known := slices.Sorted(maps.Keys(schema.Properties))
		for name := range object {
			if schema.Properties[name] == nil {
				report(childPointer(pointer, name), fmt.Sprintf("%s has an unknown field %s", subject, shown(name)),
					suggest.Remedy(name, known, "Delete it, or use one of: "+strings.Join(known, ", ")+"."))
			}
		}
	case "enum":
		allowed := enumNames(schema.Enum)
		report(pointer, fmt.Sprintf("%s cannot be %s", subject, shown(value)),
			suggest.Remedy(fmt.Sprint(value), allowed, "Use one of: "+strings.Join(allowed, ", ")+"."))
	case "const":
		report(pointer, fmt.Sprintf("%s is %s, and this program reads only %v", subject, shown(value), schema.Constant[0]),
			"Correct the value.")
	case "type":
		report(pointer, fmt.Sprintf("%s has the wrong type: %s", subject, failure.Message), "Write a JSON "+strings.Join(schema.Types, " or ")+" here.")
	case "minLength", "minItems":
		report(pointer, subject+" is empty or too short", "Fill it in.")
	case "maxItems":
		list, _ := value.([]any)
		report(pointer, fmt.Sprintf("%s has %d items, more than the limit of %d", subject, len(list), schema.MaxItems), "Keep those that matter most.")
	case "pattern":
		report(pointer, fmt.Sprintf("%s cannot be %s", subject, shown(value)), "Write it in the form "+schema.Pattern.String()+".")
	case "format":
		report(pointer, fmt.Sprintf("%s cannot be %s", subject, shown(value)), "Write a date as YYYY-MM-DD.")
	default:
		report(pointer, subject+" "+failure.Message, "Correct the value.")
	}
	return problems
}

func enumNames(values []any) (names []string) {
	for _, value := range values {
		if name, ok := value.(string); ok {
			names = append(names, name)
		}
	}
	return names
}

var pointerUnescaper = strings.NewReplacer("~1", "/", "~0", "~")

func valueAt(value any, pointer string) any {
	for _, step := range strings.Split(pointer, "/")[1:] {
		switch container := value.(type) {
		case map[string]any:
			value = container[pointerUnescaper.Replace(step)]
		case []any:
			item, _ := strconv.Atoi(step)
			value = container[item]
		}
	}
	return value
}

// shown is a value as a message gives it: strings quoted, and cut when long.
func shown(value any) string {
	switch value := value.(type) {
	case string:
		return fmt.Sprintf("%.60q", value)
	case nil:
		return "null"
	default:
		return fmt.Sprintf("%.60s", fmt.Sprint(value))
	}
}

// Enum lists the values that an embedded schema allows at an address such as "record.schema.json#/$defs/claim/properties/role".
func Enum(address string) []string { return enumNames(compiled(address).Enum) }
