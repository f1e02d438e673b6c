package arms

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/abbreviation"
	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
)

// label is one way in which a paper refers to an arm.
type label struct {
	// name has its abbreviations spelt out. words are as printed, in lower case and in the singular.
	name, printed string
	words, stems  []string
	kind          labelKind
	dose          string
	// places are the sentences and tables that use the label. Two labels that share one name different arms.
	places []int
	// headings is how many tables have a column for it, with its size.
	headings int
	// means is what the paper says that the label stands for, or nil.
	means *label
	// equated is set when a bracket gives the meaning, which is then surely the arm's name.
	equated bool
	// grouped is set once the label is seen before "group", or over a column.
	grouped bool
	// calledControl is set by "the waiting-list control group".
	calledControl bool
	// described is set for words that say what an arm was given, as those of the allocation do.
	described bool
	// short is set for an abbreviation, which needs no "group" after it.
	short bool
	arm   *Arm
}

type labelKind int

const (
	// specificLabel says what was given: "the aspirin group".
	specificLabel labelKind = iota
	treatedLabel
	controlLabel
	// codeLabel is "group A".
	codeLabel
	// partLabel is the "usual" of "the usual and intervention groups".
	partLabel
)

// survey is everything that a paper says of its arms.
type survey struct {
	paper    *study.Paper
	glossary phrase.Glossary
	// labels are in order of first use.
	labels []*label
	byKey  map[string]*label
	// allocated are the arms as the sentence that allocates them lists them.
	allocated []*label
}

// use notes a label that surely names a group.
func (s *survey) use(printed string, place int) *label {
	l := s.note(printed, place)
	if l != nil {
		l.grouped = true
	}
	return l
}

// note counts a use of a label. It returns nil for words that are no label.
func (s *survey) note(printed string, place int) *label {
	l := s.newLabel(printed)
	if l == nil {
		return nil
	}
	key := strings.Join(l.words, " ")
	if known := s.byKey[key]; known != nil {
		known.calledControl, l = known.calledControl || l.calledControl, known
	} else {
		s.byKey[key], s.labels = l, append(s.labels, l)
	}
	if len(l.places) == 0 || l.places[len(l.places)-1] != place {
		l.places = append(l.places, place)
	}
	return l
}

// longestLabel is in words. Anything longer is a clause.
const longestLabel = 8

func (s *survey) newLabel(printed string) *label {
	fields := strings.Fields(printed)
	for len(fields) > 1 && groupNouns()[strings.ToLower(fields[len(fields)-1])] {
		fields = fields[:len(fields)-1]
	}
	if n := len(fields); n > 1 && phrase.IsSubjects(fields[n-1]) && strings.HasSuffix(fields[n-2], "-treated") {
		fields = fields[:n-1]
	}
	if len(fields) == 0 || len(fields) > longestLabel {
		return nil
	}
	l := &label{printed: strings.Join(fields, " "), short: abbreviation.IsShortForm(printed)}
	last := words.Singular(strings.ToLower(fields[len(fields)-1]))
	if len(fields) > 1 && (controlWords()[last] && abbreviation.IsShortForm(fields[0]) || last == "treated" ||
		last == "treatment" && treatedWords()[strings.ToLower(fields[0])]) {
		l.calledControl, fields = controlWords()[last], fields[:len(fields)-1]
	}
	printed = strings.TrimSuffix(strings.Join(fields, " "), "-treated")
	text := cue.Split(printed)
	for _, word := range text.Words {
		l.words = append(l.words, words.Singular(word.Text))
	}
	l.name = strings.TrimSuffix(s.glossary.Name(printed), " group")
	l.name, _, _ = strings.Cut(l.name, " group ")
	l.stems = phrase.Stems(l.name)
	switch generic := words.Singular(l.name); {
	case len(l.words) == 0 || len(l.name) == 1 || notLabels()[generic] || isStock(l.words) || phrase.IsSubjects(l.name):
		return nil
	case groupCode.IsAt(text, 0):
		l.kind = codeLabel
	case treatedWords()[generic]:
		l.kind = treatedLabel
	case controlWords()[generic]:
		l.kind = controlLabel
	}
	return l
}

func isStock(words []string) bool {
	mayLabel := func(word string) bool { return !notLabels()[word] && word != "test" && word != "study" }
	return !slices.ContainsFunc(words, mayLabel) && (len(words) > 1 || notLabels()[words[0]])
}

// meets reports whether two labels are used side by side.
func (l *label) meets(other *label) bool {
	return slices.ContainsFunc(l.places, func(place int) bool { return slices.Contains(other.places, place) })
}
