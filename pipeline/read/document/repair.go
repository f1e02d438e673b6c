package document

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

// Continues reports whether next is the rest of a paragraph that broke off just before it, in the same section. That the first
// lacks a full stop is not enough, since a label does too: it must end on a word or sign that ends nothing, or next must start small.
func Continues(first, next schemas.Block) bool {
	const longestLabel = 4 // words
	if first.ContentKind != schemas.KindParagraph || next.ContentKind != schemas.KindParagraph || !slices.Equal(first.SectionPath, next.SectionPath) {
		return false
	}
	text := strings.TrimSpace(first.Text)
	for _, ending := range []string{" and", " of", " with", ",", ";", "("} {
		if strings.HasSuffix(text, ending) {
			return true
		}
	}
	return words.StartsLower(next.Text) && !prose.EndsSentence(text) && !strings.HasSuffix(text, ":") && strings.Count(text, " ") >= longestLabel
}

// Joined is the first block with the text of the second after a space.
func Joined(first, second schemas.Block) schemas.Block {
	first.Regions = slices.Clone(first.Regions)
	for _, region := range second.Regions {
		region.Start += len(first.Text) + 1
		first.Regions = append(first.Regions, region)
	}
	first.Text, first.OCR = first.Text+" "+second.Text, first.OCR || second.OCR
	return first
}
