package render

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/schemas"
)

// checksView leads with the inconsistent checks. A paper may have hundreds of others, which are folded.
type checksView struct {
	Total        int
	Run          bool
	Inconsistent []checkView
	Folded       []checkGroup
}

type checkGroup struct {
	Status badge
	Count  string
	Series []checkSeries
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
	ID string
	checkKind
	Status           badge
	DecisionError    bool
	Reported, Result string
	Inputs           []schemas.KeyValue
	// Spot is nil when there is no picture, and Unpictured is set if a PDF should have given one.
	Spot        *spot
	Unpictured  bool
	Quote       quote
	Issues      []ref
	Corrections []correctionView
}

func (v *viewer) checks() checksView {
	own := setOf(v.Audit.OwnCheckIDs)
	byStatus := map[schemas.CheckStatus][]checkView{}
	for _, check := range v.record.VerificationChecks {
		byStatus[check.Status] = append(byStatus[check.Status], v.check(check, own[check.ID]))
	}
	view := checksView{
		Total: len(v.record.VerificationChecks), Run: v.Audit.ChecksRun, Inconsistent: byStatus[schemas.Inconsistent],
	}
	// A wrong decision matters more than a slip in a digit.
	slices.SortStableFunc(view.Inconsistent, func(a, b checkView) int { return oneIf(b.DecisionError) - oneIf(a.DecisionError) })
	for _, status := range checkOrder {
		if checks := byStatus[status]; len(checks) > 0 && status != schemas.Inconsistent {
			view.Folded = append(view.Folded, checkGroup{checkStatuses.badge(status), count(len(checks), "check"), seriesOf(checks)})
		}
	}
	return view
}

func seriesOf(checks []checkView) (series []checkSeries) {
	position := map[checkKind]int{}
	for _, check := range checks {
		if _, met := position[check.checkKind]; !met {
			position[check.checkKind], series = len(series), append(series, checkSeries{checkKind: check.checkKind})
		}
		// The quote is a click away, and among hundreds of rows the page is place enough.
		if page, _, more := strings.Cut(check.Quote.Place, ", "); more && strings.HasPrefix(page, "p. ") {
			check.Quote.Place = page
		}
		own := &series[position[check.checkKind]]
		own.Checks = append(own.Checks, check)
	}
	return series
}

func oneIf(set bool) int {
	if set {
		return 1
	}
	return 0
}

func (v *viewer) check(check schemas.Check, own bool) checkView {
	view := checkView{
		ID: check.ID, checkKind: checkKind{Title: label(check.Check), Assumption: check.Assumption, Own: own},
		Status: checkStatuses.badge(check.Status), DecisionError: check.DecisionError,
		Reported: check.Reported, Result: check.Result, Inputs: check.Inputs, Spot: v.spots[check.ID],
		Quote: v.quote(check.ID, check.Quote, check.Location), Issues: v.refs(v.citedBy[check.ID]), Corrections: v.corrected[check.ID],
	}
	view.Unpictured = view.Spot == nil && v.Audit.Paper != nil && v.Audit.Paper.Source.Format == schemas.FormatPDF
	if view.Result == "" && check.Recomputed != nil {
		view.Result = strconv.FormatFloat(*check.Recomputed, 'g', 4, 64)
	}
	if check.Scope != schemas.ScopeInternal {
		view.Scope = words(check.Scope)
	}
	if i := slices.IndexFunc(v.Checks, func(doc schemas.CheckDoc) bool { return doc.ID == check.Check }); i >= 0 {
		view.Title, view.Href = v.Checks[i].Title, rootFrom(paperFile(v.Audit.ID, IndexFile))+methodFile+"#"+checkAnchor(check.Check)
	}
	return view
}
