package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/search"
	"paperaudit/schemas"
)

// shelving is where a row's paper stands in the library, as the menus have it.
type shelving struct{ Batches, Collections []string }

// shelves is the library, indexed for the pages.
type shelves struct {
	schemas.Shelves
	batchNames map[string]string
	byPaper    map[string]shelving
}

func shelvesOf(library schemas.Shelves) shelves {
	s := shelves{library, map[string]string{}, map[string]shelving{}}
	for _, batch := range s.Batches {
		s.batchNames[batch.ID] = wording.Join(": ", batch.ID, wording.Shorten(batch.Title, view.SectionLength))
	}
	// Two entries may be one paper.
	merged := map[string]schemas.ShelfPaper{}
	for _, paper := range s.Papers {
		other := merged[paper.PaperID]
		other.Batches, other.Collections = append(other.Batches, paper.Batches...), append(other.Collections, paper.Collections...)
		merged[paper.PaperID] = other
	}
	for id, paper := range merged {
		s.byPaper[id] = s.shelving(paper)
	}
	return s
}

func (s shelves) shelving(paper schemas.ShelfPaper) shelving {
	labels := func(names []string) []string {
		return slices.Compact(slices.Sorted(slices.Values(lists.Map(names, func(name string) string { return menuLabel(name, view.TitleLength) }))))
	}
	return shelving{labels(lists.Map(paper.Batches, func(id string) string { return s.batchNames[id] })), labels(paper.Collections)}
}

func shelfMenus[T any](shelvingOf func(T) shelving) []view.Menu[T] {
	return []view.Menu[T]{
		{Name: "batch", Label: "Batch", Values: func(row T) []string { return shelvingOf(row).Batches }},
		{Name: "collection", Label: "Collection", Values: func(row T) []string { return shelvingOf(row).Collections }},
	}
}

// note is the front page's line on the library; empty without one.
func (s shelves) note() string {
	if len(s.Papers) == 0 {
		return ""
	}
	lacking := len(slices.DeleteFunc(slices.Clone(s.Papers), func(paper schemas.ShelfPaper) bool { return paper.PaperID != "" }))
	if lacking == 0 {
		return wording.Count(len(s.Papers), "paper") + " listed."
	}
	return fmt.Sprintf("%s listed, %d still without a PDF.", wording.Count(len(s.Papers), "paper"), lacking)
}

var libraryTemplate = view.PageTemplate("library.html")

type libraryPage struct {
	view.List
	Counts []view.Tile
}

type libraryRow struct {
	Citekey, Title, Byline string
	// Href leads to the audit, if there is one.
	Href, DOI, DOIHref string
	Status             view.Badge
	Shelving           shelving
	Places             string
	html               []byte
	terms              []search.Terms
}

var (
	noPDF = view.Middling.Badge("No PDF")
	// Only `build --batch` follows an attachment, so the site cannot say whether it is there.
	onlyNamed    = view.Middling.Badge("PDF not at hand")
	shelfPending = view.Unknown.Badge("Not audited yet")
	shelfAudit   = view.Neutral.Badge("Audited")
	shelfFailed  = view.Unknown.Badge("Could not be audited")
	// shelfStatuses are in the order in which the page lists its papers.
	shelfStatuses = []view.Badge{noPDF, onlyNamed, shelfPending, shelfFailed, shelfAudit}
)

func (s shelves) row(paper schemas.ShelfPaper, summary view.Summary) libraryRow {
	row := libraryRow{
		Citekey: wording.Shorten(paper.Citekey, view.PreviewLength),
		Title:   wording.Shorten(cmp.Or(paper.Title, paper.Citekey), view.TitleLength),
		Byline:  wording.Join(" · ", view.ShortAuthors(paper.Authors), view.Optional(paper.Year)),
		DOI:     wording.Shorten(paper.DOI, view.PreviewLength), DOIHref: view.DOILink(paper.DOI),
		Shelving: s.shelving(paper), Status: shelfPending, Href: summary.Ref().Href,
	}
	row.Places = strings.Join(slices.Concat(row.Shelving.Batches, row.Shelving.Collections), " · ")
	row.terms = []search.Terms{
		search.Words(paper.Citekey, paper.Title, view.Optional(paper.Year)), search.Authors(paper.Authors...), search.DOI(paper.DOI), summary.Terms(),
	}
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
	return row
}

// WriteLibrary writes the list of the library's papers, if there is one.
func WriteLibrary(site view.Site, c *Corpus) (err error) {
	if len(c.Shelves.Papers) == 0 {
		return nil
	}
	s, summaries, byStatus := shelvesOf(c.Shelves), view.ByID(c.Papers), map[view.Badge][]libraryRow{}
	for _, paper := range s.Papers {
		row := s.row(paper, summaries[paper.PaperID])
		if row.html, err = view.Fragment(libraryTemplate, "shelved", row); err != nil {
			return err
		}
		byStatus[row.Status] = append(byStatus[row.Status], row)
	}
	var all []libraryRow
	var counts []view.Tile
	for _, status := range shelfStatuses {
		if rows := byStatus[status]; len(rows) > 0 {
			all, counts = append(all, rows...), append(counts, view.Tile{Figure: len(rows), Name: status.Label})
		}
	}
	status := view.MenuOf("status", "Status", func(row libraryRow) string { return row.Status.Label }, lists.Map(counts, func(t view.Tile) string { return t.Name })...)
	return view.Listing[libraryRow]{
		Name: "library", File: "library.html", Title: "Library", Anchor: "list", Hint: "Title, author, DOI or citekey", Rows: all,
		Row:   func(row libraryRow) ([]byte, []search.Terms) { return row.html, row.terms },
		Paper: func(row libraryRow) string { return row.Citekey },
		Menus: append([]view.Menu[libraryRow]{status}, shelfMenus(func(row libraryRow) shelving { return row.Shelving })...),
	}.Write(site, libraryTemplate, func(list view.List) view.Page { return libraryPage{list, counts} })
}
