package paper

import (
	"cmp"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// quote is the paper's own words, where they stand, and whether we found them there.
type quote struct {
	// Text is empty for an item that gives only a place.
	Text string
	// Runs are the text, cut at its marks.
	Runs []run
	// Place is the page with the table or section, and Cell the row and column. brief does without the section.
	Place, Cell, brief string
	// Href opens the source at the passage. It is empty when there is none to open.
	Href     string
	Verified bool
	// Status says in words how the quote was matched.
	Status     string
	OCR        bool
	Unreadable bool
}

var matchWording = map[schemas.Match]string{
	schemas.MatchVerified:    "Quote verified",
	schemas.MatchApproximate: "Not verified: the paper's wording differs",
	schemas.MatchNotFound:    "Not verified: not found in the extracted text",
	schemas.MatchNotChecked:  "Not verified: the text was not at hand",
}

func (v *viewer) quote(id, text string, location schemas.Location) quote {
	anchor := v.anchors[id]
	q := quote{Text: text, Runs: markedRuns(text, v.quoted[id].Marks), Cell: view.Cell(location), Unreadable: strings.ContainsRune(text, schemas.Unreadable)}
	page := cmp.Or(anchor.Page, location.Page)
	if marked := v.marked(id); len(marked) > 0 {
		page = v.Audit.Paper.Blocks[marked[0].Block].PageAt(marked[0].Start)
	}
	if page != 0 {
		q.Place = "p. " + view.Optional(page)
	}
	q.Place = wording.Join(", ", location.File, q.Place)
	// An abstract's own headings are those of the body too.
	if passages := anchor.Passages; len(passages) > 0 && v.Audit.Paper != nil {
		if block := &v.Audit.Paper.Blocks[passages[0].Block]; block.SectionType == schemas.SectionAbstract && len(block.SectionPath) > 1 {
			location.Section = block.SectionPath[0] + ": " + location.Section
		}
	}
	q.brief = wording.Join(", ", q.Place, wording.Shorten(location.Table, view.SectionLength))
	q.Place = wording.Join(", ", q.Place, view.Section(location))
	if text != "" {
		q.Verified = anchor.Match == schemas.MatchVerified
		q.Status = matchWording[cmp.Or(anchor.Match, schemas.MatchNotChecked)]
	}
	passages := v.passages(id)
	for _, passage := range passages {
		q.OCR = q.OCR || v.Audit.Paper.Blocks[passage.Block].OCR
	}
	switch {
	case len(passages) > 0:
		q.Href = view.SourceFile + "#" + id
		q.Place = cmp.Or(q.Place, "In the text")
	default:
		q.Href = v.pdfPageLink(location.File, int(page))
	}
	return q
}

// placeBriefly leaves only the page and the table, if there is either.
func (q *quote) placeBriefly() { q.Place, q.Cell = cmp.Or(q.brief, q.Place), "" }

// markedRuns cuts a quote at its marks, and shows where its cells end.
func markedRuns(text string, marks []schemas.Mark) []run {
	var within []mark
	for _, m := range marks {
		if m.Within(strings.TrimSuffix(text, schemas.CutMark)) {
			within = append(within, mark{span: span{m[0], m[1]}})
		}
	}
	runs := runsOf(text, span{0, len(text)}, within)
	lists.Edit(&runs, func(r *run) { r.Text = strings.ReplaceAll(r.Text, "\t", " | ") })
	return runs
}

// marked are the stretches of the paper in which an item's statistic stands, if that is known.
func (v *viewer) marked(id string) []schemas.Passage {
	q, known := v.quoted[id]
	if !known {
		return nil
	}
	return schemas.Anchor{Passages: v.passages(id)}.Marked(v.Audit.Paper, *q.Quote, q.Marks)
}

// passages are the stretches of text that an item quotes, without white space at their
// ends, which in a table belongs to no cell. Short of the full text, they add up to a short quote.
func (v *viewer) passages(id string) []schemas.Passage {
	if v.Audit.Paper == nil {
		return nil
	}
	var trimmed []schemas.Passage
	room := schemas.ShortQuoteBytes
	for _, passage := range v.anchors[id].Passages {
		whole := v.Audit.Paper.Blocks[passage.Block].Text[passage.Start:passage.End]
		text := strings.TrimLeft(whole, " \t\n")
		passage.Start += len(whole) - len(text)
		if !v.FullText {
			text, room = text[:schemas.ShortLength(text, room)], max(0, room-len(text))
		}
		if passage.End = passage.Start + len(strings.TrimRight(text, " \t\n")); passage.Start < passage.End {
			trimmed = append(trimmed, passage)
		}
	}
	return trimmed
}
