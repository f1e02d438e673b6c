package checks

import (
	"math"
	"slices"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/schemas"
)

var pValueDoc = schemas.CheckDoc{
	ID:    "p_value",
	Title: "A p-value against its test statistic",
	Doc: "Recomputes p from t, F, χ², r, z, Q or H and their degrees of freedom, or from a coefficient and its standard error. " +
		"Every value that rounds to the printed numbers is allowed. Tests are taken as two-tailed and uncorrected, unless the paper says otherwise: " +
		"a stated one-tailed test, Bonferroni factor or sphericity ε is applied, and a p that a stated correction or resampling method could explain is not checkable. " +
		"A mismatch is a decision error when the printed and the recomputed p fall on opposite sides of 0.05.",
}

func checkPValues(s *subject) (findings []finding) {
	for _, sentence := range s.sentences {
		for _, report := range sentence.reports() {
			if found, ok := checkReport(s, sentence, report); ok {
				findings = append(findings, found)
			}
		}
	}
	for _, t := range s.tables {
		findings = append(findings, checkTablePValues(s, t)...)
	}
	return findings
}

func checkReport(s *subject, sentence *sentence, report report) (finding, bool) {
	p, pSpan, hasP := report.p()
	if !hasP || !p.IsProbability() {
		return finding{}, false
	}
	context := s.readings(sentence.context())
	test, testSpan, hasTest := report.test(sentence.normal.Plain)
	if hasTest && (test.DF != nil || test.Distribution == notation.Normal) {
		found := sentence.finding(testSpan.Union(pSpan))
		found.compareTest(test, p, context)
		return found, true
	}
	if hasTest && test.Distribution == notation.Student && test.Doubt == "" && test.Relation == notation.Equal && !test.Value.IsWhole() {
		found := sentence.finding(testSpan.Union(pSpan))
		found.compareBareT(test, p, context)
		return found, true
	}
	coefficient := slices.IndexFunc(report, isCoefficient)
	se, hasSE := report.find("se", "seb", "stderr", "error")
	if coefficient >= 0 && hasSE && se.Relation == notation.Equal && se.Number.Value > 0 {
		found := sentence.finding(report[coefficient].Union(se.Span).Union(pSpan))
		found.compareCoefficient(report[coefficient].Name, report[coefficient].Number, se.Number, p, context)
		return found, true
	}
	if hasTest && test.Doubt == "" && !test.Value.IsWhole() {
		found := sentence.finding(testSpan.Union(pSpan))
		found.cannotCheck("its degrees of freedom are not given with it")
		return found, true
	}
	return finding{}, false
}

// compareTest sets a printed p against a statistic whose degrees of freedom are known.
func (f *finding) compareTest(t notation.Test, p notation.P, context readings) {
	f.input(t.Symbol, t.Value.Text)
	if len(t.DF) > 0 {
		f.input("df", t.DegreesText())
	}
	f.input("p", p.Number.Text)
	if t.Relation == notation.Unknown || p.Relation == notation.Unknown {
		f.cannotCheck("an operator could not be read from the file")
		return
	}
	if t.Distribution == notation.Correlation && math.Abs(t.Value.Value) > 1 {
		f.cannotCheck("a correlation cannot be that large")
		return
	}
	for _, t.Value = range t.Value.Readings() {
		value, allowed := t.PValues(1)
		if f.compareP(t.String(), p, context.of(t), recomputedP{value, allowed, "rounding"}); f.Status == schemas.Consistent {
			break
		}
	}
	f.excuse(t.Doubt)
}

// compareBareT sets a printed p against a t without degrees of freedom.
func (f *finding) compareBareT(t notation.Test, p notation.P, context readings) {
	f.input("t", t.Value.Text)
	f.compareRatio(t.String(), t.Value.Value, t.Sizes(), p, context)
}

// compareCoefficient sets a printed p against a coefficient and its standard error.
func (f *finding) compareCoefficient(name string, coefficient, se notation.Number, p notation.P, context readings) {
	f.input("coefficient", coefficient.Text)
	f.input("SE", se.Text)
	ratio := coefficient.Value / se.Value
	f.compareRatio(coefficient.String()+" / "+se.String()+" = "+notation.Format(ratio, 2), ratio, coefficient.Range().Abs().Over(se.Range()), p, context)
	if name == "β" || name == "beta" || name == "Beta" {
		f.excuse("a standardised β is often printed beside the standard error of the unstandardised coefficient")
	}
	if context.paper.has(resampling) {
		f.excuse("the paper uses resampling, whose p need not follow from the standard error")
	}
}

// Where no degrees of freedom are given, p is consistent if it fits usualDF or more, and inconsistent only if it does not even fit fewestDF.
const (
	usualDF  = 10
	fewestDF = 3
)

// compareRatio sets a printed p against a t whose degrees of freedom are not given.
func (f *finding) compareRatio(shown string, ratio float64, ratios stats.Range, p notation.P, context readings) {
	f.input("p", p.Number.Text)
	if p.Relation == notation.Unknown {
		f.cannotCheck("an operator could not be read from the file")
		return
	}
	downTo := func(df float64) stats.Range {
		return stats.Range{Low: stats.NormalP(ratios.High), High: stats.StudentP(ratios.Low, df)}
	}
	recomputed := recomputedP{stats.NormalP(ratio), downTo(usualDF), "rounding and the sample's size"}
	f.compareP(shown, p, context.of(notation.Test{Distribution: notation.Normal}), recomputed)
	f.Assumption += " No degrees of freedom are given, so any number from 10 up is allowed."
	if p.Allows().Overlaps(downTo(fewestDF)) {
		f.excuse("it would fit a test with very few degrees of freedom")
	}
}
