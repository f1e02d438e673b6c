package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
	"paperaudit/schemas"
)

const (
	longestRunIn = 18 // words
	// leastLeadGap, in ems, and leadGapRatio, to the line's other spaces, tell the gap after a run-in heading.
	leastLeadGap, leadGapRatio = 0.45, 1.4
)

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
		case line.GapBefore(i) > max(leastLeadGap, leadGapRatio*nextSpace(line, i)):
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

// splitRunIn makes a heading of the words that open the piece at i, if they are one.
// It returns the piece that then stands at i.
func (p *paper) splitRunIn(i int, state reading) *piece {
	whole := p.pieces[i]
	if before := state.previous; before != nil && before.role == paragraph && !prose.EndsSentence(before.text) && !endsEarly(before, whole.first()) {
		return whole
	}
	line, found := 0, leadOf(whole.first())
	if found.end == 0 && len(whole.lines) > 1 && whole.first().Face != p.face && leadOf(whole.lines[1]).face == whole.first().Face {
		line, found = 1, leadOf(whole.lines[1])
	}
	if found.end == 0 || found.face == p.face && sameSize(whole.size(), p.size) {
		return whole
	}
	// Plain words before a bold label are the end of the text, as in "We thank all. Funding: ...".
	if !found.face.Bold && !found.face.Italic && lines.FaceOf(whole.lines[line].Glyphs[found.end]).Bold {
		return whole
	}
	head, tail := p.splitAt(whole, line, found.end)
	if !couldBeHeading(head) || tail.text == "" || !p.isRunIn(head, tail, found, state) {
		return whole
	}
	head.role, head.runIn = heading, true
	p.pieces = slices.Replace(p.pieces, i, i+1, head, tail)
	return head
}

func (p *paper) isRunIn(head, tail *piece, found lead, state reading) bool {
	section := document.StandardHeading(head.text)
	first, _ := utf8.DecodeRuneInString(tail.text)
	if section != schemas.SectionUnknown && !document.IsBody(section) && (found.stop != 0 || unicode.IsUpper(first)) {
		return section != schemas.SectionSupplementary || !document.IsBody(state.section) || state.section == schemas.SectionConclusion
	}
	if state.section == schemas.SectionReferences || words.StartsLower(tail.text) ||
		len(strings.Fields(head.text)) > longestRunIn || document.IsCaption(head.text) {
		return false
	}
	if _, marked := p.bookmark(head); marked {
		return true
	}
	number, title := document.SplitNumbering(head.text)
	if isDotted(number) {
		return found.stop != 0
	}
	// "S. aureus" ends in a full stop too.
	words := strings.Fields(title)
	return number == "" && found.stop != 0 && found.stop != ':' && len(words[len(words)-1]) > 3 && (found.stop != ' ' || unicode.IsUpper(first))
}
