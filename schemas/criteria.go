package schemas

import "slices"

// CriterionAnchor names a criterion among a record's items, and on the pages.
func CriterionAnchor(id string) string { return "criterion-" + id }

// Unlink takes the items that are gone out of the criteria and the primary result. A criterion that loses all its
// items is not found, since nothing is left to show that it is met or that it is a concern. It returns what each lost, by its anchor.
func (a *Assessment) Unlink(isGone func(id string) bool) (lost map[string][]string) {
	if primary := a.PrimaryResult; primary != nil {
		if primary.CheckIDs = slices.DeleteFunc(primary.CheckIDs, isGone); isGone(primary.EvidenceID) {
			a.PrimaryResult = nil
		}
	}
	lost = map[string][]string{}
	for i := range a.Criteria {
		c := &a.Criteria[i]
		if !slices.ContainsFunc(c.ItemIDs, isGone) {
			continue
		}
		if c.Answer == CriterionConcern && isGone(c.ItemIDs[0]) {
			c.Remedy = "" // It was that of the first issue.
		}
		lost[CriterionAnchor(c.ID)] = slices.DeleteFunc(slices.Clone(c.ItemIDs), func(id string) bool { return !isGone(id) })
		if c.ItemIDs = slices.DeleteFunc(c.ItemIDs, isGone); len(c.ItemIDs) == 0 && c.Answer != CriterionNotApplicable {
			c.Answer = CriterionNotFound
		}
	}
	return lost
}

// Criterion returns the criterion with an id, or nil.
func (a *Assessment) Criterion(id string) *Criterion {
	if i := slices.IndexFunc(a.Criteria, func(c Criterion) bool { return c.ID == id }); i >= 0 {
		return &a.Criteria[i]
	}
	return nil
}
