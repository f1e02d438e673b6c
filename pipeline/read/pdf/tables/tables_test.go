package tables

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/pagetest"
	"paperaudit/schemas"
)

// draw sets a page from a picture in 10-point type, one character for five
// points. A run of "_" is a rule between its neighbouring lines, and a line
// that starts with "~" is in small print.
func draw(number int, picture string) glyph.Page {
	page := pagetest.New(number)
	y := 100.0
	for text := range strings.SplitSeq(strings.TrimPrefix(picture, "\n"), "\n") {
		if strings.Trim(text, " _") != "" || text == "" {
			small, isSmall := strings.CutPrefix(text, "~")
			if page.At(50, y); isSmall {
				page.Lines(pagetest.Small, small)
			} else {
				page.Lines(pagetest.Body, text)
			}
			y += 12
			continue
		}
		for at, r := range text {
			if x := 50 + 5*float64(at); r == '_' {
				page.Rules = append(page.Rules, glyph.Box{Left: x, Top: y - 8, Right: x + 5, Bottom: y - 7.5})
			}
		}
		y += 3
	}
	// Spaces of half an em are a typewriter's, so close them up to a book's.
	for i := 1; i < len(page.Glyphs); i++ {
		if before, g := &page.Glyphs[i-1], page.Glyphs[i]; g.Y == before.Y && g.X-before.Box.Right == g.Size/2 {
			before.Box.Right += g.Size / 4
		}
	}
	return page.Page
}

func rowsOf(t Table) string {
	return strings.ReplaceAll(strings.ReplaceAll(schemas.TableText(t.Rows), "\t", "|"), "\n", " / ")
}

const bodyText = `The walking group slept for longer than the others did in
each of the twelve weeks, and the gap grew as time went by
until the end of the study, when all of them were seen again.
`

func TestCellsLandUnderTheirHeadings(t *testing.T) {
	for name, test := range map[string]struct {
		picture, rows string
		headerRows    int
	}{
		"no rules": {`
Table 1. Sleep by group

Measure       Walking     Control
Hours             7.1         6.4
Wakings                       2.2
Naps              0.4         0.9`, "Measure|Walking|Control / Hours|7.1|6.4 / Wakings||2.2 / Naps|0.4|0.9", 1},
		"wrapped headings, labels and values": {`
Table 1. Sleep by group
______________________________________________
Measure          Walking       Control
                 (n = 40)      (n = 38)
______________________________________________
Hours of sleep   7.1 (6.2 to   6.4 (5.9 to
on weekdays      7.9)          7.0)
Daytime
Naps             0.4           0.9
______________________________________________`, "Measure|Walking (n = 40)|Control (n = 38) / Hours of sleep on weekdays|7.1 (6.2 to 7.9)|6.4 (5.9 to 7.0) / Daytime|| / Naps|0.4|0.9", 1},
		"a percentage set apart from its count": {`
Table 1. Falls
________________________________________
Kind         Walking       Control
________________________________________
Indoors      12  (30.0)    19  (50.0)
Outdoors      4  (10.0)     2   (5.3)
________________________________________`, "Kind|Walking|Control / Indoors|12 (30.0)|19 (50.0) / Outdoors|4 (10.0)|2 (5.3)", 1},
		"a caption beneath its notes": {`
______________________________
Kind       Walking    Control
______________________________
Indoors    12         19
Outdoors   4          2
______________________________
~Counts of people.
Table 1: Falls`, "Kind|Walking|Control / Indoors|12|19 / Outdoors|4|2", 1},
		"a caption in the margin": {`
                    ____________________________________________________________
Table 1 Falls        Kind               Walking                Control
by group
                    ____________________________________________________________
                     Indoors            12                     19
                     Outdoors           4                      2
                    ____________________________________________________________`, "Kind|Walking|Control / Indoors|12|19 / Outdoors|4|2", 1},
		"numbered columns": {`
Table 1. Correlations

Variable     1       2
Sleep        1.00
Steps        0.31    1.00
Age          0.02    0.40`, "Variable|1|2 / Sleep|1.00| / Steps|0.31|1.00 / Age|0.02|0.40", 1},
		"a letter-spaced label": {`
T A B L E  1  Falls

Kind       Walking    Control
Indoors    12         19
Outdoors   4          2`, "Kind|Walking|Control / Indoors|12|19 / Outdoors|4|2", 1},
		"a range in three columns, and a study over two rows": {`
Table 1. Studies
______________________________________________
Study         Arm        Rate      95% CI
______________________________________________
Quill et al.  Walking    5.5   3.3   -   9.0
(2020)        Control    7.4   4.2   -   9.5
______________________________________________`, "Study|Arm|Rate|95% CI / Quill et al. (2020)|Walking|5.5|3.3 - 9.0 / |Control|7.4|4.2 - 9.5", 1},
		"leaders": {`
Table 1. Falls
____________________________________
Kind               Walking   Control
____________________________________
Indoors..........  12        19
Outdoors.........  4         2
____________________________________`, "Kind|Walking|Control / Indoors|12|19 / Outdoors|4|2", 1},
	} {
		found, rest := new(Finder).Find(draw(1, test.picture))
		if len(found) != 1 {
			t.Errorf("%s: found %d tables", name, len(found))
		} else if got := rowsOf(found[0]); got != test.rows || found[0].HeaderRows != test.headerRows || len(rest.Glyphs) > 0 {
			t.Errorf("%s: %d header rows and %d glyphs left\n got %s\nwant %s", name, found[0].HeaderRows, len(rest.Glyphs), got, test.rows)
		}
	}
}

func TestGroupHeadingsSpanTheirColumns(t *testing.T) {
	for name, groups := range map[string]string{
		"underlined": "           Walking       Control\n           ___________   ___________",
		"flush left": "           Walking       Control",
		"centred":    "             Walking       Control",
	} {
		found, _ := new(Finder).Find(draw(1, `
Table 1. Falls
____________________________________
`+groups+`
Kind       n       %     n       %
____________________________________
Indoors    12      30    19      50
Outdoors   4       10    2       5
____________________________________`))
		want := []schemas.CellSpan{{Column: 1, Rows: 1, Columns: 2}, {Column: 3, Rows: 1, Columns: 2}}
		if len(found) != 1 || found[0].HeaderRows != 2 || !slices.Equal(found[0].Spans, want) || !strings.HasPrefix(rowsOf(found[0]), "|Walking||Control| / Kind|n|%|n|%") {
			t.Errorf("%s: found %+v", name, found)
		}
	}
}

func TestProseAroundATableStaysOnThePage(t *testing.T) {
	found, rest := new(Finder).Find(draw(1, bodyText+`
Table 2. Falls in the year after
the programme
____________________________________________________________
Kind                    Walking               Control
____________________________________________________________
Indoors                 12^a^                    19
Outdoors                4                     2
____________________________________________________________
~Counts of people who fell.
~^a^One fell twice.

`+bodyText+`____________________________________________________________
Journal of Fiction                                        12`))
	if len(found) != 1 {
		t.Fatalf("found %d tables", len(found))
	}
	table := found[0]
	if table.Caption != "Table 2. Falls in the year after the programme" || rowsOf(table) != "Kind|Walking|Control / Indoors|12^a|19 / Outdoors|4|2" ||
		!slices.Equal(table.Notes, []string{"Counts of people who fell.", "^a One fell twice."}) {
		t.Errorf("table is %+v", table)
	}
	if want := len(draw(1, bodyText+bodyText+"Journal of Fiction 12").Glyphs); len(rest.Glyphs) != want {
		t.Errorf("%d glyphs are left, want %d", len(rest.Glyphs), want)
	}
}

func TestLookAlikesAreNoTables(t *testing.T) {
	const rule = "____________________________________________________________\n"
	for name, picture := range map[string]string{
		"a mention":             "Table 2 shows the falls.\nKind      12    19\nOther     4     2\nAll       16    21",
		"a caption of an image": "Table 2. Falls\n\n" + bodyText,
		"references between rules": rule + "1.   Quill A. Walking and sleep in later life. 2020;1:1-9.\n" + rule +
			"2.   Reed B. Naps and their uses in the old. 2021;2:10-19.\n3.   Reed B. More on naps and on their uses. 2022;3:20-29.\n" + rule,
		"a chart's labels": rule + "Share      Before     After\n" + rule + "40         31.5       22.0\n20         12.5       11.0\n10         2.5        1.0\n" + rule + "\nFigure 1. Falls",
	} {
		page := draw(1, picture)
		if found, rest := new(Finder).Find(page); len(found) > 0 || len(rest.Glyphs) != len(page.Glyphs) {
			t.Errorf("%s: found %+v", name, found)
		}
	}
}

func TestContinuationsJoin(t *testing.T) {
	const (
		rule   = "______________________________\n"
		header = rule + "Kind       Walking    Control\n" + rule
		more   = "Stairs     3          5\nGarden     1          2\n"
		whole  = "Kind|Walking|Control / Indoors|12|19 / Outdoors|4|2 / Stairs|3|5 / Garden|1|2"
	)
	first := strings.Repeat("\n", 45) + "Table 1. Falls\n" + header + "Indoors    12         19\nOutdoors   4          2\n"
	for name, test := range map[string]struct {
		second string
		tables int
	}{
		"with caption and header": {"Table 1 (continued)\n" + header + more + rule, 1},
		"with neither":            {more + rule, 1},
		"another table":           {"Table 2. Trips\n" + header + more + rule, 2},
		"other headings":          {"Table 1 (continued)\n" + strings.Replace(header, "Walking", "Cycling", 1) + more + rule, 2},
	} {
		var finder Finder
		a, _ := finder.Find(draw(1, first))
		b, _ := finder.Find(draw(2, test.second))
		joined := Join(append(a, b...))
		if len(joined) != test.tables {
			t.Errorf("%s: %d tables, want %d", name, len(joined), test.tables)
		} else if test.tables == 1 && (rowsOf(joined[0]) != whole || joined[0].Parts[1].Page != 2 || joined[0].Parts[1].Row != 3) {
			t.Errorf("%s: joined as %+v", name, joined[0])
		}
	}
}

func TestAFramedTableWithItsCaptionAtTheFootCarriesOnInTheNextColumn(t *testing.T) {
	page := draw(1, `
____________________________________     ____________________________________
 Kind                 People              Kind                 People
____________________________________     ____________________________________
 Indoors              12                  Stairs               3
 Outdoors             4                   Garden               1
 Street               6                   Shops                2

 (Table 1 continues in next column)       Table 1: Falls
____________________________________     ____________________________________`)
	for _, x := range []float64{50, 230, 255, 435} {
		page.Rules = append(page.Rules, glyph.Box{Left: x, Top: 92, Right: x, Bottom: 170})
	}
	found, _ := new(Finder).Find(page)
	joined := Join(found)
	if len(joined) != 1 || joined[0].Caption != "Table 1: Falls" || len(joined[0].Notes) > 0 ||
		rowsOf(joined[0]) != "Kind|People / Indoors|12 / Outdoors|4 / Street|6 / Stairs|3 / Garden|1 / Shops|2" {
		t.Errorf("joined as %+v", joined)
	}
}

func TestACaptionMayRunOnInASecondColumn(t *testing.T) {
	var finder Finder
	found, _ := finder.Find(draw(1, `
Table 1. Hours of sleep in each of the      weeks, as noted in the diaries that they
two groups, over the first twelve           kept by their beds
____________________________________________________________________________________
Measure                       Walking                       Control
____________________________________________________________________________________
Hours                         7.1                           6.4
Naps                          0.4                           0.9
____________________________________________________________________________________`))
	if len(found) != 1 || !strings.HasSuffix(found[0].Caption, "first twelve weeks, as noted in the diaries that they kept by their beds") {
		t.Errorf("got %+v", found)
	}
}
