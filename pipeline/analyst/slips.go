package analyst

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/schemas"
)

func checkID(check schemas.Check) string { return check.ID }

// groupSlips gathers the flagged checks that are one matter: repeats of one statistic, or one kind of slip in one table or paragraph.
// A slip that changes significance is never hidden among those that do not, nor an error among queries.
func groupSlips(all []schemas.Check) (groups [][]schemas.Check) {
	type key struct {
		kind, place string
		outcome     schemas.CheckOutcome
		crosses     bool
	}
	index := map[key]int{}
	flagged := lists.Filter(all, schemas.Check.IsFlagged)
	slices.SortStableFunc(flagged, func(a, b schemas.Check) int { return lists.OneIf(a.Query) - lists.OneIf(b.Query) })
	for _, check := range flagged {
		if at := slices.IndexFunc(groups, func(group []schemas.Check) bool { return sharesNumbers(group, check) }); at >= 0 {
			groups[at] = append(groups[at], check)
			continue
		}
		crosses := checks.CrossesSignificance(check)
		byBlock, byPrint := key{check.Check, check.Location.BlockID, check.Outcome(), crosses}, key{check.Check, statisticOf(check), check.Outcome(), crosses}
		if checks.MeaningOf(check).Several == "" {
			byBlock.place = "anywhere"
		}
		at, known := index[byPrint]
		if !known && byBlock.place != "" {
			at, known = index[byBlock]
		}
		if !known {
			at, groups = len(groups), append(groups, nil)
		}
		index[byBlock], index[byPrint], groups[at] = at, at, append(groups[at], check)
	}
	return groups
}

// sharesNumbers reports whether a check of another kind is about the very numbers that some slips are. It is then the same slip, seen twice.
func sharesNumbers(slips []schemas.Check, check schemas.Check) bool {
	return slices.ContainsFunc(slips, func(slip schemas.Check) bool {
		isOfStudy := slip.Concern || check.Concern || checks.MeaningOf(check).OfStudy || checks.CrossesSignificance(check) && !checks.CrossesSignificance(slips[0])
		return slip.Check != check.Check && slip.Quote == check.Quote && !isOfStudy && slices.ContainsFunc(slip.Marks, func(a schemas.Mark) bool {
			return slices.ContainsFunc(check.Marks, func(b schemas.Mark) bool { return a[0] < b[1] && b[0] < a[1] })
		})
	})
}

// statisticOf names what was checked. An interval is the same one whatever p-value is printed beside it.
func statisticOf(check schemas.Check) string {
	isBound := func(input schemas.KeyValue) bool { return input.Label == "estimate" || input.Label == "interval" }
	if bounds := lists.Filter(check.Inputs, isBound); len(bounds) == 2 {
		return bounds[0].Value + " " + bounds[1].Value
	}
	return check.Reported
}

func (r *review) slipIssue(slips []schemas.Check) *issue {
	first := slips[0]
	kind := checks.MeaningOf(first)
	found := &issue{rule: first.Check, ofStudy: kind.OfStudy, crosses: checks.CrossesSignificance(first), Issue: schemas.Issue{
		Title: kind.One, Description: prose.Literal(first.Result), Kind: first.Outcome().IssueKind(), Places: placesOf(slips),
		Category: kind.Category, Location: first.Location, Quote: first.Quote, CheckIDs: lists.Map(slips, checkID),
	}}
	if len(strings.Fields(first.Reported)) <= shortQuoteWords && !first.Concern {
		found.Title += ": " + shorten(first.Reported, shortQuoteWords)
	}
	found.signal = "numbers that disagree, " + excerpt(first.Reported)
	found.remedy = "Check " + someIDs(found.CheckIDs) + " against the original analysis."
	if len(slips) > 1 {
		const mostListed = 8
		lines := lists.Map(lists.First(slips, mostListed), func(check schemas.Check) string { return "- " + check.ID + ": " + prose.Literal(check.Result) })
		found.Description = strings.Join(lines, "\n")
		if len(slips) > mostListed {
			found.Description += fmt.Sprintf("\n- %d more, listed with the checks.", len(slips)-mostListed)
		}
		alike := lists.Filter(slips, func(check schemas.Check) bool { return check.Check == first.Check })
		if distinct := len(lists.Groups(alike, statisticOf)); kind.Several != "" && distinct > 1 {
			found.Title = fmt.Sprintf("%d %s%s", distinct, kind.Several, placeOf(first))
		}
	}
	// A trial's thesis rests on its treatment, and is not known to rest on a model of predictors.
	isOfThesis := kind.OfStudy && (first.Check != "selection" || !r.paper.Design.Kind.Intervenes())
	found.claims = lists.Filter(r.claims, func(c *claim) bool {
		return isOfThesis && c == r.claims[0] || slices.ContainsFunc(c.checks, func(check schemas.Check) bool {
			return slices.ContainsFunc(slips, func(slip schemas.Check) bool { return slip.ID == check.ID || slip.Covers(check) })
		})
	})
	switch {
	case first.Query:
		r.ask(found, slips, kind)
	case kind.Severity != "":
		found.Severity, found.Impact, found.remedy = kind.Severity, kind.Impact, kind.Remedy
		found.signal = strings.ToLower(kind.One[:1]) + kind.One[1:]
		found.lowered = lists.Filter(found.claims, func(c *claim) bool {
			return kind.Lowers || kind.Refutes || kind.Biases && c.claimsEffect() && !r.primary.null
		})
		if kind.Refutes {
			found.refuted = found.claims
		}
	default:
		r.weigh(found, slips, kind)
	}
	return found
}

// placesOf lists, once each, the passages that some slips rest on besides the first one's own.
func placesOf(slips []schemas.Check) (places []schemas.Place) {
	listed := map[string]bool{}
	add := func(place schemas.Place) {
		if key := fmt.Sprint(place.Location, place.Quote, place.Marks); !listed[key] && !place.IsOf(slips[0]) {
			listed[key], places = true, append(places, place)
		}
	}
	for _, slip := range slips {
		own := schemas.Place{Role: schemas.PlaceSameCause, Location: slip.Location, Quote: slip.Quote, Marks: slip.Marks}
		if statisticOf(slip) == statisticOf(slips[0]) {
			own.Role = schemas.PlaceRepeat
		}
		for _, place := range append([]schemas.Place{own}, slip.Places...) {
			add(place)
		}
	}
	return places
}

// isInDoubt reports whether a check is flagged, or fails for the cause of one that is.
func (r *review) isInDoubt(check schemas.Check) bool {
	return check.IsFlagged() ||
		check.Status == schemas.NotCheckable && slices.ContainsFunc(r.checks, func(other schemas.Check) bool { return other.Covers(check) })
}

func placeOf(check schemas.Check) string {
	if place := wording.Join(" of ", check.Location.Table, check.Location.File); place != "" {
		return " in " + place
	}
	return ""
}
