package result

import (
	"math"
	"strconv"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// The groups' rounded values may miss their difference by this many units of its last digit.
const rounding = 1.5

var namedLevel = cue.Of(`# % ci|cis|confidence|credible`)

// onlyLevel returns the one confidence level that a paper names outside its methods, or else within them. It is zero if there are several.
func onlyLevel(paper *study.Paper) float64 {
	reported := lists.Filter(paper.Sentences, func(s *study.Sentence) bool { return s.Part&study.Methods == 0 && namedLevel.In(s.Text) })
	if len(reported) == 0 {
		reported = paper.Sentences
	}
	only := 0.0
	for _, sentence := range reported {
		for match := range namedLevel.All(sentence.Text) {
			level, _ := strconv.ParseFloat(sentence.At(match.From), 64)
			if level < 80 || only != 0 && level != only {
				return 0
			}
			only = level
		}
	}
	return only
}

// byEstimate parts "pain (OR 0.5, 0.3 to 0.8) and nausea (OR 0.9, 0.6 to 1.4)" into a clause for each outcome.
// It returns nil unless each is followed by an estimate of its own.
func (c *clause) byEstimate() (parts []*clause) {
	if len(c.outcomes) < 2 || len(c.estimates) != len(c.outcomes) {
		return nil
	}
	for i, found := range c.outcomes {
		if found.end == 0 {
			return nil
		}
		from, to := c.Words[found.end-1].End, c.offset(c.To)
		if i+1 < len(c.outcomes) {
			to = c.offset(c.outcomes[i+1].end - 1)
		}
		if span := c.estimates[i].Span; span.Start < from || span.End > to {
			return nil
		}
		part := *c
		part.outcomes, part.estimates, part.listed = c.outcomes[i:i+1], c.estimates[i:i+1], true
		part.tests = lists.Filter(c.tests, func(t stance.PValue) bool { return from <= t.At && t.At < to })
		parts = append(parts, &part)
	}
	return parts
}

var crudeThenAdjusted = pattern.MustCompile(`(?i)\b(?:crude|unadjusted)\b.*\badjusted\b`)

// mainEstimate is the clause's only estimate, or the adjusted one that follows a crude one.
func (c *clause) mainEstimate() (notation.Estimate, bool) {
	count := len(c.estimates)
	if count == 1 || count == 2 && crudeThenAdjusted.MatchString(c.Raw[c.offset(c.From):c.estimates[1].Span.End]) {
		return c.estimates[count-1], true
	}
	return notation.Estimate{}, false
}

var (
	// otherDifferences are of neither means nor risks, or not between the arms.
	otherDifferences = cue.Of(`median|medians|hodges|geometric|relative|log|interaction, standardi* ?mean difference*|effect*, person|patient years, effect size|sizes`)
	ofShares         = cue.Of(`proportion|proportions|rate|rates, # of #`)
	ofAmounts        = cue.Of(`mean|means|average|change|changes|hba1c|a1c|level|levels|fraction|saturation`)
)

// isGap allows for the groups' values having fewer digits than the estimate.
func (o orientation) isGap() bool {
	const coarser = 0.02
	return o.gap != 0 && math.Abs(math.Abs(o.gap)-math.Abs(o.estimate.Value.Value)) <= max(rounding*o.estimate.Value.Unit, coarser*math.Abs(o.gap))
}

// isDifference reports whether an estimate is called a difference, or is the gap between the groups' values.
func (o orientation) isDifference() bool {
	e := o.estimate
	// A ratio near 1 may equal the gap by chance.
	mayBeRatio := e.Low.Value > 0 && e.Low.Value < 1.5 && e.High.Value > 1
	return e.Scale == notation.Difference || e.Scale == notation.UnknownScale && o.isGap() && !mayBeRatio
}

// difference names the measure of a bare "difference" after what the groups' values are, and gives its units. The measure is "" if they do not say.
func (o orientation) difference(groups []schemas.GroupValue, labels, units string) (schemas.EffectMeasure, string) {
	e, text := o.estimate, cue.Split(labels)
	holds := func(gap float64) bool { return e.Low.Value <= gap && gap <= e.High.Value }
	if !o.isDifference() || otherDifferences.In(text) || o.gap != 0 && !holds(o.gap) && !holds(-o.gap) {
		return "", units
	} else if len(groups) == 0 {
		if units == "%" && ofShares.In(text) && !ofAmounts.In(text) {
			return schemas.MeasureRiskDifference, "percentage points"
		}
		return "", units
	}
	switch first := groups[0]; {
	case first.Median != "":
	case first.Mean != "":
		return schemas.MeasureMeanDifference, units
	case first.Events != "" && first.Percent != "" || first.Percent != "" && !ofAmounts.In(text):
		return schemas.MeasureRiskDifference, "percentage points"
	case first.Events == "" && namesMean.In(text):
		return schemas.MeasureMeanDifference, units
	}
	return "", units
}

var untilEvent = cue.Of(`survival|free|os|pfs|dfs, time to|until, duration|length of`)

// runsAgainst reports whether a measure falls as the outcome rises: a lower hazard is a longer survival.
func runsAgainst(measure schemas.EffectMeasure, outcome string) bool {
	return measure == schemas.MeasureHazardRatio && untilEvent.In(cue.Split(outcome))
}
