package note

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// finding is some paragraphs and the passages that they are about.
type finding struct {
	text []string
	// reason is the innocent one, of a query.
	reason   string
	passages []passage
	// check is empty for an analyst's own words.
	check schemas.Check
}

// offer replaces our words for why something is no error, which mean nothing to an author.
const offer = "A simple explanation is possible: "

var innocentReason = strings.NewReplacer("This is not counted as an error, because ", offer, "This is only a question, because ", offer)

// findingsOf gives a check, and then the others that fail for its cause, each with its own arithmetic.
func (d *draft) findingsOf(check schemas.Check) []finding {
	of := func(check schemas.Check) finding {
		result, reason, _ := strings.Cut(innocentReason.Replace(check.Result), " "+offer)
		if other := check.Against; other.PaperID != "" {
			result += " That paper is “" + other.Name() + "”"
			result = wording.Join(", which has ", result, other.Value) + "."
		}
		own := schemas.Place{Location: check.Location, Quote: check.Quote, Marks: check.Marks}
		return finding{[]string{result}, reason, d.passages(check.ID, own, check.Places), check}
	}
	findings := []finding{of(check)}
	for _, other := range d.record.VerificationChecks {
		if !check.Covers(other) || !slices.ContainsFunc(check.Places, func(p schemas.Place) bool { return p.Role == schemas.PlaceSameCause && p.IsOf(other) }) {
			continue
		}
		f := of(other)
		findings[0].passages = slices.DeleteFunc(findings[0].passages, func(at passage) bool {
			return at.role == schemas.PlaceSameCause && len(f.passages) > 0 && at.cited() == f.passages[0].cited()
		})
		findings = append(findings, f)
	}
	return findings
}

// brief does without the quotes.
func (f finding) brief() string {
	if len(f.passages) == 0 {
		return strings.Join(f.text, " ")
	}
	return wording.Join(": ", wording.Capitalised(f.passages[0].place), cmp.Or(strings.Join(f.text, " "), f.check.Reported, f.passages[0].quote))
}

func (f finding) isSaidIn(other finding) bool {
	return f.check.Concern && strings.Contains(other.check.Result, f.check.Result)
}

// sharesNumber reports whether two checks fault the same stretch of one passage.
func (f finding) sharesNumber(other finding) bool {
	a, b := f.check, other.check
	return !a.Concern && a.Quote == b.Quote && a.Location.BlockID == b.Location.BlockID && slices.ContainsFunc(a.Marks, func(m schemas.Mark) bool {
		return slices.ContainsFunc(b.Marks, func(n schemas.Mark) bool { return m[0] < n[1] && n[0] < m[1] })
	})
}

// passage is the paper's own words and where they stand. A row that is withheld has only its place.
type passage struct {
	place, quote string
	role         schemas.PlaceRole
	unverified   bool
}

func (p passage) cited() string {
	if p.quote == "" {
		return sentence(labelled("See ", p.place))
	}
	place := p.place
	if p.unverified {
		place = wording.Join("; ", place, "wording not verified")
	}
	return "“" + p.quote + "”" + bracketed(place)
}

func bracketed(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

// passages are an item's own and its further ones.
func (d *draft) passages(id string, own schemas.Place, further []schemas.Place) []passage {
	all := []passage{d.passage(id, own)}
	for i, place := range further {
		all = append(all, d.passage(schemas.PlaceID(id, i), place))
	}
	return slices.DeleteFunc(all, func(p passage) bool { return p.cited() == "" })
}

func (d *draft) passage(id string, place schemas.Place) passage {
	anchor, at := d.audit.Anchors[id], place.Location
	name := wording.Shorten(at.Table, view.SectionLength)
	switch {
	case len(anchor.Passages) > 0 && d.audit.Paper != nil && d.audit.Paper.Blocks[anchor.Passages[0].Block].SectionType == schemas.SectionAbstract:
		name = "abstract" // Its own headings are those of the body too.
	case name == "" && at.Section != "":
		name = "section “" + wording.Shorten(at.Section, view.SectionLength) + "”"
		name = wording.Join(", ", name, labelled("paragraph ", view.Optional(schemas.OptionalInt(at.Paragraph))))
	}
	if strings.Contains(place.Quote, at.Row) {
		at.Row = ""
	}
	return passage{
		place: wording.Join(", ", at.File, labelled("page ", view.Optional(at.Page)), name, view.Cell(at)), quote: wording.OneLine(cellsOf(place)),
		role: place.Role, unverified: anchor.Match != schemas.MatchVerified,
	}
}

// cellsOf shows where a row's cells end. Of a long row it keeps the label and the cells that are marked.
func cellsOf(place schemas.Place) string {
	const longestWholeRow = 6
	cells, start := strings.Split(place.Quote, "\t"), 0
	for i, cell := range cells {
		isMarked := slices.ContainsFunc(place.Marks, func(m schemas.Mark) bool { return m[0] < start+len(cell) && start < m[1] })
		if start += len(cell) + 1; i > 0 && !isMarked && len(place.Marks) > 0 && len(cells) > longestWholeRow {
			cells[i] = "…"
		}
	}
	return wording.Join(" · ", slices.CompactFunc(cells, func(a, b string) bool { return a == "…" && b == a })...)
}
