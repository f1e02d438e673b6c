package checks

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/schemas"
)

// withDiagram draws a box for each cell of a grid, whose rows are lines and whose cells are divided by "|". In a cell, "/" starts a line and "//" an indented one.
func withDiagram(grid string) *paper.Study {
	texts := []string{aTrial, "The cough was milder in the ginger group than in the placebo group."}
	var shapes []*schemas.Shape
	for y, row := range strings.Split(grid, "\n") {
		for x, cell := range strings.Split(row, "|") {
			shape, text := &schemas.Shape{Frame: [4]int{150 * x, 60 * y, 150*x + 130, 60*y + 40}}, ""
			for line := range strings.SplitSeq(strings.ReplaceAll(strings.TrimSpace(cell), "//", "/\t"), "/") {
				shape.Lines = append(shape.Lines, [2]int{len(text), 150*x + 8*strings.Count(line, "\t")})
				text += strings.TrimSpace(line) + " "
			}
			if text = strings.TrimSpace(text); text != "" {
				texts, shapes = append(texts, text), append(shapes, shape)
			}
		}
	}
	source := paperOf(texts...)
	for i, shape := range shapes {
		block := &source.Blocks[len(source.Blocks)-len(shapes)+i]
		block.ContentKind, block.Role, block.Shape = schemas.KindMetadata, schemas.BlockFigureText, shape
	}
	return paper.Read(source)
}

const consort = `| Assessed for eligibility (n = 130) |
	|| Excluded (n = 30) // Too young (n = 18) // Declined (n = 12)
	| Randomised (n = 100) |
	Allocated to ginger (n = 51) || Allocated to placebo (n = 49)
	Lost to follow-up (n = 21) / Discontinued (n = 2) || Lost to follow-up (n = 6)
	Analysed (n = 30) || Analysed (n = 43)`

func TestTheSumsOfAFlowDiagram(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(consort, from, to, 1) }
	for _, c := range []struct{ name, grid, want string }{
		{"sound", consort, "+++++"},
		{"an arm that does not add up", edit("n = 43", "n = 41"), "++++q"},
		{"arms that miss their total", edit("n = 49", "n = 43"), "++q+"},
		{"reasons that miss their total", edit("n = 12", "n = 10"), "q++++"},
		{"the main reasons only", edit("Too young (n = 18)", "Main reasons: too young (n = 16)"), "++++"},
		{"some who left are analysed", edit("n = 43", "n = 47"), "++++"},
		{"too wide for a slip", edit("n = 43", "n = 13"), "++++"},
		{"clusters and people", edit("Analysed (n = 43)", "Analysed in 6 clusters (n = 41)"), "++++"},
		{"counts first", "2 104 invited\n| 104 declined // 100 too busy // 4 ill for/12 months\n2000 enrolled", "++"},
		{"counts last", "Screened: 85\n| Excluded at week 2: 25\nRandomised: 60", "+"},
		{"two sources", "Records identified (n = 90) | Other records identified (n = 10)\nRecords screened (n = 100) | Records excluded (n = 80)\nStudies included (n = 20)", "++"},
		{"from left to right", "Screened (n = 90) || Randomised (n = 64)\n| Declined (n = 26)", "+"},
		{"nothing adds up", "Screened (n = 90)\n| Declined (n = 24)\nRandomised (n = 64)", ""},
	} {
		if results := Run(withDiagram(c.grid)); outcomes("flow_diagram", results) != c.want {
			t.Errorf("%s: got %q, want %q", c.name, outcomes("flow_diagram", results), c.want)
		}
	}
}

func TestADiagramGivesSizesAndNeverAnAccusation(t *testing.T) {
	study := withDiagram(strings.Replace(consort, "n = 43", "n = 41", 1))
	var got []string
	for _, size := range study.Sizes() {
		if size.Arm != nil {
			got = append(got, fmt.Sprint(size.Arm.Label(), " ", size.Stage, " ", size.N))
		}
	}
	// The 41 is in no step that adds up.
	if want := []string{"ginger randomised 51", "ginger analysed 30", "placebo randomised 49"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if whole := flow.Stated(study.Sizes(), nil, schemas.StageRandomised); len(whole) != 1 || whole[0].N != 100 {
		t.Errorf("the sample is %+v, want 100", whole)
	}
	if got := outcomes("attrition", Run(withDiagram(consort))); got != "q" {
		t.Errorf("a heavy loss that only the diagram shows gave %q, want a query", got)
	}
}
