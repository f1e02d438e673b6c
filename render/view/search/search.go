// Package search builds the indexes of the site's search and of its long lists.
//
// An index is inverted and cut into small scripts, since a page opened from
// file:// can load nothing else. Words are sorted, so those that share a prefix
// stand in one shard or a few neighbouring ones. A query loads the catalogue, the
// shards of its words, and the shards of the results that it shows: never the whole.
// static/shards.js is the other half.
package search

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"paperaudit/internal/lists"
)

// Shards are sized to about 100 KB.
const (
	papersPerShard     = 20
	maxEntriesPerShard = 500
	postingsPerShard   = 20000
	// wordCost is how many postings take the room of a word.
	wordCost = 4
	// maxWordLength, in characters, keeps a run of gibberish from bloating the index.
	maxWordLength = 40
)

// Entry is a result of the site's search.
type Entry struct {
	// Href leads from the site's root.
	Href    string `json:"href"`
	Text    string `json:"text"`
	Context string `json:"context"`
	Badge   string `json:"badge"`
	Tone    string `json:"tone"`
	OCR     bool   `json:"ocr,omitempty"`
}

// Prepared is entries with most of the work on them done. Each is a line: its JSON, a tab, and its terms.
type Prepared []byte

// Prepare readies an entry for [Writer.Add]. Several may be joined.
func Prepare(entry Entry, terms ...Terms) Prepared {
	prepared, _ := json.Marshal(entry) // Strings and a flag can always be encoded.
	return append(append(append(prepared, '\t'), slices.Concat(terms...)...), '\n')
}

// Terms are those of the first entry.
func (p Prepared) Terms() Terms {
	_, rest, _ := bytes.Cut(p, []byte{'\t'})
	terms, _, _ := bytes.Cut(rest, []byte{'\n'})
	return terms
}

// Orders are the ways in which a list's entries can be sorted.
type Orders struct {
	// Order has the numbers of the entries as the list's pages have them.
	Order []int `json:"order,omitempty"`
	// Keys has, by column, a figure for each entry. A negative one stands for none.
	Keys map[string][]int `json:"keys,omitempty"`
}

type catalogue struct {
	Count int `json:"count"`
	// Kinds has, by name, the number of a kind's first entry and of the one after its last.
	Kinds map[string][2]int `json:"kinds"`
	// FirstEntries has the number of the first entry of each shard of entries, and FirstWords the first term of each shard of terms.
	FirstEntries []int    `json:"firstEntries"`
	FirstWords   []string `json:"firstWords"`
	Orders
}

// postings are the entries that hold one term.
type postings struct {
	term string
	// gaps are those between the entries' numbers, as varints.
	gaps        []byte
	count, last int32
}

// appendField adds the term and its gaps to a JSON object.
func (p *postings) appendField(object []byte) []byte {
	term, _ := json.Marshal(p.term) // A string can always be encoded.
	object = append(append(append(object, ','), term...), ":["...)
	for rest := p.gaps; len(rest) > 0; {
		gap, size := binary.Uvarint(rest)
		object, rest = append(strconv.AppendUint(object, gap, 10), ','), rest[size:]
	}
	return append(object[:len(object)-1], ']')
}

// Writer writes an index as entries come, and numbers them from 0.
type Writer struct {
	write    func(name string, script []byte) error
	suffix   string
	contents catalogue
	kind     string
	// shard holds the entries that are not written yet, each with a comma before it.
	shard  bytes.Buffer
	held   int
	papers int
	words  map[string]*postings
	// script is the last that was written, whose room the next takes.
	script []byte
	// err is the first failure to write, after which nothing more is written.
	err error
}

// NewWriter hands each script of an index to write, with its file name, and write must not keep it. The list is empty for the site's search.
func NewWriter(list string, write func(name string, script []byte) error) *Writer {
	contents := catalogue{Kinds: map[string][2]int{}, FirstEntries: []int{}, FirstWords: []string{}}
	return &Writer{write: write, suffix: strings.TrimSuffix("-"+list, "-"), contents: contents, words: map[string]*postings{}}
}

// Begin starts the entries of a kind.
func (w *Writer) Begin(kind string) {
	w.flushEntries()
	w.kind, w.contents.Kinds[kind] = kind, [2]int{w.contents.Count, w.contents.Count}
}

// EndPaper follows the entries of one paper. Shards end after a fixed number of papers, so that a paper which gains an entry changes only its own.
func (w *Writer) EndPaper() {
	if w.papers++; w.papers%papersPerShard == 0 {
		w.flushEntries()
	}
}

// Add adds what [Prepare] made.
func (w *Writer) Add(prepared Prepared) {
	for line := range bytes.Lines(prepared) {
		entry, terms, _ := bytes.Cut(line, []byte{'\t'})
		w.shard.WriteByte(',')
		w.shard.Write(entry)
		w.endEntry(terms)
	}
	w.contents.Kinds[w.kind] = [2]int{w.contents.Kinds[w.kind][0], w.contents.Count}
}

// AddRow adds a row of a list, as finished HTML.
func (w *Writer) AddRow(html []byte, terms ...Terms) {
	w.shard.WriteByte(',')
	encoder := json.NewEncoder(&w.shard)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(string(html)) // A string can always be encoded.
	w.endEntry(terms...)
}

func (w *Writer) endEntry(all ...Terms) {
	for _, terms := range all {
		for term, rest, more := bytes.Cut(terms, []byte{' '}); more; term, rest, more = bytes.Cut(rest, []byte{' '}) {
			w.post(term)
		}
	}
	w.contents.Count++
	if w.held++; w.held == maxEntriesPerShard {
		w.flushEntries()
	}
}

func (w *Writer) post(word []byte) {
	p := w.words[string(word)]
	if p == nil {
		p = &postings{term: string(word)}
		w.words[p.term] = p
	}
	if entry := int32(w.contents.Count); p.count == 0 || p.last != entry {
		p.gaps, p.count, p.last = binary.AppendUvarint(p.gaps, uint64(entry-p.last)), p.count+1, entry
	}
}

func (w *Writer) flushEntries() {
	if w.held == 0 {
		return
	}
	w.writeScript(fmt.Sprintf("entries%s-%d", w.suffix, len(w.contents.FirstEntries)), "[", w.shard.Bytes()[1:], "]")
	w.contents.FirstEntries, w.held = append(w.contents.FirstEntries, w.contents.Count-w.held), 0
	w.shard.Reset()
}

// Close writes the rest of the index, and reports any failure to write a part of it.
func (w *Writer) Close(orders Orders) error {
	w.contents.Orders = orders
	w.flushEntries()
	var fields []byte
	for words := w.sorted(); len(words) > 0; fields = fields[:0] {
		w.contents.FirstWords = append(w.contents.FirstWords, words[0].term)
		for room := int32(postingsPerShard); len(words) > 0 && (len(fields) == 0 || wordCost+words[0].count <= room); words = words[1:] {
			room, fields = room-wordCost-words[0].count, words[0].appendField(fields)
		}
		w.writeScript(fmt.Sprintf("words%s-%d", w.suffix, len(w.contents.FirstWords)-1), "{", fields[1:], "}")
	}
	data, err := json.Marshal(w.contents)
	w.writeScript("catalogue"+w.suffix, "", data, "")
	return errors.Join(err, w.err)
}

// sorted has the terms in JavaScript's order, by UTF-16 unit, which differs from Go's only beyond U+FFFF.
func (w *Writer) sorted() []*postings {
	type keyed struct {
		key string
		*postings
	}
	words := make([]keyed, 0, len(w.words))
	for term, p := range w.words {
		words = append(words, keyed{strings.Map(inUTF16Order, term), p})
	}
	slices.SortFunc(words, func(a, b keyed) int { return strings.Compare(a.key, b.key) })
	return lists.Map(words, func(word keyed) *postings { return word.postings })
}

// inUTF16Order moves the characters that take two units ahead of U+E000 to U+FFFF, which go to the end.
func inUTF16Order(r rune) rune {
	const first, paired = 0xE000, 0x10000
	switch {
	case r >= paired:
		return r - (paired - first)
	case r >= first:
		return r + unicode.MaxRune + 1 - paired
	}
	return r
}

func (w *Writer) writeScript(name, opening string, json []byte, closing string) {
	if w.err == nil {
		w.script = append(append(fmt.Appendf(w.script[:0], "receiveSearchShard(%q,%s", name, opening), json...), closing+")\n"...)
		w.err = w.write(name+".js", w.script)
	}
}
