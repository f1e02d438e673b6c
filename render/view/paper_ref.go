package view

import (
	"cmp"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
)

// PaperRef names a paper on a page that is not its own. Its links lead from the site's root.
type PaperRef struct {
	ID, Title string
	// Name is as in a citation: the first author and the year, or else the id.
	Name string
	// Href is empty for a paper without a page.
	Href string
	OCR  bool
	// Notice is the gravest on the paper, and goes wherever that is named. It has no label if there is none.
	Notice Badge
	// Items are those that it is cited for, if any.
	Items []Ref
}

// Ref names the paper.
func (s Summary) Ref() PaperRef {
	paper := PaperRef{ID: s.ID, Name: s.ID, Title: wording.Shorten(s.Title, TitleLength), OCR: s.OCR}
	if s.HasPage() {
		paper.Href = PaperLink(s.ID)
	}
	if s.Results != nil && len(s.Results.Authors) > 0 {
		paper.Name = cmp.Or(wording.Join(", ", ShortAuthors(s.Results.Authors), Optional(s.Results.Year)), s.ID)
	}
	if len(s.Notices) > 0 {
		paper.Notice = NoticeBadge(s.Notices[0])
		paper.Notice.Label = wording.Join(" ", paper.Notice.Label, wording.Shorten(s.Notices[0].Date, SectionLength))
	}
	return paper
}

// From gives the reference for a page from which root leads to the site's root.
func (p PaperRef) From(root string) PaperRef {
	if p.Href != "" {
		p.Href = root + p.Href
	}
	lists.Edit(&p.Items, func(item *Ref) { item.Href = root + item.Href })
	return p
}
