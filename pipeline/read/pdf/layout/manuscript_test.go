package layout

import (
	"slices"
	"strings"
	"testing"

	set "paperaudit/pipeline/read/pdf/pagetest"
	"paperaudit/schemas"
)

func TestProseBeforeSectionOneIsTheBodyButKeyPointsAreNot(t *testing.T) {
	for opening, want := range map[string]bool{"Opening. ": true, "• Opening. ": false} {
		page := titlePage().Lines(set.Heading, "Abstract").Wrap(set.Small, wide, abstract).Lines(set.Small, "Keywords: naps").Skip(20).
			Wrap(set.Body, wide, opening+filler).Skip(20).Lines(set.Heading, "1. First objection").Wrap(set.Body, wide, strings.Repeat(filler+" ", 4)+filler)
		got := slices.ContainsFunc(Read(set.File(page)).Blocks, func(b schemas.Block) bool {
			return strings.Contains(b.Text, "Opening") && b.SectionType != schemas.SectionFrontMatter
		})
		if got != want {
			t.Errorf("%q: in the body is %v", opening, got)
		}
	}
}

func TestAnAbstractRunsOverThePageOnlyAsFarAsItsKeywords(t *testing.T) {
	for next, want := range map[string]bool{"Keywords: naps": true, "That is all.": false} {
		first := titlePage().Lines(set.Heading, "Abstract").Wrap(set.Body, wide, abstract)
		second := set.New(2).Wrap(set.Body, wide, filler).Lines(set.Body, "   "+next)
		if got := Read(set.File(first, second)).Metadata.Abstract; strings.HasSuffix(got, filler) != want {
			t.Errorf("before %q: got %q", next, got)
		}
	}
}

func TestAnAbstractsLabelMayEndItsLine(t *testing.T) {
	page := titlePage().Lines(set.Heading, "Abstract").Lines(set.Body,
		"Results: Those who walked slept for longer than those who stayed at home. Conclusions:", "Walking may be worth a try for those who cannot sleep, if they have the time.")
	expectSections(t, Read(set.File(page)).Blocks, "front_matter: Front matter", "abstract: Abstract > Results", "abstract: Abstract > Conclusions")
}

func TestABylineHoldsBrokenNamesButNoTowns(t *testing.T) {
	for _, byline := range [][]string{
		{"Ada Quill^1^, Ben", "Reed^2^, Cy Moss^1^, Di Fern^1^, Ed Birch^2^, Flo", "Marsh^1^ and Gus Vale^2^"},
		{"Ada Quill, Ben Reed, Cy Moss, Di Fern,", "Ed Birch, Flo Marsh, Gus Vale", "University of Nowhere", "San Remo, Italy"},
	} {
		page := set.New(1).Lines(set.Title, "Walking and sleep in later life").Skip(6).Lines(set.Byline, byline...).Skip(20).Lines(set.Heading, "Abstract").Wrap(set.Body, wide, abstract)
		if got := strings.Join(Read(set.File(page)).Metadata.Authors, ", "); got != "Ada Quill, Ben Reed, Cy Moss, Di Fern, Ed Birch, Flo Marsh, Gus Vale" {
			t.Errorf("got %q", got)
		}
	}
}

func TestAScannedTitleKeepsAFirstLineThatMeasuresSmaller(t *testing.T) {
	page := set.New(1).Lines(set.Style{Font: set.Roman, Size: 22}, "The effect of a daily walk on").Lines(set.Style{Font: set.Roman, Size: 24}, "the sleep of older adults at home").
		Skip(20).Lines(set.Body, "Ada Quill, Ben Reed").Skip(20).Wrap(set.Body, wide, abstract)
	page.OCR = true
	if got := Read(set.File(page)).Metadata.Title; got != "The effect of a daily walk on the sleep of older adults at home" {
		t.Errorf("got %q", got)
	}
}

func TestAScatteredFormulaIsOneBlockButAChartsLabelsAreNot(t *testing.T) {
	page := set.New(2).Wrap(set.Body, wide, filler+" "+filler).At(200, 200).Lines(set.Body, "y =").At(228, 193).Lines(set.Small, "a + b").At(228, 207).Lines(set.Small, "c").
		At(50, 240).Wrap(set.Body, wide, filler)
	expect(t, paperWith(page), "paragraph: Volunteers…", "equation: y = a + b c", "paragraph: Volunteers…")
	chart := set.New(2).Wrap(set.Body, wide, filler+" "+filler).At(200, 200).Lines(set.Small, "P = .02").At(245, 207).Lines(set.Small, "40")
	if slices.ContainsFunc(paperWith(chart), func(b schemas.Block) bool { return b.ContentKind == schemas.KindEquation }) {
		t.Error("a chart's labels were taken for a formula")
	}
}

func TestALegendOnAPageOfItsOwnJoinsItsLabel(t *testing.T) {
	page := set.New(2).At(50, 400).Lines(set.Body, "{Figure 1}").Skip(12).Wrap(set.Body, wide, filler+" "+filler)
	expect(t, paperWith(page), "figure_caption: Figure 1 Volunteers…")
}

func TestALeftColumnThatStartsLowIsStillReadFirst(t *testing.T) {
	page := set.New(2).At(50, 400).Wrap(set.Body, narrow, "Left. "+filler).At(310, 130).Wrap(set.Body, narrow, "Right. "+filler)
	expect(t, paperWith(page), "paragraph: Left.…", "paragraph: Right.…")
}

func TestATableOfContentsOpensNoSection(t *testing.T) {
	first := titlePage().Lines(set.Heading, "Abstract").Wrap(set.Small, wide, abstract).Skip(20).
		Lines(set.Heading, "Contents").Skip(8).Lines(set.Heading, "1 Introduction").Skip(8).Lines(set.Heading, "2 Results").Skip(30).
		Lines(set.Heading, "1 Introduction").Wrap(set.Body, wide, strings.Repeat(filler+" ", 4)+filler)
	expectSections(t, Read(set.File(first)).Blocks, "front_matter: Front matter", "abstract: Abstract", "introduction: Introduction")
}

func TestThePlaceForATableIsNoHeading(t *testing.T) {
	for text, want := range map[string]string{"[Insert Table 1 about here]": "methods: Methods", "Tables used here": "methods: Methods > Tables used here"} {
		page := set.New(2).Lines(set.Subheading, text).Wrap(set.Body, wide, filler+" "+filler)
		expectSections(t, paperWith(page), want)
	}
}

func TestALabelledBylineKeepsItsFirstAuthor(t *testing.T) {
	page := set.New(1).Lines(set.Title, "Walking and sleep in later life").Skip(6).Lines(set.Byline, "Running title: walking").Skip(12).
		Lines(set.Byline, "Authors: Ada Quill, MD^1^; Ben Reed, MSc^2^").Skip(20).Lines(set.Heading, "Abstract").Wrap(set.Body, wide, abstract)
	if got := Read(set.File(page)).Metadata.Authors; !slices.Equal(got, []string{"Ada Quill", "Ben Reed"}) {
		t.Errorf("got %q", got)
	}
}

func TestPlainWordsBeforeABoldLabelAreNoHeading(t *testing.T) {
	page := set.New(2).Lines(set.Heading, "Acknowledgements").Lines(set.Small, "We thank everyone. {Funding:} A grant paid for the work of all of the authors.")
	expect(t, paperWith(page), "paragraph: We thank everyone. Funding: A grant…")
}

func TestNestedHeadingsWithNothingUnderThemAreKept(t *testing.T) {
	page := set.New(2).Lines(set.Heading, "3. Spare parts").Skip(8).Lines(set.Heading, "3.1 Nothing here").Skip(8).Lines(set.Heading, "4. Results").Wrap(set.Body, wide, filler+" "+filler)
	expect(t, paperWith(page), "sidebar: 3. Spare parts", "sidebar: 3.1 Nothing here", "paragraph: Volunteers…")
}

func TestACaptionGoesOnWhereItsBoldTitleEnds(t *testing.T) {
	page := set.New(2).Lines(set.Body, "{Figure 1. Hours of sleep in each month of the year in the walking group and the}", "{Others.} Solid lines show the walkers, and dotted ones those who stayed at home.")
	expect(t, paperWith(page), "figure_caption: Figure 1.…at home.")
}

func TestACaptionEndsTheReferencesUnlessTheyGoOn(t *testing.T) {
	references := []string{"1. Quill A. Naps at noon. J Naps. 2019;4:1-9.", "2. Reed B. Walks at dawn. J Naps. 2020;5:1-9."}
	for last, want := range map[string]schemas.SectionType{
		"Bars show the hours of sleep in each week.":     schemas.SectionSupplementary,
		"3. Moss C. Rest at dusk. J Naps. 2021;6:11-19.": schemas.SectionReferences,
	} {
		first := titlePage().Lines(set.Heading, "Results").Wrap(set.Body, wide, filler+" "+filler).
			Skip(20).Lines(set.Heading, "References").Lines(set.Body, references...)
		second := set.New(2).Lines(set.Body, "Figure 1. Sleep by week.").Skip(60).Lines(set.Body, last)
		third := set.New(3).Lines(set.Style{Font: set.Bold, Size: 10}, "Appendix A. Further analyses").Skip(6).Wrap(set.Body, wide, filler)
		sections := map[string]schemas.SectionType{}
		for _, block := range Read(set.File(first, second, third)).Paper("paper", schemas.Source{}).Blocks {
			sections[block.Text] = block.SectionType
		}
		if sections["Figure 1. Sleep by week."] != schemas.SectionSupplementary || sections[last] != want || sections[filler] != schemas.SectionAppendix {
			t.Errorf("before %q: got %q", last, sections)
		}
	}
}
