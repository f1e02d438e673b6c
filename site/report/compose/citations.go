package compose

import (
	"cmp"

	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/keep"
	"paperaudit/site/report/typeset"
)

const auditedArea = "audited corpus"

// writeCitations pools only what is verified, since Gate D stops at anything else.
func (c *composer) writeCitations() error {
	var fresh schemas.CitationPool
	for _, paper := range c.audits.Papers {
		reason := paper.Verification()
		if paper.Record == nil || reason == "" || !typeset.IsKey(paper.ID) || !c.mayName(&paper) {
			continue
		}
		b := paper.Record.Bibliographic
		work := schemas.PoolCitation{
			Key: paper.ID, Title: cmp.Or(b.Title, paper.ID), Authors: b.Authors, Year: int(b.Year), Venue: b.Venue, DOI: b.DOI,
			Verified: true, VerifiedBecause: reason, AuditedPaper: paper.ID, RelevanceArea: auditedArea,
		}
		if paper.Retracted() {
			work.Title = "[Retracted] " + work.Title
		}
		fresh.Citations = append(fresh.Citations, work)
	}
	pool, err := keep.JSON(c.keeper, schemas.CitationPoolFile, &fresh, keep.List{Field: "citations", Key: "key"})
	if err != nil {
		return err
	}
	c.works = map[string]schemas.PoolCitation{}
	var verified []schemas.PoolCitation
	for _, work := range pool.Citations {
		if _, repeated := c.works[work.Key]; work.Verified && !repeated && typeset.IsKey(work.Key) {
			c.works[work.Key], verified = work, append(verified, work)
		}
	}
	return c.keeper.BibTeX(report.Bibliography, typeset.BibTeX(verified))
}
