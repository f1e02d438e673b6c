package printed

import (
	"slices"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/table"
)

var (
	testsPositive = pattern.MustCompile(`(?i)\b(?:positive|present|abnormal|malignant|yes)\b|\+`)
	testsNegative = pattern.MustCompile(`(?i)\b(?:negative|absent|normal|benign|no)\b|-\)?$`)
)

// CrossTable reads the four counts of a table that sets a test's positives and negatives against those of a standard.
func (t *Sheet) CrossTable() (found Ratings) {
	ends := func(labels []string) (positive, negative int, ok bool) {
		negatives := lists.Filter(labels, testsNegative.MatchString)
		positives := lists.Filter(labels, func(label string) bool { return testsPositive.MatchString(label) && !testsNegative.MatchString(label) })
		if len(positives) != 1 || len(negatives) != 1 {
			return 0, 0, false
		}
		return slices.Index(labels, positives[0]), slices.Index(labels, negatives[0]), true
	}
	const most = 4
	if len(t.Rows) > most || len(t.Columns) > most+1 {
		return nil
	}
	top, bottom, hasRows := ends(lists.Map(t.Rows, func(r table.Row) string { return r.Label }))
	left, right, hasColumns := ends(lists.Map(t.Columns, func(c table.Column) string { return c.Leaf }))
	found = Ratings{}
	for metric, at := range [][2]int{{top, left}, {top, right}, {bottom, left}, {bottom, right}} {
		if !hasRows || !hasColumns || t.CountIn(t.Rows[at[0]], at[1]) == 0 && t.Rows[at[0]].Cells[at[1]].Plain != "0" {
			return nil
		}
		found[Metric(metric)] = Rating{Number: notation.Whole(t.CountIn(t.Rows[at[0]], at[1])), Row: t.Rows[at[0]], Column: at[1]}
	}
	return found
}
