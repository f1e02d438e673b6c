package render

import (
	"slices"

	"paperaudit/schemas"
)

// permitted is as much of the paper's own words as this site may show.
func (p Paper) permitted(text string) string {
	if p.FullText {
		return text
	}
	return schemas.ShortQuote(text)
}

// publishable is the record as it may be shown and downloaded. Short of the full text,
// its quotes are cut, and so is whatever the built-in analyst copied from the paper.
func (p Paper) publishable() *schemas.Record {
	record := *p.Audit.Record
	if p.FullText {
		return &record
	}
	copied := func(text string) string { return text }
	if record.Provenance.Analyst.Kind == schemas.AnalystBuiltin {
		copied = schemas.ShortQuote
		record.Summary.Abstract = "" // A whole abstract is more than a short quote.
	}
	summary, methodology := &record.Summary, &record.Methodology
	summary.Contribution = copied(summary.Contribution)
	for _, list := range []*[]string{&summary.ResearchQuestions, &summary.ArgumentOutline, &methodology.Methods, &methodology.AcknowledgedLimitations} {
		*list = mapSlice(*list, copied)
	}
	edit(&methodology.DataSources, func(d *schemas.DataSource) { d.Description = copied(d.Description) })
	edit(&methodology.Signals, func(s *schemas.Signal) { s.Quote = schemas.ShortQuote(s.Quote) })
	edit(&record.Claims, func(c *schemas.Claim) { c.Quote, c.Statement = schemas.ShortQuote(c.Quote), copied(c.Statement) })
	edit(&record.Evidence, func(e *schemas.Evidence) { e.Quote, e.Description = schemas.ShortQuote(e.Quote), copied(e.Description) })
	edit(&record.Concepts, func(c *schemas.Concept) { c.Quote, c.Definition = schemas.ShortQuote(c.Quote), copied(c.Definition) })
	edit(&record.Issues, func(i *schemas.Issue) { i.Quote = schemas.ShortQuote(i.Quote) })
	edit(&record.VerificationChecks, func(c *schemas.Check) {
		c.Quote, c.Reported = schemas.ShortQuote(c.Quote), schemas.ShortQuote(c.Reported)
	})
	return &record
}

// edit replaces a list by a changed copy.
func edit[T any](list *[]T, change func(*T)) {
	*list = slices.Clone(*list)
	for i := range *list {
		change(&(*list)[i])
	}
}
