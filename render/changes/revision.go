package changes

import (
	"cmp"
	"fmt"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// numberRow shows numbers that changed. A change without words only counts those that are not listed.
func numberRow(change schemas.Change) changeRow {
	row := changeRow{topic: topicNumbers, urgency: urgentItem, Label: "More", Note: change.Reason}
	if change.Was == nil || change.Now == nil {
		return row
	}
	if row.Label = wording.Shorten(cmp.Or(change.Now.Location.Table, change.Now.Location.Section), view.SectionLength); change.Name != "" {
		row.Label, row.urgency = "Size of "+change.Name, urgentState
	}
	row.Before, row.After = view.Neutral.Badge(change.Before), view.Neutral.Badge(change.After)
	row.Versions = versions(placed("Was", change.Was), "“"+change.Was.Quote+"”", placed("Now", change.Now), "“"+change.Now.Quote+"”")
	return row
}

func placed(when string, words *schemas.Wording) string {
	at, page := words.Location, ""
	if at.Page > 0 {
		page = "page " + view.Optional(at.Page)
	}
	return fmt.Sprintf("%s (%s)", when, wording.Join(", ", at.File, page, view.Section(at)))
}

func revisionSummary(paper schemas.PaperDiff) string {
	counts := map[schemas.ChangeKind]int{}
	for _, change := range paper.Changes {
		counts[change.Kind]++
	}
	numbers := "No number was found to have changed."
	if n := counts[schemas.ChangeNumber]; n > 0 {
		numbers = "Numbers changed in " + wording.Count(n, "passage") + "."
	}
	return fmt.Sprintf("%s Issues and queries: %d new, %d resolved, %d not confirmed as resolved, %d remaining.", numbers, counts[schemas.ChangeIssueNew],
		counts[schemas.ChangeIssueResolved], counts[schemas.ChangeIssueUnconfirmed], counts[schemas.ChangeIssueRemaining]+counts[schemas.ChangeIssueMerged])
}
