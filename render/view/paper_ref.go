package view

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view/search"
	"paperaudit/schemas"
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

// Terms find a paper as people cite it: by its id, any author, its year, its DOI or its registration.
func (s Summary) Terms() search.Terms {
	r := cmp.Or(s.Results, &Results{})
	return slices.Concat(search.Words(s.ID, Optional(r.Year), s.Ref().Notice.Label), search.Authors(r.Authors...), search.DOI(r.DOI), search.Numbers(r.Registrations...))
}

// registryNumber is loose, since it is tried only on a statement of registration.
var registryNumber = pattern.MustCompile(`(?:\b[A-Z][A-Za-z]{1,9}[-/ ]?(?:[A-Z]{2,4}-)?)?\d[\d/-]{3,}[\dA-Za-z]*`)

// registrationsOf reads the record's statement only where no study was read, as when the paper is not at hand.
func registrationsOf(audit *schemas.Audit, record *schemas.Record) (numbers []string) {
	if audit.Outline != nil && len(audit.Outline.Study.Design.Registrations) > 0 {
		return lists.Map(audit.Outline.Study.Design.Registrations, func(r schemas.Registration) string { return r.Number })
	}
	for _, signal := range record.Methodology.Signals {
		if signal.Topic == "registration" {
			for _, number := range registryNumber.FindAllString(signal.Note+"\n"+signal.Quote, -1) {
				// A word before it may be part of the number, or the registry's name.
				_, alone, _ := strings.Cut(number, " ")
				numbers = append(numbers, number, alone)
			}
		}
	}
	return numbers
}
