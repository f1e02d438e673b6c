package checks

import (
	"math"
	"strconv"

	"paperaudit/internal/lang/notation"
)

var grimCheck = check{
	id:    "grim",
	title: "A mean of whole numbers against its sample size",
	doc: "The mean of n whole numbers is a multiple of 1/n (the GRIM test). It runs only where the sentence itself, or the one before it, says that " +
		"the data are " +
		"a single rated item, whole numbers, or a stated number of such items; where it gives the n; and where n is small enough for some means to be " +
		"impossible. " +
		"Adjusted, weighted and imputed means are left alone, and so are those of several raters or days. A mean that passes is only possible, so " +
		"this is a sanity test.",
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
				found.compareMean(v.Mean, v.N, v.Items)
				found.question(v.Doubt)
				findings = append(findings, found)
			}
		}
	}
	return findings
}

func (f *finding) compareMean(mean notation.Number, n, items int) {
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
		return
	}
	f.decide(false, "No sum of %.0f whole numbers gives a mean of %s: the nearest are %s and %s.", values, mean, notation.Format(below, digits),
		notation.Format(above, digits))
	if mean.LooseRange().Contains(above) || mean.LooseRange().Contains(below) {
		f.explain("it would fit if the mean was cut off, or rounded twice")
	}
}
