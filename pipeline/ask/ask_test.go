package ask

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/read/readtest"
	"paperaudit/schemas"
)

const (
	twoArms   = "Adults with marsh fever were randomly assigned to zelovir (n = 50) or placebo (n = 40)."
	threeArms = "Adults with marsh fever were randomly assigned to a 10-day course of zelovir (n = 60), a 5-day " +
		"course of zelovir (n = 50), or standard care (n = 40)."
	heads = "| Outcome | Zelovir (n = 50) | Placebo (n = 40) |\n"
)

// trial is a small paper. A run of lines with bars in its results is a table.
func trial(t *testing.T, methods, results string) *paper.Study {
	t.Helper()
	if at := strings.Index(results, "|\n"); at >= 0 {
		start := strings.Index(results, "|")
		rule := strings.Repeat("|---", strings.Count(results[start:at], "|")) + "|\n"
		results = cmp.Or(results[:start], "Table 2. Outcomes") + "\n\n" + results[start:at+2] + rule + results[at+2:]
	}
	return paper.Read(readtest.Paper(t, "# Zelovir for marsh fever: a randomised trial\n\n## Methods\n\n"+methods+"\n\n## Results\n\n"+results+"\n"))
}

// question reads "outcome; exposure; comparator; time; population", of which all but the first may be left out.
func question(text string) schemas.ReviewQuestion {
	fields := append(strings.Split(text, "; "), "", "", "", "")
	return schemas.ReviewQuestion{
		Outcome: fields[:1], Exposure: []string{cmp.Or(fields[1], "zelovir")}, Comparator: []string{cmp.Or(fields[2], "placebo")}, Time: fields[3],
		Population: fields[4],
	}
}

func shown[T int | float64](value *T) string {
	if value == nil {
		return "?"
	}
	return fmt.Sprintf("%.4g", float64(*value))
}

func brief(row *schemas.AnswerRow, none *schemas.NoAnswer) string {
	if none != nil {
		return string(none.Reason)
	}
	arm := func(a schemas.ArmNumbers) string {
		if a.Mean != nil {
			return shown(a.Mean) + "±" + shown(a.SD) + "/" + shown(a.N)
		}
		return shown(a.Events) + "/" + shown(a.N)
	}
	return arm(row.Exposure) + " " + arm(row.Comparator)
}

type asked struct{ name, methods, results, question, want string }

func expect(t *testing.T, cases []asked) {
	t.Helper()
	for _, c := range cases {
		if got := brief(Answer(question(c.question), trial(t, cmp.Or(c.methods, twoArms), c.results), nil)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestOutcomes(t *testing.T) {
	const deaths = heads + "| Cardiovascular death | 2 (4) | 1 (2.5) |\n| Death or relapse | 20 (40) | 16 (40) |\n"
	const pressures = heads + "| Systolic blood pressure | 120.5 ± 9.1 | 128.2 ± 8.7 |\n"
	const visits = heads + "| Itch score | | |\n| Baseline | 7.1 ± 1.1 | 7.0 ± 1.2 |\n| Week 4 | 5.1 ± 1.3 | 6.0 ± 1.4 |\n| Week 12 | 3.1 ± 1.5 | 5.0 ± 1.6 |\n"
	expect(t, []asked{
		{"other words", "", deaths + "| Deaths | 5 (10) | 8 (20) |", "all-cause mortality; ; control", "5/50 8/40"},
		{"a part or a composite", "", deaths, "mortality", "no_such_outcome"},
		{"part of a composite", "", heads + "| Myocardial infarction | 5 (10) | 8 (20) |", "death or myocardial infarction", "no_such_outcome"},
		{"a wider outcome", "", heads + "| Adverse events | 5 (10) | 8 (20) |", "serious adverse events", "no_such_outcome"},
		{"its opposite", "", heads + "| No relapse | 5 (10) | 8 (20) |", "relapse", "no_numbers"},
		{"abbreviated", "", pressures, "SBP", "120.5±9.1/50 128.2±8.7/40"},
		{"half of the words", "", pressures, "diastolic blood pressure", "no_such_outcome"},
		{"a tie", "", heads + "| Pain at rest | 2.1 ± 1.0 | 3.1 ± 1.0 |\n| Pain on walking | 4.1 ± 1.0 | 5.1 ± 1.0 |", "pain", "ambiguous"},
		{"a scale", twoArms + " Pain was rated on a visual analogue scale (VAS).", heads + "| VAS | 2.1 ± 1.0 | 3.1 ± 1.2 |", "pain", "2.1±1/50 3.1±1.2/40"},
		{"the last time", "", visits, "itch", "3.1±1.5/50 5±1.6/40"},
		{"the primary time", twoArms + " The primary outcome was the itch score at week 4.", visits, "itch", "5.1±1.3/50 6±1.4/40"},
		{"a time in other units", "", visits, "itch; ; ; 28 days", "5.1±1.3/50 6±1.4/40"},
		{"another time", "", visits, "itch; ; ; 1 year", "no_such_time"},
		{"up to a time", "", heads + "| Day 7 mortality | 1 (2) | 2 (5) |\n| Day 14 mortality | 5 (10) | 8 (20) |", "mortality at up to day 28", "5/50 8/40"},
		{"a count below its name", "", heads + "| Mortality over the whole study | | |\n| No. of deaths by day 29 | 5 | 8 |\n" +
			"| Kaplan-Meier estimate, % | 10.4 | 21.2 |",
			"all-cause mortality at day 28", "5/50 8/40"},
		{"a grade of a scale", "", heads + "| Day 28 mortality | 5 (10%) | 8 (20%) |\n| Early | 1/20 (5%) | 2/10 (20%) |\n" +
			"| Four-category scale at day 28 | | |\n" +
			"| 4—death | 5/45 (11%) | 8/38 (21%) |", "all-cause mortality; ; ; 28 days", "5/50 8/40"},
		{"at entry", "", "Table 1. Baseline characteristics" + heads + "| Age | 50 ± 5 | 51 ± 5 |\n| Female | 5 (10) | 8 (20) |\n" +
			"| Stroke | 5 (10) | 8 (20) |", "stroke", "no_such_outcome"},
		{"medians", "", heads + "| Hospital stay, median (IQR) | 5 (3-8) | 7 (4-9) |", "length of stay", "only_medians"},
		{"a subgroup", "", heads + "| Relapse | 10 (20) | 16 (40) |\n| Relapse in smokers | 3/12 | 4/11 |", "relapse; ; ; ; smokers", "3/12 4/11"},
		{"the whole population", "", heads + "| Relapse | 10 (20) | 16 (40) |", "relapse; ; ; ; marsh fever", "10/50 16/40"},
		{"another population", "", heads + "| Relapse | 10 (20) | 16 (40) |", "relapse; ; ; ; children", "no_such_population"},
	})
}

func TestArms(t *testing.T) {
	const courses = "| Event | 10-Day zelovir (n = 60) | 5-Day zelovir (n = 50) | Standard care (n = 40) |\n| Death | 3 (5) | 2 (4) | 4 (10) |\n" +
		"| Fatigue score, mean (SD) | 10.0 (2.0) | 12.0 (3.0) | 15.0 (4.0) |"
	const plain = heads + "| Death | 5 (10) | 8 (20) |"
	expect(t, []asked{
		{"doses combined", threeArms, courses, "mortality", "5/110 4/40"},
		{"doses on top of usual care", threeArms, courses, "mortality; zelovir plus standard care; placebo or standard care", "5/110 4/40"},
		{"means combined", threeArms, courses, "fatigue", "10.91±2.685/110 15±4/40"},
		{"one dose", threeArms, courses, "mortality; 5-day zelovir; usual care", "2/50 4/40"},
		{"one dose against another", threeArms, courses, "mortality; 5-day zelovir; 10-day zelovir", "2/50 3/60"},
		{"another drug", "", plain, "death; aspirin", "no_such_arm"},
		{"another comparator", "", plain, "death; ; aspirin", "no_such_arm"},
		{"an active comparator", "Adults were randomly assigned to zelovir or quinine.",
			"| | Zelovir (n = 50) | Quinine (n = 40) |\n| Death | 5 (10) | 8 (20) |", "death", "no_such_arm"},
		{"another dose", "Adults were randomly assigned to zelovir 10 mg or placebo.",
			"| | Zelovir 10 mg (n = 50) | Placebo (n = 40) |\n| Death | 5 (10) | 8 (20) |",
			"death; zelovir 20 mg", "no_such_arm"},
		{"the other way round", "", plain, "death; placebo; zelovir", "8/40 5/50"},
		{"codes", "Adults were randomised into two groups. Group A received saline; group B received zelovir.",
			"| | Group A (n = 40) | Group B (n = 50) |\n| Death | 8 (20) | 5 (10) |", "death", "5/50 8/40"},
		{"roles", "Adults were randomised to an intervention group or a control group.",
			"| | Control (n = 40) | Intervention (n = 50) |\n| Death | 8 (20) | 5 (10) |",
			"death", "5/50 8/40"},
		{"arms in rows", "", "| Outcome | Group | Before | After |\n| Weight, mean (SD) | Zelovir | 80.1 (5.1) | 75.2 (5.2) |\n" +
			"| | Placebo | 80.3 (5.3) | 79.4 (5.4) |",
			"weight", "75.2±5.2/50 79.4±5.4/40"},
		{"everybody before a stratum", "", "| | Overall | Overall | Mild | Mild |\n" +
			"| | Zelovir (n = 50) | Placebo (n = 40) | Zelovir (n = 20) | Placebo (n = 10) |\n| Deaths | 5 | 8 | 1 | 2 |",
			"mortality", "5/50 8/40"},
		{"against the baseline", "", plain, "death; ; baseline", "no_numbers"},
		{"one arm", "All 30 adults took zelovir.", "Table 2. Weight before and after zelovir| | Before | After |\n| Weight | 80.1 ± 5.1 | 75.2 ± 5.2 |",
			"weight", "only_within_one_arm"},
	})
}

// The derived values are those of R.
func TestNumbers(t *testing.T) {
	expect(t, []asked{
		{"standard errors", "", heads + "| Weight, mean (SE) | 70.0 (1.0) | 72.0 (2.0) |", "weight", "70±7.071/50 72±12.65/40"},
		{"errors by the methods", twoArms + " Data are presented as mean ± SEM.", heads + "| Weight | 70.0 ± 1.0 | 72.0 ± 2.0 |", "weight",
			"70±7.071/50 72±12.65/40"},
		{"intervals", "", heads + "| Weight, mean (95% CI) | 70.0 (68.0 to 72.0) | 72.0 (69.0 to 75.0) |", "weight", "70±7.037/50 72±9.38/40"},
		{"a range", "", heads + "| Weight, mean (range) | 70.0 (60.0-82.0) | 72.0 (59.0-85.0) |", "weight", "70±?/50 72±?/40"},
		{"percentages", "", heads + "| Cure | 80% | 55% |", "cure", "40/50 22/40"},
		{"percentages of others", "", heads + "| Cure | 81.3% | 56.1% |", "cure", "no_numbers"},
		{"a smaller base", "", heads + "| Cure | 40 (88.9%) | 22 (55.0%) |", "cure", "40/? 22/40"},
		{"episodes", "", heads + "| Number of falls | 94 | 39 |", "falls", "no_numbers"},
		{"its own base", "", heads + "| Cure | 40/45 (88.9) | 22/38 (57.9) |", "cure", "40/45 22/38"},
		{"columns apart", "", "| | Zelovir | Zelovir | Zelovir | Placebo | Placebo | Placebo |\n| | n | Mean | SD | n | Mean | SD |\n" +
			"| Weight | 48 | 70.1 | 5.1 | 37 | 72.2 | 6.2 |",
			"weight", "70.1±5.1/48 72.2±6.2/37"},
		{"proportions", "", "| | Zelovir | Zelovir | Placebo | Placebo |\n| | N | Mean | N | Mean |\n| Cough | 50 | 0.100 | 40 | 0.200 |\n" +
			"| Rash | 50 | 0.120 | 40 | 0.250 |\n| Itch | 50 | 0.140 | 40 | 0.300 |\n| Fever | 50 | 0.160 | 40 | 0.350 |", "rash", "6/50 10/40"},
		{"spreads below", "", heads + "| Weight | 70.1 | 72.2 |\n| | (5.1) | (6.2) |", "weight", "70.1±5.1/50 72.2±6.2/40"},
	})
}

func TestSentences(t *testing.T) {
	const platform = "We counted deaths among 30 of 270 farmers given zelovir and 31 of 260 of their controls (rate ratio, 0.93; 95% CI, 0.60 to 1.51), " +
		"among 10 of 95 given quinine and 8 of 90 of their controls, and among 14 of 139 given zinc and 13 of 137 of their controls."
	expect(t, []asked{
		{"each before its group", "", "Deaths numbered 5 of 48 patients receiving zelovir and 8 of 39 receiving its control.",
			"mortality; ; standard care", "5/48 8/39"},
		{"share, then base", "", "By day 28, five (10%) of 50 patients in the zelovir group and eight (20%) of 40 in the placebo group had died.",
			"mortality", "5/50 8/40"},
		{"in order", "", "Weight was lower in the zelovir group than in the placebo group (70.1 ± 5.1 vs 72.2 ± 6.2 kg).", "weight", "70.1±5.1/50 72.2±6.2/40"},
		{"three groups", threeArms, "In all 9 subjects died, 2 (4%) on 5-day zelovir, 3 (5%) on 10-day zelovir and 4 (10%) in the standard care group.",
			"mortality", "5/110 4/40"},
		{"a control for each", "Adults were randomly assigned to zelovir, quinine, zinc or no trial drug.", platform, "mortality; ; standard care",
			"30/270 31/260"},
		{"two outcomes", "", "The zelovir group had less rash than the placebo group (5/50 vs 8/40), and less cough (2/50 vs 9/40).", "cough", "2/50 9/40"},
		{"names, then figures", "", "Rash and cough in the zelovir and placebo groups were 5/50 vs 8/40 (p = 0.2) and 2/50 vs 9/40 (p = 0.01).", "cough",
			"no_numbers"},
		{"over time", "", "Weight fell from 80.1 ± 5.1 to 75.2 ± 5.2 kg with zelovir, unlike placebo.", "weight", "no_numbers"},
		{"a rate", "", "Mortality was 12 deaths per 1000 years in the zelovir group and 15 deaths per 1000 years in the placebo group.", "mortality",
			"no_such_outcome"},
		{"one cause", "", "Death from sepsis occurred in 5 of 48 patients in the zelovir group and 8 of 39 in the placebo group.", "mortality",
			"no_such_outcome"},
	})
}

func TestSynonyms(t *testing.T) {
	s := trial(t, twoArms, heads+"| Shakes | 5 (10) | 8 (20) |")
	if got := brief(Answer(question("tremor; antivirals"), s, map[string][]string{"tremor": {"shakes"}, "antiviral": {"zelovir"}})); got != "5/50 8/40" {
		t.Error(got)
	}
}

func TestEveryNumberHasItsSource(t *testing.T) {
	s := trial(t, twoArms, "| Outcome | Zelovir | Placebo | Mean difference (95% CI) |\n"+
		"| Weight at week 4, mean (SE) | 71.0 (1.0) | 72.0 (2.0) | -1.0 (-5.1 to 3.1) |\n"+
		"| Weight at week 8, mean (SE) | 70.0 (1.0) | 72.0 (2.0) | -2.0 (-6.1 to 2.1) |")
	row, none := Answer(question("weight"), s, nil)
	if none != nil {
		t.Fatal(none.Detail)
	}
	var got []string
	for _, source := range row.Comparator.Sources {
		quote := row.Quotes[source.Quote]
		got = append(got, fmt.Sprint(source.Field, " ", quote.Location.Column, " ", quote.Quote[:6], " ", source.Derived != ""))
	}
	if want := []string{"mean Placebo Weight false", "n  Adults true", "sd Placebo Weight true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if row.Effect == nil || row.Effect.Estimate != "-2.0" || !slices.Equal(row.OtherTimes, []string{"week 4"}) {
		t.Errorf("effect %+v, other times %q", row.Effect, row.OtherTimes)
	}
}

func TestPeriodsAndBases(t *testing.T) {
	const alone = "All ferry crews were taught to rinse their nets."
	const caption = "Table 2. Tears before and after the course"
	const nets = caption + "| Outcome | Before the course | After the course |\n| Nets hauled | 400 | %d |\n| Torn nets, n (%%) | 40 (10.0) | %s |"
	const visits = heads + "| Itch score | | |\n| Baseline | 7.1 ± 1.1 | 7.0 ± 1.2 |\n| Week 4 | 5.1 ± 1.3 | 6.0 ± 1.4 |"
	expect(t, []asked{
		{"other subjects after", alone, fmt.Sprintf(nets, 500, "25 (5.0)"), "torn nets; the course; control", "25/500 40/400"},
		{"perhaps the same subjects", alone, fmt.Sprintf(nets, 380, "19 (5.0)"), "torn nets; the course; control", "only_within_one_arm"},
		{"asked for outright", "", visits, "itch; zelovir; baseline", "5.1±1.3/50 7.1±1.1/50"},
		{"a base in another row", "", heads + "| Live births | 20 (40) | 16 (40) |\n| Twins, n (%) | 5 (25) | 2 (12.5) |", "twins", "5/20 2/16"},
		{"a base for one arm only", "", heads + "| Live births | 20 (40) | 16 (40) |\n| Twins, n (%) | 5 (25) | 2 (20) |", "twins", "5/? 2/?"},
	})
	if row, _ := Answer(question("itch; zelovir; baseline"), trial(t, twoArms, visits), nil); !row.OverTime {
		t.Error("a change within one arm must be marked, or it would be pooled")
	}
}
