package pooled

import (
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

// Line is a study or a pooled result: an estimate with its interval.
type Line struct {
	In    prose.Sentence
	Words string
	// Sheet is nil outside a table. Row and Column place the line in it.
	Sheet       *printed.Sheet
	Row, Column int

	Value, Low, High notation.Number
	// Counts are the events and the totals of two groups, if the line seems to give them.
	Counts *[4]float64
	// lead is the words before the estimate.
	lead string
	// unread is set for a line that seems to be of a study, and has no estimate that could be read.
	unread bool
}

// Pool is a pooled result with the studies that it may be of.
type Pool struct {
	Result Line
	// Readings are the sets of studies: those of the last subgroup, or all of them.
	Readings [][]Line
	// Incomplete is set when a study could not be read, and Distant when the result is from the prose.
	Incomplete, Distant bool
}

var (
	estimate = pattern.MustCompile(`(?:^|[ =:])(-?\d*\.?\d+) ?%?[ ,;]*(?:[(\[] ?(?:95 ?% ?CI[ ,:=]*)?|95 ?% ?CI[ ,:=]*)` +
		`(-?\d*\.?\d+) ?%? ?(?:[,;-]|to| ) ?(-?\d*\.?\d+) ?%? ?(?:[)\];,]|$)`)
	pools = pattern.MustCompile(`(?i)\b(?:sub)?total ?\(9|^(?:sub)?total\b|\b(?:subtotal|overall|pooled|combined|summary|all studies)\b|(?:fixed|` +
		`common|random)[ -]effects?|\b[RF]E model`)
	ofSubgroup = pattern.MustCompile(`(?i)subtotal|subgroup`)
	// notPooled stands beside studies, and is no plain pooling of them.
	notPooled = pattern.MustCompile(`(?i)omit|exclud|leave.one|cumulative|adding|predicti\w+ interval|trim|network|bayes|bivariate`)
	aStudy    = pattern.MustCompile(`\b(?:19|20)\d\d[a-d]?\b|et al|\[\d+\]|(?i:\b(?:study|trial|cohort) [A-Z\d]\b)`)
	twoArms   = pattern.MustCompile(`(?:^| )(\d+)[ /]+(\d+) (\d+)[ /]+(\d+)(?: [\d.]+ ?%| \d+\.\d+)?$`)
	bracketed = pattern.MustCompile(`\d ?[(\[] ?-?\d*\.\d`)
)

// Pools lists the pooled results of a paper's forest plots and tables.
func Pools(source *schemas.Paper, s *printed.Statistics) (all []Pool) {
	for i := range source.Blocks {
		if block := &source.Blocks[i]; block.Role == schemas.BlockFigureText && !notPooled.MatchString(prediction.ReplaceAllString(block.Text, "")) {
			found, _ := gather(linesIn(prose.Sentence{Block: block, Text: block.Text}))
			all = append(all, found...)
		}
	}
	for _, t := range s.Sheets {
		for c := 1; c < len(t.Columns) && !notPooled.MatchString(t.Block.Caption+t.Columns[0].Heading); c++ {
			found, rest := gather(linesOf(t, c))
			if all = append(all, found...); found == nil && len(rest) > 2 {
				all = append(all, inProse(s, rest)...)
			}
		}
	}
	return all
}

var prediction = pattern.MustCompile(`(?i)prediction interval`)

// linesIn reads running text, in which each estimate ends a line.
func linesIn(in prose.Sentence) (lines []Line) {
	text, from := notation.Normalise(in.Text), 0
	for _, m := range estimate.FindAllStringSubmatchIndex(text.Plain, -1) {
		line := Line{In: in, Words: text.Printed(notation.Span{Start: m[2], End: m[7]}), lead: strings.TrimSpace(text.Plain[from:m[2]])}
		if in.Block.Role == schemas.BlockFigureText {
			own := text.Original(notation.Span{Start: from, End: m[1]})
			quote := strings.TrimLeft(in.Text[own.Start:own.End], " ")
			line.In = prose.Sentence{Block: in.Block, Start: own.End - len(quote), Text: quote}
		}
		line.Value, _ = notation.ParseNumber(text.Plain[m[2]:m[3]], false)
		line.Low, _ = notation.ParseNumber(text.Plain[m[4]:m[5]], false)
		line.High, _ = notation.ParseNumber(text.Plain[m[6]:m[7]], false)
		if bracketed.MatchString(line.lead) {
			lines = append(lines, Line{unread: true})
		}
		lines, from = append(lines, line), m[1]
	}
	return lines
}

func linesOf(t *printed.Sheet, c int) (lines []Line) {
	if len(t.Intervals[c]) < 3 {
		return nil
	}
	for r, row := range t.Rows {
		line := Line{In: row.Sentence, Sheet: t, Row: r, Column: c, lead: row.Label}
		at := slices.IndexFunc(t.Intervals[c], func(v table.Interval) bool { return v.Row.Start == row.Start })
		if at >= 0 {
			v := t.Intervals[c][at]
			line.Value, line.Low, line.High, line.Column = v.Estimate, v.Bounds[0][0], v.Bounds[0][1], v.Columns[0]
		} else if open := linesIn(prose.Sentence{Block: t.Block, Text: row.Cells[c].Plain}); len(open) == 1 && open[0].lead == "" {
			line.Value, line.Low, line.High = open[0].Value, open[0].Low, open[0].High // Its bracket is not closed.
		} else if line.unread = true; !strings.ContainsAny(row.Cells[c].Plain, "0123456789") || ofHeterogeneity.MatchString(row.Text) {
			continue
		}
		for _, cell := range row.Cells[1:line.Column] {
			line.lead += " " + cell.Plain
		}
		lines = append(lines, line)
	}
	return lines
}

var ofHeterogeneity = pattern.MustCompile(`(?i)heterogeneity|test for`)

// gather gives each pooled line the studies above it, and returns those that no pooled line follows.
func gather(lines []Line) (all []Pool, rest []Line) {
	var group []Line
	groupClosed, allClosed, incomplete := false, false, false
	for _, line := range lines {
		label := lastLabel(line)
		switch isStudy := aStudy.MatchString(label); {
		case prediction.MatchString(label):
		case line.unread || line.Low.Value >= line.High.Value:
			incomplete = true
		case pools.MatchString(label) && !isStudy:
			if named := lists.Filter(rest, func(l Line) bool { return aStudy.MatchString(l.lead) }); len(group) > 1 && 2*len(named) > len(rest) {
				pool := Pool{Result: line, Readings: [][]Line{group}, Incomplete: incomplete}
				if len(rest) > len(group) && !ofSubgroup.MatchString(label) {
					pool.Readings = [][]Line{rest, group}
				}
				all = append(all, pool)
			}
			groupClosed, allClosed = true, allClosed || closesAll.MatchString(label)
		default:
			if allClosed {
				rest = nil
			}
			if groupClosed {
				group = nil
			}
			line.readCounts()
			group, rest, groupClosed, allClosed = append(group, line), append(rest, line), false, false
		}
	}
	if incomplete || slices.ContainsFunc(rest, func(l Line) bool { return !aStudy.MatchString(l.lead) }) {
		rest = nil
	}
	return all, rest
}

var (
	closesAll = pattern.MustCompile(`(?i)\b(?:total|overall)\b`)
	// ofLineAbove is what a forest plot prints under a pooled line.
	ofLineAbove = pattern.MustCompile(`(?is)^.*test (?:for|of) (?:overall effect|subgroup differences)|total events|^.*\bweight\b`)
)

// lastLabel leaves out the headings and the tests that stand between the line above and this one.
func lastLabel(line Line) string {
	if line.Sheet != nil {
		return line.Sheet.Rows[line.Row].Label
	}
	return ofLineAbove.ReplaceAllString(line.lead, "")
}

func (l *Line) readCounts() {
	if match := twoArms.FindStringSubmatch(l.lead); match != nil {
		var counts [4]float64
		for i := range counts {
			count, _ := notation.ParseCount(match[i+1])
			counts[i] = float64(count)
		}
		if counts[0] <= counts[1] && counts[2] <= counts[3] && counts[1]*counts[3] > 0 {
			l.Counts = &counts
		}
	}
}

var tellsOfPooling = pattern.MustCompile(`(?i)\b(?:pooled|overall|combined|summary)\b`)

// inProse pairs a table of studies with each pooled estimate of the abstract and the results.
func inProse(s *printed.Statistics, studies []Line) (all []Pool) {
	for _, p := range s.Passages {
		section := p.Block.SectionType
		if p.Sheet == nil && (section == schemas.SectionResults || section == schemas.SectionAbstract) && tellsOfPooling.MatchString(p.Text) {
			for _, line := range linesIn(p.Sentence) {
				if !line.unread {
					all = append(all, Pool{Result: line, Readings: [][]Line{studies}, Distant: true})
				}
			}
		}
	}
	return all
}
