package checks

import (
	"fmt"
	"math"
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
var reportingWords = strings.Fields("mean difference ratio odds hazard risk adjusted confidence interval " +
	"significant significantly with than were that group groups compared")

func subjectWords(text string) []string {
	const shortest = 4
	return slices.DeleteFunc(words.Split(strings.ToLower(text)), func(word string) bool {
		return utf8.RuneCountInString(word) < shortest || strings.ContainsAny(word, "0123456789") || slices.Contains(reportingWords, word)
	})
}

// isAboutTheSame reports whether two results that differ only at one position are too alike for chance.
func isAboutTheSame(a, b result, differing int) bool {
	const (
		// fewestDigits in the numbers that agree; two bounds such as 1.2 and 3.4 have four.
		fewestDigits = 4
		// The share of words in common: a few for a result, nearly all for a bare sentence.
		resultWords, sentenceWords = 0.25, 0.8
	)
	if wordsApart(a, b).isNothing() && (a.kind != wholeSentence || len(subjectWords(a.in.Text)) > 2 && leadIn(a, differing) == leadIn(b, differing)) {
		return len(subjectWords(a.in.Text)) > 1
	}
	digits := 0
	for i, number := range a.numbers {
		if i != differing {
			if number.Unit != b.numbers[i].Unit {
				return false
			}
			digits += len(strings.TrimLeft(notation.Format(math.Abs(number.Value)/number.Unit, 0), "0"))
		}
	}
	ours, theirs := subjectWords(a.in.Text), subjectWords(b.in.Text)
	shared := 0.0
	for _, word := range theirs {
		if slices.Contains(ours, word) {
			shared++
		}
	}
	if a.kind == wholeSentence {
		const fewestWords = 4
		return len(ours) >= fewestWords && leadIn(a, differing) == leadIn(b, differing) && shared >= sentenceWords*float64(max(len(ours), len(theirs)))
	}
	return digits >= fewestDigits && shared > 0 && shared >= resultWords*float64(min(len(ours), len(theirs)))
}

// leadIn is the last word or symbol before a sentence's number, which tells "t = 1.2" from "F = 1.4".
func leadIn(sentence result, number int) string {
	_, between := printed.Numbers(notation.Normalise(sentence.in.Text))
	before := words.Split(between[min(number, len(between)-1)])
	if len(before) == 0 {
		return ""
	}
	return strings.ToLower(before[len(before)-1])
}

// apart says which of two passages has words that the other lacks. Qualify is set when one of those tells analyses apart,
// and swapped when the same words have another in its place: "in Study 1 primed", "among men the".
type apart struct{ abstract, body, qualify, swapped, reordered bool }

func (a apart) isNothing() bool { return !a.reordered && !a.qualify }

var qualifiers = strings.Fields("adjusted unadjusted crude adjustment adjusting " +
	"multivariable multivariate univariate univariable protocol sensitivity excluding imputed")

func wordsApart(stated, other result) (found apart) {
	ours, theirs := words.Split(strings.ToLower(stated.in.Text)), words.Split(strings.ToLower(other.in.Text))
	lacking := func(these, those []string) []string {
		those = lists.Map(those, words.Root)
		return slices.DeleteFunc(slices.Clone(these), func(word string) bool { return slices.Contains(those, words.Root(word)) })
	}
	isTelling := func(word string) bool {
		return len(word) > 2 && !strings.ContainsAny(word, "0123456789") && !study.IsFunctionWord(word)
	}
	isQualifier := func(word string) bool { return slices.Contains(qualifiers, word) }
	found.abstract, found.body = slices.ContainsFunc(lacking(ours, theirs), isTelling), slices.ContainsFunc(lacking(theirs, ours), isTelling)
	found.qualify = slices.ContainsFunc(slices.Concat(lacking(ours, theirs), lacking(theirs, ours)), isQualifier)
	found.reordered = !slices.Equal(lists.Map(study.Filter(ours, isTelling), words.Root), lists.Map(study.Filter(theirs, isTelling), words.Root))
	found.swapped = hasSwap(cue.Split(stated.in.Text).WithoutAsides(), cue.Split(other.in.Text).WithoutAsides())
	return found
}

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

// isRetold reports whether two results stand in sentences that have the same words, and the same other numbers.
func isRetold(a, b result) bool {
	rest := func(r result) string {
		return fmt.Sprint(notation.Magnitudes(strings.Replace(r.in.Text, r.finding().Reported, "", 1)))
	}
	return wordsApart(a, b).isNothing() && rest(a) == rest(b)
}
