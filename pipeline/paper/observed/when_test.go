package observed

import "testing"

func TestWhenIn(t *testing.T) {
	for label, want := range map[string]string{
		"Weight at week 12": "week 12", "Pain, 2-24 h": "2-24 h", "Pre: mean (SE)": "baseline", "Post-test": "Post-test", "Change from baseline": "",
		"D2":                     "day 2",
		"6-minute walk distance": "", "Age >65 years": "", "Pre-eclampsia": "", "Figure 4D": "",
	} {
		if got, _ := WhenIn(label); got.Text != want {
			t.Errorf("%s: got %q, want %q", label, got.Text, want)
		}
	}
}
