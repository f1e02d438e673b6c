package schemas

import "slices"

// Mean is an average together with what it rests on.
type Mean struct {
	// Value means nothing when Counted is zero; show "n/a" then.
	Value float64
	// Counted is how many of the Total items had a rating or a score.
	Counted, Total int
}

// Known reports whether anything was counted.
func (m Mean) Known() bool { return m.Counted > 0 }

// Points is a rating's worth in the support indices. A claim that is not
// applicable or not assessed has none, and ok is false.
func (r Rating) Points() (points int, ok bool) {
	switch r {
	case RatingStrong:
		return 100, true
	case RatingAdequate:
		return 80, true
	case RatingPartial:
		return 50, true
	case RatingWeak:
		return 25, true
	case RatingUnsupported:
		return 0, true
	default:
		return 0, false
	}
}

// Thesis is the first claim in that role.
func (r *Record) Thesis() (Claim, bool) {
	if i := slices.IndexFunc(r.Claims, func(c Claim) bool { return c.Role == RoleThesis }); i >= 0 {
		return r.Claims[i], true
	}
	return Claim{}, false
}

// SupportIndex is the mean of the points of all rated claims, from 0 to 100.
func (r *Record) SupportIndex() Mean {
	return meanOf(r.Claims, claimPoints)
}

// CoreIndex is the support index of the thesis, main and conclusion claims.
func (r *Record) CoreIndex() Mean {
	var core []Claim
	for _, claim := range r.Claims {
		if claim.Role.IsCore() {
			core = append(core, claim)
		}
	}
	return meanOf(core, claimPoints)
}

// RubricScore is the mean of the scored dimensions, from 1 to 5.
func (r *Record) RubricScore() Mean {
	const fewestByRules = 3
	mean := meanOf(r.Assessment.Scores.Dimensions(), func(d Dimension) (int, bool) {
		return int(d.Score.Score), d.Score.Score != 0
	})
	// Rules may see one dimension only, which says nothing of the paper as a whole.
	if len(r.Assessment.Criteria) > 0 && mean.Counted < fewestByRules {
		return Mean{Total: mean.Total}
	}
	return mean
}

// Dimension is one rubric score under its field name.
type Dimension struct {
	Name  string
	Score Score
}

// Dimensions lists the six scores in the rubric's order.
func (s Scores) Dimensions() []Dimension {
	return []Dimension{
		{"conceptual_clarity", s.ConceptualClarity},
		{"logical_coherence", s.LogicalCoherence},
		{"evidential_support", s.EvidentialSupport},
		{"methodological_rigor", s.MethodologicalRigor},
		{"transparency", s.Transparency},
		{"proportionality", s.Proportionality},
	}
}

// All points at the six scores, in the order of [Scores.Dimensions].
func (s *Scores) All() []*Score {
	return []*Score{&s.ConceptualClarity, &s.LogicalCoherence, &s.EvidentialSupport, &s.MethodologicalRigor, &s.Transparency, &s.Proportionality}
}

func claimPoints(claim Claim) (int, bool) { return claim.Support.Rating.Points() }

func meanOf[T any](items []T, valueOf func(T) (int, bool)) Mean {
	mean, sum := Mean{Total: len(items)}, 0
	for _, item := range items {
		if value, ok := valueOf(item); ok {
			sum += value
			mean.Counted++
		}
	}
	if mean.Known() {
		mean.Value = float64(sum) / float64(mean.Counted)
	}
	return mean
}
