package analyst

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/shown"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// maxEvidence is as many passages as a reader will follow for one claim.
const maxEvidence = 4

// link ties a claim to a passage.
type link struct {
	*result
	// finding is the clause or row that bears the claim out. It is nil where the passage only has the claim's numbers or words.
	finding *shown.Finding
}

// holds reports whether a check is of the linked clause, and not of another in the same sentence.
func (l link) holds(check schemas.Check) bool {
	if !slices.ContainsFunc(l.checks, func(own schemas.Check) bool { return own.ID == check.ID }) {
		return false
	}
	if l.finding == nil || l.table != nil {
		return true
	}
	start := strings.Index(check.Quote, l.finding.Words)
	return slices.ContainsFunc(check.Marks, func(mark schemas.Mark) bool { return mark[0] < start+len(l.finding.Words) && start < mark[1] })
}

func (c *claim) link(e *result, finding *shown.Finding) {
	if e != nil && len(c.links) < maxEvidence && !c.rests(e) {
		c.links = append(c.links, link{e, finding})
	}
}

func (c *claim) rests(e *result) bool {
	return slices.ContainsFunc(c.links, func(l link) bool { return l.result == e })
}

// tieToResults finds a claim's evidence: its own test, the passages with its numbers, and the findings on its outcome that came out as it says.
func (r *review) tieToResults(c *claim) {
	own := r.resultAt(c.sentence.Passage().Sentence)
	hasOwnTest := own != nil && own.stats.Inferential()
	if hasOwnTest && !c.sentence.InAbstract {
		c.link(own, r.onlyFindingIn(own))
	}
	for _, e := range r.sharingNumbers(c.terms, c.sentence.Raw) {
		// A tested sentence of the results is repeated by a table, and seldom by another sentence.
		if e.table != nil || !hasOwnTest || own.repeatsResults {
			c.link(e, r.onlyFindingIn(e))
		}
	}
	if hasOwnTest {
		if len(c.links) == 0 || !slices.ContainsFunc(c.links, func(l link) bool { return l.stats.Inferential() || l.table != nil }) {
			c.link(own, r.onlyFindingIn(own))
		}
		return
	}
	isTraced := len(c.links) > 0
	for _, part := range c.parts {
		r.tieToFindings(c, part, isTraced)
	}
	compares := slices.ContainsFunc(c.parts, func(part shown.Conclusion) bool { return part.Answer() != shown.Untested })
	// A difference between arms needs a test, where the paper has any.
	if needsTest := compares && r.paper.Arms().Assigned && len(r.paper.Shown().Findings) > 0; len(c.links) == 0 && !c.contested && !needsTest {
		c.link(r.inSameWords(c), nil)
	}
}

func (r *review) tieToFindings(c *claim, part shown.Conclusion, isTraced bool) {
	if part.Answer() == shown.Untested || isTraced {
		return
	}
	if beside, found := r.paper.Shown().OnlyBeside(part); found && !c.isFinding() && r.resultAt(beside.Support.In) != nil && r.resultAt(beside.Null.In) != nil {
		c.beside = &beside
		c.link(r.resultAt(beside.Support.In), beside.Support)
		c.link(r.resultAt(beside.Null.In), beside.Null)
		return
	}
	bearing := r.paper.Shown().Bearing(part)
	if first := r.paper.Shown().FirstInAbstract(); c.role == schemas.RoleThesis && len(c.links)+len(bearing) == 0 && first != nil &&
		r.paper.Shown().NullPrimary() == nil {
		bearing = slices.Concat(r.paper.Shown().Headline(part), []shown.Finding{*first})
	}
	isBorneOut := shown.AnswerOf(shown.In(shown.Overall, bearing))&part.Answer() != 0
	if c.role == schemas.RoleThesis && len(c.links) == 0 && !isBorneOut {
		bearing = slices.Concat(bearing, r.paper.Shown().Headline(part))
	}
	agreeing := lists.Filter(bearing, func(f shown.Finding) bool { return c.isBorneOutBy(f, part) })
	// A result of another scope is of other groups than the claim is.
	if same := shown.In(part.Scope, agreeing); len(same) > 0 || !c.isFinding() && part.Scope == shown.Overall {
		agreeing = same
	}
	const closest = 3
	lead := shown.Best(lists.First(agreeing, closest), part.Answer())
	if lead == nil {
		c.saysMore = c.saysMore || part.Answer() == shown.Differs
		c.contested = c.contested || shown.AnswerOf(shown.In(shown.Overall, bearing))&^part.Answer() != 0
		return
	}
	r.tieWithRepeats(c, lead)
}

func (c *claim) isBorneOutBy(f shown.Finding, part shown.Conclusion) bool {
	// A finding needs figures behind it, and a conclusion at least the results' own word.
	isSource := f.HasFigures && (!f.InAbstract || c.sentence.InAbstract || !c.isFinding()) || !c.isFinding() && (!f.InAbstract || c.role == schemas.RoleThesis)
	// "Did not differ" is no evidence of a trend.
	_, isTrend := stance.Trend(cue.Split(part.Words))
	return isSource && (f.HasFigures || !isTrend) && f.Answer == part.Answer() && (f.Answer == shown.Null || !f.Direction.Opposes(part.Direction) || part.General)
}

// tieWithRepeats links a finding, and the other passages that print it.
func (r *review) tieWithRepeats(c *claim, lead *shown.Finding) {
	if e := r.resultAt(lead.In); e != nil {
		c.link(e, lead)
		for _, twin := range r.sharingNumbers(r.lexicon.Terms(cue.Split(lead.Words)), lead.In.Text) {
			// A second sentence of the body with some of the same numbers is more often another result than a repeat.
			repeat := r.findingIn(twin, lead)
			if (twin.table != nil || e.table != nil || lead.InAbstract) && (repeat == nil || repeat.Scope != shown.Subgroup || lead.Scope == shown.Subgroup) {
				c.link(twin, repeat)
			}
		}
	}
}

// onlyFindingIn is nil for a passage with no tested clause, or several.
func (r *review) onlyFindingIn(e *result) *shown.Finding {
	if findings := lists.Filter(r.paper.Shown().Findings, func(f shown.Finding) bool { return f.In == e.in }); len(findings) == 1 {
		return &findings[0]
	}
	return nil
}

// findingIn is the clause of a passage that repeats a finding.
func (r *review) findingIn(e *result, repeated *shown.Finding) *shown.Finding {
	numbers, findings := r.lexicon.Terms(cue.Split(repeated.Words)).Numbers, r.paper.Shown().Findings
	at := slices.IndexFunc(findings, func(f shown.Finding) bool {
		return f.In == e.in && len(study.Shared(numbers, r.lexicon.Terms(cue.Split(f.Words)).Numbers)) > 0
	})
	if at < 0 {
		return nil
	}
	return &findings[at]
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
