package builtin

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/outcome"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// setting is what all the findings of a paper share.
type setting struct {
	organism             schemas.Organism
	population, duration string
	// populationStems tell a subgroup from the whole sample under another name.
	populationStems []string
	intervenes      bool
	// primary has the stems of the sentence that names the primary outcome, or else of the title.
	primary     []string
	instruments outcome.Instruments
}

func newSetting(paper *paper.Study) *setting {
	s := &setting{organism: organismOf(paper), population: populationOf(paper), intervenes: paper.Design.Kind.Intervenes()}
	s.populationStems, s.instruments = phrase.Stems(s.population), outcome.ReadInstruments(paper.Paper)
	primary := paper.Title.Raw
	if sentence := paper.PrimaryOutcome(); sentence != nil {
		primary = sentence.Raw
		if at := strings.Index(strings.ToLower(primary), "secondary"); at > 0 && at < len(primary) {
			primary = primary[:at]
		}
	}
	s.primary = phrase.Stems(primary + " " + paper.Reader().Glossary.Name(strings.NewReplacer(",", " ", ".", " ", "(", " ", ")", " ").Replace(primary)))
	for _, sentence := range slices.Concat(paper.Abstract(study.Methods|study.Unlabelled), paper.Body(study.Methods)) {
		if match, found := lasting.Find(sentence.Text); found && s.duration == "" && s.intervenes && giving.In(sentence.Text) {
			s.duration = sentence.Printed(cue.Match{From: match.From + 1, To: match.To})
		}
	}
	return s
}

var (
	lasting = cue.Of(`for|lasting|over #|one|two|three|four|five|six|seven|eight|nine|ten|twelve ?# day|days|d|week|weeks|month|months|year|years`)
	giving  = cue.Of(`randomi*|randomly|assigned|allocated|received|receive|given|administered|treated|took`)
)

func (s *setting) isPrimary(outcome []string) bool { return phrase.Within(outcome, s.primary) }
