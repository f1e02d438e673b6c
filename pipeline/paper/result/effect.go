package result

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/schemas"
)

// measures are tried in order.
var measures = []struct {
	measure schemas.EffectMeasure
	words   *cue.List
	short   []string
}{
	{schemas.MeasureOddsRatio, cue.Of(`odds ratio*`), []string{"OR", "aOR", "AOR"}},
	{schemas.MeasureHazardRatio, cue.Of(`hazard|hazards ratio*`), []string{"HR", "aHR", "AHR"}},
	{schemas.MeasureRateRatio, cue.Of(`rate ratio*`), []string{"IRR", "aIRR"}},
	{schemas.MeasureRiskRatio, cue.Of(`risk ratio*, relative risk|risks !reduction`), []string{"RR", "aRR"}},
	{schemas.MeasureStandardisedMeanDifference, cue.Of(`standardised|standardized ?mean difference*, cohen ?s d, hedges ?s g`), []string{"SMD"}},
	{schemas.MeasureRiskDifference, cue.Of(`risk difference*, difference in proportion*|risk|percentage*`), []string{"RD"}},
	{schemas.MeasureMeanDifference, cue.Of(`mean ~2 difference*, difference in ?the means|mean`), []string{"MD"}},
}

// MeasureIn returns the measure that a text names, or "".
func MeasureIn(text string) schemas.EffectMeasure {
	words := cue.Split(text)
	for _, candidate := range measures {
		if candidate.words.In(words) {
			return candidate.measure
		}
		for _, word := range words.Words {
			if slices.Contains(candidate.short, text[word.Start:word.End]) {
				return candidate.measure
			}
		}
	}
	return ""
}

// perUnit marks an estimate for each unit of a continuous exposure, which pools with no contrast of groups.
var perUnit = cue.Of(`per|each|every ~3 increase|increment|unit|sd|decrease`)

// effect returns the clause's one estimate, if it is plain which way round it is.
func (c *clause) effect(r Result, context *Context) *schemas.Effect {
	e, ok := c.mainEstimate()
	if !ok || r.Guessed || r.Kind == WithinGroup || r.Comparator == "" || perUnit.In(c.Whole) {
		return nil
	}
	e.Level = cmp.Or(e.Level, c.level)
	const nameReach = 40
	printed := c.Raw[e.Span.Start:e.Span.End]
	candidate := orientation{estimate: e, direction: r.Direction, exposureFirst: !c.sides.reversed, outcome: r.Outcomes[0]}
	candidate.measure = cmp.Or(MeasureIn(printed), MeasureIn(c.Raw[max(c.offset(c.From), e.Span.Start-nameReach):max(c.offset(c.From), e.Span.Start)]))
	opening := MeasureIn(c.Raw[c.offset(c.From):max(c.offset(c.From), e.Span.Start)])
	if candidate.measure == "" && !c.listed && e.Scale != notation.Ratio && !opening.IsRatio() {
		candidate.measure = opening
	}
	if subject, reference, ok := c.pair(context); ok && c.hasValues() {
		if candidate.gap = subject.value - reference.value; c.sides.reversed {
			candidate.gap = -candidate.gap
		}
	}
	// The groups' own values show which way round a difference is, whatever else is in doubt.
	if r.Doubtful && (!candidate.isGap() || candidate.measure.IsRatio() || c.unsure && len(c.Arms.Arms) > 2) {
		return nil
	}
	units := unitsAfterNumber(printed)
	if candidate.measure == "" {
		candidate.measure, units = candidate.difference(r.Groups, c.Raw, units)
	}
	return candidate.effect(units)
}

// unitsAfterNumber returns the "minutes" of "difference −8.7 minutes, 95% CI".
func unitsAfterNumber(printed string) string {
	if at := strings.IndexAny(printed, "£$€¥"); at >= 0 {
		_, size := utf8.DecodeRuneInString(printed[at:])
		return printed[at : at+size]
	}
	text := cue.Split(printed)
	for i, word := range text.Words {
		if !word.IsNumber() || text.At(i+2) == "ci" || text.At(i+2) == "confidence" {
			continue
		}
		if text.At(i+1) == "percentage" {
			return "percentage points"
		}
		if phrase.IsUnit(text.At(i + 1)) {
			return unitsAt(printed[text.Words[i+1].Start:])
		}
	}
	return ""
}

// Oriented returns an estimate as an effect of the exposure, or nil if that is not sure. Gap is the exposure's value less the comparator's.
func Oriented(estimate notation.Estimate, measure schemas.EffectMeasure, gap float64, exposureFirst bool) *schemas.Effect {
	return orientation{estimate: estimate, measure: measure, gap: gap, exposureFirst: exposureFirst}.effect("")
}

// orientation is what is known of which way round an estimate is.
type orientation struct {
	estimate  notation.Estimate
	measure   schemas.EffectMeasure
	direction schemas.Direction
	// gap is the exposure's value less the comparator's, or zero if they are not given.
	gap           float64
	exposureFirst bool
	outcome       string
	// proven is set when the other rows of a table show that its estimates are of the exposure against the comparator.
	proven bool
}

// effect returns nil unless the estimate is surely of the exposure against the comparator, or surely a difference the other way.
func (o orientation) effect(units string) *schemas.Effect {
	e, null := o.estimate, 0.0
	if o.measure.IsRatio() {
		null, units = 1, ""
	}
	if o.measure == "" || e.Level == 0 || o.measure.IsRatio() && e.Low.Value <= 0 || e.Low.Value == e.High.Value {
		return nil
	}
	own, expected := cmp.Compare(e.Value.Value, null), cmp.Compare(o.gap, 0)
	if o.direction == schemas.DirectionIncrease || o.direction == schemas.DirectionDecrease {
		if expected = +1; o.direction == schemas.DirectionDecrease {
			expected = -1
		}
	}
	if runsAgainst(o.measure, o.outcome) {
		expected = -expected
	}
	switch {
	case own == expected || (expected == 0 || own == 0) && o.exposureFirst || o.proven && o.direction == schemas.DirectionNoEffect:
	case !o.measure.IsRatio() && o.isGap() && o.gap*e.Value.Value < 0:
		e.Value, e.Low, e.High = e.Value.Negated(), e.High.Negated(), e.Low.Negated()
	default:
		return nil
	}
	return &schemas.Effect{
		Measure: o.measure, Estimate: plain(e.Value), Lower: plain(e.Low), Upper: plain(e.High),
		Level: strconv.FormatFloat(e.Level, 'f', -1, 64), Units: schemas.OptionalString(units),
	}
}

func plain(n notation.Number) string {
	if n.Value == 0 {
		n.Value = 0 // not −0
	}
	return strings.Replace(n.String(), "−", "-", 1)
}
