// Package note drafts a referee's note from an audit, in Markdown, for the paper's authors to read.
//
// Everything is composed as plain text and escaped as it is written, so neither a paper nor a record can add markup.
package note

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/paper"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// draft is one note in the making.
type draft struct {
	audit  *schemas.Audit
	record *schemas.Record
	checks map[string]schemas.Check
	quoted map[string]schemas.Quotation
	strings.Builder
}

// Draft writes the note of an audited paper. It quotes no more than the paper's page would.
func Draft(in paper.Input) string {
	audit, record := in.Audit, in.ShownRecord()
	d := &draft{audit: audit, record: record, checks: map[string]schemas.Check{}, quoted: map[string]schemas.Quotation{}}
	for _, q := range record.Quotations() {
		d.quoted[q.ID] = q
	}
	for _, check := range record.VerificationChecks {
		d.checks[check.ID] = check
	}
	header, points := record.Bibliographic, d.points()
	d.WriteString("# Referee’s note: " + literal(wording.Shorten(header.Title, view.TitleLength)) + "\n")
	d.paragraph("", wording.Join(", ", view.ShortAuthors(header.Authors), header.Venue, view.Optional(header.Year), labelled("doi:", header.DOI)))
	d.paragraph("", d.authorship())

	d.heading("The study")
	d.WriteString("\n")
	for _, line := range d.study() {
		fmt.Fprintf(d, "- **%s:** %s\n", line.Label, literal(line.Value))
	}
	d.heading("Assessment")
	for _, text := range d.assessment(points) {
		d.paragraph("", text)
	}

	majors := d.section("Major points", points, major, 0)
	d.section("Minor points", points, minor, majors)
	d.section("Questions to the authors", points, question, 0)

	d.heading("What was not checked")
	if !d.audit.IsByRules() {
		d.paragraph("", "This lists what the program did not check.")
	}
	d.WriteString("\n")
	for _, text := range d.unchecked(in) {
		d.WriteString("- " + literal(text) + "\n")
	}
	return view.Printable(d.String())
}

func literal(text string) string { return prose.Literal(wording.OneLine(view.Printable(text))) }

// labelled is empty for an empty value.
func labelled(label, value string) string {
	if value == "" {
		return ""
	}
	return label + value
}

func (d *draft) heading(title string) { d.WriteString("\n## " + title + "\n") }

// paragraph writes nothing for an empty text.
func (d *draft) paragraph(prefix, text string) {
	if text = literal(text); text != "" {
		d.WriteString("\n" + prefix + text + "\n")
	}
}

// section numbers the points of one class on from the last number, and returns its own last.
func (d *draft) section(title string, points []*point, of class, number int) int {
	points = slices.DeleteFunc(slices.Clone(points), func(p *point) bool { return p.class != of })
	if len(points) > 0 {
		d.heading(title)
	}
	for _, p := range points {
		number++
		marker := fmt.Sprintf("%d. ", number)
		d.WriteString("\n" + marker + "**" + literal(sentence(p.heading())) + "**\n")
		d.body(p, strings.Repeat(" ", len(marker)))
	}
	return number
}

// Past these numbers, a point's findings are listed without their quotes, and a finding's passages by their places alone.
const mostQuotedFindings, mostQuotedPassages = 5, 3

func (d *draft) body(p *point, indent string) {
	said := map[string]bool{}
	isNew := func(text string) bool {
		defer func() { said[text] = true }()
		return !said[text]
	}
	for _, f := range lists.First(p.findings, mostQuotedFindings) {
		for _, text := range f.text {
			if isNew(text) {
				d.paragraph(indent, text)
			}
		}
		fresh := slices.DeleteFunc(slices.Clone(f.passages), func(at passage) bool { return !isNew(at.cited()) })
		for _, at := range lists.First(fresh, mostQuotedPassages) {
			d.paragraph(indent+"> ", at.cited())
		}
		if len(fresh) > mostQuotedPassages {
			others := slices.Compact(lists.Map(fresh[mostQuotedPassages:], func(at passage) string { return at.place }))
			d.paragraph(indent, sentence(labelled("See also ", wording.Join("; ", others...))))
		}
	}
	if len(p.findings) > mostQuotedFindings {
		d.paragraph(indent, "Likewise:")
		d.WriteString("\n")
		for _, f := range p.findings[mostQuotedFindings:] {
			d.WriteString(indent + "- " + literal(f.brief()) + "\n")
		}
	}
	closing := slices.Concat([]string{reasons(p.findings)}, p.impacts, p.requests)
	d.paragraph(indent, wording.Join(" ", slices.DeleteFunc(closing, func(text string) bool { return !isNew(text) })...))
	for _, reply := range p.replies {
		if isNew(reply) {
			d.paragraph(indent, reply)
		}
	}
}

// reasons offers each innocent reason once.
func reasons(findings []finding) string {
	var met []string
	for _, f := range findings {
		met = lists.AppendNew(met, f.reason)
	}
	return labelled(offer, wording.Join(" Or ", met...))
}

// sentence gives a text its full stop.
func sentence(text string) string {
	if text = strings.TrimSpace(text); text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return text
	}
	return text + "."
}
