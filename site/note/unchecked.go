package note

import (
	"fmt"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// unchecked lists what the note says nothing of, so that its silence is not taken for a pass.
func (d *draft) unchecked() (list []string) {
	add := func(holds bool, text string) {
		if holds {
			list = append(list, text)
		}
	}
	counts, paper := d.ownCounts(), d.audit.Paper
	add(paper == nil, "The paper’s text, which was not at hand: no quote was verified and no statistic recomputed.")
	if paper != nil {
		pages := lists.Map(paper.Source.UnreadPages, func(page int) string { return fmt.Sprint(page) })
		add(len(pages) > 0, wording.Plural(len(pages), "Page", "")+" "+wording.List(pages...)+", where there are only pictures.")
		add(slices.ContainsFunc(paper.Blocks, func(block schemas.Block) bool { return block.OCR }),
			"The exact wording and digits, which were recognised from page images.")
		add(counts.Recomputed() == 0, "The statistics: none could be recomputed from other printed numbers.")
	}
	if result := d.record.Assessment.PrimaryResult; result != nil && counts.Recomputed() > 0 {
		add(len(result.CheckIDs) == 0, "The test of the main result, which was not recomputed.")
	}
	add(counts.Recomputed() > 0, "Any statistic that does not follow from other printed numbers, such as that of a fitted model.")
	add(true, "Figures and supplementary files.")
	add(true, "The underlying data and code.")
	add(true, "Any registry entry or protocol, against the paper.")
	add(d.audit.NoticesChecked == "", "Retractions and published corrections.")
	add(len(d.record.CitationChecks) == 0, "Whether the cited works say what is attributed to them.")
	add(d.isRuleBased(), "Whether the question matters, and whether the methods suit it.")
	return list
}
