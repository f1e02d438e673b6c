package checks

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

// report is the terms that together state one result, such as "t(55) = 2.68, d = 0.71, p = .010".
type report []notation.Term

// connective matches what may stand between two terms of one report: punctuation,
// an interval, and the words that qualify a statistic.
var connective = pattern.MustCompile(`^(?:[ ,;:()\[\]*]|and\b|with\b|on\b|(?:which (?:is|was) )?significant at\b|giving\b|yielding\b|an?\b|partial\b|\pL+'s?\b|` +
	`(?i:(?:one|two|[12])[ -](?:tailed|sided)|[\pL-]*(?:adjusted|corrected)|adj\.|exact|permutation|bootstrap(?:ped)?|effect size|generali[sz]ed|cohen|hedges|cramer|wilks)\b|` +
	`(?:\d\d ?% ?)?CI[ :=,]*[(\[]? ?(?:` + notation.Signed + `)?|(?:to|-|,|;) ?` + notation.Signed + `|\d\d ?%)*$`)

// reports groups the sentence's terms. Each report holds at most one test statistic and one p-value.
func (s *sentence) reports() (reports []report) {
	start := 0
	for i := 1; i <= len(s.terms); i++ {
		if i == len(s.terms) || !joins(s.normal.Plain[s.terms[i-1].End:max(s.terms[i].Start, s.terms[i-1].End)]) {
			reports = append(reports, split(s.terms[start:i])...)
			start = i
		}
	}
	return reports
}

var closesThenGoesOn = pattern.MustCompile(`\)[ ,;]*(?:and\b.*)?\(|\)[ ,;]*and\b`)

func joins(between string) bool {
	return connective.MatchString(between) && !closesThenGoesOn.MatchString(between)
}

// split cuts a chain of terms where a second test or a second p-value begins.
func split(chain []notation.Term) (reports []report) {
	var current report
	hasTest, hasP, endsInP := false, false, false
	for i, term := range chain {
		_, isTest := term.Test()
		if isTest && i > 0 && strings.EqualFold(term.Name, "z") && strings.EqualFold(chain[i-1].Name, "y") {
			continue // A coordinate.
		}
		// In "t(9) = 2.3, r = .6, p = .04" the r is the t's effect size.
		isTest = isTest && (!hasTest || hasP && term.Arguments != "" || !isEffectSize(term)) && !isBareCorrelation(term, chain[i+1:])
		_, isP := term.P()
		if isTest && hasTest || isP && hasP || endsInP && isCoefficient(term) {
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

func isCoefficient(term notation.Term) bool {
	return coefficientName.MatchString(term.Name) && term.Relation == notation.Equal
}

// find returns the first term with one of the names, compared without case, points or hyphens.
func (r report) find(names ...string) (notation.Term, bool) {
	for _, term := range r {
		if slices.Contains(names, strings.ToLower(strings.ReplaceAll(term.Symbol(), ".", ""))) {
			return term, true
		}
	}
	return notation.Term{}, false
}

func (r report) p() (notation.P, notation.Span, bool) {
	for _, term := range r {
		if p, ok := term.P(); ok {
			return p, term.Span, true
		}
	}
	return notation.P{}, notation.Span{}, false
}

var secondDegree = pattern.MustCompile(`^(?:, ?|/| and )\d+(?:\.\d+)?\b`)

// test returns the report's test statistic, with degrees of freedom that are given apart.
func (r report) test(plain string) (found notation.Test, span notation.Span, ok bool) {
	for _, term := range r {
		if candidate, isTest := term.Test(); isTest && (!ok || found.Distribution == notation.Correlation && found.DF == nil) {
			found, span, ok = candidate, term.Span, true
		}
	}
	if !ok || found.DF != nil || found.Degrees == 0 {
		return found, span, ok
	}
	if df, given := r.find("df", "dof", "gl", "freedom"); given {
		text := df.Number.Text
		if found.Degrees == 2 {
			text += secondDegree.FindString(plain[df.End:])
		}
		found.DF = notation.ParseDegrees(text, found.Degrees)
		return found, span.Union(notation.Span{Start: df.Start, End: df.End + len(text) - len(df.Number.Text)}), true
	}
	first, hasFirst := r.find("df1")
	if second, hasSecond := r.find("df2"); hasFirst && hasSecond {
		found.DF = notation.ParseDegrees(first.Number.Text+"; "+second.Number.Text, found.Degrees)
		return found, span.Union(second.Span), true
	}
	if n, given := r.find("n"); given && found.Distribution == notation.Correlation && n.Number.IsWhole() && n.Number.Value > 2 {
		found.DF = []notation.Number{{Value: n.Number.Value - 2, Unit: 1}}
		return found, span.Union(n.Span), true
	}
	return found, span, true
}
