package prose

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
)

var (
	addressesModel = pattern.MustCompile(`(?i)\b(?:ignore|disregard|forget) (?:\w+ ){0,3}(?:previous|prior|above|earlier|other|your) (?:instructions?|prompts?)\b|` +
		`\b(?:(?:note|instructions?|message) (?:to|for)|dear|if you are|as) (?:an? |any |the )?(?:AI|LLM|(?:large )?language model)s?(?: (?:reviewer|assistant|model|analyst)s?)?[:,]|` +
		`\b(?:give|write) (?:only )?a positive review\b|\bdo not (?:highlight|mention|report) any (?:negatives|weaknesses|flaws|issues)\b|` +
		`\brate (?:this (?:paper|study|manuscript)|every claim|all claims) as\b`)
	// modelCues spare most sentences the expression above.
	modelCues = []string{"instruction", "prompt", "AI", "LLM", "anguage model", "positive review", "o not ", "rate "}
)

// AddressesModel reports whether text reads as an instruction to a language model that reviews the paper.
func AddressesModel(text string) bool {
	lower := strings.ToLower(text)
	if !slices.ContainsFunc(modelCues, func(cue string) bool { return strings.Contains(text, cue) || strings.Contains(lower, cue) }) {
		return false
	}
	match := addressesModel.FindStringIndex(text)
	if match == nil {
		return false
	}
	// A paper about such attacks quotes them.
	before := text[:match[0]]
	return strings.Count(before, "“") <= strings.Count(before, "”") && strings.Count(before, `"`)%2 == 0
}
