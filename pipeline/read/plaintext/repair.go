package plaintext

import (
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// repaired joins the paragraphs that a converter broke off, as at the end of a column. The items
// of a list stay apart, though they may end in a comma; alone has those that lost their bullet, and output.
func repaired(blocks []schemas.Block, alone map[int]bool) (whole []schemas.Block) {
	// mostPieces keeps a text without full stops from becoming one block, at a cost that grows with its square.
	const mostPieces = 20
	isItem := func(i int) bool { return alone[i] || listItem.MatchString(blocks[i].Text) }
	pieces := 0
	for i, block := range blocks {
		if last := len(whole) - 1; i > 0 && pieces < mostPieces && document.Continues(whole[last], block) && !isItem(i-1) && !isItem(i) {
			whole[last], pieces = document.Joined(whole[last], block), pieces+1
		} else {
			whole, pieces = append(whole, block), 1
		}
	}
	return whole
}
