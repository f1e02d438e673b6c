package checks

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/printed"
)

var impossibleCheck = check{
	id:    "impossible_value",
	title: "A value that cannot occur",
	doc: "A p-value, a share of variance or a coefficient of reliability above 1, a correlation beyond ±1, a negative p, F, χ², SD or SE, or a count " +
		"above its base. A ratio whose interval starts below zero is a query. " +
		"A letter counts as one of these only among other statistics, or in a table's column whose other values are in range. Only mismatches are listed.",
	run: checkImpossibleValues,
	meaning: Meaning{
		One: "A value lies outside its possible range", Several: "values lie outside their possible ranges",
		Question: "Is this value right?",
	},
}

var (
	varianceShare = pattern.MustCompile(`^(?:R2|r2)$`)
	// atMostOne are the names, with the word before them, of measures of agreement and accuracy.
	atMostOne = pattern.MustCompile(`^(?:cronbach'?s? (?:α|alpha)|(?:cohen|fleiss)'?s? (?:κ|kappa)|\S* (?:ICC|AUROC))$`)
	namesMean = pattern.MustCompile(`(?i)\b(?:mean|averaged?)\b`)
	fitsModel = pattern.MustCompile(`(?i)linear|regress|\bfit|model|variance|calibrat`)
	// compares shows that a p without a statistic is no pressure or dose of phosphorus.
	compares = pattern.MustCompile(`(?i)differ|significan|associat|correlat|similar`)
	// correlates shows that an r without degrees of freedom is no rate or radius.
	correlates = pattern.MustCompile(`(?i)pearson|spearman|associat|relat`)
)

func checkImpossibleValues(s *subject) (findings []finding) {
	for _, sentence := range s.Passages {
		for _, report := range sentence.Reports {
			for _, term := range report.Terms {
				if limit := brokenLimit(term, report, sentence.Normal.Plain); limit != "" {
					findings = append(findings, impossible(inPassage(sentence, term.Span), term.Number.String(), limit))
				}
			}
		}
		for _, v := range sentence.Intervals {
			if hasNegativeBound(v, sentence.Normal.Plain) {
				findings = append(findings, negativeBound(inPassage(sentence, v.Span), v))
			}
		}
		for _, v := range sentence.Overfull() {
			findings = append(findings, impossible(inPassage(sentence, v.Span), fmt.Sprintf("%d of %d", v.Count, v.Base), "a count cannot exceed its base"))
		}
	}
	for _, t := range s.Sheets {
		for c, column := range t.Columns {
			if column.HoldsP() {
				findings = append(findings, impossiblePs(t, c)...)
			}
			findings = append(findings, negativeBounds(t, c)...)
		}
	}
	return findings
}

func impossible(found finding, value, limit string) finding {
	found.input("value", value)
	found.Assumption = "The symbol has its usual meaning."
	found.decide(false, "The paper prints %s, but %s.", value, limit)
	return found
}

const pLimit = "a p-value lies between 0 and 1"

// brokenLimit says which limit the term passes, or returns "".
func brokenLimit(term notation.Term, in printed.Report, plain string) string {
	value, name := term.Number.AsSmall().Value, term.Symbol()
	if term.Relation != notation.Equal || term.End < len(plain) && (plain[term.End] == '%' || plain[term.End] == '-') {
		return ""
	}
	test, hasTest, hasP := in.Test, in.Test != nil, in.P != nil && in.P.IsProbability()
	own, isTest := term.Test()
	_, isP := term.P()
	_, hasMean := in.Find("m", "mean")
	switch {
	case isP && (value < 0 || value > 1) && (!term.Number.IsWhole() || term.Number.Text[0] == '0') && hasTest && (test.DF != nil ||
		test.Distribution == notation.Normal):
		return pLimit
	case isP && (value > 1 || value < 0) && math.Abs(value) < 10 && !term.Number.IsWhole() && standsAlone(term, plain):
		return pLimit
	case isTest && own.Distribution == notation.Correlation && own.Doubt == "" && math.Abs(value) > 1 && !term.Number.IsWhole() && (own.DF != nil ||
		len(in.Terms) > 1 && correlates.MatchString(plain)):
		return "a correlation lies between −1 and 1"
	case isTest && !own.Signed && own.Doubt == "" && own.DF != nil && hasP && value < 0 && !strings.HasPrefix(name, "Δ"):
		return own.Symbol + " cannot be negative"
	case (name == "SD" || name == "SE") && value < 0 && (hasMean || namesMean.MatchString(plain[:term.Start]) ||
		slices.ContainsFunc(in.Terms, printed.IsCoefficient)):
		return "a standard deviation or error cannot be negative"
	case (partialEta.MatchString(name) || plainEta.MatchString(name) || varianceShare.MatchString(name)) && value > 1 && value < 2 &&
		(hasTest || hasP || fitsModel.MatchString(plain) && strings.HasPrefix(plain[term.End:], ")")):
		return "a share of variance cannot exceed 1"
	case value > 1 && value < 2 && atMostOne.MatchString(term.Qualifier+" "+name):
		return "this coefficient cannot exceed 1"
	}
	return ""
}

func impossiblePs(t *printed.Sheet, c int) (findings []finding) {
	possible := 0
	for _, row := range t.Rows {
		switch p, ok := notation.ParseP(row.Cells[c].Plain); {
		case !ok:
		case p.IsProbability():
			possible++
		case !p.Number.IsWhole():
			findings = append(findings, impossible(inCells(t, row, c), p.Number.String(), pLimit))
		}
	}
	// More than the odd one means that the column holds something else.
	const othersNeeded = 4
	if possible < othersNeeded*len(findings) {
		return nil
	}
	return findings
}

// standsAlone reports whether a term closes a bracket in a sentence that compares things.
func standsAlone(term notation.Term, plain string) bool {
	return strings.HasPrefix(plain[term.End:], ")") && compares.MatchString(plain[:term.Start])
}

// notPlainRatio may put an interval on a scale that has negative values.
var notPlainRatio = pattern.MustCompile(`(?i)\blog|\bln\b|β|beta|coefficient|differen|\bmean|linear|\bS?MD\b|reduction|excess|change|efficacy|cost|slope`)

// hasNegativeBound leaves an estimate outside its interval to the check of intervals.
func hasNegativeBound(v notation.Interval, labels string) bool {
	e, ok := v.Settled()
	return ok && v.Scale == notation.Ratio && v.Qualifier == "" && e.Value.Value > 0 && e.Low.Value < 0 && !notPlainRatio.MatchString(labels)
}

func negativeBound(found finding, v notation.Interval) finding {
	found = impossible(found, "a lower bound of "+v.Bounds[0][0].String(), "a ratio of odds, risks or hazards cannot be negative")
	found.gross = true
	found.question("the sign may be a stray dash, or the interval may have been worked out on another scale")
	return found
}

func negativeBounds(t *printed.Sheet, c int) (findings []finding) {
	for _, v := range t.Intervals[c] {
		// A footnote may say that this row's estimate is of another kind than its column's.
		labels := v.Row.Text + " " + v.Row.Group + " " + t.Columns[c].Heading + " " + t.Columns[v.Columns[0]].Heading + " " + t.Notes
		if hasNegativeBound(v.Interval, labels) && t.Footnotes(v.Row, v.Columns...) == nil {
			findings = append(findings, negativeBound(inCells(t, v.Row, v.Columns...), v.Interval))
		}
	}
	return findings
}
