package render

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/schemas"
)

// The grid is an overview that must fit a page. The list below it has every question.
const (
	maxGridExposures = 15
	maxGridOutcomes  = 8
)

// questionsPerPage is more than other lists show, since these rows are small and mostly folded away.
const questionsPerPage = 2000

var evidenceTemplate = pageTemplate("evidence/index.html")

type evidencePage struct {
	frame
	// Built is false when there is no corpus evidence, and then nothing else is set.
	Built bool
	// Counts and Grid are empty on the later pages of a long list.
	Counts []tile
	Grid   *grid
	// Stale counts the questions that are left out, or is empty.
	Stale          string
	Shared, Single []questionRow
	Directions     []string
	Pager          pager
}

// grid is exposure by outcome, for the questions that several papers share.
type grid struct {
	Outcomes []string
	Rows     []gridRow
	Partial  bool
}

type gridRow struct {
	Exposure string
	// Cells has, for each outcome, a question for each setting.
	Cells [][]questionRow
}

// questionRow has links from the site's root.
type questionRow struct {
	Anchor, Href               string
	Exposure, Outcome, Setting string
	Direction, Consensus       badge
	// Count says how many papers report on the question. Papers are named only if there is one.
	Count  string
	Papers []citedPaper
	Pooled bool
	// Keywords are the papers' ids, for the filter.
	Keywords string
}

func (r *Renderer) writeEvidence(papers []Summary, found questions, built bool, sink Sink) error {
	shared := found.shared()
	for _, q := range shared {
		if err := r.writePage(sink, q.file(), questionTemplate(), r.questionPage(q)); err != nil {
			return err
		}
	}
	for i, page := range paginate(evidenceIndexFile, len(found.all), questionsPerPage) {
		view := evidencePage{frame: r.frame(page.File, page.title("Evidence")), Built: built, Pager: page}
		rows := mapSlice(found.all[page.First-1:page.Last], rowOf)
		split := min(max(0, len(shared)-(page.First-1)), len(rows))
		view.Shared, view.Single = rows[:split], rows[split:]
		view.Directions = choices(rows, func(row questionRow) string { return row.Direction.Label })
		if found.stale > 0 {
			view.Stale = count(found.stale, "question")
		}
		if i == 0 {
			view.Counts, view.Grid = evidenceCounts(papers, found), gridOf(shared)
		}
		if err := r.writePage(sink, page.File, evidenceTemplate(), view); err != nil {
			return err
		}
	}
	return nil
}

func evidenceCounts(summaries []Summary, found questions) []tile {
	papers, findings, pooled := 0, 0, 0
	for _, paper := range summaries {
		papers, findings = papers+oneIf(len(paper.FindingIDs) > 0), findings+len(paper.FindingIDs)
	}
	for _, q := range found.all {
		pooled += oneIf(q.PooledEstimate != nil)
	}
	return []tile{
		tileOf(papers, "Paper", " with findings"), tileOf(findings, "Finding", ""), tileOf(len(found.all), "Question", ""),
		tileOf(len(found.shared()), "Shared question", ""), tileOf(pooled, "Pooled estimate", ""),
	}
}

func rowOf(q question) questionRow {
	papers := q.papers()
	row := questionRow{
		Anchor: questionAnchor(q.GroupKey), Exposure: q.exposure, Outcome: q.outcome, Setting: q.setting(), Pooled: q.PooledEstimate != nil,
		Direction: directionBadge(q.direction()), Consensus: consensusBadge(q.ConsensusLevel), Count: count(q.PaperCount, "paper"),
		Keywords: strings.Join(mapSlice(papers, func(paper citedPaper) string { return paper.ID }), " "),
	}
	if q.PaperCount > 1 {
		row.Href = q.file()
	} else {
		row.Papers = papers
	}
	return row
}

// gridOf takes exposures and outcomes as they come, which is best attested first.
func gridOf(shared []question) *grid {
	if len(shared) == 0 {
		return nil
	}
	g := &grid{}
	var exposures, outcomes []schemas.OptionalString
	// place finds a term's row or column, or the next free one.
	place := func(terms []schemas.OptionalString, term schemas.OptionalString) int {
		return cmp.Or(slices.Index(terms, term)+1, len(terms)+1) - 1
	}
	for _, q := range shared {
		y, x := place(exposures, q.ExposureID), place(outcomes, q.OutcomeID)
		if y == maxGridExposures || x == maxGridOutcomes {
			g.Partial = true
			continue
		}
		if y == len(exposures) {
			exposures, g.Rows = append(exposures, q.ExposureID), append(g.Rows, gridRow{q.exposure, make([][]questionRow, maxGridOutcomes)})
		}
		if x == len(outcomes) {
			outcomes, g.Outcomes = append(outcomes, q.OutcomeID), append(g.Outcomes, q.outcome)
		}
		g.Rows[y].Cells[x] = append(g.Rows[y].Cells[x], rowOf(q))
	}
	for y := range g.Rows {
		g.Rows[y].Cells = g.Rows[y].Cells[:len(outcomes)]
	}
	return g
}
