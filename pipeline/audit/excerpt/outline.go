package excerpt

import (
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

const (
	// maxListed is how many arms, outcomes, tables and stated analyses an outline has of each.
	maxListed = 12
	// maxOutlineQuotes is how many passages of a withheld paper its outline may quote. The other values keep only their page.
	maxOutlineQuotes = 24
)

// Outline cuts a study down to what a page shows, and finds its words in the paper. It takes the study over.
func Outline(study *schemas.Study, paper *schemas.Paper) *schemas.Outline {
	outline := &schemas.Outline{Study: *study}
	kept := &outline.Study
	kept.Results, kept.References, kept.Design.Funders = nil, nil, nil
	isPrimary := func(outcome schemas.StudyOutcome) int {
		return lists.OneIf(outcome.Rank != nil && outcome.Rank.Value == "primary")
	}
	slices.SortStableFunc(kept.Outcomes, func(a, b schemas.StudyOutcome) int { return isPrimary(b) - isPrimary(a) })
	outline.Omitted = cutList(&kept.Arms) + cutList(&kept.Outcomes) + cutList(&kept.Tables) + cutList(&kept.Analysis) + cutList(&kept.Design.Registrations)
	lists.Edit(&kept.Arms, func(arm *schemas.Arm) { arm.Wordings = nil })
	lists.Edit(&kept.Outcomes, func(outcome *schemas.StudyOutcome) { outcome.Wordings = nil })

	blocks := blocksByID(paper)
	for _, source := range outline.Sources() {
		anchor := schemas.Anchor{Match: schemas.MatchNotFound}
		if index, known := blocks[source.Location.BlockID]; known {
			anchor = anchorOfSource(paper, index, source.Quote)
		}
		outline.Anchors, source.Quote, source.Location = append(outline.Anchors, anchor), "", source.Location.Bare()
	}
	return outline
}

// anchorOfSource knows that a table is the source of what its caption says. One without a caption is shown by its first row.
func anchorOfSource(paper *schemas.Paper, index int, text string) schemas.Anchor {
	if block := &paper.Blocks[index]; len(block.Rows) > 0 && (text == "" || !strings.Contains(block.Text, text)) {
		for _, beside := range []int{index - 1, index + 1} {
			if beside >= 0 && beside < len(paper.Blocks) && text != "" && strings.Contains(paper.Blocks[beside].Text, text) {
				return anchorIn(paper, beside, text)
			}
		}
		if text == "" || strings.Contains(block.Caption, text) {
			text = schemas.TableText(block.Rows[:1])
		}
	}
	if text == "" {
		return schemas.Anchor{Match: schemas.MatchNotFound}
	}
	return anchorIn(paper, index, text)
}

func cutList[T any](list *[]T) (omitted int) {
	omitted, *list = max(0, len(*list)-maxListed), lists.First(*list, maxListed)
	return omitted
}

func blocksByID(paper *schemas.Paper) map[string]int {
	blocks := map[string]int{}
	for i, block := range paper.Blocks {
		blocks[block.BlockID] = i
	}
	return blocks
}

// addOutline comes last, and so takes only those rows of a table that nothing else wants.
func (m *maker) addOutline() {
	if m.Study == nil {
		return
	}
	outline := Outline(m.Study, m.Paper)
	quoted := map[schemas.Passage]bool{}
	for i, anchor := range outline.Anchors {
		if len(anchor.Passages) == 0 {
			continue
		}
		if first := anchor.Passages[0]; quoted[first] || len(quoted) < maxOutlineQuotes {
			if outline.Anchors[i] = m.cutter.keep(anchor, false); !outline.Anchors[i].IsWithheld() {
				quoted[first] = true
			}
		} else {
			outline.Anchors[i].Passages = nil
		}
	}
	shortenNames(&outline.Study)
	m.made.Outline = outline
}

// shortenNames leaves out the headings of tables, and cuts whatever else is in the paper's words.
func shortenNames(study *schemas.Study) {
	short := func(names ...*string) {
		for _, name := range names {
			*name = schemas.ShortLabel(*name)
		}
	}
	lists.Edit(&study.Arms, func(arm *schemas.Arm) { short(&arm.Name, &arm.Dose) })
	lists.Edit(&study.Analysis, func(stated *schemas.StatedAnalysis) { short(&stated.AppliesTo) })
	lists.Edit(&study.Outcomes, func(outcome *schemas.StudyOutcome) {
		outcome.Timepoints = lists.Map(lists.First(outcome.Timepoints, maxListed), schemas.ShortLabel)
		if short(&outcome.Name, &outcome.Units); outcome.Scale != nil {
			short(&outcome.Scale.Value)
		}
	})
	for i := range study.Tables {
		lists.Edit(&study.Tables[i].Columns, func(column *schemas.StudyColumn) {
			column.Heading = ""
			short(&column.Arm, &column.Time)
		})
	}
}
