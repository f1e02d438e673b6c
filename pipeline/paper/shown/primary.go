package shown

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/outcome"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// Primary is an outcome that the paper calls primary, with the findings on it.
type Primary struct {
	// Name is empty where only the results speak of "the primary outcome".
	Name     string
	Stems    []string
	Declared schemas.StudySource
	Findings []Finding
}

// Leading are the overall findings that the paper itself puts first: those called primary, else the abstract's, else all.
func (p Primary) Leading() []Finding {
	overall := In(Overall, p.Findings)
	for _, leads := range []func(Finding) bool{func(f Finding) bool { return f.NamesPrimary }, func(f Finding) bool { return f.InAbstract }} {
		if leading := lists.Filter(overall, leads); len(leading) > 0 {
			return leading
		}
	}
	return overall
}

func (s *Shown) readPrimaries(outcomes []*outcome.Outcome) {
	for _, o := range outcomes {
		stems := s.subjectOf(cue.Split(o.Name))
		isKnown := func(p Primary) bool { return len(study.Shared(p.Stems, stems)) == min(len(stems), len(p.Stems)) }
		if o.Rank != nil && o.Rank.Value == "primary" && len(stems) > 0 && !slices.ContainsFunc(s.Primaries, isKnown) {
			s.Primaries = append(s.Primaries, Primary{o.Name, stems, o.Rank.Source, s.About(stems)})
		}
	}
	called := lists.Filter(s.Findings, func(f Finding) bool { return f.NamesPrimary })
	switch {
	case len(s.Primaries) == 0 && len(called) > 0:
		s.Primaries = []Primary{{Declared: study.Passage{Sentence: called[0].In}.Stated(), Findings: called}}
	case len(s.Primaries) == 1:
		s.Primaries[0].Findings = slices.Concat(called, lists.Filter(s.Primaries[0].Findings, func(f Finding) bool { return !f.NamesPrimary }))
	}
}

// PrimaryFindings are the leading findings of every primary outcome.
func (s *Shown) PrimaryFindings() (leading []Finding) {
	for _, p := range s.Primaries {
		leading = append(leading, p.Leading()...)
	}
	return leading
}

// NullPrimary returns the finding that shows it, if the groups differ on no primary outcome, in any overall analysis.
func (s *Shown) NullPrimary() *Finding {
	for _, p := range s.Primaries {
		overall := In(Overall, p.Findings)
		if called := lists.Filter(overall, func(f Finding) bool { return f.NamesPrimary }); AnswerOf(called) != Null && AnswerOf(overall) != Null {
			return nil
		}
	}
	return Best(lists.Filter(s.PrimaryFindings(), func(f Finding) bool { return f.HasFigures || f.NamesPrimary || f.InAbstract }), Null)
}
