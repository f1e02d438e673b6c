package figure

import (
	"cmp"
	"math"
	"slices"

	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
)

const fewestStudies = 3

var (
	interval = pattern.MustCompile(`\d\.\d+ ?[(\[] ?[-−–]?\d+\.\d+ ?(?:[,;–-]|to) ?[-−–]?\d+\.\d+ ?[)\]]`)
	// underPlot is what a forest plot prints below its last estimate.
	underPlot = pattern.MustCompile(`(?i)^(?:total events|heterogeneity|test (?:for|of) )`)
)

// forestPlots finds the runs of rows that each print an estimate and draw its interval. One under a table's caption is left to be read as a table.
func forestPlots(sheet *lines.Sheet) (plots [][]Part) {
	whiskers := whiskersOf(sheet)
	if len(whiskers) < fewestStudies {
		return nil
	}
	all := lines.Find(sheet)
	var free []*lines.Line
	for _, part := range paragraphs(all) {
		if !part.isProse() && !part.isCaption() {
			free = append(free, part.Lines...)
		}
	}
	for _, column := range estimateColumns(free) {
		var drawn []glyph.Box
		for _, line := range column.Lines {
			if at := slices.IndexFunc(whiskers, func(w glyph.Box) bool { return w.MidY() > line.Box.Top && w.MidY() < line.Box.Bottom }); at >= 0 {
				drawn = append(drawn, whiskers[at])
			}
		}
		isTaken := slices.ContainsFunc(plots, func(plot []Part) bool { return plot[0].Frame.Touches(column.Frame) })
		if len(drawn) >= fewestStudies && !isTaken && !isUnderTableCaption(column, all) {
			plots = append(plots, []Part{plotAround(column, free)})
		}
	}
	return plots
}

// whiskersOf keeps the level lines that share an end with no other. A table's rules line up.
func whiskersOf(sheet *lines.Sheet) []glyph.Box {
	const shortest, tallest, mostRules = 4, 14, 1500
	level := slices.DeleteFunc(slices.Concat(sheet.Rules, sheet.Pictures), func(b glyph.Box) bool {
		return b.Width() < shortest || b.Height() > tallest || b.Width() < 2*b.Height()
	})
	if len(level) > mostRules {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(level), func(a glyph.Box) bool {
		return slices.ContainsFunc(level, func(b glyph.Box) bool {
			return math.Abs(a.MidY()-b.MidY()) > slack && math.Abs(a.Left-b.Left) < 0.2 && math.Abs(a.Right-b.Right) < 0.2
		})
	})
}

// estimateColumns gathers the lines with an interval that stand one under another.
func estimateColumns(all []*lines.Line) (columns []Part) {
	const widestGap = 9 // ems, for the tests under one subgroup and the heading of the next
	slices.SortStableFunc(all, func(a, b *lines.Line) int { return cmp.Compare(a.Baseline, b.Baseline) })
	for _, line := range all {
		if !interval.MatchString(line.Text) {
			continue
		}
		at := slices.IndexFunc(columns, func(c Part) bool {
			return glyph.Overlap(c.Frame, line.Box) > 0 && line.Box.Top-c.Frame.Bottom < widestGap*line.Size
		})
		if at < 0 {
			at, columns = len(columns), append(columns, Part{})
		}
		columns[at] = Part{columns[at].Frame.Union(line.Box), append(columns[at].Lines, line)}
	}
	return columns
}

func isUnderTableCaption(column Part, all []*lines.Line) bool {
	const reach = 9 // ems, for the caption and the headings
	return slices.ContainsFunc(all, func(line *lines.Line) bool {
		_, isTable, _ := document.CaptionLabel(line.Text)
		return isTable && document.IsCaption(line.Text) && line.Baseline < column.Frame.Top && column.Frame.Top-line.Baseline < reach*line.Size
	})
}

// plotAround takes the text that is level with a column of estimates, with the headings above and the tests below, a row at a time.
func plotAround(column Part, free []*lines.Line) (plot Part) {
	const headings, tests = 3.5, 7 // ems
	em := column.Lines[0].Size
	for _, line := range free {
		isLevel := line.Baseline > column.Frame.Top-headings*em && line.Baseline < column.Frame.Bottom && math.Abs(line.Size-em) < 0.2*em
		if isLevel || line.Baseline > column.Frame.Top && line.Baseline < column.Frame.Bottom+tests*em && underPlot.MatchString(line.Text) {
			plot = Part{plot.Frame.Union(line.Box), append(plot.Lines, line)}
		}
	}
	for from, to := 0, 0; from < len(plot.Lines); from = to {
		for to < len(plot.Lines) && plot.Lines[to].Baseline-plot.Lines[from].Baseline < em/2 {
			to++
		}
		slices.SortStableFunc(plot.Lines[from:to], func(a, b *lines.Line) int { return cmp.Compare(a.Box.Left, b.Box.Left) })
	}
	return plot
}
