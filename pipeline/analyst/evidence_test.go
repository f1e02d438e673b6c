package analyst

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/schemas"
)

const lessStiff = "Stiffness was lower in the mud group than in the placebo group (t(238) = −2.20, p = 0.029)."

func TestANarrowResultBesideANullComparisonIsPartial(t *testing.T) {
	const sameStiff = "Stiffness did not differ between the groups (p = 0.48). "
	for results, want := range map[string]schemas.Rating{
		sameStiff + "Stiffness fell from baseline in both groups (p = 0.002).":        schemas.RatingPartial,
		sameStiff + "Among gardeners, stiffness was lower with mud (p = 0.01).":       schemas.RatingPartial,
		sameStiff + "In a sensitivity analysis, stiffness was lower (p = 0.04).":      schemas.RatingPartial,
		"Stiffness fell from baseline in both groups (p = 0.002). " + lessStiff:       schemas.RatingStrong,
		"Among all 240 adults, stiffness was lower with mud than placebo (p = 0.01).": schemas.RatingAdequate,
	} {
		record := soundTrial(t, lessStiff, results, mudWorks, "Mud packs reduce stiffness.")
		if got := record.Claims[0].Support; got.Rating != want {
			t.Errorf("%s: got %+v", results, got)
		}
	}
}

func TestOtherResultsAreNoEvidence(t *testing.T) {
	for _, other := range []string{
		"The baseline knee pain was lower in the mud group than in the placebo group (p = 0.04). ",
		"Among gardeners, knee pain was lower with mud packs than with placebo (p = 0.01). ",
		"The primary outcome was lower with mud if the analysis was restricted to regular users (p = 0.01). ",
	} {
		record := soundTrial(t, "completed the trial. ", "completed the trial. "+other)
		ids := append(slices.Clone(record.Claims[0].EvidenceIDs), record.Assessment.PrimaryResult.EvidenceID)
		for _, e := range record.Evidence {
			if slices.Contains(ids, e.ID) && strings.HasPrefix(other, e.Quote) {
				t.Errorf("the thesis or the primary result rests on %q", e.Quote)
			}
		}
	}
}

func TestASlipThatChangesSignificanceIsNeverMinor(t *testing.T) {
	record := soundTrial(t, lessStiff, "\n\nTable 2. Other measures\n\n| Measure | t | df | p |\n|---|---|---|---|\n| Warmth | 0.80 | 238 | 0.004 |\n| Itch | 2.20 | 238 | 0.029 |")
	if len(record.Issues) != 1 || record.Issues[0].Severity != schemas.SeverityModerate {
		t.Errorf("the issues are %+v", record.Issues)
	}
}

func TestFlawsAreFoundInOtherWords(t *testing.T) {
	for _, replacements := range [][]string{
		{"was registered at ClinicalTrials.gov (NCT00000002) on 3 May 2020", "was entered in the national registry (NCT00000002) on 3 May 2022"},
		{"and allocation was concealed in sealed opaque envelopes", "and the nurse who enrolled them could see which pack came next"},
	} {
		if record := soundTrial(t, replacements...); len(record.Issues) != 1 {
			t.Errorf("%s: the issues are %+v", replacements[1], record.Issues)
		}
	}
}

func TestAnotherMeasureWithTheSameWordsIsNoEvidence(t *testing.T) {
	for measure, links := range map[string]int{"PSI": 1, "KSI": 0} {
		record := soundTrial(t, lessStiff, "Morning PSI stiffness was lower in the mud group than in the placebo group (p = 0.029).",
			mudWorks, mudWorks+" Morning "+measure+" stiffness was lower with mud packs than with placebo.")
		at := slices.IndexFunc(record.Claims, func(c schemas.Claim) bool { return strings.HasSuffix(c.Quote, "than with placebo.") })
		if at < 1 || len(record.Claims[at].EvidenceIDs) != links {
			t.Errorf("%s: the claims are %+v", measure, record.Claims)
		}
	}
}

func TestANullResultDoesNotCarryTheBenefitBesideIt(t *testing.T) {
	record := soundTrial(t, lessStiff, "Stiffness did not differ between the groups (p = 0.48).",
		mudWorks, mudWorks+" Mud packs improved sleep, although stiffness did not differ.")
	if got := record.Claims[1]; got.Support.Rating != schemas.RatingNotAssessed || len(got.EvidenceIDs) != 1 {
		t.Errorf("got %+v", got)
	}
}
