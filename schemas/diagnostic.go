package schemas

import (
	"cmp"
	"slices"
	"strings"
)

// Diagnostic is a problem with a file of the workspace. A flaw in a paper's
// content is not one: that is an [Issue].
type Diagnostic struct {
	Severity Level  `json:"severity"`
	Rule     string `json:"rule"`
	// File is relative to the workspace, with forward slashes.
	File string `json:"file"`
	// Line and Column count from 1, columns in characters. Both are zero when
	// the problem concerns a file without lines, such as a PDF.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Pointer is the JSON pointer of the value at fault.
	Pointer string `json:"pointer"`
	Message string `json:"message"`
	// Remedy says how to mend the problem.
	Remedy string `json:"remedy"`
}

// Level is how much a diagnostic matters.
type Level string

// The levels. An error keeps a record out of every score and summary.
const (
	LevelError   Level = "error"
	LevelWarning Level = "warning"
	LevelNote    Level = "note"
)

// The remedies for a misquote, of which the first is followed by the row.
const (
	RemedyCopyRow  = "The paper has the row "
	RemedyCopyText = "Copy the words from the paper's text, with … for anything left out."
)

// Outgoing returns diagnostics as they may leave the workspace: with other names for some of their files, in the order
// that those give, and without rows of tables, since only a few of a closed paper's may be shown.
func Outgoing(diagnostics []Diagnostic, names map[string]string) []Diagnostic {
	renames := slices.ContainsFunc(diagnostics, func(d Diagnostic) bool { return names[d.File] != "" })
	diagnostics = slices.Clone(diagnostics)
	for i, d := range diagnostics {
		if diagnostics[i].File = cmp.Or(names[d.File], d.File); strings.HasPrefix(d.Remedy, RemedyCopyRow) {
			diagnostics[i].Remedy = RemedyCopyText
		}
	}
	if renames {
		SortDiagnostics(diagnostics)
	}
	return diagnostics
}

// SortDiagnostics orders diagnostics by position, so that parallel work reads the same each time.
func SortDiagnostics(diagnostics []Diagnostic) {
	slices.SortFunc(diagnostics, func(a, b Diagnostic) int {
		return cmp.Or(
			cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message),
		)
	})
}

// CountLevel returns how many diagnostics have the given level.
func CountLevel(diagnostics []Diagnostic, level Level) int {
	count := 0
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == level {
			count++
		}
	}
	return count
}

// RuleDoc documents a validation rule.
type RuleDoc struct {
	ID    string
	Level Level
	// Doc says, in plain text, what the rule requires.
	Doc string
}

// CheckDoc documents a kind of check.
type CheckDoc struct {
	ID string
	// Family is the title of the checks that ask the same kind of question.
	Family string
	Title  string
	// Problem is how the rules head an issue of this kind.
	Problem string
	// Doc says, in Markdown, what is recomputed, how, and where the check holds back.
	Doc string
}

// CriterionDoc documents a criterion of the rubric.
type CriterionDoc struct {
	ID, Dimension, Title string
	// Designs are the kinds of paper that it applies to, in words.
	Designs []string
	// Met says what meets it, and Concerns are the ids of the checks whose errors and concerns answer it.
	Met      string
	Concerns []string
	// Counts is set where not finding it can lower a score.
	Counts bool
}

// RuleOutcome is what one rule came to for one paper.
type RuleOutcome struct {
	Rule   string     `json:"rule"`
	Status RuleStatus `json:"status"`
	// Reason says why a rule was not run.
	Reason string `json:"reason,omitempty"`
}

// RuleStatus is whether a rule ran, and with what result.
type RuleStatus string

// The rule statuses.
const (
	RulePassed RuleStatus = "passed"
	RuleFailed RuleStatus = "failed"
	RuleNotRun RuleStatus = "not_run"
)
