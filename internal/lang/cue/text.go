package cue

import (
	"slices"
	"strings"
	"unicode/utf8"

	"paperaudit/internal/lang/words"
)

// Word is one of those that [words.Split] gives, except that "1,240.5" is one word and a per cent sign is another.
type Word struct {
	// Text is in lower case.
	Text string
	// Start and End are offsets in the text, in bytes.
	Start, End int
	// Aside is set inside round or square brackets.
	Aside bool
	// Pause is set when a comma, colon, semicolon or dash stands before the word.
	Pause  bool
	bucket uint8
}

// IsNumber reports whether the word is written in digits.
func (w Word) IsNumber() bool { return isDigit(w.Text[0]) || w.Text[0] == '.' }

// Text is a sentence, or a few, divided into words.
type Text struct {
	Raw   string
	Words []Word
}

// Split divides a text into words.
func Split(raw string) Text {
	const bytesPerWord = 5
	words := make([]Word, 0, len(raw)/bytesPerWord+1)
	depth, pause := 0, false
	for i := 0; i < len(raw); {
		if end := wordEnd(raw, i); end > i {
			word := Word{Text: strings.ToLower(raw[i:end]), Start: i, End: end, Aside: depth > 0, Pause: pause}
			word.bucket = bucketOf(word.Text)
			words, pause, i = append(words, word), false, end
			continue
		}
		r, size := utf8.DecodeRuneInString(raw[i:])
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth = max(0, depth-1)
		case ',', ';', ':', '—':
			pause = pause || depth == 0
		}
		i += size
	}
	return Text{raw, words}
}

// wordEnd returns start where no word starts.
func wordEnd(raw string, start int) int {
	digitAt := func(i int) bool { return i >= 0 && i < len(raw) && isDigit(raw[i]) }
	end := start
	switch {
	case raw[start] == '%':
		return start + 1
	case digitAt(start), raw[start] == '.' && digitAt(start+1) && (start == 0 || strings.IndexByte(" =<>(", raw[start-1]) >= 0):
		for end++; end < len(raw); end++ {
			if strings.HasPrefix(raw[end:], "·") && digitAt(end+2) {
				end++
			} else if separates := (raw[end] == '.' || raw[end] == ',') && digitAt(end+1); !separates && !digitAt(end) {
				break
			}
		}
		return end
	}
	for end < len(raw) {
		if c := raw[end]; c < utf8.RuneSelf {
			if letter := c | 0x20; (letter < 'a' || letter > 'z') && !isDigit(c) {
				break
			}
			end++
			continue
		}
		r, size := utf8.DecodeRuneInString(raw[end:])
		if !words.IsPart(r) {
			break
		}
		end += size
	}
	return end
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// Match is a run of a text's words; To is exclusive.
type Match struct{ From, To int }

// Printed returns the words of a match as the text has them.
func (t Text) Printed(m Match) string { return t.Raw[t.Words[m.From].Start:t.Words[m.To-1].End] }

// Slice keeps the words from one index up to another. Indices beyond either end are moved in.
func (t Text) Slice(from, to int) Text {
	to = min(max(to, 0), len(t.Words))
	return Text{t.Raw, t.Words[min(max(from, 0), to):to]}
}

// Before returns up to n words that precede a match in its own clause.
func (t Text) Before(m Match, n int) Text {
	from := m.From
	for from > max(0, m.From-n) && !t.Words[from].Pause {
		from--
	}
	return t.Slice(from, m.From)
}

// WithoutAsides leaves out the words in brackets.
func (t Text) WithoutAsides() Text {
	return Text{t.Raw, slices.DeleteFunc(slices.Clone(t.Words), func(w Word) bool { return w.Aside })}
}

// At returns the word at an index, or "" beyond either end.
func (t Text) At(i int) string {
	if i < 0 || i >= len(t.Words) {
		return ""
	}
	return t.Words[i].Text
}

// Gap is what is printed between a word and the one before it, brackets included.
func (t Text) Gap(i int) string {
	switch {
	case len(t.Words) == 0 || i < 0 || i > len(t.Words):
		return ""
	case i == 0:
		return t.Raw[:t.Words[0].Start]
	case i == len(t.Words):
		return t.Raw[t.Words[i-1].End:]
	}
	return t.Raw[t.Words[i-1].End:t.Words[i].Start]
}

// IndexAt returns the index of the first word that starts at or after an offset.
func (t Text) IndexAt(offset int) int {
	at, _ := slices.BinarySearchFunc(t.Words, offset, func(w Word, offset int) int { return w.Start - offset })
	return at
}
