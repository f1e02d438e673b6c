// Package ground holds a record from a model to the paper and to our own
// arithmetic, in the ways that validation does not, and mends or prunes it.
package ground

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/checks/notation"
	"paperaudit/pipeline/internal/prose"
	"paperaudit/schemas"
)

// Numbers are those that an analyst may state as statistics: the paper's, and the results of our checks.
type Numbers struct{ printed, recomputed []float64 }

var anyNumber = regexp.MustCompile(notation.Signed)

// NumbersOf gathers them.
func NumbersOf(paper *schemas.Paper, checks []schemas.Check) Numbers {
	// Anyone may speak of the usual levels of significance.
	n := Numbers{printed: []float64{0.05}}
	for _, block := range paper.Blocks {
		n.printed = append(n.printed, sizesIn(block.Text)...)
	}
	for _, check := range checks {
		if n.recomputed = append(n.recomputed, sizesIn(check.Result)...); check.Recomputed != nil {
			n.recomputed = append(n.recomputed, *check.Recomputed)
		}
	}
	slices.Sort(n.printed)
	return n
}

func sizesIn(text string) (sizes []float64) {
	for _, printed := range anyNumber.FindAllString(notation.Normalise(text).Plain, -1) {
		number, _ := notation.ParseNumber(printed, false)
		for _, reading := range number.Readings() {
			sizes = append(sizes, max(reading.Value, -reading.Value))
		}
	}
	return sizes
}

func (n Numbers) prints(size float64) bool {
	_, found := slices.BinarySearch(n.printed, size)
	return found
}

func (n Numbers) has(number notation.Number) bool {
	number.Value = max(number.Value, -number.Value)
	return n.prints(number.Value) || slices.ContainsFunc(n.recomputed, number.Range().Contains)
}

// PrintsAll reports whether the paper has every number of the text.
func (n Numbers) PrintsAll(text string) bool {
	return !slices.ContainsFunc(sizesIn(text), func(size float64) bool { return !n.prints(size) })
}

var pValueAlone = regexp.MustCompile(`(?i)\bp(?:[ -]?values?)?(?: \pL+){0,3}? (0?\.\d+)`)

// Invented lists the statistics of a text, such as "p = .003", whose number is neither printed nor recomputed.
func (n Numbers) Invented(text string) (invented []string) {
	normal := notation.Normalise(strings.NewReplacer("*", "", `\`, "", "`", "").Replace(text))
	for _, term := range normal.Terms() {
		if term.Number.Unit > 0 && !term.Number.IsWhole() && !n.has(term.Number) {
			invented = append(invented, normal.Plain[term.Start:term.End])
		}
	}
	for _, match := range pValueAlone.FindAllStringSubmatch(normal.Plain, -1) {
		if number, ok := notation.ParseNumber(match[1], false); ok && !n.has(number) && len(invented) == 0 {
			invented = append(invented, match[0])
		}
	}
	return invented
}

// Without returns the text less each sentence that has an invented statistic.
func (n Numbers) Without(text string) string {
	if len(n.Invented(text)) == 0 {
		return text
	}
	var kept []string
	for _, sentence := range prose.Sentences(&schemas.Block{Text: text}) {
		if len(n.Invented(sentence.Text)) == 0 {
			kept = append(kept, sentence.Text)
		}
	}
	return strings.Join(kept, " ")
}

// Field is a piece of an analyst's own prose.
type Field struct {
	Pointer string
	Text    *string
}

// Prose lists what a record says about the paper in the analyst's words. Notes and
// external findings are not among them, since their numbers come from elsewhere.
func Prose(r *schemas.Record) (fields []Field) {
	add := func(text *string, format string, args ...any) {
		fields = append(fields, Field{fmt.Sprintf(format, args...), text})
	}
	addAll := func(list []string, pointer string) {
		for i := range list {
			add(&list[i], "%s/%d", pointer, i)
		}
	}
	s, m, a := &r.Summary, &r.Methodology, &r.Assessment
	add(&s.Abstract, "/summary/abstract")
	add(&s.Contribution, "/summary/contribution")
	add(&m.Approach, "/methodology/approach")
	add(&m.Design, "/methodology/design")
	add(&m.Scope, "/methodology/scope")
	addAll(s.ResearchQuestions, "/summary/research_questions")
	addAll(s.ArgumentOutline, "/summary/argument_outline")
	addAll(m.Methods, "/methodology/methods")
	addAll(m.TransparencyNotes, "/methodology/transparency_notes")
	addAll(m.AcknowledgedLimitations, "/methodology/acknowledged_limitations")
	for i := range m.DataSources {
		add(&m.DataSources[i].Description, "/methodology/data_sources/%d/description", i)
	}
	for i := range r.Concepts {
		add(&r.Concepts[i].Definition, "/concepts/%d/definition", i)
		add(&r.Concepts[i].Notes, "/concepts/%d/notes", i)
	}
	for i := range r.Evidence {
		add(&r.Evidence[i].Description, "/evidence/%d/description", i)
	}
	for i := range r.Claims {
		add(&r.Claims[i].Statement, "/claims/%d/statement", i)
		add(&r.Claims[i].Support.Rationale, "/claims/%d/support/rationale", i)
	}
	for i := range r.Issues {
		add(&r.Issues[i].Title, "/issues/%d/title", i)
		add(&r.Issues[i].Description, "/issues/%d/description", i)
		add(&r.Issues[i].Impact, "/issues/%d/impact", i)
	}
	for i, score := range a.Scores.All() {
		add(&score.Rationale, "/assessment/scores/%s/rationale", a.Scores.Dimensions()[i].Name)
	}
	add(&a.EvaluationFrame, "/assessment/evaluation_frame")
	add(&a.VerdictRationale, "/assessment/verdict_rationale")
	addAll(a.Strengths, "/assessment/strengths")
	addAll(a.Weaknesses, "/assessment/weaknesses")
	addAll(a.WouldStrengthen, "/assessment/would_strengthen")
	return fields
}
