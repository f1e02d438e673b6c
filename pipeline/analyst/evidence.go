package analyst

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

const (
	// maxResults is as many sentences as a reader will follow for one claim.
	maxResults = 3
	// leastCoverage is the share of a claim's words, by weight, that a result must have to be about the same thing.
	leastCoverage = 0.25
	// leastGain is the further share that another result must add to be worth citing.
	leastGain = 0.1
	// numberWorth is what a shared number counts for beside the share of words. Two are seldom chance.
	numberWorth = 0.3
	// testWorth prefers a tested result to one in words.
	testWorth = 0.15
)

// leastTestable is the share of a conclusion's words that must occur in the results for it to be about them.
const leastTestable = 0.5

// testableStems leaves out of a conclusion the words that no result uses ("shortens", "beneficial"), as long as most of it remains.
func (r *review) testableStems(c *claim) []string {
	// What a conclusion only says may be so is usually in those very words, so it keeps them.
	used := study.Shared(c.terms.Stems, r.reported)
	if !c.isFinding() && !stance.IsHedged(c.sentence.Text) && float64(len(used)) >= leastTestable*float64(len(c.terms.Stems)) {
		return used
	}
	return c.terms.Stems
}

// tieToResults finds the sentences and the table row that bear on a claim.
func (r *review) tieToResults(c *claim) {
	var covered study.Terms
	take := func(e *result) {
		c.evidence = append(c.evidence, e)
		covered = study.Terms{Stems: study.Union(covered.Stems, e.terms.Stems), Numbers: study.Union(covered.Numbers, e.terms.Numbers)}
	}
	own := r.resultAt(c.sentence)
	if own != nil && !c.sentence.InAbstract {
		take(own)
	} else {
		for len(c.evidence) < maxResults {
			next := best(r.results, func(e *result) float64 { return r.bearing(c, e, covered) })
			if next == nil {
				break
			}
			take(next)
		}
	}
	if row := r.rowFor(c); row != nil {
		take(row)
	}
	// An abstract's own statistics are evidence too, where the body's could not be found.
	if own != nil && own.stats.Inferential() && !slices.ContainsFunc(c.evidence, func(e *result) bool { return e.stats.Inferential() }) {
		take(own)
	}
	c.coverage = r.coverageBy(c, covered.Stems)
	c.sharedNumbers = len(study.Shared(c.terms.Numbers, covered.Numbers))
}

// inheritEvidence rests a conclusion on the evidence of the findings that it restates, which the authors word more like it than the body does.
func (r *review) inheritEvidence(c *claim) {
	var covered []string
	for _, e := range c.evidence {
		covered = study.Union(covered, e.terms.Stems)
	}
	for _, finding := range r.inRole(schemas.RoleMain) {
		figures := study.Filter(finding.evidence, (*result).hasFigures)
		shared := study.Shared(c.testable, finding.terms.Stems)
		sharesLittle := len(shared) < 2 || r.lexicon.Coverage(c.testable, shared) < leastCoverage
		if len(figures) == 0 || !finding.isTraced() || sharesLittle || c.outcome.opposes(finding.outcome) {
			continue
		}
		covered = study.Union(covered, shared)
		closest := best(figures, func(e *result) float64 { return 1 + r.lexicon.Coverage(c.testable, e.terms.Stems) })
		if !slices.Contains(c.evidence, closest) && len(c.evidence) <= maxResults {
			c.evidence = append(c.evidence, closest)
		}
	}
	c.coverage = max(c.coverage, r.coverageBy(c, covered))
	if c.role == schemas.RoleThesis {
		r.leadWithPrimaryOutcome(c)
	}
}

// leadWithPrimaryOutcome puts the result on the primary outcome first under the thesis, which may say no more than "effective".
func (r *review) leadWithPrimaryOutcome(thesis *claim) {
	named := r.paper.PrimaryOutcome()
	hasOwnTest := len(thesis.evidence) > 0 && thesis.evidence[0].stats.Inferential() && r.matchesClosely(thesis, thesis.evidence[0])
	if named == nil || thesis.kind == schemas.ClaimNormative || hasOwnTest {
		return
	}
	finding := best(r.inRole(schemas.RoleMain, schemas.RoleConclusion), func(c *claim) float64 {
		if len(c.evidence) == 0 || !c.evidence[0].stats.Inferential() || !c.isTraced() || thesis.outcome.opposes(c.outcome) {
			return 0
		}
		return r.lexicon.Coverage(r.lexicon.Of(named).Stems, c.terms.Stems) - leastCoverage
	})
	if finding != nil {
		lead := finding.evidence[0]
		thesis.evidence = append([]*result{lead}, study.Filter(thesis.evidence, func(e *result) bool { return e != lead })...)
	}
}

var (
	significance = cue.Of(`significan*`)
	exhibits     = cue.Of(`table|tables|figure|figures|fig|figs`)
)

// hasFigures reports whether a result prints numbers, or reports a test and says where its numbers are.
func (e *result) hasFigures() bool {
	return e.table != nil || e.stats.Inferential() || stance.HasQuantity(e.text) || exhibits.In(e.text) && (significance.In(e.text) || e.outcome.found == null)
}

func (r *review) resultAt(sentence *study.Sentence) *result {
	if i := slices.IndexFunc(r.results, func(e *result) bool { return e.sentence == sentence }); i >= 0 {
		return r.results[i]
	}
	return nil
}

// bearing scores what a result adds to the evidence for a claim; zero is nothing.
func (r *review) bearing(c *claim, e *result, covered study.Terms) float64 {
	if e.sentence == c.sentence || e.sentence.InAbstract && (c.isFinding() || !e.hasFigures()) || slices.Contains(c.evidence, e) {
		return 0
	}
	stems, numbers := study.Shared(c.testable, e.terms.Stems), study.Shared(c.terms.Numbers, e.terms.Numbers)
	if len(stems) == 0 {
		return 0
	}
	coverage := r.lexicon.Coverage(c.testable, stems)
	known := covered.Stems
	if !c.isFinding() && slices.ContainsFunc(c.evidence, func(e *result) bool { return e.stats.Inferential() }) {
		known = study.Union(known, r.subject) // A further result must add more than the paper's subject, which any may name.
	}
	gain := coverage - r.lexicon.Coverage(c.testable, study.Shared(stems, known))
	newNumbers := len(numbers) - len(study.Shared(numbers, covered.Numbers))
	byNumbers := newNumbers >= 2 || newNumbers == 1 && (coverage >= leastCoverage || len(stems) >= 2 && slices.ContainsFunc(numbers, isPrecise))
	// Once a finding's numbers have been traced, a sentence that merely shares words is about another result.
	traced := c.isFinding() && len(study.Shared(c.terms.Numbers, covered.Numbers)) > 0
	byWords := len(stems) >= 2 && coverage >= leastCoverage && gain >= leastGain && !traced && !c.outcome.opposes(e.outcome) && !e.isBookkeeping()
	if !byNumbers && !byWords {
		return 0
	}
	score := gain + numberWorth*float64(newNumbers)
	if e.stats.Inferential() {
		score += testWorth
	}
	if e.hasFigures() {
		score += testWorth
	}
	if e.repeatsResults {
		score -= testWorth // The results section is the source; the rest repeat it.
	}
	return score
}

// isPrecise reports whether a number is as long as 54.18, which two results do not share by chance.
func isPrecise(number string) bool { return len(number) >= len("54.18") }

// rowFor finds the table row with the claim's numbers, or the one on its subject in a table that its results name.
func (r *review) rowFor(c *claim) *result {
	numbers, named := c.terms.Numbers, table.CitedIn(c.sentence.Text)
	for _, e := range lists.First(c.evidence, 1) {
		numbers, named = study.Union(numbers, e.terms.Numbers), append(named, table.CitedIn(e.sentence.Text)...)
	}
	var rows []*result
	for _, t := range r.tables {
		rows = append(rows, t.rows...)
	}
	return best(rows, func(row *result) float64 {
		shared, subject := len(study.Shared(numbers, row.terms.Numbers)), r.lexicon.Coverage(row.terms.Stems, c.terms.Stems)
		const mostOfLabel = 0.6
		isNamed := row.table.Numeral != "" && slices.Contains(named, row.table.Numeral) && len(row.terms.Numbers) > 0
		// A row's outcome is not read, so its label alone cannot tie it to a null claim.
		byLabel := (isNamed && c.outcome.found != null || shared == 1) && subject >= mostOfLabel
		if shared >= 3 || shared == 2 && (subject > 0 || isNamed) || byLabel {
			return float64(shared) + subject + r.lexicon.Coverage(c.terms.Stems, study.Union(row.terms.Stems, row.table.stems))
		}
		return 0
	})
}

// best returns the first item with the highest score above zero, or nil.
func best[T any](items []*T, score func(*T) float64) (found *T) {
	highest := 0.0
	for _, item := range items {
		if s := score(item); s > highest {
			found, highest = item, s
		}
	}
	return found
}

// cite gives a result its id, if it has none yet.
func (r *review) cite(e *result) {
	if e.id == "" {
		e.id = idAt("E", len(r.evidence))
		r.evidence = append(r.evidence, e)
	}
}
