// Package paper builds the one model of a paper that the checks, the evidence and the analyst read.
//
// Its children each read one part. A [Study] holds their answers, and works out each when it is first asked for.
package paper

import (
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/cited"
	"paperaudit/pipeline/paper/compared"
	"paperaudit/pipeline/paper/design"
	"paperaudit/pipeline/paper/diagram"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/measured"
	"paperaudit/pipeline/paper/outcome"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/result"
	"paperaudit/pipeline/paper/shown"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/thesaurus"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// Study is a paper with what has been understood of it. What its functions return is shared, and must not be changed.
type Study struct {
	*study.Paper
	// Whole has the supplements' blocks too, which Source lacks. Annexes are those supplements, each read by itself.
	Whole   *schemas.Paper
	Annexes []*Study

	// Setup is the design in full: allocation, blinding, dates, registration, funders and power.
	Setup func() schemas.Design
	// Printed is the statistics of the sentences and tables, and what the paper says of its analysis.
	Printed func() *printed.Statistics
	// Arms are the groups or conditions that the study compares.
	Arms func() *arms.Set
	// TypedTables are the tables in order, each with its kind and the arm, size, time and role of its columns.
	TypedTables func() []*typed.Table
	// Diagrams are the flow diagrams whose text could be read.
	Diagrams func() []*diagram.Diagram
	// Sizes are all that the paper gives of each arm and of the whole sample, stated or inferred.
	Sizes func() []flow.Size
	// Reader reads the results of any block in the paper's own terms.
	Reader func() result.Reader
	// Results are the comparisons, each with every place where it is printed.
	Results func() []*result.Reported
	// Comparisons are the groups' own numbers beside each p-value and effect.
	Comparisons func() []compared.Series
	// Outcomes are what was measured, the primary ones first.
	Outcomes func() []*outcome.Outcome
	// Lexicon weighs words by how rare they are in the paper.
	Lexicon func() *study.Lexicon
	// Shown is what the tests came to, which outcome is primary, and what the paper concludes.
	Shown func() *shown.Shown
	// References are those of the list, each with the sentences that cite it.
	References func() []cited.Reference
	// Dictionary reads words from outside in the paper's terms.
	Dictionary func() *thesaurus.Dictionary
	// Measured are the means and counts of its tables, and then the means of its sentences.
	Measured func() []measured.Value
}

// Read divides a paper into sentences and tables, and leaves the rest until it is needed.
func Read(whole *schemas.Paper) *Study {
	source := whole.Main()
	s := &Study{Paper: study.Read(source), Whole: whole}
	for _, supplement := range whole.Supplements {
		annex := Read(whole.Part(supplement.Name))
		s.Annexes = append(s.Annexes, annex)
		s.AddSupplement(annex.Paper)
	}
	s.Setup = sync.OnceValue(func() schemas.Design { return design.Read(s.Paper) })
	s.Printed = sync.OnceValue(func() *printed.Statistics { return printed.Read(source, s.Tables) })
	s.Arms = sync.OnceValue(func() *arms.Set { return arms.Find(s.Paper) })
	s.TypedTables = sync.OnceValue(func() []*typed.Table { return typed.All(s.Paper, s.Arms()) })
	s.Diagrams = sync.OnceValue(func() []*diagram.Diagram { return diagram.Read(source) })
	s.Sizes = sync.OnceValue(func() []flow.Size { return flow.Read(s.Paper, s.Arms(), s.TypedTables(), s.Diagrams()) })
	s.Reader = sync.OnceValue(func() result.Reader { return result.NewReader(s.Paper, s.Arms(), s.TypedTables()) })
	s.Results = sync.OnceValue(func() []*result.Reported { return s.Reader().All(s.Paper) })
	s.Comparisons = sync.OnceValue(func() []compared.Series {
		return compared.Read(compared.Study{Paper: s.Paper, Printed: s.Printed(), Arms: s.Arms(), Typed: s.TypedTables(), Sizes: s.Sizes()})
	})
	s.Outcomes = sync.OnceValue(func() []*outcome.Outcome { return outcome.All(s.Paper, s.Reader(), s.Results()) })
	s.Lexicon = sync.OnceValue(func() *study.Lexicon { return study.NewLexicon(s.Paper) })
	s.Shown = sync.OnceValue(func() *shown.Shown { return shown.Read(s.Paper, s.Lexicon(), s.Arms(), s.TypedTables(), s.Outcomes()) })
	s.References = sync.OnceValue(func() []cited.Reference { return cited.References(source) })
	s.Dictionary = sync.OnceValue(func() *thesaurus.Dictionary { return thesaurus.New(s.Paper, nil) })
	s.Measured = sync.OnceValue(func() []measured.Value {
		return append(measured.InTables(s.TypedTables(), s.Arms(), s.Dictionary()), measured.InProse(s.Paper, s.Arms(), s.Dictionary())...)
	})
	return s
}

// TrialNumbers are the paper's own in ClinicalTrials.gov, as that spells them.
func (s *Study) TrialNumbers() (numbers []string) {
	for _, entry := range s.Setup().Registrations {
		if number := strings.ReplaceAll(entry.Number, " ", ""); strings.HasPrefix(number, "NCT") && !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// GroupSizes lists every size that the paper states of an arm or of the whole sample, each with its sentence or row.
func (s *Study) GroupSizes() []flow.Size {
	return lists.Filter(s.Sizes(), func(size flow.Size) bool { return !size.Inferred })
}
