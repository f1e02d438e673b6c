package bibtex

import (
	"paperaudit/schemas"
)

// Key is the key of one entry of a BibTeX file, and the line of its "@".
type Key struct {
	Key  string
	Line int
}

// Keys lists the entries in text, the content of the named file. An entry that cannot be read is an error, and a slip in one a warning.
func Keys(name, text string) (keys []Key, problems []schemas.Diagnostic) {
	file := Parse(text)
	for _, entry := range file.Entries {
		keys = append(keys, Key{entry.Key, entry.Line})
	}
	for _, p := range file.Problems {
		problem := schemas.Diagnostic{
			Severity: schemas.LevelWarning, Rule: "bibtex_syntax", File: name, Line: p.Line, Column: 1, Message: p.Message,
			Remedy: p.Remedy,
		}
		if p.Lost {
			problem.Severity = schemas.LevelError
		}
		problems = append(problems, problem)
	}
	return keys, problems
}
