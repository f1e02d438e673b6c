package render

import (
	"cmp"
)

// paperRef names a paper on a page that is not its own.
type paperRef struct {
	ID, Title string
	// Name is as in a citation: the first author and the year, or else the id.
	Name string
	// Href leads from the site's root. It is empty for a paper without a page.
	Href   string
	OCR    bool
	Notice badge
}

func (s Summary) ref() paperRef {
	paper := paperRef{ID: s.ID, Name: s.ID, Title: shorten(s.Title, maxTitleLength), OCR: s.OCR, Notice: s.gravestNotice()}
	if s.hasPage() {
		paper.Href = paperLink(s.ID)
	}
	if s.Results != nil && len(s.Results.Authors) > 0 {
		paper.Name = cmp.Or(joinKnown(", ", shortAuthors(s.Results.Authors), optional(s.Results.Year)), s.ID)
	}
	return paper
}

// From gives the reference for a page from which root leads to the site's root.
func (p paperRef) From(root string) paperRef {
	if p.Href != "" {
		p.Href = root + p.Href
	}
	return p
}
