package paper

import (
	"html/template"
	"slices"

	"paperaudit/render/view"
	"paperaudit/schemas"
)

type criterionView struct {
	// Href leads to its description, if it is one of ours.
	Anchor, Title, Href string
	Answer              view.Badge
	// Finding is the title of the issue that stands against it.
	Finding          string
	Quote            quote
	Items, Dismissed []view.Ref
	Remedy           template.HTML
}

type biasView struct {
	criterionView
	Domain string
	Light  view.Light
	// Unsettled is set when the paper's words on it give no answer.
	Unsettled bool
}

// checklists has the criteria of each dimension.
func (v *viewer) checklists() map[string][]criterionView {
	items, isShown := map[string]schemas.Item{}, map[string]bool{}
	for _, item := range v.record.Items() {
		items[item.ID] = item
	}
	byDimension := map[string][]criterionView{}
	for _, c := range v.record.Assessment.Criteria {
		shown := v.criterion(c)
		// The thesis answers several criteria, each of which has more to show in its other item.
		quoted := slices.DeleteFunc(slices.Clone(c.ItemIDs), func(id string) bool { return items[id].Location == nil })
		if len(quoted) > 0 {
			item := items[quoted[max(0, slices.IndexFunc(quoted, func(id string) bool { return id[0] != 'C' || !isShown[id] }))]]
			shown.Quote, isShown[item.ID] = v.quote(item.ID, item.Quote, *item.Location), true
		}
		byDimension[c.Dimension] = append(byDimension[c.Dimension], shown)
	}
	return byDimension
}

func (v *viewer) criterion(c schemas.Criterion) criterionView {
	anchor := schemas.CriterionAnchor(c.ID)
	shown := criterionView{
		Anchor: anchor, Title: c.Title, Answer: view.Answers.Badge(c.Answer), Remedy: v.prose(c.Remedy),
		Items: v.refs(c.ItemIDs), Dismissed: v.refs(v.Audit.Dismissed.CitedBy[anchor]),
	}
	if slices.ContainsFunc(v.site.Criteria, func(doc schemas.CriterionDoc) bool { return doc.ID == c.ID }) {
		shown.Href = v.methodLink(anchor)
	}
	if i := slices.IndexFunc(v.record.Issues, func(issue schemas.Issue) bool { return slices.Contains(c.ItemIDs, issue.ID) }); i >= 0 {
		shown.Finding = v.record.Issues[i].Title
	}
	switch {
	case c.Answer != schemas.CriterionNotFound:
	case len(c.ItemIDs) > 0:
		shown.Answer = view.FallsShort
	case len(shown.Dismissed) > 0:
		shown.Answer.Label = "Dismissed"
	}
	return shown
}

// bias is nil for anything but a trial.
func (v *viewer) bias(checklists map[string][]criterionView) (rows []biasView) {
	for i, risk := range v.summary.Results.Risks {
		domain := view.BiasDomains[i]
		criterion := v.record.Assessment.Criterion(domain.Criterion)
		listed := checklists[criterion.Dimension]
		shown := listed[slices.IndexFunc(listed, func(c criterionView) bool { return c.Anchor == schemas.CriterionAnchor(criterion.ID) })]
		rows = append(rows, biasView{shown, domain.Name, view.Lights[risk], risk == view.NoInformation && len(shown.Items) > 0})
	}
	return rows
}

func (v *viewer) methodLink(anchor string) string {
	return view.RootFrom(v.file(view.IndexFile)) + view.MethodFile + "#" + anchor
}
