package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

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
	join := func(names []string) string {
		return strings.Join(view.Choices(names, func(name string) string {
			return strings.ReplaceAll(wording.OneLine(name), menuSeparator, "¦")
		}), menuSeparator)
	}
	return shelving{join(lists.Map(paper.Batches, func(id string) string { return s.batchNames[id] })), join(paper.Collections)}
}

func menusOf[T any](rows []T, shelvingOf func(T) shelving) shelfMenus {
	var batches, collections []string
	for _, row := range lists.Map(rows, shelvingOf) {
		batches, collections = append(batches, row.Batches), append(collections, row.Collections)
	}
	split := func(joined []string) []string {
		values := strings.FieldsFunc(strings.Join(joined, menuSeparator), func(r rune) bool { return string(r) == menuSeparator })
		return slices.Compact(slices.Sorted(slices.Values(values)))
	}
	return shelfMenus{split(batches), split(collections)}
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
	Counts   []view.Tile
	Rows     []libraryRow
	Menus    shelfMenus
	Statuses []string
}

type libraryRow struct {
	Citekey, Title, Byline string
	// Href leads to the audit, if there is one.
	Href, DOI, DOIHref string
	Status             view.Badge
	Shelving           shelving
	Places             string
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
	row.Places = strings.ReplaceAll(wording.Join(menuSeparator, row.Shelving.Batches, row.Shelving.Collections), menuSeparator, " · ")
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
func WriteLibrary(site view.Site, c *Corpus) error {
	if len(c.Shelves.Papers) == 0 {
		return nil
	}
	s, summaries, byStatus := shelvesOf(c.Shelves), view.ByID(c.Papers), map[view.Badge][]libraryRow{}
	for _, paper := range s.Papers {
		row := s.row(paper, summaries[paper.PaperID])
		byStatus[row.Status] = append(byStatus[row.Status], row)
	}
	var all []libraryRow
	var counts []view.Tile
	for _, status := range shelfStatuses {
		if rows := byStatus[status]; len(rows) > 0 {
			all, counts = append(all, rows...), append(counts, view.Tile{Figure: len(rows), Name: status.Label})
		}
	}
	return view.WriteList(site, "library.html", "Library", all, view.PageSize, func(list view.List, rows []libraryRow) error {
		return site.WritePage(libraryTemplate, libraryPage{
			List: list, Rows: rows, Counts: counts, Menus: menusOf(rows, func(row libraryRow) shelving { return row.Shelving }),
			Statuses: slices.Compact(lists.Map(rows, func(row libraryRow) string { return row.Status.Label })),
		})
	})
}
