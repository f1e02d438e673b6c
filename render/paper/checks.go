package paper

import (
	"bytes"
	"errors"
	"image/png"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// checksView leads with the inconsistent checks. A paper may have hundreds of others, which are folded.
type checksView struct {
	Total        int
	Run          bool
	Inconsistent []checkView
	Folded       []folded[checkSeries]
}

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
	Inputs           []schemas.KeyValue
	// Spot is nil when there is no picture, and Unpictured is set if a PDF should have given one.
	Spot       *spot
	Unpictured bool
	Issues     []view.Ref
}

func (v *viewer) checks() checksView {
	byStatus := map[schemas.CheckStatus][]checkView{}
	for _, check := range v.record.VerificationChecks {
		byStatus[check.Status] = append(byStatus[check.Status], v.check(check))
	}
	shown := checksView{
		Total: len(v.record.VerificationChecks), Run: v.Audit.ChecksRun, Inconsistent: byStatus[schemas.Inconsistent],
	}
	// A wrong decision matters more than a slip in a digit.
	slices.SortStableFunc(shown.Inconsistent, func(a, b checkView) int { return lists.OneIf(b.DecisionError) - lists.OneIf(a.DecisionError) })
	for _, status := range view.CheckOrder {
		if checks := byStatus[status]; len(checks) > 0 && status != schemas.Inconsistent {
			count := wording.Count(len(checks), "check")
			shown.Folded = append(shown.Folded, folded[checkSeries]{view.CheckStatuses.Badge(status), count, seriesOf(checks)})
		}
	}
	return shown
}

func seriesOf(checks []checkView) []checkSeries {
	lists.Edit(&checks, func(check *checkView) {
		// The quote is a click away, and among hundreds of rows the page is place enough.
		if page, _, _ := strings.Cut(check.Quote.Place, ", "); strings.HasPrefix(page, "p. ") {
			check.Quote.Place = page
		}
	})
	alike := lists.Groups(checks, func(check checkView) checkKind { return check.checkKind })
	return lists.Map(alike, func(checks []checkView) checkSeries { return checkSeries{checks[0].checkKind, checks} })
}

func (v *viewer) check(check schemas.Check) checkView {
	own := slices.Contains(v.Audit.OwnCheckIDs, check.ID)
	shown := checkView{
		item: v.item(check.ID, check.Quote, check.Location), Issues: v.refs(v.citedBy[check.ID]),
		checkKind: checkKind{Title: view.Label(check.Check), Assumption: check.Assumption, Own: own},
		Status:    view.CheckStatuses.Badge(check.Status), DecisionError: check.DecisionError,
		Reported: check.Reported, Result: check.Result, Inputs: check.Inputs, Spot: v.spots[check.ID],
	}
	shown.Unpictured = shown.Spot == nil && v.Audit.Paper != nil && v.Audit.Paper.Source.Format == schemas.FormatPDF
	if shown.Result == "" && check.Recomputed != nil {
		shown.Result = strconv.FormatFloat(*check.Recomputed, 'g', 4, 64)
	}
	if check.Scope != schemas.ScopeInternal {
		shown.Scope = view.Words(check.Scope)
	}
	if i := slices.IndexFunc(v.site.Checks, func(doc schemas.CheckDoc) bool { return doc.ID == check.Check }); i >= 0 {
		shown.Title = v.site.Checks[i].Title
		shown.Href = view.RootFrom(v.file(view.IndexFile)) + view.MethodFile + "#" + view.CheckAnchor(check.Check)
	}
	return shown
}

// spot is a picture of the place where a check's numbers are printed.
type spot struct {
	Href          string
	Width, Height int
}

// writeSpots pictures the inconsistent checks. One that cannot be pictured is still shown, and says so.
func (v *viewer) writeSpots() (err error) {
	for _, check := range v.record.VerificationChecks {
		data := v.Audit.Pictures[check.ID]
		if size, broken := png.DecodeConfig(bytes.NewReader(data)); broken == nil && check.Status == schemas.Inconsistent {
			name := view.SpotFile(check.ID)
			v.spots[check.ID] = &spot{Href: name, Width: size.Width, Height: size.Height}
			err = errors.Join(err, v.site.Write(v.file(name), data))
		}
	}
	return err
}
