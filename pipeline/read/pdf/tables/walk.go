package tables

import (
	"math"
	"slices"

	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/read/pdf/glyph"
)

// direction is the sign of a step in y.
type direction int

const (
	down direction = 1
	up   direction = -1
)

// proseWords is the fewest words in a full line of a narrow column.
const proseWords = 5

// Gaps that end a table, in ems.
const (
	widestGap = 3.5
	// widestGapAfterRule is more than any cell's padding.
	widestGapAfterRule = 1.7
)

// isProse reports whether a phrase could be a line of running text.
func (s *sheet) isProse(p *phrase) bool {
	return len(p.words) >= proseWords && p.box.Width() > 0.24*min(s.page.Width, s.page.Height) && !p.isMostlyNumbers()
}

// isTabular reports whether a line is divided into cells, and not into columns of prose or by loose justification.
func (s *sheet) isTabular(l line) bool {
	wide, prose := 0, 0
	for i, p := range l.phrases {
		if i > 0 && (p.box.Left-l.phrases[i-1].box.Right > 1.2*l.size || isNumeric(p.text()) ||
			s.rules.divide(span{l.phrases[i-1].box.Right - 1, p.box.Left + 1}, p.box.MidY())) {
			wide++
		}
		if s.isProse(p) {
			prose++
		}
	}
	return wide > 0 && prose < len(l.phrases) || len(l.phrases[len(l.phrases)-1].splitNumbers()) > 2
}

// walker gathers a table's lines, away from its caption.
type walker struct {
	*sheet
	extent span
	way    direction
	lines  []line
	// sizes are those of the tabular lines so far, and lastTabular counts the lines up to the latest.
	sizes       []float64
	lastTabular int
}

// walk returns the table that starts at a height and fills an extent, or nil.
func (s *sheet) walk(extent span, from float64, way direction) *region {
	w := walker{sheet: s, extent: extent, way: way}
	ahead := s.free(extent.grow(-1), from, s.page.Height)
	if way == up {
		ahead = s.free(extent.grow(-1), 0, from)
		slices.Reverse(ahead)
	}
	edge := from
	for i, l := range ahead {
		if w.stopsAt(l, ahead[i+1:], edge) {
			break
		}
		w.lines = append(w.lines, l)
		if s.isTabular(l) {
			w.sizes, w.lastTabular = append(w.sizes, l.size), len(w.lines)
		}
		_, edge = w.edges(l)
	}
	if len(w.sizes) == 0 {
		return nil
	}
	w.trim()
	return w.region()
}

// edges returns the side of a line that the walk meets first, and the other.
func (w *walker) edges(l line) (near, far float64) {
	near, far = l.y-glyph.Ascent*l.size, l.y+glyph.Descent*l.size
	if w.way == up {
		return far, near
	}
	return near, far
}

// rulesBetween returns the heights of the full rules between two others, in the order of the walk.
func (w *walker) rulesBetween(from, to float64) []float64 {
	heights := w.rules.across(w.extent, min(from, to), max(from, to))
	if w.way == up {
		slices.Reverse(heights)
	}
	return heights
}

// stopsAt reports whether the table ends before a line. Edge is where the last one ended.
func (w *walker) stopsAt(l line, beyond []line, edge float64) bool {
	if l.opensCaption() && (!w.isTabular(l) || len(l.phrases) <= 2) || w.sticksOut(l) || w.passesTaken(edge, l.y) {
		return true
	}
	near, _ := w.edges(l)
	gap := (near - edge) * float64(w.way)
	if len(w.lines) == 0 {
		return gap > (widestGap+1.5)*l.size
	}
	last := w.lines[len(w.lines)-1]
	if len(w.sizes) == 0 {
		// A table may open with a title or a heading over its columns, but not with a paragraph.
		return gap > widestGap*l.size || len(w.lines) >= 3 && w.isProse(last.phrases[0]) && len(w.rulesBetween(w.lines[0].y-2*l.size, l.y)) == 0
	}
	size := median(w.sizes)
	if len(w.sizes) >= 3 && l.size > 1.09*size && (!w.isTabular(l) || slices.ContainsFunc(l.phrases, w.isProse)) {
		return true
	}
	if w.isFramed(last, l) {
		return false
	}
	if len(w.sizes) >= 3 && w.isColumnsOfProse(l) && !slices.ContainsFunc(w.lines, w.hasProseCell) {
		return true
	}
	crossed := w.rulesBetween(last.box.MidY(), l.box.MidY())
	if len(crossed) > 0 && len(w.sizes) >= 2 {
		return math.Abs(near-crossed[len(crossed)-1]) > widestGapAfterRule*size || gap > widestGap*size || !w.resumes(l, beyond, size)
	}
	return gap > widestGap*size || len(w.lines)-w.lastTabular >= 3 && w.isParagraph(append(slices.Clone(w.lines[len(w.lines)-3:]), l))
}

func (w *walker) hasProseCell(l line) bool { return slices.ContainsFunc(l.phrases[1:], w.isProse) }

func (w *walker) isColumnsOfProse(l line) bool { return w.isProse(l.phrases[0]) && w.hasProseCell(l) }

// sticksOut reports whether a line has prose that runs on beyond the table's sides.
func (w *walker) sticksOut(l line) bool {
	return slices.ContainsFunc(l.phrases, func(p *phrase) bool {
		return p.span().width()-p.span().overlap(w.extent) > 2*p.size && len(p.words) >= proseWords
	})
}

// passesTaken reports whether another table stands between two heights.
func (w *walker) passesTaken(from, to float64) bool {
	return slices.ContainsFunc(w.phrases, func(p *phrase) bool {
		return p.taken && (p.y-from)*(p.y-to) < 0 && p.span().overlap(w.extent) > p.size
	})
}

// isFramed reports whether an inner vertical rule runs past both lines.
func (w *walker) isFramed(a, b line) bool {
	inner := w.extent.grow(-2 * a.size)
	return slices.ContainsFunc(between(w.rules.vertical, inner.left, inner.right), func(v rule) bool {
		return v.holds(a.box.MidY()) && v.holds(b.box.MidY())
	})
}

// resumes reports whether the table goes on after a full rule, which may well have been its last.
func (w *walker) resumes(l line, beyond []line, size float64) bool {
	// Headings within a table, and the top of a tall row, take a few lines at most.
	const mostLines, mostProse = 8, 3
	previous, prose := l, 0
	for i, next := range append([]line{l}, beyond[:min(len(beyond), mostLines)]...) {
		hasProse := slices.ContainsFunc(next.phrases, w.isProse)
		switch {
		case next.opensCaption(), math.Abs(next.y-previous.y) > 3*size:
			return false
		case w.isTabular(next):
			return math.Abs(next.size-size) < 0.2*size && (prose == 0 && !hasProse || w.isAligned(next))
		case i == 0 && len(w.sizes) > 2 && noteOpening.MatchString(next.text()), hasProse && (prose == mostProse || next.size < 0.93*size):
			return false
		case w.way == up && len(w.rulesBetween(next.box.Top, next.box.Top-size)) > 0:
			return math.Abs(next.size-size) < 0.1*size // A header that is set too tightly to look tabular.
		case hasProse:
			prose++
		}
		previous = next
	}
	return false
}

// isAligned reports whether a line has a cell, after its first, in line with an earlier one.
func (w *walker) isAligned(l line) bool {
	for _, earlier := range w.lines {
		for _, q := range earlier.phrases[1:] {
			if slices.ContainsFunc(l.phrases[1:], func(p *phrase) bool {
				return isInLine(p, q) || !w.isProse(p) && isValue(p.text()) && p.span().overlap(q.span()) > 0
			}) {
				return true
			}
		}
	}
	return false
}

// isParagraph reports whether lines of prose run through the table's columns.
func (w *walker) isParagraph(lines []line) bool {
	return !slices.ContainsFunc(lines[:len(lines)-1], func(l line) bool { return !w.runsThrough(l) })
}

// runsThrough reports whether a line has prose that covers a gutter of most of the tabular lines.
func (w *walker) runsThrough(l line) bool {
	for _, p := range l.phrases {
		if len(p.words) < proseWords {
			continue
		}
		crossed := 0
		for _, earlier := range w.lines[:w.lastTabular] {
			for i, q := range earlier.phrases[1:] {
				if p.box.Left < earlier.phrases[i].box.Right && p.box.Right > q.box.Left+q.size {
					crossed++
					break
				}
			}
		}
		if 2*crossed >= len(w.sizes) {
			return true
		}
	}
	return false
}

// noteOpening is how a table's notes tend to begin.
var noteOpening = pattern.MustCompile(`^(?:[*∗†‡§¶#^¹²³⁴]|(?i:notes?|abbreviations?|sources?|fonte|nota|legend|key)\b[.:]|(?i:doi)\b|https?:|\(?(?i:continued|table \S+ continue))`)

// trim ends the table at its last tabular line, or at the wrapped lines that belong to it.
func (w *walker) trim() {
	size := median(w.sizes)
	// Two columns of prose, or a note and its mark, can pass for a row of two cells.
	for w.lastTabular > 2 && w.isStray(w.lastTabular-1, size) {
		w.lastTabular--
		for w.lastTabular > 1 && !w.isTabular(w.lines[w.lastTabular-1]) {
			w.lastTabular--
		}
	}
	end := w.lastTabular
	for ; end < len(w.lines); end++ {
		last, l := w.lines[end-1], w.lines[end]
		if w.isFramed(last, l) {
			continue
		}
		closed := len(w.rulesBetween(l.y, w.lines[len(w.lines)-1].y+float64(w.way)*2.2*size)) > 0
		ruledOff := len(w.rulesBetween(last.box.MidY(), l.box.MidY())) > 0
		if ruledOff && w.way == down || noteOpening.MatchString(l.text()) || l.size < 0.92*size && l.box.Left < w.extent.left+3*size ||
			w.runsThrough(l) && w.way == down || !closed && math.Abs(l.y-last.y) > 1.5*size {
			break
		}
	}
	// Walking up from a caption, notes come first.
	start := 0
	for i := 0; w.way == up && i+1 < end && !w.isTabular(w.lines[i]); i++ {
		if len(w.rulesBetween(w.lines[i].box.MidY(), w.lines[i+1].box.MidY())) > 0 {
			start = i + 1
		}
	}
	w.lines = w.lines[start:end]
}

// isStray reports whether the line at an index only looks tabular.
func (w *walker) isStray(index int, size float64) bool {
	l := w.lines[index]
	if len(l.phrases) > 3 || w.isFramed(l, l) {
		return false
	}
	if w.runsThrough(l) && !isNumeric(l.phrases[len(l.phrases)-1].text()) {
		return true
	}
	// A running foot.
	return math.Abs(l.y-w.lines[index-1].y) > 2.5*size && l.y > 0.9*w.page.Height && math.Abs(l.size-size) > 0.1
}

func (w *walker) region() *region {
	if w.way == up {
		slices.Reverse(w.lines)
	}
	r := &region{lines: w.lines, box: boxOf(w.lines), size: median(w.sizes)}
	r.extent = w.extent
	outer := w.rules.across(w.extent, r.box.Top-widestGapAfterRule*r.size, r.box.Bottom+widestGapAfterRule*r.size)
	if len(outer) > 0 {
		r.box = r.box.Union(glyph.Box{Left: w.extent.left, Top: outer[0], Right: w.extent.right, Bottom: outer[len(outer)-1]})
	}
	if len(w.lines) < 2 {
		return nil
	}
	if r.grid = newGrid(w.lines, w.rules, spanOf(r.box), r.size); len(r.grid.columns) < 2 {
		return nil
	}
	return r
}
