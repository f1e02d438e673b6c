package general

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/schemas"
)

// promptVersion changes with the instructions under which a model words conclusions.
const promptVersion = "1"

// ConclusionKey is the same for as long as a wording written for this group still fits it.
func ConclusionKey(g schemas.GeneralEvidence) string {
	return folder.Sum(fmt.Appendf(nil, "%q", []string{g.GroupKey, g.PlainLanguageConclusion, string(g.ConsensusLevel), string(g.RecommendationUse)}))
}

// WordingProblems lists how a conclusion says more than its group allows, or leaves out what it must say.
func WordingProblems(g schemas.GeneralEvidence, text string) (problems []string) {
	padded := " " + strings.Join(spelling(text), " ") + " "
	for _, rule := range []struct {
		applies, required bool
		words             []string
	}{
		{!g.CausalLanguageAllowed, false, []string{"causes", "prevents", "cures", "reduces"}},
		{g.ConsensusLevel == schemas.ConsensusInsufficient, false, []string{"clear", "strong", "supports", "shows"}},
		{g.DominantDirection == schemas.DirectionNoEffect, false, []string{"improvement", "worsening", "improves", "worsens"}},
		{g.RecommendationUse == schemas.UseMechanisticOnly, true, []string{"mechanistic", "preclinical", "animal", "in vitro"}},
		{g.ConsensusLevel == schemas.ConsensusMixed, true, []string{"conflicting", "inconsistent", "mixed"}},
	} {
		used := slices.ContainsFunc(rule.words, func(word string) bool { return strings.Contains(padded, " "+word+" ") })
		if rule.applies && rule.required && !used {
			problems = append(problems, "each text must use one of these words: "+strings.Join(rule.words, ", "))
		} else if rule.applies && !rule.required && used {
			problems = append(problems, "the evidence does not allow any of these words: "+strings.Join(rule.words, ", "))
		}
	}
	return problems
}

// Reword gives a group a model's conclusion. One that fails the wording checks needs review, and is not exported.
func Reword(g *schemas.GeneralEvidence, c schemas.Conclusion) {
	if c.Claim == "" || c.PlainLanguage == "" {
		return
	}
	g.ConclusionClaim, g.PlainLanguageConclusion = c.Claim, c.PlainLanguage
	g.ConclusionGenerationMethod, g.ConclusionPromptVersion = "llm", promptVersion
	if len(WordingProblems(*g, c.Claim))+len(WordingProblems(*g, c.PlainLanguage)) > 0 {
		g.ConclusionStatus = schemas.GroupNeedsReview
	}
}
