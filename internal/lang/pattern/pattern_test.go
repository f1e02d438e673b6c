package pattern

import (
	"flag"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLookingFirstNeverHidesAMatch(t *testing.T) {
	if err := flag.Set("rapid.seed", "11"); err != nil {
		t.Fatal(err)
	}
	atom := rapid.SampledFrom([]string{`CI`, `ks`, `(?i:ks)`, `(?i:Σ%)`, `≤`, `\d`, `[<=]`, `[^%]`, `\x{FFFD}`, `[\x{FFFD}%]`, `.`, `\b`, `$`, `%`, ``})
	var expression func(t *rapid.T, depth int) string
	expression = func(t *rapid.T, depth int) string {
		if depth == 0 {
			return atom.Draw(t, "atom")
		}
		return "(" + expression(t, depth-1) + rapid.SampledFrom([]string{"", "|"}).Draw(t, "joint") + expression(t, depth-1) + ")" +
			rapid.SampledFrom([]string{"", "", "", "?", "*", "+", "{0,2}", "{2}"}).Draw(t, "count")
	}
	piece := rapid.SampledFrom([]string{"CI", "ci", "ks", "KS", "\u212aſ", "ς%", "σ%", "≤", "7", "<", "\xff", "%", " "})
	rapid.Check(t, func(t *rapid.T) {
		source := expression(t, rapid.IntRange(0, 3).Draw(t, "depth"))
		ours, theirs := MustCompile(source), regexp.MustCompile(source)
		for _, pieces := range rapid.SliceOfN(rapid.SliceOfN(piece, 0, 4), 30, 30).Draw(t, "texts") {
			if text := strings.Join(pieces, ""); ours.MatchString(text) != theirs.MatchString(text) {
				t.Fatalf("%s on %q", source, text)
			}
		}
	})
}

func TestASentenceWithoutTheRarePartIsNotSearched(t *testing.T) {
	interval := MustCompile(`\d+ ?% (?:CI|(?i:confidence interval))`)
	for text, want := range map[string]bool{"a 95% rise": false, "the CI was wide": false, "95 % Confidence Interval": true, "CI of 5% or so": true} {
		if got := interval.mayMatch(text); got != want {
			t.Errorf("%q: may match is %t", text, got)
		}
	}
}
