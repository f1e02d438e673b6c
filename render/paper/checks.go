package paper

import (
	"bytes"
	"errors"
	"image/png"
	"slices"
	"strconv"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// checksView leads with the flagged checks that no issue has told of. A paper may have hundreds of others, which are folded.
type checksView struct {
	Total   int
	Run     bool
	Flagged []checkView
	// Raised are the flagged checks behind the issues and queries.
	Raised []folded[checkView]
	Tally  string
	Folded []foldedChecks
}

type foldedChecks struct {
	folded[checkSeries]
	Anchor string
	// Abridged is set when print has only some of them.
	Abridged bool
}

func outcomeAnchor(outcome schemas.CheckOutcome) string { return "checks-" + string(outcome) }

// folded is items of one status, behind a line that counts them.
type folded[T any] struct {
	Status view.Badge
	Count  string
	Items  []T
}

// checkSeries is the checks that differ only in their numbers, so that what they share is said once.
type checkSeries struct {
	checkKind
	Checks []checkView
}

type checkKind struct {
	// Title names the kind of check. Href leads to its description, if it is one of ours.
	Title, Href string
	// Scope is empty for a check within the paper.
	Scope, Assumption string
	// Own is set when this program did the arithmetic, and did not take the analyst's word.
	Own bool
}

type checkView struct {
	item
	checkKind
	Status           view.Badge
	DecisionError    bool
	Reported, Result string
	Inputs, Working  []schemas.KeyValue
	Places           places
	Against          counterpart
	// CoveredBy is the check that lists this one for the same cause.
	CoveredBy []view.Ref
	// ResultLabel leads up to the result.
	ResultLabel string
	// Spot is nil when there is no picture, and Unpictured is set if a PDF should have given one.
	Spot       *spot
	Unpictured bool
	Issues     []view.Ref
	// Kept is set on one that is printed even though it is folded.
	Kept bool
}

func (v *viewer) checks() checksView {
	all := v.record.VerificationChecks
	covering := slices.DeleteFunc(slices.Clone(all), func(check schemas.Check) bool { return !check.IsFlagged() || len(check.Places) == 0 })
	byOutcome := map[schemas.CheckOutcome][]checkView{}
	cited := v.citedChecks()
	for _, check := range all {
		shown := v.check(check)
		shown.Kept = cited[check.ID] || check.Outcome() == schemas.OutcomeNotCheckable || len(shown.Issues)+len(shown.Corrections) > 0
		if at := slices.IndexFunc(covering, func(other schemas.Check) bool { return other.Covers(check) }); at >= 0 && check.Quote != "" {
			shown.CoveredBy = []view.Ref{v.ref(covering[at].ID)}
		}
		byOutcome[check.Outcome()] = append(byOutcome[check.Outcome()], shown)
	}
	// A wrong decision matters more than a slip in a digit.
	slices.SortStableFunc(byOutcome[schemas.OutcomeInconsistent], func(a, b checkView) int {
		return lists.OneIf(b.DecisionError) - lists.OneIf(a.DecisionError)
	})
	shown := checksView{Total: len(all), Run: v.Audit.ChecksRun, Tally: checkTally(v.summary.Results)}
	for _, outcome := range schemas.CheckOutcomes() {
		if checks := byOutcome[outcome]; outcome.IssueKind() != "" {
			shown.addFlagged(checks)
		} else if len(checks) > 0 {
			shown.Folded = append(shown.Folded, foldedChecks{
				folded[checkSeries]{view.OutcomeBadge(outcome), wording.Count(len(checks), "check"), seriesOf(checks)},
				outcomeAnchor(outcome), slices.ContainsFunc(checks, func(check checkView) bool { return !check.Kept }),
			})
		}
	}
	return shown
}

// addFlagged takes the checks of one outcome.
func (c *checksView) addFlagged(checks []checkView) {
	raised, rest := lists.Split(checks, func(check checkView) bool { return len(check.Issues) > 0 && len(check.Corrections) == 0 })
	c.Flagged = append(c.Flagged, rest...)
	if len(raised) > 0 {
		c.Raised = append(c.Raised, folded[checkView]{raised[0].Status, wording.Count(len(raised), "check") + ", raised above", raised})
	}
}

var checkMention = pattern.MustCompile(`\bV\d+\b`)

// citedChecks are those that a rating, a score or the verdict rests on.
func (v *viewer) citedChecks() map[string]bool {
	assessment := v.record.Assessment
	reasons := append([]string{assessment.VerdictRationale}, assessment.Strengths...)
	for _, claim := range v.record.Claims {
		reasons = append(reasons, claim.Support.Rationale)
	}
	for _, dimension := range assessment.Scores.Dimensions() {
		reasons = append(reasons, dimension.Score.Rationale)
	}
	for _, criterion := range assessment.Criteria {
		reasons = append(reasons, criterion.ItemIDs...)
	}
	if assessment.PrimaryResult != nil {
		reasons = append(reasons, assessment.PrimaryResult.CheckIDs...)
	}
	cited := map[string]bool{}
	for _, reason := range reasons {
		for _, id := range checkMention.FindAllString(reason, -1) {
			cited[id] = true
		}
	}
	return cited
}

func seriesOf(checks []checkView) []checkSeries {
	lists.Edit(&checks, func(check *checkView) {
		// The quote is a click away, and among hundreds of rows the page and the table are place enough.
		check.Quote.placeBriefly()
	})
	alike := lists.Groups(checks, func(check checkView) checkKind { return check.checkKind })
	return lists.Map(alike, func(checks []checkView) checkSeries { return checkSeries{checks[0].checkKind, checks} })
}

func (v *viewer) check(check schemas.Check) checkView {
	shown := checkView{
		item: v.item(check.ID, check.Quote, check.Location), Issues: v.refs(v.citedBy[check.ID]),
		checkKind: v.kindOf(check),
		Status:    view.OutcomeBadge(check.Outcome()), ResultLabel: resultLabel(check),
		DecisionError: check.DecisionError && check.Status == schemas.Inconsistent, Working: view.Steps(check), Places: v.places(check.ID, check.Places),
		Reported: check.Reported, Result: check.Result, Spot: v.spots[check.ID], Against: v.counterpartOf(check),
	}
	// A place names its own row and column.
	shown.Inputs = slices.DeleteFunc(slices.Clone(check.Inputs), func(input schemas.KeyValue) bool {
		return check.IsFlagged() && (input.Label == "row" && check.Location.Row != "" || input.Label == "column" && check.Location.Column != "")
	})
	shown.Unpictured = shown.Spot == nil && v.Audit.Paper != nil && v.Audit.Paper.Source.Format == schemas.FormatPDF
	if shown.Result == "" && check.Recomputed != nil {
		shown.Result = strconv.FormatFloat(*check.Recomputed, 'g', 4, 64)
	}
	return shown
}

func (v *viewer) kindOf(check schemas.Check) checkKind {
	kind := checkKind{Title: view.Label(check.Check), Assumption: check.Assumption, Own: slices.Contains(v.Audit.OwnCheckIDs, check.ID)}
	if check.Scope != schemas.ScopeInternal {
		kind.Scope = view.Words(check.Scope)
	}
	if i := slices.IndexFunc(v.site.Checks, func(doc schemas.CheckDoc) bool { return doc.ID == check.Check }); i >= 0 {
		kind.Title, kind.Href = v.site.Checks[i].Title, v.methodLink(view.CheckAnchor(check.Check))
	}
	return kind
}

func resultLabel(check schemas.Check) string {
	switch {
	case check.Outcome() == schemas.OutcomeQuery:
		return "Why we ask"
	case check.Outcome() == schemas.OutcomeConcern, check.Status == schemas.Inconsistent && check.Recomputed == nil:
		return "Found"
	}
	return "Recomputed"
}

// phoneColumn is the width of the text on a phone, in pixels.
const phoneColumn = 360

// spot is a picture of the place where a check's numbers are printed.
type spot struct {
	Href          string
	Width, Height int
	// Wide is set when a phone shows only part of it.
	Wide bool
}

// writeSpots pictures the flagged checks. One that cannot be pictured is still shown, and says so.
func (v *viewer) writeSpots() (err error) {
	for _, check := range v.record.VerificationChecks {
		data := v.Audit.Pictures[check.ID]
		if size, broken := png.DecodeConfig(bytes.NewReader(data)); broken == nil && check.IsFlagged() {
			name := view.SpotFile(check.ID)
			v.spots[check.ID] = &spot{Href: name, Width: size.Width, Height: size.Height, Wide: size.Width > phoneColumn}
			err = errors.Join(err, v.site.Write(v.file(name), data))
		}
	}
	return err
}
