package layout

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/read/pdf/glyph"
	set "paperaudit/pipeline/read/pdf/pagetest"
	"paperaudit/schemas"
)

// openPaper sets an openly licensed paper of three pages behind the covers.
func openPaper(covers ...*set.Page) []*set.Page {
	first := titlePage().Lines(set.Small, "This article is licensed under CC BY 4.0.").Skip(20).Lines(set.Heading, "Abstract").Wrap(set.Body, wide, abstract)
	pages := append(slices.Clone(covers), first.Skip(20).Lines(set.Heading, "Introduction").Wrap(set.Body, wide, filler),
		set.New(0).Lines(set.Heading, "Methods").Skip(5).Wrap(set.Body, wide, filler), set.New(0).Skip(9).Lines(set.Heading, "Results").Wrap(set.Body, wide, filler))
	for i, page := range pages {
		page.Number = i + 1
	}
	return pages
}

func TestACoverIsNoPartOfThePaper(t *testing.T) {
	masthead := set.Style{Font: set.Bold, Size: 26}
	repository := func(terms string) *set.Page {
		return set.New(0).Lines(masthead, "University Research Repository").Skip(20).Lines(set.Body, "Deposited by Dee Fern, doi:10.5555/copy.9", terms)
	}
	for name, c := range map[string]struct {
		covers []*set.Page
		want   schemas.RightsStatus
	}{
		"a form and a letter": {[]*set.Page{
			set.New(0).Lines(masthead, "Naps Quarterly").Lines(set.Body, "--Manuscript Draft--", "Manuscript Number: N-1", "Suggested Reviewers:", "Dee Fern"),
			set.New(0).Lines(set.Body, "Dear Dee Fern,", "We submit our manuscript.", "Sincerely,"),
		}, schemas.RightsSubmitted},
		"a repository's":           {[]*set.Page{repository("Please cite the journal.")}, schemas.RightsOpen},
		"one that reserves rights": {[]*set.Page{repository("Ask Dee Fern, as all rights are reserved.")}, schemas.RightsRestricted},
	} {
		doc, bare := Read(set.File(openPaper(c.covers...)...)), Read(set.File(openPaper()...))
		if got := doc.Metadata; got.Title != bare.Metadata.Title || !slices.Equal(got.Authors, bare.Metadata.Authors) || got.DOI != "" || got.Rights.Status != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
		if strings.Contains(fmt.Sprint(doc), "Fern") {
			t.Errorf("%s: the cover is in %+v", name, doc)
		}
		covers, last := len(c.covers), doc.Blocks[len(doc.Blocks)-1]
		if len(doc.CoverPages) != covers || doc.Pages != covers+3 || int(last.Page) != doc.Pages || last.Regions[0].Page != doc.Pages {
			t.Errorf("%s: covers %v of %d pages, and the last block is %+v", name, doc.CoverPages, doc.Pages, last)
		}
	}
}

func TestWhatTheLayoutDropsStillClosesAPaper(t *testing.T) {
	for name, mark := range map[string]func(*set.Page){
		"a running head": func(p *set.Page) { p.At(50, 40).Lines(set.Small, "Confidential: for review only") },
		"a footer":       func(p *set.Page) { p.At(50, 760).Lines(set.Small, "© Wren Press. All rights re-", "served.") },
		"hidden text":    func(p *set.Page) { p.Unseen = "Embargoed until 3 May" },
		"a watermark": func(p *set.Page) {
			from := len(p.Glyphs)
			p.At(100, 600).Lines(set.Title, "Under review")
			for i := from; i < len(p.Glyphs); i++ {
				p.Glyphs[i].Turns = glyph.Slanted
			}
		},
	} {
		pages := openPaper()
		for _, page := range pages {
			mark(page)
		}
		if got := Read(set.File(pages...)).Metadata; got.Rights.Status != schemas.RightsRestricted || got.Licence != "" {
			t.Errorf("%s: got %+v", name, got.Rights)
		}
	}
}
