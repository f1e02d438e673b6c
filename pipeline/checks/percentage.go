package checks

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/schemas"
)

var percentageCheck = check{
	id:    "percentage",
	title: "A percentage against its count",
	doc: "Divides a count by its base, and accepts the result rounded either up or down. Two numbers are a count and its base where the words say “of”, " +
		"or where a slash parts them and they cannot be a label, or the paper shows the second to be a group's size. " +
		"The number that opens a sentence is no base for a subgroup. In a table the base may be the column's n, the row's own, " +
		"or the sum of a set of categories, and a cell is an error only where the cells around it confirm the base. " +
		"Weighted and estimated percentages, those that a few missing values would explain, and a category that was forced so that a column adds up " +
		"to 100 are not checkable.",
	run: checkPercentages,
	meaning: Meaning{
		One: "A percentage does not match its count", Several: "percentages do not match their counts",
		Question: "How was this percentage obtained?",
	},
}

// knownBases gathers the sizes of the study's groups, of its tables' columns, and the bases of the fractions that come out right.
func knownBases(study *paper.Study) map[int]prose.Sentence {
	bases := map[int]prose.Sentence{}
	for _, passage := range study.Printed().Passages {
		for _, size := range notation.SizesIn(passage.Normal.Plain) {
			bases[size] = passage.Sentence
		}
		for _, v := range passage.Fractions {
			if v.Fits() && v.Count > 0 {
				bases[v.Base] = passage.Sentence
			}
		}
	}
	for _, t := range study.Printed().Sheets {
		for _, row := range t.Header {
			for _, size := range notation.SizesIn(notation.Normalise(row.Text).Plain) {
				bases[size] = row.Sentence
			}
		}
	}
	for _, size := range study.GroupSizes() {
		bases[size.N] = size.In.Sentence
	}
	return bases
}

func checkPercentages(s *subject) (findings []finding) {
	for _, passage := range s.Passages {
		for _, v := range passage.Fractions {
			if !v.Fits() && (!v.Firm || (v.NeedsBase || isListOfLabels(passage)) && !s.isBase(v.Base)) {
				continue // Most likely the numbers do not belong together.
			}
			found := inPassage(passage, v.Span)
			if found.compareFraction(v, ""); found.isOpen() {
				found.weighInProse(s, passage, v)
			}
			findings = append(findings, found)
		}
	}
	for _, t := range s.Sheets {
		findings = append(findings, checkTablePercentages(s, t)...)
	}
	return findings
}

func (s *subject) isBase(n int) bool {
	_, known := s.bases()[n]
	return known
}

func shareOf(v printed.Fraction) float64 { return 100 * float64(v.Count) / float64(v.Base) }

// compareFraction does the division. source says where the base comes from, if it is not printed beside the count.
func (f *finding) compareFraction(v printed.Fraction, source string) {
	// grossPoints is more than missing values or a slip in the last digit would make.
	const grossPoints = 5
	f.input("count", strconv.Itoa(v.Count))
	f.input("base", strconv.Itoa(v.Base))
	f.input("percentage", v.Percent.String())
	if v.Earlier != nil {
		source = "the number given earlier in the sentence"
	}
	if f.Assumption = "The percentage is the plain share of this base."; source != "" {
		f.Assumption = "The base is " + source + "."
	}
	f.recomputed(shareOf(v))
	f.decide(v.Fits(), "%d of %d is %s%%. The paper prints %s%%.", v.Count, v.Base, notation.Format(shareOf(v), v.Percent.Decimals()+1), v.Percent)
	if f.gross = math.Abs(shareOf(v)-v.Percent.Value) > grossPoints; !v.Fits() {
		f.step("allowing for rounding up or down", "less than %s either way", notation.Format(v.Percent.Unit, v.Percent.Decimals()))
		if v.Percent.Unit < 1 && v.Percent.Value == math.Round(shareOf(v)) {
			f.explain("it is right to the nearest whole number")
		}
	}
}

// weighEstimate explains a percentage that the paper says is not the plain share, if it is no further from that than the method would take it.
func (f *finding) weighEstimate(v printed.Fraction, context analysis.Context) {
	ratio := v.Percent.Value / max(shareOf(v), v.Percent.Unit)
	const reason = "a weighted, adjusted or estimated percentage need not be the plain share"
	own, wider := context.Own.Find(analysis.EstimatedShares|analysis.SurvivalShares), context.Wider.Find(analysis.EstimatedShares)
	switch {
	case own != nil && ratio > 1.0/3 && ratio < 3:
		f.explain(reason, own.Sentence)
	case wider != nil && ratio > 2.0/3 && ratio < 1.5:
		f.explain(reason, wider.Sentence)
	case own != nil:
		f.question(reason)
	}
	if other := context.Find(analysis.OtherShares); other != nil && f.isOpen() {
		f.question("the paper says how it found its percentages, in a way that was not understood")
		f.cite(schemas.PlaceMethod, other.Sentence)
	}
	if rounded := context.Find(analysis.RoundedCounts); rounded != nil && rounded.Topics&analysis.OverlappingParts == 0 && printed.TellsOfCounts(rounded.Text) {
		f.explain("the counts are not printed exactly", rounded.Sentence)
	}
}

// weighSurvival explains a percentage of events in a paper that estimates them over time.
func (f *finding) weighSurvival(v printed.Fraction, context analysis.Context) {
	stated := context.Wider.Find(analysis.SurvivalShares)
	if stated != nil && v.Percent.Value > shareOf(v) && v.Percent.Value < 1.5*shareOf(v) && printed.TellsOfEvents(f.Quote) {
		f.explain("an estimate that allows for those who left early is larger than the plain share", stated.Sentence)
	}
}

func (f *finding) explainByBase(v printed.Fraction, which string, bases []int, shown prose.Sentence) {
	if at := slices.IndexFunc(bases, func(base int) bool { return v.Percent.IsShareOf(v.Count, base) }); at >= 0 && f.isOpen() {
		f.explain(fmt.Sprintf("it fits a base of %d, %s", bases[at], which))
		f.cite(schemas.PlaceInput, shown)
	}
}

const forcedReason = "it was set so that the categories add up to exactly 100"

// isForced reports whether the percentage is the only one amiss among categories that add up to 100, by no more than their rounding could gather.
func isForced(v printed.Fraction, categories []printed.Fraction) bool {
	sum, amiss := 0.0, 0
	for _, other := range categories {
		sum, amiss = sum+other.Percent.Value, amiss+lists.OneIf(!other.Percent.IsShareOf(other.Count, v.Base))
	}
	return amiss == 1 && math.Abs(sum-100) < v.Percent.Unit/2 && math.Abs(shareOf(v)-v.Percent.Value) <= v.Percent.Unit*float64(len(categories))/2
}

func missingData(base int) string {
	return fmt.Sprintf("it fits a base of %d, as it would if some data were missing", base)
}

// The share of a base that may be missing without a word, and where the paper speaks of missing data.
const mostMissing, mostMissingIfStated = 1.0 / 6, 1.0 / 4

// lacks reports whether a smaller base lacks only a few cases of the fraction's, or that share of them.
func lacks(v printed.Fraction, smaller int, share float64) bool {
	const few = 3
	// A percentage whose decimals are right and whose tens are not is a slip.
	v.Percent.Value = math.Mod(v.Percent.Value, 10)
	isSlip := v.Percent.Unit < 1 && v.Percent.Range().Contains(math.Mod(shareOf(v), 10))
	return !isSlip && smaller > 0 && float64(v.Base-smaller) <= max(min(few, mostMissingIfStated*float64(v.Base)), share*float64(v.Base))
}

// smallerBase returns the largest base below the fraction's that gives its percentage, or zero.
func smallerBase(v printed.Fraction) int {
	base := v.Base - 1
	if lowest := v.Percent.Value - v.Percent.Unit; lowest > 0 {
		base = min(base, int(100*float64(v.Count)/lowest))
	}
	// The bound is exclusive, so the base just below it may be the first to fit.
	for _, candidate := range []int{base, base - 1} {
		if v.Percent.IsShareOf(v.Count, candidate) {
			return candidate
		}
	}
	return 0
}
