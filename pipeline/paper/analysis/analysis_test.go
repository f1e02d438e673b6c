package analysis

import (
	"testing"

	"paperaudit/internal/lang/prose"
	"paperaudit/schemas"
)

func sentence(section schemas.SectionType, text string) prose.Sentence {
	return prose.Sentence{Block: &schemas.Block{SectionType: section, SectionTitle: string(section), Text: text}, Text: text}
}

// Each topic has a sentence that states it, and one with a like word that does not.
var topicCases = map[Topic][2]string{
	OneTailed:          {"All tests were directional.", "Some had left-sided weakness."},
	TwoTailed:          {"Tests were two-sided.", "Two plots were sown."},
	Multiplicity:       {"We used Holm’s method.", "We met in Stockholm, and made no adjustment for multiple comparisons."},
	Sphericity:         {"We report Greenhouse-Geisser values.", "Beans grew in a greenhouse."},
	ResampledP:         {"We ran 999 permutations.", "Cards were drawn by resampling."},
	AlteredP:           {"Degrees of freedom were reduced.", "Degrees of rot were scored."},
	OtherP:             {"P values were derived from a lantern.", "P values were derived from Wald tests."},
	ExactTest:          {"We used Fisher’s exact test.", "Exact p values are given."},
	RankTest:           {"We used the Mann–Whitney test.", "Plots were ranked."},
	RankCorrelation:    {"We give Spearman’s ρ.", "We give Pearson’s r."},
	PartialCorrelation: {"We give partial correlations.", "We give partial η²."},
	OwnDistribution:    {"We ran Mantel tests.", "We ran Mantel–Haenszel analyses."},
	Multivariate:       {"We ran a MANOVA.", "We ran multivariate regressions."},
	StudentTest:        {"We ran t-tests.", "We ran trials of tai chi."},
	IndependentSamples: {"Tests were unpaired.", "Two readers were independent."},
	CountTest:          {"We ran chi-square tests.", "We asked a fisher."},
	Modelled:           {"We ran paired t-tests.", "Repeated measurements agreed."},
	Transformed:        {"Yields were log-transformed.", "Growers kept a log."},
	ShiftedNull:        {"The non-inferiority margin was 5 kg.", "Margins of fields were mown."},
	UnusualInterval:    {"Intervals come from a bootstrap.", "We sowed at intervals."},
	IntervalLevel:      {"We give 99% confidence intervals.", "Nearly 99% came up."},
	EstimatedShares:    {"Percentages are weighted.", "Scores were age-standardised, and proportional hazards modelled."},
	SurvivalShares:     {"We drew Kaplan–Meier curves.", "Most survived."},
	OwnBase:            {"Denominators vary.", "A leaf was missing."},
	OtherShares:        {"Percentages are projected by a lantern.", "Percentages are given with counts."},
	RoundedCounts:      {"Counts were rounded to fives.", "Leaves were rounded."},
	OverlappingParts:   {"Each plot is counted once.", "Plots were counted."},
}

func TestEveryTopicIsToldFromItsLookAlike(t *testing.T) {
	for _, rule := range rules {
		for i, text := range topicCases[rule.topic] {
			if got, _ := Read(sentence(schemas.SectionMethods, text), false); (got.Topics&rule.topic != 0) != (i == 0) {
				t.Errorf("%s in %q: got %b", rule.name, text, got.Topics)
			}
		}
	}
}

func TestAStatementWithAResultCoversOnlyItsSection(t *testing.T) {
	said := sentence(schemas.SectionResults, "By Tukey’s test, oats beat rye (p = .02).")
	statement, _ := Read(said, true)
	all := Statements{statement}
	if !all.Covering(said.Block).Has(Multiplicity) || all.Covering(&schemas.Block{SectionTitle: "Pests"}).Has(Multiplicity) || all.Summary() != nil {
		t.Errorf("got %+v", statement)
	}
}

func TestSummaryPrefersTheMethods(t *testing.T) {
	late, _ := Read(sentence(schemas.SectionDiscussion, "Holm’s method is strict."), false)
	stated, _ := Read(sentence(schemas.SectionMethods, "We used t-tests with Holm’s method."), false)
	if got := (Statements{late, stated}).Summary(); len(got) != 1 || got[0].In != stated.Sentence || got[0].AppliesTo != tests {
		t.Errorf("got %+v", got)
	}
}
