package notation

import "testing"

func TestSpreadsAreToldFromWordsThatLookLikeThem(t *testing.T) {
	type named struct{ sd, se bool }
	for want, texts := range map[named][]string{
		{sd: true}:           {"Mean (SD)", "means and SDs", "mean ± s.d.", "mean (sd)", "x ± s", "Mean ± std", "Std. Deviation", "with standard deviations"},
		{se: true}:           {"Mean (SE)", "mean ± S.E.M.", "mean ± s.e.m.", "mean ± sem", "mean (se)", "Mean (Std. Error)", "± SEM, with Cohen's d"},
		{sd: true, se: true}: {"SD or SEM", "the standard deviation and the standard error"},
		{}:                   {"Mean SES", "not the mean per se", "Serum Se", "Cohen’s d", "Any STD", "Std. β", "Height SDS"},
	} {
		for _, text := range texts {
			if sd, se := SpreadsIn(text); (named{sd, se}) != want {
				t.Errorf("%q names an SD: %t, and an SE: %t", text, sd, se)
			}
		}
	}
}
