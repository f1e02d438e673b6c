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

// question words a query. Its reason is the commonest innocent one for that kind of check.
type question struct{ subject, reason string }

var (
	anyQuestion = question{"number", "the numbers may come from different analyses"}
	questions   = map[string]question{
		"p_value":          {"p-value", "it may have been corrected, or come from another test than the one beside it"},
		"interval":         {"interval", "the estimate, the interval and the p-value may be on different scales, or come from different methods"},
		"percentage":       {"percentage", "it may be a share of another total, such as those with data"},
		"grim":             {"mean", "some values may be missing, or the score may not be a whole number"},
		"total":            {"total", "some people may be counted twice, or not at all"},
		"group_comparison": {"p-value", "the test may have been adjusted, or run on other figures than those printed"},
		"effect_size":      {"effect size", "it may follow another formula"},
		"impossible_value": {"value", "it may be on another scale than it seems"},
		"abstract":         {"number", "the abstract and the body may report different analyses"},
	}
)

// ask words the issue of some queried checks as a question to the authors.
func (r *review) ask(found *issue, queried []schemas.Check) {
	first := queried[0]
	asked := cmp.Or(questions[first.Check], anyQuestion)
	found.Kind, found.Severity = schemas.IssueQuery, schemas.SeverityMinor
	found.signal = "a query on " + excerpt(first.Reported)

	results := 1
	for _, place := range found.Places {
		results += lists.OneIf(place.Role == schemas.PlaceSameCause)
	}
	found.Title = "How was this " + asked.subject + " obtained?"
	if results > 1 {
		where := r.placeOf(first)
		if slices.ContainsFunc(found.Places, func(place schemas.Place) bool {
			return place.Role == schemas.PlaceSameCause && place.Location.BlockID != first.Location.BlockID
		}) {
			where = ""
		}
		found.Title = fmt.Sprintf("How were %s%s obtained?", wording.Count(results, asked.subject), where)
	} else if len(strings.Fields(first.Reported)) <= shortQuoteWords {
		found.Title += " " + wording.OneLine(first.Reported)
	}
	found.Description += "\n\nThis need not be a mistake: " + asked.reason + ". Could the authors say how " +
		wording.Plural(results, "it was", "they were") + " obtained?"

	found.Impact = "A question, which lowers no rating or score."
	if len(found.claims) > 0 {
		found.Impact += " While it is open, " + wording.List(each(found.claims, claimID)...) + " cannot be rated strong."
	}
}
