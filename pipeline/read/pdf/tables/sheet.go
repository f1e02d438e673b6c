package tables

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/inline"
)

// Distances in ems.
const (
	// wordGap parts two words.
	wordGap = 0.18
	// phraseGap is wider than a space in a typewriter font, and narrower than nearly any gutter.
	phraseGap = 0.68
	// scriptShift is the furthest that a super- or subscript stands off its baseline.
	scriptShift = 0.6
	// sameBaseline is how far the baselines of one line may differ.
	sameBaseline = 0.3
)

// sheet is a page being searched.
type sheet struct {
	page glyph.Page
	// phrases are ordered by baseline.
	phrases []*phrase
	rules   rules
	// filler marks the glyphs that make leaders and dotted rules.
	filler []bool
	words  document.Vocabulary
}

// line is the phrases that share a baseline, left to right.
type line struct {
	phrases []*phrase
	box     glyph.Box
	y, size float64
}

func newSheet(page glyph.Page) *sheet {
	s := &sheet{page: page}
	var typed []glyph.Box
	s.filler, typed = findFillers(page)
	s.rules = mergeRules(slices.Concat(page.Rules, typed))
	words := splitWords(page.Glyphs, s.filler)
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(a.box.Left, b.box.Left) })
	var growing []*phrase
	for _, w := range words {
		// Words come left to right, so a phrase that ended well before this one is complete.
		growing = slices.DeleteFunc(growing, func(p *phrase) bool { return w.box.Left-p.box.Right > 2*p.size })
		p := s.phraseBefore(w, growing)
		if p == nil {
			p = &phrase{page: &s.page}
			growing, s.phrases = append(growing, p), append(s.phrases, p)
		}
		p.add(w)
	}
	slices.SortStableFunc(s.phrases, func(a, b *phrase) int { return cmp.Compare(a.y, b.y) })
	return s
}

// findFillers marks long runs of dots or dashes, and returns those that are as long as rules.
func findFillers(page glyph.Page) (filler []bool, rules []glyph.Box) {
	const shortestRun = 6
	glyphs := page.Glyphs
	filler = make([]bool, len(glyphs))
	var end int
	for start := 0; start < len(glyphs); start = end {
		first := &glyphs[start]
		end = start + 1
		for end < len(glyphs) && glyphs[end].Rune == first.Rune && glyphs[end].Y == first.Y &&
			math.Abs(glyphs[end].Box.Left-glyphs[end-1].Box.Right) < phraseGap*first.Size {
			end++
		}
		if end-start < shortestRun || !strings.ContainsRune("._-–—…·─=", first.Rune) {
			continue
		}
		for i := start; i < end; i++ {
			filler[i] = true
		}
		alone := start == 0 || math.Abs(glyphs[start-1].Y-first.Y) > 0.1 || glyphs[start-1].Size != first.Size
		if run := first.Box.Union(glyphs[end-1].Box); alone && run.Width() > page.Width/10 {
			rules = append(rules, glyph.Box{Left: run.Left, Top: first.Y, Right: run.Right, Bottom: first.Y})
		}
	}
	return filler, rules
}

// onOneLine allows the smaller of two texts to be a super- or subscript.
func onOneLine(y1, size1, y2, size2 float64) bool {
	small, large := min(size1, size2), max(size1, size2)
	if small < 0.9*large {
		return math.Abs(y1-y2) <= scriptShift*large
	}
	return math.Abs(y1-y2) <= sameBaseline*large
}

// phraseBefore returns the phrase that the word carries on, or nil.
func (s *sheet) phraseBefore(w word, candidates []*phrase) *phrase {
	var best *phrase
	for _, p := range candidates {
		if !onOneLine(p.y, p.size, w.y, w.size) || w.box.Left-p.box.Right > p.reach()*max(p.size, w.size) {
			continue
		}
		if best == nil || math.Abs(p.y-w.y) < math.Abs(best.y-w.y) {
			best = p
		}
	}
	if best != nil && s.rules.divide(span{best.box.Right, w.box.Left}.grow(0.5), w.box.MidY()) {
		return nil
	}
	return best
}

func (l line) text() string { return inline.Text(glyphsOf(l.phrases...)) }

// linesOf groups phrases, ordered by baseline, into lines.
func linesOf(phrases []*phrase) []line {
	var lines []line
	for _, p := range phrases {
		if n := len(lines); n == 0 || !lines[n-1].accepts(p) {
			lines = append(lines, line{})
		}
		l := &lines[len(lines)-1]
		l.phrases, l.box = append(l.phrases, p), l.box.Union(p.box)
		if size := p.usualSize(); size > 1.1*l.size {
			l.y, l.size = p.y, size
		}
	}
	for i := range lines {
		l := &lines[i]
		slices.SortStableFunc(l.phrases, func(a, b *phrase) int { return cmp.Compare(a.box.Left, b.box.Left) })
		l.size = median(lists.Map(l.phrases, (*phrase).usualSize))
	}
	return lines
}

func (l line) accepts(p *phrase) bool {
	return onOneLine(l.y, l.size, p.y, p.size) &&
		!slices.ContainsFunc(l.phrases, func(other *phrase) bool { return other.span().overlap(p.span()) > p.size })
}

// free returns the lines of untaken phrases that reach into the extent, with their middles between two heights.
func (s *sheet) free(extent span, top, bottom float64) []line {
	var phrases []*phrase
	for _, p := range s.phrases {
		if y := p.box.MidY(); !p.taken && y > top && y < bottom && p.span().overlap(extent) > 0 {
			phrases = append(phrases, p)
		}
	}
	return linesOf(phrases)
}

func take(lines []line) {
	for _, l := range lines {
		for _, p := range l.phrases {
			p.taken = true
		}
	}
}

func boxOf(lines []line) glyph.Box {
	var box glyph.Box
	for _, l := range lines {
		box = box.Union(l.box)
	}
	return box
}

// vocabulary is the page's words, for mending hyphens.
func (s *sheet) vocabulary() document.Vocabulary {
	if s.words == nil {
		texts := lists.Map(s.phrases, (*phrase).text)
		// Phrases are not in reading order, so a cut word must not hide the start of the next.
		s.words = document.NewVocabulary(slices.DeleteFunc(texts, func(text string) bool { return strings.HasSuffix(text, "-") }))
	}
	return s.words
}

func (s *sheet) paragraph(lines []line) string {
	return s.vocabulary().Join(lists.Map(lines, line.text))
}

// median sorts its argument. It is zero for no values.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}
