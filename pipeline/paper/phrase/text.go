// Package phrase finds noun phrases in a sentence and turns them into names.
//
// There is no tagger. A word is part of a name unless it is on a list of
// grammar and reporting words, looks like a verb or an adverb, is a quantity,
// or has been claimed by a reader that knows it for something else. A noun
// phrase is a run of such words, with the few prepositions that names contain.
package phrase

import (
	"strings"
	"unicode"

	"paperaudit/internal/lang/abbreviation"
	"paperaudit/internal/lang/cue"
)

// Text is a sentence or a cell. Its words are those outside brackets.
type Text struct {
	cue.Text
	// Whole has the words in brackets too.
	Whole  cue.Text
	naming []bool
}

// Read divides a text into words, and decides which can be part of a name.
func Read(raw string) Text {
	whole := cue.Split(raw)
	t := Text{Text: whole.WithoutAsides(), Whole: whole}
	t.naming = make([]bool, len(t.Words))
	for from := 0; from < len(t.Words); {
		to := t.CompoundEnd(from)
		names := t.canName(from, to)
		for i := from; i < to; i++ {
			t.naming[i], t.Words[i].Pause = names, t.Words[i].Pause && i == from
		}
		from = to
	}
	return t
}

// Joined reports whether a word forms a compound with the one before it, as in "follow-up" and "A + B".
func (t Text) Joined(i int) bool {
	if i <= 0 || i >= len(t.Words) {
		return false
	}
	switch t.Gap(i) {
	case ". ": // "E. coli"
		return len(t.At(i-1)) == 1 && unicode.IsUpper(rune(t.Raw[t.Words[i-1].Start])) && unicode.IsLower(rune(t.Raw[t.Words[i].Start]))
	case "", "-", "‐", "‑", "–", "/", "'", "’", ":", "+", " + ", "&", "_", "'-":
		return true
	}
	return false
}

// CompoundEnd returns the index after the compound that a word is in.
func (t Text) CompoundEnd(i int) int {
	for i++; t.Joined(i); {
		i++
	}
	return i
}

// Free reports whether a match is no part of a longer compound.
func (t Text) Free(m cue.Match) bool { return !t.Joined(m.From) && !t.Joined(m.To) }

// Pauses reports whether a comma, a colon or the like stands before a word, or the text has ended.
func (t Text) Pauses(i int) bool { return i < 0 || i >= len(t.Words) || t.Words[i].Pause }

// Names reports whether a word can be part of a name.
func (t Text) Names(i int) bool { return i >= 0 && i < len(t.naming) && t.naming[i] }

// Claim keeps some words out of every name.
func (t Text) Claim(m cue.Match) {
	for i := m.From; i < m.To; i++ {
		t.naming[i] = false
	}
}

// Print returns some words as they are printed, less any brackets between them.
func (t Text) Print(m cue.Match) string {
	var printed strings.Builder
	for i := m.From; i < m.To; i++ {
		if i > m.From && t.Joined(i) {
			printed.WriteString(t.Gap(i))
		} else if i > m.From {
			printed.WriteByte(' ')
		}
		printed.WriteString(t.Raw[t.Words[i].Start:t.Words[i].End])
	}
	return printed.String()
}

// Bracket returns what stands in the brackets just before a word, or "".
func (t Text) Bracket(i int) string {
	gap := strings.TrimLeft(t.Gap(i), " .")
	if end := strings.LastIndexAny(gap, ")]"); end > 0 && (gap[0] == '(' || gap[0] == '[') {
		return gap[1:end]
	}
	return ""
}

func (t Text) canName(from, to int) bool {
	word := t.At(from)
	switch {
	case t.Words[from].IsNumber():
		return t.numberNames(from, to)
	case IsUnit(word) && (from > 0 && t.Words[from-1].IsNumber() || t.Gap(from+1) == "/" && IsUnit(t.At(from+1))):
		return false
	case word == "partial" && !strings.HasPrefix(t.At(to), "η") && t.At(to) != "eta":
		return true
	case to-from > 1:
		return !reportingCompounds.IsAt(t.Text, from)
	case abbreviation.IsShortForm(t.Print(cue.Match{From: from, To: to})) && !statistics()[word]:
		return true
	case word == "a" && from > 0 && (lettered()[t.At(from-1)] || t.Raw[t.Words[from].Start] == 'A' && t.Names(from-1) && t.Gap(from) == " "):
		return true
	case word == "e" && t.At(from-1) == "vitamin", word == "times" && t.Names(from-1) && !t.Pauses(from):
		return true
	case word == "observed" || word == "reported":
		return from > 0 && t.modifies(from) && !t.Pauses(from)
	case grammar()[word] || statistics()[word] || verbs()[word]:
		return false
	case strings.HasSuffix(word, "ly"):
		return namesInLy()[word] || t.At(to) == "ill"
	case isParticiple(word):
		return t.modifies(from)
	}
	return true
}

// numberNames accepts the numbers of "6-minute walk", "type 2 diabetes" and "compound 7630".
func (t Text) numberNames(from, to int) bool {
	if to-from > 1 {
		second := []rune(t.Raw[t.Words[from+1].Start:t.Words[from+1].End])
		if t.Gap(from+1) == "" {
			return len(second) > 1 && unicode.IsUpper(second[0])
		}
		return unicode.IsLetter(second[0]) || t.Gap(from+1) == ":"
	}
	if from == 0 || t.Pauses(from) || t.Gap(from) != " " || IsUnit(t.At(to)) || strings.ContainsAny(t.At(from), ".,") {
		return false
	}
	const codeDigits = 4
	return lettered()[t.At(from-1)] || len(t.At(from)) >= codeDigits && abbreviation.IsShortForm(t.Print(cue.Match{From: from - 1, To: from}))
}

func isParticiple(word string) bool {
	const shortest = 5
	return len(word) >= shortest && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed")
}

// modifies tells the participle of "in perceived stress" from that of "patients perceived stress".
func (t Text) modifies(i int) bool {
	next := t.At(i + 1)
	if t.Pauses(i+1) || grammar()[next] || verbs()[next] || t.Words[i+1].IsNumber() || strings.HasSuffix(next, "ly") {
		return false
	}
	return t.Pauses(i) || i == 0 || beforeModifier()[t.At(i-1)]
}
