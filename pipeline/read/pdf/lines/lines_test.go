package lines

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/pagetest"
)

var body = pagetest.Body

// read returns the lines that are left of pages without their furniture.
func read(pages ...*pagetest.Page) (texts, furniture []string) {
	var sheets []Sheet
	for _, page := range pages {
		sheets = append(sheets, Sheets(page.Page)...)
	}
	furniture = StripFurniture(sheets, len(pages))
	for i := range sheets {
		for _, line := range Find(&sheets[i]) {
			texts = append(texts, line.Text)
		}
	}
	return texts, furniture
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestALineCrossesAWideSpaceButNotAGutter(t *testing.T) {
	justified, _ := read(pagetest.New(1).Lines(body, "a closely set line of words", "a very loose    line of text", "a closely set line once more"))
	expect(t, justified, "a closely set line of words", "a very loose line of text", "a closely set line once more")

	// These columns are drawn row by row, so the order of drawing does not part them.
	columns, _ := read(pagetest.New(1).Lines(body, "left column one   right one", "left column two   right two"))
	expect(t, columns, "left column one", "right one", "left column two", "right two")
}

func TestAListsLabelStaysWithItsItem(t *testing.T) {
	got, _ := read(pagetest.New(1).Lines(body, "1.    First item", "2.    Second item"))
	expect(t, got, "1. First item", "2. Second item")
}

func TestADroppedCapitalOpensTheTopLine(t *testing.T) {
	page := pagetest.New(1).At(50, 154).Lines(pagetest.Style{Font: pagetest.Roman, Size: 40}, "W")
	got, _ := read(page.At(72, 130).Lines(body, "alking is good", "for most people", "at any age."))
	expect(t, got, "Walking is good", "for most people", "at any age.")
}

func TestTextPrintedTwiceIsReadOnce(t *testing.T) {
	got, _ := read(pagetest.New(1).Lines(body, "Simulated bold", "Next line").At(50.3, 130).Lines(body, "Simulated bold"))
	expect(t, got, "Simulated bold", "Next line")
}

var trees = strings.Fields("alder birch cedar damson elder fir")

func TestWhatRecursIsFurnitureAndWhatDoesNotIsText(t *testing.T) {
	var pages []*pagetest.Page
	for i, word := range trees[:3] {
		page := pagetest.New(i+1).At(50, 40).Lines(pagetest.Small, "Journal of Trees 2020").At(50, 70).Lines(body, "About the "+word)
		pages = append(pages, page.At(200, 400).Lines(pagetest.Title, "DRAFT COPY").At(300, 770).Lines(body, fmt.Sprint(i+1)))
	}
	texts, furniture := read(pages...)
	expect(t, texts, "About the alder", "About the birch", "About the cedar")
	expect(t, furniture[:3], "Journal of Trees 2020", "DRAFT COPY", "1")
}

func TestAHeadingsNumberAtTheTopOfAPageIsNoPageNumber(t *testing.T) {
	texts, _ := read(pagetest.New(1).At(50, 70).Lines(body, "2   Methods"), pagetest.New(2).At(50, 70).Lines(body, "4   Discussion"))
	expect(t, texts, "2 Methods", "4 Discussion")
}

func TestLineNumbersGoButTheNumbersOfAListStay(t *testing.T) {
	numbered := func(number int) *pagetest.Page {
		page := pagetest.New(number)
		for i, word := range trees {
			page.Lines(body, fmt.Sprintf("%d    the %s grows", i+1, word))
		}
		return page
	}
	manuscript, _ := read(numbered(1))
	expect(t, manuscript[:2], "the alder grows", "the birch grows")

	paper, _ := read(numbered(1), pagetest.New(2).Lines(body, "Prose."), pagetest.New(3).Lines(body, "More prose."))
	expect(t, paper[:2], "1 the alder grows", "2 the birch grows")
}

func TestSidewaysTextIsTurnedUprightAndMapsBack(t *testing.T) {
	for turns := 1; turns <= 3; turns++ {
		turned := Sheet{Page: pagetest.New(1).Lines(body, "Read me sideways").Page}
		for range 4 - turns {
			turned.turnClockwise()
		}
		var displayed glyph.Box
		for i := range turned.Glyphs {
			turned.Glyphs[i].Turns = turns
			displayed = displayed.Union(turned.Glyphs[i].Box)
		}
		sheet := Sheets(turned.Page)[0]
		line := Find(&sheet)[0]
		if got := sheet.Displayed(line.Box); line.Text != "Read me sideways" || !got.Grow(0.01).Holds(displayed) || int(got.Width()+0.5) != int(displayed.Width()+0.5) {
			t.Errorf("%d turns: %q at %v, want %v", turns, line.Text, got, displayed)
		}
	}
}

func TestASlantedWatermarkIsDropped(t *testing.T) {
	page := pagetest.New(1).Lines(body, "XX", "Text")
	page.Glyphs[0].Turns, page.Glyphs[1].Turns = glyph.Slanted, glyph.Slanted
	got, _ := read(page)
	expect(t, got, "Text")
}

func TestPageNumbersGoFromADeepMarginAndTakeNoProseWithThem(t *testing.T) {
	var deep, high []*pagetest.Page
	var want []string
	for i, word := range []string{"first", "second", "third", "fourth", "fifth"} {
		prose := []string{"the " + word + " page opens with a line of prose that is as long as any other", "and goes on with another line of about the same length as the " + word}
		deep = append(deep, pagetest.New(i+1).Lines(body, prose...).At(300, 660).Lines(body, fmt.Sprint(140+i)))
		high = append(high, pagetest.New(i+1).At(50, 50).Lines(body, prose...).At(550, 50).Lines(body, fmt.Sprint(i+1)))
		want = append(want, prose...)
	}
	for _, pages := range [][]*pagetest.Page{deep, high} {
		got, _ := read(pages...)
		expect(t, got, want...)
	}
}

func TestALogoGoesFromTheMarginButAnUnreadableSignStays(t *testing.T) {
	got, _ := read(pagetest.New(1).Lines(body, "p \uFFFD .05").At(500, 780).Lines(body, "\uFFFD2\uFFFD"), pagetest.New(2).Lines(body, "p \uFFFD .01").At(500, 780).Lines(body, "\uFFFD2\uFFFD"))
	expect(t, got, "p \uFFFD .05", "p \uFFFD .01")
}
