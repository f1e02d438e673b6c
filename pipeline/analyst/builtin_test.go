package analyst

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/checks"
	studied "paperaudit/pipeline/paper"
	"paperaudit/pipeline/read/readtest"
	"paperaudit/schemas"
)

// analyse returns a paper's record, which must validate without a warning and come out the same twice.
func analyse(t *testing.T, paper *schemas.Paper) *schemas.Record {
	t.Helper()
	var record *schemas.Record
	var encoded [2][]byte
	for i := range encoded {
		var err error
		if record, err = (Builtin{Version: "test"}).Analyse(t.Context(), paper, checks.Run(studied.Read(paper))); err != nil {
			t.Fatal(err)
		}
		if encoded[i], err = schemas.Encode(record); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(encoded[0], encoded[1]) {
		t.Error("two runs gave different records")
	}
	for _, d := range validate.Record(validate.Input{PaperID: paper.PaperID, File: "record.json", Data: encoded[0], Paper: paper}).Diagnostics {
		t.Errorf("%s: %s", d.Rule, d.Message)
	}
	for _, check := range lists.Filter(record.VerificationChecks, schemas.Check.IsFlagged) {
		if !slices.ContainsFunc(record.Issues, func(i schemas.Issue) bool { return slices.Contains(i.CheckIDs, check.ID) }) {
			t.Errorf("no issue reports %s", check.Reported)
		}
	}
	return record
}

// naps writes a small invented study.
func naps(t *testing.T, design, results, conclusion string) *schemas.Record {
	t.Helper()
	return analyse(t, readtest.Paper(t, "# Cockpit naps and landing errors: a "+design+"\n\n## Abstract\n\nConclusions: "+conclusion+
		"\n\n## Methods\n\nWe enrolled 40 adults for the study, and kept count of the errors of each.\n\n## Results\n\n"+results))
}

const (
	trial       = "randomised trial"
	fewerErrors = "Cockpit naps reduced landing errors, t(38) = 3.00, p = .005. Landing errors at night were also fewer after cockpit naps, t(38) = 2.50, p = .017."
	napsWork    = "Cockpit naps reduce landing errors."
	noChange    = "Landing errors did not differ after cockpit naps (p = .40)."
	trend       = fewerErrors + " There was a trend towards lower fatigue (p = .08)."
)

func TestIssuesFireAndNearlyMiss(t *testing.T) {
	for _, c := range []struct{ name, design, results, conclusion, title string }{
		{"cause from a cohort", "cohort study", fewerErrors, napsWork, "cause and effect"},
		{"cause from a trial", trial, fewerErrors, napsWork, ""},
		{"hedged cause from a cohort", "cohort study", fewerErrors, "Cockpit naps may reduce landing errors.", ""},
		{"association from a cohort", "cohort study", fewerErrors, "Cockpit naps were associated with reduced landing errors.", ""},
		{"trend as a finding", trial, trend, "Cockpit naps reduce landing errors and fatigue.", "call a trend"},
		{"trend after its subject", trial, fewerErrors + " Fatigue tended to be lower in nappers (p = .08).", "Cockpit naps reduce landing errors and fatigue.", "call a trend"},
		{"trend left out", trial, trend, napsWork, ""},
		{"trend hedged", trial, trend, "Cockpit naps reduce landing errors and may lower fatigue.", ""},
		{"trend borne out later", trial, trend + " By June fatigue was lower (p = .01).", "Cockpit naps reduce landing errors and fatigue.", ""},
		{"null as no effect", trial, noChange, "Cockpit naps have no effect on landing errors.", "is ruled out"},
		{"null as null", trial, noChange, "Cockpit naps had no significant effect on landing errors.", ""},
		{"null with an interval", trial, "Landing errors did not differ after cockpit naps (95% CI −0.1 to 0.1).", "Cockpit naps have no effect on landing errors.", ""},
	} {
		issues := naps(t, c.design, c.results, c.conclusion).Issues
		if c.title == "" && len(issues) > 0 || c.title != "" && (len(issues) != 1 || !strings.Contains(issues[0].Title, c.title)) {
			t.Errorf("%s: got %+v", c.name, issues)
		}
	}
}

func TestSeverityFollowsWhatASlipDoesToTheThesis(t *testing.T) {
	for results, want := range map[string]schemas.Severity{
		"Cockpit naps reduced landing errors, t(38) = 1.00, p = .005.":     schemas.SeverityMajor,
		"Cockpit naps reduced landing errors, t(38) = 3.00, p = .020.":     schemas.SeverityMinor,
		fewerErrors + " Coffee intake was higher, t(38) = 1.00, p = .005.": schemas.SeverityModerate,
	} {
		if issues := naps(t, trial, results, napsWork).Issues; len(issues) != 1 || issues[0].Severity != want {
			t.Errorf("%q: got %+v, want %s", results, issues, want)
		}
	}
}

// withFinding writes a trial whose abstract has a finding as well as a conclusion.
func withFinding(t *testing.T, finding, results string) *schemas.Record {
	t.Helper()
	return analyse(t, readtest.Paper(t, "# Cockpit naps and landing errors: a randomised trial\n\n## Abstract\n\nResults: "+finding+" Conclusions: "+napsWork+
		"\n\n## Methods\n\nWe enrolled 40 adults for the study, and kept count of the errors of each.\n\n## Results\n\n"+fewerErrors+" "+results))
}

func TestAMainFindingIsRatedByWhatItsResultSays(t *testing.T) {
	const finding = "Fatigue scores were lower among nappers."
	for _, c := range []struct {
		name, finding, result string
		rating                schemas.Rating
		severity              schemas.Severity
	}{
		{"sound", finding, "Fatigue scores were lower among nappers, t(38) = 2.80, p = .008.", schemas.RatingStrong, ""},
		{"decision error", finding, "Fatigue scores were lower among nappers, t(38) = 1.20, p = .008.", schemas.RatingWeak, schemas.SeverityModerate},
		{"harmless slip", finding, "Fatigue scores were lower among nappers, t(38) = 2.80, p = .030.", schemas.RatingAdequate, schemas.SeverityMinor},
		{"estimate outside its interval", finding, "Fatigue scores were lower among nappers (OR = 0.40, 95% CI 0.55 to 0.90).", schemas.RatingAdequate, schemas.SeverityModerate},
		{"interval of no claim", finding, "Coffee was as common at dawn (OR = 0.40, 95% CI 0.55 to 1.90).", schemas.RatingNotAssessed, schemas.SeverityMinor},
		{"opposite direction", finding, "Fatigue scores were higher among nappers, t(38) = 2.80, p = .008.", schemas.RatingNotAssessed, ""},
		{"rounded percentage", "Fatigue was reported by 35% of nappers.", "Fatigue was reported by 35.2% of nappers.", schemas.RatingAdequate, ""},
		{"another percentage", "Fatigue was reported by 35% of nappers.", "Severe fatigue was reported by 8.5% of nappers.", schemas.RatingNotAssessed, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			record := withFinding(t, c.finding, c.result)
			at := slices.IndexFunc(record.Claims, func(claim schemas.Claim) bool { return claim.Quote == c.finding })
			if at < 0 {
				t.Fatalf("the finding is no claim: %+v", record.Claims)
			}
			if got := record.Claims[at].Support; got.Rating != c.rating {
				t.Errorf("support = %+v, want %s", got, c.rating)
			}
			var severity schemas.Severity
			for _, issue := range lists.First(record.Issues, 1) {
				severity = issue.Severity
			}
			if severity != c.severity {
				t.Errorf("issues = %+v, want severity %q", record.Issues, c.severity)
			}
		})
	}
}

func TestAsidesAndPreliminariesAreNoClaims(t *testing.T) {
	const heterogeneity, aside = "The heterogeneity test for landing errors was significant (p = .01).", "Our findings suggest that unions welcome generous hotel allowances."
	for _, c := range naps(t, trial, fewerErrors+" "+heterogeneity+"\n\n## Discussion\n\n"+aside, napsWork).Claims {
		if c.Role != schemas.RolePremise && (c.Quote == heterogeneity || c.Quote == aside) {
			t.Errorf("%q became a %s claim", c.Quote, c.Role)
		}
	}
}

func TestARepeatedSlipIsOneIssue(t *testing.T) {
	const slip = "Cockpit naps reduced landing errors, t(38) = 3.00, p = .020."
	if issues := naps(t, trial, slip+"\n\n"+slip, napsWork).Issues; len(issues) != 1 || len(issues[0].CheckIDs) != 2 {
		t.Errorf("got %+v", issues)
	}
}

func TestOnlyARecomputedTestMakesAClaimStrong(t *testing.T) {
	for results, want := range map[string]schemas.Rating{
		fewerErrors: schemas.RatingStrong,
		"Cockpit naps reduced landing errors (p = .005).":   schemas.RatingAdequate,
		"The weather over the airport was fine throughout.": schemas.RatingNotAssessed,
		noChange: schemas.RatingNotAssessed,
	} {
		record := naps(t, trial+" in which pilots were randomly assigned", results+"\n\nPilots were randomly assigned.", napsWork)
		if got := record.Claims[0].Support; got.Rating != want {
			t.Errorf("%q: got %+v, want %s", results, got, want)
		}
	}
}

func TestFindingNoEvidenceLowersNothing(t *testing.T) {
	assessment := naps(t, trial, "The weather over the airport was fine throughout.", napsWork).Assessment
	if assessment.Verdict != schemas.VerdictNotAssessed {
		t.Errorf("verdict = %s", assessment.Verdict)
	}
	for _, dimension := range assessment.Scores.Dimensions() {
		if score := dimension.Score.Score; score != 0 && dimension.Name != transparency && dimension.Name != rigour {
			t.Errorf("%s = %d", dimension.Name, score)
		}
	}
}

func TestAimsAndOtherPeoplesFindingsAreNoClaims(t *testing.T) {
	record := naps(t, trial, fewerErrors+"\n\n## Conclusion\n\nWe aimed to learn whether naps reduce errors. Previous studies found that coffee reduces errors. "+
		"This was also higher in the second airline. Further research is needed to see if naps reduce costs.", napsWork)
	for _, c := range record.Claims {
		if c.Location.Section == "Conclusion" {
			t.Errorf("%q became a claim", c.Quote)
		}
	}
}

func TestWhatRulesCannotReadIsListedButNotJudged(t *testing.T) {
	scanned := readtest.Paper(t, "# Naps: a cohort study\n\n## Results\n\n"+fewerErrors+"\n\n## Conclusion\n\n"+napsWork)
	for i := range scanned.Blocks {
		scanned.Blocks[i].OCR = true
	}
	portuguese := readtest.Paper(t, "# Sestas e erros\n\n## Resumo\n\nResultados: Os erros de pouso caíram 12,5% após a sesta. Conclusão: A sesta reduz os erros de pouso dos pilotos.")
	chinese := readtest.Paper(t, "# 小睡与失误\n\n小睡之后飞行员的着陆失误明显减少了。因此航空公司应当允许飞行员在途中小睡。")
	for _, paper := range []*schemas.Paper{scanned, portuguese, chinese} {
		record := analyse(t, paper)
		if len(record.Claims) < 2 || record.SupportIndex().Known() || record.RubricScore().Known() || record.Assessment.Verdict != schemas.VerdictNotAssessed {
			t.Errorf("%s: %+v", record.Bibliographic.Title, record)
		}
	}
}

func TestAPaperWithoutSentencesStillGetsARecord(t *testing.T) {
	if record := analyse(t, &schemas.Paper{PaperID: "empty"}); len(record.Claims) > 0 {
		t.Errorf("claims = %+v", record.Claims)
	}
}

func TestAPaperWithoutAConclusionIsJudgedByItsFirstResult(t *testing.T) {
	const finding = "Mood was higher with oats than with placebo (p = 0.01)."
	if claims := analyse(t, readtest.Paper(t, "# Oats\n\n## Methods\n\nAdults were randomly assigned to oats or placebo.\n\n## Results\n\n"+finding)).Claims; len(claims) != 1 || claims[0].Quote != finding {
		t.Errorf("claims = %+v", claims)
	}
}
