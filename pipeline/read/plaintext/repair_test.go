package plaintext

import (
	"slices"
	"testing"

	"paperaudit/schemas"
)

func TestParagraphsThatBreakOffAreJoined(t *testing.T) {
	for body, want := range map[string][]string{
		"We laid a layer of\n\nScots pine bark,\n\nBirch bark and\n\nStraw.": {"We laid a layer of Scots pine bark, Birch bark and Straw."},
		"On each plot we then weighed\n\nall weeds.":                         {"On each plot we then weighed all weeds."},
		"Gene expression\n\nmRNA was taken.":                                 {"Gene expression", "mRNA was taken."},
		"We weighed all of the weeds\n\nYields rose.":                        {"We weighed all of the weeds", "Yields rose."},
		"We used,\n\n- bark;\n- straw, and\n- hay.":                          {"We used,", "bark;", "straw, and", "hay."},
		"We laid a layer of\n\nFigure 1. A plot.":                            {"We laid a layer of", "Figure 1. A plot."},
		"We laid a layer of\n\n## Results\n\nbark helped.":                   {"We laid a layer of", "bark helped."},
	} {
		doc, err := ReadMarkdown([]byte("# Mulch\n\n## Methods\n\n" + body))
		var got []string
		for _, block := range doc.Blocks {
			if block.SectionType != schemas.SectionFrontMatter {
				got = append(got, block.Text)
			}
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v", body, got, err)
		}
	}
}
