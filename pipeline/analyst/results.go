package analyst

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

// result is a sentence or a table row that a claim may rest on.
type result struct {
	// id is empty until a claim rests on the result.
	id     string
	text   cue.Text
	in     prose.Sentence
	terms  study.Terms
	stats  stance.Statistics
	checks []schemas.Check
	// repeatsResults is set in the abstract, and in a discussion that follows tested results.
	repeatsResults bool
	// Exactly one of sentence and table is set.
	sentence *study.Sentence
	table    *table.Table
}

func nameOf(t *table.Table) string {
	if t.Numeral == "" {
		return "a table"
	}
	return "Table " + strings.ToUpper(t.Numeral)
}

func (r *review) readResults() {
	r.at = map[prose.Sentence]*result{}
	checksByBlock := map[string][]schemas.Check{}
	for _, check := range r.checks {
		checksByBlock[check.Location.BlockID] = append(checksByBlock[check.Location.BlockID], check)
	}
	newResult := func(text cue.Text, in prose.Sentence, terms study.Terms) *result {
		// A check quotes a sentence with its label, if it has one.
		own := lists.Filter(checksByBlock[in.Block.BlockID], func(check schemas.Check) bool { return strings.HasSuffix(check.Quote, text.Raw) })
		r.at[in] = &result{text: text, in: in, terms: terms, checks: own}
		return r.at[in]
	}
	if !r.paper.Design.Kind.HasResults() {
		return
	}
	// Results that are headed as such but hold no test may be tested in the discussion.
	holdsTests := slices.ContainsFunc(r.paper.Body(study.Results), func(s *study.Sentence) bool { return s.Statistics.Inferential() })
	reporting, tested := map[*study.Sentence]bool{}, map[prose.Sentence]bool{}
	for _, sentence := range r.paper.Reporting() {
		reporting[sentence] = isWhole(sentence)
	}
	for _, finding := range r.paper.Shown().Findings {
		tested[finding.In] = true
	}
	for _, sentence := range r.paper.Sentences {
		if reporting[sentence] || tested[sentence.Passage().Sentence] && len(sentence.Raw) <= longestSentence {
			found := newResult(sentence.Text, sentence.Passage().Sentence, r.lexicon.Of(sentence))
			found.sentence, found.stats = sentence, sentence.Statistics
			found.repeatsResults = sentence.InAbstract || holdsTests && sentence.Part == study.Discussion
			r.results = append(r.results, found)
			r.reported = append(r.reported, found.terms.Stems...)
		}
	}
	for _, t := range r.paper.Tables {
		r.readTable(t, newResult)
	}
	slices.Sort(r.reported)
	r.reported = slices.Compact(r.reported)
}

func (r *review) readTable(t *table.Table, newResult func(cue.Text, prose.Sentence, study.Terms) *result) {
	for _, row := range t.Rows {
		text := cue.Split(row.Text)
		if terms := r.lexicon.Terms(text); len(terms.Numbers) > 0 && !strings.ContainsRune(row.Text, schemas.Unreadable) {
			found := newResult(text, row.Sentence, terms)
			found.table, r.rows = t, append(r.rows, found)
		}
	}
}

// resultAt is nil for a passage that cannot be quoted whole.
func (r *review) resultAt(in prose.Sentence) *result { return r.at[in] }

var (
	significance = cue.Of(`significan*`)
	exhibits     = cue.Of(`table|tables|figure|figures|fig|figs`)
)

// hasFigures reports whether a result prints numbers, or reports a test and says where its numbers are.
func (e *result) hasFigures() bool {
	return e.table != nil || e.stats.Inferential() || stance.HasQuantity(e.text) || exhibits.In(e.text) && significance.In(e.text)
}

// isBookkeeping reports whether a result is about the flow or make-up of the sample.
func (e *result) isBookkeeping() bool {
	return study.IsBookkeeping(cmp.Or(e.sentence, &study.Sentence{Text: e.text, Statistics: e.stats}))
}

// name says what and where a result is.
func (e *result) name() string {
	switch {
	case e.table != nil:
		return "a row of " + nameOf(e.table)
	case e.stats.Inferential():
		return "a tested result"
	case stance.HasQuantity(e.text):
		return "a result in figures"
	}
	return "a result in words"
}

// cited gives the result's id with its statistics, or else its opening words.
func (e *result) cited() string {
	if e.table != nil {
		label, _, _ := strings.Cut(e.text.Raw, "\t")
		return e.id + " (" + nameOf(e.table) + ", " + excerpt(label) + ")"
	}
	// Of several results in one sentence, the first need not be the one that the claim is about.
	if values := e.keyValues(); len(values) > 0 && len(e.stats.Intervals) <= 1 && len(e.stats.PValues) <= 1 {
		return e.id + " (" + quoted(values[0].Value) + ")"
	}
	return e.id + " (" + excerpt(e.text.Raw) + ")"
}

func (e *result) keyValues() (values []schemas.KeyValue) {
	const most = 6
	for _, interval := range e.stats.Intervals {
		values = append(values, schemas.KeyValue{Label: "Interval", Value: interval})
	}
	for _, p := range e.stats.PValues {
		values = append(values, schemas.KeyValue{Label: "p-value", Value: p.Printed})
	}
	return lists.First(values, most)
}

func (e *result) record() schemas.Evidence {
	evidence := schemas.Evidence{ID: e.id, Kind: "excerpt", Location: e.in.Location(), Quote: e.text.Raw, KeyValues: e.keyValues()}
	switch {
	case e.table != nil:
		const captionWords = 25
		evidence.Kind, evidence.Description = "table", prose.Literal(cmp.Or(shorten(e.table.Block.Caption, captionWords), "A table without a caption."))
	case e.stats.Inferential() || stance.HasQuantity(e.text):
		evidence.Kind = "statistic"
		fallthrough
	default:
		evidence.Description = wording.Capitalised(e.name()) + ", under " + quoted(e.in.Location().Section) + "."
	}
	return evidence
}
