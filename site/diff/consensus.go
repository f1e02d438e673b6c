package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

func compareEvidence(diff *schemas.Diff, base, head state) error {
	before, err := base.evidence()
	if err != nil {
		return err
	}
	after, err := head.evidence()
	if err != nil {
		return err
	}
	if before == nil || after == nil {
		diff.Notes = append(diff.Notes, "One side has no sound build of corpus evidence, so consensus was not compared.")
		return nil
	}
	// Findings that are merely not at hand on one side would look like a change of mind.
	var lopsided []string
	for _, id := range slices.Sorted(maps.Keys(base.digests)) {
		if was, now := base.digests[id], head.digests[id]; was.Audited && now.Audited && was.HasFindings != now.HasFindings {
			lopsided = append(lopsided, id)
		}
	}
	note(diff, lopsided, "Only one side has the findings of %s, so the questions that they bear on were not compared.")
	diff.Consensus = consensus(before, after, lopsided)
	return nil
}

func (s state) evidence() (*schemas.Bundle, error) {
	if s.workspace == nil {
		return &schemas.Bundle{}, nil
	}
	return s.workspace.CorpusEvidence()
}

// consensus leaves out the questions that the given papers, which are sorted, bear on. Those with the most papers come first.
func consensus(before, after *schemas.Bundle, leftOut []string) []schemas.ConsensusChange {
	questions := map[string]schemas.ConsensusChange{}
	for _, group := range before.GeneralEvidence {
		questions[group.GroupKey] = schemas.ConsensusChange{GroupKey: group.GroupKey, Question: brief(group.QuestionText), Before: answerOf(group)}
	}
	for _, group := range after.GeneralEvidence {
		questions[group.GroupKey] = schemas.ConsensusChange{
			GroupKey: group.GroupKey, Question: brief(group.QuestionText), Before: questions[group.GroupKey].Before, After: answerOf(group),
		}
	}
	for _, bundle := range []*schemas.Bundle{before, after} {
		for _, projection := range bundle.EvidenceProjections {
			if _, found := slices.BinarySearch(leftOut, projection.PaperID); found {
				delete(questions, projection.GroupKey)
			}
		}
	}
	maps.DeleteFunc(questions, func(_ string, q schemas.ConsensusChange) bool {
		if q.Before == nil || q.After == nil {
			return papersOn(q) < 2 // Every new paper brings questions of its own, which are no consensus.
		}
		return *q.Before == *q.After
	})
	return slices.SortedFunc(maps.Values(questions), func(a, b schemas.ConsensusChange) int {
		return cmp.Or(papersOn(b)-papersOn(a), strings.Compare(a.GroupKey, b.GroupKey))
	})
}

func papersOn(q schemas.ConsensusChange) int {
	return max(cmp.Or(q.Before, &schemas.Answer{}).Papers, cmp.Or(q.After, &schemas.Answer{}).Papers)
}

func answerOf(group schemas.GeneralEvidence) *schemas.Answer {
	answer := &schemas.Answer{Direction: group.DominantDirection, Consensus: group.ConsensusLevel, Papers: group.PaperCount}
	if group.ConsensusLevel == schemas.ConsensusMixed {
		answer.Direction = schemas.DirectionMixed // A bare majority must not read as the answer.
	}
	if p := group.PooledEstimate; p != nil {
		answer.Pooled = fmt.Sprintf("%s %.3g (95%% CI %.3g to %.3g)", wording.Spaced(p.Measure), p.Estimate, p.Lower, p.Upper)
	}
	return answer
}
