package observed

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
)

// Cell is a figure in a table, with everything that heads it.
type Cell struct {
	Figure
	Row, Column int
	// Above are the headings of its column from the top, and Left the labels of its row from the outermost.
	Above, Left []string
}

// heading is a row that labels those below it.
type heading struct {
	text string
	kind labelKind
}

type labelKind int

const (
	naming labelKind = iota
	timing
	summarising
	grouping
	sizing
)

// grid walks down a table, and holds what heads the row that it has reached.
type grid struct {
	*typed.Table
	isArm func(label string) bool
	// width is how many columns hold labels.
	width int
	above [][]string
	// panelled is set once a row below the header has added a heading to each column.
	panelled bool
	sizes    []int
	sizesIn  []Place
	headings []heading
	// carried has the last label of each column of labels, and named that of the last row that named something.
	carried []string
	named   string
	// opened is set just below a heading, and spent once rows that name nothing have followed it.
	opened, spent bool
}

// InTable lists a table's figures row by row. IsArm tells the labels that name a group.
func InTable(t *typed.Table, isArm func(label string) bool) (cells []Cell) {
	if len(t.Header) == 0 {
		return nil
	}
	g := &grid{Table: t, isArm: isArm, width: labelColumns(t, isArm)}
	for c, column := range t.Columns {
		g.above = append(g.above, lists.Map(column.Headings, func(cell table.Cell) string { return cell.Plain }))
		if last := len(column.Headings) - 1; last > 0 && quantity.FindString(column.Leaf) == column.Leaf && g.above[c][last] != "" {
			g.above[c][last] = strings.TrimRight(column.Leaf+" "+timeUnit.FindString(strings.TrimSuffix(column.Heading, column.Leaf)), ") ")
		}
		at := max(0, slices.IndexFunc(column.Headings, func(cell table.Cell) bool { return len(notation.SizesIn(cell.Plain)) > 0 }))
		g.sizes, g.sizesIn = append(g.sizes, column.Size), append(g.sizesIn, g.place(t.Header[at], c))
	}
	g.carried = make([]string, g.width)
	for r, row := range t.Rows {
		if g.readHeading(row, len(cells) == 0) {
			continue
		}
		left := g.labelsOf(row)
		for c := g.width; c < len(t.Columns); c++ {
			cell := Cell{Row: r, Column: c, Above: g.above[c], Left: left}
			if g.readFigure(&cell); cell.Form != None {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

var (
	figureStart = pattern.MustCompile(`^[(\[<>≤≥$£€]? ?[-+]? ?\.?\d[\d.,]*(?:$|[^\pL\d.,-]\PL*(?:$|SD|SE|to|CI|[nN] ?=|\pL[\pL/]{0,5}$)|-[\d.]+\)?$|` +
		` ?\pL{1,5} ?[(±]|[a-e]$| ?%? ?±)`)
	ownSize     = pattern.MustCompile(`[,;]? ?[(\[]?\b[nN] ?\pL? ?= ?(` + notation.Count + `)[)\]]?`)
	onlySummary = cue.Of(`mean|means|median|sd|se|sem|m|n|no|number|of|patients|participants|subjects|total|%|iqr|range|ci|95|change|changes|from|at|in|to|
		the|ls|lsm|adjusted|value|values|score|δ|yes|min|max|events|by|and|after|difference`)
	isAbsent = cue.Of(`^na|ns|nr|nd|ne|ref|reference $, ^n a|s $`)
	sizeRow  = cue.Of(`^n|no|number|patients|participants|subjects ?of ?patients|participants|subjects ?n analy*|evaluable|evaluated|assessed|randomi* ?n $`)
)

var onlyTime = pattern.MustCompile(`(?i)^\d+[ -](?:weeks?|months?|years?)(?: ?\(n ?=.*)?$`)

func isFigure(cell table.Cell) bool {
	return figureStart.MatchString(cell.Plain) && !onlyTime.MatchString(cell.Plain)
}

func isWords(cell table.Cell) bool {
	text := cue.Split(cell.Plain)
	return len(text.Words) > 0 && !isFigure(cell) && !isAbsent.In(text)
}

// labelColumns takes in the columns of words, and any before one that names the groups.
func labelColumns(t *typed.Table, isArm func(string) bool) int {
	const most = 5
	width, passed := 1, false
	for c := 1; c < min(most, len(t.Columns)-1); c++ {
		lead, named := 0, 0
		for _, row := range t.Rows {
			if slices.ContainsFunc(row.Cells[c:], isFigure) {
				lead += lists.OneIf(isWords(row.Cells[c])) - lists.OneIf(isFigure(row.Cells[c]))
				named += lists.OneIf(isWords(row.Cells[c]) && isArm(row.Cells[c].Plain))
			}
		}
		if t.Columns[c].N > 0 && t.Columns[c].Arm != nil {
			break
		} else if passed = passed || lead < 0; lead > 0 && (!passed || 2*named > lead) {
			width = c + 1
		}
	}
	return width
}

func (g *grid) place(row table.Row, c int) Place { return Place{row.Sentence, g.Locate(row, c)} }

func (g *grid) kindOf(label string) labelKind {
	when, rest := WhenIn(ownSize.ReplaceAllString(label, ""))
	isBare := !slices.ContainsFunc(cue.Split(rest).Words, func(w cue.Word) bool { return !onlySummary.In(cue.Split(w.Text)) })
	switch {
	case when.Text != "" && (isBare || when.Counted && strings.Contains(label, "("+when.Text+")")):
		return timing
	case isBare:
		return summarising
	case g.isArm(label):
		return grouping
	}
	return naming
}

// readHeading takes in a row that holds no figures, and reports whether it is one.
func (g *grid) readHeading(row table.Row, atTop bool) bool {
	label := strings.TrimSpace(strings.Join(lists.Map(row.Cells[:g.width], func(cell table.Cell) string { return cell.Plain }), " "))
	givesSizes := row.GivesSizes() || sizeRow.In(cue.Split(label))
	var worded []int
	figures, sized := 0, 0
	for c := g.width; c < len(row.Cells); c++ {
		cell := row.Cells[c]
		n, isWhole := cell.Whole()
		if sizes := notation.SizesIn(cell.Plain); !isFigure(cell) && len(sizes) == 1 {
			n, isWhole = sizes[0], true
		}
		switch {
		case isWhole && (givesSizes || !isFigure(cell)):
			g.sizes[c], g.sizesIn[c], sized = n, g.place(row, c), sized+1
		case isFigure(cell) && g.holdsValues(c):
			figures++
		}
		if isWords(cell) && strings.Trim(ownSize.ReplaceAllString(cell.Plain, ""), " ()") != "" {
			worded = append(worded, c)
		}
	}
	switch {
	case figures > 0:
		return false
	case len(worded) > 1 && (label == "" || atTop || g.holdsValues(worded[0])):
		g.addPanel(row, atTop)
	case len(worded) == 1 && g.holdsValues(worded[0]):
		label = strings.TrimSpace(label + " " + row.Cells[worded[0]].Plain)
	}
	if label != "" && !givesSizes {
		g.push(label, sized > 0)
	}
	return true
}

// addPanel gives each column a further heading. A lower panel replaces that of the one above it, and a group's name the header's.
func (g *grid) addPanel(row table.Row, atTop bool) {
	text := ""
	for c := g.width; c < len(row.Cells); c++ {
		text = cmp.Or(row.Cells[c].Plain, text)
		above := slices.Clone(g.above[c])
		if g.panelled && !atTop {
			above = above[:len(above)-1]
		}
		for i, old := range above {
			if !atTop && g.kindOf(old) == g.kindOf(text) {
				above[i] = ""
			}
		}
		g.above[c] = append(above, text)
	}
	g.panelled = true
}

// push ends the last heading of the same kind, since indents are not known. Headings that follow each other nest.
func (g *grid) push(label string, sized bool) {
	next := heading{label, g.kindOf(label)}
	if sized && next.kind == naming {
		next.kind = sizing
	}
	for i, old := range slices.Backward(g.headings) {
		if old.kind == next.kind && !g.opened {
			g.headings = g.headings[:i]
			break
		}
	}
	g.headings, g.opened, g.spent, g.named = append(g.headings, next), true, false, g.keptName(next)
	clear(g.carried)
}

// keptName is the name that still applies below a heading.
func (g *grid) keptName(next heading) string {
	if next.kind == naming || next.kind == sizing {
		return ""
	}
	return g.named
}

var quantity = pattern.MustCompile(`^[\d.]+(?: |$)`)

// timeUnit ends a heading above bare times.
var timeUnit = pattern.MustCompile(`(?i)\b(?:min|minutes|h|hours|days?|weeks?|months?|years)\)? $`)

var timeStub = pattern.MustCompile(`(?i)\b(?:min(?:ute)?s?|hours?|days?|weeks?|months?|years?)\b`)

// labelsOf gives a row of figures its labels. One that is only a time or a group takes the name of the row above.
func (g *grid) labelsOf(row table.Row) []string {
	for c, cell := range row.Cells[:g.width] {
		if when, _ := WhenIn(cell.Plain); cell.Plain == "" || c > 0 && c < g.width-1 && quantity.MatchString(cell.Plain) && when.Text == "" &&
			!g.isArm(cell.Plain) {
			continue
		}
		g.carried[c] = cell.Plain
		if _, isWhole := cell.Whole(); isWhole && timeStub.MatchString(g.Columns[c].Heading) {
			g.carried[c] = timeStub.FindString(g.Columns[c].Heading) + " " + cell.Plain
		}
		clear(g.carried[c+1:])
	}
	own := slices.DeleteFunc(slices.Clone(g.carried), func(label string) bool { return label == "" })
	if at := slices.IndexFunc(own, func(label string) bool { return g.kindOf(label) == naming }); at >= 0 {
		if last := len(g.headings) - 1; g.spent && last >= 0 && g.headings[last].kind == naming {
			g.headings = g.headings[:last]
		}
		g.named, g.spent = own[at], false
	} else if g.named != "" {
		own = append([]string{g.named}, own...)
	} else if len(own) > 0 && g.kindOf(own[0]) == timing {
		g.spent = true
	}
	g.opened = false
	return append(lists.Map(g.headings, func(h heading) string { return h.text }), own...)
}
