package layout

import (
	"cmp"
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	set "paperaudit/pipeline/read/pdf/pagetest"
	"paperaudit/schemas"
)

// The fixtures are fiction.
const (
	filler   = "Volunteers walked along the river on most mornings of the year and wrote down how well they had slept on the night before each of those walks."
	abstract = "We asked whether a daily walk improves the sleep of older adults, and followed two hundred of them for a year to find out. " +
		"Those who walked slept a little longer than those who did not, although the difference was small."
	// narrow and wide are the measures of a column and of the page, in characters.
	narrow, wide = 46, 98
)

func titlePage() *set.Page {
	return set.New(1).Lines(set.Title, "Walking and sleep in later life").Skip(6).Lines(set.Byline, "Ada Quill^1^, Ben van Reed^2^ and Cy Moss^1^").
		Lines(set.Small, "^1^Department of Naps, University of Nowhere").Skip(20)
}

// paperWith reads a paper whose second page, under the heading "Methods", is as given.
func paperWith(pages ...*set.Page) []schemas.Block {
	first := titlePage().Lines(set.Heading, "Abstract").Wrap(set.Body, wide, abstract).Skip(20).
		Lines(set.Heading, "Introduction").Wrap(set.Body, wide, strings.Repeat(filler+" ", 4)+filler).Skip(20).Lines(set.Heading, "Methods").Wrap(set.Body, wide, filler)
	return slices.DeleteFunc(Read(set.File(append([]*set.Page{first}, pages...)...)).Blocks, func(b schemas.Block) bool { return b.Page == 1 })
}

// expect compares each block's "kind: text" with a pattern in which "…" stands for anything.
func expect(t *testing.T, blocks []schemas.Block, patterns ...string) {
	t.Helper()
	got := make([]string, len(blocks))
	for i, b := range blocks {
		got[i] = cmp.Or(string(b.Role), string(b.ContentKind)) + ": " + b.Text
	}
	if !slices.EqualFunc(got, patterns, func(text, pattern string) bool {
		for i, part := range strings.Split(pattern, "…") {
			at := strings.Index(text, part)
			if at < 0 || i == 0 && at > 0 {
				return false
			}
			text = text[at+len(part):]
		}
		return text == "" || strings.HasSuffix(pattern, "…")
	}) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(patterns, "\n"))
	}
}

func expectSections(t *testing.T, blocks []schemas.Block, want ...string) {
	t.Helper()
	var got []string
	for _, b := range blocks {
		got = append(got, string(b.SectionType)+": "+strings.Join(b.SectionPath, " > "))
	}
	if got = slices.Compact(got); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestAParagraphRunsOnAcrossColumnsPagesAndFloats(t *testing.T) {
	// The right column is drawn first.
	second := set.New(2).At(310, 130).Wrap(set.Body, narrow, "and the rest stayed at home. "+filler+" They all").Lines(set.Body, "kept their sleep diaries until the mea-")
	second.At(50, 130).Wrap(set.Body, narrow, "Left. "+filler+" Half of them walked").At(50, 700).Lines(set.Small, "^1^ A note at the foot of the left column.")
	third := set.New(3).At(50, 300).Lines(set.Small, "{Figure 1.} Hours of sleep by month.").Skip(30).Wrap(set.Body, narrow, "surements were complete. "+filler)
	blocks := paperWith(second, third)
	expect(t, blocks,
		"paragraph: Left. …them walked and the rest…until the measurements were complete.…",
		"footnote: …A note at the foot of the left column.",
		"figure_caption: Figure 1. Hours of sleep by month.")

	regions := blocks[0].Regions
	if len(regions) != 3 || regions[1].Box[0] != 310 || !strings.HasPrefix(blocks[0].Text[regions[2].Start:], "surements") || regions[2].Page != 3 {
		t.Errorf("regions: %+v", regions)
	}
}

func TestBalancedColumnsEndBeforeWhatIsDrawnBelowThem(t *testing.T) {
	page := set.New(2).Wrap(set.Body, narrow, "One. "+filler).At(310, 130).Wrap(set.Body, narrow, "Two. "+filler)
	page.At(50, 300).Wrap(set.Body, narrow, "Three. "+filler).At(310, 300).Wrap(set.Body, narrow, "Four. "+filler)
	expect(t, paperWith(page), "paragraph: One.…", "paragraph: Two.…", "paragraph: Three.…", "paragraph: Four.…")

	chance := set.New(2).Wrap(set.Body, narrow, "One. "+filler).At(50, 300).Wrap(set.Body, narrow, "Two. "+filler)
	chance.At(310, 130).Wrap(set.Body, narrow, "Three. "+filler).At(310, 300).Wrap(set.Body, narrow, "Four. "+filler)
	expect(t, paperWith(chance), "paragraph: One.…", "paragraph: Two.…", "paragraph: Three.…", "paragraph: Four.…")
}

func TestAnIndentOrABulletStartsAParagraph(t *testing.T) {
	page := set.New(2).Wrap(set.Body, narrow, "First. "+filler).Wrap(set.Body, narrow, "  Second. "+filler).
		Lines(set.Body, "• An item of the list.", "• Another item of the list.")
	expect(t, paperWith(page), "paragraph: First.…", "paragraph: Second.…", "paragraph: • An item of the list.", "paragraph: • Another item of the list.")
}

func TestHeadingsNestByStyleAndRunInHeadingsLeaveTheirText(t *testing.T) {
	page := set.New(2).Lines(set.Subheading, "Participants").Wrap(set.Body, wide, filler).Skip(12).
		Wrap(set.Body, wide, "{Exclusions.} "+filler).Skip(12).
		Wrap(set.Body, wide, "{Stress} on one word is no heading. "+filler).Skip(20).
		Lines(set.Heading, "Resultados").Wrap(set.Body, wide, filler).Skip(12).
		Lines(set.Subheading, "Relative contributions of diet").Wrap(set.Body, wide, filler).Skip(20).
		Wrap(set.Body, wide, "{Funding:} The walkers paid for their own shoes.")
	blocks := paperWith(page)
	expectSections(t, blocks, "methods: Methods > Participants", "methods: Methods > Participants > Exclusions",
		"results: Resultados", "results: Resultados > Relative contributions of diet", "funding: Funding")
	expect(t, blocks[1:3], "paragraph: Volunteers walked…", "paragraph: Stress on one word…")
}

func TestNumbersNestHeadingsThatLookAlike(t *testing.T) {
	page := set.New(2)
	for _, heading := range []string{"3. Results", "3.1. Sleep", "3.1.1. Naps", "3.2. Mood"} {
		page.Lines(set.Heading, heading).Wrap(set.Body, wide, filler).Skip(20)
	}
	expectSections(t, paperWith(page), "results: Results", "results: Results > Sleep", "results: Results > Sleep > Naps", "results: Results > Mood")
}

func TestTheLabelsOfAFigureStayOutOfTheProse(t *testing.T) {
	page := set.New(2).Wrap(set.Body, wide, filler).At(200, 220).Lines(set.Heading, "Walkers").At(200, 300).Lines(set.Body, "Hours asleep").
		At(50, 400).Lines(set.Small, "Fig. 2 Sleep of the walkers").Skip(20).Wrap(set.Body, wide, "Figure 2 shows the result. "+filler)
	page.Pictures = []glyph.Box{{Left: 100, Top: 190, Right: 500, Bottom: 380}}
	expect(t, paperWith(page), "paragraph: Volunteers…", "figure_text: Walkers Hours asleep", "figure_caption: Fig. 2 Sleep of the walkers", "paragraph: Figure 2 shows…")
}

func TestARuleOfFullStopsIsNoText(t *testing.T) {
	page := set.New(2).Wrap(set.Body, wide, filler)
	for i := range 100 {
		page.At(42, float64(40+3*i)).Lines(set.Body, ".")
	}
	expect(t, paperWith(page), "paragraph: "+filler)
}

func TestThousandsOfMarksAreOneFigure(t *testing.T) {
	page := set.New(2).Wrap(set.Body, wide, filler)
	for i := range 2000 {
		page.At(float64(50+i%50*10), float64(200+i/50*12)).Lines(set.Style{Font: set.Sans, Size: 2}, "o")
	}
	expect(t, paperWith(page), "paragraph: Volunteers…", "figure_text: o…")
}

func TestAPanelDoesNotInterruptItsParagraph(t *testing.T) {
	page := set.New(2).Wrap(set.Body, narrow, filler+" Half of them walked").At(60, 300).Lines(set.Heading, "Key points").Wrap(set.Style{Font: set.Sans, Size: 10}, 40, filler)
	page.At(310, 130).Wrap(set.Body, narrow, "and the rest did not. "+filler)
	page.Rules = []glyph.Box{{Left: 50, Top: 280, Right: 50, Bottom: 400}, {Left: 280, Top: 280, Right: 280, Bottom: 400}}
	expect(t, paperWith(page), "paragraph: …them walked and the rest did not.…", "sidebar: Key points", "sidebar: Volunteers…")
}

func TestANoteInTheMarginKeepsItsSectionAndInterruptsNothing(t *testing.T) {
	second := set.New(2).At(200, 130).Wrap(set.Body, 70, filler+" "+filler+" Half of them walked")
	third := set.New(3).Lines(set.Style{Font: set.Bold, Size: 8}, "Funding").Wrap(set.Small, 32, "The walkers paid for their own shoes and for their own diaries.")
	blocks := paperWith(second, third.At(200, 130).Wrap(set.Body, 70, "and the rest did not. "+filler))
	expect(t, blocks, "paragraph: …walked and the rest did not.…", "sidebar: Funding", "sidebar: The walkers paid…")
	expectSections(t, blocks, "methods: Methods", "funding: Funding")
}

func TestARunInHeadingMayTakeMoreThanALine(t *testing.T) {
	page := set.New(2).Lines(set.Body, "{2.1. Effects of Walking on Sleep and on the}", "{Mood of the Walkers Themselves.} The walkers").Wrap(set.Body, narrow, "(All 200) slept. "+filler)
	blocks := paperWith(page)
	expect(t, blocks, "paragraph: The walkers (All 200) slept.…")
	expectSections(t, blocks, "methods: Methods > Effects of Walking on Sleep and on the Mood of the Walkers Themselves")
}

func TestACaptionRunsOnOverAPagesEnd(t *testing.T) {
	second := set.New(2).Wrap(set.Body, wide, filler).At(50, 600).Lines(set.Body, "{Figure 1.} Hours of sleep in each month of the year among those who")
	expect(t, paperWith(second, set.New(3).Lines(set.Body, "walked, and among those who stayed at home.")), "paragraph: Volunteers…", "figure_caption: Figure 1.…who walked,…")
}

func TestADisplayedFormulaIsAnEquationButAStatisticIsProse(t *testing.T) {
	page := set.New(2).Wrap(set.Body, narrow, filler).Skip(12).Lines(set.Body, "          y = a + bx                      (1)").Skip(12).
		Wrap(set.Body, narrow, filler+" They slept better").At(310, 130).Lines(set.Body, "(t = 2.1, p < 0.05).")
	expect(t, paperWith(page), "paragraph: Volunteers…", "equation: y = a + bx (1)", "paragraph: …slept better (t = 2.1, p < 0.05).")
}

func TestReferencesAreCutOneByOne(t *testing.T) {
	lists := map[string][]string{
		"numbered": {"1. Quill A. A long account of walking by the river. Naps 2001;", "3. Suppl.", "2. Reed B. Sleep. Naps 2002.", "3. Moss C. Dreams. Naps 2003."},
		"hanging":  {"Quill, A. (2001). A long account of walking by the river.", "   Naps, 3. Suppl.", "Reed, B. (2002). Sleep.", "Moss, C. (2003). Dreams."},
		"flush":    {"Quill A. 2001. A long account of walking by the river. In", "Naps 3. Suppl.", "Reed B. 2002. Sleep.", "Moss C. 2003. Dreams."},
	}
	for name, list := range lists {
		t.Run(name, func(t *testing.T) {
			expect(t, paperWith(set.New(2).Lines(set.Heading, "References").Lines(set.Small, list...)), "reference: …Quill…Suppl.", "reference: …Reed…", "reference: …Moss…")
		})
	}
}

func TestHowToCiteThePaperIsNoPartOfItsLastReference(t *testing.T) {
	page := set.New(2).Lines(set.Heading, "References").Lines(set.Small,
		"1. Quill A. Walking. Naps 2001.", "2. Reed B. Sleep. Naps 2002.", "doi:10.5555/own", "Cite this article as: Moss: Dreams.", "Naps 2003.")
	expect(t, paperWith(page), "reference: 1. Quill…", "reference: 2. Reed…2002.", "metadata: doi:10.5555/own Cite this…2003.")
}

func TestANumberedListOfWorksNeedsNoHeading(t *testing.T) {
	page := set.New(2).Wrap(set.Body, wide, filler).Skip(30)
	for _, number := range "123456" {
		page.Lines(set.Small, string(number)+". Quill A (2001) On walking. Naps 3:1.")
	}
	blocks := paperWith(page)
	expectSections(t, blocks, "methods: Methods", "references: References")
	if len(blocks) != 7 {
		t.Errorf("got %d blocks, want a paragraph and six references", len(blocks))
	}
}

func TestAHeadingWithNothingUnderItIsNotLost(t *testing.T) {
	page := set.New(2).Lines(set.Heading, "Results").Skip(12).Lines(set.Heading, "Discussion").Wrap(set.Body, wide, filler)
	expect(t, paperWith(page), "sidebar: Results", "paragraph: Volunteers…")
}

func TestTheTitlePageIsReadPastACoverSheet(t *testing.T) {
	cover := set.New(1).Lines(set.Style{Font: set.Bold, Size: 24}, "Journal of Naps").Skip(40).Lines(set.Title, "Walking and sleep in later life").Skip(40).Wrap(set.Body, wide, filler)
	first := titlePage().Wrap(set.Style{Font: set.Sans, Size: 9}, wide, abstract).Skip(20).Lines(set.Heading, "Introduction").Wrap(set.Body, wide, strings.Repeat(filler, 3))
	first.Number = 2
	got := Read(set.File(cover, first)).Metadata
	if got.Title != "Walking and sleep in later life" || got.Abstract != abstract || !slices.Equal(got.Authors, []string{"Ada Quill", "Ben van Reed", "Cy Moss"}) {
		t.Errorf("got %+v", got)
	}
}

func TestAManuscriptMayRepeatItsTitleAfterTheAbstract(t *testing.T) {
	second := set.New(2).Lines(set.Heading, "Abstract").Wrap(set.Body, wide, abstract)
	third := set.New(3).Lines(set.Heading, "Walking and sleep in later life").Wrap(set.Body, wide, filler).Skip(20).Lines(set.Heading, "Method").Wrap(set.Body, wide, filler)
	doc := Read(set.File(titlePage(), second, third))
	expectSections(t, doc.Blocks, "front_matter: Front matter", "abstract: Abstract", "introduction: Introduction", "methods: Method")
	if doc.Metadata.Abstract != abstract || len(doc.Metadata.Authors) != 3 {
		t.Errorf("got %+v", doc.Metadata)
	}
}

func TestAStructuredAbstractEndsWhereItsFirstLabelComesAgain(t *testing.T) {
	page := titlePage().Lines(set.Heading, "Abstract")
	for _, label := range []string{"Background", "Methods", "Results"} {
		page.Wrap(set.Body, wide, "{"+label+":} "+filler)
	}
	page.Skip(20).Lines(set.Heading, "Background").Wrap(set.Body, wide, filler)
	expectSections(t, Read(set.File(page)).Blocks, "front_matter: Front matter",
		"abstract: Abstract > Background", "abstract: Abstract > Methods", "abstract: Abstract > Results", "introduction: Background")
}

func TestLabelsWithinAnAbstractsLinesStartItsParts(t *testing.T) {
	page := titlePage().Lines(set.Heading, "Abstract").Wrap(set.Body, wide, "Aims: To ask. Methods: We asked this. One thing: nothing more. Results: "+filler)
	blocks := Read(set.File(page.Skip(20).Lines(set.Heading, "Introduction").Wrap(set.Body, wide, filler))).Blocks
	expectSections(t, blocks, "front_matter: Front matter", "abstract: Abstract > Aims", "abstract: Abstract > Methods", "abstract: Abstract > Results", "introduction: Introduction")
}

func TestAnEssaysFirstParagraphIsNoAbstract(t *testing.T) {
	doc := Read(set.File(titlePage().Wrap(set.Body, wide, abstract).Wrap(set.Body, wide, "  "+filler)))
	if doc.Metadata.Abstract != "" || !document.IsBody(doc.Blocks[len(doc.Blocks)-2].SectionType) {
		t.Errorf("got %+v", doc)
	}
}

func TestAnyPageGivesBlocksWhoseRegionsLieInTheirText(t *testing.T) {
	texts := []string{
		"Abstract", "Abstract:", "Abstract. We", "{Abstract} Text", "1. Introduction", "References", "{Results:} x", "{Funding.} {", "Methods", "1.", "2.1 |", "(1)", "-", "a-", "W", "^1^", "^*^ x",
		"Figure 1", "Table 1. Things", "x = 1", "• item", "Ada Quill, Ben Reed", "Keywords: a", "{.} . .", "{1.1. :} A", filler[:60], filler[:90], abstract,
	}
	styles := []set.Style{set.Title, set.Heading, set.Subheading, set.Body, set.Body, set.Small}
	if err := flag.Set("rapid.seed", "77"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		pages := make([]*set.Page, rapid.IntRange(0, 3).Draw(t, "pages"))
		for i := range pages {
			pages[i] = set.New(i + 1)
			for range rapid.IntRange(0, 14).Draw(t, "runs") {
				if rapid.Bool().Draw(t, "moves") {
					pages[i].At(rapid.SampledFrom([]float64{50, 60, 310}).Draw(t, "x"), float64(rapid.IntRange(20, 780).Draw(t, "y")))
				}
				pages[i].Wrap(rapid.SampledFrom(styles).Draw(t, "style"), narrow, rapid.SampledFrom(texts).Draw(t, "text"))
			}
		}
		for _, block := range Read(set.File(pages...)).Blocks {
			if len(block.Regions) == 0 || block.Regions[len(block.Regions)-1].Start > len(block.Text) {
				t.Fatalf("bad regions: %+v", block)
			}
		}
	})
}
