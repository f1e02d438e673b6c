package pipeline

import (
	"encoding/json"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/schemas"
)

// manifestProblems are the syntax and schema errors of the report's manifests, in no order. What they say is for the gates to judge.
func (c *contents) manifestProblems() (problems []schemas.Diagnostic) {
	for name, schema := range schemas.ManifestSchemas() {
		if !c.files.Exists(name) {
			continue
		}
		if data, err := c.files.Read(name); err == nil {
			problems = append(problems, jsonfile.Read[json.RawMessage](name, data, schema).Problems...)
		} else {
			problems = append(problems, schemas.Diagnostic{
				Severity: schemas.LevelError, Rule: jsonfile.RuleSyntax, File: name, Message: "cannot be read: " + folder.Cause(err).Error(), Remedy: "Mend or delete the file.",
			})
		}
	}
	return problems
}
