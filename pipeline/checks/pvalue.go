package checks

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/schemas"
)

var pValueCheck = check{
	id:    "p_value",
	title: "A p-value against its test statistic",
	doc: "Recomputes p from t, F, χ², r, z, Q or H and their degrees of freedom, or from a coefficient and its standard error. " +
		"Every value that rounds to the printed numbers is allowed. A mismatch is an error where the wording names no test, or one whose distribution " +
		"we know, " +
		"and does not qualify the p. A stated one-tailed test, Bonferroni factor or sphericity ε is applied. A p that would fit a one-tailed test " +
		"is a query, unless the paper says that its tests are two-tailed. " +
		"A mismatch is a decision error when the printed and the recomputed p fall on opposite sides of 0.05.",
	run: checkPValues,
	meaning: Meaning{
		One: "A p-value does not match its test statistic", Several: "p-values do not match their test statistics",
		Question: "How was this p-value obtained?", TestsInference: true,
	},
}

func checkPValues(s *subject) (findings []finding) {
	for _, passage := range s.Passages {
		for _, report := range passage.Reports {
			if found, ok := checkReport(s, passage, report); ok {
				findings = append(findings, found)
			}
		}
	}
	questionSharedDegrees(findings)
	for _, t := range s.Sheets {
		for _, tests := range t.Tests() {
			findings = append(findings, trustIfMostAgree(lists.Map(tests, func(row printed.RowTest) finding { return checkRowTest(s, t, row) }), 0)...)
		}
	}
	return findings
}

func checkReport(s *subject, passage *printed.Passage, report printed.Report) (found finding, ok bool) {
	if report.P == nil || !report.P.IsProbability() {
		return found, false
	}
	tested := func() testedP { return testedP{*report.P, s.Context(passage), passage.Normal.Plain} }
	test := report.Test
	isPlain := test != nil && test.Doubt == "" && !test.Value.IsWhole()
	coefficient := slices.IndexFunc(report.Terms, printed.IsCoefficient)
	switch se, hasSE := report.Find("se", "seb", "stderr", "error"); {
	case test != nil && (test.DF != nil || test.Distribution == notation.Normal),
		isPlain && test.Distribution == notation.Student && test.Relation == notation.Equal:
		found = inPassage(passage, report.TestSpan.Union(report.PSpan))
		found.compareTest(*test, tested())
	case coefficient >= 0 && hasSE && se.Relation == notation.Equal && se.Number.Value > 0:
		term := report.Terms[coefficient]
		found = inPassage(passage, term.Union(se.Span).Union(report.PSpan))
		found.compareCoefficient(term.Name, term.Number, se.Number, tested())
		found.explainByAnotherNull(passage, term.Number.Range(), se.Number.Range(), notation.Difference, *report.P)
		found.questionByWords(passage, *report.P)
	case isPlain:
		found = inPassage(passage, report.TestSpan.Union(report.PSpan))
		found.cannotCheck("its degrees of freedom are not given with it")
	default:
		return found, false
	}
	found.questionQualifier(passage, report.PSpan)
	return found, true
}

func checkRowTest(s *subject, t *printed.Sheet, row printed.RowTest) finding {
	found, tested := inCells(t, row.Row, row.Columns...), testedP{row.P, s.CellContext(t, row.Row, row.Columns...), t.Notes}
	if row.Note != nil {
		found.cite(schemas.PlaceInput, *row.Note)
	}
	if row.Test != nil {
		found.compareTest(*row.Test, tested)
	} else {
		found.compareCoefficient(row.Name, row.Coefficient, row.SE, tested)
	}
	found.questionByNote(t, row.Row, row.Columns...)
	return found
}

// compareTest sets a printed p against a statistic.
func (f *finding) compareTest(t notation.Test, p testedP) {
	f.input(t.Symbol, t.Value.Text)
	if len(t.DF) > 0 {
		f.input("df", t.DegreesText())
	}
	f.input("p", p.Number.Text)
	switch {
	case t.Relation == notation.Unknown || p.Relation == notation.Unknown:
		f.cannotCheck("an operator could not be read from the file")
	case t.Distribution == notation.Correlation && math.Abs(t.Value.Value) > 1:
		f.cannotCheck("a correlation cannot be that large")
	case t.DF == nil && t.Distribution == notation.Student:
		f.compareRatio(t.String(), t.Value.Value, t.Sizes(), p)
	default:
		blank := *f
		for _, t.Value = range t.Value.Readings() {
			*f = blank
			f.step("statistic", "%s", t)
			value, allowed := t.PValues(1)
			if f.compareP(t.String(), t, p, recomputedP{value: value, rounding: allowed}); f.Status == schemas.Consistent {
				break
			}
		}
	}
	if t.Distribution == notation.Student && t.DF != nil && p.Relation == notation.Equal {
		f.refit = func(df float64) bool {
			return t.Sizes().Map(func(t float64) float64 { return stats.StudentP(t, df) }).Overlaps(p.Allows())
		}
	}
	if t.Doubt != "" {
		f.doubt, f.gross = t.Doubt, false // Of a statistic that is not known to be this one, the size of the gap says nothing.
	}
}

// compareCoefficient sets a printed p against a coefficient and its standard error.
func (f *finding) compareCoefficient(name string, coefficient, se notation.Number, p testedP) {
	f.input("coefficient", coefficient.Text)
	f.input("SE", se.Text)
	f.input("p", p.Number.Text)
	if p.Relation == notation.Unknown {
		f.cannotCheck("an operator could not be read from the file")
		return
	}
	ratio := coefficient.Value / se.Value
	g := f.compareRatio(coefficient.String()+" / "+se.String()+" = "+notation.Format(ratio, 2), ratio, coefficient.Range().Abs().Over(se.Range()), p)
	f.weigh(g, p.context, anotherNull)
	if g.near() {
		f.explain("a related test, such as a likelihood-ratio test, would explain so small a gap")
	}
	if name == "β" || strings.EqualFold(name, "beta") {
		// The unstandardised coefficient may be any size, so even a wide gap means little.
		f.question("the β may be standardised, and the standard error that of the unstandardised coefficient")
		f.gross = g.crosses() && g.smaller()
	}
}

// Where no degrees of freedom are given, p is consistent if it fits usualDF or more, and unremarkable down to fewDF.
const (
	usualDF = 10
	fewDF   = 3
)

// compareRatio sets a printed p against a t whose degrees of freedom are not given.
func (f *finding) compareRatio(shown string, ratio float64, ratios stats.Range, p testedP) gap {
	downTo := func(df float64) stats.Range {
		return stats.Range{Low: stats.NormalP(ratios.High), High: stats.StudentP(ratios.Low, df)}
	}
	f.step("statistic", "%s, taken as a z", shown)
	recomputed := recomputedP{stats.NormalP(ratio), ratios.Map(stats.NormalP), []tolerance{{"a t with 10 degrees of freedom", downTo(usualDF)}}}
	f.compareP(shown, notation.Test{Distribution: notation.Normal}, p, recomputed)
	f.Assumption += " No degrees of freedom are given, so any number from 10 up is allowed."
	const few = "it would fit a test with very few degrees of freedom"
	if p.Allows().Overlaps(downTo(fewDF)) {
		f.explain(few)
	} else if p.Allows().Overlaps(downTo(1)) {
		f.question(few)
	}
	return gap{p.P, recomputed.allowed()}
}
