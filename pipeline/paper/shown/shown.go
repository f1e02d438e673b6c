// Package shown reads what a paper's tests came to, clause by clause and row by row, so that a conclusion can be held against them.
//
// It asks less of a sentence than package result does: only what it is about, whether a difference was found, and between whom.
package shown

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/outcome"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/typed"
)

// Answer is what a test, or several, came to.
type Answer int

// The answers.
const (
	Untested Answer = iota
	Differs
	Null
	Mixed
)

func (a Answer) and(b Answer) Answer { return a | b }

// Scope is whom a result compares.
type Scope int

// The scopes.
const (
	// Overall is between the groups, or an association in the whole sample.
	Overall Scope = iota
	// WithinArm is a group against its own baseline.
	WithinArm
	// Subgroup takes in analyses that were thought of afterwards.
	Subgroup
)

// Finding is one tested clause of a sentence, or one row of a table.
type Finding struct {
	In prose.Sentence
	// Words are those of the clause, as printed.
	Words     string
	Stems     []string
	Answer    Answer
	Scope     Scope
	Direction stance.Direction
	// HasFigures is set when a p or an interval gives the answer, and HasInterval for the latter.
	HasFigures, HasInterval  bool
	InAbstract, NamesPrimary bool
	// NamesArms is set when the words or the table say that groups are compared.
	NamesArms bool
}

// Shown is what a paper found and what it concludes.
type Shown struct {
	Findings []Finding
	// Primaries are the outcomes that the paper calls primary.
	Primaries   []Primary
	Conclusions []Conclusion

	lexicon *study.Lexicon
	// ofArms are the stems of the arms' names, and reported those of all findings. Outcomes has those of each outcome's name.
	ofArms, reported, title     []string
	outcomes                    [][]string
	arms                        *arms.Set
	assigned, intervenes, pools bool
}

// Read takes the findings from the abstract, the results and the tables.
func Read(paper *study.Paper, lexicon *study.Lexicon, compared *arms.Set, tables []*typed.Table, outcomes []*outcome.Outcome) *Shown {
	s := &Shown{lexicon: lexicon, arms: compared, intervenes: paper.Design.Kind.Intervenes(), pools: paper.Design.Kind.Synthesises()}
	if !paper.English || !paper.Design.Kind.HasResults() {
		return s
	}
	if s.assigned = compared.Assigned; s.assigned {
		for _, arm := range compared.Arms {
			s.ofArms = study.Union(s.ofArms, lexicon.Terms(cue.Split(arm.Name+" "+strings.Join(arm.Wordings(), " "))).Stems)
		}
	}
	s.title = lexicon.Terms(paper.Title).Stems
	s.readProse(paper)
	for _, t := range tables {
		s.readTable(t)
	}
	s.readPrimaries(outcomes)
	for _, f := range s.Findings {
		s.reported = append(s.reported, f.Stems...)
	}
	s.reported = study.Union(s.reported, nil)
	for _, o := range outcomes {
		name := lists.Filter(s.subjectOf(cue.Split(o.Name)), func(stem string) bool { return !slices.Contains(s.ofArms, stem) })
		if len(name) > 0 {
			s.outcomes = append(s.outcomes, name)
		}
	}
	for _, sentence := range summingUp(paper) {
		s.Conclusions = append(s.Conclusions, s.Assertions(sentence)...)
	}
	return s
}

// sameOutcome is the share of an outcome's name, by weight, that a finding must have to be about it.
const sameOutcome = 0.6

// About lists the findings on an outcome, given the stems of its name.
func (s *Shown) About(name []string) []Finding {
	return lists.Filter(s.Findings, func(f Finding) bool { return s.lexicon.Coverage(name, f.Stems) >= sameOutcome })
}

// In keeps the findings of one scope.
func In(scope Scope, findings []Finding) []Finding {
	return lists.Filter(findings, func(f Finding) bool { return f.Scope == scope })
}

// AnswerOf is what some findings come to together.
func AnswerOf(findings []Finding) (answer Answer) {
	for _, f := range findings {
		answer = answer.and(f.Answer)
	}
	return answer
}

// Best is the first finding with an answer, one with figures if there is any. It is nil if there is none.
func Best(findings []Finding, answer Answer) *Finding {
	for _, needsFigures := range []bool{true, false} {
		if at := slices.IndexFunc(findings, func(f Finding) bool { return f.Answer == answer && (f.HasFigures || !needsFigures) }); at >= 0 {
			return &findings[at]
		}
	}
	return nil
}
