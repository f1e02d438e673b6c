package diff

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// maxTextLength, in characters, is enough to know a sentence by, and short enough to quote from any paper.
const maxTextLength = 240

// brief is the start of a text, on one line. The cut falls between words if it can, so that no number loses digits.
func brief(text string) string {
	text = wording.OneLine(text)
	letters := []rune(text)
	if len(letters) <= maxTextLength {
		return text
	}
	text = string(letters[:maxTextLength])
	if gap := strings.LastIndexByte(text, ' '); gap > 0 {
		text = text[:gap]
	}
	return text + " …"
}

// mention matches the id of an item, with the mark of its dismissal, which is reported as such.
var mention = regexp.MustCompile(`\b[CDEIKMRSV][1-9][0-9]*\b(?:` + regexp.QuoteMeta(schemas.DismissedMark) + `|` + schemas.DismissedMarkInBrackets + `)?`)

// essence is a text without its spacing and the numbers of the items that it mentions.
func essence(text string) string {
	return mention.ReplaceAllString(wording.OneLine(text), "#")
}

func sameWords(a, b string) bool { return a == b || essence(a) == essence(b) }

func (c *comparison) reword(part, was, now string) {
	if !sameWords(was, now) {
		c.Reworded = append(c.Reworded, part)
	}
}

// proseParts are the parts of a record that are compared only as text, in no order.
var proseParts = []struct {
	name string
	of   func(*schemas.Record) []string
}{
	{"bibliographic details", func(r *schemas.Record) []string { return []string{fmt.Sprint(r.Bibliographic)} }},
	{"summary", func(r *schemas.Record) []string {
		return slices.Concat(r.Summary.ResearchQuestions, r.Summary.ArgumentOutline, []string{r.Summary.Contribution})
	}},
	{"methodology", func(r *schemas.Record) []string {
		m := r.Methodology
		return slices.Concat(m.Methods, m.TransparencyNotes, m.AcknowledgedLimitations, []string{m.Approach, m.Design, m.Scope},
			describe(m.DataSources, func(d schemas.DataSource) string { return d.Name + " " + d.Description }),
			describe(m.Signals, func(s schemas.Signal) string { return s.Topic + " " + s.Note + " " + s.Quote }))
	}},
	{"concepts", func(r *schemas.Record) []string {
		return describe(r.Concepts, func(k schemas.Concept) string { return fmt.Sprintln(k.Term, k.Definition, k.Origin, k.Quote, k.Notes) })
	}},
	{"evidence", func(r *schemas.Record) []string {
		return describe(r.Evidence, func(e schemas.Evidence) string { return fmt.Sprintln(e.Kind, e.Description, e.Quote, e.KeyValues) })
	}},
	{"evaluation frame", func(r *schemas.Record) []string { return []string{r.Assessment.EvaluationFrame} }},
	{"criteria", func(r *schemas.Record) []string {
		return describe(r.Assessment.Criteria, func(c schemas.Criterion) string { return fmt.Sprintln(c.ID, c.Dimension, c.Title, c.Remedy) })
	}},
	{"strengths", func(r *schemas.Record) []string { return r.Assessment.Strengths }},
	{"weaknesses", func(r *schemas.Record) []string { return r.Assessment.Weaknesses }},
	{"what would strengthen it", func(r *schemas.Record) []string { return r.Assessment.WouldStrengthen }},
	{"analyst's notes", func(r *schemas.Record) []string { return r.AnalystNotes }},
	{"external verification", func(r *schemas.Record) []string {
		return slices.Concat([]string{r.ExternalVerificationSummary},
			describe(r.ExternalSources, func(s schemas.ExternalSource) string { return s.Title + " " + s.URL }),
			describe(r.CitationChecks, func(c schemas.CitationCheck) string { return fmt.Sprintln(c.Reference, c.Attributed, c.Status, c.Note) }))
	}},
}

func (c *comparison) rewording() {
	for _, part := range proseParts {
		text := func(record *schemas.Record) string {
			return strings.Join(slices.Sorted(slices.Values(describe(part.of(record), essence))), "\n")
		}
		c.reword(part.name, text(&c.base.record), text(&c.head.record))
	}
	if c.base.showsOwnAbstract() && c.head.showsOwnAbstract() {
		c.reword("abstract", c.base.record.Summary.Abstract, c.head.record.Summary.Abstract)
	}
}

// showsOwnAbstract is false where the abstract is the paper's: the built-in analyst copies it, and excerpts withhold any analyst's copy.
func (a analysis) showsOwnAbstract() bool {
	return a.record.Provenance.Analyst.Kind != schemas.AnalystBuiltin && (!a.Excerpted || a.record.Summary.Abstract != "")
}

// dropQuotes keeps the quotes out of the comparison. It leaves the audit as it is.
func (a *analysis) dropQuotes() {
	r := &a.record
	r.Claims = without(r.Claims, func(c *schemas.Claim) *string { return &c.Quote })
	r.Issues = without(r.Issues, func(i *schemas.Issue) *string { return &i.Quote })
	r.Evidence = without(r.Evidence, func(e *schemas.Evidence) *string { return &e.Quote })
	r.Concepts = without(r.Concepts, func(k *schemas.Concept) *string { return &k.Quote })
	r.Methodology.Signals = without(r.Methodology.Signals, func(s *schemas.Signal) *string { return &s.Quote })
}

func without[T any](list []T, field func(*T) *string) []T {
	list = slices.Clone(list)
	for i := range list {
		*field(&list[i]) = ""
	}
	return list
}

func describe[T any](list []T, text func(T) string) []string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = text(item)
	}
	return texts
}
