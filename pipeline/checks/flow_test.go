package checks

import (
	"strings"
	"testing"

	"paperaudit/pipeline/paper"
)

const (
	aTrial   = "methods:: This was a randomised controlled trial. Adults with a cough were randomly assigned to ginger or placebo."
	aCohort  = "methods:: This was a retrospective cohort study of the patients in the clinic."
	openWork = "methods:: This was a prospective controlled clinical trial of the tonic in the clinic."
)

// expectIn is [expect] for passages that follow the opening of a paper, and are its methods unless they say otherwise.
func expectIn(t *testing.T, opening, kind string, cases ...string) {
	t.Helper()
	for _, c := range cases {
		want, text, _ := strings.Cut(c, " ")
		if first, _, _ := strings.Cut(text, " ¶ "); !strings.Contains(first, ":: ") {
			text = "methods:: " + text
		}
		expect(t, kind, want+" "+opening+" ¶ "+text+" ¶ The cough was milder in the ginger group than in the placebo group.")
	}
}

func TestCountsOfParticipants(t *testing.T) {
	const split = "results:: We randomised 80 patients, 40 to ginger and 40 to placebo."
	expectIn(t, aTrial, "flow",
		"- results:: A total of 120 patients were analysed, of whom 62 were in the ginger group and 61 in the placebo group.",
		"0 results:: A total of 123 patients were analysed, of whom 62 were in the ginger group and 61 in the placebo group.",
		"0 results:: We randomised 120 patients, 62 to ginger and 61 to placebo.", // The check of totals has this.
		"q results:: In all, 120 patients were randomised. Of these, 58 were assigned to ginger and 57 were assigned to placebo.",
		"0 results:: We randomised 120 patients, 40 to ginger and 40 to placebo.",
		"q "+split+" ¶ Table 2. Cough at one week\nOutcome|Ginger (n = 43)|Placebo (n = 37)\nCough|2.1|3.4",
		"0 "+split+" ¶ Table 2. Adverse events\nEvent|Ginger (n = 41)|Placebo (n = 39)\nRash|2|3",
		"0 "+split+" ¶ Table 2. Cough at one week\nOutcome|Ginger (n = 38)|Placebo (n = 37)\nCough|2.1|3.4",
		"q results:: We randomised 80 patients. ¶ Table 2. Cough at one week\nOutcome|Ginger (n = 43)|Placebo (n = 41)\nCough|2.1|3.4",
		"q results:: We randomised 80 patients. In the end 84 patients were analysed.",
		"q results:: We randomised 80 patients. Five patients dropped out, and 72 patients completed the study.",
		"0 results:: We randomised 80 patients. Five patients dropped out and three died, and 72 patients completed the study.",
	)
}

func TestLoss(t *testing.T) {
	expectIn(t, aTrial, "attrition",
		"c results:: We randomised 90 patients. In the end 61 patients completed the study.",
		"0 results:: We randomised 90 patients. In the end 81 patients completed the study.",
		"0 results:: We randomised 90 patients. In the end 61 patients completed the treatment.",
		"c results:: We randomised 200 adults, 100 to ginger and 100 to placebo. Data were available for 76 in the ginger group and 97 in the placebo group.",
		"q results:: We randomised 80 patients, 40 to ginger and 40 to placebo. ¶ Table 2. Cough\nOutcome|Ginger (n = 28)|Placebo (n = 27)\nCough|2.1|3.4",
		"c results:: In all, 240 smokers were randomised. By six months, 71 had been lost to follow-up.",
		"c results:: Drop-out was 34% in the diet arm versus 11% in the usual care arm.",
		"c results:: Of 180 participants, only 117 (65%) provided outcome data.",
		"c results:: Follow-up data were obtained from 58% of the sample.",
		"0 results:: Attrition was 4%, and 60% of participants were satisfied.",
		"0 Allowing for 25% attrition, we enrolled 200 adults.",
		"0 results:: Sealant retention was 62% at two years.",
		"0 results:: Forty patients (40%) withdrew the limb at the stimulus.",
		"0 results:: Thirty patients (60%) completed the study without a rash.",
		"0 discussion:: In previous trials attrition was 45%.",
	)
	const loss = " ¶ results:: Of the 120 women randomised, 103 completed the trial."
	expectIn(t, aTrial, "completers_only",
		"c Data were analysed on a per-protocol basis."+loss,
		"c Patients who missed two sessions were not included in the final analysis."+loss,
		"0 Data were analysed on the basis of intention to treat, and then per protocol."+loss,
		"0 Data were analysed per protocol. ¶ results:: Of the 120 women randomised, 118 completed the trial.",
	)
}

func TestLossGivesBothCounts(t *testing.T) {
	for _, got := range Run(paper.Read(paperOf(aTrial, "We randomised 90 patients.", "In the end 61 patients completed the study."))) {
		if got.Check == "attrition" && got.Result == "Of 90 randomised, 61 completed: 29 fewer (32%)." && len(got.Places) == 1 {
			return
		}
	}
	t.Error("no such concern")
}

func TestShortfall(t *testing.T) {
	const had = " ¶ results:: In total, 84 patients were randomised."
	expectIn(t, aTrial, "shortfall",
		"c For 80% power, 64 patients per group were required."+had,
		"0 For 80% power, 40 patients per group were required."+had,
		"0 For 80% power, 80 patients (40 in each group) were required."+had,
		"c The target sample size was 240 participants."+had,
		"0 With a population of 5000 students, 80% power needed 80 students."+had,
		"0 For 80% power, a future trial would need 300 patients."+had,
		"c discussion:: We did not reach the planned sample size.",
	)
}

func TestDates(t *testing.T) {
	const enrolled = "Patients were recruited from May 2015 to May 2016. "
	expectIn(t, aTrial, "periods",
		"- Patients were enrolled between October 2018 and March 2017.",
		"0 Patients were enrolled between October and March 2017.",
		"q "+enrolled+"The trial was conducted between June 2012 and June 2013.",
		"0 "+enrolled+"The trial was conducted between May 2015 and June 2017.",
		"q "+enrolled+"¶ abstract:: Patients were recruited from May 2014 to May 2016.",
		"0 "+enrolled+"¶ abstract:: Patients were recruited from 2015 to 2016.",
	)
	expectIn(t, aTrial, "late_registration",
		"c "+enrolled+"The trial was registered on 2016-06-15.",
		"c "+enrolled+"The trial was registered on 25/10/2015.",
		"0 "+enrolled+"The trial was registered on 02/10/2015.",
		"0 "+enrolled+"The trial was registered on 12 June 2015.",
		"0 "+enrolled+"The trial was registered on 2 April 2015 and last updated on 3 June 2019.",
		"0 "+enrolled+"Heart rate was registered after the start of the infusion.",
		"c The trial was retrospectively registered.",
		"q "+enrolled+"The trial is registered as ACTRN12617000123456.",
		"0 "+enrolled+"The trial is registered as ACTRN12615000123456.",
	)
	expectIn(t, aTrial, "approval_date",
		"q "+enrolled+"The review board approved the protocol on 5 April 2016.",
		"0 "+enrolled+"The review board approved the protocol on 5 May 2015.",
		"0 "+enrolled+"The review board approved an amendment on 5 April 2016.",
	)
}
