package checks

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/study"
)

// reportingWords are common to all results, whatever they are about.
var reportingWords = words.Set(`mean difference differences ratio odds hazard risk adjusted confidence interval significant significantly with than were that
	group groups compared ci sd se vs versus respectively table figure fig statistically value values showed found observed results`)

func subjectWords(text string) []string {
	const shortest = 4
	return slices.DeleteFunc(words.Split(strings.ToLower(text)), func(word string) bool {
		return utf8.RuneCountInString(word) < shortest || strings.ContainsAny(word, "0123456789") || reportingWords()[word]
	})
}

// isAboutTheSame reports whether two results that differ only at one position stand in nearly the same words.
func isAboutTheSame(a, b bundle, differing int) bool {
	const fewestWords, sentenceWords = 4, 0.8
	ours, theirs := subjectWords(a.in.Text), subjectWords(b.in.Text)
	if wordsApart(a, b).isNothing() && (a.kind != wholeSentence || len(ours) > 2 && leadIn(a, differing) == leadIn(b, differing)) {
		return len(ours) > 1
	}
	shared := lists.Filter(theirs, func(word string) bool { return slices.Contains(ours, word) })
	return a.kind == wholeSentence && len(ours) >= fewestWords && leadIn(a, differing) == leadIn(b, differing) &&
		float64(len(shared)) >= sentenceWords*float64(max(len(ours), len(theirs)))
}

// leadIn is the last word or symbol before a sentence's number, which tells "t = 1.2" from "F = 1.4".
func leadIn(sentence bundle, number int) string {
	_, between := printed.Numbers(notation.Normalise(sentence.in.Text))
	before := words.Split(between[min(number, len(between)-1)])
	if len(before) == 0 {
		return ""
	}
	return strings.ToLower(before[len(before)-1])
}

// apart says which of two passages has words that the other lacks. Qualify is set when one of those tells analyses apart.
type apart struct{ abstract, body, qualify, reordered bool }

func (a apart) isNothing() bool { return !a.reordered && !a.qualify }

func wordsApart(stated, other bundle) (found apart) {
	ours, theirs := words.Split(strings.ToLower(stated.in.Text)), words.Split(strings.ToLower(other.in.Text))
	lacking := func(these, those []string) []string {
		those = lists.Map(those, words.Root)
		return slices.DeleteFunc(slices.Clone(these), func(word string) bool { return slices.Contains(those, words.Root(word)) })
	}
	isTelling := func(word string) bool {
		return len(word) > 2 && !strings.ContainsAny(word, "0123456789") && !study.IsFunctionWord(word)
	}
	isQualifier := func(word string) bool { return analyses.In(cue.Split(word)) }
	found.abstract, found.body = slices.ContainsFunc(lacking(ours, theirs), isTelling), slices.ContainsFunc(lacking(theirs, ours), isTelling)
	found.qualify = slices.ContainsFunc(slices.Concat(lacking(ours, theirs), lacking(theirs, ours)), isQualifier)
	found.reordered = !slices.Equal(lists.Map(lists.Filter(ours, isTelling), words.Root), lists.Map(lists.Filter(theirs, isTelling), words.Root))
	return found
}

// isRetold reports whether two results stand in sentences that have the same words, and the same other numbers.
func isRetold(a, b bundle) bool {
	rest := func(r bundle) string {
		return fmt.Sprint(notation.Magnitudes(strings.Replace(r.in.Text, r.finding().Reported, "", 1)))
	}
	return wordsApart(a, b).isNothing() && rest(a) == rest(b)
}

// hasSwap reports whether the same words have another in one place: "in Study 1 primed", "among men the".
func hasSwap(a, b cue.Text) bool {
	for i := range a.Words {
		for j := range b.Words {
			isValue := strings.Contains(a.At(i), ".") || study.IsFunctionWord(a.At(i)) || study.IsFunctionWord(b.At(j))
			if a.At(i) != b.At(j) && !isValue && a.At(i-1) == b.At(j-1) && a.At(i+1) == b.At(j+1) {
				return true
			}
		}
	}
	return false
}
