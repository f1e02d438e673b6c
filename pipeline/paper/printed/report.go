package printed

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

// Report is the terms that together state one result, such as "t(55) = 2.68, d = 0.71, p = .010".
type Report struct {
	Terms []notation.Term
	// Test and P are nil where the report has none.
	Test            *notation.Test
	P               *notation.P
	TestSpan, PSpan notation.Span
}

// connective matches what may stand between two terms of one report: punctuation,
// an interval, and the words that qualify a statistic.
var connective = pattern.MustCompile(`^(?:[ ,;:()\[\]*]|and\b|with\b|on\b|[dD]egrees of\b|standard\b|(?:which (?:is|was) )?significant at\b|giving\b|` +
	`yielding\b|an?\b|partial\b|\pL+'s?\b|` +
	`(?i:(?:one|two|[12])[ -](?:tailed|sided)|[\pL-]*(?:adjusted|corrected)|adj\.|exact|permutation|bootstrap(?:ped)?|effect size|generali[sz]ed|` +
	`cohen|hedges|cramer|wilks)\b|` +
	`(?:\d\d ?% ?)?CI[ :=,]*[(\[]? ?(?:` + notation.Signed + `)?|(?:to|-|,|;) ?` + notation.Signed + `|\d\d ?%)*$`)

// findReports groups a sentence's terms. Each report holds at most one test statistic and one p-value.
func findReports(plain string, terms []notation.Term) (reports []Report) {
	start := 0
	for i := 1; i <= len(terms); i++ {
		if i < len(terms) && joins(plain[terms[i-1].End:max(terms[i].Start, terms[i-1].End)]) {
			continue
		}
		for _, chain := range split(restoreChi(plain, terms[start:i])) {
			report := Report{Terms: chain}
			if at := slices.IndexFunc(chain, isP); at >= 0 {
				p, _ := chain[at].P()
				report.P, report.PSpan = &p, chain[at].Span
			}
			if test, span, ok := report.test(plain); ok {
				test.Doubt = cmp.Or(test.Doubt, report.doubtOf(plain, test, span))
				report.Test, report.TestSpan = &test, span
			}
			reports = append(reports, report)
		}
		start = i
	}
	// A test that is named once is meant for the sentence's other statistics of its kind.
	for i, report := range reports {
		for _, earlier := range reports[:i] {
			if report.Test != nil && earlier.Test != nil && earlier.Test.Distribution == report.Test.Distribution && report.Test.DF == nil {
				report.Test.Doubt = cmp.Or(report.Test.Doubt, earlier.Test.Doubt)
			}
		}
	}
	return reports
}

func isP(term notation.Term) bool {
	_, ok := term.P()
	return ok
}

var namesChiSquare = pattern.MustCompile(`(?i)\bchi[ -]?square`)

// restoreChi reads the "2(3) = 9.14" of a sentence that names the test, whose χ was lost in copying.
func restoreChi(plain string, terms []notation.Term) []notation.Term {
	if first := &terms[0]; first.Name == "2" && first.Arguments != "" && namesChiSquare.MatchString(plain) {
		first.Name = "χ2"
	}
	return terms
}

var closesThenGoesOn = pattern.MustCompile(`\)[ ,;]*(?:and\b.*)?\(|\)[ ,;]*and\b`)

func joins(between string) bool {
	return connective.MatchString(between) && !closesThenGoesOn.MatchString(between)
}

// split cuts a chain of terms where a second test or a second p-value begins.
func split(chain []notation.Term) (reports [][]notation.Term) {
	var current []notation.Term
	hasTest, hasP, endsInP := false, false, false
	for i, term := range chain {
		_, isTest := term.Test()
		if isTest && i > 0 && strings.EqualFold(term.Name, "z") && strings.EqualFold(chain[i-1].Name, "y") {
			continue // A coordinate.
		}
		// In "t(9) = 2.3, r = .6, p = .04" the r is the t's effect size.
		isTest = isTest && (!hasTest || hasP && term.Arguments != "" || !isEffectSize(term)) && !isBareCorrelation(term, chain[i+1:])
		isP := isP(term)
		if isTest && hasTest || isP && hasP || endsInP && IsCoefficient(term) {
			reports, current, hasTest, hasP, endsInP = append(reports, current), nil, false, false, false
		}
		current, hasTest, hasP = append(current, term), hasTest || isTest, hasP || isP
		endsInP = endsInP || isP && len(current) > 1
	}
	return append(reports, current)
}

// isBareCorrelation matches the r of "r = .6, t(9) = 2.3", which is not the test.
func isBareCorrelation(term notation.Term, later []notation.Term) bool {
	if !isEffectSize(term) || len(later) == 0 {
		return false
	}
	_, testFollows := later[0].Test()
	return testFollows
}

func isEffectSize(term notation.Term) bool {
	found, isTest := term.Test()
	return isTest && found.Distribution == notation.Correlation && found.DF == nil
}

var coefficientName = pattern.MustCompile(`^(?:[bBβγ]|(?i:beta|estimate|est\.?|coef\.?|coefficient|slope))$`)

// IsCoefficient reports whether a term gives a regression coefficient.
func IsCoefficient(term notation.Term) bool {
	return coefficientName.MatchString(term.Name) && term.Relation == notation.Equal
}

// Find returns the first term with one of the names, compared without case, points or hyphens.
func (r Report) Find(names ...string) (notation.Term, bool) {
	for _, term := range r.Terms {
		if slices.Contains(names, strings.ToLower(strings.ReplaceAll(term.Symbol(), ".", ""))) {
			return term, true
		}
	}
	return notation.Term{}, false
}

var secondDegree = pattern.MustCompile(`^(?:, ?|/| and )\d+(?:\.\d+)?\b`)

// test returns the report's test statistic, with degrees of freedom that are given apart.
func (r Report) test(plain string) (found notation.Test, span notation.Span, ok bool) {
	for _, term := range r.Terms {
		if candidate, isTest := term.Test(); isTest && (!ok || found.Distribution == notation.Correlation && found.DF == nil) {
			found, span, ok = candidate, term.Span, true
		}
	}
	// Beside a "df =", what is in a statistic's bracket is something else, such as a number of lags.
	if _, given := r.Find("df"); !ok || found.DF != nil && (!given || found.Degrees > 1) || found.Degrees == 0 {
		return found, span, ok
	}
	if df, given := r.Find("df", "dof", "gl", "freedom"); given {
		text := df.Number.Text
		if found.Degrees == 2 {
			text += secondDegree.FindString(plain[df.End:])
		}
		found.DF = notation.ParseDegrees(text, found.Degrees)
		return found, span.Union(notation.Span{Start: df.Start, End: df.End + len(text) - len(df.Number.Text)}), true
	}
	first, hasFirst := r.Find("df1")
	if second, hasSecond := r.Find("df2"); hasFirst && hasSecond {
		found.DF = notation.ParseDegrees(first.Number.Text+"; "+second.Number.Text, found.Degrees)
		return found, span.Union(second.Span), true
	}
	if n, given := r.Find("n"); given && found.Distribution == notation.Correlation && n.Number.IsWhole() && n.Number.Value > 2 {
		found.DF = []notation.Number{{Value: n.Number.Value - 2, Unit: 1}}
		return found, span.Union(n.Span), true
	}
	return found, span, true
}
