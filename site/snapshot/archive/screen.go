package archive

import (
	"cmp"
	"hash/fnv"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/textenc"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/schemas"
)

const (
	// phraseWords is long enough that two texts do not share a phrase by chance.
	phraseWords = 12
	// shortQuotePhrases is about as many as [schemas.ShortQuoteBytes] hold.
	shortQuotePhrases = 8
	// rowWords is the least that tells a table's row from any other text: a label and two decimals.
	rowWords = 5
)

// Screen knows the passages that a snapshot withholds. It keeps a hash for every twelfth word, and not the text.
type Screen struct {
	passages []passage
	// phrases has, by a phrase's hash, the passages that hold it.
	phrases map[uint64][]int
	// rows has the hidden rows of tables, by the hash of their first words.
	rows map[uint64][]row
}

type row struct {
	paperID string
	words   int
	hash    uint64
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
	for _, kept := range excerpts {
		eachPhrase(kept.Text, 1, func(phrase uint64) { shown[phrase] = true })
		for line := range strings.Lines(kept.Text) {
			shown[hashOf(wordsOf(line))] = true
		}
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
		for _, cells := range block.Rows[min(block.HeaderRows, len(block.Rows)):] {
			if words := wordsOf(strings.Join(cells, " ")); !shown[hashOf(words)] {
				s.withholdRow(id, words)
			}
		}
	}
}

// WithholdQuotes adds the hidden rows that a record quotes, for a paper whose text has left.
func (s *Screen) WithholdQuotes(record []byte, standIn *excerpt.StandIn) {
	for _, q := range cmp.Or(validate.ReadRecord("", record).Value, &schemas.Record{}).Quotations() {
		if standIn.Find(*q.Quote, *q.Location).IsWithheld() {
			s.withholdRow(standIn.PaperID, wordsOf(*q.Quote))
		}
	}
}

func (s *Screen) withholdRow(id string, words []string) {
	if len(words) < rowWords {
		return
	}
	if s.rows == nil {
		s.rows = map[uint64][]row{}
	}
	start := hashOf(words[:rowWords])
	s.rows[start] = append(s.rows[start], row{id, len(words), hashOf(words)})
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

// LeaksRow returns the id of a paper of which the file holds a whole hidden row, or "".
func (s *Screen) LeaksRow(data []byte) (paperID string) {
	for rest := wordsOf(string(data)); len(rest) >= rowWords; rest = rest[1:] {
		for _, hidden := range s.rows[hashOf(rest[:rowWords])] {
			if hashOf(lists.First(rest, hidden.words)) == hidden.hash {
				return hidden.paperID
			}
		}
	}
	return ""
}

// eachPhrase visits the hash of the phrase at every step-th word.
func eachPhrase(text string, step int, visit func(uint64)) {
	words := wordsOf(text)
	for i := 0; i+phraseWords <= len(words); i += step {
		visit(hashOf(words[i : i+phraseWords]))
	}
}

// wordsOf sets aside case, punctuation and escapes.
func wordsOf(text string) []string { return words.Split(strings.ToLower(textenc.Unescaped(text))) }

func hashOf(words []string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(strings.Join(words, " ")))
	return hash.Sum64()
}
