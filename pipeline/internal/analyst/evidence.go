package analyst

import (
	"slices"

	"paperaudit/pipeline/internal/cue"
	"paperaudit/pipeline/internal/stance"
	"paperaudit/pipeline/internal/study"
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
	if used := study.Shared(c.terms.Stems, r.reported); !c.isFinding() && float64(len(used)) >= leastTestable*float64(len(c.terms.Stems)) {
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
	r.measureCoverage(c, covered.Stems)
	c.sharedNumbers = len(study.Shared(c.terms.Numbers, covered.Numbers))
}

// measureCoverage counts the title's words as covered once the evidence bears on a conclusion, since results seldom repeat who was studied.
func (r *review) measureCoverage(c *claim, covered []string) {
	coverage := r.lexicon.Coverage(c.testable, covered)
	if !c.isFinding() && coverage >= leastCoverage {
		coverage = r.lexicon.Coverage(c.testable, study.Union(covered, r.lexicon.Terms(r.paper.Title).Stems))
	}
	c.coverage = max(c.coverage, coverage)
}

// inheritEvidence rests a conclusion on the evidence of the findings that it restates, which the authors word more like it than the body does.
func (r *review) inheritEvidence(c *claim) {
	var covered []string
	for _, e := range c.evidence {
		covered = study.Union(covered, e.terms.Stems)
	}
	for _, finding := range r.inRole(schemas.RoleMain) {
		figures := where(finding.evidence, (*result).hasFigures)
		shared := study.Shared(c.testable, finding.terms.Stems)
		if len(figures) == 0 || !finding.isTraced() || len(shared) < 2 || r.lexicon.Coverage(c.testable, shared) < leastCoverage || c.outcome.opposes(finding.outcome) {
			continue
		}
		covered = study.Union(covered, shared)
		if !slices.Contains(c.evidence, figures[0]) && len(c.evidence) <= maxResults {
			c.evidence = append(c.evidence, figures[0])
		}
	}
	r.measureCoverage(c, covered)
	if c.role == schemas.RoleThesis {
		r.leadWithPrimaryOutcome(c)
	}
}

// leadWithPrimaryOutcome puts the result on the primary outcome first under the thesis, which may say no more than "effective".
func (r *review) leadWithPrimaryOutcome(thesis *claim) {
	named := r.paper.PrimaryOutcome()
	if named == nil || thesis.kind == schemas.ClaimNormative {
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
		thesis.evidence = append([]*result{lead}, where(thesis.evidence, func(e *result) bool { return e != lead })...)
	}
}

// isTraced reports whether the evidence has enough of a claim's words or numbers for the claim to be rated.
func (c *claim) isTraced() bool { return c.coverage >= ratedCoverage || c.sharedNumbers >= 2 }

var (
	significance = cue.Of(`significan*`)
	exhibits     = cue.Of(`table|tables|figure|figures|fig|figs`)
)

// hasFigures reports whether a result prints numbers, or reports a test and says where its numbers are.
func (e *result) hasFigures() bool {
	return e.table != nil || e.stats.Inferential() || stance.HasQuantity(e.text) || significance.In(e.text) && exhibits.In(e.text)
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
	gain := coverage - r.lexicon.Coverage(c.testable, study.Shared(stems, covered.Stems))
	newNumbers := len(numbers) - len(study.Shared(numbers, covered.Numbers))
	byNumbers := newNumbers >= 2 || newNumbers == 1 && coverage >= leastCoverage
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
	if e.sentence.Part != study.Results || e.sentence.InAbstract {
		score -= testWorth / 3 // The results section is the source; the rest repeat it.
	}
	return score
}

// rowFor finds the table row with the claim's numbers, or the one on its subject in a table that its results name.
func (r *review) rowFor(c *claim) *result {
	numbers, named := c.terms.Numbers, tablesNamedIn(c.sentence)
	for _, e := range firstFew(c.evidence, 1) {
		numbers, named = study.Union(numbers, e.terms.Numbers), append(named, tablesNamedIn(e.sentence)...)
	}
	var rows []*result
	for _, t := range r.tables {
		rows = append(rows, t.rows...)
	}
	return best(rows, func(row *result) float64 {
		shared, subject := len(study.Shared(numbers, row.terms.Numbers)), r.lexicon.Coverage(row.terms.Stems, c.terms.Stems)
		const mostOfLabel = 0.6
		isNamed := row.table.number != "" && slices.Contains(named, row.table.number) && len(row.terms.Numbers) > 0
		if shared >= 3 || shared == 2 && (subject > 0 || isNamed) || (isNamed || shared == 1) && subject >= mostOfLabel {
			return float64(shared) + subject + r.lexicon.Coverage(c.terms.Stems, study.Union(row.terms.Stems, row.table.stems))
		}
		return 0
	})
}

func tablesNamedIn(sentence *study.Sentence) (numbers []string) {
	for match := range tableMention.All(sentence.Text) {
		if sentence.At(match.From-1) != "supplementary" {
			numbers = append(numbers, sentence.At(match.To-1))
		}
	}
	return numbers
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
