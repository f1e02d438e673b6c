package plaintext

import (
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/cover"
	"paperaudit/pipeline/read/rights"
)

// withoutCover takes cover sheets and letters out of a text. It returns their pages, and what they say about rights.
func withoutCover(lines []line, pages int) (kept []line, covers []int, said []rights.Passage) {
	if pages < 2 {
		length, kind := cover.Leading(textsOf(lines))
		return lines[length:], nil, rights.OnCover(kind, textsOf(lines[:length]))
	}
	var byPage [][]line
	for i, l := range lines {
		if i == 0 || l.page != lines[i-1].page {
			byPage = append(byPage, nil)
		}
		byPage[len(byPage)-1] = append(byPage[len(byPage)-1], l)
	}
	texts := make([]cover.Page, len(byPage))
	for i, page := range byPage {
		texts[i] = textsOf(page)
	}
	for i, kind := range cover.Find(texts) {
		if kind == cover.None {
			kept = append(kept, byPage[i]...)
		} else {
			covers, said = append(covers, byPage[i][0].page), append(said, rights.OnCover(kind, texts[i])...)
		}
	}
	return kept, slices.DeleteFunc(covers, func(page int) bool { return page == 0 }), said
}

func textsOf(lines []line) []string { return lists.Map(lines, func(l line) string { return l.text }) }
