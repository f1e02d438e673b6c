package pooling

import (
	"fmt"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// measures are in the order in which they are preferred. The codes are metafor's, where it has one.
var measures = []struct {
	measure schemas.EffectMeasure
	code    string
}{
	{schemas.MeasureRiskRatio, "RR"},
	{schemas.MeasureMeanDifference, "MD"},
	{schemas.MeasureStandardisedMeanDifference, "SMD"},
	{schemas.MeasureOddsRatio, "OR"},
	{schemas.MeasureHazardRatio, "HR"},
	{schemas.MeasureRateRatio, "IRR"},
	{schemas.MeasureRiskDifference, "RD"},
}

// ParseMeasure takes a code or a name. No text gives no measure, which leaves the choice to [Pool].
func ParseMeasure(text string) (schemas.EffectMeasure, error) {
	spelt := strings.NewReplacer("_", " ", "-", " ", "ized", "ised", "'", "", "’", "").Replace(strings.ToLower(strings.TrimSpace(text)))
	switch spelt {
	case "":
		return "", nil
	case "g", "hedges g":
		return schemas.MeasureStandardisedMeanDifference, nil
	case "relative risk":
		return schemas.MeasureRiskRatio, nil
	}
	var codes []string
	for _, m := range measures {
		if codes = append(codes, m.code); spelt == Name(m.measure) || strings.EqualFold(spelt, m.code) {
			return m.measure, nil
		}
	}
	return "", fmt.Errorf("%.40q is no measure. Use one of: %s", text, strings.Join(codes, ", "))
}

// Name is a measure in words.
func Name(measure schemas.EffectMeasure) string {
	return wording.Spaced(measure)
}

// Code is a measure as metafor names it.
func Code(measure schemas.EffectMeasure) string {
	for _, m := range measures {
		if m.measure == measure {
			return m.code
		}
	}
	return ""
}

// IsOfEvents reports whether a measure is worked out from each arm's events and size.
func IsOfEvents(m schemas.EffectMeasure) bool {
	return m == schemas.MeasureRiskRatio || m == schemas.MeasureOddsRatio || m == schemas.MeasureRiskDifference
}

// IsOfMeans reports whether a measure is worked out from each arm's mean, SD and size.
func IsOfMeans(m schemas.EffectMeasure) bool {
	return m == schemas.MeasureMeanDifference || m == schemas.MeasureStandardisedMeanDifference
}
