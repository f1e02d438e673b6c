package docx

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// noteID has "footnote" or "endnote" for its kind.
type noteID struct{ kind, id string }

func notesByID(parts []*node) map[noteID]*node {
	notes := map[noteID]*node{}
	for _, part := range parts {
		for _, note := range part.Elements() {
			notes[noteID{note.Name, note.Attr("id")}] = note
		}
	}
	return notes
}

// note follows a reference to a note. Only a note that standing text refers to is read, so a deleted one stays unread.
// A footnote's mark is left out, since it would run into a number before it.
func (r *reader) note(reference *node, t *text) {
	id := noteID{strings.TrimSuffix(reference.Name, "Reference"), reference.Attr("id")}
	note := r.notes[id]
	delete(r.notes, id)
	switch {
	case note == nil:
	case id.kind == "endnote":
		r.endnotes = append(r.endnotes, note)
		t.add(span{text: strconv.Itoa(len(r.endnotes)), raised: true, cites: true})
	default:
		t.aside = append(t.aside, r.noteText(note)...)
	}
}

func (r *reader) noteText(note *node) (read []paragraph) {
	outer, inCells, newSheet := r.fields, r.inCells, r.newSheet
	r.fields, r.inCells = nil, 0
	all := r.flow(note)
	r.fields, r.inCells, r.newSheet = outer, inCells, newSheet
	isTable := func(p paragraph) bool { return p.Rows != nil }
	read = append(read, textPart(schemas.KindMetadata, schemas.BlockFootnote, joined(slices.DeleteFunc(slices.Clone(all), isTable))))
	return append(read, slices.DeleteFunc(all, func(p paragraph) bool { return !isTable(p) })...)
}

// withEndnotes adds the endnotes. They are the list of references if that has a heading and nothing under it.
func (r *reader) withEndnotes(paragraphs []paragraph) []paragraph {
	if len(r.endnotes) == 0 || len(paragraphs) == 0 {
		return paragraphs
	}
	areReferences := document.StandardHeading(paragraphs[len(paragraphs)-1].Text) == schemas.SectionReferences
	if !areReferences {
		paragraphs = append(paragraphs, heading("Notes"))
	}
	for i, note := range r.endnotes {
		read := r.noteText(note)
		if read[0].Text = strconv.Itoa(i+1) + ". " + read[0].Text; areReferences {
			read[0].ContentKind, read[0].Role = schemas.KindReference, ""
		}
		paragraphs = append(paragraphs, read...)
	}
	return paragraphs
}
