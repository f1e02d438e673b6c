package jsonfile

import (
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

var compiler = struct {
	sync.Mutex
	*jsonschema.Compiler
}{}

// compiled returns the embedded schema, or the part of one, at an address such as "record.schema.json#/$defs/claim".
func compiled(address string) *jsonschema.Schema {
	compiler.Lock()
	defer compiler.Unlock()
	if compiler.Compiler == nil {
		compiler.Compiler = jsonschema.NewCompiler()
		compiler.AssertFormat = true
		compiler.LoadURL = func(address string) (io.ReadCloser, error) { return schemas.Files().Open(path.Base(address)) }
	}
	return compiler.MustCompile(embedded + strings.TrimPrefix(address, embedded))
}

const embedded = "embed://schemas/"

func (s *Source) validate(root any, schema string) (problems []schemas.Diagnostic) {
	if schema == "" {
		return nil
	}
	failure, failed := errors.AsType[*jsonschema.ValidationError](compiled(schema).Validate(root))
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
