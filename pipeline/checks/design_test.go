package checks

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestAllocation(t *testing.T) {
	expectIn(t, aTrial, "allocation",
		"c Patients were assigned alternately to the two groups.",
		"c Infants were randomised according to the last digit of the mother's hospital number.",
		"c Those with odd record numbers formed one group, and those with even ones the other.",
		"c The first patient was put in group A, the second in group B, and so on.",
		"c Patients were divided into two groups according to their order of admission.",
		"c Group membership was decided by the attending surgeon.",
		"c Mothers were allocated one by one, alternating between the two arms.",
		"0 Blood samples were divided into aliquots according to the day of admission.",
		"0 A die was thrown for each patient. Odd numbers were assigned to ginger and even numbers to placebo.",
		"0 Patients in both groups alternately flexed and extended the knee.",
		"0 Patients were allocated by a web system, and were identified by their hospital number.",
		"0 In those assigned to the ginger group, a syrup could be used at the doctor's discretion.",
		"0 Envelopes were opened in the order of enrolment to assign the group.",
		"0 discussion:: Two earlier studies assigned patients alternately to their groups.",
	)
	expectIn(t, openWork, "not_randomised",
		"c Patients were free to choose between the tonic and rest, and were grouped accordingly.",
		"c The first 20 patients received the control treatment and the next 20 the tonic.",
		"0 Patients were assigned to the groups by a computer-generated list.",
	)
	expectIn(t, aCohort, "not_randomised", "0 Patients were divided into groups according to the day of admission.")
	expectIn(t, aTrial, "concealment",
		"c The nurse read the next assignment from an open list.",
		"c The allocations were kept in unsealed envelopes.",
		"c discussion:: Another weakness is that allocation concealment was not implemented.",
		"0 The allocation list was not accessible to the recruiting staff.",
		"c No method was used to conceal the allocation sequence.",
		"0 A nurse who was not involved ensured allocation concealment.",
		"0 Recruiters could not foresee the next assignment.",
		"0 The assignment could not be concealed from the patients.",
	)
}

func TestBlinding(t *testing.T) {
	const pain, score = " The primary outcome was pain.", " The primary outcome was the wound score."
	expectIn(t, aTrial, "blinding",
		"c The trial was open-label."+pain,
		"c Neither instructors nor participants could be masked."+pain,
		"c The examiners were not blinded."+score,
		"q The trial was open-label."+score,
		"0 The trial was open-label, with blinded assessors."+score,
		"0 The trial was open-label. The primary outcome was death, and the secondary outcome was pain.",
		"0 The surgeon could not be blinded, but patients were."+pain,
		"0 Therapists were not blinded to the patients' group."+pain,
		"0 An open-label extension followed."+pain,
	)
	expectIn(t, "methods:: This was a randomised controlled trial.", "blinding", "q Adults were assigned to yoga or a waiting list."+pain)
}

func TestSmallSample(t *testing.T) {
	const sized = "We needed 8 in each group for 80% power. ¶ "
	const threeArms = "methods:: This was a randomised controlled trial. Adults with a cough were randomly assigned to ginger, honey or placebo."
	const enrolled = "results:: We randomised 36 adults, to the ginger group (n = %d), the honey group (n = %d) or the placebo group (n = %d)."
	expectIn(t, threeArms, "small_sample", "c "+fmt.Sprintf(enrolled, 12, 12, 12), "0 "+fmt.Sprintf(enrolled, 16, 4, 16))
	expectIn(t, aTrial, "small_sample",
		"c results:: We randomised 16 adults.",
		"q "+strings.Repeat("The cough was timed. ", 12)+"¶ results:: We randomised 44 adults.",
		"0 results:: We randomised 44 adults.",
		"0 results:: We randomised 160 adults.",
		"0 "+sized+"results:: We randomised 16 adults.",
		"q No formal sample size calculation was made.",
		"q The size was based on feasibility rather than on a power calculation.",
		"q discussion:: A weakness is that this study lacked the power to detect a difference.",
		"0 No formal sample size calculation was made. ¶ results:: We randomised 4000 adults.",
		"q "+sized+"discussion:: Our trial may have been underpowered for the primary outcome.",
		"c results:: We randomised 16 adults. ¶ discussion:: Our trial was underpowered.",
		"0 "+sized+"discussion:: Our trial was not powered to assess mortality.",
		"0 discussion:: Earlier trials were underpowered, whereas ours was large.",
	)
	// From R: power.t.test(n, power = 0.8, type)$delta.
	for want, got := range map[float64]float64{1.507: detectable(8, 2), 0.809: detectable(25, 2), 0.996: detectable(10, 1)} {
		if math.Abs(got-want) > 0.01 {
			t.Errorf("got %g, want %g", got, want)
		}
	}
}

func TestAnalysisInThePapersWords(t *testing.T) {
	expectIn(t, aCohort, "selection",
		"c Risk factors were found by backward stepwise logistic regression.",
		"c Factors with P < 0.20 on univariable testing were put into a multivariable Cox model.",
		"0 The dose was raised in a stepwise manner, and its effect was tested by regression.",
		"0 All covariates were entered in the multivariable model, whatever their p value in univariate analysis.",
		"0 We avoided stepwise selection of variables.",
	)
	tests := " ¶ Table 2. Outcomes\nMeasure|Ginger|Placebo|p\n" + strings.Repeat("Cough|2.1|3.4|0.03\n", 4) + strings.Repeat("Sleep|2.1|2.2|0.6\n", 28)
	expectIn(t, aTrial, "multiplicity",
		"c No adjustment was made for multiple comparisons."+tests,
		"0 No adjustment was made for multiple comparisons.",
		"q Groups were compared by t tests."+tests,
		"0 The Holm correction was applied."+tests,
		"0 The primary outcome was cough."+tests,
	)
	const schools = "Twelve schools were randomly allocated to the programme. Scores were compared "
	expectIn(t, aTrial, "clustering", "q "+schools+"by t test.", "0 "+schools+"in a linear mixed model.")
	model := " ¶ Table 3. Multivariable logistic regression for delirium\nFactor|OR (95% CI)\n" + strings.Repeat("Age|2.0 (1.0–4.0)\n", 6)
	expectIn(t, aCohort, "few_events",
		"q results:: In all, 19 patients (9%) developed delirium."+model,
		"0 results:: In all, 190 patients (9%) developed delirium."+model,
		"0 results:: In all, 19 patients (9%) developed a rash."+model,
	)
}

func TestMaker(t *testing.T) {
	const funded = " ¶ funding:: This work was supported by Quillon Labs."
	expectIn(t, aTrial, "maker",
		"c Participants received Zorvex lozenges (Quillon Labs, Leeds) or placebo."+funded,
		"c The capsules were supplied by Quillon Ltd. ¶ funding:: It was paid for by a grant from Quillon Ltd. (Leeds, UK).",
		"c funding:: JK and LM are employees of Brightwell BV, the company that markets the device.",
		"c The tonic, a supplement, was donated by Lactovia SpA. ¶ funding:: Lactovia SpA funded the trial.",
		"0 Glucose was measured with a meter (Quillon Labs, Leeds) after treatment."+funded,
		"0 Participants received lozenges (Birch Ltd, Leeds)."+funded,
		"0 funding:: The study was funded by the Ash Trust, and the manufacturer had no role in it.",
	)
}
