package figure

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
	"paperaudit/pipeline/read/pdf/pagetest"
)

const prose = "The walkers kept a diary of their sleep for twelve weeks and sent it in by post at the end of every month of the trial. "

func box(page *pagetest.Page, x, y float64, text ...string) {
	page.At(x+4, y+10).Lines(pagetest.Small, text...)
	page.Frames = append(page.Frames, glyph.Box{Left: x, Top: y, Right: x + 140, Bottom: y + 6 + 10*float64(len(text))})
}

// take returns the text of each part that was taken, and how many glyphs were left.
func take(page *pagetest.Page) (texts []string, left int) {
	sheet := lines.Sheets(page.Page)[0]
	return lists.Map(slices.Concat(Take(&sheet)...), Part.Text), len(sheet.Glyphs)
}

func TestADiagramIsTakenBoxByBox(t *testing.T) {
	page := pagetest.New(2).At(50, 400).Wrap(pagetest.Body, 90, strings.Repeat(prose, 4))
	ofProse := len(page.Glyphs)
	box(page, 200, 100, "Screened (n = 90)")
	box(page, 120, 200, "Allocated to walks", "(n = 32)")
	page.At(350, 150).Lines(pagetest.Small, "Excluded (n = 26)")
	box(page, 270, 200, "Allocated to rest", "(n = 32)")
	// The last is drawn a side at a time, and a border runs around them all.
	last := page.Frames[2]
	page.Frames[2] = glyph.Box{Left: 40, Top: 90, Right: 560, Bottom: 300}
	for _, side := range [][4]float64{{last.Left, last.Top, last.Right, last.Top}, {last.Left, last.Top, last.Left, last.Bottom}, {last.Right, last.Top, last.Right, last.Bottom}} {
		page.Rules = append(page.Rules, glyph.Box{Left: side[0], Top: side[1], Right: side[2], Bottom: side[3]})
	}
	want := []string{"Screened (n = 90)", "Excluded (n = 26)", "Allocated to walks (n = 32)", "Allocated to rest (n = 32)"}
	if got, left := take(page); !slices.Equal(got, want) || left != ofProse {
		t.Errorf("took %q and left %d glyphs, want %q and %d", got, left, want, ofProse)
	}
}

func TestATableWithBordersIsNoDiagram(t *testing.T) {
	page := pagetest.New(2)
	for i, label := range []string{"Screened 90", "Randomised 64", "Analysed 60"} {
		box(page, 100, 100+16*float64(i), label)
		box(page, 240, 100+16*float64(i), "12")
	}
	if got, _ := take(page); len(got) > 0 {
		t.Errorf("took %q", got)
	}
}

func TestAForestPlotIsTakenRowByRow(t *testing.T) {
	for caption, want := range map[string][]string{
		"Trials":                 {"Trials Ash 2011 0.60 (0.31, 1.16) Birch 2014 0.39 (0.19, 0.82) Overall 0.50 (0.30, 0.80)"},
		"Table 2. Pooled trials": nil,
	} {
		page := pagetest.New(2).At(50, 180).Lines(pagetest.Small, caption).At(50, 200).Lines(pagetest.Small, "Ash 2011", "Birch 2014", "Overall")
		page.At(400, 200).Lines(pagetest.Small, "0.60 (0.31, 1.16)", "0.39 (0.19, 0.82)", "0.50 (0.30, 0.80)")
		for i := range 3 {
			y := 197 + 9.6*float64(i)
			page.Rules = append(page.Rules, glyph.Box{Left: 200 + 10*float64(i), Top: y, Right: 300, Bottom: y})
		}
		if got, _ := take(page); !slices.Equal(got, want) {
			t.Errorf("under %q took %q, want %q", caption, got, want)
		}
	}
}
