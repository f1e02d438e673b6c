package observed

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
	"paperaudit/pipeline/paper/compared"
	"paperaudit/pipeline/paper/table"
)

var (
	comparesGroups = pattern.MustCompile(`\b(?:a?OR|a?RR|a?HR|RD|MD|ES|NNT|df)\b|^[tFzZUβB]$|χ ?\^?[2²]|(?i:^p\b|\bp[ -]*val|\bvs\b|versus|(?:odds|risk|` +
		`hazard|rate) ratio|` +
		`relative risk|effect size|treatment effect|statistic|between[ -]group|\b[tF][ -](?:test|value)|^sig)`)
	spreadLeaf   = pattern.MustCompile(`(?i)^[(±]? ?(?:std|s\.?d\.?|s\.?e\.?m?\.?|(?:standard|std\.?) (?:deviation|error|dev\.?))\)?$`)
	intervalLeaf = pattern.MustCompile(`(?i)^[(\[]?(?:9\d ?% ?)?(?:CI|confidence interval)[)\]]?$`)
	percentLeaf  = pattern.MustCompile(`(?i)^\(?(?:%|percent(?:age)?) ?\)?$`)
	sizeLeaf     = pattern.MustCompile(`(?i)^(?:valid |total )?(?:n|no\.?|number|total)(?: of (?:patients|participants|subjects))?$`)
	otherLeaf    = pattern.MustCompile(`(?i)^(?:range|min|max|minimum|maximum|iqr|lower|upper)\.?$`)
	namesRange   = cue.Of(`range|iqr|min|interquartile`)
	bracketed    = pattern.MustCompile(`^\(±? ?[\d.,]+\)$`)
	namesCI      = pattern.MustCompile(`\bCIs?\b|(?i:confidence interval)`)
	yesAndNo     = pattern.MustCompile(`(?i)\byes ?/ ?no\b|\by/n\b`)
	twoKinds     = pattern.MustCompile(`(?i)\b(?:m|f|male|female|men|women|left|right|I|no|mean) ?/ ?(?:m|f|male|female|men|women|left|right|II|yes|sd)\b`)
	fraction     = pattern.MustCompile(`^\(?(` + notation.Count + `) ?(?:/|of) ?(` + notation.Count + `)\)?(?:,? ?[(\[]?[\d.,]+ ?%?[)\]]?)?$`)
	// dressing is what may stand in a cell beside a mean and its spread: units, the spread's name, a range.
	dressing = pattern.MustCompile(`^(` + notation.Signed + `) ?(?:%|\pL[\pL/]{0,5})? ?(?:[(\[]? ?±|[(\[] ?(?:SD|` +
		`SEM?)?[ ,=:]*) ?(` + notation.Unsigned + `)(?: ?%? ?[)\]]|$|[^\d.,])`)
	withBounds   = pattern.MustCompile(`^[^(\[±]*[(\[][^)\]]*\d ?%?(?: ?[-;~] ?|, | to |,-)[-+ ]*[\d.]`)
	countsPeople = cue.Of(`n|no|number|patients|participants|subjects|cases|events|incidence|deaths|death|died|mortality`)
	measuredIn   = cue.Of(`days|day|min|minutes|hours|h|kg|g|mg|ml|mm|cm|mmhg|years|weeks|months|score|scores|cost|costs|time|duration|length|episodes|visits`)
)

func (g *grid) readFigure(cell *Cell) {
	row, c := g.Rows[cell.Row], cell.Column
	if !isFigure(row.Cells[c]) || !g.holdsValues(c) || len(cell.Left) > 0 && isAppended(cell.Left[len(cell.Left)-1]) {
		return
	}
	cell.In = g.place(row, c)
	cell.SpreadIn = cell.In
	g.readSize(cell)
	row.Cells = slices.Clone(row.Cells)
	row.Cells[c].Plain = strings.TrimRight(ownSize.ReplaceAllString(row.Cells[c].Plain, ""), "+ ")

	// The nearest label speaks first.
	labels := slices.Concat(cell.Left[:max(len(cell.Left)-1, 0)], cell.Above, cell.Left[max(len(cell.Left)-1, 0):])
	slices.Reverse(labels)
	own := strings.Join(labels, " ")
	said := formIn(labels...)
	labels = append(labels, g.Columns[0].Heading)
	for _, note := range g.Footnotes(row, c) {
		labels = append(labels, note.Text)
	}
	labels = append(labels, g.Notes)
	cell.Spread = compared.SpreadIn(append([]string{row.Cells[c].Plain}, labels...)...)
	if g.readCount(cell, row, said, own) {
		return
	}
	if number, isBare := g.Number(row.Cells[c]); isBare {
		cell.Value = number
		g.readBare(cell, said, own, formIn(labels...))
	} else {
		g.readMean(cell, row, labels)
	}
}

// isAppended tells a row that completes the one above it, or compares.
func isAppended(label string) bool {
	return spreadLeaf.MatchString(label) || intervalLeaf.MatchString(label) || otherLeaf.MatchString(label) || appended.In(cue.Split(label))
}

var appended = cue.Of(`^p ?value $, ^odds|hazard|risk|rate ratio, ^relative risk, kaplan meier`)

func (g *grid) readCount(cell *Cell, row table.Row, said Form, labels string) bool {
	plain := row.Cells[cell.Column].Plain
	count, isCount := g.Count(row, cell.Column)
	if match := fraction.FindStringSubmatch(plain); match != nil && !isCount {
		count.Count, _ = notation.ParseCount(match[1])
		count.Base, _ = notation.ParseCount(match[2])
		if yesAndNo.MatchString(labels) {
			count.Base += count.Count
		} else if twoKinds.MatchString(labels) || count.Count > count.Base || count.Count > 0 && count.Count+count.Base == cell.N {
			return true
		}
	} else if !isCount || count.Base == 0 && (said == Mean || said == Median) && !count.Percent.IsShareOf(count.Count, cell.N) {
		return false
	} else {
		cell.Beside = &count.Percent
	}
	cell.Form, cell.Value = Count, notation.Whole(count.Count)
	if count.Base > 0 {
		cell.N, cell.SizeIn, cell.OwnN = count.Base, cell.In, true
	} else if !count.Marked && said != Count {
		cell.Form = CountOrMean
	}
	return true
}

// readBare reads a lone number, whose spread may be in the next column or the next row.
func (g *grid) readBare(cell *Cell, said Form, labels string, noted Form) {
	row, c := g.Rows[cell.Row], cell.Column
	numberIn := func(row table.Row, c int) *notation.Number {
		if number, ok := g.Spread(row.Cells[c]); ok {
			cell.SpreadIn = g.place(row, c)
			return &number
		}
		return nil
	}
	switch next, text := g.leaf(c+1), cue.Split(labels); {
	case said == Median:
		cell.Form = Median
	case spreadLeaf.MatchString(next):
		cell.Form, cell.Beside, cell.Spread = Mean, numberIn(row, c+1), cmp.Or(compared.SpreadIn(next), compared.Deviation)
	case cell.Row+1 < len(g.Rows) && spreadLeaf.MatchString(g.Rows[cell.Row+1].Label):
		cell.Form, cell.Beside, cell.Spread = Mean, numberIn(g.Rows[cell.Row+1], c), compared.SpreadIn(g.Rows[cell.Row+1].Label)
	case cell.Row+1 < len(g.Rows) && bracketed.MatchString(g.Rows[cell.Row+1].Cells[c].Plain) && (said == Mean || noted == Mean || !cell.Value.IsWhole()):
		cell.Form, cell.Beside = Mean, numberIn(g.Rows[cell.Row+1], c)
	case g.countsAt(c) && cell.Value.IsWhole() && said != Mean:
		cell.Form, cell.Beside = Count, numberIn(row, c+1)
	case cell.OwnN && !intervalLeaf.MatchString(next) && g.holdsProportions(c) && cell.Value.Value >= 0 && cell.Value.Value <= 1 &&
		!measuredIn.In(cue.Split(strings.Split(row.Label, ":")[0])):
		cell.Form, cell.Value = Percent, notation.Number{Value: stats.SixDigits(100 * cell.Value.Value), Unit: 100 * cell.Value.Unit}
	case said == Mean:
		if cell.Form = Mean; intervalLeaf.MatchString(next) {
			cell.Interval, cell.SpreadIn = intervalIn(row.Cells[c].Plain+" ("+strings.Trim(row.Cells[c+1].Plain, "()[]")+")", g.DecimalComma), g.place(row, c+1)
		}
	case strings.HasSuffix(row.Cells[c].Plain, "%") || strings.Contains(labels, "%") && said != Count && !strings.Contains(labels, "95%"):
		cell.Form = Percent
	case cell.Value.IsWhole() && cell.Value.Value >= 0 && (said == Count || cell.Value.Value == 0 || countsPeople.In(text) || noted != Mean &&
		!measuredIn.In(text)):
		cell.Form = Count
	}
}

func intervalIn(plain string, decimalComma bool) *notation.Estimate {
	if v, ok := notation.ParseInterval(plain, decimalComma); ok {
		if estimate, settled := v.Settled(); settled {
			return &estimate
		}
	}
	return nil
}

func (g *grid) readMean(cell *Cell, row table.Row, labels []string) {
	plain, said := row.Cells[cell.Column].Plain, formIn(labels...)
	cell.Value, _ = g.Leading(row.Cells[cell.Column])
	match := dressing.FindStringSubmatch(plain)
	switch isBounded := withBounds.MatchString(plain); {
	case said == Median && (!strings.Contains(plain, "±") || formIn(labels[:len(labels)-1]...) == Median):
		cell.Form = Median
	case isBounded:
		at := slices.IndexFunc(labels, func(label string) bool { return namesCI.MatchString(label) || namesRange.In(cue.Split(label)) })
		isInterval := at >= 0 && !namesRange.In(cue.Split(labels[at]))
		if said == Mean || isInterval && namesMean.In(cue.Split(strings.Join(labels, " "))) && !strings.Contains(plain+labels[0], "%") {
			if cell.Form = Mean; isInterval {
				cell.Interval = intervalIn(plain, g.DecimalComma)
			}
		} else if !isInterval {
			cell.Form = Median
		}
	case match != nil && (strings.Contains(plain, "±") || said != Count && (said == Mean || !strings.Contains(plain, "%"))):
		if spread, ok := notation.ParseNumber(match[2], g.DecimalComma); ok {
			if cell.Form = Mean; strings.Count(plain, "%") != 1 || !strings.Contains(match[0], match[2]+"%") {
				cell.Beside = &spread
			}
		}
	}
}
