package revision

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// token is a word, or a number by its value, so that 0.50 is .5 and "twelve" is 12.
type token struct {
	text       string
	isNumber   bool
	start, end int
}

// shape is the same for all numbers.
func (t token) shape() string {
	if t.isNumber {
		return "#"
	}
	return t.text
}

// passage is a sentence, or a row of a table.
type passage struct {
	prose.Sentence
	tokens []token
	// key is the same for passages that differ only in how they are typeset.
	key string
}

func (p *passage) isRow() bool { return p.Block.ContentKind == schemas.KindTable }

func (p *passage) numbers() []token {
	return slices.DeleteFunc(slices.Clone(p.tokens), func(t token) bool { return !t.isNumber })
}

func (p *passage) location() schemas.Location {
	at := p.Location()
	if rest, _, found := document.CaptionLabel(p.Block.Caption); found {
		at.Table = strings.TrimSuffix(p.Block.Caption, rest)
	}
	return at
}

// isOfStudy is false where a paper gives other people's numbers, or those of grants and dates of receipt.
func (p *passage) isOfStudy() bool {
	section := p.Block.SectionType
	isFloat := p.isRow() || p.Block.ContentKind == schemas.KindCaption || p.Block.Shape != nil
	return isFloat || p.Block.ContentKind == schemas.KindParagraph && !document.IsStatement(section) && !slices.Contains([]schemas.SectionType{
		schemas.SectionFrontMatter, schemas.SectionIntroduction, schemas.SectionRelatedWork, schemas.SectionReferences,
	}, section)
}

// text is one version of a paper.
type text struct {
	passages []*passage
	// words has every token in order, and numbers every number, each between spaces.
	words, numbers string
}

// longestPassage is in tokens. It bounds the work of comparing two.
const longestPassage = 400

func readText(paper *schemas.Paper) (t text) {
	var all, numbers []token
	for i := range paper.Blocks {
		block := &paper.Blocks[i]
		if block.ContentKind == schemas.KindReference || block.ContentKind == schemas.KindEquation {
			continue
		}
		for _, sentence := range sentencesOf(block) {
			p := newPassage(sentence)
			if all, numbers = append(all, p.tokens...), append(numbers, p.numbers()...); len(p.tokens) > 0 && len(p.tokens) <= longestPassage {
				t.passages = append(t.passages, p)
			}
		}
	}
	t.words, t.numbers = keyOf(all), keyOf(numbers)
	return t
}

func sentencesOf(block *schemas.Block) (rows []prose.Sentence) {
	if block.ContentKind != schemas.KindTable {
		return prose.Sentences(block)
	}
	start := 0
	for row := range strings.SplitSeq(block.Text, "\n") {
		rows, start = append(rows, prose.Sentence{Block: block, Start: start, Text: row}), start+len(row)+1
	}
	return rows
}

func keyOf(tokens []token) string {
	var key strings.Builder
	for _, t := range tokens {
		key.WriteString(" " + t.text + " ")
	}
	return key.String()
}

// pointers are numbers that count nothing, and change whenever a reference or a table is added.
var pointers = pattern.MustCompile(`(?i:\b(?:tables?|fig(?:ure)?s?\.?|sections?|refs?\.?|appendix|file|eqs?\.|equations?|pp?\.) ?[se]?\d+(?:\.\d+)?[a-z]?` +
	`(?:(?:, ?| and |[–-])s?\d+[a-z]?\b)*)|\pL[.,]? ?\[\d{1,3}(?:[\],;–− \[-]+\d{1,3})*\]|et al\.?,? \(?\d{4}|(?:https?://|\b10\.\d{4,}/)\S+`)

// inBrackets is a citation in the style of some journals, unless it follows a number.
var inBrackets = pattern.MustCompile(`\pL\.? ?\(\d{1,3}(?:[,–-] ?\d{1,3})*\)[.,;]`)

func newPassage(sentence prose.Sentence) *passage {
	p, text := &passage{Sentence: sentence}, cue.Split(sentence.Text)
	skipped := pointers.FindAllStringIndex(text.Raw, -1)
	if !p.isRow() {
		skipped = append(skipped, inBrackets.FindAllStringIndex(text.Raw, -1)...)
	}
	for at := 0; at < len(text.Words); at++ {
		word := text.Words[at]
		t := token{text: strings.Map(onlyLetters, words.Fold(word.Text)), start: word.Start, end: word.End}
		count, end := notation.CountAt(text, at)
		switch {
		case word.IsNumber() && slices.ContainsFunc(skipped, func(span []int) bool { return span[0] <= word.Start && word.Start < span[1] }):
		case count > 0 && (end > at+1 || !word.IsNumber()):
			t, at = token{strconv.Itoa(count), true, word.Start, text.Words[end-1].End}, end-1
		case word.IsNumber():
			if number, start, ok := notation.NumberAt(text, at); ok {
				t = token{strconv.FormatFloat(number.Value, 'f', -1, 64), true, start, word.End}
			}
		}
		if t.text != "" {
			p.tokens = append(p.tokens, t)
		}
	}
	p.key = keyOf(p.tokens)
	return p
}

func onlyLetters(r rune) rune {
	if unicode.IsLetter(r) {
		return r
	}
	return -1
}
