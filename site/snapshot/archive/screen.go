package archive

import (
	"hash/fnv"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/textenc"
	"paperaudit/schemas"
)

const (
	// phraseWords is long enough that two texts do not share a phrase by chance.
	phraseWords = 12
	// shortQuotePhrases is about as many as [schemas.ShortQuoteBytes] hold.
	shortQuotePhrases = 8
)

// Screen knows the passages that a snapshot withholds. It keeps a hash for every twelfth word, and not the text.
type Screen struct {
	passages []passage
	// phrases has, by a phrase's hash, the passages that hold it.
	phrases map[uint64][]int
}

// passage is a block that the site does not show in full.
type passage struct {
	paperID string
	unshown int
}

// Withhold adds what a paper has beyond the excerpts that are shown of it.
func (s *Screen) Withhold(id string, paper *schemas.Paper, excerpts []schemas.Excerpt) {
	if s.phrases == nil {
		s.phrases = map[uint64][]int{}
	}
	shown := map[uint64]bool{}
	for _, excerpt := range excerpts {
		eachPhrase(excerpt.Text, 1, func(phrase uint64) { shown[phrase] = true })
	}
	for _, block := range paper.Blocks {
		if block.ContentKind == schemas.KindReference || block.ContentKind == schemas.KindMetadata {
			continue // Titles and names are in every catalogue.
		}
		own := map[uint64]bool{}
		eachPhrase(block.Text, phraseWords, func(phrase uint64) {
			if !shown[phrase] && !own[phrase] {
				own[phrase], s.phrases[phrase] = true, append(s.phrases[phrase], len(s.passages))
			}
		})
		s.passages = append(s.passages, passage{id, len(own)})
	}
}

// Leaks returns the id of a paper of which the file holds a whole withheld paragraph, or more of one than a short quote. It is "" if there is none.
func (s *Screen) Leaks(data []byte) (paperID string) {
	seen, found := map[uint64]bool{}, map[int]int{}
	eachPhrase(string(data), 1, func(phrase uint64) {
		holders := s.phrases[phrase]
		if len(holders) == 0 || seen[phrase] {
			return
		}
		seen[phrase] = true
		for _, i := range holders {
			if found[i]++; paperID == "" && found[i] >= min(s.passages[i].unshown, shortQuotePhrases+1) {
				paperID = s.passages[i].paperID
			}
		}
	})
	return paperID
}

// eachPhrase visits the hash of the phrase at every step-th word, whatever its case and punctuation.
func eachPhrase(text string, step int, visit func(uint64)) {
	words := words.Split(strings.ToLower(textenc.Unescaped(text)))
	for i := 0; i+phraseWords <= len(words); i += step {
		hash := fnv.New64a()
		hash.Write([]byte(strings.Join(words[i:i+phraseWords], " ")))
		visit(hash.Sum64())
	}
}
