package ground

import (
	"fmt"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/schemas"
)

// Field is a piece of an analyst's own prose.
type Field struct {
	Pointer string
	Text    *string
}

// proseOf lists what a record says about the paper in the analyst's words. External findings are not
// among them, nor the notes of an analyst who had the web, since their numbers come from elsewhere.
func proseOf(r *schemas.Record) (fields []Field) {
	add := func(text *string, format string, args ...any) {
		fields = append(fields, Field{fmt.Sprintf(format, args...), text})
	}
	addAll := func(list []string, pointer string) {
		for i := range list {
			add(&list[i], "%s/%d", pointer, i)
		}
	}
	s, m, a := &r.Summary, &r.Methodology, &r.Assessment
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
	if r.Provenance.AccessMode == schemas.DocumentOnly {
		addAll(r.AnalystNotes, "/analyst_notes")
	}
	return fields
}

var (
	mention   = pattern.MustCompile(`\b[CEIKV][1-9]\d*\b`)
	quotation = pattern.MustCompile(`“[^“”]+”|"[^"]+"`)
)

// fewestQuotedWords tells a quotation from a term in inverted commas.
const fewestQuotedWords = 5

// Invention is something in an analyst's prose that nothing bears out.
type Invention struct{ Fault, Remedy string }

// Inventions lists a text's made-up statistics, quotations and ids. exists holds the ids that it may use.
func (p *Paper) Inventions(text string, exists map[string]bool) (found []Invention) {
	for _, statistic := range p.Numbers.Invented(text) {
		found = append(found, Invention{fmt.Sprintf("%q is neither in the paper nor a result of the checks", statistic), "Give only numbers that the paper prints, or that one of the listed checks found."})
	}
	for _, quoted := range quotation.FindAllString(text, -1) {
		words := strings.NewReplacer(`\`, "", "*", "").Replace(strings.Trim(quoted, `“”",.;`))
		if len(strings.Fields(words)) >= fewestQuotedWords && !p.Index.Has(words) {
			found = append(found, Invention{fmt.Sprintf("the quotation %.80q is not in the paper", words), "Copy the paper's words, or take the quotation marks away."})
		}
	}
	for _, id := range mention.FindAllString(text, -1) {
		// The paper may itself speak of vitamin K2 or of C57 mice.
		if !exists[id] && !p.Index.Has(id) {
			found = append(found, Invention{"the record has no " + id, "Name only its items and the listed checks."})
		}
	}
	return found
}

// Without returns the text less each sentence with an invention.
func (p *Paper) Without(text string, exists map[string]bool) string {
	isSound := func(text string) bool { return len(p.Inventions(text, exists)) == 0 }
	if isSound(text) {
		return text
	}
	var kept []string
	for _, sentence := range prose.Sentences(&schemas.Block{Text: text}) {
		if isSound(sentence.Text) {
			kept = append(kept, sentence.Text)
		}
	}
	// A quotation may run over several sentences.
	if text = strings.Join(kept, " "); !isSound(text) {
		return ""
	}
	return text
}

// ids are those of a record's items, and of our checks.
func (p *Paper) ids(r *schemas.Record) map[string]bool {
	exists := map[string]bool{}
	for _, item := range r.Items() {
		exists[item.ID] = true
	}
	for _, check := range p.Checks {
		exists[check.ID] = true
	}
	return exists
}
