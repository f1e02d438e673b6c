package layout

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/lines"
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
	bullet    = pattern.MustCompile(`^(?:[•●○◦▪■□►▶➢✓∙·\x{E000}-\x{F8FF}]|[-–—*\x{FFFD}] \pL)`)
	listLabel = pattern.MustCompile(`^(?:\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\)|\d{1,2}\.|[a-h]\.) \S`)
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

// boundary is the evidence for a break between two lines.
type boundary struct {
	// ended: the upper line ends a sentence. short: it ends early.
	ended, short bool
	// spaced: there is extra space between them. indented: the lower line is.
	spaced, indented bool
}

// startsPiece reports whether a line starts something new, in a stack with that usual pitch.
func startsPiece(open *piece, line *lines.Line, pitch float64) bool {
	above := open.last()
	b := boundary{
		ended:    prose.EndsSentence(above.Text) || strings.HasSuffix(above.Text, ":"),
		short:    endsEarly(open, line),
		spaced:   line.Baseline-above.Baseline > pitch+paragraphSpace*line.Size,
		indented: line.Box.Left > above.Box.Left+leastIndent*line.Size,
	}
	switch {
	case b.startsItem(open, line):
		return true
	case words.StartsLower(line.Text):
		return b.spaced && b.short
	case b.bordersHeading(open, line):
		return true
	case b.ended:
		return b.short || b.spaced || b.indented && !isListItem(open.first().Text) || leadOf(line).isLabel()
	}
	const loneShare = 0.6 // of the column: a lone line that is no longer stands by itself
	lone := len(open.lines) == 1 && above.Box.Width() < loneShare*open.stack.column.Width() && len(line.Glyphs) >= fullLine
	return b.short && (b.spaced || b.indented && !isCentred(above, open.stack) || lone)
}

// startsItem reports whether a line opens an item of a list, or a numbered heading.
func (b boundary) startsItem(open *piece, line *lines.Line) bool {
	inList := isListItem(open.first().Text)
	if bullet.MatchString(line.Text) {
		// A dash may also open a line in the middle of a sentence.
		return b.ended || b.short || inList || strings.IndexAny(line.Text, "-–*") != 0
	}
	number, _ := document.SplitNumbering(line.Text)
	return (listLabel.MatchString(line.Text) || isDotted(number)) && (b.ended || b.short || b.spaced || inList && line.Box.Left < open.last().Box.Left-1)
}

// bordersHeading reports whether a heading ends above the line, or starts with it.
func (b boundary) bordersHeading(open *piece, line *lines.Line) bool {
	above := open.last()
	if len(open.lines) == 1 && !words.StartsLower(above.Text) && (b.short || above.Face != line.Face) &&
		document.StandardHeading(above.Text) != schemas.SectionUnknown {
		return true
	}
	if b.short && len(open.lines) <= 2 && words.IsCapitals(open.first().Text) && words.IsCapitals(above.Text) && !words.IsCapitals(line.Text) {
		return true
	}
	return changesFace(above, line) && (b.ended || b.short || b.spaced || len(open.lines) < tallestHeading && open.first().Share(line.Face) < 1-mostly)
}

// isDotted reports whether a heading's number is like "2.1", which no list has.
func isDotted(number string) bool { return strings.Contains(number, ".") }

// endsEarly reports whether the next line's first word would have fitted on the piece's last line.
func endsEarly(p *piece, next *lines.Line) bool {
	return p.stack.column.Right-p.last().Box.Right > next.FirstWordWidth()+next.Size
}

func changesFace(above, line *lines.Line) bool {
	if above.Face == line.Face || above.LastFace() == line.Face {
		return false
	}
	keepToTheirFaces := above.Share(line.Face) < 1-mostly && above.Share(above.Face) > 0.5 || line.Share(above.Face) < 1-mostly
	return keepToTheirFaces && (above.Share(above.Face) > mostly || line.Share(line.Face) > mostly)
}

// isCentred reports whether a short line stands in the middle of its column or of its page.
func isCentred(line *lines.Line, s *stack) bool {
	within := func(left, right float64) bool {
		return line.Box.Left-left > 2*line.Size && math.Abs(line.Box.MidX()-(left+right)/2) < line.Size/2
	}
	return within(s.column.Left, s.column.Right) || s.column == s.box && within(line.Sheet.Width/4, line.Sheet.Width*3/4)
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
