package checks

import "testing"

func TestTheSampleSizeIsRecomputed(t *testing.T) {
	expect(t, "power",
		"+ methods:: To detect a difference of 4 kg (SD 8) with 80% power at the 5% level, we needed 64 ewes per group.",
		"q methods:: To detect a difference of 4 kg (SD 8) with 80% power at the 5% level, we needed 20 ewes per group.",
		"q methods:: We assumed an SD of 15. With α = 0.05 and a power of 0.90, 30 patients in each arm would show a 5-point difference in the score.",
		"+ methods:: For a medium effect (Cohen's d = 0.5), alpha of .05 and power of .80, G*Power 3.1 gave a total of 128 participants.",
		"q methods:: For an effect size of 0.3, 80% power and a two-tailed alpha of 0.05, 45 students per condition were required.",
		"+ methods:: To show a fall in relapse from 10% to 5% with 90% power (two-sided α = 0.05), 582 women per arm were needed.",
		"q methods:: Expecting rot in 30% of controls and 20% with mulch, 90 plots per group give 80% power at a significance level of 0.05.",
		"q methods:: A sample of 25 per group was needed for 80% power to detect a fall from 40% to 25%, allowing for 10% dropout.",
		"+ methods:: With a one-sided alpha of 0.05 and 80% power, an effect size of 0.5 needs 51 per group.",
		"q methods:: Assuming means of 42 and 38 with a common standard deviation of 10, 30 subjects per group provide 80% power.",
		"+ methods:: With β = 0.20 and α = 0.05, a difference of 4 mm and an SD of 8 mm require 64 teeth per group.",
		"0 methods:: In this crossover trial, 20 ewes per group give 80% power to detect a difference of 4 kg (SD 8).",
		"0 methods:: With ANCOVA, 36 per group give 80% power to detect a difference of 4 kg (SD 8).",
		"0 methods:: To detect a difference of 4 kg (SD 8) with 80% power, we took 100 ewes per group.",
		"+ methods:: With 40 per group we had 80% power to detect a 50% reduction from a rate of 60%.",
		"0 methods:: With 30 per group we had 80% power to tell a mean ejection fraction of 45% from one of 55%.",
		"0 methods:: For an effect size of 0.25, G*Power gave 64 per group at 80% power.",
		"+ methods:: For proportions of 0.60 and 0.35, 62 per group give 80% power.",
		"0 methods:: With 15 mice per group we had 80% power to detect a 30% reduction in volume, given a CV of 25%.",
		"0 methods:: To detect a difference of 0.5 h (SD 1.2 days) with 80% power, 37 per group were needed.",
		"0 methods:: The laser ran at 80% power for 20 samples per group.",
	)
}
