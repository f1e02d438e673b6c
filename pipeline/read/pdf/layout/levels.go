package layout

import (
	"math"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/lines"
	"paperaudit/schemas"
)

// style is how a heading looks. Headings of one style are of one level.
type style struct {
	face                     lines.Face
	size                     float64
	capitals, centred, runIn bool
}

func styleOf(h *piece) style {
	return style{h.first().Face, math.Round(h.size()*2) / 2, inCapitals(h), isCentred(h.first(), h.stack), h.runIn}
}

// outranks reports whether s is plainly more prominent than other.
func (s style) outranks(other style) bool {
	switch {
	case s.runIn != other.runIn:
		return other.runIn
	case s.capitals != other.capitals && s.face.Bold == other.face.Bold && math.Abs(s.size-other.size) <= 1.5:
		return s.capitals
	case s.size != other.size:
		return s.size > other.size
	case s.centred != other.centred:
		return s.centred
	case s.face.Bold != other.face.Bold:
		return s.face.Bold
	}
	return !s.face.Italic && other.face.Italic
}

func isMainSection(h *piece) bool {
	section := document.StandardHeading(h.text)
	return section != schemas.SectionUnknown && document.IsBody(section)
}

// assignLevels nests the headings, by their numbers, the PDF's outline and their styles, in that order of trust.
func (p *paper) assignLevels() {
	headings := lists.Filter(p.pieces, func(h *piece) bool { return h.role == heading })
	top, flat := p.topStyle(headings)
	known := p.levelsOfStyles(headings, top)
	var open []*piece
	for _, h := range headings {
		own := styleOf(h)
		number, _ := document.SplitNumbering(h.text)
		section := document.StandardHeading(h.text)
		inBackMatter := len(open) > 0 && !document.IsBody(document.StandardHeading(open[0].text))
		switch {
		case document.NumberingDepth(number) > 1, document.NumberingDepth(number) == 1 && !top.outranks(own):
			h.level = document.NumberingDepth(number)
		case section == schemas.SectionReferences,
			isMainSection(h) && !h.runIn && (inBackMatter && !top.outranks(own) || own.size >= top.size && own.face == top.face && own.capitals == top.capitals):
			h.level = 1
		case isOnlyOfItsType(h, headings):
			h.level = 1
		case len(open) == 1 && document.StandardHeading(open[0].text) == schemas.SectionReferences:
			h.level = 1
		case flat && !top.outranks(own) && section == schemas.SectionUnknown:
			h.level = 2
		case own == top || own.outranks(top):
			h.level = 1
		case !document.IsBody(section) && !inBackMatter && p.endsBody(h, headings):
			h.level = 1
		case known[own] > 0 && !inBackMatter:
			h.level = known[own]
		default:
			h.level = levelAmong(open, own)
		}
		if at := slices.Index(p.pieces, h); at > 0 && p.pieces[at-1].role == heading && section == schemas.SectionUnknown && number == "" {
			h.level = max(h.level, p.pieces[at-1].level+1) // No section is empty.
		}
		open = append(slices.DeleteFunc(open, func(other *piece) bool { return other.level >= h.level }), h)
	}
}

// isOnlyOfItsType reports whether a heading is the paper's one "Methods", "Results" or "Discussion", whatever it looks like.
func isOnlyOfItsType(h *piece, headings []*piece) bool {
	section := document.StandardHeading(h.text)
	return !h.runIn && slices.Contains([]schemas.SectionType{schemas.SectionMethods, schemas.SectionResults, schemas.SectionDiscussion}, section) &&
		!slices.ContainsFunc(headings, func(other *piece) bool {
			return other != h && document.HeadingType(other.text) == section && !styleOf(h).outranks(styleOf(other))
		})
}

// endsBody reports whether no main section follows a heading before the references.
func (p *paper) endsBody(h *piece, headings []*piece) bool {
	for _, later := range headings[slices.Index(headings, h):] {
		if isMainSection(later) {
			return false
		}
		if document.StandardHeading(later.text) == schemas.SectionReferences {
			break
		}
	}
	return true
}

// levelAmong makes a heading the sibling of an open one in its style, or else the child of the last that it does not outrank.
func levelAmong(open []*piece, own style) int {
	for _, other := range open {
		if style := styleOf(other); style == own || own.outranks(style) {
			return other.level
		}
	}
	if len(open) == 0 {
		return 1
	}
	return open[len(open)-1].level + 1
}

// topStyle is the style of the main sections. It is flat if subheadings have it too, as in many manuscripts.
func (p *paper) topStyle(headings []*piece) (top style, flat bool) {
	candidates := lists.Filter(headings, isMainSection)
	if len(candidates) == 0 {
		candidates = headings
	}
	for i, h := range candidates {
		if own := styleOf(h); i == 0 || own.outranks(top) {
			top = own
		}
	}
	for i := 1; i < len(p.pieces); i++ {
		first, second := p.pieces[i-1], p.pieces[i]
		if first.role == heading && second.role == heading && isMainSection(first) && !isMainSection(second) &&
			!top.outranks(styleOf(second)) && styleOf(second).face == top.face {
			flat = true
		}
	}
	// Nor do papers without numbers put other main sections between their methods and their results.
	index := func(section schemas.SectionType) int {
		return slices.IndexFunc(headings, func(h *piece) bool { return document.StandardHeading(h.text) == section })
	}
	if methods, results := index(schemas.SectionMethods), index(schemas.SectionResults); methods >= 0 && results > methods {
		flat = flat || slices.ContainsFunc(headings[methods+1:results], func(h *piece) bool { return styleOf(h) == top })
	}
	return top, flat
}

// levelsOfStyles learns the level of each style from the headings that are numbered or in the outline.
func (p *paper) levelsOfStyles(headings []*piece, top style) map[style]int {
	topDepth := -1
	for _, h := range headings {
		if mark, marked := p.bookmark(h); marked && styleOf(h) == top {
			topDepth = mark.Depth
			break
		}
	}
	levels := map[style]int{}
	for _, h := range headings {
		number, _ := document.SplitNumbering(h.text)
		level := document.NumberingDepth(number)
		if mark, marked := p.bookmark(h); level == 0 && marked && topDepth >= 0 {
			level = mark.Depth - topDepth + 1
		}
		if own := styleOf(h); level > 1 && levels[own] == 0 {
			levels[own] = level
		}
	}
	return levels
}
