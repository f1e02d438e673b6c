package layout

import (
	"slices"
	"strings"

	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/schemas"
)

// reading is what has been read when a piece is met.
type reading struct {
	// section is the type of the last standard heading.
	section schemas.SectionType
	// size is that of the section's text, which may be smaller than the body's; 0 straight after a heading.
	size float64
	// previous is the last piece of the running text.
	previous *piece
	// annexed is set once a table or a caption has ended the references.
	annexed bool
}

// assignRoles decides what each piece is, from the one at start onwards.
func (p *paper) assignRoles(start int) {
	state := reading{section: schemas.SectionUnknown, size: p.size}
	for i := start; i < len(p.pieces); i++ {
		current := p.pieces[i]
		if state.section == schemas.SectionReferences && p.endsReferences(i) {
			state.section, state.size, state.annexed = schemas.SectionSupplementary, p.size, true
		}
		if state.annexed && current.role == undecided && document.IsCaption(current.text) {
			current.role = caption
		}
		if current.role != undecided {
			continue
		}
		if state.section != schemas.SectionReferences && p.startsUntitledReferences(i) {
			current = &piece{role: heading, text: document.ReferencesTitle, lines: current.lines[:1], stack: current.stack}
			p.pieces = slices.Insert(p.pieces, i, current)
		} else if current.role = p.roleOf(i, state); current.role == paragraph || current.role == reference {
			current = p.splitRunIn(i, state)
		}
		switch current.role {
		case heading:
			if section := document.StandardHeading(current.text); section != schemas.SectionUnknown || state.section == schemas.SectionReferences {
				state.section = section
			}
			state.size, state.previous = 0, current
		case paragraph, reference:
			if state.size == 0 {
				state.size = current.size()
			}
			state.previous = current
		default:
		}
	}
}

func (p *paper) roleOf(i int, state reading) role {
	current := p.pieces[i]
	size := current.size()
	switch {
	case p.isBelowText(current):
		return footnote
	case strings.HasPrefix(current.text, "©") || strings.HasPrefix(current.text, "Copyright ©"):
		return footnote
	case document.IsBody(state.section) && state.size != 0 && p.isBoxed(i):
		return sidebar
	case p.isInMargin(current):
		return sidebar
	case p.isHeading(i, state):
		return heading
	case state.section == schemas.SectionReferences:
		if state.size == 0 || sameSize(size, state.size) || max(size/state.size, state.size/size) < largestText && current.stack.isRunning() && !p.atFoot(i) {
			return reference
		}
	case p.isEquation(current):
		return equation
	case p.isStray(current, state):
		return figureText
	case sameSize(size, p.size) && (current.page() > imprintPages || !document.IsImprint(current.text) || !p.atFoot(i)):
		return paragraph
	case state.size == 0 && size > smallestProse*p.size && current.box.Top > state.previous.box.Top && glyph.Overlap(current.box, state.previous.stack.column) > 0:
		return paragraph
	case sameSize(size, state.size) && !sameSize(size, p.size), p.isSetOff(i, state):
		return paragraph
	}
	if state.annexed {
		return paragraph // Notes and legends are set in any size.
	}
	if size < p.size && p.atFoot(i) {
		return footnote
	}
	return sidebar
}
