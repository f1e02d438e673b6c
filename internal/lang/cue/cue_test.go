package cue

import (
	"slices"
	"testing"
)

func TestSplitKeepsNumbersWholeAndMarksAsides(t *testing.T) {
	text := Split("Well-being rose 1,240.5% (p = .03; CD4), then 0·5.")
	var words, asides []string
	for _, word := range text.Words {
		words = append(words, word.Text)
		if word.Aside {
			asides = append(asides, word.Text)
		}
	}
	if want := []string{"well", "being", "rose", "1,240.5", "%", "p", ".03", "cd4", "then", "0·5"}; !slices.Equal(words, want) {
		t.Errorf("words = %q, want %q", words, want)
	}
	if want := []string{"p", ".03", "cd4"}; !slices.Equal(asides, want) {
		t.Errorf("asides = %q, want %q", asides, want)
	}
}

func TestSlots(t *testing.T) {
	for _, c := range []struct{ phrases, text, want string }{
		{"show|shows that", "It Shows that", "Shows that"},
		{"show", "a shower", ""},
		{"randomi*", "we randomised", "randomised"},
		{"# % power", "with 80% power", "80% power"},
		{"in ?the table", "in table 2", "in table"},
		{"were ~2 blind", "were all kept blind", "were all kept blind"},
		{"were ~1 blind", "were all kept blind", ""},
		{"were ~2 blind", "were not blind", ""},
		{"code !of", "a code of conduct", ""},
		{"code !of", "our code", "code"},
		{"^first", "at first", ""},
		{"protocol $", "a protocol for", ""},
		{"protocol $", "a protocol.", "protocol"},
		{"one|\n\t\ttwo", "two", "two"},
		{"risk, risk factor", "a risk factor", "risk factor"},
	} {
		text, got := Split(c.text), ""
		if match, found := Of(c.phrases).Find(text); found {
			got = text.Printed(match)
		}
		if got != c.want {
			t.Errorf("%q in %q = %q, want %q", c.phrases, c.text, got, c.want)
		}
	}
}

func TestNegationStopsAtItsClause(t *testing.T) {
	for text, want := range map[string]bool{
		"It was not possible to blind them.":     false,
		"Though not told why, raters were blind": true,
		"They were not only blind but deaf":      true,
	} {
		if _, got := Of("blind").Affirmed(Split(text)); got != want {
			t.Errorf("%q affirmed = %v", text, got)
		}
	}
}
