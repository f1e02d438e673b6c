package phrase

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
)

// Run returns the naming words that start at an index and that no pause divides. It may be empty.
func (t Text) Run(at int) cue.Match {
	end := at
	for t.Names(end) && (end == at || !t.Pauses(end)) {
		end++
	}
	return cue.Match{From: at, To: end}
}

// RunBefore returns the naming words that end just before an index.
func (t Text) RunBefore(end int) cue.Match {
	from := end
	for t.Names(from-1) && (from == end || !t.Pauses(from)) {
		from--
	}
	return cue.Match{From: from, To: end}
}

// SkipDeterminers returns the first index from at that holds no "the", "their" or the like.
func (t Text) SkipDeterminers(at int) int {
	for determiners()[t.At(at)] && !t.Names(at) {
		at++
	}
	return at
}

// links are the prepositions that belong to a name, each after the words that take it.
var links = cue.Of(`changes|time|times|adherence|response|responses|return|ability|willingness|intention|likelihood|desire|admission|conversion|progression|sensitivity|exposure|access|latency|resistance|compliance to,
	auc|curve|need|requirement|requirements|demand|score|scores|time|risk|indication for, difficulty|difficulties|problems|satisfaction|compliance|communication|contact with, change|changes|time|days|stay|participation|variation|gain|gains in,
	complaints|events|deaths|costs|symptoms attributable|related|due to, recovery|death|deaths|freedom|relief|withdrawal from, area under, attitude|attitudes towards|toward, time|days|spent on, time spent ?in|on|for, awake|wake after`)

// Noun returns the noun phrase that starts at an index, after any determiners. It may be empty.
func (t Text) Noun(at int) cue.Match {
	noun := t.Run(t.SkipDeterminers(at))
	for noun.To > noun.From && !t.Pauses(noun.To) {
		next := noun.To + 1
		if link, found := links.At(t.Text, noun.To-1); found {
			next = link.To
		} else if word := t.At(noun.To); word != "of" && word != "per" && (word != "to" || !IsAdjective(t.At(noun.To-1)) || !IsAdjective(t.At(next))) {
			break
		}
		tail := t.Run(t.SkipDeterminers(next))
		if tail.To == tail.From {
			break
		}
		noun.To = tail.To
	}
	return noun
}

// List returns the noun phrases of "a, b and c", which end before the limit.
func (t Text) List(at, limit int) []cue.Match {
	var nouns []cue.Match
	closed := 0
	for last := false; at < limit; {
		noun := t.Noun(at)
		if noun.To = min(noun.To, limit); noun.To <= noun.From {
			break
		}
		if nouns = append(nouns, noun); last || len(nouns) == 1 {
			closed = len(nouns)
		}
		conjunction, found := conjunctions.At(t.Text, noun.To)
		if found && t.At(conjunction.To) == "of" {
			conjunction.To++ // "the duration of ventilation and of stay"
		}
		if at, last = conjunction.To, found; !found && (!t.Pauses(at) || !t.commaBefore(at)) {
			break
		}
	}
	// Without a closing "and", what follows a comma is another part of the sentence.
	return nouns[:closed]
}

var conjunctions = cue.Of(`and ?or, or, nor, as well as`)

func (t Text) commaBefore(i int) bool {
	gap := t.Gap(i)
	return strings.Contains(gap[strings.LastIndexAny(gap, ")]")+1:], ",")
}

var (
	adjectiveEndings = []string{"al", "ic", "ive", "ous", "ary", "ar", "ior"}
	plainAdjectives  = words.Set(`plasma serum left right upper lower early late minor major mild moderate severe acute short long high low total fasting fresh slow fast genuine real basic intense inner outer male female`)
	nounsInAl        = words.Set(`survival withdrawal removal arousal interval referral renewal recall fear scar sugar year`)
)

// IsAdjective goes by the ending of a word in lower case, and by a short list.
func IsAdjective(word string) bool {
	endsIn := func(ending string) bool { return strings.HasSuffix(word, ending) }
	return plainAdjectives()[word] || !nounsInAl()[word] && slices.ContainsFunc(adjectiveEndings, endsIn)
}

// PrintList prints the phrases of a list. A lone adjective takes the noun of the next phrase: "systolic and diastolic pressure".
func (t Text) PrintList(nouns []cue.Match) []string {
	printed, head := make([]string, len(nouns)), ""
	for i, noun := range slices.Backward(nouns) {
		printed[i] = t.Print(noun)
		first := t.CompoundEnd(noun.From)
		switch {
		case head != "" && IsAdjective(t.At(noun.To-1)) && !t.Pauses(noun.To) || head != "" && first >= noun.To && IsAdjective(t.At(noun.To-1)):
			printed[i] += " " + head
		case first < noun.To:
			head = t.Print(cue.Match{From: first, To: noun.To})
		}
	}
	return printed
}
