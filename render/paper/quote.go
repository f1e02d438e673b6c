package paper

import (
	"cmp"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// quote is the paper's own words, where they stand, and whether we found them there.
type quote struct {
	// Text is empty for an item that gives only a place.
	Text  string
	Place string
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
	q := quote{Text: strings.ReplaceAll(text, "\t", " | "), Unreadable: strings.ContainsRune(text, schemas.Unreadable)}
	page := cmp.Or(anchor.Page, location.Page)
	if page != 0 {
		q.Place = "p. " + view.Optional(page)
	}
	q.Place = wording.Join(", ", q.Place, wording.Shorten(location.Section, view.SectionLength))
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
	case page != 0 && v.PDF != nil:
		q.Href = pdfPageLink(int(page))
	}
	return q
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
