package plaintext

import (
	"slices"
	"strings"
	"testing"
)

func TestOtherToolsPageTagsAreKnown(t *testing.T) {
	for _, text := range []string{
		"Page 1\nIt runs\nPage 2\nover.", "[p1] It runs\n[p2] over.", "<pb n='1'/>\nIt runs\n<pb n='2'/>\nover.", "{0}----\nIt runs\n{1}----\nover.",
		"== PDF PAGE 1 (printed 7) ==\nIt runs\n== PDF PAGE 2 (printed 8) ==\nover.", "It runs\n-- 1 of 2 --\nover.\n-- 2 of 2 --\n",
	} {
		doc := mustRead(t, Read, text)
		expect(t, doc.Blocks, "unknown paragraph: It runs over.")
		if block := doc.Blocks[0]; doc.Pages != 2 || block.PageAt(0) != 1 || block.PageAt(9) != 2 {
			t.Errorf("%q: got %+v", text, doc)
		}
	}
	if doc := mustRead(t, Read, "It is on\nPage 12\n[p. 4] of the book."); doc.Pages != 0 {
		t.Errorf("a mention gave %d pages", doc.Pages)
	}
}

func TestAConvertedTitlePageGivesItsHeader(t *testing.T) {
	const top = "Quill et al. Naps\nhttps://doi.org/10.5555/nap.1\n\nOpen Access\n\nClinical Study\nWalking Is Associated with\nLonger Sleep and Fewer Naps\nAda Quill1,2, Ben Reed2*\n\n"
	long := strings.Repeat("We asked whether a daily walk improves sleep. ", 10) + "It does."
	for abstract, want := range map[string]string{
		long: long,
		"Abstract\nWe walked.\nKeywords: naps\n\nA note in the margin.":    "We walked.",
		"Abstract\n\nBackground\n\nWe walked.\n\nConclusions\n\nIt helps.": "Background: We walked. Conclusions: It helps.",
		"A short note.": "",
	} {
		got := mustRead(t, Read, top+abstract+"\n\nIntroduction\n\nSleep matters.\n").Metadata
		if got.Title != "Walking Is Associated with Longer Sleep and Fewer Naps" || !slices.Equal(got.Authors, []string{"Ada Quill", "Ben Reed"}) || got.Abstract != want {
			t.Errorf("%.20q: got %+v", abstract, got)
		}
	}
}

func TestReferencesAreCutByAuthorsAndShuffledNumbers(t *testing.T) {
	expect(t, mustRead(t, Read, "References\nQuill A, Reed B,\nMoss C (2001) Naps 3:1–9\nvan Reed, B. (2002). Sleep.\nNowhere Press.\n").Blocks,
		"references reference: Quill A, Reed B, Moss C (2001) Naps 3:1–9", "references reference: van Reed, B. (2002). Sleep. Nowhere Press.")
	expect(t, mustRead(t, Read, "References\n7. Quill A (2001) Naps.\n1. Reed B (2002) Sleep.\n2. The Society (2003) Rest.\n").Blocks,
		"references reference: 7. Quill A (2001) Naps.", "references reference: 1. Reed B (2002) Sleep.", "references reference: 2. The Society (2003) Rest.")
}
