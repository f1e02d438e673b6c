package general

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"paperaudit/schemas"
)

// registry has the spellings of each canonical name, in the order in which they were met.
type registry map[string][]string

func (r registry) add(name string, spellings ...string) {
	for _, spelling := range spellings {
		if name != "" && !slices.Contains(r[name], spelling) {
			r[name] = append(r[name], spelling)
		}
	}
}

// kind is a type of exposure or outcome, and the starts of the words that show it.
type kind struct{ name, cues string }

var (
	exposureKinds = []kind{
		{"food", "diet egg fiber fibre starch food juice tea coffee milk fruit vegetable nutrition"},
		{"exercise", "exercise training walk running yoga"},
		{"sleep", "sleep"},
		{"supplement", "supplement vitamin probiotic"},
		{"vaccine", "vaccin"},
		{"procedure", "surgery surgical radiotherapy transplant stimulation acupuncture"},
		{"behavioural", "counsel psychotherap cognitive education mindfulness coaching"},
	}
	outcomeKinds = []kind{
		{"biomarker", "cholesterol glucose insulin biomarker serum plasma triglyceride hba1c"},
		{"anthropometric", "weight bmi waist"},
		{"microbiome", "microbiome microbiota taxa bacteria"},
		{"survival", "mortality survival death"},
		{"adverse_event", "adverse toxicity complication"},
		{"symptom", "pain nausea fatigue anxiety depress symptom"},
	}
)

// kindOf matches whole words from their start, so that "leggings" is no food.
func kindOf(name string, spellings []string, kinds []kind) string {
	text := " " + strings.Join(spelling(spellings[0]+" "+name), " ")
	for _, kind := range kinds {
		for cue := range strings.FieldsSeq(kind.cues) {
			if strings.Contains(text, " "+cue) && (len(cue) > 3 || strings.Contains(text+" ", " "+cue+" ") || strings.Contains(text+" ", " "+cue+"s ")) {
				return kind.name
			}
		}
	}
	return "other"
}

func (r registry) term(name string) schemas.Term {
	display := strings.Fields(plain(name))
	for i, word := range display {
		if word[0] <= 'z' { // A capital α would pass for an A.
			display[i] = cases.Title(language.English).String(word)
		}
	}
	return schemas.Term{
		CanonicalName: name, DisplayName: strings.Join(display, " "), Aliases: r[name],
		Status: "active", CreatedBy: "deterministic", Confidence: "medium",
	}
}

func (r registry) exposures() (all []schemas.Exposure) {
	for _, name := range slices.Sorted(maps.Keys(r)) {
		all = append(all, schemas.Exposure{ExposureID: "exposure." + name, ExposureType: kindOf(name, r[name], exposureKinds), Term: r.term(name)})
	}
	return all
}

func (r registry) outcomes() (all []schemas.Outcome) {
	for _, name := range slices.Sorted(maps.Keys(r)) {
		all = append(all, schemas.Outcome{OutcomeID: "outcome." + name, OutcomeType: kindOf(name, r[name], outcomeKinds), Term: r.term(name)})
	}
	return all
}
