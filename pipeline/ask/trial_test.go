package ask

import (
	"testing"

	"paperaudit/schemas"
)

func TestUnitsAreReadFromAnOutcomesName(t *testing.T) {
	for name, want := range map[string]string{
		"Latency (min)": "min", "Weight, kg, mean (SD)": "kg", "Stay in days": "days", "Glucose [mmol/L]": "mmol/L", "BMI (kg/m2)": "kg/m2",
		"Pain at rest (SD)": "", "Pain (24 h)": "", "Sleep in men": "",
	} {
		if got := unitsOf(&schemas.Study{}, &schemas.AnswerRow{Outcome: name}); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
