package tables

import (
	"math"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
)

// takeNotes gives a table the small print beneath it.
func (s *sheet) takeNotes(r *region) {
	limit := s.page.Height
	overCaption := len(r.caption) > 0 && r.caption[0].y > r.lines[len(r.lines)-1].y
	if overCaption {
		limit = r.caption[0].box.Top
	}
	for _, l := range s.free(spanOf(r.box).grow(-1), boxOf(r.lines).Bottom-r.size/4, limit) {
		if !overCaption && (l.opensCaption() || !s.isNote(r, l)) {
			break
		}
		r.notes = append(r.notes, l)
	}
	take(r.notes)
}

func (s *sheet) isNote(r *region, l line) bool {
	marked := noteOpening.MatchString(l.text())
	// Notes may be wider than a narrow table, but do not reach into the next column.
	for _, p := range l.phrases[1:] {
		if s.isProse(p) && s.isGutter(l.phrases[0], p) {
			return false
		}
	}
	if len(r.notes) > 0 {
		last := r.notes[len(r.notes)-1]
		pitch := l.y - last.y
		if marked {
			return l.size < 1.15*r.size && pitch < 3.3*l.size
		}
		breaksOff := !prose.EndsSentence(last.text()) && words.StartsLower(l.text())
		// A manuscript's notes are double-spaced, so only an unfinished sentence shows that one goes on.
		unfinished := pitch < 3.3*l.size && s.isProse(last.phrases[0]) && last.box.Width() > 0.55*s.page.Width && breaksOff
		return l.size < 1.05*last.size+0.1 && (pitch < 1.7*l.size || unfinished)
	}
	gap := l.box.Top - r.box.Bottom
	if marked {
		return gap < 2.5*r.size
	}
	if prose := s.proseSize(); prose > 0 && l.size > prose-0.25 {
		// Only closeness tells a note from running text of the same size.
		return gap < 0.7*r.size && l.size < 1.05*r.size
	}
	return gap < 1.8*r.size && l.size < 1.15*r.size
}

// proseSize is the font size of the page's running text, or 0 if it has too little.
func (s *sheet) proseSize() float64 {
	const fewestLines = 10
	var sizes []float64
	for _, p := range s.phrases {
		if !p.taken && s.isProse(p) {
			sizes = append(sizes, p.usualSize())
		}
	}
	if len(sizes) < fewestLines {
		return 0
	}
	return median(sizes)
}

// splitNotes parts lines into paragraphs: at a mark, or after a line that stops short.
func splitNotes(lines []line) [][]line {
	right := boxOf(lines).Right
	var notes [][]line
	for i, l := range lines {
		if i == 0 || opensNote(lines[i-1], l, right) {
			notes = append(notes, nil)
		}
		notes[len(notes)-1] = append(notes[len(notes)-1], l)
	}
	return notes
}

func opensNote(last, l line, right float64) bool {
	room := right - last.box.Right
	if words.StartsLower(l.text()) && !prose.EndsSentence(last.text()) && !noteOpening.MatchString(l.text()) {
		return false
	}
	return room > l.phrases[0].words[0].box.Width()+2*l.size || strings.HasPrefix(l.text(), "^") || math.Abs(l.size-last.size) > 0.5 ||
		noteOpening.MatchString(l.text()) && prose.EndsSentence(last.text())
}
