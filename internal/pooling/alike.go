package pooling

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// mostSpread is how many times larger or smaller than is usual a study's SD may be, and still be of the same scale.
const mostSpread = 5

var unitSpellings = map[string]string{
	"minute": "min", "hour": "h", "hr": "h", "second": "s", "sec": "s", "day": "d", "kilogram": "kg", "gram": "g", "percentagepoint": "%",
}

// UnitsKey is the same for two spellings of one unit.
func UnitsKey(units string) string {
	key := strings.ToLower(strings.Join(strings.Fields(units), ""))
	if len(key) > 2 {
		key = strings.TrimSuffix(key, "s")
	}
	return cmp.Or(unitSpellings[key], key)
}

// ballot is the votes on one measure, and the studies that have none.
type ballot struct {
	measure schemas.EffectMeasure
	units   string
	votes   []vote
	leftOut []schemas.LeftOut
}

func ballotOf(studies []Study, measure schemas.EffectMeasure) ballot {
	b := ballot{measure: measure}
	for _, study := range studies {
		if v, why := voteOf(study, measure); why == "" {
			b.votes = append(b.votes, v)
		} else {
			b.leftOut = append(b.leftOut, schemas.LeftOut{Paper: study.Paper, Detail: why})
		}
	}
	b.keepTrialsApart()
	switch measure {
	case schemas.MeasureMeanDifference:
		b.keepOneUnit()
		b.keepOneScale()
	case schemas.MeasureStandardisedMeanDifference:
		b.keepChangesOrFinalValues()
	}
	b.keepOneReportOfEachTrial()
	return b
}

// drop takes out the votes against which there is a reason.
func (b *ballot) drop(reason func(vote) string) {
	b.votes = slices.DeleteFunc(b.votes, func(v vote) bool {
		why := reason(v)
		if why != "" {
			b.leftOut = append(b.leftOut, schemas.LeftOut{Paper: v.Paper, Detail: why})
		}
		return why != ""
	})
}

// keepTrialsApart follows the Cochrane Handbook, 24.6.2. Observational studies are pooled only among themselves.
func (b *ballot) keepTrialsApart() {
	hasTrial := slices.ContainsFunc(b.votes, func(v vote) bool { return !v.Observational })
	for i, v := range b.votes {
		if v.Observational {
			b.votes[i].notes = append(b.votes[i].notes, "It is an observational study, whose arms may differ in other ways.")
		}
	}
	b.drop(func(v vote) string {
		if hasTrial && v.Observational {
			return "it is an observational study, and is not pooled with trials"
		}
		return ""
	})
}

func (b *ballot) keepOneUnit() {
	counts := map[string]int{}
	for _, v := range b.votes {
		if key := UnitsKey(v.Units); key != "" {
			if counts[key]++; counts[key] > counts[UnitsKey(b.units)] {
				b.units = v.Units
			}
		}
	}
	for i, v := range b.votes {
		if v.Units == "" && len(b.votes) > 1 {
			b.votes[i].notes = append(b.votes[i].notes, "Its unit was not found, and is taken to be that of the others.")
		}
	}
	b.drop(func(v vote) string {
		if v.Units == "" || UnitsKey(v.Units) == UnitsKey(b.units) {
			return ""
		}
		return fmt.Sprintf("it is in %s, and the mean difference is in %s", v.Units, b.units)
	})
}

// keepOneScale is for units that were not found, and for "points", which may be out of 10 or 100.
func (b *ballot) keepOneScale() {
	spread := func(v vote) float64 { return (*v.Exposure.SD + *v.Comparator.SD) / 2 }
	isSure := func(v vote) bool { return !slices.Contains([]string{"", "point"}, UnitsKey(v.Units)) }
	usuals := slices.DeleteFunc(slices.Clone(b.votes), func(v vote) bool { return v.asPrinted })
	if slices.ContainsFunc(usuals, isSure) {
		usuals = slices.DeleteFunc(usuals, func(v vote) bool { return !isSure(v) })
	}
	spreads := slices.Sorted(slices.Values(lists.Map(usuals, spread)))
	b.drop(func(v vote) string {
		if v.asPrinted || isSure(v) {
			return ""
		}
		if usual := spreads[len(spreads)/2]; max(spread(v)/usual, usual/spread(v)) > mostSpread {
			return fmt.Sprintf("its SD of %.3g, against a usual %.3g, suggests another scale", spread(v), usual)
		}
		return ""
	})
}

// keepChangesOrFinalValues follows the Cochrane Handbook, 10.5.2: the two have different SDs.
func (b *ballot) keepChangesOrFinalValues() {
	ofChanges := 2*lists.Count(b.votes, func(v vote) bool { return v.Change }) > len(b.votes)
	b.drop(func(v vote) string {
		switch {
		case v.Change == ofChanges:
			return ""
		case v.Change:
			return "it gives changes from baseline, which cannot be standardised together with the others' final values"
		}
		return "it gives final values, which cannot be standardised together with the others' changes from baseline"
	})
}

// keepOneReportOfEachTrial keeps the report with the most subjects.
func (b *ballot) keepOneReportOfEachTrial() {
	key := func(v vote) string { return strings.ToUpper(strings.Join(strings.Fields(v.Registration), "")) }
	size := func(v vote) int { return *cmp.Or(v.Exposure.N, new(0)) + *cmp.Or(v.Comparator.N, new(0)) }
	largest := map[string]vote{}
	for _, v := range b.votes {
		if other, seen := largest[key(v)]; !seen || size(v) > size(other) {
			largest[key(v)] = v
		}
	}
	b.drop(func(v vote) string {
		if other := largest[key(v)]; key(v) != "" && other.Paper != v.Paper {
			return fmt.Sprintf("it reports the same registered trial, %s, as %s", v.Registration, other.Paper)
		}
		return ""
	})
}
