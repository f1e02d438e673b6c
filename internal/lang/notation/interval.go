package notation

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
)

// Scale is what kind of quantity an estimate is, which decides its null value.
type Scale int

// The scales. An unknown one may be that of a mean or a proportion, which no p-value tests.
const (
	UnknownScale Scale = iota
	Ratio
	Difference
)

// Null is the value that stands for no effect.
func (s Scale) Null() float64 {
	if s == Ratio {
		return 1
	}
	return 0
}

// Interval is an estimate with its confidence interval, as printed.
type Interval struct {
	// Span starts at the measure's name, if that stands just before the estimate, and takes in the p-value.
	Span     Span
	Estimate Number
	// Bounds are the readings of the two bounds, likeliest first: a dash may be a minus or mean "to".
	Bounds [][2]Number
	// Level is in per cent, and zero when it is not stated.
	Level float64
	Scale Scale
	P     *P
	// Standardised is set for a β, d or η², beside which papers often print the interval of the raw effect.
	Standardised bool
	// Qualifier is the name of a ratio that may have another null value than 1: "excess RR", "sex ratio".
	Qualifier string
	// SignInWords is set when the estimate may be a bare size, whose direction the words give: "5 kg lower".
	SignInWords bool
	// Doubt says why the estimate may not be the one that the interval is for.
	Doubt string
}

const (
	levelPattern  = `(\d\d(?:[.,]\d+)?) ?(?:%|percent|per cent)`
	methodPattern = `(?:(?i:exact|boot(?:strap(?:ped)?)?|bca?|profile|wald|adjusted|bonferroni|bias-corrected|percentile|likelihood|(?:one|` +
		`two)-sided)[ -]){0,3}`
	// boundPattern has the sign apart, since a currency sign may stand between it and the digits.
	boundPattern = `([-+]? ?)(?:US)?[£€]? ?(-?` + Unsigned + `(?:[eE]-\d+)?)`
	// boundsPattern has five groups: the first bound's sign and digits, what separates the two, and the second's.
	boundsPattern = boundPattern + `(?: ?%| ?(?:\pL|/){1,8}\b)??( ?(?:to|and|a|até|à|bis|~|;|,|:|-) ?| )` + boundPattern
)

var (
	intervalMarker = pattern.MustCompile(methodPattern + `(?:` + levelPattern + `[ -]?` + methodPattern + `)?` +
		`(?:(?i:confidence|credible) (?:[iI]nterval|[lL]imit)s?(?: ?[(\[](?:95 ?% ?)?(?:CI|CrI)s?[)\]])?|(?:Boot ?)?(?:CIs?|CrI|C\.I\.?|CL|IC))` +
		`(?:[ _]?(\d\d) ?%|(9[059])\b)?[)\]]?(?:[ ,:=]|of |was |is |from |between |at |ranged |ranging )*[(\[]? ?` + boundsPattern)

	// bareRatio is "OR 1.8 (1.2-2.9)", whose bracket can only be an interval.
	bareRatio = pattern.MustCompile(`\b(?:a?(?:OR|HR|RR|IRR)|(?i:(?:odds|hazard|risk|rate) ratio))[ =:,]*(?:of |` +
		`was )?(\d+[.,]\d+) ?[(\[]` + boundsPattern + `[)\]]`)

	pAfter = pattern.MustCompile(`^ ?%?(?: ?[\pL/]{1,8}\b)??[)\]]?[ ,;(\[]*$`)
)

// Intervals lists the estimates that are printed with an interval. Each takes its p-value from the text's terms.
func (t Text) Intervals(terms []Term) (intervals []Interval) {
	previousEnd := 0
	for _, v := range t.Bounds() {
		if t.findEstimate(&v, previousEnd) {
			intervals = append(intervals, v)
		}
		previousEnd = v.Span.End
	}
	for _, match := range bareRatio.FindAllStringSubmatchIndex(t.Plain, -1) {
		group := pattern.Groups(t.Plain, match)
		v := Interval{Span: Span{match[0], match[1]}, Scale: Ratio, Bounds: readBounds([5]string(group[2:]), true)}
		v.Estimate, _ = ParseNumber(group[1], true)
		isKnown := slices.ContainsFunc(intervals, func(other Interval) bool { return other.Span.Overlaps(v.Span) })
		if v.Bounds != nil && !v.Bounds[0][0].IsWhole() && !isKnown {
			intervals = append(intervals, v)
		}
	}
	for i := range intervals {
		t.findP(&intervals[i], terms)
	}
	return intervals
}

// Bounds lists the intervals that say "CI" or the like, whether or not an estimate stands before them.
func (t Text) Bounds() (intervals []Interval) {
	const lowestLevel, highestLevel = 66, 99.99
	for _, match := range intervalMarker.FindAllStringSubmatchIndex(t.Plain, -1) {
		group := pattern.Groups(t.Plain, match)
		v := Interval{Span: Span{match[0], match[1]}, Bounds: readBounds([5]string(group[4:]), t.DecimalComma)}
		v.Level, _ = strconv.ParseFloat(strings.Replace(group[1]+group[2]+group[3], ",", ".", 1), 64)
		if group[4] == "-" && match[8] > 0 && t.Plain[match[8]-1] == 'I' && v.Bounds != nil {
			v.Bounds = append(v.Bounds, [2]Number{v.Bounds[0][0].Negated(), v.Bounds[0][1]}) // "CI-0.2" may be "CI: 0.2".
		}
		// Without a level, the letters may end a word, or stand for a concentration or a clearance.
		isOther := endsInWord(t.Plain[:match[0]]) || strings.HasPrefix(group[0], "IC") || strings.HasPrefix(group[0], "CL")
		if v.Bounds != nil && (v.Level >= lowestLevel && v.Level <= highestLevel || v.Level == 0 && !isOther) {
			intervals = append(intervals, v)
		}
	}
	return intervals
}

func endsInWord(text string) bool {
	return text != "" && strings.ContainsAny(strings.ToLower(text[len(text)-1:]), "abcdefghijklmnopqrstuvwxyz")
}

var (
	estimateAndBounds = pattern.MustCompile(`^` + boundPattern + ` ?%?[ ,]*[(\[] ?` + boundsPattern + ` ?%? ?[)\]]` +
		`(?:[ ,;]+((?:[pP] ?)?[=<>≤≥]? ?0?[.,]\d+))?$`)
	boundsAlone = pattern.MustCompile(`^[(\[]? ?` + boundsPattern + ` ?%? ?[)\]]?$`)
)

// ParseInterval reads text in normal form that is known to be an interval: "0.8 (0.6 to 1.1)", perhaps with its p-value after it.
func ParseInterval(plain string, decimalComma bool) (v Interval, ok bool) {
	if match := estimateAndBounds.FindStringSubmatch(plain); match != nil {
		v.Estimate, ok = ParseNumber(match[1]+match[2], decimalComma)
		v.Bounds = readBounds([5]string(match[3:]), decimalComma)
		if p, hasP := ParseP(match[8]); hasP {
			v.P = &p
		}
	}
	return v, ok && v.Bounds != nil
}

// ParseBounds is [ParseInterval] for bounds without their estimate. It returns nil for anything else.
func ParseBounds(plain string, decimalComma bool) [][2]Number {
	if match := boundsAlone.FindStringSubmatch(plain); match != nil {
		return readBounds([5]string(match[1:]), decimalComma)
	}
	return nil
}

// readBounds takes the groups of boundsPattern.
func readBounds(groups [5]string, decimalComma bool) (readings [][2]Number) {
	separator, secondSign := groups[2], strings.TrimSpace(groups[3])
	low, lowOK := ParseNumber(groups[0]+groups[1], decimalComma)
	high, highOK := ParseNumber(secondSign+groups[4], decimalComma)
	// In "[0,35]" the comma is as likely a decimal one, and in "1.2 3" the second number may be anything.
	if !lowOK || !highOK || separator == " " && low.Unit != high.Unit {
		return nil
	}
	readings = append(readings, [2]Number{low, high})
	if strings.TrimSpace(separator) == "-" && secondSign == "" && low.Value < 0 {
		readings = append(readings, [2]Number{low, high.Negated()})
	}
	if low.IsWhole() && pointGroups.MatchString(high.Text) {
		high, _ := ParseNumber(strings.ReplaceAll(high.Text, ".", ""), false)
		readings = append(readings, [2]Number{low, high})
	}
	if low.ambiguous() || high.ambiguous() {
		low, _ = ParseNumber(low.Text, !decimalComma)
		high, _ = ParseNumber(high.Text, !decimalComma)
		readings = append(readings, [2]Number{low, high})
	}
	return readings
}

// findP takes the p-value that follows the interval, perhaps after a test statistic, or stands between it and its estimate.
func (t Text) findP(v *Interval, terms []Term) {
	end := v.Span.End
	for _, term := range terms {
		if term.Start < v.Span.Start {
			continue
		}
		inside := term.End <= v.Span.End
		if !inside && (term.Start < end || !pAfter.MatchString(t.Plain[end:term.Start])) {
			continue
		}
		if p, isP := term.P(); isP {
			// After the estimate's own bracket has closed, a p may be about something larger.
			leftBracket := OpenBrackets(t.Plain[v.Span.Start:max(term.Start, v.Span.Start)]) < 0
			if p.Label == "" && p.IsProbability() && !leftBracket && !otherTestAfter.MatchString(t.Plain[term.End:]) {
				v.P, v.Span = &p, v.Span.Union(term.Span)
			}
			return
		}
		if test, isTest := term.Test(); isTest && (test.Distribution == Normal || test.Distribution == Student) || term.Name == "SE" {
			end = max(end, term.End)
		}
	}
}

var otherTestAfter = pattern.MustCompile(`^[ ,(]*(?:for|by|from|in the) `)
