package general

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"paperaudit/schemas"
)

// describe writes a group's question, conclusion and caveats.
func describe(g *schemas.GeneralEvidence, projections []schemas.Projection) {
	exposure, outcome, setting := plain(g.ExposureID), plain(g.OutcomeID), settingOf(g.Question)
	g.QuestionText = fmt.Sprintf("How does %s relate to %s%s?", exposure, outcome, setting)

	var finding string
	verbs := map[schemas.Direction][2]string{
		schemas.DirectionIncrease: {"is associated with higher", "raises"},
		schemas.DirectionDecrease: {"is associated with lower", "lowers"},
	}
	switch verb, hasDirection := verbs[g.DominantDirection]; {
	case g.ConsensusLevel == schemas.ConsensusInsufficient:
		finding = fmt.Sprintf("too few papers report on %s and %s%s to draw a conclusion", exposure, outcome, setting)
	case g.ConsensusLevel == schemas.ConsensusMixed:
		finding = fmt.Sprintf("findings on %s and %s%s are conflicting", exposure, outcome, setting)
	case !hasDirection:
		finding = fmt.Sprintf("no difference in %s was detected with %s%s", outcome, exposure, setting)
	case g.CausalLanguageAllowed:
		finding = fmt.Sprintf("%s %s %s%s", exposure, verb[1], outcome, setting)
	default:
		finding = fmt.Sprintf("%s %s %s%s", exposure, verb[0], outcome, setting)
	}
	opening := "In this corpus, "
	if g.RecommendationUse == schemas.UseMechanisticOnly {
		opening = "In this corpus's preclinical, mechanistic or descriptive evidence, "
	}
	g.ConclusionClaim = opening + finding + "."
	g.EvidenceBalanceSummary = balanceOf(*g)
	g.PlainLanguageConclusion = g.ConclusionClaim + " " + g.EvidenceBalanceSummary
	g.RecommendationInterpretation = interpretations[g.RecommendationUse]
	g.ConclusionGenerationMethod = "deterministic_template"
	g.Caveats = caveatsOf(*g, projections)
}

func settingOf(q schemas.Question) (setting string) {
	if q.PopulationScope != "" {
		setting = " in " + string(q.PopulationScope)
	}
	if subgroup := q.ContextIdentity.Subgroup; subgroup != "" {
		setting += " (subgroup: " + plain(subgroup) + ")"
	}
	switch comparator := q.ContextIdentity.Comparator; {
	case q.ContextIdentity.Kind == withinGroup:
		setting += ", compared with baseline"
	case comparator == inactiveControl:
		setting += ", compared with a control"
	case comparator != "":
		setting += ", compared with " + plain(comparator)
	}
	return setting
}

func balanceOf(g schemas.GeneralEvidence) string {
	found := map[schemas.Direction]string{
		schemas.DirectionIncrease: "an increase", schemas.DirectionDecrease: "a decrease",
		schemas.DirectionNoEffect: "no difference", schemas.DirectionMixed: "mixed results",
	}
	var parts []string
	for _, direction := range directions {
		if votes := g.StudyDirectionDistribution[direction]; votes > 0 {
			parts = append(parts, fmt.Sprintf("%d of %d found %s", votes, g.StudyCount, found[direction]))
		}
	}
	if len(parts) == 0 {
		return "No study reports a result."
	}
	return "Of the studies, " + strings.Join(parts, "; ") + "."
}

var interpretations = map[schemas.RecommendationUse]schemas.OptionalString{
	schemas.UseDirectlyUsable:   "Enough studies agree for this to inform a recommendation.",
	schemas.UseUsableWithCaveat: "This may inform a recommendation only together with its caveats.",
	schemas.UseMechanisticOnly:  "This is preclinical, mechanistic or descriptive evidence, and no ground for a recommendation.",
	schemas.UseNeedsReview:      "Someone should read the findings against their papers before this is used.",
}

func caveatsOf(g schemas.GeneralEvidence, projections []schemas.Projection) (caveats []string) {
	varies := func(descriptor func(schemas.Descriptors) schemas.OptionalString) bool {
		seen := map[string]bool{}
		for _, p := range projections {
			seen[canonical(string(descriptor(p.ContextDescriptors)))] = true
		}
		delete(seen, "")
		return len(seen) > 1
	}
	for _, caveat := range []struct {
		applies bool
		text    string
	}{
		{g.ConsensusLevel == schemas.ConsensusWeak || g.ConsensusLevel == schemas.ConsensusInsufficient, "Few studies bear on this."},
		{g.ConsensusLevel == schemas.ConsensusMixed, "The studies disagree."},
		{g.RecommendationUse == schemas.UseMechanisticOnly, "The evidence is preclinical, mechanistic or descriptive."},
		{slices.ContainsFunc(projections, isAssociation), "Some findings are of an association or its absence, which does not establish cause."},
		{slices.ContainsFunc(slices.Collect(maps.Keys(g.StudyDesignDistribution)), schemas.StudyDesign.IsObservational), "Some of the evidence is observational."},
		{g.DominantDirection == schemas.DirectionNoEffect, "Detecting no difference does not establish that there is none."},
		{varies(func(d schemas.Descriptors) schemas.OptionalString { return d.Timepoint }), "The time points differ."},
		{varies(func(d schemas.Descriptors) schemas.OptionalString { return d.Dose }), "The doses differ."},
	} {
		if caveat.applies {
			caveats = append(caveats, caveat.text)
		}
	}
	return caveats
}
