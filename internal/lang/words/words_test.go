package words

import "testing"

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
