package words

import (
	"strings"
	"testing"
)

func check[T comparable](t *testing.T, f func(string) T, cases map[string]T) {
	t.Helper()
	for input, want := range cases {
		if got := f(input); got != want {
			t.Errorf("%q: got %v, want %v", input, got, want)
		}
	}
}

func TestCleanKeepsOperatorsAndDropsTheInvisible(t *testing.T) {
	check(t, Clean, map[string]string{" e\u0301ﬀect\u00ad\u200b  of\u00a0\n𝑝 ": "éffect of p", "χ² ≤ −0·5 × 10⁻³": "χ² ≤ −0·5 × 10⁻³"})
}

func TestASuperscriptCannotFuseWithANumber(t *testing.T) {
	check(t, Superscript, map[string]string{"-6": "⁻⁶", "2": "²", "a": "^a", "0.5": "^0.5", "**": "**", "th": "th"})
}

func TestAWordKeepsItsMarks(t *testing.T) {
	split := func(text string) string { return strings.Join(Split(text), "|") }
	check(t, split, map[string]string{"IL-6’s 2.5 mg": "IL|6|s|2|5|mg", "नींद की": "नींद|की", "—": ""})
}

func TestFoldingDropsWhatTypesettingChanges(t *testing.T) {
	check(t, Fold, map[string]string{" Müller’s ﬁnal—NAP 2 ": "muller s final nap 2"})
	check(t, Unaccented, map[string]string{"Søren-Łukasz Weiß, Zoë": "soren-lukasz weiss, zoe"})
}

func TestARootIsCutDeeperThanAStem(t *testing.T) {
	check(t, Stem, map[string]string{"injuries": "injury", "ratings": "rating", "walking": "walk", "stress": "stress", "improved": "improved"})
	check(t, Root, map[string]string{"improved": "improv", "improves": "improv", "naps": "nap"})
}
