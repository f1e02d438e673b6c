package wording

import (
	"runtime"
	"testing"
)

func TestWording(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Count(0, "paper"), "0 papers"},
		{Count(1, "paper"), "1 paper"},
		{Count(1200, "study"), "1200 studies"},
		{Plural(2, "was", "were"), "were"},
		{List(), ""},
		{List("", "a"), "a"},
		{List("a", "", "b", "c"), "a, b and c"},
		{Join("; ", "", "a", "", "b"), "a; b"},
		{OneLine(" a\n\u00a0b\t"), "a b"},
		{Shorten("αβγδ", 4), "αβγδ"},
		{Shorten("αβ γδ", 4), "αβ…"},
		{ShortenBytes("αβγ", 3), "α…"},
		{Capitalised("age"), "Age"},
		{Capitalised("β-carotene"), "β-carotene"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestShortenCutsNoValue(t *testing.T) {
	for limit, want := range map[int]string{
		8: "It fell…", 15: "It fell by…", 34: "It fell by 83.27, 95% CI…", 43: "It fell by 83.27, 95% CI…",
		50: "It fell by 83.27, 95% CI [326.910, -40.758] in th…",
	} {
		if got := Shorten("It fell by 83.27, 95% CI [326.910, -40.758] in the plots.", limit); got != want {
			t.Errorf("at %d: %q", limit, got)
		}
	}
}

func TestAStretchGetsTheBracketsThatItCutsThrough(t *testing.T) {
	for _, c := range [][3]string{
		{"55 (73%", "Of them, 55 (73%) left.", "55 (73%)"},
		{"6% [6 of 101", "It was 6% [6 of 101 plots].", "6% [6 of 101 plots]"},
		{"0.3 (CI 0.1–0.5", "It was 0.3 (CI 0.1–0.5, t(9) = 2).", "0.3 (CI 0.1–0.5…)"},
		{"OR), 0.6", "The odds ratio (OR), 0.6, fell.", "(OR), 0.6"},
		{"2 (CI [1, 3", "It was 2 (CI [1, 3]).", "2 (CI [1, 3])"},
		{"3.3 (38.3))", "Gain 3.3 (38.3))", "3.3 (38.3))"},
		{"(1, 2]", "Within (1, 2] (inclusive)", "(1, 2]"},
	} {
		if got := Bracketed(c[0], c[1]); got != c[2] {
			t.Errorf("got %q, want %q", got, c[2])
		}
	}
}

func TestAPathStaysOneWordInAShell(t *testing.T) {
	if got := ShellWord("my $(draft).md:3"); runtime.GOOS != "windows" && got != "'my $(draft).md:3'" {
		t.Errorf("got %s", got)
	}
}
