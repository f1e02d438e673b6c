package analyst

import (
	"fmt"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/schemas"
)

// ask words the issue of some queried checks as a question to the authors. Each check's result has named the innocent reason.
func (r *review) ask(found *issue, queried []schemas.Check, kind checks.Meaning) {
	first := queried[0]
	found.Kind, found.Severity = schemas.IssueQuery, schemas.SeverityMinor
	found.signal = "a query on " + excerpt(first.Reported)

	results := 1
	for _, place := range found.Places {
		results += lists.OneIf(place.Role == schemas.PlaceSameCause)
	}
	found.Title = kind.Question
	if results > 1 {
		found.Title += fmt.Sprintf(" (%d places)", results)
	} else if len(strings.Fields(first.Reported)) <= shortQuoteWords && !kind.OfStudy {
		found.Title += " " + wording.OneLine(first.Reported)
	}
	found.Description += "\n\nCould the authors clarify this?"

	found.Impact = "A question, which lowers no rating or score."
	if len(found.claims) > 0 {
		found.Impact += " While it is open, " + wording.List(lists.Map(found.claims, claimID)...) + " cannot be rated strong."
	}
}
