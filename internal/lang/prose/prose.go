// Package prose splits a paper's blocks into sentences. The checks and the
// analysts share it, so that they quote the same words for the same finding.
package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

// Sentence is a stretch of a block's text.
type Sentence struct {
	Block *schemas.Block
	// Start is the offset of Text in the block's text, in bytes.
	Start int
	Text  string
}

// Location is where the sentence starts.
func (s Sentence) Location() schemas.Location { return s.Block.LocationAt(s.Start) }

// Sentences splits a block. A table's sentences are its rows.
func Sentences(block *schemas.Block) []Sentence {
	var sentences []Sentence
	start := 0
	cut := func(end int) {
		text := strings.TrimLeft(block.Text[start:end], " \t\n")
		if trimmed := strings.TrimSpace(text); trimmed != "" {
			sentences = append(sentences, Sentence{block, end - len(text), trimmed})
		}
		start = end
	}
	for i := 0; i < len(block.Text); i++ {
		switch c := block.Text[i]; {
		case c == '\n':
			cut(i)
		case c == ' ' && i-start > maxSentence && block.ContentKind != schemas.KindTable && (i-start > 2*maxSentence || endsClause(block.Text[i-1:])):
			cut(i)
		case c == ideographicStop[0] && strings.HasPrefix(block.Text[i:], ideographicStop) && block.ContentKind != schemas.KindTable:
			cut(i + len(ideographicStop))
		case (c == '.' || c == '?' || c == '!') && block.ContentKind != schemas.KindTable:
			end := i + 1 + len(afterStop.FindString(block.Text[i+1:]))
			if endsSentence(block.Text[start:i], block.Text[end:]) {
				cut(end)
				i = end - 1
			}
		}
	}
	cut(len(block.Text))
	return sentences
}

// Split cuts running text into sentences, each with the space after it.
func Split(text string) (sentences []string) {
	for _, sentence := range slices.Backward(Sentences(&schemas.Block{Text: text})) {
		sentences, text = append(sentences, text[sentence.Start:]), text[:sentence.Start]
	}
	slices.Reverse(sentences)
	return sentences
}

// maxSentence is far above any real one, in bytes. Each finding quotes its sentence, so an endless one would cost the square of its length.
const maxSentence = 3000

// endsClause reports whether text starts with a comma or a semicolon and then a word, so that a cut parts no statistic from its p-value.
func endsClause(text string) bool {
	const shortestWord = 3
	notLower := func(r rune) bool { return !unicode.IsLower(r) }
	return len(text) > 2+shortestWord && (text[0] == ',' || text[0] == ';') && !strings.ContainsFunc(text[2:2+shortestWord], notLower)
}

// ideographicStop ends a Chinese or Japanese sentence, with no space after it.
const ideographicStop = "。"

// afterStop matches the closing marks and the citation that may follow a full stop.
var afterStop = pattern.MustCompile(`^[)\]”’"']*(?: ?\[[0-9][0-9,;– -]*\])?`)

// abbreviations end in a full stop that is no sentence's end.
var abbreviations = strings.Fields("al approx ca cf co dr e.g eg eq eqn eqs fig figs i.e ie inc ltd mr mrs ms no nos pp prof ref refs " +
	"resp sect sp spp st subsp suppl tab v var viz vol vs u.s u.k d.f s.d s.e c.i")

// maxAside is the longest bracket, in bytes, that holds a sentence together. A longer one was probably never closed.
const maxAside = 150

func endsSentence(before, after string) bool {
	rest, spaced := strings.CutPrefix(after, " ")
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, `“‘"'([`))
	if !spaced || !unicode.IsUpper(next) && !unicode.IsDigit(next) && !unicode.Is(unicode.Greek, next) {
		return false
	}
	word := before[strings.LastIndexAny(before, " ([")+1:]
	if slices.Contains(abbreviations, strings.ToLower(word)) && word != "ms" || isInitial(word, before) {
		return false
	}
	if unicode.IsDigit(next) && utf8.RuneCountInString(word) == 1 {
		return false // "p. 45"
	}
	recent := before[max(0, len(before)-maxAside):]
	closing := strings.IndexAny(rest[:min(len(rest), maxAside)], "()")
	return strings.LastIndexByte(recent, '(') <= strings.LastIndexByte(recent, ')') || closing < 0 || rest[closing] == '('
}

// isInitial tells the "J" of "by J. Smith" from the end of "vitamin D." and "group A."
func isInitial(word, before string) bool {
	letter, size := utf8.DecodeRuneInString(word)
	if size != len(word) || !unicode.IsUpper(letter) {
		return false
	}
	earlier := strings.TrimSpace(strings.TrimSuffix(before, word))
	previous := words.Last(earlier)
	return previous == "" || strings.HasSuffix(previous, ".") || strings.HasSuffix(previous, ",") || previous == "by" || previous == "of" || previous == "and"
}

// EndsSentence is for a line whose sequel is not known, so it cannot tell an abbreviation. It reports whether text ends
// in a full stop, question mark or exclamation mark, perhaps followed by closing marks and a citation.
func EndsSentence(text string) bool {
	if open := strings.LastIndex(text, " ["); open > 0 && strings.Trim(text[open:], " []0123456789,–-−") == "" {
		text = text[:open]
	}
	text = strings.TrimRight(text, ` "'”’)]*†‡⁰¹²³⁴⁵⁶⁷⁸⁹`)
	return text != "" && strings.ContainsRune(".?!", rune(text[len(text)-1]))
}
