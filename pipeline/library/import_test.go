package library

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func ris(records ...string) (text string) {
	for _, record := range records {
		text += "TY  - JOUR\n" + strings.NewReplacer("|", "\n", "=", "  - ").Replace(record) + "\nER  - \n"
	}
	return text
}

func TestOneLibraryInAnyTwoFormatsIsImportedOnce(t *testing.T) {
	files := must(filepath.Glob("exports/testdata/*.[^m]*"))
	expect(t, len(files), 6)
	for _, first := range files {
		for _, second := range files {
			f := newFixture(t)
			f.take(string(must(os.ReadFile(first))))
			expect(t, f.take(string(must(os.ReadFile(second)))).Added, 0)
			expect(t, f.take(string(must(os.ReadFile(second)))).Unchanged, 2)
		}
	}
}

func TestAnImportTellsAnEditFromAnotherWork(t *testing.T) {
	const naps = "TI=Short naps and recall in adults|AU=Vane, Ada|PY=2020"
	for _, c := range []struct {
		name, before, after string
		entries             int
	}{
		{"a new title under the key", "ID=k|" + naps, "ID=k|TI=Rest|AU=Vane, Ada", 1},
		{"a corrected DOI under the key", "ID=k|DO=10.5555/a|" + naps, "ID=k|DO=10.5555/b|" + naps, 1},
		{"another author's work under the key", "ID=k|" + naps, "ID=k|TI=Rest|AU=Lind, Bo", 2},
		{"another DOI and title under the key", "ID=k|DO=10.5555/a|" + naps, "ID=k|DO=10.5555/b|TI=Rest|AU=Vane, Ada", 2},
		{"another work under a row number", "ID=1|" + naps, "ID=1|TI=Rest|AU=Vane, Ada", 2},
		{"a new title under the DOI", "DO=10.5555/a|" + naps, "DO=10.5555/A|TI=Rest|AU=Vane, A.", 1},
		{"another chapter under the DOI", "DO=10.5555/a|" + naps, "DO=10.5555/a|TI=Rest|AU=Lind, Bo", 2},
		{"the long DOI for a short one", "DO=10/ab|" + naps, "DO=10.5555/a|" + naps, 1},
		{"a preprint and its article", "DO=10.5555/a|" + naps, "DO=10.5555/b|" + naps, 2},
		{"other capitals and accents", naps, "TI=Short Náps and Recall in Adults.|AU=Ada Vane|PY=2020", 1},
		{"a mended title on the same page", naps + "|JO=J|VL=1|SP=5", "TI=Short naps and recal in adults|AU=Vane, A|JO=J|VL=1|SP=5", 1},
		{"a second part", naps, "TI=Short naps and recall in adults II|AU=Vane, Ada|PY=2020", 2},
		{"a mended title over the same abstract", naps + "|AB=Of naps.", "TI=Brief naps and recall in adults|AU=Vane, Ada|AB=Of naps.", 1},
		{"a like title in another export", naps, "TI=Short naps and recall in children|AU=Vane, Ada|PY=2020", 2},
		{"another editorial", "TI=Editorial|AU=Vane, A|PY=2020|JO=J|VL=1|SP=5", "TI=Editorial|AU=Vane, A|PY=2020|JO=J|VL=1|SP=90", 2},
		{"no title", "AU=Vane, A|PY=2020", "AU=Vane, A|PY=2020", 1},
	} {
		f := newFixture(t)
		f.take(ris(c.before))
		f.take(ris(c.after))
		if again := f.take(ris(c.after)); len(f.view().Entries) != c.entries || again.Unchanged != 1 {
			t.Errorf("%s: the keys are %s, and a third import gave %+v", c.name, f.keys(), again)
		}
	}
}

func TestAnEditedTitleIsKnownWhenTheSameLibraryIsExportedAgain(t *testing.T) {
	const naps, other = "TI=Short naps and recall in adults|AU=Vane, Ada|PY=2020", "TI=Rest|AU=Lind, Bo"
	for after, added := range map[string]int{
		strings.Replace(naps, "Short", "Brief", 1):               0,
		strings.Replace(naps, "adults", "adults: a trial", 1):    0,
		strings.Replace(naps, "adults", "adults, part 2", 1):     1,
		strings.Replace(naps, "Short", "Brief", 1) + "|AU=Ek, C": 1,
		strings.Replace(naps, "Short", "Brief", 1) + "|ID=own":   1,
		"TI=Dreams|AU=Vane, Ada|PY=2020":                         1,
	} {
		f := newFixture(t)
		f.take(ris(naps, other))
		if imported := f.take(ris(after, other)); imported.Added != added || f.view().Find("vaneShortNapsRecall2020") == nil {
			t.Errorf("%s: the import gave %+v, and the keys are %s", after, imported, f.keys())
		}
	}
}

func TestMadeKeysDependOnNeitherOrderNorLaterEdits(t *testing.T) {
	const a, b = "TI=The naps of Øre|AU=van Dijk, Å|PY=2020|DO=10.5555/a", "TI=The naps of Øre|AU=van Dijk, Å|PY=2020|DO=10.5555/b"
	f, other := newFixture(t), newFixture(t)
	f.take(ris(a, b))
	other.take(ris(b, a))
	expect(t, f.get("library/catalogue.json"), other.get("library/catalogue.json"))
	keys := f.keys()
	expect(t, strings.HasPrefix(keys, "vandijkNapsOre2020 vandijkNapsOre2020-"), true)
	f.take(ris(strings.Replace(a, "2020", "2021", 1)))
	expect(t, f.keys(), keys)
}

func TestARepeatedKeyMergesOneWorkAndKeepsTwoApart(t *testing.T) {
	f := newFixture(t)
	export := ris("ID=k|TI=Naps", "ID=k|TI=Naps|AB=More.", "ID=k|TI=Rest", "ID=twin|TI=Naps")
	imported := f.take(export)
	expect(t, fmt.Sprint(imported.Added, len(imported.Problems), imported.Problems[1].Line), "3 2 10")
	expect(t, f.view().Find("k").Abstract, "More.")
	expect(t, f.take(export).Unchanged, 3)
}

func TestAFormerKeyStillNamesItsPaper(t *testing.T) {
	f := newFixture(t)
	f.take(ris("TI=Naps|DO=10.5555/a"))
	f.add("B", "naps")
	f.take(ris("ID=vane2020|TI=Naps|DO=10.5555/a"))
	f.take(ris("ID=7|TI=Naps|DO=10.5555/a", "TI=Naps|DO=10.5555/b"))
	expect(t, f.view().Papers(f.batch("B"))[0].Citekey, "vane2020")
	expect(t, len(f.add("B", "vane2020").Added), 0)
	expect(t, must(f.view().Remove(t.Context(), "B", []string{"vane2020"})).Total, 0)
}

func TestKeysThatChangePlacesFollowTheirWorks(t *testing.T) {
	f := newFixture(t)
	f.take(ris("ID=a|TI=Naps|AB=Of naps.", "ID=b|TI=Rest"))
	f.take(ris("ID=b|TI=Naps", "ID=a|TI=Rest"))
	expect(t, f.keys()+" "+f.view().Find("b").Abstract, "a b Of naps.")
}

func TestAnExportTakesAwayOnlyWhatItSpeaksOf(t *testing.T) {
	f := newFixture(t)
	state := func() string {
		entry := f.view().Find("k")
		return fmt.Sprint(entry.Tags, entry.Collections, len(entry.Attachments), " ", entry.LinkedPDF, " ", f.keys())
	}
	f.take(`{"collections": {"a": {"name": "A", "items": [1]}, "b": {"name": "B", "items": [1]}},
		"items": [{"itemID": 1, "itemType": "book", "citekey": "k", "title": "Naps", "tags": ["x"], "attachments": [{"path": "a.pdf"}]}]}`)
	f.check(f.UpdateCatalogue(t.Context(), func(c *Catalogue) error {
		c.Find("k").LinkedPDF = "pdf/k.pdf"
		return nil
	}))
	f.take(ris("TI=Naps", "ID=other|TI=Rest"))
	expect(t, state(), "[x] [A B] 1 pdf/k.pdf k other")

	const later = `{"collections": {"a": {"name": "A"}}, "items": [{"itemType": "book", "citekey": "k", "title": "Naps", "tags": ["y"]}]}`
	f.take(later)
	expect(t, state(), "[y] [B] 1 pdf/k.pdf k other")
	_, err := f.Import(t.Context(), "export", []byte(later[:len(later)-5]), ImportOptions{Prune: true})
	expectError(t, err, "nothing was changed")
	must(f.Import(t.Context(), "export", []byte(later), ImportOptions{Prune: true}))
	expect(t, state(), "[y] [] 0 pdf/k.pdf k")
}

func TestACollectionGivenOnlyByNameKeepsItsKnownParent(t *testing.T) {
	f := newFixture(t)
	f.take(`{"collections": {"a": {"name": "A"}, "b": {"name": "B", "parent": "a", "items": [1]}}, "items": [{"itemID": 1, "itemType": "book", "title": "Naps"}]}`)
	f.take("@book{k, title={Naps}, groups={B, C}}")
	expect(t, fmt.Sprint(f.view().Find("k").Collections), "[A/B C]")
}
