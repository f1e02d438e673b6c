package checks

import (
	"strings"
	"testing"

	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/read/readtest"
)

// inTrial is like expect, for the results of a trial of 60 plots with straw and 62 with bark.
func inTrial(t *testing.T, kind string, cases ...string) {
	t.Helper()
	const methods = "# Straw against bark on bean plots: a randomised trial\n\n## Methods\n\nThe plots were randomly assigned to the straw group (n = 60) " +
		"or to the bark group (n = 62). We used t tests and chi-square tests.\n\n## Results\n\n"
	for _, c := range cases {
		want, text, _ := strings.Cut(c, " ")
		results := Run(paper.Read(readtest.Paper(t, methods+text)))
		if got := outcomes(kind, results); got != strings.TrimPrefix(want, "0") {
			t.Errorf("%s\n\tgot %q, want %q: %+v", text, got, want, results)
		}
	}
}

func TestEffectsAgreeWithMetafor(t *testing.T) {
	for text, want := range map[string]string{
		"Rot struck 15/60 vs 30/62 (RR 0.52, 95% CI 0.31 to 0.86).":                                          "0.5167 (95% CI 0.3108 to 0.8588)",
		"Rot struck 15/60 vs 30/62 (odds ratio 0.36, 95% CI 0.16 to 0.77).":                                  "0.3556 (95% CI 0.1650 to 0.7662)",
		"Rot struck 15/60 vs 30/62 (risk difference −23.4%, 95% CI −40.0 to −6.8).":                          "−23.39 (95% CI −39.96 to −6.811)",
		"Yield was 21.3 ± 11.9 (n = 97) vs 27.6 ± 12.4 (n = 96); mean difference −6.3, 95% CI −9.8 to −2.8.": "−6.300 (95% CI −9.751 to −2.849)",
	} {
		found := false
		for _, result := range Run(paper.Read(paperOf(text))) {
			found = found || result.Check == "effect_estimate" && strings.Contains(result.Result, want) && !result.IsFlagged()
		}
		if !found {
			t.Errorf("%s does not give %s", text, want)
		}
	}
}

func TestAnEffectFollowsFromTheGroups(t *testing.T) {
	const rot = "Rot struck 15/60 vs 30/62 "
	const rows = "Pest|Straw (n = 60)|Bark (n = 62)|RR (95% CI)\nRot|15 (25)|30 (48)|0.52 (0.31–0.86)\nRust|20 (33)|21 (34)|0.98 (0.60–1.62)\n" +
		"Scab|10 (17)|20 (32)|0.52 (0.26–1.01)\n"
	const soils = "Soil|Rotten (n = 100)|Sound (n = 100)|Crude OR (95% CI)\nSand|20 (20)|40 (40)|1.00\nLoam|30 (30)|30 (30)|2.00 (0.96–4.18)\n"
	expect(t, "effect_estimate",
		"+ "+rot+"(RR 1.94, 95% CI 1.16 to 3.22).", "q "+rot+"(RR 0.25, 95% CI 0.15 to 0.42).", "- "+rot+"(crude RR 0.25, 95% CI 0.15 to 0.42).",
		"0 "+rot+"(adjusted RR 0.25, 95% CI 0.15 to 0.42).", "0 "+rot+"(HR 0.25, 95% CI 0.15 to 0.42).", "? "+rot+"(RR 0.55, 95% CI 0.33 to 0.91).",
		"q "+rot+"(RR 0.36, 95% CI 0.16 to 0.77).", "q "+rot+"(RR 0.52, 95% CI 0.45 to 0.60).",
		"0 methods:: We adjusted for soil as a covariate. ¶ "+rot+"(RR 0.25, 95% CI 0.15 to 0.42).",
		"+++- "+rows+"Mould|30 (50)|31 (50)|0.70 (0.49–1.00)", "+++q methods:: Soil was a covariate. ¶ "+rows+"Mould|30 (50)|31 (50)|0.60 (0.42–0.86)",
		"++ "+soils+"Clay|50 (50)|30 (30)|3.33 (1.65–6.73)", "+q "+soils+"Clay|50 (50)|30 (30)|9.33 (4.62–18.8)",
	)
}

func TestSeveralGroupsAndCategories(t *testing.T) {
	const heading = "methods:: We used chi-square tests and t tests. ¶ Trait|Straw (n = 20)|Bark (n = 20)|p\n"
	const three = "Values are mean ± SD.\nTrait|Straw (n = 12)|Bark (n = 15)|Bare (n = 10)|p\n"
	expect(t, "group_comparison",
		"+ "+heading+"Soil, n (%)|||0.034\nSand|12 (60)|4 (20)|\nLoam|5 (25)|9 (45)|\nClay|3 (15)|7 (35)|",
		"+ "+heading+"Sand|12 (60%)|4 (20%)|\nLoam|5 (25%)|9 (45%)|0.043\nClay|3 (15%)|7 (35%)|",
		"q "+heading+"Side, n (%)|||0.40\nNorth|11 (55)|11 (55)|\nSouth|9 (45)|9 (45)|",
		"+ "+heading+"Side (north/south)|15/5|8/12|0.025", "+ "+heading+"Height|||0.023\nMean ± SD|10.0 ± 2.0|11.5 ± 2.0|",
		"+ "+three+"Height|10.0 ± 2.0|11.5 ± 2.5|12.4 ± 2.2|0.053", "0 "+three+"Height|10.0 ± 2.0|11.5 ± 2.5|12.4 ± 2.2|0.0001",
		"+ Soil|Rotten|Sound|p\nSand|12 (75%)|4 (25%)|0.034\nLoam|5 (36%)|9 (64%)|\nClay|3 (30%)|7 (70%)|",
		"+ Group|n|Height|\nStraw|20|10.0 ± 2.0|\nBark|20|11.5 ± 2.0|\nt||2.37|\nP||0.023|",
		"0 Trait|Before (n = 20)|After (n = 20)|p\nHeight|10.0 ± 2.0|11.5 ± 2.0|0.023",
	)
}

func TestSizesComeFromTheArms(t *testing.T) {
	inTrial(t, "group_comparison",
		"+ Rot struck 25% of the straw group and 48% of the bark group (p = 0.007).",
		"0 Rot struck 25% of the straw group and 48% of the bark group (p = 0.7).",
		"+ Shoots were 10.0 ± 2.0 cm in the straw group and 10.8 ± 2.0 cm in the bark group (p = 0.03).",
		"0 Shoots grew from 10.0 ± 2.0 cm to 10.8 ± 2.0 cm in the bark group (p = 0.03).",
		"+ | Trait | Straw group | Bark group | p |\n|-|-|-|-|\n| Height, mean (SD) | 10.0 (2.0) | 10.8 (2.0) | 0.03 |",
		"+ | Trait | Straw group | Bark group | p |\n|-|-|-|-|\n| Height, mean (95% CI) | 10.0 (9.5–10.5) | 10.8 (10.3–11.3) | 0.03 |",
	)
}

func TestSignificanceThatDependsOnTheTest(t *testing.T) {
	const means = "Values are mean ± SD.\nTrait|Straw (n = 8)|Bark (n = 40)|p\nHeight|14.0 ± "
	expect(t, "test_choice",
		"q Rot struck 1/30 vs 5/22 (p = 0.031).", "0 Rot struck 1/30 vs 5/22 (p = 0.07).", "0 Rot struck 1/30 vs 9/22 (p = 0.001).",
		"0 Rot struck 20/60 vs 32/62 (p = 0.041).", "q "+means+"6.0|10.0 ± 3.0|0.006", "0 "+means+"3.0|10.0 ± 3.0|0.001")
}

func TestSpreadsOfTheOtherKind(t *testing.T) {
	const rows = "\nTrait|Straw (n = 20)|Bark (n = 20)|p\nHeight|10.0 ± 1.0|12.0 ± 1.0|0.17\nWidth|5.0 ± 0.5|6.5 ± 0.5|0.04\nYield|8.0 ± 1.0|9.0 ± 1.0|0.48"
	expect(t, "spread_kind", "q Values are mean ± SD."+rows, "0 Values are mean ± SEM."+rows)
	expect(t, "group_comparison", "+++ Values are mean ± SD."+rows)
}

func TestAChangeIsASubtraction(t *testing.T) {
	const rows = "Trait|Baseline|Week 8|Change\nHeight|10.0|12.5|2.5\nWidth|5.0|4.2|−0.8\nPods|8.1|9.0|0.8\n"
	expect(t, "change",
		"+ Height fell from 34.0 to 26.1 cm (change −7.9).", "q Height fell from 34.0 to 26.1 cm, a decrease of 17.9 cm.",
		"0 Height fell from 34.0 to 26.1 cm, a decrease of 23%.", "0 Median height fell from 34.0 to 26.1 cm (change −4.0).",
		"+++q "+rows+"Yield|20.0|21.0|6.0", "+++? "+rows+"Yield|20.0|26.5|6.0",
		"+ Height|Straw\nBaseline|10.0 (2.0)\nWeek 8|12.5 (2.0)\nChange|2.5 (1.0)")
}

func TestAStandardErrorFitsItsNeighbours(t *testing.T) {
	const tests = "Term|B|SE|t\nSun|0.50|0.10|5.00\nRain|0.30|0.15|2.00\nWind|−0.20|0.20|−1.00\n"
	const bounds = "Term|B|SE|95% CI\nSun|0.50|0.10|0.30 to 0.70\nRain|0.30|0.15|0.01 to 0.59\nWind|−0.20|0.20|−0.59 to 0.19\n"
	expect(t, "standard_error",
		"+++q "+tests+"Frost|0.40|0.10|1.50", "+++q "+bounds+"Frost|0.40|0.40|0.20 to 0.60", "0 Term|B|SE|t\nFrost|0.40|0.10|1.50",
		"+ Bed|N|Mean|SD|SE\nNorth|25|10.0|2.0|0.40",
		"q Sun helped (b = 0.40, SE = 0.10, t(58) = 1.50, p = .14).", "0 Sun helped (b = 0.40, SE = 0.10, t(58) = 4.00, p < .001).",
		"0 Sun helped (β = 0.40, SE = 0.10, t(58) = 1.50, p = .14).", "q Sun helped (b = 0.40, SE = 0.40, 95% CI 0.20 to 0.60).")
}
