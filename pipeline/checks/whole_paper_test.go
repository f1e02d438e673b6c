package checks

import (
	"strings"
	"testing"

	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

func TestLossesAcrossThePaper(t *testing.T) {
	const split = "results:: We randomised 80 patients, 40 to ginger and 40 to placebo. "
	expectIn(t, aTrial, "attrition",
		"c "+split+"Forty-four patients completed the study.",
		"c "+split+"The final analysis included 50 patients.",
		"c "+split+"The study was completed by 50 patients.",
		"c "+split+"At six months, 52 patients remained in the study.",
		"0 "+split+"Twenty-five patients completed an optional diary.",
		"0 "+split+"Seventy-six patients completed the study.",
	)
	const table = " ¶ Table 2. Cough at four weeks\nOutcome|Ginger (n = 40)|Placebo (n = 40)|p\nCough|2.1 ± 1.0|2.9 ± 1.1|0.001\nSleep|6.1 ± 1.0|6.0 ± 1.1|0.67"
	expectIn(t, aTrial, "flow",
		"q "+split+"Two patients from each group withdrew from the study."+table,
		"0 The analysis was by intention to treat. ¶ "+split+"Two patients from each group withdrew from the study."+table,
	)
	expectIn(t, aTrial, "shortfall",
		"q We needed 40 patients in each group for 80% power. ¶ "+split+"In all, 66 patients were analysed.",
		"0 Allowing for dropouts, we needed 40 patients in each group for 80% power. ¶ "+split+"In all, 66 patients were analysed.",
		"c Following Lee et al., we needed 60 patients in each group for 80% power. ¶ "+split,
	)
}

func TestDesignBehindAClaim(t *testing.T) {
	const single = "methods:: This was a single-arm clinical trial of the tonic in adults. ¶ Cough fell. ¶ conclusion:: "
	expect(t, "no_control",
		"c "+single+"The tonic is effective against cough.",
		"q "+single+"The tonic may improve cough.",
		"0 "+single+"The tonic was well tolerated.",
	)
	expectIn(t, aTrial, "no_control",
		"q conclusion:: Both treatments were effective against cough.",
		"0 conclusion:: Ginger was effective against cough.",
	)
	const survey = "methods:: This was a cross-sectional survey of bakers."
	expectIn(t, "abstract:: The prevalence of cough was 31%. ¶ "+survey, "convenience_sample",
		"c Bakers were recruited by convenience sampling.",
		"0 Bakers were a random sample of the register.",
	)
	expectIn(t, "abstract:: Flour dust went with cough. ¶ "+survey, "convenience_sample", "0 Bakers were recruited by convenience sampling.")
	const mice = "methods:: Male mice were housed in cages, and the animal care committee approved the work. The mice were killed on day 9."
	expectIn(t, mice, "not_randomised",
		"q The mice were divided into three groups.",
		"0 The mice were randomly divided into three groups.",
	)
	methods, results := strings.Repeat("The cough was timed. ", 12), " ¶ "+strings.Repeat("Cough fell (p < 0.05). ", 5)
	expectIn(t, aTrial, "unnamed_tests", "q "+methods+results, "0 "+methods+"We used the Wilcoxon test."+results)
}

func TestAdmittedAnalyses(t *testing.T) {
	const schools = "methods:: This was a cluster randomised trial. Six schools were randomly assigned to ginger or placebo."
	expectIn(t, schools, "clustering",
		"c The analysis did not account for clustering.",
		"0 The analysis accounted for clustering.",
	)
	expectIn(t, aTrial, "clustering", "q Randomisation was by school.", "0 Randomisation was stratified by school.", "0 This was a parallel group randomised trial.")
	const weak = "results:: Sleep was longer (p = 0.03), and mood was not better (p = 0.4). ¶ "
	expectIn(t, aTrial, "multiplicity",
		"q "+weak+"discussion:: Given the number of comparisons, some of our findings may be due to chance.",
		"0 "+weak+"discussion:: We used Holm's method for our multiple comparisons, to limit false positives.",
		"0 No adjustment was made for multiple comparisons. ¶ "+weak+strings.Repeat("Cough fell (p = 0.001). ", 15),
	)
	const funded = "funding:: This study was funded by Quillon Pharma Ltd."
	expectIn(t, aTrial, "maker",
		"c "+funded+" ¶ disclosure:: AB and CD are Quillon employees.",
		"c "+funded+" ¶ disclosure:: AB is an employee of the sponsor.",
		"0 "+funded+" ¶ acknowledgements:: We thank EF, a Quillon employee.",
		"0 "+funded+" ¶ disclosure:: No author is an employee of Quillon.",
		"c "+funded+" AB is an employee of Quillon Pharma Ltd.",
		"0 "+funded+" AB is an employee of Birchall Ltd.")
}

func TestApprovalAfterSubmission(t *testing.T) {
	for received, want := range map[string]string{"Received: 3 March 2019": "q", "Received: 3 March 2020": "", "Accepted: 3 March 2019": ""} {
		source := paperOf("front_matter:: "+received, aTrial, "methods:: The ethics committee approved the study on 9 June 2019.", "Cough fell.")
		source.Blocks[0].ContentKind = schemas.KindMetadata
		if got := outcomes("approval_date", Run(paper.Read(source))); got != want {
			t.Errorf("%s: got %q, want %q", received, got, want)
		}
	}
}

func TestWidthOfIntervals(t *testing.T) {
	const sample = "results:: We randomised 80 patients. "
	expectIn(t, aTrial, "interval_width",
		"q "+sample+"Survival at one year was 60% (95% CI 58 to 62).",
		"0 "+sample+"Survival at one year was 60% (95% CI 49 to 70).",
		"0 "+sample+"The mean saturation of the patients was 60% (95% CI 58 to 62).",
		"0 "+sample+"In 2400 teeth, survival was 60% (95% CI 58 to 62).",
		"q discussion:: Survival at one year was 60% (95% CI 45 to 74). ¶ "+sample+"Survival at one year was 60% (95% CI 49 to 70).",
		"0 discussion:: Survival at two years was 60% (95% CI 45 to 74). ¶ "+sample+"Survival at one year was 60% (95% CI 49 to 70).",
	)
	const spreads = "Mean weight was 71.5 (SD 10.0) kg. Mean height was 170.2 (SD 8.0) cm. ¶ Measure|Mean (95% CI)\n"
	expect(t, "interval_width",
		"q "+spreads+"Weight|71.5 (51.9 to 91.1)\nHeight|170.2 (154.5 to 185.9)",
		"0 "+spreads+"Weight|71.5 (69.3 to 73.7)\nHeight|170.2 (168.4 to 172.0)",
	)
	// From R: qnorm(.975)^2 * 60 * 40 / 2.5^2 is 1475.12.
	if got := Run(paper.Read(paperOf(aTrial, sample+"Survival was 60% (95% CI 58 to 62)."))); !strings.Contains(got[len(got)-1].Result, "1475") {
		t.Errorf("got %+v", got)
	}
}

func TestTextAgainstTables(t *testing.T) {
	const responses = " ¶ Outcome|All (n = 80)\nRemission, n (%)|48 (60.0)\nRelapse, n (%)|8 (10.0)\nDeath, n (%)|4 (5.0)"
	expect(t, "printed_twice",
		"q In all, 47 (58.8%) reached remission."+responses,
		"0 In all, 48 (60.0%) reached remission."+responses,
		"0 In all, 47 (58.8%) had a rash."+responses,
	)
	expect(t, "out_of_range",
		"- Variable|Farms\nNumber of hens, mean (SD, range)|2.60 (1.2, 3-9)",
		"0 Variable|Farms\nWeight, mean (SD, range)|2.60 (1.2, 3-9)",
	)
	const heading = "Table 1. Baseline characteristics\nVariable, mean ± SD|Ginger (n = 40)|Placebo (n = 40)|Total (n = 80)\n"
	expect(t, "overall_mean", "q "+heading+"Age|51.0 ± 9.0|53.0 ± 9.0|56.0 ± 9.0", "0 "+heading+"Age|51.0 ± 9.0|53.0 ± 9.0|52.0 ± 9.0")
	const alike = "results:: The groups were similar at baseline. ¶ " + heading
	expectIn(t, aTrial, "called_alike", "q "+alike+"Age|45.0 ± 9.0|53.0 ± 9.0|49.0 ± 9.8", "0 "+alike+"Age|51.0 ± 9.0|53.0 ± 9.0|52.0 ± 9.0")
	const counted = " ¶ Two patients had a serious adverse event."
	expectIn(t, aTrial, "harms_denied",
		"q abstract:: Results: No serious adverse events occurred."+counted,
		"0 abstract:: Results: No serious adverse events were related to ginger."+counted,
		"0 abstract:: Results: No serious adverse events occurred in the ginger group."+counted,
	)
}
