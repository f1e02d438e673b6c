package shown

import (
	"cmp"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
)

// Beside is a significant change within an arm, or in a subgroup, with the null comparison of the arms on the same outcome.
type Beside struct{ Support, Null *Finding }

// OnlyBeside finds an outcome of a conclusion on which no comparison of the whole arms is significant, one is null, and something narrower is significant.
// A conclusion that says whom it is about is left alone. One that names no outcome is held against the primary one, or else the abstract.
func (s *Shown) OnlyBeside(c Conclusion) (Beside, bool) {
	if !s.assigned || c.Answer() != Differs || c.Scope != Overall || c.In.Statistics.Inferential() {
		return Beside{}, false
	}
	subjects := [][]Finding{s.Behind(c)}
	if c.OnlyGeneral && len(s.Primaries) == 0 {
		subjects[0] = lists.Filter(s.Findings, func(f Finding) bool { return f.InAbstract })
	}
	for _, name := range s.outcomes {
		if c.Says == Benefit && len(study.Shared(name, c.Stems)) == len(name) {
			subjects = append(subjects, lists.Filter(s.Findings, func(f Finding) bool { return len(study.Shared(name, f.Stems)) > 0 }))
		}
	}
	for _, findings := range subjects {
		overall := In(Overall, findings)
		found := Beside{
			Best(slices.Concat(In(WithinArm, findings), In(Subgroup, findings)), Differs),
			Best(lists.Filter(overall, func(f Finding) bool { return f.NamesArms }), Null),
		}
		if found.Support != nil && found.Null != nil && AnswerOf(overall) == Null {
			// The abstract's null is the one that the authors think of as the answer.
			found.Null = cmp.Or(Best(lists.Filter(overall, func(f Finding) bool { return f.InAbstract }), Null), found.Null)
			return found, true
		}
	}
	return Beside{}, false
}

// FirstInAbstract is the comparison of the arms with which a trial's abstract opens its results, or nil.
func (s *Shown) FirstInAbstract() *Finding {
	if len(s.Findings) == 0 || !s.assigned {
		return nil
	}
	if f := &s.Findings[0]; f.InAbstract && f.NamesArms && f.HasFigures && f.Scope == Overall {
		return f
	}
	return nil
}
