package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestWordsIgnoreCaseAccentsAndPunctuation(t *testing.T) {
	got := wordsOf("Müller's ﬁnal ΛΌΓΟΣ: p<0.05, 睡眠 नींद x²〇 " + strings.Repeat("é", 50))
	if want := []string{"muller", "s", "final", "λογοσ", "p", "0", "05", "睡", "眠", "नद", "x2", strings.Repeat("e", maxWordLength)}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func scriptsOf(t *testing.T, entries []Entry) map[string]string {
	t.Helper()
	scripts := map[string]string{}
	index := NewWriter("", func(name string, script []byte) error { scripts[name] = string(script); return nil })
	index.Begin("claims")
	for _, entry := range entries {
		index.Add(Prepare(entry, Words(entry.Text, entry.Context), Words(entry.Text)))
	}
	if err := index.Close(Orders{}); err != nil {
		t.Fatal(err)
	}
	return scripts
}

func TestWordListsTheGapsBetweenItsEntries(t *testing.T) {
	scripts := scriptsOf(t, []Entry{{Text: "walk\twalk"}, {Text: "run\n𐐨 ꟷ 﨎"}, {Text: "Walk"}, {Context: "walk"}})
	if got, want := scripts["words-0.js"], `receiveSearchShard("words-0",{"run":[1],"walk":[0,2,1],"ꟷ":[1],"𐐨":[1],"﨎":[1]})`+"\n"; got != want {
		t.Errorf("got %s", got)
	}
	if got := scripts["catalogue.js"]; !strings.Contains(got, `"claims":[0,4]`) {
		t.Errorf("got %s", got)
	}
}

func TestNoScriptGrowsWithTheCorpus(t *testing.T) {
	entries := make([]Entry, 20000)
	for i := range entries {
		entries[i].Text = fmt.Sprintf("A claim about substance%d and outcome%d", i, i%100)
	}
	scripts := scriptsOf(t, entries)
	for name, script := range scripts {
		if len(script) > 150_000 {
			t.Errorf("%s has %d bytes", name, len(script))
		}
	}
	if last := scripts["entries-39.js"]; !strings.Contains(last, "substance19999") || scripts["entries-40.js"] != "" {
		t.Errorf("the last shard is %.80s", last)
	}
}

func TestTermsAreInJavaScriptsOrder(t *testing.T) {
	want := []string{"z", "\ud7ff", "\U00010000", "\U00020000a", "\U0010ffff", "\ue000", "\uff41", "\uffff"}
	w := NewWriter("", nil)
	for _, term := range want {
		w.post([]byte(term))
	}
	for i, got := range w.sorted() {
		if got.term != want[i] {
			t.Errorf("term %d is %+q, want %+q", i, got.term, want[i])
		}
	}
}
