package ask

import (
	"slices"
	"strings"

	"paperaudit/pipeline/paper/thesaurus"

	"paperaudit/internal/lists"
)

// casting is the names that a question's sides are taken to be. A side has several where it fits several doses alike.
type casting struct {
	names [2][]*name
	fit   float64
	// among is how many names there were to pick from.
	among int
}

// leastLead is how much better one name must fit than another.
const leastLead = 0.02

// cast picks from some names that stand side by side. It reports false if a side has none, or no plain best.
func (a *asking) cast(names []*name) (best casting, found bool) {
	fits := [2][]float64{}
	for s := range fits {
		fits[s] = lists.Map(names, func(n *name) float64 { return a.fit(side(s), n) })
	}
	var at [2]int
	for e := range names {
		for c := range names {
			sum := fits[exposure][e] + fits[comparator][c]
			isPlain := sum > fits[exposure][c]+fits[comparator][e]+leastLead && !sameGroup(names[e], names[c])
			if isPlain && min(fits[exposure][e], fits[comparator][c]) >= leastFit && sum > best.fit {
				at, best.fit = [2]int{e, c}, sum
			}
		}
	}
	if best.fit == 0 || a.isBackground(names[at[exposure]], names[at[comparator]]) {
		return best, false
	}
	for s, chosen := range at {
		for i, n := range names {
			isDose := i != at[1-s] && fits[s][i] >= leastFit && a.areDoses(side(s), names[chosen], n)
			if i == chosen || isDose || sameGroup(n, names[chosen]) {
				best.names[s] = append(best.names[s], n)
			} else if i != at[1-s] && fits[s][i] > fits[s][chosen]-leastLead {
				a.tied = []string{names[chosen].label, n.label}
				return best, false
			}
		}
	}
	best.among = len(names)
	return best, true
}

// sameGroup tells "Drug, week 4" and "Drug, week 8" from two doses, which the study model may take for one arm.
func sameGroup(a, b *name) bool {
	isOneArm := a.arm != nil && a.arm == b.arm && !isCourse(a.label) && slices.Equal(untimed(a.label).Except(summaries), untimed(b.label).Except(summaries))
	return a == b || a.inactive == b.inactive && (isOneArm || a.arm == b.arm && len(a.own) > 0 && slices.Equal(a.own, b.own))
}

// areDoses reports whether two names differ only in a dose of which the question says nothing.
func (a *asking) areDoses(s side, first, second *name) bool {
	asked := a.Terms(strings.Join(a.sides[s], " "))
	other, usual := a.Terms(strings.Join(a.sides[1-s], " ")), thesaurus.Stems("standard usual care")
	differing := slices.Concat(first.own.Without(second.own), second.own.Without(first.own))
	isOpen := !slices.ContainsFunc(differing, func(term string) bool { return asked.Has(term) || !thesaurus.IsNumber(term) && !dosing()[term] })
	isNamed := func(n *name) bool {
		return asked.Except(roles).Without(other, usual).ShareIn(n.own, n.given, n.gloss) == 1
	}
	return len(differing) > 0 && isOpen && isNamed(first) && isNamed(second)
}

// isBackground reports whether both arms have the exposure, so that they differ in something else.
func (a *asking) isBackground(e, c *name) bool {
	asked, other := a.Terms(a.sides[exposure][0]).Except(roles), a.Terms(strings.Join(a.sides[comparator], " "))
	return len(asked.Without(other)) > 0 && asked.ShareIn(c.own) == 1 && len(e.own.Without(c.own, asked).Except(dosing)) > 0 && !c.own.Has("non") &&
		!strings.HasPrefix(strings.ToLower(c.label), "no ")
}
