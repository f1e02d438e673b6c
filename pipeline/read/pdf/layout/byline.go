package layout

import (
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
)

// townAndCountry matches an address's last line, such as "San Remo, Italy", but not a name and its degree.
var townAndCountry = pattern.MustCompile(`^[\pL .'-]+, (?:[A-Z]{2}, )?(?:\p{Lu}\p{Ll}{3,}|USA|UK)\.?$`)

// bylineReader gathers the lines that name the authors: the first that is mostly names, and others in its type.
type bylineReader struct {
	first *lines.Line
	parts []string
	// amongAddresses is set once an address has come in the byline's own type. Place names look like people's.
	amongAddresses bool
	// underAddress is set once an address has come in any type.
	underAddress bool
}

// byline returns the authors that the candidate pieces name.
func (p *paper) byline(title *piece, candidates []*piece) []string {
	var b bylineReader
	for _, current := range candidates {
		if current.role != undecided || b.first == nil && (current.size() < smallestText*p.size || document.IsImprint(current.text) || isMarginal(current, title)) {
			continue
		}
		for i := range current.lines {
			b.parts = append(b.parts, b.read(current, i))
		}
	}
	found, _ := document.SplitNames(p.words.Join(b.parts))
	var authors []string
	for _, name := range found {
		authors = lists.AppendNew(authors, name)
	}
	return authors
}

// read returns what a line adds to the byline: only a separator, if it is no part of it.
func (b *bylineReader) read(current *piece, i int) string {
	const separator = ","
	line := current.lines[i]
	text := line.Unmarked(separator + " ")
	names, others := document.SplitNames(text)
	oneName := len(names) == 1 && !strings.Contains(strings.TrimRight(text, ", *"), separator)
	b.underAddress = b.underAddress || b.first != nil && len(names) == 0 && others > 0
	switch {
	case b.underAddress && townAndCountry.MatchString(text):
		return separator
	case b.first == nil && (len(names) == 0 || len(names) < others):
		return separator
	case b.first == nil:
		b.first = line
	case !sameSize(line.Size, b.first.Size) || line.Face != b.first.Face:
		return separator
	case others > 1 && (len(names) <= others || text == line.Text), others > 0 && strings.HasPrefix(text, separator):
		b.amongAddresses = true
		return separator
	case b.amongAddresses && (!oneName || others > 0 ||
		i > 0 && !strings.Contains(text, "@") && line.Box.Width() > current.stack.column.Width()/2), len(names) == 0 && (i == 0 || len(strings.Fields(text)) > 2):
		return separator
	}
	// A name may be broken across lines, but not after a line that holds only one, nor at a piece's end.
	if oneName || i == len(current.lines)-1 && len(strings.Fields(text[strings.LastIndexAny(text, ",;")+1:])) != 1 {
		return text + separator
	}
	return text
}

// isMarginal reports whether a piece stands in smaller type beside the title's column.
func isMarginal(current, title *piece) bool {
	const largest = 0.45 // of the title's size
	return current.page() == title.page() && glyph.Overlap(current.box, title.box) < 0 && current.size() < largest*title.size()
}

// isByline reports whether a piece opens with several names. One alone could be a title in title case.
func isByline(current *piece) bool {
	if current.role != undecided {
		return false
	}
	names, others := document.SplitNames(current.first().Unmarked(", "))
	return len(names) > 2*others+1
}
