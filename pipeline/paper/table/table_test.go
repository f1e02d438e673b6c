package table

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/lang/cue"
	"paperaudit/schemas"
)

// blockOf makes a table of lines whose cells are divided by bars.
func blockOf(text string) *schemas.Block {
	block := &schemas.Block{ContentKind: schemas.KindTable, HeaderRows: 1}
	for line := range strings.SplitSeq(text, "\n") {
		block.Rows = append(block.Rows, strings.Split(line, "|"))
	}
	block.Text = schemas.TableText(block.Rows)
	return block
}

func TestAHeadingCoversTheColumnsThatItSpans(t *testing.T) {
	block := blockOf("|Mulch (n = 40)||P value^a\n|Before|After|\nYield|1|2|0.3")
	block.HeaderRows, block.Spans = 2, []schemas.CellSpan{{Row: 0, Column: 1, Rows: 1, Columns: 2}}
	columns := Read(block, nil).Columns
	if after := columns[2]; after.Heading != "Mulch (n = 40) After" || after.Leaf != "After" || after.Size != 40 || after.NamesP() {
		t.Errorf("got %+v", after)
	}
	if !columns[3].HoldsP() {
		t.Errorf("got %+v", columns[3])
	}
}

func TestAPForAnotherQuestionIsNoPlainP(t *testing.T) {
	if column := Read(blockOf("Pest|P value for trend"), nil).Columns[1]; column.HoldsP() || !column.NamesP() {
		t.Errorf("got %+v", column)
	}
}

func TestARowKnowsItsLabelGroupSizesAndPlace(t *testing.T) {
	block := blockOf("||Mulch (n = 40)\nRot|Roots|4 (10)\nn||30\nRust||\n|Leaves|3 (10)")
	rows := Read(block, nil).Rows
	first, last := rows[0], rows[3]
	if first.Label != "Rot Roots" || first.Sizes[2] != 40 || last.Label != "Leaves" || last.Group != "Rust" || last.Sizes[2] != 30 {
		t.Errorf("got %+v and %+v", first, last)
	}
	if printed := block.Text[last.Start+last.Cells[2].Offset:]; printed != "3 (10)" {
		t.Errorf("the cell's offset leads to %q", printed)
	}
}

func TestATableHasItsNumeralAndOnlyItsOwnNotes(t *testing.T) {
	block := blockOf("Pest|n\nRot|4")
	block.Caption = "TABLE IV. Pests"
	tables := All(&schemas.Paper{Blocks: []schemas.Block{
		*block, {Role: schemas.BlockTableNote, Text: "Weighted."}, {Text: "Prose."}, {Role: schemas.BlockTableNote, Text: "Another's."},
	}})
	if len(tables) != 1 || tables[0].Numeral != "iv" || tables[0].Notes != "TABLE IV. Pests Weighted." {
		t.Errorf("got %+v", tables[0])
	}
	if cited := CitedIn(cue.Split("See Table IV, Table 2 and Supplementary Table 3.")); !slices.Equal(cited, []string{"iv", "2"}) {
		t.Errorf("cited %q", cited)
	}
}

func TestCellsThatDoNotMatchTheTextAreNotRead(t *testing.T) {
	block := blockOf("Pest|n\nRot|4")
	block.Text = "Pest n"
	if read := Read(block, nil); read.Rows != nil || read.Columns != nil {
		t.Errorf("got %+v", read)
	}
}

func TestAFootnoteMarkIsNoPartOfANumberButAnExponentIs(t *testing.T) {
	for printed, want := range map[string]string{"0.03*": "0.03", "4 (10)^a,b": "4 (10)", "12¹": "12", "χ²": "χ2", "2 × 10⁻³": "2 × 10^-3"} {
		if got := newCell(printed, 0, false).Plain; got != want {
			t.Errorf("%q: got %q, want %q", printed, got, want)
		}
	}
	if got := newCell("Yield^b, kg/m²", 0, false).Wording(); got != "Yield kg/m²" {
		t.Errorf("got %q", got)
	}
}

func TestACountIsToldFromAMean(t *testing.T) {
	for text, want := range map[string]string{
		"|Mulch\nRot|10 (25%)": "25", "|Mulch\nRot, n (%)|10 (25)": "25", "|Mulch (n = 40)\nRot|10 (26)": "26", "|Mulch\nRot|10/40": "25",
		"|Mulch\nRot|25 (10/40)": "25", "|n|%\nRot|10|25": "25",
		"|Mulch\nYield|10 (25)": "", "|Mulch (n = 40)\nMean yield|10 (25)": "", "|Mulch\nPressure|120/80": "", "|Mulch\nYield|10.5 (2.5)": "",
	} {
		read, got := Read(blockOf(text), nil), ""
		if percentage, ok := read.Percentage(read.Rows[0], 1); ok {
			got = fmt.Sprint(percentage)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	read := Read(blockOf("|Mulch (n = 40)\nYield|−0,5 ± 1,2\nRot|10 (25)"), nil)
	mean, spread, isMean := read.Mean(read.Rows[0], 1)
	if leading, _ := read.Leading(read.Rows[0].Cells[1]); !isMean || mean.Value != -0.5 || spread.Value != 1.2 || leading != mean {
		t.Errorf("got %v, %v and %v", mean, spread, leading)
	}
	if _, _, isMean = read.Mean(read.Rows[1], 1); isMean {
		t.Error("10 of 40 with its percentage was read as a mean")
	}
}

func TestIntervalsAreReadWhereALabelNamesThem(t *testing.T) {
	for text, want := range map[string]string{
		"Pest|OR (90% CI)|p\nRot|2.0 (1.2–3.3)|0.01":      "2.0 [[1.2 3.3]] 90 p = 0.01 [1 2]",
		"Pest|OR (95% CI)|p\nRot|2.0 (1.2–3.3); 0.02|0.9": "2.0 [[1.2 3.3]] 95 p = 0.02 [1]",
		"Pest|HR|95% CI\nRot|2.0|1.2 to 3.3":              "2.0 [[1.2 3.3]] 95 <nil> [1 2]",
		"Term|B|β|CI lower|CI upper\nRain|3.0|0.2|1|5":    "3.0 [[1 5]] 0 <nil> [1 3 4]",
		"Pest|Mulch\nRot (95% CI)|2.0 (1.2–3.3)":          "2.0 [[1.2 3.3]] 95 <nil> [1]",
		"Pest|Median (IQR)\nRot|2.0 (1.2–3.3)":            "",
		"Pest|Mulch\nRot|2.0 (1.2–3.3)":                   "",
	} {
		read, got := Read(blockOf(text), nil), ""
		for c := range read.Columns {
			for _, v := range read.Intervals(c) {
				got += fmt.Sprint(v.Estimate, v.Bounds, v.Level, v.P, v.Columns)
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
