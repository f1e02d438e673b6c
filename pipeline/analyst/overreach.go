package analyst

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

func (r *review) conclusions() []*claim { return r.inRole(schemas.RoleThesis, schemas.RoleConclusion) }

func overreach(claims []*claim, title, description string) *issue {
	first := claims[0].sentence
	return &issue{claims: claims, lowers: true, Issue: schemas.Issue{
		Title: title, Description: description, Severity: schemas.SeverityModerate, Kind: schemas.IssueConcern,
		Category: checks.Overreach, Location: first.Location(), Quote: first.Raw,
	}}
}

// causalOverreach finds conclusions that say, without a hedge, that one observed thing changes another.
func (r *review) causalOverreach() []*issue {
	// A conclusion that no result bears on is more likely an aside than the study's own finding.
	claims := study.Filter(r.conclusions(), func(c *claim) bool {
		return c.cause.Plain && c.kind == schemas.ClaimEmpiricalCausal && (len(c.evidence) > 0 || c.role == schemas.RoleThesis) && !stance.Cites(c.sentence.Text)
	})
	if !r.paper.Design.Observational || len(claims) == 0 {
		return nil
	}
	design, words := r.citeSignal(topicDesign), quoted(claims[0].cause.Words)
	found := overreach(claims, "A conclusion is worded as cause and effect, but the design is observational",
		claims[0].id+" says "+words+". The paper describes its design as observational: "+design+". Such data show an association; "+
			"confounding or reverse causation could also produce it.")
	found.Impact = "The association may stand as reported. That it is causal does not follow from this design alone."
	found.signal = "causal wording, " + words + ", from an observational design"
	found.remedy = "Word " + wording.List(lists.Map(claims, claimID)...) + " as an association, or give the grounds for reading it as a cause."
	return []*issue{found}
}

// trendsAsFindings finds conclusions that state as fact what the results give only as a trend that missed significance.
func (r *review) trendsAsFindings() (issues []*issue) {
	var taken []*claim
	for _, e := range r.results {
		trend, isTrend := stance.Trend(e.text)
		if !isTrend || !e.stats.AllNotSignificant() {
			continue
		}
		subject := r.subjectOfTrend(e, trend)
		claims := study.Filter(r.conclusions(), func(c *claim) bool { return !slices.Contains(taken, c) && statesAsFact(c, subject) })
		if len(claims) == 0 {
			continue
		}
		taken = append(taken, claims...)
		r.cite(e)
		for _, c := range claims {
			if !slices.Contains(c.evidence, e) {
				c.evidence = append(c.evidence, e)
			}
		}
		p := quoted(e.stats.PValues[0].Printed)
		found := overreach(claims, "A conclusion states as a finding what the results call a trend",
			"The result behind "+wording.List(lists.Map(claims, claimID)...)+" is "+e.id+": "+quoted(e.text.Raw)+" With "+p+" it is not significant at 0.05, and the conclusion does not say so.")
		found.Impact = "This part of the conclusion is a possibility that the study leaves open, not something that it shows."
		found.signal, found.contradicts = "a trend, "+p+", stated as a finding", true
		found.remedy = "Say in " + wording.List(lists.Map(claims, claimID)...) + " that the result was not significant."
		issues = append(issues, found)
	}
	return issues
}

var (
	directions = cue.Of(`a|an|the|be|have|more|less|higher|lower|greater|fewer|better|worse|increas*|decreas*|reduc*|improv*|significan*|effect|of|towards|toward`)
	changeIn   = cue.Of(`increase|decrease|reduction|improvement|effect in|on|for`)
	copulas    = cue.Of(`was|were|tended|trended|showed`)
	subjectEnd = cue.Of(`in|among|with|for|than|compared|between|at|after|was|were|but|and|when|which|from|to|during|over|p`)
)

// subjectOfTrend returns the stems of what the trend is in: "fatigue" in "a trend towards lower fatigue in walkers".
// It returns none if any other result on that subject is positive, since a conclusion may rest on that one.
func (r *review) subjectOfTrend(e *result, trend cue.Match) []string {
	from := trend.To
	// In "a decrease in fatigue" the subject follows "in"; in "lower in walkers" it came before.
	for directions.IsAt(e.text, from) || changeIn.IsAt(e.text, from-1) {
		from++
	}
	to := from
	for to < len(e.text.Words) && !subjectEnd.IsAt(e.text, to) && !e.text.Words[to].Aside && !e.text.Words[to].Pause {
		to++
	}
	subject := r.lexicon.Terms(e.text.Slice(from, to)).Stems
	if verb, found := copulas.Find(e.text.Slice(0, trend.To)); found && len(subject) == 0 {
		subject = r.lexicon.Terms(e.text.Slice(0, verb.From)).Stems // "Fatigue tended to be lower in walkers"
	}
	if slices.ContainsFunc(r.results, func(other *result) bool {
		_, isTrend := stance.Trend(other.text)
		return hasAll(other.terms.Stems, subject) && (other.stats.AnySignificant() || !isTrend && other.outcome.found != null && len(other.stats.Intervals) > 0)
	}) {
		return nil
	}
	return subject
}

func hasAll(stems, wanted []string) bool {
	return len(wanted) > 0 && len(study.Shared(stems, wanted)) == len(wanted)
}

var proves = cue.Of(`demonstrat*|prove|proves|proved|confirm*|establish*|shows that`)

func statesAsFact(c *claim, subject []string) bool {
	text := c.sentence.Text
	if !hasAll(c.terms.Stems, subject) || c.outcome.found != positive || stance.IsHedged(text) || c.kind == schemas.ClaimNormative {
		return false
	}
	if trend, admitsTrend := stance.Trend(text); admitsTrend {
		return proves.In(text.Slice(trend.To, len(text.Words)))
	}
	return c.cause.Class != stance.NoRelation
}
