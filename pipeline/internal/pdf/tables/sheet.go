package tables

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/document"
	"paperaudit/pipeline/internal/glyph"
	"paperaudit/pipeline/internal/pdf/inline"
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

// word is a range of the page's glyphs.
type word struct {
	start, end int
	box        glyph.Box
	// y and size are those of its largest glyph.
	y, size float64
}

// phrase is a run of words on one baseline: a line of prose, or of one cell.
type phrase struct {
	words   []word
	box     glyph.Box
	y, size float64
	page    *glyph.Page
	// taken is set once the phrase belongs to a table.
	taken  bool
	cached string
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
		for end < len(glyphs) && glyphs[end].Rune == first.Rune && glyphs[end].Y == first.Y && math.Abs(glyphs[end].Box.Left-glyphs[end-1].Box.Right) < phraseGap*first.Size {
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

func splitWords(glyphs []glyph.Glyph, filler []bool) []word {
	var words []word
	for i := range glyphs {
		g := &glyphs[i]
		if g.Turns != 0 || filler[i] {
			continue
		}
		if n := len(words); n > 0 && words[n-1].end == i {
			w := &words[n-1]
			size := max(w.size, g.Size)
			gap := g.Box.Left - w.box.Right
			if gap < wordGap*size && gap > -size && (!g.SpaceBefore || gap < 0) && onOneLine(w.y, w.size, g.Y, g.Size) {
				w.end, w.box = i+1, w.box.Union(g.Box)
				if g.Size > w.size {
					w.y, w.size = g.Y, g.Size
				}
				continue
			}
		}
		words = append(words, word{start: i, end: i + 1, box: g.Box, y: g.Y, size: g.Size})
	}
	return words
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

// reach is the widest gap, in ems, over which the phrase goes on. A caption's number may stand well off.
func (p *phrase) reach() float64 {
	const labelGap = 1.5
	if p.words[len(p.words)-1].end-p.words[0].start == len("table") && strings.EqualFold(strings.ReplaceAll(inline.Text(glyphsOf(p)), " ", ""), "table") {
		return labelGap
	}
	return phraseGap
}

func (p *phrase) add(w word) {
	p.words, p.box = append(p.words, w), p.box.Union(w.box)
	if w.size > p.size {
		p.y, p.size = w.y, w.size
	}
}

func (p *phrase) span() span { return spanOf(p.box) }

// slice is the phrase that some of this one's words make.
func (p *phrase) slice(from, to int) *phrase {
	part := &phrase{page: p.page}
	for _, w := range p.words[from:to] {
		part.add(w)
	}
	return part
}

// font is that of the phrase's last word, since a label or a mark may come first.
func (p *phrase) font() glyph.Font {
	w := p.words[len(p.words)-1]
	if font := p.page.Glyphs[(w.start+w.end-1)/2].Font; font != nil {
		return *font
	}
	return glyph.Font{}
}

// usualSize is the size of most of the phrase, where size is that of its largest glyph.
func (p *phrase) usualSize() float64 {
	sizes := make([]float64, len(p.words))
	for i, w := range p.words {
		sizes[i] = w.size
	}
	return median(sizes)
}

func (p *phrase) text() string {
	if p.cached == "" {
		p.cached = inline.Cell(glyphsOf(p))
	}
	return p.cached
}

func glyphsOf(phrases ...*phrase) []glyph.Glyph {
	count := 0
	for _, p := range phrases {
		for _, w := range p.words {
			count += w.end - w.start
		}
	}
	glyphs := make([]glyph.Glyph, 0, count)
	for _, p := range phrases {
		for _, w := range p.words {
			glyphs = append(glyphs, p.page.Glyphs[w.start:w.end]...)
		}
	}
	return glyphs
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
		sizes := make([]float64, len(l.phrases))
		for j, p := range l.phrases {
			sizes[j] = p.usualSize()
		}
		l.size = median(sizes)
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
		texts := make([]string, len(s.phrases))
		for i, p := range s.phrases {
			texts[i] = p.text()
		}
		// Phrases are not in reading order, so a cut word must not hide the start of the next.
		s.words = document.NewVocabulary(slices.DeleteFunc(texts, func(text string) bool { return strings.HasSuffix(text, "-") }))
	}
	return s.words
}

func (s *sheet) paragraph(lines []line) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text()
	}
	return s.vocabulary().Join(texts)
}

// median sorts its argument. It is zero for no values.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}
