// Package numbered lists the numbers of each sentence and table row in order, so that a result can be known again by the company that it keeps.
//
// Numbers that only name something (a table, a visit, a level of confidence) are kept apart as labels.
package numbered

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
)

// Line is a sentence or a table row with its numbers.
type Line struct {
	prose.Sentence
	Figures []Figure
	// Labels are the numbers that say of which time, study or model the line speaks.
	Labels []Label
	// Passage is set for a sentence, and Sheet and Row for a row.
	Passage *printed.Passage
	Sheet   *printed.Sheet
	Row     table.Row
}

// Label is a number that names something: "week" and "8".
type Label struct{ Of, Number string }

// Read lists the lines that have a figure, the sentences first.
func Read(s *printed.Statistics) (lines []*Line) {
	for _, in := range s.Passages {
		if in.Sheet == nil {
			line := &Line{Sentence: in.Sentence, Passage: in}
			line.add(in.Normal.Plain, in.Normal.DecimalComma, 0)
			lines = append(lines, line)
		}
	}
	for _, t := range s.Sheets {
		for _, row := range t.Rows {
			lines = append(lines, readRow(t, row))
		}
	}
	return slices.DeleteFunc(lines, func(l *Line) bool { return len(l.Figures) == 0 })
}

// FiguresIn lists the figures of a text in normal form.
func FiguresIn(text notation.Text) []Figure {
	var line Line
	line.add(text.Plain, text.DecimalComma, 0)
	return line.Figures
}

func readRow(t *printed.Sheet, row table.Row) *Line {
	line := &Line{Sentence: row.Sentence, Sheet: t, Row: row}
	for c, cell := range row.Cells {
		first := len(line.Figures)
		if line.add(cell.Plain, t.DecimalComma, c); c == 0 && row.Label != "" {
			line.Figures = nil
		}
		if first >= len(line.Figures) || c >= len(t.Columns) {
			continue
		}
		switch f, column := &line.Figures[first], t.Columns[c]; {
		case column.NamesP() && f.Value <= 1:
			f.Kind = pKind(cell.Plain[:f.Span.Start])
		case first > 0 && line.Figures[first-1].Column == c-1:
			isBounds := column.HoldsIntervals() && len(line.Figures)-first <= 2
			f.Tied = isBounds || strings.HasPrefix(cell.Plain, "(") || spreadHeading.In(cue.Split(column.Leaf))
		}
	}
	return line
}

var (
	spreadHeading = cue.Of(`^sd|se|sem|iqr|range|% $`)
	names         = words.Set(`table tables fig figs figure figures file appendix group groups arm study trial experiment model wave phase cohort type
		grade stage class version day days week weeks month months year visit session time level quartile tertile`)
	statistics = words.Set(`t f z r d mean median sd se sem`)
	periods    = words.Set(`min minute h hr hour day week wk month mo year yr`)
	duration   = words.Set(`at after and during within over first last until through the a`)
	// joiners may stand between a value and its spread, its bounds or its base.
	joiners = words.Set(`% sd se sem s d e ci cri iqr range to of out confidence credible interval interquartile standard deviation error 95 90 99 n`)
)

func (l *Line) add(plain string, decimalComma bool, column int) {
	text, previous := cue.Split(plain), -1
	for i, word := range text.Words {
		if !word.IsNumber() {
			continue
		}
		if of, isLabel := labelAt(text, i); isLabel {
			if of != "" {
				l.Labels = append(l.Labels, Label{of, word.Text})
			}
			continue
		}
		number, ok := notation.ParseNumber(word.Text, decimalComma)
		if !ok {
			continue
		}
		f := Figure{Number: number, Span: notation.Span{Start: word.Start, End: word.End}, Column: column, Next: text.At(i + 1)}
		if name := text.At(i - 1); statistics()[name] {
			f.Name = name
		}
		before := strings.TrimRight(plain[:word.Start], " £$€")
		if rest, dashed := strings.CutSuffix(before, "-"); dashed {
			rest = strings.TrimRight(rest, " ")
			if f.Negative = rest == "" || !strings.ContainsAny(rest[len(rest)-1:], "0123456789%/+"); f.Negative {
				f.Span.Start = len(before) - 1
			}
		}
		switch {
		case number.Value <= 1 && (text.At(i-1) == "p" || text.At(i-2) == "p" && strings.HasPrefix(text.At(i-1), "value")):
			f.Kind = pKind(plain[text.Words[i-1].End:word.Start])
		case f.Next == "%" && !strings.HasPrefix(plain[word.End:], ")"):
			f.Kind = Percent
		}
		f.Tied = previous >= 0 && !f.IsP() && !l.Figures[len(l.Figures)-1].IsP() && ties(text, previous, i)
		l.Figures, previous = append(l.Figures, f), i
	}
}

func pKind(before string) Kind {
	if strings.ContainsAny(before, "<≤") {
		return Limit
	} else if strings.ContainsAny(before, ">≥") {
		return Floor
	}
	return P
}

// labelAt tells a number that measures nothing, and what it names, if that can tell two results apart.
func labelAt(text cue.Text, i int) (of string, isLabel bool) {
	word, before, after := text.Words[i], text.At(i-1), text.At(i+1)
	lead, rest, gap := text.Raw[:word.Start], text.Raw[word.End:], "^"
	if i > 0 {
		gap = text.Gap(i)
	}
	level := text.At(i + 2)
	switch isWhole := !strings.Contains(word.Text, "."); {
	case after == "%" && (level == "ci" || level == "cis" || level == "confidence" || level == "cri" || level == "credible"):
		return "ci", true
	case !isWhole:
		return "", false
	case names()[before] && gap == " " && after != "%":
		return words.Singular(before), true
	case periods()[words.Singular(after)] && (duration()[before] || strings.HasPrefix(rest, "-")):
		return words.Singular(after), true
	case i > 0 && !text.Words[i-1].IsNumber() && before != "%" && (gap == "" || gap == "-"), strings.HasSuffix(lead, "^"):
		return "", true
	case len(word.Text) == len("2000") && word.Text > "1950" && word.Text < "2040" && !strings.Contains(gap, "="):
		return "", true
	}
	const digits = "0123456789,;- "
	return "", strings.HasSuffix(strings.TrimRight(lead, digits), "[") && strings.HasPrefix(strings.TrimLeft(rest, digits), "]")
}

func ties(text cue.Text, previous, at int) bool {
	gap := text.Raw[text.Words[previous].End:text.Words[at].Start]
	between := text.Words[previous+1 : at]
	// A comma after a share, a spread or the second of a pair goes on to the next of a list.
	endsItem := text.At(previous-1) == "vs" || strings.HasSuffix(strings.TrimSpace(text.Raw[:text.Words[previous].Start]), "±")
	if strings.Contains(gap, "%,") && text.At(at+1) == "%" || strings.TrimSpace(gap) == "," && endsItem {
		return false
	}
	closes := strings.Count(gap, ")")+strings.Count(gap, "]") > 0 && !strings.Contains(gap, "CI")
	return !closes && !slices.ContainsFunc(between, func(w cue.Word) bool { return !joiners()[w.Text] && !phrase.IsUnit(w.Text) })
}

// Has reports whether the line prints a number, however rounded.
func (l *Line) Has(number Figure) bool { return slices.ContainsFunc(l.Figures, number.Alike) }

// Gives is [Line.Has] without the figures that are too coarse to be the source of the number.
func (l *Line) Gives(number Figure) bool {
	return slices.ContainsFunc(l.Figures, func(f Figure) bool { return f.Alike(number) && (f.Unit <= number.Unit || f.Weight() >= 3) })
}

// Subject is the words that say what the line is about: for a row, its label and that of its group.
func (l *Line) Subject() string {
	if l.Sheet != nil {
		return l.Row.Group + " " + l.Row.Label
	}
	return l.Text
}

// Bundle is the run of tied figures that holds one: a mean with its SD, an estimate with its bounds, a count with its share.
func (l *Line) Bundle(i int) (from, to int) {
	for from = i; from > 0 && l.Figures[from].Tied; {
		from--
	}
	for to = i + 1; to < len(l.Figures) && l.Figures[to].Tied; {
		to++
	}
	return from, to
}
