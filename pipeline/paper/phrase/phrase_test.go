package phrase

import (
	"slices"
	"testing"
)

func TestListFindsNounPhrasesAndSharesTheirHead(t *testing.T) {
	for raw, want := range map[string][]string{
		"the length of stay was shorter":                     {"length of stay"},
		"time to first stool (hours) and nausea fell":        {"time to first stool", "nausea"},
		"systolic and diastolic blood pressure did not vary": {"systolic blood pressure", "diastolic blood pressure"},
		"survival and relapse rate were alike":               {"survival", "relapse rate"},
		"IL-6, TNF-α and 6-minute walk distance rose":        {"IL-6", "TNF-α", "6-minute walk distance"},
		"perceived stress declined":                          {"perceived stress"},
		"pain, unlike nausea, fell":                          {"pain"},
		"12 mg was given":                                    {},
	} {
		text := Read(raw)
		if got := text.PrintList(text.List(0, len(text.Words))); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", raw, got, want)
		}
	}
}

func TestNameSpellsOutAbbreviationsAndKeepsTellingCapitals(t *testing.T) {
	glossary := Glossary{"SOL": "Sleep Onset Latency", "ASA": "aspirin", "HEP": "heparin"}
	for printed, want := range map[string]string{
		"SOL":             "sleep onset latency",
		"ASA+HEP":         "aspirin + heparin",
		"Vitamin D":       "vitamin D",
		"Fasting HbA1c":   "fasting HbA1c",
		"Solitary (walk)": "solitary (walk)",
	} {
		if got := glossary.Name(printed); got != want {
			t.Errorf("Name(%q) = %q, want %q", printed, got, want)
		}
	}
	glossed := glossary.GlossedName("SOL")
	if glossed != "sleep onset latency (SOL)" || !slices.Equal(Stems(glossed), Stems("sleep onset latencies")) {
		t.Errorf("GlossedName gave %q, with stems %q", glossed, Stems(glossed))
	}
}
