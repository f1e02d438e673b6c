package changes

import (
	"strconv"
	"strings"

	"paperaudit/internal/lists"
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

func changeSections(all []changeRow) (sections []changeSection) {
	explained := map[*schemas.PaperDiff]bool{}
	for _, ofTopic := range lists.Groups(all, func(row changeRow) changeTopic { return row.topic }) {
		section := changeSection{Heading: topicHeadings[ofTopic[0].topic], Folded: ofTopic[0].topic == topicDetails}
		for _, rows := range lists.Groups(ofTopic, func(row changeRow) *schemas.PaperDiff { return row.paper }) {
			group := changeGroup{Rows: rows}
			if paper := rows[0].paper; paper != nil {
				if group.ID, group.Title = paper.ID, paper.Title; !explained[paper] {
					group.Why, explained[paper] = view.Causes(paper), true
				}
			}
			section.Groups = append(section.Groups, group)
		}
		sections = append(sections, section)
	}
	return sections
}

// changeSummary counts the papers by what became of them, in a sentence.
func changeSummary(diff *schemas.Diff) string {
	if diff.Revision {
		return revisionSummary(diff.Papers[0])
	}
	fates := []string{"no longer audited", "changed", "added", "removed"}
	counts := map[string]int{}
	for _, paper := range diff.Papers {
		switch {
		case paper.BaseState == "":
			counts["added"]++
		case paper.HeadState == "":
			counts["removed"]++
		case paper.BaseState == schemas.StateAudited && paper.HeadState != schemas.StateAudited:
			counts["no longer audited"]++
		default:
			counts["changed"]++
		}
	}
	var parts []string
	for _, fate := range fates {
		if counts[fate] > 0 {
			parts = append(parts, strconv.Itoa(counts[fate])+" "+fate)
		}
	}
	if len(parts) == 0 && !diff.Changed {
		return "No changes in " + wording.Count(diff.Unchanged, "paper") + "."
	}
	summary := "Papers: " + strings.Join(append(parts, strconv.Itoa(diff.Unchanged)+" the same"), ", ") + "."
	if len(diff.Consensus) > 0 {
		summary += " The corpus says something else on " + wording.Count(len(diff.Consensus), "question") + "."
	}
	if diff.Corpus != nil {
		summary += " The pages of the whole corpus have " + wording.Count(len(diff.Corpus.Changes)+len(diff.Corpus.Edits), "change") + "."
	}
	return summary
}
