package general

import (
	"cmp"
	"math"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// directions are those that every distribution lists, in the order that breaks ties.
var directions = []schemas.Direction{
	schemas.DirectionIncrease, schemas.DirectionDecrease, schemas.DirectionNoEffect, schemas.DirectionMixed, schemas.DirectionUnclear,
}

// trials has the number of each paper's trial, where other papers report that too.
type trials map[string]string

// sourceOf is the same for the projections of one paper, and of all the reports of one trial.
func (t trials) sourceOf(p schemas.Projection) string { return cmp.Or(t[p.PaperID], p.PaperID) }

// vote is what one study says, and the projections that it says it with.
type vote struct {
	source    string
	direction schemas.Direction
	weight    float64
	from      []schemas.Projection
}

// votesOf gives each study one vote, by its A and B projections if it has any. Rank D is no result, and casts none.
func votesOf(projections []schemas.Projection, same trials) (votes []vote) {
	type study struct{ source, id string }
	position := map[study]int{}
	for _, p := range projections {
		if p.EvidenceRank == schemas.RankD {
			continue
		}
		key := study{same.sourceOf(p), p.StudyID}
		if same[p.PaperID] != "" {
			key.id = ""
		}
		if _, seen := position[key]; !seen {
			position[key], votes = len(votes), append(votes, vote{source: key.source})
		}
		votes[position[key]].from = append(votes[position[key]].from, p)
	}
	for i := range votes {
		v := &votes[i]
		if slices.ContainsFunc(v.from, isStrong) {
			v.from = lists.Filter(v.from, isStrong)
		}
		v.direction = v.from[0].EffectDirection
		for _, p := range v.from {
			if v.weight = max(v.weight, p.AggregationWeight); p.EffectDirection != v.direction {
				v.direction = schemas.DirectionMixed
			}
		}
	}
	return votes
}

func distinct[T any, K comparable](items []T, key func(T) K) int {
	seen := map[K]bool{}
	for _, item := range items {
		seen[key(item)] = true
	}
	return len(seen)
}

// summarise makes a group of the projections that share a key.
func summarise(projections []schemas.Projection, same trials) schemas.GeneralEvidence {
	votes := votesOf(projections, same)
	g := schemas.GeneralEvidence{
		Question: projections[0].Question, StudyCount: len(votes), EvidenceCount: len(projections),
		PaperCount: distinct(projections, func(p schemas.Projection) string { return p.PaperID }),
	}
	g.PopulationScope = commonestPopulation(projections)
	tally(&g, projections, votes)
	g.DominantDirection = dominant(g.StudyDirectionDistribution, len(votes))
	g.ConsensusLevel = consensus(g, projections, distinct(votes, func(v vote) string { return v.source }))

	var voting []schemas.Projection
	for _, v := range votes {
		voting = append(voting, v.from...)
	}
	g.RecommendationUse = recommendation(g, voting)
	g.Status, g.ConclusionStatus = schemas.GroupActive, schemas.GroupActive
	if g.RecommendationUse == schemas.UseNeedsReview {
		g.Status, g.ConclusionStatus = schemas.GroupNeedsReview, schemas.GroupNeedsReview
	}
	g.CausalLanguageAllowed = isFirm(g.ConsensusLevel) && !slices.ContainsFunc(projections, func(p schemas.Projection) bool { return !p.CausalLanguageAllowed })
	anyHasCaveat := slices.ContainsFunc(projections, func(p schemas.Projection) bool { return p.RequiresCaveat })
	g.RequiresCaveat = g.RecommendationUse != schemas.UseDirectlyUsable || anyHasCaveat
	g.PooledEstimate = pool(voting, same)
	listProjections(&g, projections)
	if describe(&g, projections); distinct(projections, same.sourceOf) < g.PaperCount {
		g.Caveats = append(g.Caveats, "Some of the papers report the same registered trial, and cast one vote together.")
	}
	return g
}

func commonestPopulation(projections []schemas.Projection) (commonest schemas.OptionalString) {
	counts, most := map[schemas.OptionalString]int{}, 0
	for _, p := range projections {
		if counts[p.PopulationScope]++; counts[p.PopulationScope] > most {
			commonest, most = p.PopulationScope, counts[p.PopulationScope]
		}
	}
	return commonest
}

func tally(g *schemas.GeneralEvidence, projections []schemas.Projection, votes []vote) {
	g.StudyDirectionDistribution, g.EvidenceDirectionDistribution = map[schemas.Direction]int{}, map[schemas.Direction]int{}
	g.WeightedSupport = map[schemas.Direction]float64{}
	for _, direction := range directions {
		g.StudyDirectionDistribution[direction], g.EvidenceDirectionDistribution[direction], g.WeightedSupport[direction] = 0, 0, 0
	}
	g.RankDistribution = map[schemas.Rank]int{schemas.RankA: 0, schemas.RankB: 0, schemas.RankC: 0, schemas.RankD: 0, schemas.RankReject: 0}
	g.StudyDesignDistribution, g.AssertionTypeDistribution = map[schemas.StudyDesign]int{}, map[schemas.AssertionType]int{}
	for _, p := range projections {
		g.EvidenceDirectionDistribution[p.EffectDirection]++
		g.RankDistribution[p.EvidenceRank]++
		g.StudyDesignDistribution[p.StudyDesign]++
		g.AssertionTypeDistribution[p.AssertionType]++
	}
	for _, v := range votes {
		g.StudyDirectionDistribution[v.direction]++
		g.WeightedSupport[v.direction] = math.Round((g.WeightedSupport[v.direction]+v.weight)*100) / 100
	}
}

// The shares of the votes, in per cent, that a direction needs.
const (
	toDominate      = 55
	forConsensus    = 70
	forStrongResult = 85
)

// The fewest papers and studies that must vote for each level of consensus.
const (
	weakPapers                      = 2
	moderatePapers, moderateStudies = 4, 5
	strongPapers, strongStudies     = 8, 10
)

func dominant(votes map[schemas.Direction]int, total int) schemas.Direction {
	if total == 0 {
		return schemas.DirectionUnclear
	}
	commonest := slices.MaxFunc(directions, func(a, b schemas.Direction) int { return votes[a] - votes[b] })
	if votes[commonest]*100 < toDominate*total {
		return schemas.DirectionMixed
	}
	return commonest
}

func consensus(g schemas.GeneralEvidence, projections []schemas.Projection, papers int) schemas.Consensus {
	agreeing, studies := g.StudyDirectionDistribution[g.DominantDirection]*100, g.StudyCount
	strong := g.RankDistribution[schemas.RankA] + g.RankDistribution[schemas.RankB]
	switch {
	case papers < weakPapers:
		return schemas.ConsensusInsufficient
	case agreeing < forConsensus*studies || g.DominantDirection == schemas.DirectionMixed: // Agreeing to be mixed is no consensus.
		return schemas.ConsensusMixed
	case papers >= strongPapers && studies >= strongStudies && agreeing >= forStrongResult*studies && strong*2 >= len(projections):
		return schemas.ConsensusStrong
	case papers >= moderatePapers && studies >= moderateStudies:
		return schemas.ConsensusModerate
	}
	return schemas.ConsensusWeak
}

func isFirm(level schemas.Consensus) bool {
	return level == schemas.ConsensusModerate || level == schemas.ConsensusStrong
}

// recommendation looks only at the projections that voted, so that a doubtful aside cannot hold back a sound result.
func recommendation(g schemas.GeneralEvidence, voting []schemas.Projection) schemas.RecommendationUse {
	switch {
	case slices.ContainsFunc(voting, func(p schemas.Projection) bool { return p.ProjectionStatus == schemas.ReviewNeedsReview }):
		return schemas.UseNeedsReview
	case len(voting) > 0 && !slices.ContainsFunc(voting, func(p schemas.Projection) bool { return p.RAGUse != schemas.RetrieveMechanisticOnly }):
		return schemas.UseMechanisticOnly
	case g.ConsensusLevel == schemas.ConsensusInsufficient || g.ConsensusLevel == schemas.ConsensusMixed:
		return schemas.UseNotRecommendable
	case isFirm(g.ConsensusLevel) && g.RankDistribution[schemas.RankA] > 0:
		return schemas.UseDirectlyUsable
	}
	return schemas.UseUsableWithCaveat
}

// representatives is how many projections stand for a group.
const representatives = 5

func listProjections(g *schemas.GeneralEvidence, projections []schemas.Projection) {
	hasDirection := g.DominantDirection != schemas.DirectionMixed && g.DominantDirection != schemas.DirectionUnclear
	for _, p := range projections {
		for _, list := range []struct {
			ids     *[]string
			belongs bool
		}{
			{&g.SupportingProjectionIDs, p.EffectDirection == g.DominantDirection},
			{&g.NullProjectionIDs, p.EffectDirection == schemas.DirectionNoEffect},
			{&g.MixedProjectionIDs, p.EffectDirection == schemas.DirectionMixed},
			{&g.OpposingProjectionIDs, hasDirection && p.EffectDirection != g.DominantDirection && p.EffectDirection != schemas.DirectionMixed},
		} {
			if list.belongs {
				*list.ids = append(*list.ids, p.ProjectionID)
			}
		}
	}
	best := slices.SortedFunc(slices.Values(projections), func(a, b schemas.Projection) int {
		return cmp.Or(cmp.Compare(a.EvidenceRank, b.EvidenceRank), cmp.Compare(a.ProjectionID, b.ProjectionID))
	})
	for _, p := range best[:min(representatives, len(best))] {
		g.RepresentativeProjectionIDs = append(g.RepresentativeProjectionIDs, p.ProjectionID)
	}
}
