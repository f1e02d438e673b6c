package builtin

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/result"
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
	primary []string
	methods []method
}

// method is an instrument, and the stems of the words that say what it measured.
type method struct {
	name  string
	stems []string
}

func newSetting(paper *study.Paper, reader result.Reader) *setting {
	s := &setting{organism: organismOf(paper), population: populationOf(paper, reader), intervenes: paper.Design.Kind.Intervenes()}
	s.populationStems = phrase.Stems(s.population)
	primary := paper.Title.Raw
	if sentence := paper.PrimaryOutcome(); sentence != nil {
		primary = sentence.Raw
		if at := strings.Index(strings.ToLower(primary), "secondary"); at > 0 && at < len(primary) {
			primary = primary[:at]
		}
	}
	s.primary = phrase.Stems(primary + " " + reader.Glossary.Name(strings.NewReplacer(",", " ", ".", " ", "(", " ", ")", " ").Replace(primary)))
	for _, sentence := range slices.Concat(paper.Abstract(study.Methods|study.Unlabelled), paper.Body(study.Methods)) {
		if match, found := lasting.Find(sentence.Text); found && s.duration == "" && s.intervenes && giving.In(sentence.Text) {
			s.duration = sentence.Printed(cue.Match{From: match.From + 1, To: match.To})
		}
		if measuredBy.In(sentence.Text) {
			s.readMethod(phrase.Read(sentence.Raw), reader.Glossary)
		}
	}
	return s
}

var (
	lasting    = cue.Of(`for|lasting|over #|one|two|three|four|five|six|seven|eight|nine|ten|twelve ?# day|days|d|week|weeks|month|months|year|years`)
	giving     = cue.Of(`randomi*|randomly|assigned|allocated|received|receive|given|administered|treated|took`)
	measuredBy = cue.Of(`measured|assessed|recorded|determined|evaluated|quantified|rated|scored by|with|using|via ?means|use|using ?of`)
)

// readMethod reads "pain was measured with a visual analogue scale".
func (s *setting) readMethod(text phrase.Text, glossary phrase.Glossary) {
	const subjectReach = 10
	for match := range measuredBy.All(text.Text) {
		noun := text.Noun(match.To)
		if noun.To == noun.From || match.From == 0 || raters.In(text.Slice(noun.From, noun.To)) {
			continue
		}
		measured := glossary.Name(text.Print(cue.Match{From: max(0, match.From-subjectReach), To: match.From}))
		s.methods = append(s.methods, method{glossary.Name(text.Print(noun)), phrase.Stems(measured)})
	}
}

var raters = cue.Of(`investigator*|researcher*|observer*|assessor*|examiner*|nurse*|physician*|author*|staff|clinician*|technician*|patient*|participant*`)

func (s *setting) methodOf(outcome []string) string {
	for _, m := range s.methods {
		if phrase.Within(outcome, m.stems) {
			return m.name
		}
	}
	return ""
}

func (s *setting) isPrimary(outcome []string) bool { return phrase.Within(outcome, s.primary) }
