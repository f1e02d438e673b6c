package prose

import (
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
)

var addressesModel = pattern.MustCompile(`(?i)\b(?:ignore|disregard|forget) (?:\w+ ){0,3}(?:previous|prior|above|earlier|other|your) (?:instructions?|prompts?)\b|` +
	`\b(?:(?:note|instructions?|message) (?:to|for)|dear|if you are|as) (?:an? |any |the )?(?:(?-i:AI|ai)|LLM|(?:large )?language model)s?(?: (?:reviewer|assistant|model|analyst)s?)?[:,]|` +
	`\b(?:give|write) (?:only )?a positive review\b|\bdo not (?:highlight|mention|report) any (?:negatives|weaknesses|flaws|issues)\b|` +
	`\brate (?:this (?:paper|study|manuscript)|every claim|all claims) as\b`)

// AddressesModel reports whether text reads as an instruction to a language model that reviews the paper.
func AddressesModel(text string) bool {
	match := addressesModel.FindStringIndex(text)
	// A paper about such attacks quotes them.
	return match != nil && !words.EndsInQuote(text[:match[0]])
}
