package checks

import (
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

var percentageDoc = schemas.CheckDoc{
	ID:    "percentage",
	Title: "A percentage against its count",
	Doc: "Divides a count by its base, and accepts the result rounded either up or down. In a table the base may be the column's n, the row's own, " +
		"or the sum of a set of categories. A cell is inconsistent only where the cells around it confirm the base and missing data cannot explain it. " +
		"Weighted, adjusted and estimated percentages are not checkable.",
}

// fraction is a count, its base and its percentage.
type fraction struct {
	span        notation.Span
	count, base int
	percent     notation.Number
	// firm is set when the wording leaves no doubt that the three belong together.
	firm bool
	// assumedBase is set when the base comes from earlier in the sentence.
	assumedBase bool
}

func (f fraction) fits() bool { return f.percent.IsShareOf(f.count, f.base) }

func checkPercentages(s *subject) (findings []finding) {
	for _, sentence := range s.sentences {
		for _, fraction := range sentence.fractions {
			if !fraction.firm && !fraction.fits() {
				continue // Most likely the numbers do not belong together.
			}
			found := sentence.finding(fraction.span)
			found.compareFraction(fraction, "")
			if found.Status == schemas.Inconsistent {
				found.excuse(whyPercentageMayDiffer(s, sentence, fraction))
			}
			findings = append(findings, found)
		}
	}
	for _, t := range s.tables {
		findings = append(findings, checkTablePercentages(s, t)...)
	}
	return findings
}

// compareFraction does the division. source says where the base comes from, if it is not printed beside the count.
func (f *finding) compareFraction(v fraction, source string) {
	f.input("count", strconv.Itoa(v.count))
	f.input("base", strconv.Itoa(v.base))
	f.input("percentage", v.percent.String())
	if v.assumedBase {
		source = "the number given earlier in the sentence"
	}
	if f.Assumption = "The percentage is the plain share of this base."; source != "" {
		f.Assumption = "The base is " + source + "."
	}
	share := 100 * float64(v.count) / float64(v.base)
	f.recomputed(share)
	f.decide(v.fits(), "%d of %d is %s%%. The paper prints %s%%.", v.count, v.base, notation.Format(share, v.percent.Decimals()+1), v.percent)
}

var derivedPercentage = pattern.MustCompile(`(?i)\b(?:weighted|adjusted|standardi[sz]ed|estimated?|kaplan|actuarial|cumulative|imputed|pooled|corrected|predicted)\b`)

func whyPercentageMayDiffer(s *subject, in *sentence, v fraction) string {
	switch {
	case derivedPercentage.MatchString(in.context()):
		return "a weighted, adjusted or estimated percentage need not be the plain share"
	case s.stated.has(weighting) && isNear(v):
		return "the paper weights its estimates"
	case v.percent.IsShareOf(v.base-v.count, v.base):
		return "the percentage fits the rest of the base, and may describe them"
	case v.percent.IsShareOf(v.count, v.base+v.count) && strings.Contains(in.normal.Plain[v.span.Start:v.span.End], "/"):
		return "the two numbers may be two groups, and the percentage the first one's share of both"
	case !v.assumedBase:
		return ""
	}
	for _, text := range countPattern.FindAllString(notation.Normalise(in.Block.Text).Plain, -1) {
		if base, _ := notation.ParseCount(text); v.percent.IsShareOf(v.count, base) {
			return "it fits a base of " + text + ", which the paragraph also mentions"
		}
	}
	if smaller := v.smallerBase(); v.couldBeMissingData(smaller, 0) {
		return missingDataExcuse(smaller)
	}
	return ""
}

func missingDataExcuse(base int) string {
	return "it fits a base of " + strconv.Itoa(base) + ", as it would if some data were missing"
}

// couldBeMissingData reports whether a smaller base lacks only a few cases of the
// assumed one: up to a sixth, and fewer for each other group whose data are complete.
func (f fraction) couldBeMissingData(smaller, completeGroups int) bool {
	return smaller > 0 && f.base-smaller <= max(3, f.base/(6*max(completeGroups, 1)))
}

// isNear reports whether the percentage is within a third of the plain share, as weighting might leave it.
func isNear(v fraction) bool {
	ratio := v.percent.Value * float64(v.base) / 100 / float64(max(v.count, 1))
	return ratio > 2.0/3 && ratio < 4.0/3
}

// smallerBase returns the largest base below the assumed one that gives the percentage, or zero.
func (f fraction) smallerBase() int {
	base := f.base - 1
	if lowest := f.percent.Value - f.percent.Unit; lowest > 0 {
		base = min(base, int(100*float64(f.count)/lowest))
	}
	// The bound is exclusive, so the base just below it may be the first to fit.
	for _, candidate := range []int{base, base - 1} {
		if f.percent.IsShareOf(f.count, candidate) {
			return candidate
		}
	}
	return 0
}
