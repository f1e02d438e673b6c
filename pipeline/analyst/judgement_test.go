package analyst

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/read/readtest"
	"paperaudit/schemas"
)

const (
	drawn    = "A computer generated the random sequence, and allocation was concealed in sealed opaque envelopes. "
	lessPain = "Knee pain was lower in the mud group than in the placebo group (mean difference −1.2, 95% CI −2.0 to −0.4; t(238) = −2.95, p = 0.003). "
	samePain = "Knee pain did not differ between the groups (mean difference −0.2, 95% CI −1.0 to 0.6; t(238) = −0.49, p = 0.62). "
	mudWorks = "Mud packs reduce knee pain."
)

// soundTrial is a trial that meets nearly every criterion. Each pair of words replaces the first by the second.
func soundTrial(t *testing.T, replacements ...string) *schemas.Record {
	t.Helper()
	const text = "# Mud packs for sore knees: a randomised controlled trial\n\n## Abstract\n\nResults: " + lessPain + "Conclusions: " + mudWorks +
		"\n\n## Methods\n\nThe trial was registered at ClinicalTrials.gov (NCT00000002) on 3 May 2020. We recruited adults from June 2020 to May 2021. " +
		"They were randomly assigned to the mud group or to the placebo group. " + drawn + "Participants and assessors were blinded. " +
		"The primary outcome was knee pain at six weeks. We needed 100 adults in each group for 90% power. Analysis was by intention to treat.\n\n" +
		"## Results\n\nWe randomised 240 adults, and all 240 completed the trial. " + lessPain +
		"Stiffness was lower in the mud group than in the placebo group (t(238) = −2.20, p = 0.029)."
	return analyse(t, readtest.Paper(t, strings.NewReplacer(replacements...).Replace(text)))
}

func TestTheJudgementFollowsWhatWasFound(t *testing.T) {
	for name, c := range map[string]struct {
		replacements []string
		thesis       schemas.Rating
		verdict      schemas.Verdict
		rigour       schemas.OptionalInt
	}{
		"sound":         {nil, schemas.RatingStrong, schemas.VerdictWellSupported, 5},
		"honest null":   {[]string{lessPain, samePain, mudWorks, "We found no evidence that mud packs ease knee pain."}, schemas.RatingStrong, schemas.VerdictWellSupported, 5},
		"spun null":     {[]string{lessPain, samePain}, schemas.RatingWeak, schemas.VerdictWeaklySupported, 5},
		"other focus":   {[]string{lessPain, samePain, mudWorks, "Mud packs reduce stiffness."}, schemas.RatingPartial, schemas.VerdictPartiallySupported, 5},
		"bare p":        {[]string{lessPain, "Knee pain was lower in the mud group than with placebo (p = 0.003). "}, schemas.RatingAdequate, schemas.VerdictMostlySupported, 5},
		"alternation":   {[]string{drawn, "They were assigned alternately, in their order of arrival. "}, schemas.RatingPartial, schemas.VerdictPartiallySupported, 2},
		"heavy loss":    {[]string{"all 240 completed", "150 completed"}, schemas.RatingPartial, schemas.VerdictPartiallySupported, 3},
		"late registry": {[]string{"3 May 2020", "3 May 2022"}, schemas.RatingAdequate, schemas.VerdictMostlySupported, 3},
		"says less":     {[]string{"Participants and assessors were blinded. ", ""}, schemas.RatingStrong, schemas.VerdictWellSupported, 4},
	} {
		record := soundTrial(t, c.replacements...)
		if a := record.Assessment; record.Claims[0].Support.Rating != c.thesis || a.Verdict != c.verdict || a.Scores.MethodologicalRigor.Score != c.rigour {
			t.Errorf("%s: the thesis has %+v, the verdict is %s, and rigour %+v", name, record.Claims[0].Support, a.Verdict, a.Scores.MethodologicalRigor)
		}
	}
}

func TestChangesWithinArmsBearOutAReportOfThemButNotACause(t *testing.T) {
	const bothFell = "Knee pain decreased from baseline in both groups (p = 0.003). "
	for conclusion, want := range map[string]schemas.Rating{
		"Mud packs reduce knee pain from baseline.":                    schemas.RatingPartial,
		"Both treatment groups improved knee pain from baseline.":      schemas.RatingAdequate,
		"Knee pain improved in both groups.":                           schemas.RatingAdequate,
		"There was a significant decrease in knee pain from baseline.": schemas.RatingAdequate,
	} {
		if thesis := soundTrial(t, lessPain, bothFell, mudWorks, conclusion).Claims[0]; thesis.Quote != conclusion || thesis.Support.Rating != want {
			t.Errorf("%s: %q has %+v, want %s", conclusion, thesis.Quote, thesis.Support, want)
		}
	}
}

func TestThePrimaryResultIsNamedWithItsChecks(t *testing.T) {
	record := soundTrial(t, lessPain, samePain, mudWorks, "Mud packs reduce stiffness.")
	primary := record.Assessment.PrimaryResult
	at := slices.IndexFunc(record.Evidence, func(e schemas.Evidence) bool { return e.ID == primary.EvidenceID })
	if !primary.Declared || !primary.Null || len(primary.CheckIDs) == 0 || !strings.HasPrefix(samePain, record.Evidence[at].Quote) {
		t.Errorf("got %+v, quoting %q", primary, record.Evidence[at].Quote)
	}
}

func TestASlipTouchesOnlyTheClaimsOfItsClause(t *testing.T) {
	const both = "Knee pain was lower in the mud group than with placebo (t(238) = −2.95, p = 0.003); swelling was lower too (t(238) = −1.00, p = 0.003). "
	record := soundTrial(t, "Results: "+lessPain, "", lessPain, both)
	if len(record.Issues) != 1 || slices.Contains(record.Issues[0].ClaimIDs, record.Claims[0].ID) {
		t.Errorf("the issues are %+v", record.Issues)
	}
}

func TestEveryAnswerLeadsToAnItem(t *testing.T) {
	for _, c := range soundTrial(t, "all 240 completed", "150 completed").Assessment.Criteria {
		needsItem := c.Answer == schemas.CriterionMet || c.Answer == schemas.CriterionConcern
		needsRemedy := c.Answer == schemas.CriterionNotFound || c.Answer == schemas.CriterionConcern
		if needsItem && len(c.ItemIDs) == 0 || needsRemedy && c.Remedy == "" {
			t.Errorf("%+v", c)
		}
	}
}

func TestEveryCheckThatAccusesAnswersACriterion(t *testing.T) {
	var listed []string
	for _, c := range criteria {
		listed = append(listed, c.concerns...)
	}
	known := append(lists.Map(checks.Docs(), func(doc schemas.CheckDoc) string { return doc.ID }), causalWording)
	for _, id := range listed {
		if !slices.Contains(known, id) {
			t.Errorf("there is no check %s", id)
		}
	}
	for _, id := range known {
		if checks.MeaningOf(schemas.Check{Check: id}).One != "" && !slices.Contains(listed, id) {
			t.Errorf("no criterion lists %s", id)
		}
	}
}
