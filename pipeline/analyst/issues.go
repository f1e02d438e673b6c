package analyst

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

type issue struct {
	schemas.Issue
	claims []*claim
	// signal names what the issue rests on, for rationales: "causal wording (“causes”) from a cohort study".
	signal string
	// remedy is what would settle the issue.
	remedy string
	// lowers is set when the issue leaves a claim less well supported, and not just a number in doubt.
	lowers bool
	// contradicts is set when one part of the paper does not say what another does.
	contradicts bool
}

func issueID(i *issue) string { return i.ID }

func (i *issue) isMinor() bool { return i.Severity == schemas.SeverityMinor }

// faults are the issues that count against the paper, which a query does not.
func faults(issues []*issue) []*issue {
	return study.Filter(issues, func(i *issue) bool { return !i.IsQuery() })
}

func (i *issue) cited() string { return i.signal + " (" + i.ID + ")" }

func (i *issue) record() schemas.Issue {
	record := i.Issue
	record.ClaimIDs = lists.Map(i.claims, claimID)
	return record
}

func (r *review) findIssues() {
	for _, c := range r.claims {
		c.checks = r.checksOf(c)
	}
	r.issues = lists.Map(groupSlips(r.checks), r.slipIssue)
	if r.whyNotJudged() == "" {
		r.issues = slices.Concat(r.issues, r.causalOverreach(), r.trendsAsFindings())
	}
	slices.SortStableFunc(r.issues, func(a, b *issue) int { return schemas.CompareIssues(a.Issue, b.Issue) })
	for i, found := range r.issues {
		found.ID = idAt("I", i)
		for _, c := range found.claims {
			c.issues = append(c.issues, found)
		}
	}
}

func isInconsistent(check schemas.Check) bool { return check.Status == schemas.Inconsistent }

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
	for _, check := range study.Filter(all, schemas.Check.IsFlagged) {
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

// statisticOf names what was checked. An interval is the same one whatever p-value is printed beside it.
func statisticOf(check schemas.Check) string {
	isBound := func(input schemas.KeyValue) bool { return input.Label == "estimate" || input.Label == "interval" }
	if bounds := study.Filter(check.Inputs, isBound); len(bounds) == 2 {
		return bounds[0].Value + " " + bounds[1].Value
	}
	return check.Reported
}

func (r *review) slipIssue(slips []schemas.Check) *issue {
	first := slips[0]
	kind := checks.MeaningOf(first)
	found := &issue{Issue: schemas.Issue{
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
		if kind.Several != "" && slices.ContainsFunc(slips, func(check schemas.Check) bool { return statisticOf(check) != statisticOf(first) }) {
			found.Title = fmt.Sprintf("%d %s%s", len(slips), kind.Several, r.placeOf(first))
		}
	}
	found.claims = study.Filter(r.claims, func(c *claim) bool {
		return kind.OfStudy && c == r.claims[0] || slices.ContainsFunc(c.checks, func(check schemas.Check) bool {
			return slices.ContainsFunc(slips, func(slip schemas.Check) bool { return slip.ID == check.ID || slip.Covers(check) })
		})
	})
	switch {
	case first.Query:
		r.ask(found, slips, kind)
	case kind.Severity != "":
		found.Severity, found.Impact, found.remedy = kind.Severity, kind.Impact, kind.Remedy
		found.signal, found.lowers = strings.ToLower(kind.One[:1])+kind.One[1:], kind.Lowers || kind.Refutes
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

func (r *review) placeOf(check schemas.Check) string {
	if check.Location.Table != "" {
		return " in " + check.Location.Table
	}
	if i := slices.IndexFunc(r.tables, func(t *exhibit) bool { return t.Block.BlockID == check.Location.BlockID }); i >= 0 {
		return " in " + r.tables[i].name()
	}
	return ""
}

func (r *review) checksOf(c *claim) []schemas.Check {
	return study.Filter(r.checks, func(check schemas.Check) bool {
		return check.Location.BlockID == c.sentence.Block.BlockID && strings.HasSuffix(check.Quote, c.sentence.Raw) ||
			slices.ContainsFunc(c.evidence, func(e *result) bool { return e.holds(check) && (!r.isInDoubt(check) || r.restsOn(c, e, check)) })
	})
}

// restsOn reports whether a failed check of a claim's evidence is surely about that claim. The evidence may be
// only loosely tied to it, or be a row with several results of which the claim uses one.
func (r *review) restsOn(c *claim, e *result, check schemas.Check) bool {
	if e.table == nil {
		return c.isTraced() && (e == c.evidence[0] || r.matchesClosely(c, e)) || e.sentence == c.sentence
	}
	if len(study.Filter(e.checks, func(other schemas.Check) bool { return other.Check == check.Check })) == 1 {
		return true
	}
	used := c.terms.Numbers
	for _, other := range study.Filter(c.evidence, func(other *result) bool { return other.table == nil }) {
		used = study.Union(used, other.terms.Numbers)
	}
	return len(study.Shared(used, r.lexicon.Terms(cue.Split(check.Reported)).Numbers)) >= 2
}

func (e *result) holds(check schemas.Check) bool {
	return slices.ContainsFunc(e.checks, func(own schemas.Check) bool { return own.ID == check.ID })
}

// weigh sets a slip's severity by what it does to the claims that rest on it.
func (r *review) weigh(found *issue, slips []schemas.Check, kind checks.Meaning) {
	crosses := checks.CrossesSignificance(slips[0])
	onCore := slices.ContainsFunc(found.claims, func(c *claim) bool { return c.role.IsCore() })
	claims := wording.List(lists.Map(found.claims, claimID)...)
	found.Severity = schemas.SeverityMinor
	switch {
	case len(found.claims) == 0 && crosses:
		found.Impact = "The numbers fall on opposite sides of 0.05, but none of the claims that were picked out rests on them."
	case len(found.claims) == 0:
		found.Impact = "None of the claims that were picked out rests on these numbers."
	case crosses:
		found.Severity, found.lowers = schemas.SeverityModerate, true
		found.signal = "numbers on opposite sides of 0.05, " + excerpt(slips[0].Reported)
		found.Impact = "Whether the result behind " + claims + " is significant depends on which printed number is right."
		if r.undoesThesis(slips) {
			found.Severity = schemas.SeverityMajor
			found.Impact += " It is the only test that was found behind the thesis."
		}
	case onCore && kind.SizesEffect:
		found.Severity, found.contradicts = schemas.SeverityModerate, slips[0].Check == "abstract"
		found.Impact = "The size of the result behind " + claims + " depends on which printed number is right."
	default:
		found.Impact = "The numbers stand behind " + claims + ". Nothing was found to suggest that the difference changes the conclusion."
	}
}

// undoesThesis reports whether the one test behind a positive thesis is printed as significant and recomputes as not.
func (r *review) undoesThesis(slips []schemas.Check) bool {
	thesis := r.claims[0]
	tested := study.Filter(thesis.evidence, func(e *result) bool { return e.stats.Inferential() })
	if thesis.outcome.found != positive || len(tested) != 1 || len(tested[0].stats.PValues) != 1 ||
		!tested[0].stats.AnySignificant() || thesis.coverage < closeCoverage {
		return false
	}
	return slices.ContainsFunc(slips, func(check schemas.Check) bool { return check.DecisionError && tested[0].holds(check) })
}
