// Package search builds the site's search index.
//
// The index is inverted and cut into small scripts, since a page opened from
// file:// can load nothing else. Words are sorted, so those that share a prefix
// stand in one shard or a few neighbouring ones. A query loads the catalogue, the
// shards of its words, and the shards of the results that it shows: never the whole.
// static/search.js is the other half.
package search

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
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

// Prepared is entries with most of the work on them done. Each is a line: its JSON, a tab, and its different words.
type Prepared []byte

// Prepare readies an entry for [Writer.Add]. Several may be joined.
func Prepare(entry Entry) Prepared {
	prepared, _ := json.Marshal(entry) // Strings and a flag can always be encoded.
	prepared = append(prepared, '\t')
	words := wordsOf(entry.Text + " " + entry.Context + " " + entry.Keywords)
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		prepared = append(append(prepared, word...), ' ')
	}
	return append(prepared, '\n')
}

type catalogue struct {
	// Kinds has, by name, the number of a kind's first entry and of the one after its last.
	Kinds           map[string][2]int `json:"kinds"`
	EntriesPerShard int               `json:"entriesPerShard"`
	MaxWordLength   int               `json:"maxWordLength"`
	// FirstWords has the first word of each shard of words.
	FirstWords []string `json:"firstWords"`
}

// postings are the entries that hold one word.
type postings struct {
	// gaps are those between the entries' numbers, each with a comma before it.
	gaps        []byte
	count, last int
}

// Writer writes the index as entries come. Results are in that order.
type Writer struct {
	write    func(name string, script []byte) error
	contents catalogue
	kind     string
	// entries counts them all, and shard holds those that are not written yet, each with a comma before it.
	entries int
	shard   []byte
	words   map[string]*postings
	// err is the first failure to write, after which nothing more is written.
	err error
}

// NewWriter hands each script of the index to write, with its file name.
func NewWriter(write func(name string, script []byte) error) *Writer {
	contents := catalogue{Kinds: map[string][2]int{}, EntriesPerShard: entriesPerShard, MaxWordLength: maxWordLength, FirstWords: []string{}}
	return &Writer{write: write, contents: contents, words: map[string]*postings{}}
}

// Begin starts the entries of a kind.
func (w *Writer) Begin(kind string) {
	w.kind, w.contents.Kinds[kind] = kind, [2]int{w.entries, w.entries}
}

// Add adds what [Prepare] made.
func (w *Writer) Add(prepared Prepared) {
	for line := range bytes.Lines(prepared) {
		entry, words, _ := bytes.Cut(line, []byte{'\t'})
		for word, rest, more := bytes.Cut(words, []byte{' '}); more; word, rest, more = bytes.Cut(rest, []byte{' '}) {
			w.post(word)
		}
		w.shard = append(append(w.shard, ','), entry...)
		if w.entries++; w.entries%entriesPerShard == 0 {
			w.flushEntries()
		}
	}
	w.contents.Kinds[w.kind] = [2]int{w.contents.Kinds[w.kind][0], w.entries}
}

func (w *Writer) post(word []byte) {
	p := w.words[string(word)]
	if p == nil {
		p = new(postings)
		w.words[string(word)] = p
	}
	p.gaps, p.count, p.last = strconv.AppendInt(append(p.gaps, ','), int64(w.entries-p.last), 10), p.count+1, w.entries
}

func (w *Writer) flushEntries() {
	if len(w.shard) == 0 {
		return
	}
	list := w.shard[1:]
	w.shard = w.shard[:0]
	w.writeScript("entries-"+strconv.Itoa((w.entries-1)/entriesPerShard), "[", list, "]")
}

// Close writes the rest of the index, and reports any failure to write a part of it.
func (w *Writer) Close() error {
	w.flushEntries()
	for words := slices.SortedFunc(maps.Keys(w.words), compareAsJavaScript); len(words) > 0; {
		w.contents.FirstWords = append(w.contents.FirstWords, words[0])
		var fields []byte
		for room := postingsPerShard; len(words) > 0 && (fields == nil || wordCost+w.words[words[0]].count <= room); words = words[1:] {
			p := w.words[words[0]]
			room -= wordCost + p.count
			// A word has only letters and digits, which JSON takes as they are.
			fields = fmt.Appendf(fields, `,"%s":[%s]`, words[0], p.gaps[1:])
		}
		w.writeScript("words-"+strconv.Itoa(len(w.contents.FirstWords)-1), "{", fields[1:], "}")
	}
	data, err := json.Marshal(w.contents)
	w.writeScript("catalogue", "", data, "")
	return errors.Join(err, w.err)
}

// compareAsJavaScript orders by UTF-16 unit, which differs from Go's order only beyond U+D7FF.
func compareAsJavaScript(a, b string) int {
	isHigh := func(r rune) bool { return r > 0xD7FF }
	if strings.ContainsFunc(a, isHigh) && strings.ContainsFunc(b, isHigh) {
		return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
	}
	return strings.Compare(a, b)
}

func (w *Writer) writeScript(name, opening string, json []byte, closing string) {
	if w.err == nil {
		w.err = w.write(name+".js", fmt.Appendf(nil, "receiveSearchShard(%q,%s%s%s)\n", name, opening, json, closing))
	}
}
