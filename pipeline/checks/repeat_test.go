package checks

import "testing"

func TestOneResultPrintedTwiceInTheBody(t *testing.T) {
	const scores = " ¶ Table 2. Scores\nScale|Yoga|Control|p\nAnxiety|12.4 ± 3.1|15.9 ± 3.6|0.003\nStress|9.1 ± 2.2|9.5 ± 2.6|0.61"
	expect(t, "printed_twice",
		"- Anxiety was lower after yoga (14.2 ± 3.1 vs 15.9 ± 3.6)."+scores,
		"- Anxiety was lower after yoga (12.4 ± 3.1 vs 15.9 ± 3.6; p = 0.03)."+scores,
		"q Anxiety was lower after yoga (12.4 ± 3.1 vs 15.9 ± 3.6; p < 0.001)."+scores,
		"0 Anxiety was lower after yoga (12.4 ± 3.1 vs 15.9 ± 3.6; p < 0.01)."+scores,
		"0 Anxiety was lower after yoga (12 ± 3 vs 16 ± 4; p = 0.003)."+scores,
		"- Bloom was commoner in sun (45.83 vs 21.74%, p = 0.0171). ¶ discussion:: Sun helped the bloom (46.83 vs 21.74%, p = 0.0171).",
		"q Straw cut the rot of the roots (p = 0.0318). ¶ conclusion:: Straw cut the rot (p = 0.318).",
		"0 Straw cut the rot of the roots (p = 0.0318). ¶ conclusion:: Hens laid more eggs (p = 0.318).",
		"0 At 6 months the score was 41.2 ± 5.1 against 35.7 ± 4.4. ¶ discussion:: At 12 months the score was 44.2 ± 5.1 against 35.7 ± 4.4.",
		"0 Among men, smoking was at 31.4% (n = 412). ¶ Among men, drinking was at 37.4% (n = 412).",
		"0 Ewes weighed 71.4 ± 9.2 kg against 60.3 ± 8.8. ¶ discussion:: Lee et al. found that ewes weighed 74.1 ± 9.2 kg against 60.3 ± 8.8.",
	)
}

func TestAColumnRepeatedInAnotherTable(t *testing.T) {
	const first = "Table 1. Baseline\nItem|A\nWeight|71.4 ± 9.2\nWaist|92.1 ± 7.7\nHip|103.5 ± 6.4\nPulse|68.3 ± 5.9 ¶ "
	const rest = "|69.0 (1.1)\nWaist|92.1 (1.2)|90.2 (1.1)\nHip|103.5 (1.0)|101.1 (0.9)\nPulse|68.3 (0.9)|66.0 (0.8)"
	expect(t, "printed_twice",
		"q "+first+"Table 2. Change\nItem|Before|After\nWeight|81.4 (1.5)"+rest,
		"0 "+first+"Table 2. Change\nItem|Before|After\nWeight|71.4 (1.5)"+rest,
	)
}

func TestASpreadThatAgreesByChanceInOtherPeople(t *testing.T) {
	const first = "Table 1. By age\nItem|Older (n = 34)\nWeight|71.4 ± 9.2\nSalt|0.52 ± 0.29 ¶ Table 2. By sex\nItem|Women "
	const rest = "\nWeight|71.4 ± 9.2\nSalt|0.58 ± 0.29"
	expect(t, "printed_twice", "q "+first+"(n = 34)"+rest, "q "+first+"(n = 32)"+rest, "0 "+first+"(n = 58)"+rest)
}

func TestTheAbstractAgainstNumbersInOtherWords(t *testing.T) {
	const enrolled = "methods:: A total of 80 patients were enrolled in the trial. ¶ "
	expect(t, "abstract",
		"- abstract:: Picking took 94.5 ± 12.3 min by robot and 71.2 ± 10.8 min by hand. ¶ Picking was slow by robot (95.4 ± 12.3 vs 71.2 ± 10.8 min).",
		"q abstract:: Lambs gained 14.6 g on hay and −0.4 g on straw (p = 0.07). ¶ On hay the lambs gained 14.6 g, but not on straw (−4.0 g; p = 0.07).",
		"q abstract:: Load went with error (r = 0.46, p = 0.013). ¶ Error was tied to load (r = −0.46, p = 0.013).",
		"q abstract:: The area under the curve was 0.87 (95% CI 0.81–0.93). ¶ It did well, with an area under the curve of 0.78 (95% CI 0.71–0.85).",
		"q abstract:: We enrolled 312 patients with gout. ¶ A total of 321 patients were enrolled, and all were followed for a year.",
		"0 abstract:: We enrolled 312 patients with gout. ¶ A total of 321 patients were enrolled, of whom 312 were analysed.",
		"q abstract:: Ringworm affected 48% of the patients. ¶ "+enrolled+"Ringworm was seen in 34 of the patients.",
		"0 abstract:: Ringworm affected 43% of the patients. ¶ "+enrolled+"Ringworm was seen in 34 of the patients.",
	)
}
