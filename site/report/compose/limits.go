package compose

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/workspace/passport"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/typeset"
)

// What the passport, the intent and the IP policy rule out is left unwritten, since the gates would only refuse it.

// restriction takes paths from report/.
func (c *composer) restriction(names ...string) passport.Restriction {
	return c.passport.On(lists.Map(names, report.InWorkspace)...)
}

func (c *composer) holdsTerm(texts ...string) bool {
	found := c.options.HoldsTerm != nil && slices.ContainsFunc(texts, c.options.HoldsTerm)
	c.metTerm = c.metTerm || found
	return found
}

func (c *composer) isForbidden(texts ...string) bool {
	return c.holdsTerm(texts...) || slices.ContainsFunc(texts, func(text string) bool { return len(c.topics.In("", text)) > 0 })
}

// mayQuote goes by the passport alone.
func (c *composer) mayQuote(paper *report.Paper) bool {
	return max(c.restricted[paper.ID], c.passport.On(paths.Record(paper.ID), paths.Corrections(paper.ID))) < passport.NotQuoted
}

// mayName also keeps out a paper whose reference would print something forbidden.
func (c *composer) mayName(paper *report.Paper) bool {
	if paper == nil || !c.mayQuote(paper) || c.isForbidden(paper.ID) {
		return false
	}
	if paper.Record == nil {
		return true
	}
	b := paper.Record.Bibliographic
	return !c.isForbidden(b.Title, strings.Join(b.Authors, ", "), b.Venue, b.DOI)
}

// mayClaim looks at the sources too, which the ledger describes in the audits' words.
func (c *composer) mayClaim(claim schemas.LedgerClaim) bool {
	return !c.isForbidden(claim.Statement) && !slices.ContainsFunc(claim.AuditedSources, func(s schemas.AuditedSource) bool {
		return c.holdsTerm(s.Target.Text, s.Target.Quote, s.GroupKey)
	})
}

func (c *composer) mayShow(chart typeset.Chart) bool {
	return c.restriction(chart.File("svg"), chart.File("tex")) == passport.Unrestricted && !c.isForbidden(chart.Caption, chart.Description())
}

// allowedSentences is for prose that makes no claim, so that a forbidden word costs a caution only its own sentence.
func (c *composer) allowedSentences(text string) string {
	return strings.Join(slices.DeleteFunc(prose.Split(text), func(sentence string) bool { return c.isForbidden(sentence) }), "")
}
