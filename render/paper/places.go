package paper

import (
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// maxOpenPlaces is how many further places are shown before the rest are folded.
const maxOpenPlaces = 3

// places are the further passages that an issue or a check rests on.
type places struct {
	Open, Folded []place
	// More counts those that are folded.
	More string
}

type place struct {
	Role  string
	Quote quote
}

func (v *viewer) places(id string, all []schemas.Place) places {
	// A sentence that holds several of the results is shown once, with each of them marked.
	type passage struct {
		role     schemas.PlaceRole
		location schemas.Location
		quote    string
	}
	var shown []place
	at, marks := map[passage]int{}, map[passage][]schemas.Mark{}
	for i, p := range all {
		key := passage{p.Role, p.Location, p.Quote}
		if _, met := at[key]; !met {
			at[key], shown = len(shown), append(shown, place{view.PlaceRoles[p.Role], v.quote(schemas.PlaceID(id, i), p.Quote, p.Location)})
		}
		marks[key] = append(marks[key], p.Marks...)
	}
	for key, i := range at {
		shown[i].Quote.Runs = markedRuns(key.quote, marks[key])
	}
	open := lists.First(shown, maxOpenPlaces)
	return places{Open: open, Folded: shown[len(open):], More: wording.Count(len(shown)-len(open), "more place")}
}

// addQuotations notes what leads a link to a cell, and a further place back to its item.
func (v *viewer) addQuotations() {
	dismissed := &schemas.Record{Issues: v.Audit.Dismissed.Issues, VerificationChecks: v.Audit.Dismissed.Checks}
	var owner string
	for _, q := range slices.Concat(v.record.Quotations(), dismissed.Quotations()) {
		if q.IsPlace {
			v.owners[q.ID] = v.refFromAside(owner)
		} else {
			owner = q.ID
		}
		if q.IsPlace || len(q.Marks) > 0 {
			v.quoted[q.ID] = q
		}
	}
	// An issue has no marks of its own.
	for _, issue := range v.record.Issues {
		for _, id := range issue.CheckIDs {
			if check, marked := v.quoted[id]; marked && *check.Quote == issue.Quote && check.Location.BlockID == issue.Location.BlockID {
				v.quoted[issue.ID] = check
				break
			}
		}
	}
}
