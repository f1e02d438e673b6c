package ground

import (
	"fmt"
	"slices"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/quote"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/schemas"
)

// Paper is what records are held to.
type Paper struct {
	*schemas.Paper
	Checks  []schemas.Check
	Numbers Numbers
	Index   *quote.Index
}

// NewPaper prepares a paper, with our checks of it.
func NewPaper(paper *schemas.Paper, checks []schemas.Check) *Paper {
	return &Paper{paper, checks, numbersOf(paper, checks), quote.NewIndex(paper)}
}

// Complete fills in what code knows better than an analyst: the header (a person's, only if it is
// missing), a model's abstract, where each quote stands, the way back from claims to their issues, and our checks that an issue cites.
func (p *Paper) Complete(r *schemas.Record) {
	byModel := r.Provenance.Analyst.Kind == schemas.AnalystModel
	if byModel {
		r.Summary.Abstract = prose.Literal(p.Metadata.Abstract)
	}
	if header := p.Metadata; r.Bibliographic.Title == "" || byModel && header.Title != "" {
		r.Bibliographic = schemas.Bibliographic{
			Title: header.Title, Authors: header.Authors, Year: header.Year, Venue: header.Journal, DOI: header.DOI,
			Licence: header.ShownLicence(),
		}
	}
	if r.Bibliographic.Pages = p.Source.Pages; r.Bibliographic.Title == "" {
		r.Bibliographic.Title = p.PaperID
	}
	for _, issue := range r.Issues {
		for i := range r.Claims {
			if claim := &r.Claims[i]; slices.Contains(issue.ClaimIDs, claim.ID) && !slices.Contains(claim.IssueIDs, issue.ID) {
				claim.IssueIDs = append(claim.IssueIDs, issue.ID)
			}
		}
		for _, check := range p.Checks {
			if slices.Contains(issue.CheckIDs, check.ID) && !slices.ContainsFunc(r.VerificationChecks, func(c schemas.Check) bool { return c.ID == check.ID }) {
				r.VerificationChecks = append(r.VerificationChecks, check)
			}
		}
	}
	for _, q := range r.Quotations() {
		if passages := p.Index.Find(*q.Quote, *q.Location).Passages; len(passages) > 0 {
			q.Location.MoveTo(p.Paper, passages[0])
		}
	}
}

// Problems are the record's validation diagnostics and, for a model's record, whatever it made up.
// Their lines are those of the record as it would be stored.
func (p *Paper) Problems(r *schemas.Record, file string) ([]schemas.Diagnostic, error) {
	data, err := schemas.Encode(r)
	if err != nil {
		return nil, err
	}
	problems := validate.Record(validate.Input{PaperID: p.PaperID, File: file, Data: data, Paper: p.Paper}).Diagnostics
	if r.Provenance.Analyst.Kind != schemas.AnalystModel {
		return problems, nil
	}
	report := func(pointer, remedy, format string, args ...any) {
		problem := validate.About(validate.Invented, file, fmt.Sprintf(format, args...), remedy)
		problem.Pointer = pointer
		problems = append(problems, problem)
	}
	exists := p.ids(r)
	for _, field := range proseOf(r) {
		for _, made := range p.Inventions(*field.Text, exists) {
			report(field.Pointer, made.Remedy, "%s", made.Fault)
		}
	}
	for i, issue := range r.Issues {
		if issue.Quote == "" && len(issue.ClaimIDs)+len(issue.CheckIDs) == 0 && issue.Category != plantedCategory {
			report(fmt.Sprintf("/issues/%d", i), "Give it a quote, or the claim or check that it is about.", "%s does not lead to the paper's words", issue.ID)
		}
	}
	for i, evidence := range r.Evidence {
		for j, pair := range evidence.KeyValues {
			if !p.Numbers.PrintsAll(pair.Value) {
				report(fmt.Sprintf("/evidence/%d/key_values/%d", i, j), "Copy the value as it is printed.", "%.80q is not printed in the paper", pair.Value)
			}
		}
	}
	for i, check := range r.VerificationChecks {
		if check.Scope == schemas.ScopeInternal && !p.Numbers.PrintsAll(check.Reported) {
			report(fmt.Sprintf("/verification_checks/%d/reported", i), "Copy the statistic as it is printed.", "%.80q is not printed in the paper", check.Reported)
		}
	}
	return problems, nil
}

// ForRepair words a problem for whoever has to mend it, without a file's name or lines.
func ForRepair(problem schemas.Diagnostic) string {
	return fmt.Sprintf("%s: %s. %s", problem.Pointer, problem.Message, problem.Remedy)
}
