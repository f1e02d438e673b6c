// Package search builds the site's search index.
//
// The index is inverted and cut into small scripts, since a page opened from
// file:// can load nothing else. Words are sorted, so those that share a prefix
// stand in one shard or a few neighbouring ones. A query loads the catalogue, the
// shards of its words, and the shards of the results that it shows: never the whole.
// static/search.js is the other half.
package search

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"
)

// Shards are sized to about 100 KB.
const (
	entriesPerShard  = 400
	postingsPerShard = 20000
	// wordCost is how many postings take the room of a word.
	wordCost = 4
	// maxWordLength, in characters, keeps a run of gibberish from bloating the index.
	maxWordLength = 40
)

// Entry is something that can be found.
type Entry struct {
	// Href leads from the site's root.
	Href    string `json:"href"`
	Text    string `json:"text"`
	Context string `json:"context"`
	Badge   string `json:"badge"`
	Tone    string `json:"tone"`
	OCR     bool   `json:"ocr,omitempty"`
	// Keywords find the entry too, but are not shown.
	Keywords string `json:"-"`
}

// Kind is the entries of one sort. Results come in the order of kinds, and of entries within them.
type Kind struct {
	Name    string
	Entries []Entry
}

type catalogue struct {
	// Kinds has, by name, the number of a kind's first entry and of the one after its last.
	Kinds           map[string][2]int `json:"kinds"`
	EntriesPerShard int               `json:"entriesPerShard"`
	MaxWordLength   int               `json:"maxWordLength"`
	// FirstWords has the first word of each shard of words.
	FirstWords []string `json:"firstWords"`
}

// wordShard has, for each word, the gaps between the numbers of the entries that hold it.
type wordShard map[string][]int

// Write hands each script of the index to write, with its file name.
func Write(kinds []Kind, write func(name string, script []byte) error) error {
	contents := catalogue{Kinds: map[string][2]int{}, EntriesPerShard: entriesPerShard, MaxWordLength: maxWordLength}
	var entries []Entry
	for _, kind := range kinds {
		contents.Kinds[kind.Name] = [2]int{len(entries), len(entries) + len(kind.Entries)}
		entries = append(entries, kind.Entries...)
	}
	for i, shard := range slices.Collect(slices.Chunk(entries, entriesPerShard)) {
		if err := writeScript(write, "entries-"+strconv.Itoa(i), shard); err != nil {
			return err
		}
	}
	var shards []wordShard
	shards, contents.FirstWords = divide(invert(entries))
	for i, shard := range shards {
		if err := writeScript(write, "words-"+strconv.Itoa(i), shard); err != nil {
			return err
		}
	}
	return writeScript(write, "catalogue", contents)
}

func invert(entries []Entry) wordShard {
	gaps, last := wordShard{}, map[string]int{}
	for number, entry := range entries {
		for _, word := range wordsOf(entry.Text + " " + entry.Context + " " + entry.Keywords) {
			if previous, met := last[word]; !met || previous != number {
				gaps[word], last[word] = append(gaps[word], number-previous), number
			}
		}
	}
	return gaps
}

func divide(all wordShard) (shards []wordShard, firstWords []string) {
	// JavaScript compares strings by UTF-16 unit.
	units := map[string][]uint16{}
	for word := range all {
		units[word] = utf16.Encode([]rune(word))
	}
	firstWords, room := []string{}, 0
	for _, word := range slices.SortedFunc(maps.Keys(all), func(a, b string) int { return slices.Compare(units[a], units[b]) }) {
		cost := wordCost + len(all[word])
		if cost > room {
			shards, firstWords, room = append(shards, wordShard{}), append(firstWords, word), postingsPerShard
		}
		shards[len(shards)-1][word] = all[word]
		room -= cost
	}
	return shards, firstWords
}

// wordsOf must agree with its namesake in static/search.js. Scripts that are
// written without spaces have a word for each character.
func wordsOf(text string) []string {
	var spaced strings.Builder
	for _, r := range norm.NFKD.String(text) {
		switch r = unicode.ToLower(r); {
		case r == 'ς':
			spaced.WriteRune('σ')
		case r > unicode.MaxLatin1 && unicode.IsMark(r):
		case !unicode.IsLetter(r) && !unicode.IsNumber(r):
			spaced.WriteByte(' ')
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			spaced.WriteString(" " + string(r) + " ")
		default:
			spaced.WriteRune(r)
		}
	}
	words := strings.Fields(spaced.String())
	for i, word := range words {
		if len(word) > maxWordLength {
			letters := []rune(word)
			words[i] = string(letters[:min(len(letters), maxWordLength)])
		}
	}
	return words
}

func writeScript[T any](write func(string, []byte) error, name string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("encoding the search index's %s: %w", name, err)
	}
	return write(name+".js", fmt.Appendf(nil, "receiveSearchShard(%q,%s)\n", name, data))
}
