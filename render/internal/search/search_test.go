package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestWordsIgnoreCaseAccentsAndPunctuation(t *testing.T) {
	got := wordsOf("Müller's ﬁnal ΛΌΓΟΣ: p<0.05, 睡眠 " + strings.Repeat("é", 50))
	if want := []string{"muller", "s", "final", "λογοσ", "p", "0", "05", "睡", "眠", strings.Repeat("e", maxWordLength)}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWordListsTheGapsBetweenItsEntries(t *testing.T) {
	gaps := invert([]Entry{{Text: "walk walk"}, {Text: "run"}, {Keywords: "Walk"}, {Context: "walk"}})
	if !slices.Equal(gaps["walk"], []int{0, 2, 1}) || !slices.Equal(gaps["run"], []int{1}) {
		t.Errorf("got %v", gaps)
	}
}

func TestNoScriptGrowsWithTheCorpus(t *testing.T) {
	entries := make([]Entry, 20000)
	for i := range entries {
		entries[i].Text = fmt.Sprintf("A claim about substance%d and outcome%d", i, i%100)
	}
	err := Write([]Kind{{"claims", entries}}, func(name string, script []byte) error {
		if len(script) > 150_000 {
			t.Errorf("%s has %d bytes", name, len(script))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
