package analyst

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// subjects say what a query of each kind of check is about.
var subjects = map[string]string{
	"p_value": "p-value", "group_comparison": "p-value", "interval": "interval", "percentage": "percentage",
	"grim": "mean", "total": "total", "effect_size": "effect size",
}

// ask words the issue of some queried checks as a question to the authors. Each check's result has named the innocent reason.
func (r *review) ask(found *issue, queried []schemas.Check) {
	first := queried[0]
	subject := cmp.Or(subjects[first.Check], "number")
	found.Kind, found.Severity = schemas.IssueQuery, schemas.SeverityMinor
	found.signal = "a query on " + excerpt(first.Reported)

	results := 1
	for _, place := range found.Places {
		results += lists.OneIf(place.Role == schemas.PlaceSameCause)
	}
	found.Title = "How was this " + subject + " obtained?"
	if results > 1 {
		where := r.placeOf(first)
		if slices.ContainsFunc(found.Places, func(place schemas.Place) bool {
			return place.Role == schemas.PlaceSameCause && place.Location.BlockID != first.Location.BlockID
		}) {
			where = ""
		}
		found.Title = fmt.Sprintf("How were %s%s obtained?", wording.Count(results, subject), where)
	} else if len(strings.Fields(first.Reported)) <= shortQuoteWords {
		found.Title += " " + wording.OneLine(first.Reported)
	}
	found.Description += "\n\nCould the authors say how " + wording.Plural(results, "it was", "they were") + " obtained?"

	found.Impact = "A question, which lowers no rating or score."
	if len(found.claims) > 0 {
		found.Impact += " While it is open, " + wording.List(lists.Map(found.claims, claimID)...) + " cannot be rated strong."
	}
}
