package ask

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
)

// side is the exposure or the comparator.
type side int

const (
	exposure side = iota
	comparator
)

// name is a label that may be a group's, with all that the paper says of that group.
type name struct {
	label string
	arm   *arms.Arm
	// own are the label's terms, given those of the arm's other names, and gloss those of the words that explain it.
	own, given, gloss terms
	inactive          bool
}

var (
	sizeNote = pattern.MustCompile(`[,;]? ?[(\[]?\b[nN] ?[=:] ?[\d, ]*\d[)\]]?|\(\d+\)$|\b95 ?%|\b[nN] ?/ ?N\b`)
	inPeriod = pattern.MustCompile(` (?:phase|period|session|clusters)$`)
	initials = map[string]string{"I": "Intervention", "C": "Control"}
)

// armOf is nil for a label that names no arm, or names one only among other things.
func (a *asking) armOf(label string) *arms.Arm {
	arm, known := a.armsByLabel[label]
	if !known {
		if arm = a.Arms().InHeading(label); arm == nil && initials[label] != "" {
			arm = a.Arms().InHeading(initials[label])
		} else if arm == nil && inPeriod.MatchString(label) {
			arm = a.Arms().InHeading(inPeriod.ReplaceAllString(label, " group"))
		} else if inner := brackets.FindString(label); arm == nil && groupLike.MatchString(inner) {
			arm = a.Arms().InHeading(inner[1 : len(inner)-1])
		}
		a.armsByLabel[label] = arm
	}
	return arm
}

func (a *asking) nameOf(label string, arm *arms.Arm) *name {
	if known := a.names[nameKey{label, arm}]; known != nil {
		return known
	}
	bare := strings.TrimSpace(sizeNote.ReplaceAllString(label, ""))
	n := &name{label: bare, arm: arm, own: a.Terms(bare).Except(roles), inactive: inactive.In(cue.Split(a.Spell(bare)))}
	wordings := []string{arms.GroupIn(bare)}
	if arm != nil {
		if len(n.own) == 0 {
			n.own = a.Terms(arms.GroupIn(bare)) // "Group I"
		}
		wordings = append(wordings, arm.Wordings()...)
		n.given = a.Terms(arm.Label() + " " + arm.Dose + " " + strings.Join(arm.Wordings(), " "))
		n.inactive = n.inactive && (arm.IsControl() || !adds.MatchString(bare)) || arm.IsControl() && (arm.Name == "" || inactive.In(cue.Split(arm.Name)))
	}
	if arm != nil || groupLike.MatchString(bare) {
		n.gloss = a.Terms(a.glossOf(wordings))
	}
	a.names[nameKey{label, arm}] = n
	return n
}

// named is the name of a label, with the arm that it stands for, if any.
func (a *asking) named(label string) *name { return a.nameOf(label, a.armOf(label)) }

var adds = pattern.MustCompile(`(?i)\+| (?:plus|and|with) `)

var groupLike = pattern.MustCompile(`(?i:\b(?:group|arm)\b)|^[A-Z][A-Z\d -]{0,6}$`)

type nameKey struct {
	label string
	arm   *arms.Arm
}

// leastFit is the fit below which a name is not taken for a side.
const leastFit = 0.4

// fit is how well a name answers to the best of a side's wordings.
func (a *asking) fit(s side, n *name) (best float64) {
	other := a.Terms(strings.Join(a.sides[1-s], " "))
	for _, wording := range a.sides[s] {
		best = max(best, a.fitOf(s, wording, other, n))
	}
	return best
}

func (a *asking) fitOf(s side, wording string, other terms, n *name) float64 {
	const shared, byArm, byGloss, byRole, precisionWeight, wellAttested = 0.25, 0.9, 0.7, 0.6, 0.5, 0.7
	asked, text := a.Terms(wording).Except(roles), cue.Split(a.Spell(wording))
	if differInDose(text, cue.Split(n.label+" "+n.dose())) {
		return 0
	}
	var found, total float64
	for _, term := range asked {
		weight := 1.0
		if other.Has(term) || treated()[term] && len(asked) > 1 {
			weight = shared
		}
		total += weight
		found += weight * max(weigh(n.own.Has(term), 1), weigh(n.given.Has(term), byArm), weigh(n.gloss.Has(term), byGloss))
	}
	specific, own := asked.Except(treated), n.own.Except(treated)
	isAttested := specific.ShareIn(a.summary) >= wellAttested
	fit := found/max(total, shared) + precisionWeight*n.own.ShareIn(asked)
	// "Vitamin D" is not "vitamin C".
	if len(own.Without(asked)) > 0 && len(specific.Without(n.own, n.given, n.gloss, a.summary, other)) > 0 && !isAttested {
		fit = 0
	}
	if n.own.Has("non") && !asked.Has("non") && own.ShareIn(asked) > 0 {
		fit = 0
	}
	isControl := n.inactive || n.arm != nil && n.arm.IsControl()
	// In "exercise and usual care" against "usual care", only the second is a control.
	wantsControl := inactive.In(text.WithoutAsides()) && (s == comparator || !inactive.In(cue.Split(a.Spell(a.sides[comparator][0]))))
	switch {
	case wantsControl && (n.inactive && !a.hasActiveName(n) || isControl && asked.Has("control")):
		return fit + byRole
	case wantsControl:
		return fit / 2
	case s == comparator && isControl && len(own.Without(terms{"control"})) == 0 && a.isDescribed(specific) && len(a.Arms().Arms) == 2 && !a.hasActiveName(n):
		return max(fit, leastFit+fit/2)
	case n.inactive || isControl && fit < 1:
		return fit * byArm
	case !isControl && (len(specific) == 0 && n.arm != nil || a.standsFor(n, specific)):
		return max(fit, leastFit+fit/2)
	}
	return fit
}

func weigh(holds bool, weight float64) float64 { return weight * float64(lists.OneIf(holds)) }

// hasActiveName tells a "control" that is another treatment.
func (a *asking) hasActiveName(n *name) bool {
	return n.arm != nil && n.arm.Name != "" && slices.Equal(n.own, terms{"control"}) && !inactive.In(cue.Split(n.arm.Name+" "+strings.Join(n.gloss, " "))) &&
		a.Terms(n.arm.Name).ShareIn(a.title) > 0.5
}

// standsFor reports whether a label such as "intervention" is of what the paper says that it tests.
func (a *asking) standsFor(n *name, asked terms) bool {
	const most = 0.6
	isGeneric := len(n.own) > 0 && len(n.own.Except(treated)) == 0
	if n.arm == nil || n.arm.Unnamed {
		return isGeneric && (asked.ShareIn(a.title, a.aims) >= most || a.isDescribed(asked))
	}
	// A title that names the arm and the question's words too may have those for the setting.
	if named := a.Terms(n.arm.Name).Except(treated); named.ShareIn(a.title) >= most {
		return isGeneric && a.isDescribed(asked)
	}
	return len(a.Arms().Arms) == 2 && (asked.ShareIn(a.title) >= most || isGeneric && (asked.ShareIn(a.aims) >= most || a.isDescribed(asked)))
}

func differInDose(a, b cue.Text) bool {
	amounts := func(text cue.Text) (found terms) {
		for match := range arms.Doses.All(text) {
			found = append(found, text.At(match.From)+text.At(match.From+1))
		}
		return found
	}
	first, second := amounts(a), amounts(b)
	return len(first) > 0 && len(second) > 0 && first.ShareIn(second) == 0
}

func (n *name) dose() string {
	if n.arm == nil {
		return ""
	}
	return n.arm.Dose
}
