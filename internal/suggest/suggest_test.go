package suggest

import "testing"

func TestOnlyCloseNamesAreSuggested(t *testing.T) {
	for name, want := range map[string]string{"Stong": "strong", "not-assessed": "not_assessed", "not": "not_assessed", "n": "", "excellent": ""} {
		if got := Nearest(name, []string{"weak", "strong", "not_assessed"}); got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
