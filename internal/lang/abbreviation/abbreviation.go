// Package abbreviation finds the short forms that a paper defines, in its prose
// as "sleep onset latency (SOL)" and under its tables as "SOL, sleep onset latency".
//
// A definition is believed only if the short form's letters occur in order in
// the long one and the first of them starts it (Schwartz and Hearst's test).
package abbreviation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/schemas"
)

// Find maps each short form, as printed, to its long form. The first definition wins.
func Find(paper *schemas.Paper) map[string]string {
	found := definitions{}
	for i := range paper.Blocks {
		if block := &paper.Blocks[i]; block.SectionType != schemas.SectionReferences && block.SectionType != schemas.SectionFrontMatter {
			found.readBrackets(block.Text)
		}
	}
	found.readBrackets(paper.Metadata.Abstract)
	found.readBrackets(paper.Metadata.Title)
	for i := range paper.Blocks {
		if block := &paper.Blocks[i]; block.ContentKind == schemas.KindCaption || strings.Contains(strings.ToLower(block.SectionTitle), "abbreviation") {
			found.readList(block.Text)
		}
	}
	return found
}

type definitions map[string]string

func (d definitions) add(short, long string) {
	if long == "" || d[short] != "" || slices.Contains(strings.Fields(long), short) {
		return
	}
	d[short] = long
	if singular, isPlural := strings.CutSuffix(short, "s"); isPlural && IsShortForm(singular) && d[singular] == "" {
		d[singular] = strings.TrimSuffix(long, "s")
	}
}

// reach is how far before its bracket, in bytes, a long form may start.
const reach = 120

func (d definitions) readBrackets(text string) {
	for at := 1; at < len(text); at++ {
		if text[at] != '(' && text[at] != '[' || text[at-1] != ' ' {
			continue
		}
		inside := text[at+1 : min(len(text), at+reach)]
		end := strings.IndexAny(inside, ")];,:")
		if end < 0 {
			continue
		}
		short := strings.TrimSuffix(inside[:end], " group")
		if IsShortForm(short) {
			before := text[max(0, at-reach) : at-1]
			d.add(short, longForm(short, before[strings.LastIndexAny(before, "()[];:\t\n")+1:]))
		}
	}
}

func (d definitions) readList(text string) {
	for entry := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == '.' }) {
		entry = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(entry), "Abbreviations:"))
		short, long, _ := strings.Cut(entry, " ")
		short = strings.TrimRight(short, ",:=")
		long, _, _ = strings.Cut(strings.TrimLeft(long, " =:–-"), ",")
		if IsShortForm(short) && len(long) < reach && longForm(short, long) == long {
			d.add(short, long)
		}
	}
}

// IsShortForm reports whether a word is written as abbreviations are: short, with a capital after its first letter.
func IsShortForm(word string) bool {
	const longest = 12
	first, size := utf8.DecodeRuneInString(word)
	return unicode.IsLetter(first) && len(word) <= longest && !strings.ContainsAny(word, " =<>.%") && strings.ContainsFunc(word[size:], unicode.IsUpper)
}

var trademarks = strings.NewReplacer("^TM", "", "™", "", "^®", "", "®", "")

// longForm returns the end of a text that a short form stands for, or "".
func longForm(short, before string) string {
	letters := []rune(strings.Map(latin, strings.TrimSuffix(short, "s")))
	letters = slices.DeleteFunc(letters, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	text := []rune(strings.TrimSpace(before))
	start := byInitials(letters, text)
	if start < 0 {
		// Letters picked from across a list match by chance.
		if start = byLetters(letters, text); start >= 0 && slices.Contains(text[start:], ',') {
			return ""
		}
	}
	if start < 0 {
		return ""
	}
	for start > 0 && text[start-1] == '-' {
		for start--; start > 0 && text[start-1] != ' '; {
			start--
		}
	}
	long := strings.Trim(trademarks.Replace(string(text[start:])), `“”"'‘’ `)
	words := strings.Fields(long)
	const mostExtraWords = 3
	if len(long) <= len(short) || len(words) > len(letters)+mostExtraWords || strings.Contains(long, ". ") || isLink(words[0]) {
		return ""
	}
	return long
}

// byInitials matches one word to each letter, passing over words such as "of". It is tried
// first since "treatment as usual (TAU)" and "total treatment time (TTT)" mislead byLetters.
func byInitials(letters, text []rune) int {
	next, end := len(letters)-1, len(text)
	for at := end - 1; at >= 0; at-- {
		if !startsWord(text, at) {
			continue
		}
		if latin(text[at]) == letters[next] {
			if next--; next < 0 {
				return at
			}
		} else if !isLink(strings.Trim(string(text[at:end]), " -")) {
			break
		}
		end = at
	}
	return -1
}

func byLetters(letters, text []rune) int {
	next := len(letters) - 1
	for at, r := range slices.Backward(text) {
		if latin(r) == letters[next] && (next > 0 || startsWord(text, at)) {
			if next--; next < 0 {
				return at
			}
		}
	}
	return -1
}

// latin folds case, and lets "BA" stand for "β-alanine".
func latin(r rune) rune {
	if at := slices.Index([]rune("αβγδ"), r); at >= 0 {
		return rune("abgd"[at])
	}
	return unicode.ToLower(r)
}

func startsWord(text []rune, at int) bool {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '’' || r == '\'' }
	return inWord(text[at]) && (at == 0 || !inWord(text[at-1]))
}

func isLink(word string) bool {
	return slices.Contains([]string{"of", "and", "the", "for", "in", "to", "on", "with", "as", "at", "or", "was", "were", "by", "group"}, strings.ToLower(word))
}
