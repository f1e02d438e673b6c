package notation

import (
	"math"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
)

// Distribution is what a test statistic is referred to.
type Distribution struct {
	Symbol string
	// Degrees is how many numbers its degrees of freedom take.
	Degrees int
	// Signed statistics have two tails, and so a one-tailed reading.
	Signed bool
	p      func(statistic float64, df []float64) float64
}

// The distributions.
var (
	Student     = &Distribution{"t", 1, true, func(t float64, df []float64) float64 { return stats.StudentP(t, df[0]) }}
	Fisher      = &Distribution{"F", 2, false, func(f float64, df []float64) float64 { return stats.FisherP(f, df[0], df[1]) }}
	ChiSquare   = &Distribution{"χ²", 1, false, func(x float64, df []float64) float64 { return stats.ChiSquareP(x, df[0]) }}
	Correlation = &Distribution{"r", 1, true, func(r float64, df []float64) float64 { return stats.CorrelationP(r, df[0]) }}
	Normal      = &Distribution{"z", 0, true, func(z float64, _ []float64) float64 { return stats.NormalP(z) }}
)

var rankCorrelation = pattern.MustCompile(`^(?:rs|rS|[rR]ho|ρ)$`)

// symbols are the names of test statistics, once punctuation is dropped. An expression's group is a subscript.
var symbols = []struct {
	expression   *pattern.Pattern
	distribution *Distribution
	doubt        string
}{
	{pattern.MustCompile(`^(?:(?i:welch|student)(?:'s)?)?t(?i:value|stat|statistic|test|ratio|welch|obs)?(\d[\d.,]*)?$`), Student, ""},
	{pattern.MustCompile(`^T(?i:value)?(\d[\d.]*)?$`), Student, "a capital T may be another statistic than Student's t"},
	{pattern.MustCompile(`^Δ?F(?i:value|stat|statistic|test|ratio|change|welch|int|interaction)?(\d[\d.,]*)?$`), Fisher, ""},
	{pattern.MustCompile(`^(?i:wald|lr|pearson)?Δ?(?:[χXx]\^?2|χ|[XK]squared|(?i:chi(?:2|sq|squared?)))(?i:value|diff|lr|wald|trend|test|statistic|f|r|w|` +
		`mh|yates|obs|calc?)?(\d+)?$`), ChiSquare, ""},
	{pattern.MustCompile(`^χ(\d+)\^?2$`), ChiSquare, ""},
	{pattern.MustCompile(`^(?:H|Q(?i:b|w|m|e|between|within|total|statistic|value)?|G2?|LRT|LRS)(\d+)?$`), ChiSquare, ""},
	{pattern.MustCompile(`^(?:[cvw]2|Wald)$`), ChiSquare, "the statistic may not be a χ²"},
	{pattern.MustCompile(`^r(?i:pb|value|pearson)?(\d+)?$`), Correlation, ""},
	{rankCorrelation, Correlation, ""},
	{pattern.MustCompile(`^(?:rp|R)$`), Correlation, "it may be a partial or multiple correlation, whose p is found otherwise"},
	{pattern.MustCompile(`^[zZ](?i:value|stat|statistic|test)?$`), Normal, ""},
	{pattern.MustCompile(`^[zZ](?i:score)$`), Normal, "a z-score may be the measurement, and no test statistic"},
}

// Test is a test statistic with its degrees of freedom, if they are given.
type Test struct {
	*Distribution
	Relation Relation
	Value    Number
	DF       []Number
	// OfRanks is set for a rank correlation, whose p this distribution only comes near.
	OfRanks bool
	// Doubt says why a mismatch under this name proves nothing.
	Doubt string
}

// symbolOf recognises the name of a test statistic, and returns any degrees of freedom in its subscript.
func symbolOf(name string) (found Test, subscript string, ok bool) {
	for _, symbol := range symbols {
		if match := symbol.expression.FindStringSubmatch(name); match != nil {
			return Test{Distribution: symbol.distribution, OfRanks: symbol.expression == rankCorrelation,
				Doubt: symbol.doubt}, strings.Join(match[1:], ""), true
		}
	}
	return Test{}, "", false
}

// NamesTest reports whether a heading is the symbol of a test statistic.
func NamesTest(heading string) bool {
	_, _, isTest := symbolOf(namePunctuation.Replace(heading))
	return isTest
}

// numberedName is a quartile, a question or a hypothesis.
var numberedName = pattern.MustCompile(`^[QH][0-5]$|^G[013-9]$`)

var sampleArgument = pattern.MustCompile(`[,;]? ?\b[nN] ?= ?(` + Count + `)`)

// Test reads a term as a test statistic.
func (term Term) Test() (Test, bool) {
	name := term.Symbol()
	if name == "2" && sampleArgument.MatchString(term.Arguments) {
		name = "χ2" // The χ was lost in copying; nothing else is written "2(3, N = 280)".
	}
	found, subscript, ok := symbolOf(name)
	if !ok || term.Qualifier == "pseudo" {
		return Test{}, false
	}
	found.Relation, found.Value = term.Relation, term.Number
	if found.Distribution == ChiSquare && sampleArgument.MatchString(term.Arguments) {
		found.Doubt = "" // Whatever became of the χ, only it is given an N.
	}
	if arguments := sampleArgument.ReplaceAllString(term.Arguments, ""); arguments != "" {
		found.DF = ParseDegrees(arguments, found.Degrees)
		return found, found.DF != nil || found.Distribution == Normal
	}
	found.DF = ParseDegrees(subscript, found.Degrees)
	if numberedName.MatchString(name) {
		return Test{}, false
	}
	if found.DF != nil && found.Degrees == 1 && found.Distribution != ChiSquare && found.DF[0].Value < 3 {
		found.DF = nil // t1 and r2 are names, not degrees of freedom.
		return found, found.Distribution == Student
	}
	return found, true
}

var (
	degreesLabel = pattern.MustCompile(`(?i)\bd\.?f\.?\d? ?[=:]? ?`)
	// degreesPairs are tried in order: a comma without a space may also mark thousands or decimals.
	degreesPairs = []*pattern.Pattern{
		pattern.MustCompile(`^(\d\d?) (\d{1,3})$`),
		pattern.MustCompile(`^(` + Unsigned + `) ?(?:, |; ?|/| and | ) ?(` + Unsigned + `)$`),
		pattern.MustCompile(`^(\d+(?:\.\d+)?) ?,(\d+(?:,\d{3})?(?:\.\d+)?)$`),
	}
	degreesSingle = pattern.MustCompile(`^(` + Count + `|` + Unsigned + `)$`)
)

// ParseDegrees reads so many degrees of freedom, or returns nil.
func ParseDegrees(text string, count int) (df []Number) {
	text = strings.TrimSpace(degreesLabel.ReplaceAllString(text, ""))
	if strings.HasPrefix(text, "l,") || strings.HasPrefix(text, "I,") {
		text = "1" + text[1:] // As a scan is misread.
	}
	patterns := degreesPairs
	if count < 2 {
		patterns = []*pattern.Pattern{degreesSingle}
	}
	for _, expression := range patterns {
		if match := expression.FindStringSubmatch(text); match != nil && count > 0 {
			for _, printed := range match[1:] {
				number, ok := ParseNumber(printed, false)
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

// Sizes is every size that the printed statistic may have had.
func (t Test) Sizes() stats.Range {
	printed := t.Value.Range().Abs()
	switch {
	case t.Relation == Equal:
		return printed
	case (t.Relation == Below) == (t.Value.Value >= 0):
		return stats.Range{Low: 0, High: math.Abs(t.Value.Value)}
	}
	return stats.Range{Low: math.Abs(t.Value.Value), High: math.Inf(1)}
}

// PValues returns the p-value of the printed numbers, and the range that their
// rounding allows. Both degrees of freedom are multiplied by epsilon.
func (t Test) PValues(epsilon float64) (p float64, allowed stats.Range) {
	printed, low, high := make([]float64, len(t.DF)), make([]float64, len(t.DF)), make([]float64, len(t.DF))
	for i, df := range t.DF {
		printed[i], low[i], high[i] = df.Value*epsilon, df.Value*epsilon, df.Value*epsilon
		if !df.IsWhole() {
			low[i], high[i] = df.Range().Low*epsilon, df.Range().High*epsilon
		}
	}
	over := func(df []float64) stats.Range {
		return t.Sizes().Map(func(statistic float64) float64 { return t.p(statistic, df) })
	}
	return t.p(math.Abs(t.Value.Value), printed), over(low).Union(over(high))
}

// String writes the test in one plain notation.
func (t Test) String() string {
	text := t.Symbol
	if len(t.DF) > 0 {
		text += "(" + t.DegreesText() + ")"
	}
	return text + " " + string(t.Relation) + " " + t.Value.String()
}

// DegreesText lists the degrees of freedom.
func (t Test) DegreesText() string {
	parts := make([]string, len(t.DF))
	for i, df := range t.DF {
		parts[i] = df.String()
	}
	return strings.Join(parts, ", ")
}
