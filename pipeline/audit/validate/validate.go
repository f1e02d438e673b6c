// Package validate holds records and the corpus synthesis to the rules that a
// schema cannot express, and reports every problem in one pass.
//
// A rule is a value in the table in rules.go, which also documents it.
package validate

import (
	"fmt"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lang/quote"
	"paperaudit/schemas"
)

// Input is a record and what is known of its paper.
type Input struct {
	PaperID string
	// File is the record's name in the workspace, and Data its content.
	File string
	Data []byte
	// Paper is nil when the text is not at hand.
	Paper *schemas.Paper
	// Excerpts is set when Paper holds only excerpts, or quotes have been cut, and knows where quotes stood in the whole text.
	Excerpts quote.Finder
	// SourceSHA256 and TextSHA256 are the present hashes; empty when unknown.
	SourceSHA256, TextSHA256 string
}

// Result is what validating one record came to.
type Result struct {
	// Record is nil when the file is not JSON.
	Record      *schemas.Record
	Diagnostics []schemas.Diagnostic
	Rules       []schemas.RuleOutcome
	Quotes      []schemas.QuoteResult
}

// pass is one rule's view of a record.
type pass struct {
	Input
	record *schemas.Record
	items  []item
	source *jsonfile.Source
	rule   schemas.RuleDoc
	found  []schemas.Diagnostic
}

func (p *pass) report(pointer, remedy, format string, args ...any) {
	diagnostic := p.source.Diagnostic(pointer, p.rule.ID, fmt.Sprintf(format, args...), remedy)
	diagnostic.Severity = p.rule.Level
	p.found = append(p.found, diagnostic)
}

// Record validates one record.
func Record(input Input) Result {
	file := ReadRecord(input.File, input.Data)
	result := Result{Record: file.Value, Diagnostics: file.Problems}
	result.Rules = append(result.Rules, Outcome(jsonfile.RuleSyntax, file.Problems))
	if file.Value == nil {
		result.Rules = append(result.Rules, RecordRulesNotRun("the record is not valid JSON")[1:]...)
		return result
	}
	result.Rules = append(result.Rules, Outcome(jsonfile.RuleSchema, file.Problems))

	items := itemsOf(file.Value)
	if count := len(items) + len(file.Value.Relations); count > maxRecordItems {
		message := fmt.Sprintf("the record has %d items and relations, more than the limit of %d", count, maxRecordItems)
		result.Diagnostics = append(result.Diagnostics, file.Diagnostic("", jsonfile.RuleSchema, message, "Keep the items that matter most."))
		result.Rules = append(result.Rules[:1], Outcome(jsonfile.RuleSchema, result.Diagnostics))
		result.Rules = append(result.Rules, RecordRulesNotRun("the record is over a limit")[2:]...)
		return result
	}
	result.Quotes = findQuotes(items, input)
	for _, rule := range recordRules {
		p := &pass{Input: input, record: file.Value, items: items, source: file.Source, rule: rule.RuleDoc}
		if reason := rule.whyNotRun(p); reason != "" {
			result.Rules = append(result.Rules, NotRun(rule.ID, reason))
			continue
		}
		rule.run(p)
		result.Diagnostics = append(result.Diagnostics, p.found...)
		result.Rules = append(result.Rules, Outcome(rule.ID, p.found))
	}
	schemas.SortDiagnostics(result.Diagnostics)
	return result
}

// findQuotes fills in each item's finding.
func findQuotes(items []item, input Input) (results []schemas.QuoteResult) {
	index := input.Excerpts
	if index == nil && input.Paper != nil {
		index = quote.NewIndex(input.Paper)
	}
	for i := range items {
		item := &items[i]
		if item.quote == "" {
			continue
		}
		item.finding.Match = schemas.MatchNotChecked
		if index != nil {
			item.finding = index.Find(item.quote, item.location)
		}
		results = append(results, schemas.QuoteResult{ID: item.id, Anchor: item.finding.Anchor})
	}
	return results
}

// Outcome is that of a rule which has run: failed if any of the diagnostics is its own.
func Outcome(rule string, diagnostics []schemas.Diagnostic) schemas.RuleOutcome {
	for _, diagnostic := range diagnostics {
		if diagnostic.Rule == rule {
			return schemas.RuleOutcome{Rule: rule, Status: schemas.RuleFailed}
		}
	}
	return schemas.RuleOutcome{Rule: rule, Status: schemas.RulePassed}
}

// NotRun is the outcome of a rule that could not run.
func NotRun(rule, reason string) schemas.RuleOutcome {
	return schemas.RuleOutcome{Rule: rule, Status: schemas.RuleNotRun, Reason: reason}
}

// RecordRulesNotRun gives every rule on records the same reason for not running.
func RecordRulesNotRun(reason string) []schemas.RuleOutcome {
	outcomes := []schemas.RuleOutcome{NotRun(jsonfile.RuleSyntax, reason), NotRun(jsonfile.RuleSchema, reason)}
	for _, rule := range recordRules {
		outcomes = append(outcomes, NotRun(rule.ID, reason))
	}
	return outcomes
}
