package analyst

import (
	"fmt"
	"slices"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// A dimension with enough signals starts at good. Something found against the
// paper lowers it; enough found for it raises it; nothing else moves it.
const (
	scoreWeak schemas.OptionalInt = iota + 2
	scoreAcceptable
	scoreGood
	scoreExemplary
)

func scored(score schemas.OptionalInt, reasons ...string) schemas.Score {
	return schemas.Score{Score: score, Rationale: prose.Paragraph(reasons...)}
}

func unscored(reasons ...string) schemas.Score { return scored(0, reasons...) }

// labelled writes "Label: a, b and c.", or nothing for no items.
func labelled(label string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return label + ": " + wording.List(items...) + "."
}

const tooFewSignals = "Too few signals were found to give a score, which does not count against the paper."

func (r *review) scores(concepts []schemas.Concept) schemas.Scores {
	if reason := r.whyNotJudged(); reason != "" {
		none := unscored(reason)
		return schemas.Scores{ConceptualClarity: none, LogicalCoherence: none, EvidentialSupport: none, MethodologicalRigor: none, Transparency: none, Proportionality: none}
	}
	return schemas.Scores{
		ConceptualClarity: r.clarity(concepts), LogicalCoherence: r.coherence(), EvidentialSupport: r.evidentialSupport(),
		MethodologicalRigor: r.rigor(), Transparency: r.transparency(), Proportionality: r.proportionality(),
	}
}

func (r *review) clarity(concepts []schemas.Concept) schemas.Score {
	var found []string
	for _, aim := range lists.First(r.aims(), 1) {
		found = append(found, "a stated aim ("+excerpt(aim.Raw)+")")
	}
	if outcome := r.signalOn(topicPrimaryOutcome); outcome.isStated() {
		found = append(found, "a named "+outcome.cited())
	}
	if len(concepts) > 0 {
		found = append(found, wording.Count(len(concepts), "defined term")+" ("+someIDs(lists.Map(concepts, func(k schemas.Concept) string { return k.ID }))+")")
	}
	if len(found) < 2 {
		return unscored(labelled("Found", found), tooFewSignals)
	}
	return scored(scoreGood, labelled("Found", found), "Whether terms are used consistently was not judged.")
}

func (r *review) coherence() schemas.Score {
	traced := lists.Map(study.Filter(r.conclusions(), func(c *claim) bool { return len(c.evidence) > 0 }), func(c *claim) string {
		return c.id + " to " + c.evidence[0].cited()
	})
	if len(traced) == 0 {
		return unscored("No conclusion could be traced to a result.", tooFewSignals)
	}
	found := labelled("Conclusions traced to results", traced)
	if gaps := study.Filter(r.issues, func(i *issue) bool { return i.contradicts && !i.isMinor() }); len(gaps) > 0 {
		return scored(scoreAcceptable, found, labelled("Lowered, since one part of the paper does not say what another does", lists.Map(gaps, (*issue).cited)))
	}
	return scored(scoreGood, found, "The steps of the reasoning between them were not judged.")
}

func (r *review) withRating(ratings ...schemas.Rating) []*claim {
	return study.Filter(r.claims, func(c *claim) bool { return slices.Contains(ratings, c.support.Rating) })
}

func (r *review) ratedClaims() []*claim {
	return study.Filter(r.claims, func(c *claim) bool { _, isRated := c.support.Rating.Points(); return isRated })
}

func (r *review) issuesIn(category string) []*issue {
	return study.Filter(r.issues, func(i *issue) bool { return i.Category == category })
}

func aboveMinor(issues []*issue) []*issue {
	return study.Filter(issues, func(i *issue) bool { return !i.isMinor() })
}

// checkTally says how the checks came out. Those that recomputed nothing are no part of any score.
func (r *review) checkTally() string {
	counts := schemas.CountChecks(r.checks)
	if counts.Recomputed() == 0 {
		return "No statistic could be recomputed."
	}
	return fmt.Sprintf("Of %s that recomputed a result, %d came out consistent.",
		wording.Count(counts.Recomputed(), "check"), counts[schemas.OutcomeConsistent])
}

func (r *review) evidentialSupport() schemas.Score {
	const fewestRated, fewestStrong = 2, 3
	claims, strong := r.ratedClaims(), r.withRating(schemas.RatingStrong)
	if len(claims) < fewestRated {
		return unscored("Fewer than two claims could be tied to figures or tests.", r.checkTally(), tooFewSignals)
	}
	tied := labelled("Tied to figures or tests", lists.Map(claims, claimID))
	found := prose.Paragraph(tied, labelled("With tests that recompute", lists.Map(strong, claimID)), r.checkTally())
	raised := r.issuesIn(checks.Reporting)
	slips, queries := faults(raised), study.Filter(raised, (*issue).IsQuery)
	switch serious := aboveMinor(slips); {
	case len(serious) > 0 && serious[0].Severity == schemas.SeverityMajor:
		return scored(scoreWeak, found, labelled("Lowered for", lists.Map(serious, (*issue).cited)))
	case len(serious) > 0:
		return scored(scoreAcceptable, found, labelled("Lowered for", lists.Map(serious, (*issue).cited)))
	case len(raised) == 0 && len(strong) >= fewestStrong &&
		r.claims[0].support.Rating == schemas.RatingStrong && len(r.withRating(schemas.RatingPartial)) == 0:
		return scored(scoreExemplary, found)
	}
	return scored(scoreGood, found, labelled("Minor slips that do not lower the score", lists.Map(slips, issueID)),
		labelled("Open queries, which only hold back a 5", lists.Map(queries, issueID)))
}

func (r *review) rigor() schemas.Score {
	const fewestSafeguards = 2
	guards := study.Filter(r.signals, func(s signal) bool { return s.safeguard && s.isStated() })
	found := labelled("Safeguards stated", lists.Map(guards, signal.cited))
	// A trial that says it was not blinded is no worse than one that says nothing, so only the want of random allocation lowers the score.
	if allocation := r.signalOn(string(study.Randomisation)); allocation.answer == study.No && r.paper.Design.Kind == study.Trial {
		return scored(scoreAcceptable, found, "Lowered, since the paper says that it had no "+allocation.cited()+".")
	}
	if len(guards) < fewestSafeguards {
		return unscored(found, tooFewSignals)
	}
	score := scoreGood
	if r.states(study.Randomisation) && r.states(study.Blinding) && r.states(study.PowerAnalysis) && r.states(study.Registration) {
		score = scoreExemplary
	}
	return scored(score, found, "Whether they were carried out well was not judged.")
}

func (r *review) transparency() schemas.Score {
	const fewestStatements, manyStatements = 3, 5
	topics := []string{
		string(study.DataAvailability), string(study.CodeAvailability), string(study.Registration), string(study.Ethics),
		string(study.Funding), string(study.Conflicts), topicSampleSize,
	}
	signals := study.Filter(r.signals, func(s signal) bool { return slices.Contains(topics, s.Topic) })
	stated := study.Filter(signals, signal.isStated)
	found := prose.Paragraph(
		labelled("Stated", lists.Map(stated, signal.cited)),
		labelled("Restricted, and so not counted", lists.Map(study.Filter(signals, func(s signal) bool { return s.Finding == schemas.FindingRestricted }), signal.cited)),
		labelled("Not found", lists.Map(study.Filter(signals, func(s signal) bool { return s.answer == study.NotFound }), signal.named)))
	switch {
	case len(stated) < fewestStatements:
		return unscored(found, tooFewSignals)
	case len(stated) >= manyStatements && r.states(study.DataAvailability):
		return scored(scoreExemplary, found)
	}
	return scored(scoreGood, found)
}

func (r *review) proportionality() schemas.Score {
	conclusions := study.Filter(r.conclusions(), func(c *claim) bool { return c.kind != schemas.ClaimNormative })
	if len(conclusions) == 0 || len(r.evidence) == 0 && len(r.issuesIn(checks.Overreach)) == 0 {
		return unscored("No conclusion could be held against a result.", tooFewSignals)
	}
	admitted := labelled("Limitations that the authors acknowledge", lists.Map(r.limitations(), func(s signal) string { return s.ID }))
	overreach := r.issuesIn(checks.Overreach)
	switch serious := aboveMinor(overreach); {
	case len(serious) > 1:
		return scored(scoreWeak, labelled("Lowered for", lists.Map(serious, (*issue).cited)), admitted)
	case len(serious) == 1:
		return scored(scoreAcceptable, labelled("Lowered for", lists.Map(serious, (*issue).cited)), admitted)
	}
	return scored(scoreGood, "The wording of "+wording.List(lists.Map(conclusions, claimID)...)+" was searched for a cause drawn from observation, a null result read as no effect, "+
		"and a trend stated as a finding. Nothing was found that lowers a rating; other kinds of overreach are not looked for.",
		labelled("Noted", lists.Map(overreach, (*issue).cited)), admitted)
}
