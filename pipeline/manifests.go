package pipeline

import (
	"encoding/json"

	"paperaudit/pipeline/internal/folder"
	"paperaudit/pipeline/internal/jsonfile"
	"paperaudit/schemas"
)

// JSONFile is a file as [ParseJSON] read it. Value is nil when it is not JSON, Problems are its syntax and
// schema errors, and Diagnostic(pointer, rule, message, remedy) places a further error at a JSON pointer.
type JSONFile[T any] = jsonfile.File[T]

// ParseJSON holds data, the content of the named file, to one of the schemas in [schemas.Files], or to none if that is "".
// The diagnostics are those that a record gets.
func ParseJSON[T any](name string, data []byte, schema string) JSONFile[T] {
	return jsonfile.Read[T](name, data, schema)
}

// manifestProblems are the syntax and schema errors of the report's manifests, in no order. What they say is for the gates to judge.
func (c *contents) manifestProblems() (problems []schemas.Diagnostic) {
	for name, schema := range schemas.ManifestSchemas() {
		if !c.files.Exists(name) {
			continue
		}
		if data, err := c.files.Read(name); err == nil {
			problems = append(problems, ParseJSON[json.RawMessage](name, data, schema).Problems...)
		} else {
			problems = append(problems, schemas.Diagnostic{
				Severity: schemas.LevelError, Rule: jsonfile.RuleSyntax, File: name, Message: "cannot be read: " + folder.Cause(err).Error(), Remedy: "Mend or delete the file.",
			})
		}
	}
	return problems
}
