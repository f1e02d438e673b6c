package arms

import (
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/phrase"
)

// addAliases gives the arms the labels that the paper may use but was not seen to: abbreviations and their long forms, and a name's first word.
func (s *survey) addAliases(arms []*Arm) {
	for _, short := range slices.Sorted(maps.Keys(s.glossary)) {
		stems := phrase.Stems(s.glossary[short])
		holders := slices.DeleteFunc(slices.Clone(arms), func(arm *Arm) bool { return !phrase.Within(stems, phrase.Stems(arm.Name)) })
		if exact := slices.IndexFunc(holders, func(arm *Arm) bool { return slices.Equal(stems, phrase.Stems(arm.Name)) }); exact >= 0 {
			holders = holders[exact : exact+1]
		}
		if len(holders) == 1 && 2*len(stems) >= len(phrase.Stems(holders[0].Name)) {
			s.alias(arms, holders[0], short, specificLabel)
		}
	}
	for _, arm := range arms {
		s.alias(arms, arm, arm.Name, specificLabel)
		if verb, rest, found := strings.Cut(arm.Name, "ing "); found && !strings.Contains(verb, " ") {
			s.alias(arms, arm, verb+" "+rest, specificLabel) // "those who read aloud"
		}
	}
	for _, arm := range arms {
		first, _, _ := strings.Cut(arm.Name, " ")
		shared := slices.ContainsFunc(arms, func(other *Arm) bool {
			return other != arm && phrase.Within(phrase.Stems(first), phrase.Stems(other.Name))
		})
		if !shared {
			s.alias(arms, arm, first, partLabel)
		}
	}
}

func (s *survey) alias(arms []*Arm, arm *Arm, printed string, kind labelKind) {
	l := s.newLabel(printed)
	if l == nil || l.kind != specificLabel {
		return
	}
	taken := slices.ContainsFunc(arms, func(other *Arm) bool {
		return slices.ContainsFunc(other.labels, func(known *label) bool { return slices.Equal(known.words, l.words) })
	})
	if l.kind = kind; !taken {
		arm.labels = append(arm.labels, l)
	}
}

// abbreviates reports whether a label that the paper never defines is made of another's initials, as "SFT" is of "solution-focused therapy".
func (l *label) abbreviates(other *label) bool {
	const fewestLetters = 2
	letters, initials := strings.Join(l.words, ""), ""
	for _, word := range cue.Split(other.name).Words {
		initials += word.Text[:1]
	}
	if len(initials) == 1 {
		return l.short && len(letters) > fewestLetters && strings.HasPrefix(other.name, letters)
	}
	return l.short && len(letters) >= fewestLetters && (letters == initials || len(initials) > fewestLetters && strings.HasSuffix(letters, initials))
}
