package ask

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
)

var beforeAndAfter = cue.Of(`before and after, pre and|to post*, pre ~4 to post*`)

// isOverTime reports whether a study without groups sets one time against another.
func (a *asking) isOverTime() bool {
	hasGroups := slices.ContainsFunc(a.Sizes(), func(size flow.Size) bool { return size.Arm != nil })
	return !hasGroups && slices.ContainsFunc(a.Tables, func(t *table.Table) bool { return beforeAndAfter.In(cue.Split(t.Block.Caption)) })
}

// asksForBaseline reports whether the comparator is a time, and no arm.
func (a *asking) asksForBaseline() bool {
	when, _ := observed.WhenIn(a.sides[comparator][0])
	return when.Baseline
}

// periods pairs each figure at baseline with the later ones of the same group.
// Unless the question asks for that, it is the control only where some later sample is the larger, and so is of other subjects.
func (a *asking) periods() (found []*candidate) {
	for _, t := range a.TypedTables() {
		found = append(found, a.periodsIn(t)...)
	}
	a.findBases(found)
	if a.asksForBaseline() {
		return found
	}
	growth := func(c *candidate) int { return c.parts[exposure][0].N - c.parts[comparator][0].N }
	if !slices.ContainsFunc(found, func(c *candidate) bool { return c.parts[comparator][0].N > 0 && growth(c) > 0 }) {
		return nil
	}
	return slices.DeleteFunc(found, func(c *candidate) bool { return growth(c) == 0 && c.parts[exposure][0].Form != observed.Count })
}

func (a *asking) periodsIn(t *typed.Table) (found []*candidate) {
	cells := observed.InTable(t, a.isGroup)
	labelsOf := func(cell observed.Cell) []string { return slices.Concat(cell.Above, cell.Left) }
	bestFit := 0.0
	for _, before := range cells {
		labels := labelsOf(before)
		at := slices.IndexFunc(labels, isBaseline)
		group, fit := a.exposedGroup(slices.Delete(slices.Clone(labels), max(at, 0), at+1))
		if at < 0 || fit < bestFit {
			continue
		} else if fit > bestFit {
			found, bestFit = nil, fit
		}
		for _, after := range cells {
			others := labelsOf(after)
			if len(others) != len(labels) || !isLater(others[at]) || !slices.Equal(others[:at], labels[:at]) || !slices.Equal(others[at+1:], labels[at+1:]) {
				continue
			}
			isSide := func(label string) bool { return label == others[at] || slices.Contains(group.labels, label) }
			after.Above, after.Left = slices.DeleteFunc(slices.Clone(after.Above), isSide), slices.DeleteFunc(slices.Clone(after.Left), isSide)
			c := a.fromCell(t, after, others[at])
			c.parts[exposure], c.parts[comparator] = []part{{after.Figure, group.at(others[at])}}, []part{{before.Figure, group.at(labels[at])}}
			c.overTime, found = true, append(found, c)
		}
	}
	return found
}

// followed is the one group of a comparison over time. It has no labels in a study without groups.
type followed struct {
	labels []string
	name   name
}

func (f followed) at(period string) *name {
	f.name.label = strings.Join(append(slices.Clone(f.labels), period), ", ")
	return &f.name
}

// exposedGroup picks the labels that name a group. Its fit is below zero if one of them is not the exposure.
func (a *asking) exposedGroup(labels []string) (group followed, fit float64) {
	group.labels = slices.DeleteFunc(labels, func(label string) bool { return !a.isGroup(label) || a.mayName(label) })
	for _, n := range lists.Map(group.labels, a.named) {
		if a.fit(exposure, n) < leastFit {
			return group, -1
		}
		group.name, fit = *n, fit+a.fit(exposure, n)
	}
	return group, fit - weigh(len(group.labels) == 0 && len(a.Arms().Arms) > 1 && !a.isOverTime(), 1)
}

func isBaseline(label string) bool {
	when, _ := observed.WhenIn(label)
	return when.Baseline
}

func isLater(label string) bool {
	when, _ := observed.WhenIn(label)
	return (when.Text != "" || strings.HasPrefix(strings.ToLower(label), "after ")) && !when.Baseline && !typed.Changes.In(cue.Split(label))
}
