package layout

import (
	"math"
	"slices"

	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
)

// stack is lines of one size that follow each other closely down a column.
type stack struct {
	lines []*lines.Line
	box   glyph.Box
	// column has the left and right edges of the column that the stack stands in.
	column glyph.Box
	pieces []*piece
}

func (s *stack) size() float64 { return s.lines[0].Size }

// isRunning reports whether the stack has a whole line of text, as labels do not.
func (s *stack) isRunning() bool {
	return slices.ContainsFunc(s.lines, func(line *lines.Line) bool { return len(line.Glyphs) >= fullLine })
}

// isBody reports whether the stack is surely the paper's running text.
func (m measures) isBody(s *stack) bool {
	return sameSize(s.size(), m.size) && s.isRunning() && slices.ContainsFunc(s.lines, func(line *lines.Line) bool { return line.Face == m.face })
}

// stack groups a sheet's lines, which are given from top to bottom.
func (m measures) stack(sheet []*lines.Line) []*stack {
	var stacks []*stack
	holder := make([]*stack, len(sheet))
	for i, line := range sheet {
		if above := lineAbove(sheet, i); above >= 0 && m.follows(holder[above], sheet[above], line) && !bridges(sheet[:i], above, line) {
			holder[i] = holder[above]
		} else {
			holder[i] = &stack{}
			stacks = append(stacks, holder[i])
		}
		holder[i].lines, holder[i].box = append(holder[i].lines, line), holder[i].box.Union(line.Box)
	}
	findColumns(stacks)
	return stacks
}

func (m measures) follows(s *stack, above, line *lines.Line) bool {
	widestPitch := max(1.6, 1.3*m.leading/m.size) * line.Size
	return s.lines[len(s.lines)-1] == above && sameSize(above.Size, line.Size) && line.Baseline-above.Baseline <= widestPitch
}

// bridges reports whether a line runs on under a second column of text.
func bridges(before []*lines.Line, above int, line *lines.Line) bool {
	for n := len(before) - 1; n >= 0 && line.Baseline-before[n].Baseline < 2*line.Size; n-- {
		other := before[n]
		if n != above && len(other.Glyphs) >= fullLine && len(before[above].Glyphs) >= fullLine && glyph.Overlap(other.Box, line.Box) > 0 &&
			glyph.Overlap(other.Box, before[above].Box) < 0 {
			return true
		}
	}
	return false
}

// findColumns gives a short stack the edges of the nearest tall one that it lines up with.
func findColumns(stacks []*stack) {
	const tall = 3 // lines
	talls := slices.DeleteFunc(slices.Clone(stacks), func(s *stack) bool { return len(s.lines) < tall || !s.isRunning() })
	for _, s := range stacks {
		s.column = s.box
		if len(s.lines) >= tall && s.isRunning() {
			continue
		}
		nearest := math.Inf(1)
		for _, other := range talls {
			distance := max(other.box.Top-s.box.Bottom, s.box.Top-other.box.Bottom+other.size())
			if glyph.Overlap(s.box, other.box) > 0.8*s.box.Width() && distance < nearest {
				nearest, s.column = distance, other.box.Union(s.box)
			}
		}
	}
}
