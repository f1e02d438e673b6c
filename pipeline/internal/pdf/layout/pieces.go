package layout

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"paperaudit/pipeline/internal/document"
	"paperaudit/pipeline/internal/glyph"
	"paperaudit/pipeline/internal/pdf/lines"
	"paperaudit/schemas"
)

const (
	// leastIndent is in ems.
	leastIndent = 0.55
	// paragraphSpace is the least extra space between paragraphs, in ems.
	paragraphSpace = 0.25
	// mostly is the share of a line's letters that makes it all one face.
	mostly = 0.85
)

var (
	bullet    = regexp.MustCompile(`^(?:[•●○◦▪■□►▶➢✓∙·\x{E000}-\x{F8FF}]|[-–—*\x{FFFD}] \pL)`)
	listLabel = regexp.MustCompile(`^(?:\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\)|\d{1,2}\.|[a-h]\.) \S`)
)

func isListItem(text string) bool { return bullet.MatchString(text) || listLabel.MatchString(text) }

// cut parts a stack where a paragraph or a heading starts.
func (m measures) cut(s *stack) []*piece {
	pitches := []float64{}
	for i := 1; i < len(s.lines); i++ {
		pitches = append(pitches, s.lines[i].Baseline-s.lines[i-1].Baseline)
	}
	slices.Sort(pitches)
	var pieces []*piece
	for i, line := range s.lines {
		if i == 0 || startsPiece(pieces[len(pieces)-1], line, pitches[(len(pitches)-1)/3]) {
			pieces = append(pieces, &piece{stack: s})
		}
		pieces[len(pieces)-1].add(line)
	}
	return pieces
}

// startsPiece reports whether a line starts something new, in a stack with that usual pitch.
func startsPiece(open *piece, line *lines.Line, pitch float64) bool {
	above := open.last()
	ended := document.EndsSentence(above.Text) || strings.HasSuffix(above.Text, ":")
	short := endsEarly(open, line)
	lower := document.StartsLower(line.Text)
	spaced := line.Baseline-above.Baseline > pitch+paragraphSpace*line.Size
	indented := line.Box.Left > above.Box.Left+leastIndent*line.Size
	number, _ := document.SplitNumbering(line.Text)
	switch {
	case bullet.MatchString(line.Text) && (ended || short || isListItem(open.first().Text) || line.Text[0] > unicode.MaxASCII && !strings.HasPrefix(line.Text, "–")):
		return true
	case listLabel.MatchString(line.Text) || strings.Contains(number, "."):
		if ended || short || spaced || isListItem(open.first().Text) && line.Box.Left < above.Box.Left-1 {
			return true
		}
	case lower:
		return spaced && short
	}
	if len(open.lines) == 1 && document.StandardHeading(above.Text) != schemas.SectionUnknown && !document.StartsLower(above.Text) && (short || above.Face != line.Face) {
		return true
	}
	if short && len(open.lines) <= 2 && document.IsCapitals(above.Text) && !document.IsCapitals(line.Text) && document.IsCapitals(open.first().Text) {
		return true
	}
	if changesFace(above, line) && (ended || short || spaced || open.first().Share(line.Face) < 1-mostly && len(open.lines) <= 3) {
		return true
	}
	if ended {
		return short || spaced || indented && !isListItem(open.first().Text) || leadOf(line).isLabel()
	}
	return short && (spaced || indented && !isCentred(above, open.stack) || len(open.lines) == 1 && above.Box.Width() < 0.6*open.stack.column.Width() && len(line.Glyphs) >= fullLine)
}

// endsEarly reports whether the next line's first word would have fitted on the piece's last line.
func endsEarly(p *piece, next *lines.Line) bool {
	return p.stack.column.Right-p.last().Box.Right > next.FirstWordWidth()+next.Size
}

func changesFace(above, line *lines.Line) bool {
	return above.Face != line.Face && above.LastFace() != line.Face && (above.Share(line.Face) < 1-mostly && above.Share(above.Face) > 0.5 || line.Share(above.Face) < 1-mostly) &&
		(above.Share(above.Face) > mostly || line.Share(line.Face) > mostly)
}

func isCentred(line *lines.Line, s *stack) bool {
	left, right := line.Box.Left-s.column.Left, s.column.Right-line.Box.Right
	return left > 2*line.Size && left-right < line.Size && right-left < line.Size
}

// lead is the words that open a line in a face of their own.
type lead struct {
	// end is the index of the first glyph after it; 0 if the line has no lead.
	end  int
	face lines.Face
	// stop is the punctuation that closes it, or a space if a wide gap does, or 0.
	stop rune
}

func (l lead) isLabel() bool { return l.stop != 0 && (l.face.Bold || l.stop == ':') }

// leadOf finds where the face of a line's first letter gives way, at the start of a word.
func leadOf(line *lines.Line) lead {
	start := slices.IndexFunc(line.Glyphs, func(g glyph.Glyph) bool { return unicode.IsLetter(g.Rune) })
	if start < 0 {
		return lead{}
	}
	found := lead{face: lines.FaceOf(line.Glyphs[start])}
	for i := start + 2; i < len(line.Glyphs); i++ {
		g, before := line.Glyphs[i], line.Glyphs[i-1].Rune
		if lines.FaceOf(g) == found.face || !line.StartsWord(i) && before != '—' || strings.ContainsRune("|.:—–", g.Rune) {
			continue
		}
		// A symbol or a species name inside the lead does not end it.
		if resumes(line, i, found.face) && !strings.ContainsRune(".:", before) {
			continue
		}
		found.end = i
		switch {
		case strings.ContainsRune(".:?—–|", before):
			found.stop = before
		case line.GapBefore(i) > 0.45 && line.GapBefore(i) > 1.4*nextSpace(line, i):
			found.stop = ' '
		}
		break
	}
	return found
}

// resumes reports whether a bold face comes back soon after the glyph at i.
func resumes(line *lines.Line, i int, face lines.Face) bool {
	if other := lines.FaceOf(line.Glyphs[i]); face.Bold && other.Bold {
		return true
	}
	return !unicode.Is(unicode.Latin, line.Glyphs[i].Rune) && i+2 < len(line.Glyphs) && lines.FaceOf(line.Glyphs[i+2]) == face
}

// nextSpace is the width of the first space after the glyph at i, in ems.
func nextSpace(line *lines.Line, i int) float64 {
	for i++; i < len(line.Glyphs); i++ {
		if line.StartsWord(i) {
			return line.GapBefore(i)
		}
	}
	return 0
}

// splitAt cuts a piece before a glyph of one of its lines.
func (p *paper) splitAt(whole *piece, line, at int) (head, tail *piece) {
	head, tail = &piece{stack: whole.stack}, &piece{stack: whole.stack}
	for n, l := range whole.lines {
		switch {
		case n < line:
			head.add(l)
		case n > line || at == 0:
			tail.add(l)
		default:
			before, after := l.Cut(at)
			head.add(before)
			tail.add(after)
		}
	}
	head.text, tail.text = p.words.Join(head.texts()), p.words.Join(tail.texts())
	return head, tail
}
