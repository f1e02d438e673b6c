package checks

import (
	"math"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
)

// distribution is what a test statistic is referred to.
type distribution struct {
	symbol string
	// degrees is how many numbers its degrees of freedom take.
	degrees int
	// signed statistics have two tails, and so a one-tailed reading.
	signed bool
	p      func(statistic float64, df []float64) float64
}

var (
	student     = &distribution{"t", 1, true, func(t float64, df []float64) float64 { return stats.StudentP(t, df[0]) }}
	fisher      = &distribution{"F", 2, false, func(f float64, df []float64) float64 { return stats.FisherP(f, df[0], df[1]) }}
	chiSquare   = &distribution{"χ²", 1, false, func(x float64, df []float64) float64 { return stats.ChiSquareP(x, df[0]) }}
	correlation = &distribution{"r", 1, true, func(r float64, df []float64) float64 { return stats.CorrelationP(r, df[0]) }}
	normal      = &distribution{"z", 0, true, func(z float64, _ []float64) float64 { return stats.NormalP(z) }}
)

// symbols are the names of test statistics, once punctuation is dropped. An expression's group is a subscript.
var symbols = []struct {
	expression   *pattern.Pattern
	distribution *distribution
	// doubt says why a mismatch under this name proves nothing.
	doubt string
}{
	{pattern.MustCompile(`^(?:(?i:welch|student)(?:'s)?)?t(?i:value|stat|statistic|test|ratio|welch|obs)?(\d[\d.,]*)?$`), student, ""},
	{pattern.MustCompile(`^T(?i:value)?(\d[\d.]*)?$`), student, "a capital T may be another statistic than Student's t"},
	{pattern.MustCompile(`^Δ?F(?i:value|stat|statistic|test|ratio|change|welch|int|interaction)?(\d[\d.,]*)?$`), fisher, ""},
	{pattern.MustCompile(`^(?i:wald|lr|pearson)?Δ?(?:[χXx]2|χ|(?i:chi(?:2|sq|squared?)))(?i:value|diff|lr|wald|trend|test|statistic)?(\d+)?$`), chiSquare, ""},
	{pattern.MustCompile(`^χ(\d+)\^?2$`), chiSquare, ""},
	{pattern.MustCompile(`^(?:H|Q(?i:b|w|m|e|between|within|total|statistic|value)?|G2)(\d+)?$`), chiSquare, ""},
	{pattern.MustCompile(`^(?:[cvw]2|G|LRT|Wald)$`), chiSquare, "the statistic may not be a χ²"},
	{pattern.MustCompile(`^r(?i:pb|value|pearson)?(\d+)?$`), correlation, ""},
	{pattern.MustCompile(`^(?:rs|rS|rho|ρ|rp|R)$`), correlation, "it may be a rank, partial or multiple correlation, whose p is found otherwise"},
	{pattern.MustCompile(`^[zZ](?i:value|score|stat|statistic|test)?$`), normal, ""},
}

// test is a test statistic with its degrees of freedom, if they are given.
type test struct {
	*distribution
	relation notation.Relation
	value    notation.Number
	df       []notation.Number
	doubt    string
}

var namePunctuation = strings.NewReplacer("-", "", "_", "", "{", "", "}", "", " ", "")

// symbolOf recognises the name of a test statistic, and returns any degrees of freedom in its subscript.
func symbolOf(name string) (found test, subscript string, ok bool) {
	name = namePunctuation.Replace(name)
	for _, symbol := range symbols {
		if match := symbol.expression.FindStringSubmatch(name); match != nil {
			return test{distribution: symbol.distribution, doubt: symbol.doubt}, strings.Join(match[1:], ""), true
		}
	}
	return test{}, "", false
}

var sampleArgument = pattern.MustCompile(`[,;]? ?\b[nN] ?= ?(` + notation.Count + `)`)

// testOf reads a term as a test statistic.
func testOf(term notation.Term) (test, bool) {
	name := term.Name
	if name == "2" && sampleArgument.MatchString(term.Arguments) {
		name = "χ2" // The χ was lost in copying; nothing else is written "2(3, N = 280)".
	}
	found, subscript, ok := symbolOf(name)
	if !ok || term.Qualifier == "pseudo" {
		return test{}, false
	}
	found.relation, found.value = term.Relation, term.Number
	if found.distribution == chiSquare && sampleArgument.MatchString(term.Arguments) {
		found.doubt = "" // Whatever became of the χ, only it is given an N.
	}
	if arguments := sampleArgument.ReplaceAllString(term.Arguments, ""); arguments != "" {
		found.df = parseDegrees(arguments, found.degrees)
		return found, found.df != nil || found.distribution == normal
	}
	found.df = parseDegrees(subscript, found.degrees)
	if found.df != nil && found.degrees == 1 && found.distribution != chiSquare && found.df[0].Value < 3 {
		found.df = nil // t1 and r2 are names, not degrees of freedom.
		return found, found.distribution == student
	}
	return found, true
}

var (
	degreesLabel = pattern.MustCompile(`(?i)\bd\.?f\.?\d? ?[=:]? ?`)
	// degreesPairs are tried in order: a comma without a space may also mark thousands or decimals.
	degreesPairs = []*pattern.Pattern{
		pattern.MustCompile(`^(` + notation.Unsigned + `) ?(?:, |; ?|/| and | ) ?(` + notation.Unsigned + `)$`),
		pattern.MustCompile(`^(\d+(?:\.\d+)?) ?,(\d+(?:,\d{3})?(?:\.\d+)?)$`),
	}
	degreesSingle = pattern.MustCompile(`^(` + notation.Count + `|` + notation.Unsigned + `)$`)
)

// parseDegrees reads so many degrees of freedom, or returns nil.
func parseDegrees(text string, count int) (df []notation.Number) {
	text = strings.TrimSpace(degreesLabel.ReplaceAllString(text, ""))
	patterns := degreesPairs
	if count < 2 {
		patterns = []*pattern.Pattern{degreesSingle}
	}
	for _, expression := range patterns {
		if match := expression.FindStringSubmatch(text); match != nil && count > 0 {
			for _, printed := range match[1:] {
				number, ok := notation.ParseNumber(printed, false)
				if !ok || number.Value <= 0 {
					return nil
				}
				df = append(df, number)
			}
			return df
		}
	}
	return nil
}

// statistic is every size that the printed statistic may have had.
func (t test) statistic() stats.Range {
	printed := t.value.Range().Abs()
	switch {
	case t.relation == notation.Equal:
		return printed
	case (t.relation == notation.Below) == (t.value.Value >= 0):
		return stats.Range{Low: 0, High: math.Abs(t.value.Value)}
	}
	return stats.Range{Low: math.Abs(t.value.Value), High: math.Inf(1)}
}

// pValues returns the p-value of the printed numbers, and the range that their
// rounding allows. Both degrees of freedom are multiplied by epsilon.
func (t test) pValues(epsilon float64) (p float64, allowed stats.Range) {
	printed, low, high := make([]float64, len(t.df)), make([]float64, len(t.df)), make([]float64, len(t.df))
	for i, df := range t.df {
		printed[i], low[i], high[i] = df.Value*epsilon, df.Value*epsilon, df.Value*epsilon
		if !df.IsWhole() {
			low[i], high[i] = df.Range().Low*epsilon, df.Range().High*epsilon
		}
	}
	over := func(df []float64) stats.Range {
		return t.statistic().Map(func(statistic float64) float64 { return t.p(statistic, df) })
	}
	return t.p(math.Abs(t.value.Value), printed), over(low).Union(over(high))
}

// String writes the test in one plain notation.
func (t test) String() string {
	text := t.symbol
	if len(t.df) > 0 {
		text += "(" + t.degreesText() + ")"
	}
	return text + " " + string(t.relation) + " " + t.value.String()
}

func (t test) degreesText() string {
	parts := make([]string, len(t.df))
	for i, df := range t.df {
		parts[i] = df.String()
	}
	return strings.Join(parts, ", ")
}
