package checks

import (
	"math"
	"slices"
	"strconv"

	"paperaudit/internal/lang/notation"
)

var grimCheck = check{
	id:    "grim",
	title: "A mean of whole numbers against its sample size",
	doc: "The mean of n whole numbers is a multiple of 1/n (GRIM), their squares add up to a whole number too (GRIMMER), and the SD of values " +
		"coded 0 or 1 follows from their mean (DEBIT). A mean is an error only where its sentence, or the one before, says that the data are a single " +
		"rated item, whole numbers or a stated number of such items, and gives the n. Where only a name suggests whole numbers, as a count of things " +
		"or a published score does, there is a query if several means of a table fail and a few missing values would not explain them all. " +
		"Adjusted, weighted and imputed means are left alone. A mean that passes is only possible, so this is a sanity test.",
	run: checkGRIM,
	meaning: Meaning{
		One: "A mean does not fit its sample size", Several: "means do not fit their sample sizes",
		Question: "How was this mean obtained?",
	},
}

func checkGRIM(s *subject) (findings []finding) {
	for _, passage := range s.Passages {
		for _, v := range passage.Means {
			if float64(v.N*v.Items)*v.Mean.Unit < 1 {
				found := inPassage(passage, v.Span)
				found.compareMean(v.Mean, v.SD, v.N, v.Items)
				found.question(v.Doubt)
				findings = append(findings, found)
			}
		}
	}
	summaries := s.summaries()
	return slices.Concat(findings, checkWholeSummaries(summaries), checkBinarySummaries(summaries))
}

func (f *finding) compareMean(mean notation.Number, sd *notation.Number, n, items int) {
	f.input("mean", mean.String())
	f.input("n", strconv.Itoa(n))
	f.Assumption = "Each person gave one whole number, and none is missing."
	if items > 1 {
		f.input("items", strconv.Itoa(items))
		f.Assumption = "Each score is made of " + strconv.Itoa(items) + " whole numbers, and none is missing."
	}
	values := float64(n * items)
	nearest := math.Round(mean.Value*values) / values
	below, above := math.Floor(mean.Value*values)/values, math.Ceil(mean.Value*values)/values
	f.recomputed(nearest)
	f.Sanity = true
	digits := mean.Decimals() + 1
	if mean.Range().Contains(nearest) {
		f.decide(true, "A sum of %.0f over %.0f values gives %s, which rounds to %s.", nearest*values, values, notation.Format(nearest, digits), mean)
		if sd != nil && items == 1 && !wholeNumbersGive(mean, sd, n) {
			f.input("SD", sd.String())
			f.decide(false, "%d whole numbers can have a mean of %s, but not with an SD of %s.", n, mean, sd)
			f.gross = true
			f.question("a value may be missing, or the SD may have been worked out from rounded numbers")
		}
		return
	}
	f.decide(false, "No sum of %.0f whole numbers gives a mean of %s: the nearest are %s and %s.", values, mean, notation.Format(below, digits),
		notation.Format(above, digits))
	if mean.LooseRange().Contains(above) || mean.LooseRange().Contains(below) {
		f.explain("it would fit if the mean was cut off, or rounded twice")
	}
}
