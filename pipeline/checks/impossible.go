package checks

import (
	"math"
	"slices"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

var impossibleDoc = schemas.CheckDoc{
	ID:    "impossible_value",
	Title: "A value that cannot occur",
	Doc: "A p-value or a share of variance above 1, a correlation beyond ±1, a negative p, F, χ², SD or SE, or a count above its base. " +
		"A letter counts as one of these only among other statistics, or in a table's column whose other values are in range. Only mismatches are listed.",
}

var (
	varianceShare = pattern.MustCompile(`^(?:R2|r2)$`)
	countOverBase = pattern.MustCompile(`(?:^|[^\d.,/-])((` + notation.Count + `) (?:out )?of (?:the )?(` + notation.Count + `)(?: \pL+)? \(\d+(?:\.\d+)? ?%\))`)
)

func checkImpossibleValues(s *subject) (findings []finding) {
	for _, sentence := range s.sentences {
		for _, report := range sentence.reports() {
			for _, term := range report {
				if limit := brokenLimit(term, report, sentence.normal.Plain); limit != "" {
					findings = append(findings, impossible(sentence.finding(term.Span), term.Number.String(), limit))
				}
			}
		}
		findings = append(findings, countsAboveBase(sentence)...)
	}
	for _, t := range s.tables {
		for c, column := range t.Columns {
			if column.HoldsP() {
				findings = append(findings, t.impossiblePs(c)...)
			}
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
func brokenLimit(term notation.Term, in report, plain string) string {
	value, name := term.Number.AsSmall().Value, term.Symbol()
	if term.Relation != notation.Equal || term.End < len(plain) && (plain[term.End] == '%' || plain[term.End] == '-') {
		return ""
	}
	test, _, hasTest := in.test(plain)
	p, _, hasP := in.p()
	hasP = hasP && p.IsProbability()
	own, isTest := term.Test()
	_, isP := term.P()
	_, hasMean := in.find("m", "mean")
	switch {
	case isP && (value < 0 || value > 1) && hasTest && (test.DF != nil || test.Distribution == notation.Normal):
		return pLimit
	case isTest && own.Distribution == notation.Correlation && own.Doubt == "" && math.Abs(value) > 1 && !term.Number.IsWhole() && (own.DF != nil || hasP):
		return "a correlation lies between −1 and 1"
	case isTest && !own.Signed && own.Doubt == "" && own.DF != nil && value < 0 && name[0] != "Δ"[0]:
		return own.Symbol + " cannot be negative"
	case (name == "SD" || name == "SE") && value < 0 && (hasMean || slices.ContainsFunc(in, isCoefficient)):
		return "a standard deviation or error cannot be negative"
	case (partialEta.MatchString(name) || plainEta.MatchString(name) || varianceShare.MatchString(name)) && value > 1 && value < 2 && (hasTest || hasP):
		return "a share of variance cannot exceed 1"
	}
	return ""
}

func countsAboveBase(s *sentence) (findings []finding) {
	plain := s.normal.Plain
	if s.normal.DecimalComma || !slices.Contains([]byte(plain), '%') {
		return nil
	}
	for _, match := range countOverBase.FindAllStringSubmatchIndex(plain, -1) {
		count, _ := notation.ParseCount(plain[match[4]:match[5]])
		base, _ := notation.ParseCount(plain[match[6]:match[7]])
		span := notation.Span{Start: match[2], End: match[3]}
		const firstYear, lastYear = 1900, 2100
		if count > base && (count < firstYear || count > lastYear) && !slices.ContainsFunc(s.fractions, func(f fraction) bool { return f.span.Overlaps(span) }) {
			findings = append(findings, impossible(s.finding(span), plain[match[4]:match[7]], "a count cannot exceed its base"))
		}
	}
	return findings
}

func (t *sheet) impossiblePs(c int) (findings []finding) {
	possible := 0
	for _, row := range t.Rows {
		switch p, ok := notation.ParseP(row.Cells[c].Plain); {
		case !ok:
		case p.IsProbability():
			possible++
		case !p.Number.IsWhole():
			findings = append(findings, impossible(t.finding(row, c), p.Number.String(), pLimit))
		}
	}
	// More than the odd one means that the column holds something else.
	const othersNeeded = 4
	if possible < othersNeeded*len(findings) {
		return nil
	}
	return findings
}
