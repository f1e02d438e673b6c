package compose

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/audit/corrections"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/keep"
	"paperaudit/site/report/typeset"
)

// writer words the audits. Until the ledger is merged, a statement holds its claim's subject in place of an id.
type writer struct {
	*composer
	charts []typeset.Chart
	claims []offer
	said   map[string]typeset.Statement
	// refused counts the claims that the audits do not support, and withheld those that the passport, the intent or the policy keeps out.
	refused, withheld int
	// read has the tallies that have been read for the claim in the making.
	read []schemas.AuditedSource
}

func newWriter(c *composer, charts []typeset.Chart) *writer {
	return &writer{composer: c, charts: charts, said: map[string]typeset.Statement{}}
}

// omitted stands where a claim was not made. No claim has its subject, so it is dropped with its block.
var omitted = typeset.Statement{Claim: "omitted"}

// say offers a claim at the highest level that its sources allow, and returns the statement that makes it.
func (w *writer) say(subject string, claim schemas.LedgerClaim, papers ...string) typeset.Statement {
	subject = keep.Sum(subject)
	if _, again := w.said[subject]; !again {
		w.said[subject] = w.offer(subject, claim, papers)
	}
	return w.said[subject]
}

func (w *writer) offer(subject string, claim schemas.LedgerClaim, papers []string) typeset.Statement {
	pages := map[string]int{}
	for _, source := range claim.AuditedSources {
		if source.Kind == schemas.SourceAudit {
			papers, pages[source.PaperID] = append(papers, source.PaperID), cmp.Or(pages[source.PaperID], int(source.Target.Page))
		}
	}
	papers = lists.SortedSet(papers)
	allowed, _, _ := w.audits.Allowed(claim)
	if claim.SupportLevel == "" || report.Exceeds(claim.SupportLevel, allowed) {
		claim.SupportLevel = allowed
	}
	switch {
	case allowed == schemas.SupportUnsupported:
		w.refused++
		return omitted
	case !w.mayClaim(claim) || slices.ContainsFunc(papers, func(id string) bool { return !w.mayName(w.audits.Paper(id)) }):
		w.withheld++
		return omitted
	}
	statement := typeset.Statement{Claim: subject}
	var evidence []string
	for _, id := range papers {
		if _, citable := w.works[id]; citable {
			statement.Cites, claim.DependsOnCitations = append(statement.Cites, typeset.Cite{Key: id, Page: pages[id]}), append(claim.DependsOnCitations, id)
			evidence = append(evidence, id)
		} else if w.audits.Paper(id).Record != nil {
			evidence = append(evidence, recordPath(id))
		}
	}
	if claim.EvidenceSource != "" {
		evidence = append(evidence, claim.EvidenceSource)
	}
	claim.EvidenceSource = strings.Join(evidence, "; ")
	w.claims = append(w.claims, offer{subject, claim})
	return statement
}

// n reads a tally, and makes it a source of the next claim about counts. So no number can enter one unchecked.
func (w *writer) n(tally string) int {
	count := w.audits.Tallies[tally]
	source := schemas.AuditedSource{Kind: schemas.SourceTally, Tally: tally, Found: strconv.Itoa(count)}
	if !slices.Contains(w.read, source) {
		w.read = append(w.read, source)
	}
	return count
}

// counts makes a claim of the tallies read since the last one. An empty text makes none.
func (w *writer) counts(subject, text string, figures ...string) typeset.Statement {
	sources := w.read
	if w.read = nil; text == "" {
		return typeset.Statement{}
	}
	return w.say(subject, schemas.LedgerClaim{
		Statement: text, Type: schemas.LedgerQuantitative, EvidenceSource: inReport(report.ResultsInventoryFile), AuditedSources: sources,
		DependsOnFigures: slices.DeleteFunc(figures, func(id string) bool { return w.chart(id) == nil }),
	})
}

// chart is nil if there was nothing to draw, or the passport forbids it.
func (w *writer) chart(id string) *typeset.Chart {
	if i := slices.IndexFunc(w.charts, func(c typeset.Chart) bool { return c.ID == id }); i >= 0 {
		return &w.charts[i]
	}
	return nil
}

// itemSource points at a claim, an issue or a check that the paper's record has.
func itemSource[S ~string](paper *report.Paper, id string, found S) schemas.AuditedSource {
	target, _ := corrections.Describe(paper.Record, id) // Without one, the source is not found, and the claim not made.
	return schemas.AuditedSource{Kind: schemas.SourceAudit, PaperID: paper.ID, Target: target, Found: string(found)}
}

func paperSource(id, found string) schemas.AuditedSource {
	return schemas.AuditedSource{Kind: schemas.SourceAudit, PaperID: id, Target: schemas.Target{Kind: schemas.TargetPaper}, Found: found}
}

// subjectOf names an item by its words, which outlast its number.
func subjectOf(source schemas.AuditedSource) string {
	t := source.Target
	return strings.Join([]string{source.PaperID, string(t.Kind), t.Name, t.Text, strconv.Itoa(t.Repeat), t.Quote}, "\n")
}

// audited lists the papers that have a record.
func (w *writer) audited() (papers []*report.Paper) {
	for i := range w.audits.Papers {
		if w.audits.Papers[i].Record != nil {
			papers = append(papers, &w.audits.Papers[i])
		}
	}
	return papers
}

// firstFew words items until it has enough statements that were not omitted.
func firstFew[T any](items []T, enough int, word func(T) typeset.Statement) (statements []typeset.Statement) {
	for _, item := range items {
		if len(statements) == enough {
			break
		}
		if statement := word(item); statement.Claim != omitted.Claim {
			statements = append(statements, statement)
		}
	}
	return statements
}

func text(sentences string) typeset.Statement { return typeset.Statement{Text: sentences} }

func paragraph(statements ...typeset.Statement) typeset.Block {
	return typeset.Block{Paragraph: statements}
}

// listed is a list under a heading and an introduction, or nothing if it is empty.
func listed(heading, introduction string, items []typeset.Statement) typeset.Block {
	if len(items) == 0 {
		return typeset.Block{}
	}
	return typeset.Block{Heading: heading, Paragraph: []typeset.Statement{text(introduction)}, List: items}
}
