package render

import (
	"slices"
	"strconv"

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
	Checks []checkView
}

type checkView struct {
	// Kind is the name of the kind of check, and Title says the same at more length.
	ID, Kind, Title string
	// KindHref leads to the check's description, if it is one of ours.
	KindHref string
	// Scope is empty for a check within the paper.
	Scope                        string
	Status                       badge
	DecisionError                bool
	Reported, Result, Assumption string
	Inputs                       []schemas.KeyValue
	// Own is set when this program did the arithmetic, and did not take the analyst's word.
	Own    bool
	Quote  quote
	Issues []ref
}

func (v *viewer) checks() checksView {
	own := map[string]bool{}
	for _, id := range v.Audit.OwnCheckIDs {
		own[id] = true
	}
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
			view.Folded = append(view.Folded, checkGroup{checkStatuses.badge(status), count(len(checks), "check"), checks})
		}
	}
	return view
}

func oneIf(set bool) int {
	if set {
		return 1
	}
	return 0
}

func (v *viewer) check(check schemas.Check, own bool) checkView {
	view := checkView{
		ID: check.ID, Kind: label(check.Check), Title: label(check.Check),
		Status: checkStatuses.badge(check.Status), DecisionError: check.DecisionError,
		Reported: check.Reported, Result: check.Result, Assumption: check.Assumption, Inputs: check.Inputs, Own: own,
		Quote: v.quote(check.ID, check.Quote, check.Location), Issues: v.refs(v.citedBy[check.ID]),
	}
	if view.Result == "" && check.Recomputed != nil {
		view.Result = strconv.FormatFloat(*check.Recomputed, 'g', 4, 64)
	}
	if check.Scope != schemas.ScopeInternal {
		view.Scope = words(check.Scope)
	}
	if i := slices.IndexFunc(v.Checks, func(doc schemas.CheckDoc) bool { return doc.ID == check.Check }); i >= 0 {
		view.Title, view.KindHref = v.Checks[i].Title, rootFrom(paperFile(v.Audit.ID, IndexFile))+methodFile+"#"+checkAnchor(check.Check)
	}
	return view
}
