package schemas

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Quotation points into a record at the quote of an item, or of one of its further places.
type Quotation struct {
	// ID is the item's, or a [PlaceID]. Pointer is the JSON pointer of the item or the place.
	ID, Pointer     string
	IsPlace         bool
	Location        *Location
	Quote           *string
	Marks           []Mark
	Working, Inputs []KeyValue
}

// PlaceID names the place at an index of an item's places: V3-1 is the first of V3.
func PlaceID(itemID string, index int) string { return itemID + "-" + strconv.Itoa(index+1) }

// Quotations lists everything that can quote the paper, in the order of the file.
func (r *Record) Quotations() []Quotation {
	all := make([]Quotation, 0, len(r.Methodology.Signals)+len(r.Concepts)+len(r.Evidence)+len(r.Claims)+len(r.Issues)+len(r.VerificationChecks))
	add := func(list string, index int, q Quotation, places ...Place) {
		q.Pointer = list + "/" + strconv.Itoa(index)
		all = append(all, q)
		for i := range places {
			all = append(all, Quotation{
				ID: PlaceID(q.ID, i), Pointer: q.Pointer + "/places/" + strconv.Itoa(i), IsPlace: true,
				Location: &places[i].Location, Quote: &places[i].Quote, Marks: places[i].Marks,
			})
		}
	}
	for i := range r.Methodology.Signals {
		m := &r.Methodology.Signals[i]
		add("/methodology/signals", i, Quotation{ID: m.ID, Location: &m.Location, Quote: &m.Quote})
	}
	for i := range r.Concepts {
		k := &r.Concepts[i]
		add("/concepts", i, Quotation{ID: k.ID, Location: &k.Location, Quote: &k.Quote})
	}
	for i := range r.Evidence {
		e := &r.Evidence[i]
		add("/evidence", i, Quotation{ID: e.ID, Location: &e.Location, Quote: &e.Quote})
	}
	for i := range r.Claims {
		c := &r.Claims[i]
		add("/claims", i, Quotation{ID: c.ID, Location: &c.Location, Quote: &c.Quote})
	}
	for i := range r.Issues {
		issue := &r.Issues[i]
		add("/issues", i, Quotation{ID: issue.ID, Location: &issue.Location, Quote: &issue.Quote}, issue.Places...)
	}
	for i := range r.VerificationChecks {
		v := &r.VerificationChecks[i]
		add("/verification_checks", i, Quotation{ID: v.ID, Location: &v.Location, Quote: &v.Quote, Marks: v.Marks, Working: v.Working, Inputs: v.Inputs}, v.Places...)
	}
	return all
}

// CutLabels cuts down the paper's words that stand beside a quote: the names of its table, row and column, and the working.
// Beside a hidden quote only the table's name is left. Each field goes to set, with its JSON pointer.
func (q Quotation) CutLabels(hidden bool, set func(pointer string, field *string, value string)) {
	cut := func(name string, field *string, whenHidden string) {
		if hidden {
			set(q.Pointer+name, field, whenHidden)
		} else {
			set(q.Pointer+name, field, ShortLabel(*field))
		}
	}
	cut("/location/table", &q.Location.Table, ShortLabel(q.Location.Table))
	cut("/location/row", &q.Location.Row, "")
	cut("/location/column", &q.Location.Column, "")
	for i, input := range q.Inputs {
		if hidden && q.Location.File != "" && (input.Label == "row" || input.Label == "column") {
			cut("/inputs/"+strconv.Itoa(i)+"/value", &q.Inputs[i].Value, "withheld")
		}
	}
	for i := range q.Working {
		step := "/working/" + strconv.Itoa(i)
		cut(step+"/label", &q.Working[i].Label, "withheld")
		cut(step+"/value", &q.Working[i].Value, "")
	}
}

// Bare is a location without the names that it takes from a table.
func (l Location) Bare() Location {
	return Location{File: l.File, Page: l.Page, Section: l.Section, BlockID: l.BlockID, Paragraph: l.Paragraph}
}

// MoveTo places a location where its quote was found. The names of a table, row and column stay only if they can be true there.
func (l *Location) MoveTo(paper *Paper, passage Passage) {
	block := &paper.Blocks[passage.Block]
	found := block.LocationAt(passage.Start)
	if block.BlockID == l.BlockID || block.ContentKind == KindTable {
		found.Table, found.Row, found.Column = l.Table, l.Row, l.Column
	}
	*l = found
}

// Within reports whether a mark is a stretch of whole characters of a quote.
func (m Mark) Within(quote string) bool {
	isBoundary := func(at int) bool { return at == len(quote) || utf8.RuneStart(quote[at]) }
	return 0 <= m[0] && m[0] < m[1] && m[1] <= len(quote) && isBoundary(m[0]) && isBoundary(m[1])
}

// Marked gives the stretches of the paper that a quote's marks stand for. It has none where the paper differs by a byte.
func (a Anchor) Marked(paper *Paper, quote string, marks []Mark) (marked []Passage) {
	if len(a.Passages) == 0 {
		return nil
	}
	const space = " \t\n"
	first, indent := a.Passages[0], len(quote)-len(strings.TrimLeft(quote, space))
	for _, mark := range marks {
		if !mark.Within(quote) {
			continue
		}
		end := mark[0] + len(strings.TrimRight(quote[mark[0]:mark[1]], space))
		start := end - len(strings.TrimLeft(quote[mark[0]:end], space))
		if start < end && strings.HasPrefix(paper.Blocks[first.Block].Text[first.Start:first.End], quote[indent:end]) {
			marked = append(marked, Passage{Block: first.Block, Start: first.Start + start - indent, End: first.Start + end - indent})
		}
	}
	return marked
}
