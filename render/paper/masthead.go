package paper

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
)

// Past these lengths, in characters, text would push the verdict off the first screen. The record's download has all of it.
const (
	maxHeadingLength = 320
	maxBylineLength  = 600
)

// Past these lengths a title is set smaller on a phone, and a list of authors is folded on a phone and on any screen.
const (
	maxShortTitle  = 110
	maxShortByline = 45
	maxOpenByline  = 260
)

type masthead struct {
	Title     string
	LongTitle bool
	Authors   string
	// Byline stands for the authors where they are folded, and is empty if they never are. ManyAuthors folds them on a wide screen too.
	Byline      string
	ManyAuthors bool
	// Imprint is the venue, year and licence.
	Imprint      string
	DOI, DOIHref string
	Tabs         []view.Tab
}

func (v *viewer) masthead() masthead {
	paper := v.record.Bibliographic
	m := masthead{
		Title: wording.Shorten(v.summary.Title, maxHeadingLength), Authors: strings.Join(paper.Authors, ", "),
		Imprint: v.imprint(), Tabs: v.tabs(view.IndexFile), DOI: wording.Shorten(paper.DOI, view.PreviewLength), DOIHref: view.DOILink(paper.DOI),
	}
	m.LongTitle = utf8.RuneCountInString(m.Title) > maxShortTitle
	if length := utf8.RuneCountInString(m.Authors); length > maxShortByline {
		m.Byline, m.ManyAuthors = wording.Shorten(paper.Authors[0], view.PreviewLength), length > maxOpenByline
		if others := len(paper.Authors) - 1; others > 0 {
			m.Byline += fmt.Sprintf(" and %d more", others)
		}
	}
	return m
}

func (v *viewer) imprint() string {
	paper, licence := v.record.Bibliographic, ""
	if v.Audit.Paper != nil {
		licence = v.Audit.Paper.Metadata.ShownLicence()
	}
	venue := wording.Shorten(paper.Venue, view.TitleLength)
	return wording.Join(" · ", venue, view.Optional(paper.Year), wording.Shorten(licence, view.SectionLength))
}

// tabs lead to the paper's pages from the one that is named.
func (v *viewer) tabs(current string) []view.Tab {
	var tabs []view.Tab
	add := func(there bool, name, file string) {
		if there {
			tabs = append(tabs, view.Tab{Label: name, Href: file, Current: file == current})
		}
	}
	add(true, "Audit", view.IndexFile)
	add(current == fullMapFile, "Full map", fullMapFile)
	add(true, "Findings", view.FindingsFile)
	add(v.Audit.Paper != nil && v.FullText, "Full text", view.SourceFile)
	add(v.Audit.Paper != nil && !v.FullText, "Quoted passages", view.SourceFile)
	add(v.PDF != nil, "PDF", view.PDFFile)
	add(true, "Referee's note", view.NoteFile)
	return tabs
}
