package ask

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// unitInLabel is a unit at the end of a part of an outcome's name, as in "Latency (min)" or "Weight, kg, mean (SD)".
var unitInLabel = pattern.MustCompile(`(?i)(?:[(\[,;] ?| in )(%|mm ?hg|kg/m[2²]|(?:[kmµμnp]?(?:g|mol|eq|i?u)|[mµμdc]?l|[cm]?m|kcal|kpa|ms|s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|d|days?|weeks?|months?|years?|grams?|points?|bpm|beats)(?:/[\w.²]+)*) ?(?:[)\],;]|$)`)

// TrialOf finds what pooling must know of a paper besides its row.
func TrialOf(file *schemas.Study, row *schemas.AnswerRow) (trial schemas.Trial) {
	if entries := file.Design.Registrations; len(entries) > 0 {
		trial.Registration = entries[0].Number
	}
	if source := file.Design.Source; source != nil && source.Basis == schemas.BasisStated {
		trial.Observational = slices.Contains([]study.Kind{study.Cohort, study.CaseControl, study.CrossSectional, study.Observational}, study.Kind(file.Design.Kind))
	}
	trial.Units = unitsOf(file, row)
	return trial
}

func unitsOf(file *schemas.Study, row *schemas.AnswerRow) string {
	if row.Exposure.Events != nil {
		return ""
	}
	labels := []string{row.Outcome}
	for _, source := range row.Exposure.Sources {
		if source.Field == "mean" {
			labels = append(labels, row.Quotes[source.Quote].Location.Row)
		}
	}
	for _, label := range labels {
		if found := unitInLabel.FindStringSubmatch(label); found != nil {
			return found[1]
		}
	}
	if row.Effect != nil && row.Effect.Units != "" {
		return string(row.Effect.Units)
	}
	for _, outcome := range file.Outcomes {
		if strings.EqualFold(outcome.Name, row.Outcome) {
			return outcome.Units
		}
	}
	return ""
}
