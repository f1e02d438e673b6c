package pipeline

import (
	"paperaudit/pipeline/internal/bibtex"
	"paperaudit/schemas"
)

// BibKey is the key of one entry of a BibTeX file, and the line of its "@".
type BibKey struct {
	Key  string
	Line int
}

// BibKeys lists the entries in text, the content of the named file. An entry that cannot be read is an error, and a slip in one a warning.
func BibKeys(name, text string) (keys []BibKey, problems []schemas.Diagnostic) {
	file := bibtex.Parse(text)
	for _, entry := range file.Entries {
		keys = append(keys, BibKey{entry.Key, entry.Line})
	}
	for _, p := range file.Problems {
		problem := schemas.Diagnostic{Severity: schemas.LevelWarning, Rule: "bibtex_syntax", File: name, Line: p.Line, Column: 1, Message: p.Message, Remedy: p.Remedy}
		if p.Lost {
			problem.Severity = schemas.LevelError
		}
		problems = append(problems, problem)
	}
	return keys, problems
}
