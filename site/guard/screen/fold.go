package screen

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// What a reading puts in the place of markup.
const (
	// nothing joins its neighbours.
	nothing = 0
	// seam may join them or part them, as an inline tag may.
	seam = 1
)

// gap is what stands between two letters.
type gap byte

const (
	joined gap = iota
	// soft is a seam, or a hyphen at the end of a line.
	soft
	spaced
	// stopped ends a sentence, a cell or a string.
	stopped
)

// How many letters a term needs for a match to be no accident.
const (
	// beyondWordEnds may run on into a longer word although it is split.
	beyondWordEnds = 6
	// beyondNoise counts even in a hash or in base64.
	beyondNoise = 8
	// beyondChance counts however it is split, and wherever it starts.
	beyondChance = 10
)

// skeleton is a text without case, accents, spaces or punctuation. The three lists have an entry for each byte.
type skeleton struct {
	letters []byte
	// gaps has what stood before each letter, and offsets where it stood.
	gaps    []gap
	offsets []int32
}

// alphabet has the symbols that count as letters, since a term such as "C++" would be another without them.
type alphabet map[rune]bool

func alphabetOf(terms []string) alphabet {
	symbols := alphabet{}
	for _, term := range terms {
		term = norm.NFKD.String(term)
		first, last := strings.IndexFunc(term, isLetter), strings.LastIndexFunc(term, isLetter)
		for i, r := range term {
			isSymbol := unicode.IsSymbol(r) || strings.ContainsRune("#%&@", r)
			if (i < first || i > last) && (isSymbol || first < 0 && unicode.IsPunct(r)) {
				symbols[r] = true
			}
		}
	}
	return symbols
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// lookAlikes are letters that have no decomposition, but pass for Latin ones.
var lookAlikes = map[rune]string{
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ı': "i", 'ς': "σ",
	'а': "a", 'в': "b", 'е': "e", 'к': "k", 'м': "m", 'н': "h", 'о': "o", 'р': "p", 'с': "c", 'т': "t", 'у': "y", 'х': "x", 'і': "i", 'ј': "j", 'ѕ': "s",
	'α': "a", 'β': "b", 'ε': "e", 'ζ': "z", 'η': "h", 'ι': "i", 'κ': "k", 'μ': "m", 'ν': "n", 'ο': "o", 'ρ': "p", 'τ': "t", 'υ': "y", 'χ': "x",
}

// folder makes a skeleton.
type folder struct {
	skeleton
	symbols alphabet
	pending gap
	// hyphenated is set when a hyphen has directly followed the last letter.
	hyphenated bool
}

func (a alphabet) fold(text []byte) skeleton {
	f := folder{symbols: a, pending: stopped}
	f.letters, f.gaps, f.offsets = make([]byte, 0, len(text)), make([]gap, 0, len(text)), make([]int32, 0, len(text))
	for at := 0; at < len(text); at++ {
		switch b := text[at]; {
		case isASCIILetter(b):
			f.put(b|' ', at)
		case isDigit(b):
			f.put(b, at)
		case b == nothing:
		case b == seam:
			f.pending = max(f.pending, soft)
		case b < utf8.RuneSelf:
			f.take(rune(b), at)
		default:
			at += f.decompose(text, at) - 1
		}
	}
	return f.skeleton
}

func (f *folder) decompose(text []byte, at int) (size int) {
	r, size := utf8.DecodeRune(text[at:])
	parts := norm.NFKD.Properties(text[at:]).Decomposition()
	if hangul := '가' <= r && r <= '힣'; hangul {
		parts = norm.NFKD.Bytes(text[at : at+size])
	}
	// A trade mark sign is no part of the word before it.
	if parts == nil || r == '™' {
		f.take(r, at)
		return size
	}
	for _, part := range string(parts) {
		f.take(part, at)
	}
	return size
}

func (f *folder) put(b byte, at int) {
	f.letters, f.gaps, f.offsets = append(f.letters, b), append(f.gaps, f.pending), append(f.offsets, int32(at))
	f.pending, f.hyphenated = joined, false
}

func (f *folder) take(r rune, at int) {
	switch {
	case r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Mn, unicode.Me, unicode.Other_Default_Ignorable_Code_Point):
	case isLetter(r) || len(f.symbols) > 0 && f.symbols[r]:
		r = unicode.ToLower(r)
		letters, found := lookAlikes[r]
		if !found {
			letters = string(r)
		}
		for i := range len(letters) {
			f.put(letters[i], at)
		}
	case r == '-' || r == '‐':
		f.hyphenated = f.pending <= soft
		f.pending = max(f.pending, spaced)
	case f.hyphenated && unicode.IsSpace(r):
		f.pending = soft
	case strings.ContainsRune(`.,;:!?"`, r):
		f.pending, f.hyphenated = stopped, false
	default:
		f.pending, f.hyphenated = max(f.pending, spaced), false
	}
}

// isTerm judges the letters of a term at start: "Fal con" is "Falcon" split, but "this panel" is not "span".
func (s skeleton) isTerm(term *phrase, start int) bool {
	size, widest := len(term.letters), joined
	for i := 1; i < size; i++ {
		want, got := term.gaps[i], s.gaps[start+i]
		if (want == joined) == (got == joined) {
			continue
		}
		// 3.5 is not 35.
		if isDigit(term.letters[i-1]) && isDigit(term.letters[i]) && got != soft {
			return false
		}
		widest = max(widest, want, got)
	}
	startsWord := s.gaps[start] != joined
	endsWord := start+size == len(s.gaps) || s.gaps[start+size] != joined
	switch {
	case widest == joined || size >= beyondChance:
		return true
	case size >= beyondWordEnds:
		return startsWord || widest == soft
	default:
		return startsWord && (endsWord || widest == soft)
	}
}

func (s skeleton) splits(term *phrase, start int) bool {
	for i := 1; i < len(term.letters); i++ {
		if term.gaps[i] == joined && s.gaps[start+i] != joined {
			return true
		}
	}
	return false
}

// isException is as [skeleton.isTerm], but an exception does not reach into the next sentence or cell.
func (s skeleton) isException(exception *phrase, start int) bool {
	for i := 1; i < len(exception.letters); i++ {
		want, got := exception.gaps[i], s.gaps[start+i]
		if got == stopped && want != stopped || exception.exact && (want == joined) != (got == joined) {
			return false
		}
	}
	return true
}

func (s skeleton) longestWord() (longest string) {
	for start, end := 0, 1; end <= len(s.letters); end++ {
		if end == len(s.letters) || s.gaps[end] != joined {
			if end-start > len(longest) {
				longest = string(s.letters[start:end])
			}
			start = end
		}
	}
	return longest
}

func endOfRune(text []byte, at int) int {
	_, size := utf8.DecodeRune(text[at:])
	return at + size
}

func isASCIILetter(b byte) bool { return 'a' <= b|' ' && b|' ' <= 'z' }

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isHex(b byte) bool { return isDigit(b) || 'a' <= b|' ' && b|' ' <= 'f' }
