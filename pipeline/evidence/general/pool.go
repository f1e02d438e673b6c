package general

import (
	"cmp"
	"slices"

	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/internal/pooling"
	"paperaudit/schemas"
)

const fewestToPool = 3

// effect is one paper's estimate on an additive scale.
type effect struct {
	schemas.Projection
	additive stats.Effect
}

// pool combines the kind of effect that the most papers give, taking from each paper or trial its best-ranked one. It is nil if too few do.
func pool(projections []schemas.Projection, reports trials) *schemas.PooledEstimate {
	byKind, commonest := map[string][]effect{}, ""
	for _, p := range slices.SortedStableFunc(slices.Values(projections), func(a, b schemas.Projection) int {
		return cmp.Or(cmp.Compare(reports.sourceOf(a), reports.sourceOf(b)), cmp.Compare(a.EvidenceRank, b.EvidenceRank))
	}) {
		additive, ok := pooling.Printed(p.Effect)
		if !ok || p.ProjectionStatus != schemas.ReviewAccepted {
			continue
		}
		kind := string(p.Effect.Measure)
		if p.Effect.Measure == schemas.MeasureMeanDifference || p.Effect.Measure == schemas.MeasureRiskDifference {
			kind += " " + pooling.UnitsKey(string(p.Effect.Units))
		}
		if same := byKind[kind]; len(same) == 0 || reports.sourceOf(same[len(same)-1].Projection) != reports.sourceOf(p) {
			if byKind[kind] = append(same, effect{p, additive}); len(byKind[kind]) > len(byKind[commonest]) {
				commonest = kind
			}
		} else if last := &same[len(same)-1]; last.PaperID != p.PaperID && last.EvidenceRank == p.EvidenceRank && additive.Variance < last.additive.Variance {
			*last = effect{p, additive} // The more precise report is likelier to be of the whole trial.
		}
	}
	if len(byKind[commonest]) < fewestToPool {
		return nil
	}
	return randomEffects(byKind[commonest])
}

// randomEffects is the method of DerSimonian and Laird.
func randomEffects(effects []effect) *schemas.PooledEstimate {
	studies, first := lists.Map(effects, func(e effect) stats.Effect { return e.additive }), effects[0].Effect
	between := stats.DerSimonianLaird(studies)
	mean := stats.Pool(studies, between)
	all := pooling.Interval(first.Measure, mean)
	pooled := &schemas.PooledEstimate{
		Label: pooling.Label, Method: "DerSimonian-Laird random effects", Measure: first.Measure, Units: first.Units,
		Estimate: all.Value, Lower: all.Lower, Upper: all.Upper, TauSquared: stats.SixDigits(between),
		ISquared: stats.SixDigits(stats.ISquared(stats.CochranQ(studies), float64(len(studies)-1))),
	}
	for _, e := range effects {
		own := pooling.Interval(first.Measure, e.additive)
		pooled.Studies = append(pooled.Studies, schemas.PooledStudy{
			PaperID: e.PaperID, ProjectionID: e.ProjectionID, Estimate: own.Value, Lower: own.Lower, Upper: own.Upper,
			Weight: stats.SixDigits(100 * mean.Variance / (e.additive.Variance + between)),
		})
	}
	return pooled
}
