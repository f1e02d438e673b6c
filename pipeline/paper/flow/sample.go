package flow

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var ofSome = cue.Of(`additional|another|further|other|only|last|first $`)

// countsSample asks that the count is the subject or the object of its event, which no other count and no single arm shares.
func (s *sentence) countsSample(c count, stage schemas.FlowStage) bool {
	const fewest = 4
	shared := slices.ContainsFunc(s.counts, func(other count) bool {
		return (other.named || c.named) && (s.joins(other, c) || s.joins(c, other))
	})
	ofOneArm := len(arms.Named(s.mentions)) == 1 && !alternatives.In(s.Text.Text) && s.mentions[0].From > c.From
	if stage == schemas.StageUnspecified || stage == schemas.StageTreated || c.n < fewest || shared || ofOneArm || c.aside && !c.labelled ||
		ofSome.In(s.Slice(c.From-2, c.From)) {
		return false
	}
	return slices.ContainsFunc(s.events, func(e event) bool { return e.stage == stage && (s.isSubject(c, e) || s.isObject(c, e)) })
}

var (
	alternatives = cue.Of(`or|either|groups|arms|versus`)
	ofWhom       = cue.Of(`of which|whom`)
	opensClause  = cue.Of(`whom|which|these|them|and|remaining|total ?of $`)
)

func (s *sentence) joins(first, second count) bool {
	return s.At(first.To) == "and" && first.To+1 == second.From && (!s.Pauses(first.To) || second.named)
}

func (s *sentence) isSubject(c count, e event) bool {
	const reach = 16
	if e.From < c.To {
		return false
	}
	if c.named || c.labelled && isCounted(s.At(c.From-1)) {
		return e.From-c.To <= reach && !ofWhom.In(s.Slice(c.To, e.From))
	}
	return (s.At(c.To) == "were" && e.From-c.To <= 2 || e.From == c.To) && (c.From == 0 || s.Pauses(c.From) || opensClause.In(s.Slice(c.From-2, c.From)))
}

func (s *sentence) isObject(c count, e event) bool {
	return c.named && (e.To == c.From && !s.Pauses(c.From) || e.To+len([]string{"a", "total", "of"}) == c.From && s.At(c.From-2) == "total")
}

// firstCount takes the sample from the first sentence of the abstract that counts subjects of no arm, or else, outside experiments, from [study.Paper.Sample].
func firstCount(paper *study.Paper, compared *arms.Set) []Size {
	for _, found := range paper.Abstract(study.Methods | study.Unlabelled) {
		s := newSentence(found.Raw, compared)
		s.pairNeighbours()
		named := lists.Filter(s.counts, func(c count) bool { return c.named && !c.aside && !c.clusters })
		if len(named) == 1 && named[0].arm == nil && !named[0].each && !named[0].base && len(s.events) == 0 && !s.tested && !plans.In(found.Text) &&
			!paper.Design.Kind.Synthesises() {
			return []Size{{Stage: schemas.StageUnspecified, N: named[0].n, In: found.Passage()}}
		}
	}
	if sample, found := paper.Sample(); found && !compared.Assigned && !plans.In(sample.Shown.Text) && !parts.In(sample.Shown.Text) &&
		!sample.Shown.Statistics.Inferential() {
		return []Size{{Stage: schemas.StageUnspecified, N: sample.Size, In: sample.Shown.Passage(), Inferred: strings.Contains(sample.Words, " and ")}}
	}
	return nil
}
