package header

import (
	"reflect"
	"testing"

	"paperaudit/schemas"
)

func frontPage(texts ...string) []schemas.Block {
	blocks := make([]schemas.Block, len(texts))
	for i, text := range texts {
		blocks[i] = schemas.Block{SectionType: schemas.SectionFrontMatter, Text: text}
	}
	return blocks
}

func TestXMPIsReadFromElementsAndAttributes(t *testing.T) {
	packet := `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description prism:doi="10.5555/NAP.1" prism:coverDate="2021-03-01">
		<dc:title><rdf:Alt><rdf:li>Walking &amp; sleep</rdf:li></rdf:Alt></dc:title><prism:publicationName>Naps</prism:publicationName>
		<dc:creator><rdf:Seq><rdf:li>Quill, Ada</rdf:li><rdf:li>Ben Reed</rdf:li></rdf:Seq></dc:creator>
		<cc:license rdf:resource="https://creativecommons.org/licenses/by-nc/4.0/"/>`
	want := schemas.Metadata{Title: "Walking & sleep", Authors: []string{"Ada Quill", "Ben Reed"}, DOI: "10.5555/nap.1", Journal: "Naps", Year: 2021}
	if got := Embedded(nil, []byte(packet)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAFileNameIsNoTitle(t *testing.T) {
	for _, junk := range []string{"Microsoft Word - draft 3", "final version.docx", "nap0042 1..9", "untitled"} {
		if got := Embedded(map[string]string{"Title": junk}, nil).Title; got != "" {
			t.Errorf("%q gave the title %q", junk, got)
		}
	}
}

func TestThePapersOwnDOIWinsOverOthers(t *testing.T) {
	printed := Printed{Blocks: frontPage("All of the data that this paper rests on can be had from the archive at https://doi.org/10.5555/data.9.", "DOI: 10. 5555/nap.1")}
	if got := Merge(printed, schemas.Metadata{}).DOI; got != "10.5555/nap.1" {
		t.Errorf("got %q", got)
	}
	cited := Printed{Blocks: []schemas.Block{{ContentKind: schemas.KindReference, Text: "Quill A. Naps. doi:10.5555/other"}}}
	if got := Merge(cited, schemas.Metadata{}).DOI; got != "" {
		t.Errorf("a cited work's DOI was taken: %q", got)
	}
}

func TestDeclaredAuthorsCountOnlyIfTheyArePrinted(t *testing.T) {
	printed := Printed{Authors: []string{"Ada Quill"}, Blocks: frontPage("Ada Quill Ben Reed")}
	if got := Merge(printed, schemas.Metadata{Authors: []string{"Ada Quill", "Ben Reed"}}).Authors; len(got) != 2 {
		t.Errorf("printed: got %q", got)
	}
	if got := Merge(printed, schemas.Metadata{Authors: []string{"Ada Quill", "Tom Typesetter"}}).Authors; len(got) != 1 {
		t.Errorf("not printed: got %q", got)
	}
}

func TestARunningHeadGivesJournalAndYear(t *testing.T) {
	for _, head := range []string{
		"Quill et al. Journal of Naps (2021) 4:17 Page 2 of 9", "Quill. Journal of Naps 2021;4:e17", "A. Quill et al. / Journal of Naps 4 (2021) 1–9",
		"Quill and Reed (2021), Journal of Naps, DOI 10.5555/nap.1", "Journal of Naps, 2021, Vol. 4",
	} {
		if got := Merge(Printed{Authors: []string{"Ada Quill"}, Furniture: []string{head}}, schemas.Metadata{}); got.Journal != "Journal of Naps" || got.Year != 2021 {
			t.Errorf("%q: got %q, %d", head, got.Journal, got.Year)
		}
	}
	if got := Merge(Printed{Blocks: frontPage("Received 3 May 2019; Published 1 June 2020")}, schemas.Metadata{}); got.Journal != "" || got.Year != 2020 {
		t.Errorf("dates alone: got %q, %d", got.Journal, got.Year)
	}
}

func TestTheJournalIsFoundInHeadsAndSuggestedCitations(t *testing.T) {
	for text, want := range map[string]string{
		"N100Research 2015, 3:190": "N100Research", "NapHealth 10.5555/nap1": "NapHealth", "Nap Reports | 5:117 | DOI: 10.5555/nap1": "Nap Reports",
		"Nap. Soc., Nowhere, v. 33, n. 3": "Nap. Soc.", "naps.example.org Nap sci. 2: 1503": "Nap sci.", "QUILL. eNap 2016;5:e1": "eNap",
		"Proceedings of the 5th Meeting on Naps, pages 1–9":                                  "Proceedings of the 5th Meeting on Naps",
		"Citation: Quill A (2006) Walking: a trial. Nap Trials 1(5): e22. DOI: 10.5555/nap1": "Nap Trials",
		"DOI: 10.5555/nap1": "", "Sleep Publishing Group 2015, 3:190": "",
	} {
		printed := Printed{Authors: []string{"Ada Quill"}, Blocks: frontPage(text)}
		if got := Merge(printed, schemas.Metadata{Journal: "Sleep Publishing Group"}).Journal; got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestARunningTitleIsNoPartOfTheJournal(t *testing.T) {
	for head, want := range map[string]string{"WALKING AND SLEEP Journal of Naps 2": "Journal of Naps", "2 NAP Journal of Rest": "NAP Journal of Rest"} {
		if got := Merge(Printed{Furniture: []string{head}}, schemas.Metadata{}).Journal; got != want {
			t.Errorf("%q: got %q", head, got)
		}
	}
}
