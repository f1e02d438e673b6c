package result

import (
	"cmp"
	"math"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/evidence/builtin/phrase"
	"paperaudit/schemas"
)

func (c comparison) read(columns []column, cells []string, label rowLabel) (Result, bool) {
	exposure, comparator := columns[c.exposure].arm, columns[c.comparator].arm
	found := Result{Contrast: Contrast{BetweenGroups, exposure.Name, comparator.Name, exposure.Dose, true}, Outcomes: []string{label.name}, Doubtful: exposure.Unnamed}
	counts := percentages.In(columns[c.exposure].words) || percentages.In(cue.Split(cells[0])) || areShares(cells[c.exposure], columns[c.exposure]) && areShares(cells[c.comparator], columns[c.comparator])
	first, hasFirst := cellValue(cells[c.exposure], counts)
	second, hasSecond := cellValue(cells[c.comparator], counts)
	if !hasFirst || !hasSecond {
		return found, false
	}
	add := func(name string, column int, units string) {
		found.Quantities = append(found.Quantities, schemas.Quantity{Label: name, Value: strings.TrimSpace(cells[column]), Units: schemas.OptionalString(units)})
	}
	add(exposure.Name, c.exposure, label.units)
	add(comparator.Name, c.comparator, label.units)
	tests, estimates := c.testsIn(columns, cells)
	if len(estimates) > 0 {
		add(estimateLabel, c.estimate, "")
	}
	if len(tests) > 0 {
		add(pLabel, c.p, "")
	}
	significant, not := countTests(tests, estimates)
	found.Tested, found.Direction = significant+not > 0, directionOf(cmp.Compare(first, second))
	if not > 0 {
		found.Direction = schemas.DirectionNoEffect
	} else if c.omnibus || found.Direction == schemas.DirectionUnclear {
		found.Doubtful = true
	}
	if len(estimates) == 1 && !found.Doubtful && !c.omnibus {
		o := orientation{estimates[0], measureIn(columns[c.estimate].heading), found.Direction, first - second, c.exposure < c.comparator}
		found.Effect = o.effect(label.units)
	}
	return found, true
}

func (c comparison) testsIn(columns []column, cells []string) (tests []stance.PValue, estimates []notation.Estimate) {
	if c.p >= 0 {
		if p, ok := notation.ParseP(notation.Normalise(strings.TrimRight(stripMarks(cells[c.p]), "*∗†‡ ")).Plain); ok && p.IsProbability() {
			tests = []stance.PValue{{P: p}}
		}
	}
	if c.estimate >= 0 {
		estimates = estimatesIn(columns[c.estimate], stripMarks(cells[c.estimate]))
	}
	return tests, estimates
}

var confidenceLevel = cue.Of(`# % ci|confidence`)

// estimatesIn reads "0.8 (0.6 to 1.1)" as the sentence that its heading makes of it.
func estimatesIn(col column, cell string) []notation.Estimate {
	bracket := strings.IndexAny(cell, "([")
	level, stated := confidenceLevel.Find(col.words)
	if bracket <= 0 || !stated {
		return nil
	}
	name := "difference "
	if measureIn(col.heading).IsRatio() {
		name = "odds ratio "
	} else if !strings.Contains(strings.ToLower(col.heading), "diff") {
		return nil
	}
	return notation.Normalise(name + cell[:bracket+1] + col.words.At(level.From) + "% CI " + cell[bracket+1:]).Estimates()
}

var groupSize = cue.Of(`n #`)

// areShares tells "45 (90)" under "n = 50", a count with its percentage, from a mean with its spread.
func areShares(cell string, col column) bool {
	// Missing data make a row's denominator a little less than the column's.
	const slack = 5
	match, sized := groupSize.Find(col.words)
	if !sized {
		return false
	}
	size, _ := cellValue(col.words.At(match.To-1), false)
	count, _ := cellValue(cell, false)
	share, _ := cellValue(cell, true)
	return size > 0 && math.Abs(100*count/size-share) <= slack
}

// cellValue returns a cell's first number or, of a count, its percentage.
func cellValue(cell string, counts bool) (float64, bool) {
	s := &sentence{Text: phrase.Text{Text: cue.Text{Raw: strings.TrimSpace(cell)}}}
	text := cue.Split(s.Raw)
	if len(text.Words) == 0 || !text.Words[0].IsNumber() {
		return 0, false
	}
	first, ok := s.numberAt(text.Words[0])
	if len(text.Words) < 2 || !text.Words[1].IsNumber() || strings.ContainsAny(first.printed, ".·") {
		return first.value, ok
	}
	second, _ := s.numberAt(text.Words[1])
	switch gap := strings.TrimSpace(s.Raw[text.Words[0].End:text.Words[1].Start]); {
	case gap == "/" && second.value >= max(first.value, 1):
		return 100 * first.value / second.value, ok
	case strings.HasPrefix(gap, "(") && (counts || text.At(2) == "%"):
		return second.value, ok
	}
	return first.value, ok
}
