package render

import (
	"strconv"
	"strings"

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
					group.Why = strings.Join(mapSlice(row.paper.Causes, causeSentence), " ")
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

func causeSentence(cause schemas.Cause) string {
	switch cause.Kind {
	case schemas.CausePaper:
		return "The paper changed: this is another file."
	case schemas.CauseReading:
		return "The paper is the same, but its text was read differently."
	case schemas.CauseAnalyst:
		if cause.Before == "" {
			return "Judged by " + cause.After + "."
		}
		return "The analyst changed: " + cause.Before + " → " + cause.After + "."
	case schemas.CauseRubric:
		return "The rubric changed: " + cause.Before + " → " + cause.After + "."
	case schemas.CauseAccess:
		return "What was consulted changed: " + words(cause.Before) + " → " + words(cause.After) + "."
	case schemas.CauseCorrection:
		return "A person's corrections changed."
	default:
		return "Same paper, analyst and rubric: the record was edited or written anew."
	}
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
		return "No changes in " + count(diff.Unchanged, "paper") + "."
	}
	summary := "Papers: " + strings.Join(append(parts, strconv.Itoa(diff.Unchanged)+" the same"), ", ") + "."
	if !diff.Changed {
		return "No changes of meaning. " + summary
	}
	if len(diff.Consensus) > 0 {
		summary += " The corpus says something else on " + count(len(diff.Consensus), "question") + "."
	}
	if diff.Corpus != nil && len(diff.Corpus.Changes) > 0 {
		summary += " The synthesis and settings have " + count(len(diff.Corpus.Changes), "change") + "."
	}
	return summary
}
