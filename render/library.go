package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/schemas"
)

const libraryFile = "library.html"

// menuSeparator joins the values that a row has for one filter. The script splits them again.
const menuSeparator = "|"

// shelving is where a row's paper stands in the library, as the filters read it.
type shelving struct{ Batches, Collections string }

// shelfMenus are the choices that the rows of a page offer.
type shelfMenus struct{ Batches, Collections []string }

// shelves is the library, indexed for the pages.
type shelves struct {
	schemas.Shelves
	batchNames map[string]string
	byPaper    map[string]shelving
}

func shelvesOf(corpus Corpus) shelves {
	s := shelves{corpus.Shelves, map[string]string{}, map[string]shelving{}}
	for _, batch := range s.Batches {
		s.batchNames[batch.ID] = joinKnown(": ", batch.ID, shorten(batch.Title, maxSectionLength))
	}
	// Two entries may be one paper.
	merged := map[string]schemas.ShelfPaper{}
	for _, paper := range s.Papers {
		other := merged[paper.PaperID]
		merged[paper.PaperID] = schemas.ShelfPaper{Batches: append(other.Batches, paper.Batches...), Collections: append(other.Collections, paper.Collections...)}
	}
	for id, paper := range merged {
		s.byPaper[id] = s.shelving(paper)
	}
	return s
}

func (s shelves) shelving(paper schemas.ShelfPaper) shelving {
	join := func(names []string) string {
		return strings.Join(choices(names, func(name string) string {
			return strings.ReplaceAll(strings.Join(strings.Fields(name), " "), menuSeparator, "¦")
		}), menuSeparator)
	}
	return shelving{join(mapSlice(paper.Batches, func(id string) string { return s.batchNames[id] })), join(paper.Collections)}
}

func menusOf(rows []shelving) shelfMenus {
	split := func(joined []string) []string {
		values := strings.FieldsFunc(strings.Join(joined, menuSeparator), func(r rune) bool { return string(r) == menuSeparator })
		return slices.Compact(slices.Sorted(slices.Values(values)))
	}
	return shelfMenus{
		split(mapSlice(rows, func(row shelving) string { return row.Batches })), split(mapSlice(rows, func(row shelving) string { return row.Collections })),
	}
}

// note is the front page's line on the library; empty without one.
func (s shelves) note() string {
	if len(s.Papers) == 0 {
		return ""
	}
	lacking := len(slices.DeleteFunc(slices.Clone(s.Papers), func(paper schemas.ShelfPaper) bool { return paper.PaperID != "" }))
	if lacking == 0 {
		return count(len(s.Papers), "paper") + " listed."
	}
	return fmt.Sprintf("%s listed, %d still without a PDF.", count(len(s.Papers), "paper"), lacking)
}

var libraryTemplate = pageTemplate("library.html")

type libraryPage struct {
	frame
	Counts   []tile
	Rows     []libraryRow
	Menus    shelfMenus
	Statuses []string
	Pager    pager
}

type libraryRow struct {
	Citekey, Title, Byline string
	// Href leads to the audit, if there is one.
	Href, DOI, DOIHref string
	Status             badge
	Shelving           shelving
	Places             string
}

var (
	noPDF = badge{"No PDF", toneMiddling}
	// Only `build --batch` follows an attachment, so the site cannot say whether it is there.
	onlyNamed    = badge{"PDF not at hand", toneMiddling}
	shelfPending = badge{"Not audited yet", toneUnknown}
	shelfAudit   = badge{"Audited", toneNeutral}
	shelfFailed  = badge{"Could not be audited", toneUnknown}
	// shelfStatuses are in the order in which the page lists its papers.
	shelfStatuses = []badge{noPDF, onlyNamed, shelfPending, shelfFailed, shelfAudit}
)

func (s shelves) row(paper schemas.ShelfPaper, summary Summary) libraryRow {
	row := libraryRow{
		Citekey: shorten(paper.Citekey, maxPreviewLength), Title: shorten(cmp.Or(paper.Title, paper.Citekey), maxTitleLength),
		Byline: joinKnown(" · ", shortAuthors(paper.Authors), optional(paper.Year)), DOI: shorten(paper.DOI, maxPreviewLength), DOIHref: doiLink(paper.DOI),
		Shelving: s.shelving(paper), Status: shelfPending,
	}
	row.Places = strings.ReplaceAll(joinKnown(menuSeparator, row.Shelving.Batches, row.Shelving.Collections), menuSeparator, " · ")
	switch {
	case paper.PaperID == "" && paper.Attached:
		row.Status = onlyNamed
	case paper.PaperID == "":
		row.Status = noPDF
	case summary.State == schemas.StateAudited:
		row.Status = shelfAudit
	case summary.State == schemas.StateInvalid, summary.State == schemas.StateUnreadable:
		row.Status = shelfFailed
	}
	if summary.hasPage() {
		row.Href = paperLink(summary.ID)
	}
	return row
}

func (r *Renderer) writeLibrary(corpus Corpus, sink Sink) error {
	s, summaries := shelvesOf(corpus), byID(corpus.Papers)
	if len(s.Papers) == 0 {
		return nil
	}
	rows := mapSlice(s.Papers, func(paper schemas.ShelfPaper) libraryRow { return s.row(paper, summaries[paper.PaperID]) })
	slices.SortStableFunc(rows, func(a, b libraryRow) int {
		return slices.Index(shelfStatuses, a.Status) - slices.Index(shelfStatuses, b.Status)
	})
	totals := map[badge]int{}
	for _, row := range rows {
		totals[row.Status]++
	}
	counts := slices.DeleteFunc(mapSlice(shelfStatuses, func(status badge) tile { return tile{Figure: totals[status], Name: status.Label} }),
		func(t tile) bool { return t.Figure == 0 })
	for _, page := range paginate(libraryFile, len(rows), pageSize) {
		view := libraryPage{frame: r.frame(page.File, page.title("Library")), Rows: rows[page.First-1 : page.Last], Pager: page, Counts: counts}
		view.Menus = menusOf(mapSlice(view.Rows, func(row libraryRow) shelving { return row.Shelving }))
		view.Statuses = slices.Compact(mapSlice(view.Rows, func(row libraryRow) string { return row.Status.Label }))
		if err := r.writePage(sink, page.File, libraryTemplate(), view); err != nil {
			return err
		}
	}
	return nil
}
