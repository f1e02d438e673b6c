package paper

import (
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// permitted is as much of the paper's own words as this site may show.
func (p Input) permitted(text string) string {
	if p.FullText {
		return text
	}
	return schemas.ShortQuote(text)
}

// ShownRecord is the record as it may be shown and downloaded, or nil. Short of the full text,
// its quotes are cut, and so is whatever the built-in analyst copied from the paper.
func (p Input) ShownRecord() *schemas.Record {
	if p.FullText || p.Audit.Record == nil {
		return p.Audit.Record
	}
	record := *p.Audit.Record
	copied := func(text string) string { return text }
	if record.Provenance.Analyst.Kind == schemas.AnalystBuiltin {
		copied = schemas.ShortQuote
		record.Summary.Abstract = "" // A whole abstract is more than a short quote.
	}
	summary, methodology := &record.Summary, &record.Methodology
	summary.Contribution = copied(summary.Contribution)
	for _, list := range []*[]string{
		&summary.ResearchQuestions, &summary.ArgumentOutline, &methodology.Methods, &methodology.AcknowledgedLimitations,
	} {
		*list = lists.Map(*list, copied)
	}
	lists.Edit(&methodology.DataSources, func(d *schemas.DataSource) { d.Description = copied(d.Description) })
	methodology.Signals = slices.Clone(methodology.Signals)
	lists.Edit(&record.Claims, func(c *schemas.Claim) { c.Statement = copied(c.Statement) })
	lists.Edit(&record.Evidence, func(e *schemas.Evidence) { e.Description = copied(e.Description) })
	lists.Edit(&record.Concepts, func(c *schemas.Concept) { c.Definition = copied(c.Definition) })
	lists.Edit(&record.Issues, func(i *schemas.Issue) { i.Places = slices.Clone(i.Places) })
	lists.Edit(&record.VerificationChecks, func(c *schemas.Check) {
		c.Reported, c.Places, c.Working = schemas.ShortQuote(c.Reported), slices.Clone(c.Places), slices.Clone(c.Working)
	})
	for _, q := range record.Quotations() {
		*q.Quote = schemas.ShortQuote(*q.Quote)
		q.CutLabels(false, func(_ string, field *string, value string) { *field = value })
	}
	return &record
}
