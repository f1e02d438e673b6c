package outcome

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
)

// Instrument is what something was measured with.
type Instrument struct {
	Name string
	In   *study.Sentence
	// stems are those of the words that say what it measured.
	stems []string
}

// Instruments are those that a paper's methods name.
type Instruments []Instrument

var (
	measuredBy = cue.Of(`measured|assessed|recorded|determined|evaluated|quantified|rated|scored by|with|using|via ?means|use|using ?of`)
	raters     = cue.Of(`investigator*|researcher*|observer*|assessor*|examiner*|nurse*|physician*|author*|staff|clinician*|technician*|patient*|participant*`)
)

// ReadInstruments reads each "pain was measured with a visual analogue scale".
func ReadInstruments(paper *study.Paper) (found Instruments) {
	const subjectReach = 10
	glossary := phrase.Glossary(paper.Abbreviations)
	for _, sentence := range methodsOf(paper) {
		if !measuredBy.In(sentence.Text) {
			continue
		}
		text := phrase.Read(sentence.Raw)
		for match := range measuredBy.All(text.Text) {
			noun := text.Noun(match.To)
			if noun.To == noun.From || match.From == 0 || raters.In(text.Slice(noun.From, noun.To)) {
				continue
			}
			measured := glossary.Name(text.Print(cue.Match{From: max(0, match.From-subjectReach), To: match.From}))
			found = append(found, Instrument{glossary.Name(text.Print(noun)), sentence, phrase.Stems(measured)})
		}
	}
	return found
}

// Of returns the first instrument that measured the outcome with these stems, or one without a name.
func (all Instruments) Of(stems []string) Instrument {
	for _, instrument := range all {
		if phrase.Within(stems, instrument.stems) {
			return instrument
		}
	}
	return Instrument{}
}

func methodsOf(paper *study.Paper) []*study.Sentence {
	return slices.Concat(paper.Abstract(study.Methods|study.Unlabelled), paper.Body(study.Methods))
}
