// Package pooled reads what a meta-analysis prints: the studies of its tables and forest plots, their pooled estimates, and their heterogeneity.
package pooled

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

// Heterogeneity is one I², with the test that is printed beside it.
type Heterogeneity struct {
	// In is the sentence or the row, and Words what it prints of the test.
	In    prose.Sentence
	Words string
	// Sheet is nil outside the columns of a table.
	Sheet   *printed.Sheet
	Row     table.Row
	Columns []int

	// I2 is in per cent.
	I2 notation.Number
	// DF is zero unless both it and Q are printed. Counted is set where it is one less than the number of studies.
	Q       notation.Number
	DF      int
	Counted bool
	// OfSubgroups is set for one of the differences between subgroups, or of what is left after a regression.
	OfSubgroups bool
}

const (
	squared = `\bI ?(?:\^? ?2|-? ?squared?)(?: (?:statistic|value|index|test))?`
	decimal = `(\d+(?:,\d{3})*(?:[.,]\d+)?|\.\d+)`
)

var (
	inconsistency = pattern.MustCompile(squared + `\)?(?: ?[=:] ?| (?:of|was|is) | )` + decimal + `( ?%)?( ?(?:-|to) ?\d)?`)
	cochran       = pattern.MustCompile(`(?:\bQ(?:[ -](?:statistic|value|test))?|(?i:\bchi ?2|\bchi-squared?)|χ ?2) ?(?:[(\[](?:df ?= ?)?(\d+)[)\]])?` +
		`(?: ?[=:] ?| (?:of|was) )` + decimal + `(?:[ ,;(]+(?:d\.? ?f\.?|degrees of freedom) ?[=:]? ?(\d+)| (?:on|with) (\d+) (?:d\.?f|degrees))?`)
	ofSubgroups = pattern.MustCompile(`(?i)subgroup differences?|differences? (?:between|among|across) (?:the )?subgroups|between[ -](?:sub)?groups?\b|` +
		`interaction|residual`)
	i2Heading      = pattern.MustCompile(`^(?:(?i:heterogeneity),? )?\(?` + squared + `\)?,?(?: ?\(?%\)?)?$`)
	qHeading       = pattern.MustCompile(`^(?:Cochran'?s? )?Q(?:[ -](?:statistic|value|test))?(?: ?\(df\))?$`)
	degreesHeading = pattern.MustCompile(`(?i)^d\.?f\.?(?: ?\(Q\))?$`)
	studiesHeading = pattern.MustCompile(`(?i)^(?:k|(?:(?:no\.?|number|n) (?:of )?)?(?:studies|trials)(?:,? \(?[nk]\)?)?)$`)
	qCell          = pattern.MustCompile(`^` + decimal + `(?: ?\((\d+)\))?$`)
)

// Heterogeneities lists each I² of a paper's sentences and figures, and then those in the columns of its tables.
func Heterogeneities(source *schemas.Paper, sheets []*printed.Sheet) (all []Heterogeneity) {
	for i := range source.Blocks {
		if block := &source.Blocks[i]; block.ContentKind != schemas.KindReference && mayHoldI2(block.Text) {
			for _, sentence := range prose.Sentences(block) {
				all = append(all, inSentence(sentence)...)
			}
		}
	}
	for _, t := range sheets {
		for c, column := range t.Columns {
			if holdsI2(column) {
				all = append(all, inColumn(t, c)...)
			}
		}
	}
	return all
}

// holdsI2 reads the headings as printed, since the raised 2 looks like a footnote's mark.
func holdsI2(column table.Column) bool {
	return slices.ContainsFunc(column.Headings, func(cell table.Cell) bool {
		return cell.Plain == column.Leaf && mayHoldI2(cell.Printed) && i2Heading.MatchString(notation.Normalise(cell.Printed).Plain)
	})
}

func mayHoldI2(text string) bool {
	return slices.ContainsFunc([]string{"I²", "I2", "I^2", "I 2", "I ²", "I-squ", "I squ"}, func(name string) bool { return strings.Contains(text, name) })
}

func inSentence(in prose.Sentence) (all []Heterogeneity) {
	text := notation.Normalise(in.Text)
	plain, from := text.Plain, 0
	matches, tests := inconsistency.FindAllStringSubmatchIndex(plain, -1), cochran.FindAllStringSubmatchIndex(plain, -1)
	for i, match := range matches {
		found, span := Heterogeneity{In: in}, notation.Span{Start: match[0], End: match[1]}
		found.I2, _ = notation.ParseNumber(plain[match[2]:match[3]], true)
		found.OfSubgroups, from = ofSubgroups.MatchString(plain[from:span.Start]) || i > 0 && all != nil && all[len(all)-1].OfSubgroups &&
			in.Block.ContentKind == schemas.KindParagraph && in.Block.Role != schemas.BlockFigureText, span.End
		isShare := match[4] < 0 && found.I2.Value < 1 && found.I2.Value > 0
		if isShare {
			found.I2.Value, found.I2.Unit = 100*found.I2.Value, 100*found.I2.Unit
		}
		if match[6] >= 0 || found.I2.Value > 100 {
			continue
		}
		// Only where each I² has its own test is it plain which belong together.
		if len(tests) == len(matches) && found.readTest(plain, tests[i], span) {
			span = span.Union(notation.Span{Start: tests[i][0], End: tests[i][1]})
		}
		found.Words = text.Printed(span)
		all = append(all, found)
	}
	return all
}

func (h *Heterogeneity) readTest(plain string, test []int, near notation.Span) bool {
	const reach = 60
	if max(test[0]-near.End, near.Start-test[1]) > reach {
		return false
	}
	for _, group := range []int{2, 6, 8} {
		if test[group] >= 0 {
			h.DF, _ = notation.ParseCount(plain[test[group]:test[group+1]])
		}
	}
	h.Q, _ = notation.ParseNumber(plain[test[4]:test[5]], false)
	return h.DF > 0
}

func inColumn(t *printed.Sheet, c int) (all []Heterogeneity) {
	beside := func(heading *pattern.Pattern) int {
		if slices.ContainsFunc(t.Columns[:c], holdsI2) || slices.ContainsFunc(t.Columns[c+1:], holdsI2) {
			return -1
		}
		return slices.IndexFunc(t.Columns, func(column table.Column) bool { return heading.MatchString(column.Leaf) })
	}
	q, df, k := beside(qHeading), beside(degreesHeading), beside(studiesHeading)
	for _, row := range t.Rows {
		found := Heterogeneity{In: row.Sentence, Sheet: t, Row: row, Columns: []int{c}, OfSubgroups: ofSubgroups.MatchString(row.Label)}
		var ok bool
		if found.I2, ok = t.Number(row.Cells[c]); !ok || found.I2.Value > 100 || found.I2.Value > 0 && found.I2.Value < 1 {
			continue
		}
		if match := qCell.FindStringSubmatch(row.Cells[max(q, 0)].Plain); q > 0 && match != nil {
			found.Q, _ = notation.ParseNumber(match[1], t.DecimalComma)
			found.DF, _ = notation.ParseCount(match[2])
			found.Columns = append(found.Columns, q)
			if at := cmp.Or(max(df, 0), max(k, 0)); found.DF == 0 && at > 0 {
				count, _ := row.Cells[at].Whole()
				found.Counted, found.Columns = at == k, append(found.Columns, at)
				found.DF = max(0, count-lists.OneIf(found.Counted))
			}
		}
		all = append(all, found)
	}
	return all
}
