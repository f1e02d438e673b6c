package match

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"unicode"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

const (
	// sketchSize hashes tell the share of phrases in common to about a tenth.
	sketchSize = 24
	// fewestPhrases is more than a sentence with one test gives, which two papers may share by chance.
	fewestPhrases = 16
	// noSketch is that of a paper with too few numbers.
	noSketch = "-"
)

// HeaderOf is what tells a paper from others.
func HeaderOf(paper *schemas.Paper) schemas.Header {
	header := schemas.Header{DOI: paper.Metadata.DOI, Title: paper.Metadata.Title, Authors: paper.Metadata.Authors, Sketch: noSketch}
	results := slices.DeleteFunc(slices.Clone(paper.Blocks), func(block schemas.Block) bool {
		return block.ContentKind != schemas.KindParagraph || block.SectionType == schemas.SectionFrontMatter
	})
	hashes := slices.Sorted(maps.Keys(phrasesOf(results, func(phrase []string) bool { return unicode.IsDigit(rune(phrase[1][0])) })))
	if len(hashes) >= fewestPhrases {
		header.Sketch = strings.Trim(fmt.Sprintf("%08x", lists.First(hashes, sketchSize)), "[]")
	}
	return header
}

// sameNumbers reports whether three quarters of the phrases in either of two sketches are in both.
func sameNumbers(a, b string) bool {
	first, second := strings.Fields(a), strings.Fields(b)
	either := lists.SortedSet(slices.Concat(first, second))
	either = lists.First(either, sketchSize)
	inOne := slices.DeleteFunc(slices.Clone(either), func(hash string) bool { return slices.Contains(first, hash) && slices.Contains(second, hash) })
	return len(either) >= fewestPhrases && 4*len(inOne) <= len(either)
}

// SameText reports whether much of an earlier text stands in a later one, as it does after a revision.
func SameText(earlier, later []schemas.Block) bool {
	all := func([]string) bool { return true }
	old, now, kept := phrasesOf(earlier, all), phrasesOf(later, all), 0
	for phrase := range old {
		if now[phrase] {
			kept++
		}
	}
	return 2*kept > len(old)
}

// phrasesOf hashes the wanted runs of four words.
func phrasesOf(blocks []schemas.Block, wanted func(phrase []string) bool) map[uint32]bool {
	const length = 4
	phrases := map[uint32]bool{}
	for _, block := range blocks {
		for rest := strings.Fields(words.Fold(block.Text)); len(rest) >= length; rest = rest[1:] {
			if wanted(rest[:length]) {
				phrases[crc32.ChecksumIEEE([]byte(strings.Join(rest[:length], " ")))] = true
			}
		}
	}
	return phrases
}
