package abbreviation

import (
	"maps"
	"testing"

	"paperaudit/schemas"
)

func TestFindBelievesOnlyFormsWhoseLettersMatch(t *testing.T) {
	for text, want := range map[string]map[string]string{
		"We measured sleep onset latency (SOL) nightly.":             {"SOL": "sleep onset latency"},
		"Half went on to treatment as usual (TAU; n = 20).":          {"TAU": "treatment as usual"},
		"They gave the total treatment time (TTT).":                  {"TTT": "total treatment time"},
		"All took methotrexate (MTX).":                               {"MTX": "methotrexate"},
		"Cyclists took β-alanine (BA).":                              {"BA": "β-alanine"},
		"We counted adverse events (AEs).":                           {"AEs": "adverse events", "AE": "adverse event"},
		"A night walk (NW) or, later, a new way (NW).":               {"NW": "night walk"},
		"Pain fell (Table 2), as it did in Norway (UK data differ).": {},
		"The dose was doubled (BMI).":                                {},
		"A trial of dill, cress, fennel (TCF).":                      {},
	} {
		got := Find(&schemas.Paper{Blocks: []schemas.Block{{Text: text}}})
		if !maps.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestFindReadsTableNotesButNotReferences(t *testing.T) {
	got := Find(&schemas.Paper{Blocks: []schemas.Block{
		{ContentKind: schemas.KindCaption, Text: "Abbreviations: BMI, body mass index; HR = heart rate; NS, see text."},
		{SectionType: schemas.SectionReferences, Text: "Imaginary Sleep Society (ISS)."},
	}})
	if want := map[string]string{"BMI": "body mass index", "HR": "heart rate"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
