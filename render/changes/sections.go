package changes

import (
	"strconv"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// changeSection is the rows of one topic, by paper.
type changeSection struct {
	Heading string
	Folded  bool
	Groups  []changeGroup
}

type changeGroup struct {
	// ID and Title are empty for what concerns the whole corpus.
	ID, Title, Href string
	// Why is given where the paper first appears.
	Why  string
	Rows []changeRow
}

func changeSections(rows []changeRow) (sections []changeSection) {
	explained := map[*schemas.PaperDiff]bool{}
	for i, row := range rows {
		if i == 0 || row.topic != rows[i-1].topic {
			sections = append(sections, changeSection{Heading: topicHeadings[row.topic], Folded: row.topic == topicWording})
		}
		section := &sections[len(sections)-1]
		if len(section.Groups) == 0 || row.paper != rows[i-1].paper {
			var group changeGroup
			if row.paper != nil {
				if group.ID, group.Title = row.paper.ID, row.paper.Title; !explained[row.paper] {
					group.Why = view.Causes(row.paper)
				}
				explained[row.paper] = true
			}
			section.Groups = append(section.Groups, group)
		}
		group := &section.Groups[len(section.Groups)-1]
		group.Rows = append(group.Rows, row)
	}
	return sections
}

// changeSummary counts the papers by what became of them, in a sentence.
func changeSummary(diff *schemas.Diff) string {
	fates := []string{"no longer audited", "changed", "added", "removed", "only reworded"}
	counts := map[string]int{}
	for _, paper := range diff.Papers {
		switch {
		case paper.BaseState == "":
			counts["added"]++
		case paper.HeadState == "":
			counts["removed"]++
		case paper.BaseState == schemas.StateAudited && paper.HeadState != schemas.StateAudited:
			counts["no longer audited"]++
		case paper.Changed():
			counts["changed"]++
		default:
			counts["only reworded"]++
		}
	}
	var parts []string
	for _, fate := range fates {
		if counts[fate] > 0 {
			parts = append(parts, strconv.Itoa(counts[fate])+" "+fate)
		}
	}
	if len(parts) == 0 && !diff.Changed && diff.Corpus == nil {
		return "No changes in " + wording.Count(diff.Unchanged, "paper") + "."
	}
	summary := "Papers: " + strings.Join(append(parts, strconv.Itoa(diff.Unchanged)+" the same"), ", ") + "."
	if !diff.Changed {
		return "No changes of meaning. " + summary
	}
	if len(diff.Consensus) > 0 {
		summary += " The corpus says something else on " + wording.Count(len(diff.Consensus), "question") + "."
	}
	if diff.Corpus != nil && len(diff.Corpus.Changes) > 0 {
		summary += " The synthesis and settings have " + wording.Count(len(diff.Corpus.Changes), "change") + "."
	}
	return summary
}
