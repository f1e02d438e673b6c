package prose

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/schemas"
)

func TestSentences(t *testing.T) {
	// A bar marks each place where a sentence ends.
	for _, marked := range []string{
		"It rained.| Beans grew (Fig. 2).| Did peas?| 40 did.",
		"Lee et al. (2001) saw it vs. No. 3, e.g. E. coli on p. 45.| So did we.",
		"They took vitamin D.| Levels rose, as found by J. R. Lee.",
		"It was known. [3,4]| We said “stop.”| They did (p = .04. See below) go on.",
		"It took 300 ms.| Then d.f. = 4 and t = 2.5.| β was small.",
	} {
		block := &schemas.Block{Text: strings.ReplaceAll(marked, "|", "")}
		var got []string
		for _, sentence := range Sentences(block) {
			got = append(got, block.Text[sentence.Start:sentence.Start+len(sentence.Text)])
		}
		if joined := strings.Join(got, "| "); joined != marked {
			t.Errorf("got %s", joined)
		}
	}
}

func TestTableIsSplitIntoRows(t *testing.T) {
	got := Sentences(&schemas.Block{ContentKind: schemas.KindTable, Text: "\tNo. Grown\nBeans. Tall\t4"})
	if len(got) != 2 || got[0].Text != "No. Grown" || got[0].Start != 1 || got[1].Text != "Beans. Tall\t4" {
		t.Errorf("got %+v", got)
	}
}

func TestGenusInitialsAndIdeographicStops(t *testing.T) {
	for text, want := range map[string]int{"The oil of M. Ficta was pale.": 1, "小睡有益。失误减少。": 2} {
		if got := Sentences(&schemas.Block{Text: text}); len(got) != want {
			t.Errorf("%q gave %d sentences, want %d", text, len(got), want)
		}
	}
}

func TestASentenceMayEndBeforeACitation(t *testing.T) {
	for text, want := range map[string]bool{
		"It works.": true, "It works. [12,13]": true, "“It works.”": true, "as shown [12]": false, "(see above)": false, "": false,
	} {
		if EndsSentence(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestSplitSentencesMakeUpTheirText(t *testing.T) {
	want := []string{"Quill et al. (2020) agree. ", "So do we!\n\n", "Naps vs. Rest is open"}
	if got := Split(strings.Join(want, "")); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
