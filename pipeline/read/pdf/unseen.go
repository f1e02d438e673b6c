package pdf

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/schemas"
)

// Invisible text counts as prose from so many words, of which so many join others. Typesetters
// leave invisible labels and rows of test characters behind, and those have no such words.
const (
	fewestUnseenWords   = 6
	fewestFunctionWords = 2
	longestUnseen       = 300
)

var functionWords = strings.Fields("a all an and any as be do for in is it no not of only that the this to with you your")

// unseenProse lists the pages whose invisible text reads as prose. That of a scan is its OCR layer.
func unseenProse(file *glyph.File, doc document.Document) (found []schemas.UnseenText) {
	for _, page := range file.Pages {
		if slices.Contains(doc.CoverPages, page.Number) {
			continue
		}
		parts := strings.Fields(words.Fold(page.Unseen))
		joining := lists.Count(parts, func(word string) bool { return slices.Contains(functionWords, word) })
		isTitle := strings.Contains(words.Fold(doc.Metadata.Title), strings.Join(parts, " "))
		if !page.OCR && len(parts) >= fewestUnseenWords && joining >= fewestFunctionWords && !isTitle && !copiesPage(parts, page) {
			found = append(found, schemas.UnseenText{Page: page.Number, Text: fmt.Sprintf("%.*s", longestUnseen, words.Clean(page.Unseen))})
		}
	}
	return found
}

// copiesPage reports whether the page also shows the words. Some journals keep a hidden copy of each caption, for the list of figures.
func copiesPage(parts []string, page glyph.Page) bool {
	// Such a copy breaks words and jumbles lines, so a few of its pieces are in no visible word.
	const shortestWord, leastShare = 4, 0.85
	visible := lists.Map(page.Glyphs, func(g glyph.Glyph) rune { return g.Rune })
	text, total, shown := strings.ReplaceAll(words.Fold(string(visible)), " ", ""), 0.0, 0.0
	for _, word := range parts {
		if len(word) >= shortestWord {
			if total++; strings.Contains(text, word) {
				shown++
			}
		}
	}
	return total > 0 && shown >= leastShare*total
}
