package arms

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/phrase"
)

// shareName marks an arm as one of several doses, which its dose alone may then name: "the 75 mg group".
func (a *Arm) shareName() {
	if dose := cue.Split(a.Dose); !a.sharesName && len(dose.Words) >= 2 {
		a.labels = append(a.labels, &label{printed: a.Dose, words: []string{dose.At(0), words.Singular(dose.At(1))}, kind: partLabel, dose: a.Dose})
	}
	a.sharesName = true
}

func amountOf(dose string) float64 {
	return slices.Max(append(notation.Magnitudes(dose), 0))
}

// byDose finds which of the arms that share a name is meant, by the dose just after the name or just before it.
// It widens the mention to take the dose in, and reports false if there is none.
func (s *Set) byDose(text phrase.Text, m Mention) (Mention, bool) {
	for dose := range Doses.All(text.Text) {
		follows, precedes := dose.From == m.To, dose.To <= m.From && m.From-dose.To <= 1
		if !follows && !precedes && (dose.From < m.From || dose.From >= m.To) {
			continue
		}
		for _, arm := range s.Arms {
			if arm.Name == m.Arm.Name && amountOf(arm.Dose) == amountOf(text.At(dose.From)) {
				return Mention{cue.Match{From: min(m.From, dose.From), To: max(m.To, dose.To)}, arm}, true
			}
		}
	}
	return m, false
}

// LabelOf returns the label of the arm with a name and a dose, or else the name.
func (s *Set) LabelOf(name, dose string) string {
	if at := slices.IndexFunc(s.Arms, func(arm *Arm) bool { return arm.Name == name && arm.Dose == dose }); at >= 0 {
		return s.Arms[at].Label()
	}
	return name
}
