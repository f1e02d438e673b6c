package checks

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/schemas"
)

var accuracyCheck = check{
	id:    "accuracy",
	title: "Sensitivity, specificity and F1 against their counts and each other",
	doc: "Sensitivity, specificity, predictive values, accuracy and F1 are recomputed from the true and false positives and negatives. Without " +
		"counts, F1 follows from precision and recall, likelihood ratios and Youden's index from sensitivity and specificity, and accuracy lies between " +
		"those two. Averages over classes, folds or studies do not obey these formulas, so such a mismatch is an error only where the table's other rows " +
		"do. An averaged F1 can be below that of the averaged precision and recall, and never above it.",
	run: checkAccuracy,
	meaning: Meaning{
		One: "A measure of accuracy does not follow from the others", Several: "measures of accuracy do not follow from the others",
		Question: "How was this measure of accuracy obtained?", SizesEffect: true,
	},
}

var (
	averages = cue.Of(`macro|weighted|average*|avg|mean|median|pooled|summary|folds|fold|runs|seeds|bootstrap*|multiclass|classes, cross validat*`)
	// rescales gives predictive values for another prevalence, or an F that weighs recall otherwise.
	rescales = cue.Of(`adjusted|corrected|assum*|f2|beta|β|best|maximum|highest`)
)

func checkAccuracy(s *subject) (findings []finding) {
	findings = checkAccuracyInProse(s)
	for _, t := range s.Sheets {
		var all []finding
		for _, ratings := range t.Ratings() {
			all = append(all, compareRatings(ratings, func(metric printed.Metric, inputs []printed.Metric) finding {
				own := ratings[metric]
				found := inCells(t, own.Row, own.Column)
				for _, input := range inputs {
					found.cite(schemas.PlaceInput, ratings[input].Row.Sentence)
				}
				return found
			})...)
		}
		for _, peers := range lists.Groups(all, func(f finding) string { return strings.Replace(f.cause, aboveF1, fromF1, 1) }) {
			agree, disagree := tally(peers)
			isRule := agree >= 2 && (disagree < 2 || 2*disagree <= agree)
			for _, f := range peers {
				labels := f.Location.Row + " " + f.Location.Column
				if !isRule {
					labels += " " + t.Notes + " " + t.Columns[0].Heading + " " + f.Quote
				}
				if f.weighAveraging(labels, isRule); f.explanation == "" {
					findings = append(findings, f)
				}
			}
		}
	}
	return findings
}

const (
	fromCounts = "counts"
	// fromF1 is the cause of an F1 from precision and recall.
	fromF1 = "F1"
	// aboveF1 is that of one too large for any averaging.
	aboveF1 = "F1 above"
)

// compareRatings recomputes each metric that it can. The findings' cause says from what.
func compareRatings(ratings printed.Ratings, start func(metric printed.Metric, inputs []printed.Metric) finding) (findings []finding) {
	const grossGap = 0.02
	done := map[printed.Metric]bool{}
	isMissing := func(m printed.Metric) bool {
		r, has := ratings[m]
		return !has || m <= tn && !r.IsWhole() || m > tn && m < printed.PositiveRatio && r.Value > 100
	}
	for _, id := range identities {
		if done[id.gives] || isMissing(id.gives) || slices.ContainsFunc(id.from, isMissing) {
			continue
		}
		allowed, ok := id.over(lists.Map(id.from, func(m printed.Metric) stats.Range { return valuesOf(m, ratings) }))
		if !ok || math.IsInf(allowed.High, 0) {
			continue
		}
		done[id.gives] = true
		own, values := ratings[id.gives].Number, valuesOf(id.gives, ratings)
		found, scale := start(id.gives, id.from), perUnit(id.gives, own, ratings)
		inputs := lists.Map(id.from, func(m printed.Metric) string {
			found.input(metricLabels[m], ratings[m].String())
			return metricLabels[m] + " " + ratings[m].String()
		})
		found.Assumption, found.cause, found.Sanity = "All of these are of one test, at one threshold, in one sample.", metricLabels[id.gives], id.formula == nil
		result := "between those two"
		if id.formula != nil {
			value := scale * id.formula(lists.Map(id.from, func(m printed.Metric) float64 { return ratings[m].Value / perUnit(m, ratings[m].Number, ratings) }))
			found.recomputed(value)
			result = notation.Format(value, own.Decimals()+1)
		}
		found.decide(allowed.Overlaps(values), "With %s, the %s is %s; the paper prints %s.", wording.List(inputs...), metricLabels[id.gives], result, own)
		found.gross = max(values.Low-allowed.High, allowed.Low-values.High) > grossGap*max(1, 5*(values.Low-1))
		switch {
		case id.from[0] <= tn:
			found.cause = fromCounts
		case id.gives == printed.F1 && values.Low > allowed.High:
			found.cause = aboveF1
		}
		findings = append(findings, found)
	}
	return findings
}

// weighAveraging judges a mismatch by what its labels say, and by whether the same identity holds in the rest of its table.
func (f *finding) weighAveraging(labels string, isRule bool) {
	text, cause := cue.Split(labels), f.cause
	f.cause = ""
	switch {
	case cause == aboveF1:
		if f.gross = f.gross || isRule; !isRule || rescales.In(text) {
			f.question("the three may come from different runs or thresholds")
		}
	case averages.In(text) || strings.Contains(labels, "±") || rescales.In(text):
		f.explain("the measures are averaged or adjusted")
	case cause == fromCounts:
		if !f.gross && !isRule {
			f.explain("the gap is small, and a case or two may have been left out")
		}
	case !isRule && (cause == fromF1 || cause == metricLabels[printed.Accuracy] && f.in.Block.ContentKind == schemas.KindTable):
		f.explain("the measures may be averages over classes or runs")
	case !isRule || cause == fromF1 && !f.gross || cause == metricLabels[printed.Accuracy]:
		f.question("the measures may be averages, or come from different samples")
	}
	if f.doubt != "" && !f.gross {
		f.explain(f.doubt)
	}
}
