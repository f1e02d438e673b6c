package plaintext

import (
	"fmt"
	"strings"
	"testing"

	"paperaudit/schemas"
)

// fromReferences is the blocks of a paper from its first reference on.
func fromReferences(t *testing.T, read reader, text string) []schemas.Block {
	t.Helper()
	blocks := mustRead(t, read, text).Paper("paper", schemas.Source{}).Blocks
	for len(blocks) > 0 && blocks[0].ContentKind != schemas.KindReference {
		blocks = blocks[1:]
	}
	return blocks
}

func TestWhatFollowsTheReferencesIsNoReference(t *testing.T) {
	const prose = "the walkers went out each morning and kept a diary of their sleep and\n"
	text := "Results\n\nEach day " + strings.Repeat(prose, 12) + "so on.\n\nReferences\n\n1. Quill A. Naps. 2019.\n\n" +
		"Table 1. Naps\n\nArm     Naps\nWalk    10\nRest    12\n\nValues are counts.\n\nFigure 1. Sleep.\n\nAppendix A. More\n\nIt held.\n"
	numbered, number := "", 0
	for l := range strings.Lines(text) {
		if l != "\n" {
			number++
			l = fmt.Sprintf("%3d  %s", number, l)
		}
		numbered += l
	}
	markdown := "# Results\n\nFine.\n\n# References\n\n1. Quill A. Naps. 2019.\n\n## Table 1. Naps\n\nArm|Naps\n-|-\nWalk|10\nRest|12\n\n" +
		"Values are counts.\n\n**Figure 1.** Sleep.\n\n**Appendix A. More**\n\nIt held.\n"
	for name, blocks := range map[string][]schemas.Block{
		"plain":         fromReferences(t, Read, text),
		"with headings": fromReferences(t, Read, strings.Replace(text, "Table 1", "Tables and figure legends\n\nTable 1", 1)),
		"numbered":      fromReferences(t, Read, numbered),
		"double-spaced": fromReferences(t, Read, strings.NewReplacer("\n\n", "\n\n", "\n", "\n\n").Replace(text)),
		"Markdown":      fromReferences(t, ReadMarkdown, markdown),
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, blocks, "references reference: 1. Quill A. Naps. 2019.", "supplementary figure_caption: Table 1. Naps",
				"supplementary table: Arm\tNaps\nWalk\t10\nRest\t12", "supplementary figure_caption: Values are counts.",
				"supplementary figure_caption: Figure 1. Sleep.", "appendix paragraph: It held.")
		})
	}
}

func TestReferencesGoOnAfterACaptionAmongThem(t *testing.T) {
	expect(t, fromReferences(t, ReadMarkdown, "# References\n\nQuill A. Naps. 2019.\n\nFigure 1. Sleep.\n\nReed B. Walks. 2020.\n"),
		"references reference: Quill A. Naps. 2019.", "supplementary figure_caption: Figure 1. Sleep.", "references reference: Reed B. Walks. 2020.")
}

func TestNumberedRowsKeepTheirNumbers(t *testing.T) {
	lines := []string{"Case  Arm   Hours"}
	for row := range 20 {
		lines = append(lines, fmt.Sprintf("%-4d  walk  7.1", row+1))
	}
	if rows := mustRead(t, Read, strings.Join(lines, "\n")).Blocks[0].Rows; len(rows) != 21 || rows[20][0] != "20" {
		t.Errorf("got %q", rows)
	}
}

func TestMarkdownSpellsOutMathematicsButNotPrices(t *testing.T) {
	expect(t, mustRead(t, ReadMarkdown, `$\chi^2(2) = 7.8$, \(p \le .02\), $F_{1,\,9}$ and $t_{9}$, *F*~2,27~, for $5 or $6.`).Blocks,
		"unknown paragraph: χ²(2) = 7.8, p ≤ .02, F1, 9 and t9, F2,27, for $5 or $6.")
}
