package study

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
)

// strengths and rebuttals stand among limitations, and are none.
var strengths = cue.Of(`strength|strengths|advantage|advantages, despite ~2 limitations, ^nevertheless|nonetheless|notwithstanding, in conclusion|summary,
	minimal|negligible ~2 impact|effect|bias, cannot|not|unlikely ?to be explained, to limit|minimi*|avoid|overcome ~3 influence|bias|this|these|confound*, is|was appropriate`)

var inPassing = cue.Of(`due|owing to ~1 limitation*, because of ~1 limitation*`)

// Limitations returns the sentences in which the authors name a weakness of their own work.
func (p *Paper) Limitations() (found []*Sentence) {
	var passage *Sentence // The latest sentence to speak of limitations; its paragraph is taken to go on with them.
	for _, sentence := range p.Body(Discussion | Conclusion | Unlabelled | Results) {
		headed := stance.NamesLimitations(sentence.Heading)
		isOnOwnWork := sentence.Part&(Discussion|Conclusion) != 0 || ownWork.In(sentence.Text)
		if stance.NamesLimitations(sentence.Text) && !stance.SpeaksOfOthers(sentence.Text) && !inPassing.In(sentence.Text) && isOnOwnWork {
			passage = sentence
		}
		needed := stance.PlainAdmission
		if headed || passage != nil && (passage.Block == sentence.Block || passage.Index == sentence.Index-1) {
			needed = stance.PossibleAdmission
		} else if sentence.Part&(Discussion|Conclusion) == 0 || stance.Cites(sentence.Text) {
			continue
		}
		if stance.ReadAdmission(sentence.Text) >= needed && !stance.AnnouncesLimitations(sentence.Text) &&
			!strengths.In(sentence.Text) && !stance.IsFutureWork(sentence.Text) {
			found = append(found, sentence)
		}
	}
	return found
}
