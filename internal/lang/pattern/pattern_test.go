package pattern

import (
	"flag"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestResultsAreThoseOfPackageRegexp(t *testing.T) {
	if err := flag.Set("rapid.seed", "11"); err != nil {
		t.Fatal(err)
	}
	atom := rapid.SampledFrom([]string{`CI`, `ks`, `(?i:ks)`, `(?i:Σ%)`, `≤`, `\d`, `[<=]`, `[^%]`, `\x{FFFD}`, `[\x{FFFD}%]`, `.`, `\b`, `\B`, `^`, `(?m:^)`, `$`, `%`, ``})
	var expression func(t *rapid.T, depth int) string
	expression = func(t *rapid.T, depth int) string {
		if depth == 0 {
			return atom.Draw(t, "atom")
		}
		return "(" + expression(t, depth-1) + rapid.SampledFrom([]string{"", "|"}).Draw(t, "joint") + expression(t, depth-1) + ")" +
			rapid.SampledFrom([]string{"", "", "", "?", "*", "+", "*?", "{0,2}", "{2}"}).Draw(t, "count")
	}
	piece := rapid.SampledFrom([]string{"CI", "ci", "ks", "KS", "\u212aſ", "ς%", "σ%", "≤", "7", "<", "\xff", "%", " ", "\n", "\xe2"})
	rapid.Check(t, func(t *rapid.T) {
		source := expression(t, rapid.IntRange(0, 3).Draw(t, "depth"))
		ours, theirs := MustCompile(source), regexp.MustCompile(source)
		for _, pieces := range rapid.SliceOfN(rapid.SliceOfN(piece, 0, 8), 30, 30).Draw(t, "texts") {
			text := strings.Join(pieces, "")
			if got, want := results(ours, text), results(theirs, text); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s on %q: got %v, want %v", source, text, got, want)
			}
		}
	})
}

type matcher interface {
	MatchString(text string) bool
	FindString(text string) string
	FindStringIndex(text string) []int
	FindStringSubmatch(text string) []string
	FindAllString(text string, n int) []string
	FindAllStringSubmatchIndex(text string, n int) [][]int
	Split(text string, n int) []string
	ReplaceAllString(text, replacement string) string
}

func results(m matcher, text string) []any {
	return []any{
		m.MatchString(text), m.FindString(text), m.FindStringIndex(text), m.FindStringSubmatch(text),
		m.FindAllString(text, 2), m.FindAllStringSubmatchIndex(text, -1), m.Split(text, -1), m.ReplaceAllString(text, "<$1>"),
	}
}

func TestAnAutomatonThatOutgrowsItsTableStillFindsTheMatch(t *testing.T) {
	const source = `a[ab]{13}c` // It has to remember the last 14 letters.
	random, letters := rand.New(rand.NewPCG(1, 2)), make([]byte, 5*maxStates)
	for i := range letters {
		letters[i] = "ab"[random.IntN(2)]
	}
	text, ours := string(letters)+"abbbbbbbbbbbbbc", MustCompile(source)
	if got, want := ours.FindStringIndex(text), []int{len(letters), len(text)}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if states := len(ours.automaton().states); states > maxStates {
		t.Errorf("%d states are kept", states)
	}
}
