package said

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/schemas"
)

var (
	setsLevel = cue.Of(`considered|regarded|deemed|defined|accepted|taken|declared|judged|interpreted|indicated|denoted ~5 significan*,
		significance|alpha|α|significant level|levels|threshold|criterion, level|threshold|criterion|cutoff of|for ?statistical significance,
		significance ~3 set|defined|accepted|assumed|declared|considered|established|at, alpha|α ?was ?set ?at|of|to #, significant at|if|when, type i|1 error`)
	levelNumber = pattern.MustCompile(`(?:^|[^\d.])(0?[.,]\d+)|\b(1|5|10|15|20) ?%`)
)

// Levels lists every threshold of significance that the paper states, for whichever test.
func Levels(s *printed.Statistics) (levels []float64) {
	const largest = 0.25
	for _, in := range s.Passages {
		if in.Sheet != nil || !setsLevel.In(cue.Split(in.Normal.Plain)) {
			continue
		}
		for _, match := range levelNumber.FindAllStringSubmatch(in.Normal.Plain, -1) {
			number, _ := notation.ParseNumber(match[1]+match[2], true)
			if match[2] != "" {
				number.Value /= 100
			}
			isResult := slices.ContainsFunc(in.Reports, func(r printed.Report) bool {
				return r.P != nil && r.P.Relation == notation.Equal && r.P.Number.Value == number.Value && in.Block.SectionType != schemas.SectionMethods
			})
			if number.Value > 0 && number.Value <= largest && !isResult {
				levels = append(levels, number.Value)
			}
		}
	}
	return levels
}

var starLegend = pattern.MustCompile(`(?i)(\*+)[ :,=]*(?:[a-z]+ ){0,6}?\(?p(?:[ -]?values?)? ?[<≤] ?(0?[.,]\d+)`)

// StarLevels reads a legend such as "* p < 0.05, ** p < 0.01", by the number of stars. One that gives a mark two meanings gives nothing.
func StarLevels(notes string) map[int]float64 {
	levels := map[int]float64{}
	for _, match := range starLegend.FindAllStringSubmatch(notes, -1) {
		number, _ := notation.ParseNumber(match[2], true)
		if known, seen := levels[len(match[1])]; seen && known != number.Value {
			return nil
		}
		levels[len(match[1])] = number.Value
	}
	return levels
}

var (
	presents = cue.Of(`expressed|presented|shown|given|reported|represent*|displayed|plotted|summari*|described|indicate*|denote*|show|depict*,
		data|values|results|bars are|were`)
	ofMeans = cue.Of(`mean|means|average|averages, error bar|bars`)
)

// PresentsMeans reports whether a sentence says how means are shown.
func PresentsMeans(text cue.Text) bool { return ofMeans.In(text) && presents.In(text) }
