// Package ground holds a record from a model to the paper and to our own
// arithmetic, in the ways that validation does not, and mends or prunes it.
package ground

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

// Numbers are those that an analyst may state as statistics: the paper's, and the results of our checks.
type Numbers struct {
	printed, recomputed []float64
	// pValues are the printed numbers that may be p-values: those soon after a "p", and those in tables.
	pValues []float64
}

var (
	pName  = pattern.MustCompile(`(?i)^p(?:s|[ -]?values?)?$`)
	afterP = pattern.MustCompile(`(?i)\b(?:ps?|p[ _-]?(?:values?|trend|int\pL*|adj\pL*|het\pL*)|significan\pL+)\b.{0,60}\S*`)
)

// numbersOf gathers them.
func numbersOf(paper *schemas.Paper, checks []schemas.Check) Numbers {
	// Anyone may speak of the usual levels of significance.
	n := Numbers{printed: []float64{0.05}, pValues: []float64{0.05}}
	for _, block := range paper.Blocks {
		n.printed = append(n.printed, notation.Magnitudes(block.Text)...)
		if block.ContentKind == schemas.KindParagraph {
			n.pValues = append(n.pValues, notation.Magnitudes(strings.Join(afterEachP(block.Text), " ; "))...)
		} else {
			n.pValues = append(n.pValues, notation.Magnitudes(block.Text)...)
		}
	}
	for _, check := range checks {
		if n.recomputed = append(n.recomputed, notation.Magnitudes(check.Result)...); check.Recomputed != nil {
			n.recomputed = append(n.recomputed, *check.Recomputed)
		}
	}
	slices.Sort(n.printed)
	return n
}

// afterEachP lets its results overlap, so that one "p" does not hide the next.
func afterEachP(text string) (stretches []string) {
	for match := afterP.FindStringIndex(text); match != nil; match = afterP.FindStringIndex(text) {
		stretches = append(stretches, text[match[0]:match[1]])
		_, text, _ = strings.Cut(text[match[0]:], " ")
	}
	return stretches
}

func (n Numbers) prints(size float64) bool {
	_, found := slices.BinarySearch(n.printed, size)
	return found
}

func (n Numbers) has(number notation.Number, isP bool) bool {
	number.Value = max(number.Value, -number.Value)
	printed := n.prints(number.Value) && (!isP || slices.Contains(n.pValues, number.Value))
	return printed || slices.ContainsFunc(n.recomputed, number.Range().Contains)
}

// PrintsAll reports whether the paper has every number of the text.
func (n Numbers) PrintsAll(text string) bool {
	return !slices.ContainsFunc(notation.Magnitudes(text), func(size float64) bool { return !n.prints(size) })
}

// statisticInWords has no operator: "a p-value of about .03", "the risk ratio is 2.1".
var statisticInWords = pattern.MustCompile(`(?i)\b(?:(p(?:[ -]?values?)?)|ratio|difference|coefficient|correlation|effect size|(?-i:OR|HR|RR))(?: \pL+){0,3}? -?(\d*\.\d+)`)

// Invented lists the statistics of a text, such as "p = .003", whose number is neither printed nor recomputed.
func (n Numbers) Invented(text string) (invented []string) {
	normal := notation.Normalise(strings.NewReplacer("*", "", `\`, "", "`", "").Replace(text))
	for _, term := range normal.Terms() {
		if term.Number.Unit > 0 && !term.Number.IsWhole() && !n.has(term.Number, pName.MatchString(term.Name)) {
			invented = append(invented, normal.Plain[term.Start:term.End])
		}
	}
	for _, match := range statisticInWords.FindAllStringSubmatch(normal.Plain, -1) {
		if number, ok := notation.ParseNumber(match[2], false); ok && !n.has(number, match[1] != "") && len(invented) == 0 {
			invented = append(invented, match[0])
		}
	}
	return invented
}
