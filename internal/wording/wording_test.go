package wording

import "testing"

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
