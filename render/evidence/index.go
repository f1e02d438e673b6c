package evidence

import (
	"cmp"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/search"
	"paperaudit/schemas"
)

// The grid is an overview that must fit a page. The list below it has every question.
const (
	maxGridExposures = 15
	maxGridOutcomes  = 8
)

var evidenceTemplate = view.PageTemplate("evidence/index.html", "evidence/plot.html")

type evidencePage struct {
	view.List
	// Built is false when there is no corpus evidence, and then nothing else is set.
	Built bool
	// Counts and Grid are empty on the later pages of a long list.
	Counts []view.Tile
	Grid   *grid
	// Reviews are the questions of the settings.
	Reviews []reviewLink
	Unread  []view.PaperRef
	// Stale counts the questions that are left out, or is empty.
	Stale string
	// HasShared is set if any question has several papers.
	HasShared bool
}

type reviewLink struct{ Name, Href, Asked string }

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
	Direction, Consensus       view.Badge
	// Count says how many papers report on the question. Papers are named only if there is one.
	Count  string
	Papers []view.PaperRef
	Pooled bool
}

// listedQuestion is a question with its finished row.
type listedQuestion struct {
	question
	html  []byte
	terms []search.Terms
}

// listOf finds a question by its own words, and by any of its papers.
func listOf(summaries []view.Summary, found questions) (list view.Listing[*listedQuestion], err error) {
	byPaper := map[string]search.Terms{}
	for _, paper := range summaries {
		if len(paper.FindingIDs) > 0 {
			byPaper[paper.ID] = paper.Terms()
		}
	}
	direction := func(q *listedQuestion) string { return view.DirectionBadge(q.direction()).Label }
	reporters := func(q *listedQuestion) string {
		return []string{"One paper", "Several papers"}[lists.OneIf(q.PaperCount > 1)]
	}
	list = view.Listing[*listedQuestion]{
		Name: "questions", File: view.EvidenceIndexFile, Title: "Evidence", Anchor: "questions", Hint: "Exposure, outcome, author or DOI",
		Row:   func(q *listedQuestion) ([]byte, []search.Terms) { return q.html, q.terms },
		Paper: func(q *listedQuestion) string { return q.firstPaper() },
		Menus: []view.Menu[*listedQuestion]{view.MenuOf("direction", "Direction", direction), view.MenuOf("reported", "Reported by", reporters, "Several papers")},
		Columns: []view.Column[*listedQuestion]{
			{Name: "question", Text: func(q *listedQuestion) string { return q.exposure + " " + q.outcome }},
			{Name: "direction", Key: func(q *listedQuestion) int { return slices.Index(directionOrder, q.direction()) }},
			{Name: "papers", Key: func(q *listedQuestion) int { return q.PaperCount }},
		},
	}
	for _, q := range found.all {
		row := &listedQuestion{question: q, terms: []search.Terms{search.Words(q.exposure, q.outcome, q.setting())}}
		for _, r := range q.reports {
			row.terms = append(row.terms, byPaper[r.PaperID])
		}
		if row.html, err = view.Fragment(evidenceTemplate, "question-row", rowOf(q)); err != nil {
			return list, err
		}
		list.Rows = append(list.Rows, row)
	}
	return list, nil
}

// directionOrder has first where the papers disagree. No direction is better than another.
var directionOrder = []schemas.Direction{schemas.DirectionMixed, schemas.DirectionIncrease, schemas.DirectionDecrease, schemas.DirectionNoEffect}

func (q question) firstPaper() string {
	if len(q.reports) == 0 {
		return ""
	}
	return q.reports[0].PaperID
}

func writeIndex(site view.Site, papers []view.Summary, found questions, built bool) error {
	listing, err := listOf(papers, found)
	if err != nil {
		return err
	}
	return listing.Write(site, evidenceTemplate, func(list view.List) view.Page {
		page := evidencePage{List: list, Built: built, HasShared: len(found.shared()) > 0}
		if found.stale > 0 {
			page.Stale = wording.Count(found.stale, "question")
		}
		if list.IsFirst() {
			page.Counts, page.Grid = evidenceCounts(papers, found), gridOf(found.shared())
			page.Unread, page.Reviews = unread(papers), lists.Map(site.Questions, func(q schemas.SiteQuestion) reviewLink {
				return reviewLink{q.Name, view.ReviewFile(q.ID), wording.Join(" · ", q.Exposure[0]+" against "+q.Comparator[0], q.Outcome[0], q.Population, q.Time)}
			})
		}
		return page
	})
}

func evidenceCounts(summaries []view.Summary, found questions) []view.Tile {
	papers, findings, pooled := 0, 0, 0
	for _, paper := range summaries {
		papers, findings = papers+lists.OneIf(len(paper.FindingIDs) > 0), findings+len(paper.FindingIDs)
	}
	for _, q := range found.all {
		pooled += lists.OneIf(q.PooledEstimate != nil)
	}
	return []view.Tile{
		{Figure: papers, Name: wording.Plural(papers, "Paper", "") + " with findings"},
		view.TileOf(findings, "Finding"), view.TileOf(len(found.all), "Question"),
		view.TileOf(len(found.shared()), "Shared question"), view.TileOf(pooled, "Pooled estimate"),
	}
}

func rowOf(q question) questionRow {
	row := questionRow{
		Anchor: view.QuestionAnchor(q.GroupKey), Exposure: q.exposure, Outcome: q.outcome, Setting: q.setting(), Pooled: q.PooledEstimate != nil,
		Direction: view.DirectionBadge(q.direction()), Consensus: view.ConsensusBadge(q.ConsensusLevel),
		Count: wording.Count(q.PaperCount, "paper"),
	}
	if q.PaperCount > 1 {
		row.Href = q.file()
	} else {
		row.Papers = q.papers()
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
