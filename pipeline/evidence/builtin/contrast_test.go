package builtin

import (
	"fmt"
	"strings"
	"testing"
)

// filler makes a paper too long to count as brief, and names no arm.
var filler = strings.Repeat("The forms were kept in a locked room. ", 30)

// readings gives a fictional paper's findings as "exposure | comparator | outcomes | direction", with "?" after one that needs review.
func readings(t *testing.T, title, abstract, methods, results string) string {
	t.Helper()
	if abstract != "" {
		abstract = "\n\n## Abstract\n\n" + abstract
	}
	var lines []string
	for _, f := range extract(t, read(t, "# "+title+abstract+"\n\n## Methods\n\n"+methods+"\n\n## Results\n\n"+results)) {
		line := fmt.Sprintf("%s | %s | %s | %s", f.RawExposure, f.Comparator, strings.Join(f.RawOutcomes, ", "), f.EffectDirection)
		if f.CanonicalEvidenceStatus != "accepted" {
			line += "?"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestTheComparatorIsTheOneThatThePaperNames(t *testing.T) {
	const (
		trial    = "Lisinopril in adults with hypertension: a randomized controlled trial"
		versus   = "Lisinopril versus atenolol in adults with hypertension: a randomized controlled trial"
		assigned = "We randomly assigned 87 adults with hypertension to lisinopril or atenolol for 12 weeks. The primary outcome was systolic blood pressure."
		silent   = "Adults were randomised by computer. The primary outcome was systolic blood pressure."
		lowered  = "Lisinopril lowered systolic blood pressure compared with atenolol (mean difference -5.0 mmHg, 95% CI -8.0 to -2.0; p = 0.001)."
		beats    = "lisinopril | atenolol | systolic blood pressure | decrease"
	)
	with := func(text, comparator string) string { return strings.ReplaceAll(text, "atenolol", comparator) }
	for _, test := range []struct{ title, methods, results, want string }{
		{trial, assigned, lowered, beats},
		{versus, assigned, lowered, beats},
		{versus, silent, lowered, beats},
		{trial, silent, lowered, beats},
		{"A randomised trial", silent, lowered, beats},
		{versus, silent, "Systolic blood pressure was lower with lisinopril (p = 0.01).", beats},
		{versus, assigned, "Systolic blood pressure was higher with atenolol than with lisinopril (p = 0.01).", beats},
		{trial, silent, "Systolic blood pressure was higher with atenolol than with lisinopril (p = 0.01).", beats},
		{trial, assigned, "Compared with atenolol, lisinopril reduced systolic blood pressure (p = 0.01).", beats},
		{trial, silent, "Systolic blood pressure was lower in the lisinopril group than in the atenolol group (p = 0.01).", beats},
		{versus, assigned, "Systolic blood pressure did not differ between lisinopril and atenolol (p = 0.61).", "lisinopril | atenolol | systolic blood pressure | no_effect"},
		{trial, with(assigned, "a low-salt diet"), with(lowered, "a low-salt diet"), with(beats, "low-salt diet")},
		{with(versus, "losartan 50 mg"), with(assigned, "losartan 50 mg"), with(lowered, "losartan 50 mg"), with(beats, "losartan")},
		{trial, with(assigned, "placebo"), with(lowered, "placebo"), with(beats, "placebo")},
		{trial, with(assigned, "placebo"), lowered, beats},
		{trial, with(assigned, "usual care"), "Lisinopril lowered systolic blood pressure (p = 0.01).", with(beats, "usual care")},
		{trial, silent, with(lowered, "control"), with(beats, "control")},
		{trial, silent, "Lisinopril lowered systolic blood pressure (p = 0.01).", "lisinopril |  | systolic blood pressure | decrease?"},
		{
			trial, "We randomly assigned 90 adults to lisinopril, atenolol or placebo. The primary outcome was systolic blood pressure.",
			lowered + " " + with(lowered, "placebo"), beats + "; " + with(beats, "placebo"),
		},
		{
			"A randomised trial of two treatments for back pain", "Patients were randomly allocated to yoga or physiotherapy. We measured pain.",
			"Yoga reduced pain more than physiotherapy (p = 0.02).", "yoga | physiotherapy | pain | decrease",
		},
		{
			"Comparison of glue and sutures for cuts: a randomised trial", "Children were randomised. We measured healing time.",
			"Healing time was shorter with glue than with sutures (p = 0.02).", "glue | sutures | healing time | decrease",
		},
		{
			"Vitamin D vs. calcium for falls: a randomised trial", "We randomised 200 women to vitamin D or calcium. The primary outcome was falls.",
			"Vitamin D reduced falls versus calcium (RR 0.70, 95% CI 0.55 to 0.90).", "vitamin D | calcium | falls | decrease",
		},
		{
			"High-dose versus low-dose zinc for colds: a randomised trial", "We randomly assigned 90 adults to high-dose zinc or low-dose zinc. We measured cold duration.",
			"High-dose zinc shortened cold duration compared with low-dose zinc (p = 0.01).", "high-dose zinc | low-dose zinc | cold duration | decrease",
		},
		{
			"Aspirin and stroke: a randomised trial", "We randomly assigned 900 patients to aspirin plus clopidogrel or aspirin alone. The primary outcome was stroke.",
			"Aspirin plus clopidogrel reduced stroke compared with aspirin alone (HR 0.70, 95% CI 0.55 to 0.90).", "aspirin plus clopidogrel | aspirin alone | stroke | decrease",
		},
		{
			"Resveratrol in obese mice", "Male mice were randomly assigned to resveratrol or vehicle. Body weight was measured weekly.",
			"Resveratrol reduced body weight compared with vehicle (p = 0.003).", "resveratrol | vehicle | body weight | decrease",
		},
		{
			"Metformin and glucose in rats", "Twenty rats received metformin or insulin for 4 weeks. Blood glucose was measured.",
			"Blood glucose was higher in rats given metformin than in rats given insulin (p = 0.003).", "metformin | insulin | blood glucose | increase",
		},
		{
			"Curcumin in mice", "Mice were treated with curcumin or cisplatin for 8 weeks.",
			"Mice treated with curcumin had smaller tumours than mice treated with cisplatin (p = 0.01).", "curcumin | cisplatin | tumours | decrease",
		},
		{
			"Curcumin in mice", "Mice were treated with curcumin or saline for 8 weeks.",
			"Tumour volume was smaller in curcumin-treated mice than in saline-treated mice (p = 0.01).", "curcumin | saline | tumour volume | decrease",
		},
		{"A randomised trial", "We randomly assigned 80 adults to atenolol or lisinopril.", lowered, beats},
		{
			"Drug A versus drug B: a randomised trial", "We randomly assigned 80 adults to drug A or drug B.",
			"Drug A reduced fatigue compared with drug B (p = 0.01).", "drug A | drug B | fatigue | decrease",
		},
		{
			"A trial of vitamin D", "We randomly assigned 80 adults to vitamin D or calcium.",
			"Vitamin D did not change bone density compared with calcium (p = 0.61).", "vitamin D | calcium | bone density | no_effect",
		},
		{
			"Coffee and diabetes: a cohort study", "We followed a cohort of 5000 adults.",
			"Compared with non-drinkers, coffee drinkers had a lower risk of diabetes (HR 0.70, 95% CI 0.55 to 0.90).", "coffee drinkers | non-drinkers | diabetes | decrease",
		},
		{
			"Vitamin E versus vitamin A: a randomised trial", "We randomly assigned 80 adults to vitamin E or vitamin A. We measured reaction times.",
			"Vitamin E shortened reaction times compared with vitamin A (p = 0.01).", "vitamin E | vitamin A | reaction times | decrease",
		},
		{trial, with(assigned, "placebo"), "Systolic blood pressure was lower with lisinopril than with atenolol (p = 0.01).", beats},
		{
			trial, silent, "Lisinopril 20 mg lowered systolic blood pressure compared with lisinopril 10 mg (p = 0.01).",
			with(beats, "lisinopril 10 mg"),
		},
		{
			"Aerobic versus resistance training: a randomised trial", silent,
			"Aerobic training lowered systolic blood pressure compared with resistance training (p = 0.01).", "aerobic training | resistance training | systolic blood pressure | decrease",
		},
		{
			"Warfarin and bleeding: a cohort study", "We followed a cohort of 5000 patients with atrial fibrillation.",
			"Apixaban was associated with a lower risk of bleeding than warfarin (HR 0.70, 95% CI 0.55 to 0.90).", "apixaban | warfarin | bleeding | decrease",
		},
		{
			"Smoking and stroke: a cohort study", "We followed a prospective cohort of 5000 men.",
			"Smokers had a higher risk of stroke than non-smokers (HR 1.70, 95% CI 1.25 to 2.30).", "smokers | non-smokers | stroke | increase",
		},
	} {
		const abstract = "We report what happened in one year."
		for _, form := range []struct{ name, abstract, padding string }{{"brief", "", ""}, {"long", "", filler}, {"brief, abstract", abstract, ""}, {"long, abstract", abstract, filler}} {
			if got := readings(t, test.title, form.abstract, test.methods+" "+form.padding, test.results); got != test.want {
				t.Errorf("%s: %s\n%s\n%s\n got %s\nwant %s", form.name, test.title, test.methods, test.results, got, test.want)
				break
			}
		}
	}
}

func TestPopulationAndOrganismComeFromTheMethodsToo(t *testing.T) {
	for _, test := range []struct{ title, methods, want string }{
		{"A randomized trial of oats", "In this trial we randomly assigned 80 adults with hypercholesterolemia to oats or placebo.", "human: adults with hypercholesterolemia"},
		{"Oats in adults without hypertension: a randomized trial", "We randomly assigned 80 adults without hypertension to oats or placebo.", "human: adults without hypertension"},
		{"A randomized trial of oats", "We randomly assigned 80 adults with diabetes without obesity to oats or placebo.", "human: adults with diabetes without obesity"},
		{"A randomized trial of oats", "We randomly assigned 80 adults with diabetes and obesity to oats or placebo.", "human: adults with diabetes and obesity"},
		{"A randomized trial of oats", "We enrolled 80 adults with diabetes and gave them oats or placebo.", "human: adults with diabetes"},
		{"Oats in adults: a randomized trial", "We randomly assigned 80 adults with type 2 diabetes to oats or placebo.", "human: adults with type 2 diabetes"},
		{"A randomized trial of oats", "Forty obese mice were randomly assigned to oats or placebo.", "animal: obese mice"},
		{"A cohort study of oats", "We followed 2000 postmenopausal women for ten years.", "human: postmenopausal women"},
		{"A randomized trial of oats", "The order of oats and placebo was random.", "unclear: "},
	} {
		findings := extract(t, read(t, "# "+test.title+"\n\n## Methods\n\n"+test.methods+"\n\n## Results\n\nOats lowered blood pressure compared with placebo (p = 0.01)."))
		if len(findings) != 1 {
			t.Errorf("%s: got %d findings", test.methods, len(findings))
		} else if got := fmt.Sprint(findings[0].Organism, ": ", findings[0].Population); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.methods, got, test.want)
		}
	}
}

func TestWordsThatNameNoFindingGiveNoRecord(t *testing.T) {
	const (
		abstract = "We assigned 80 adults to ginger or placebo, and measured pain, sleep, subjective symptoms and health in a questionnaire on race and work. " +
			"We also studied errors, weight, the cycle and mood, by means of diaries that nurses collected from homes each morning and evening."
		pain  = "Pain was lower with ginger than with placebo (p = 0.01). "
		found = "ginger | placebo | pain | decrease"
	)
	for results, want := range map[string]string{
		"Pain was lower with ginger than with placebo (p = 0.01), suggesting better health with ginger than with placebo.": found,
		"There was a significant subjective reduction in pain with ginger compared with placebo (p = 0.01).":               found,
		pain + "Appetite was similar in the ginger and placebo groups (p = 0.40).":                                         found,
		pain + "The groups did not differ in age, sex or race (p = 0.40).":                                                 found,
		pain + "No significant differences were found between the pretreatment values of pain in the two groups.":          found,
		pain + "Pain was 3 in patients with asthma and 5 in patients without it (p = 0.40).":                               found,
		pain + "There was no effect of weight on sleep (p = 0.40).":                                                        found + "; weight |  | sleep | no_effect?",
		pain + "Weight fell significantly following the marathon (p = 0.01).":                                              found,
		pain + "There were no differences in outcome at any visit.":                                                        found,
		pain + "Sleep did not differ between younger and older patients in either group (p = 0.40).":                       found + "; younger | older patients | sleep | no_effect?",
		pain + "In the ginger group, weight was positively correlated with sleep (p = 0.01).":                              found + "; weight |  | sleep | increase",
		"The odds ratio was 4.8 (95% CI 1.6 to 14.3), indicating a higher risk of pain with placebo than with ginger.":     found,
		pain + "Next, we examined whether sleep was similar in the two groups.":                                            found,
		pain + "Participants made more errors than expected by nurses (p = 0.01).":                                         found,
		pain + "Sleep was similar in the two groups after adjustment for age and sex (p = 0.40).":                          found + "; ginger | placebo | sleep | no_effect",
	} {
		if got := readings(t, "Ginger for pain: a randomised trial", abstract, "Adults were randomised.", results); got != want {
			t.Errorf("%s\n got %s\nwant %s", results, got, want)
		}
	}
}
