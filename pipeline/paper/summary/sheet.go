package summary

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
)

// legend is what a label says of the numbers under it.
type legend struct{ mean, median, sd, se, span, quartiles, interval, counts bool }

var (
	namesQuartiles = pattern.MustCompile(`(?i)` + quartileWords)
	namesRange     = pattern.MustCompile(`(?i)` + rangeWords)
	// otherRange is one that is not of the values in the cells.
	otherRange = pattern.MustCompile(`(?i)(?:normal|reference|target|possible|scale|theoretical|therapeutic|in|within) ranges?|ranges?[ ,:=]*(?:of\b|` +
		`from\b|-?\d)`)
	countAndRange = pattern.MustCompile(`(?i)\b(?:n|no\.|number|total) ?[,;(\[] ?(?:range|IQR)`)
	ofCounts      = pattern.MustCompile(`(?i)^(?:no\.|number of) `)
	namesInterval = pattern.MustCompile(`CIs?\b|CrI|(?i:confidence|credible)`)
)

func readLegend(label string) legend {
	rest := otherRange.ReplaceAllString(namesQuartiles.ReplaceAllString(label, ""), "")
	sd, se := notation.SpreadsIn(label)
	return legend{
		namesMean.MatchString(label), namesMedian.MatchString(label), sd, se,
		namesRange.MatchString(rest), namesQuartiles.MatchString(label), namesInterval.MatchString(label), table.NamesCounts(label),
	}
}

type sheetReader struct {
	*printed.Sheet
	legends map[string]legend
	// notes are the caption and all that stands under the table.
	notes string
}

// nearest is the legend of the first of a cell's labels that passes a test. Own is false if that speaks of other cells too.
func (t sheetReader) nearest(row table.Row, c int, test func(legend) bool) (found legend, own bool) {
	for i, label := range []string{row.Label, row.Headings[c], row.Group, t.Columns[0].Heading, t.notes} {
		found, known := t.legends[label]
		if !known {
			found = readLegend(label)
			t.legends[label] = found
		}
		if test(found) {
			return found, i < 2
		}
	}
	return legend{}, false
}

// InSheet lists a table's summaries, whether each stands in one cell, across a row or down a column.
func InSheet(sheet *printed.Sheet) (all []Summary) {
	t := sheetReader{sheet, map[string]legend{}, sheet.Notes}
	for _, remark := range t.Remarks() {
		t.notes += " " + notation.Normalise(remark.Text).Plain
	}
	columnRoles, rowRoles := make([]role, len(t.Columns)), make([]role, len(t.Rows))
	for c, column := range t.Columns {
		columnRoles[c] = roleOf(column.Leaf)
	}
	for r, row := range t.Rows {
		rowRoles[r] = roleOf(row.Label)
	}
	for r, row := range t.Rows {
		for c := 1; c < len(t.Columns); c++ {
			found, ok := t.cell(row, c, cmp.Or(columnRoles[c], rowRoles[r]))
			if !ok {
				continue
			}
			if rowRoles[r] == noRole {
				t.addAcross(&found, columnRoles)
			}
			if columnRoles[c] == noRole || rowRoles[r] != noRole {
				t.addDown(&found, r, rowRoles)
			}
			if found.Spread != nil || found.Range != nil || found.Quartiles != nil || found.Centre == nil {
				all = append(all, found)
			}
		}
	}
	return all
}

const (
	unitWord  = `(?: ?%| ?\pL[\pL/]{0,7})?`
	endsGroup = `(` + notation.Signed + `(?: ?%| ?\pL{1,7})?? ?(?:-|to|[,;~]) ?` + notation.Signed + `)`
)

// summaryCell is "4.1", "4.1 ± 1.2", "4.1 (1.2)", "4 (2-7)", "4.1 ± 1.2 (2-7)" or "4.1 (1.2; 2-7)".
var summaryCell = pattern.MustCompile(`^(` + notation.Signed + `)` + unitWord + `(?: ?(±) ?(` + notation.Unsigned + `)| ?\((?:± ?|SD ?=? ?)?(` +
	notation.Unsigned + `)\))?(?:,? ?[(\[](?:(` + notation.Unsigned + `)[,;] )??` + endsGroup + ` ?%?[)\]])?$`)

// cell reads one that starts with a mean or a median.
func (t sheetReader) cell(row table.Row, c int, as role) (found Summary, ok bool) {
	plain := row.Cells[c].Plain
	if as > medianRole || plain == "" || as == noRole && !strings.ContainsAny(plain, "([±") && !namesMean.MatchString(row.Label) {
		return found, false
	}
	match := summaryCell.FindStringSubmatch(plain)
	if match == nil || t.Columns[c].NamesP() {
		return found, false
	}
	found = Summary{Sheet: t.Sheet, Row: row, Columns: []int{c}, Name: row.Label, Setting: row.Headings[c] + " " + row.Group, N: row.Sizes[c]}
	centre, _ := notation.ParseNumber(match[1], t.DecimalComma)
	spread, hasSpread := notation.ParseNumber(match[3]+match[4]+match[5], t.DecimalComma)
	ends := boundsOf(notation.ParseBounds(match[6], t.DecimalComma)...)
	if ends == nil && !hasSpread && as == noRole && found.N == 0 {
		return found, false
	}
	named, own := t.nearest(row, c, func(l legend) bool { return l.mean || l.median || l.sd || l.counts })
	mayCount := centre.IsWhole() && match[2] == "" && (ends == nil || strings.Contains(plain, "%")) &&
		(named.counts || !own && t.isShare(row, c, centre, spread))
	switch {
	case mayCount || match[4] != "" && !named.mean && !named.sd && !named.median:
		return found, false
	case named.median && (!named.mean || !hasSpread && ends != nil):
		found.Median = &centre
	case named.mean || named.sd || match[2] != "":
		found.Mean = &centre
	default:
		found.Centre = &centre
	}
	if hasSpread && found.Mean != nil {
		kind, _ := t.nearest(row, c, func(l legend) bool { return l.sd || l.se })
		found.Spread, found.IsSD = &spread, kind.sd && !kind.se && (match[2] != "" || !named.median)
	}
	if ends != nil {
		t.nameEnds(&found, ends)
	}
	return found, true
}

func (t sheetReader) isShare(row table.Row, c int, count, percent notation.Number) bool {
	_, isCount := t.Percentage(row, c)
	return isCount || row.Sizes[c] == 0 || percent.IsShareOf(int(count.Value), row.Sizes[c]) || strings.Contains(row.Label+row.Group, "%")
}

// nameEnds takes the two numbers in a cell's brackets for what the nearest label calls them.
func (t sheetReader) nameEnds(found *Summary, ends *Bounds) {
	named, own := t.nearest(found.Row, found.Columns[0], func(l legend) bool { return l.span || l.quartiles || l.interval })
	switch {
	case named.interval:
	case named.quartiles && (!named.span || found.Spread == nil):
		found.Quartiles = ends
	case named.span:
		// The least and the most of a count are not rounded.
		if found.Range = ends; ofCounts.MatchString(found.Name) && ends.Low.IsWhole() && ends.High.IsWhole() && ends.Low.Value < ends.High.Value {
			ends.Allows = stats.Range{Low: ends.Low.Value, High: ends.High.Value}
		}
	}
	isRangeOfAll := named.quartiles && named.span && own // "Median (IQR, range)" may give the width of the quartiles first.
	// A label that names the bracket alone may leave its first number to be a total.
	if !named.mean && !named.median && !named.sd || !own && named.counts && found.Value().IsWhole() || isRangeOfAll {
		found.Doubt = "the table may not mean this bracket as a range of the same values"
	}
	if !own && slices.ContainsFunc([]string{found.Name, found.Row.Headings[found.Columns[0]]}, namesEstimate) ||
		countAndRange.MatchString(found.Name+found.Setting) || !own && found.Value().Value == ends.Low.Value+ends.High.Value {
		found.Range, found.Quartiles = nil, nil
	}
}

func namesEstimate(label string) bool { return notation.ScaleIn(label) != notation.UnknownScale }
