package table

import (
	"math"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

const percentInCell = `(\d+(?:[.,]\d+)?|\.\d+) ?(%?)`

var (
	// countCell is "17 (28.3)", "17/60 (28.3%)" or "17 (28.3, 18.1-40.2)".
	countCell = pattern.MustCompile(`^(` + notation.Count + `)(?: ?/ ?(` + notation.Count + `))? ?[(\[] ?` + percentInCell + ` ?(?:[)\]]$|[,;] \d[^()]*-)`)
	// shareCell is "28.3% (17)" or "28.3 (17/60)".
	shareCell      = pattern.MustCompile(`^` + percentInCell + ` ?[(\[] ?(?:[nN] ?= ?)?(` + notation.Count + `)(?: ?/ ?(` + notation.Count + `))? ?[)\]]$`)
	bareCountCell  = pattern.MustCompile(`^(` + notation.Count + `)(?: ?/ ?(` + notation.Count + `))?$`)
	percentCell    = pattern.MustCompile(`^\(?` + percentInCell + `\)?$`)
	countHeading   = pattern.MustCompile(`(?i)^(?:n|no\.?|number|count|frequency|freq\.?|f|cases)(?: \(n\))?(?: ?[(=].*)?$`)
	percentHeading = pattern.MustCompile(`(?i)^(?:\(?%\)?|percent(?:age)?s?(?: ?\(%\))?)$`)
	shareFirst     = pattern.MustCompile(`% ?[(\[] ?(?:[nN]|[nN]o\.?)(?:/N)? ?[)\]]`)
	continuous     = pattern.MustCompile(`(?i)\b(?:mean|median|average|SD|SEM?|IQR|range|M)\b`)
	// countsAndOther is "n (grade)" or "no. (events)".
	countsAndOther = pattern.MustCompile(`\b(?:[nN]|[nN]o\.) ?[(\[](?:[^p%\W\d][\pL ]+|patients|participants)[)\]]`)
	countsAndShare = pattern.MustCompile(`(?i)\b(?:n|no\.?|number)(?: of \pL+)?,? ?[(\[,;/] ?%`)
)

// Count is a cell that may hold a count and its percentage.
type Count struct {
	// Base is zero unless it is printed in the cell.
	Count, Base int
	Percent     notation.Number
	// Columns are the cell's and, if the percentage has a column of its own, that one.
	Columns []int
	// Marked is set when a per cent sign in the cell or its own labels shows that it is no mean with its SD.
	Marked bool
}

// Count reads a cell as a count with its percentage.
func (t *Table) Count(row Row, c int) (Count, bool) {
	plain, found := row.Cells[c].Plain, Count{Columns: []int{c}}
	var count, base, percent, sign string
	reversed := shareFirst.MatchString(row.Label + " " + t.Columns[c].Heading + row.Group)
	if match := shareCell.FindStringSubmatch(plain); match != nil && (reversed || match[2] != "" || match[4] != "") {
		percent, sign, count, base = match[1], match[2], match[3], match[4]
	} else if match := countCell.FindStringSubmatch(plain); match != nil {
		count, base, percent, sign = match[1], match[2], match[3], match[4]
	} else if c+1 < len(t.Columns) && countHeading.MatchString(t.Columns[c].Leaf) && t.Columns[c+1].HoldsPercentages() {
		first, second := bareCountCell.FindStringSubmatch(plain), percentCell.FindStringSubmatch(row.Cells[c+1].Plain)
		if first == nil || second == nil {
			return found, false
		}
		count, base, percent, sign, found.Columns = first[1], first[2], second[1], "%", []int{c, c + 1}
	}
	var countOK, percentOK bool
	found.Marked = sign != "" || NamesCounts(row.Label)
	found.Count, countOK = notation.ParseCount(count)
	found.Base, _ = notation.ParseCount(base)
	found.Percent, percentOK = notation.ParseNumber(percent, true)
	return found, countOK && percentOK && (found.Marked || !row.IsContinuous() &&
		!countsAndOther.MatchString(row.Label+" "+row.Group+" "+t.Columns[c].Heading)) &&
		(base == "" || found.Base >= max(found.Count, 1))
}

// Percentage gives the share of its group that a cell counts, so that groups of unequal size can be compared.
// It is false for what may be a mean with its spread.
func (t *Table) Percentage(row Row, c int) (float64, bool) {
	// Missing data make a row's base a little less than the column's.
	const slack = 5
	if found, ok := t.Count(row, c); ok {
		fitsSize := math.Abs(100*float64(found.Count)/float64(row.Sizes[c])-found.Percent.Value) <= slack
		return found.Percent.Value, found.Marked || found.Base > 0 || fitsSize || NamesCounts(t.Columns[c].Heading)
	}
	if match := bareCountCell.FindStringSubmatch(row.Cells[c].Plain); match != nil {
		count, _ := notation.ParseCount(match[1])
		base, _ := notation.ParseCount(match[2])
		return 100 * float64(count) / float64(base), base >= max(count, 1)
	}
	return 0, false
}

// NamesCounts reports whether a label says "n (%)" or the like.
func NamesCounts(label string) bool { return countsAndShare.MatchString(label) }

// IsContinuous reports whether the row is labelled as one of means or medians.
func (r Row) IsContinuous() bool { return continuous.MatchString(r.Label) }

// HoldsPercentages reports whether the column gives only percentages.
func (c Column) HoldsPercentages() bool { return percentHeading.MatchString(c.Leaf) }
