package rights

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/wording"
)

// sentence is one statement of a passage.
type sentence struct {
	Passage
	// folded has the words in lower case and without accents, one space apart. Spans are offsets in it.
	folded string
	// words has the start and end in Text of each of those words.
	words [][2]int
	// alone is set if the sentence is all of a passage, or nearly.
	alone bool
	// afterOther is set if the heading or the sentences before it speak of something other than the paper.
	afterOther bool
	// afterCredit is set if an earlier sentence of the passage credits another work.
	afterCredit bool
	// afterProse is set if the sentence before it has a subject of its own, which a bare "Licensed under" would take over.
	afterProse bool
	// inLicence is set from the sentence on that gives the paper a licence.
	inLicence bool
}

// phrases compiles an expression for folded text. Each space in it is optional, since typesetting loses and adds them.
func phrases(expression string) *pattern.Pattern {
	return pattern.MustCompile(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFKD.String(strings.ReplaceAll(expression, " ", " ?"))))
}

var (
	brokenWord    = pattern.MustCompile(`(\pL)- (\p{Ll})|(\p{Lu})- (\p{Lu}{3})`)
	spacedLetters = pattern.MustCompile(`\b(?:\p{Lu} ){4,}\p{Lu}\b`)
	brokenAddress = pattern.MustCompile(strings.Join(strings.Split("creativecommons.org/licenses/", ""), "[ -]{0,2}"))
	// boundary matches the end of a sentence, or the capitalised opening of a notice that follows a line without a full stop.
	// Package prose is for running text, and would leave such a notice joined to what it does not cover.
	boundary = pattern.MustCompile(`(?:[^\p{Lu}]|\pL\pL)[.!?][)"”]? ()(?:[^\p{Ll}(]|\(\pL)| ()[|•·] |` +
		`[^"“‘'] ()(?:©|(?:This|Est[ea]|Diese[rs]|Cet|Licensed|Distributed) )|Access()This `)
)

// mend undoes hyphenation and letter-spacing.
func mend(text string) string {
	text = brokenAddress.ReplaceAllString(words.Clean(text), "creativecommons.org/licenses/")
	text = brokenWord.ReplaceAllString(text, "$1$2$3$4")
	return spacedLetters.ReplaceAllStringFunc(text, func(letters string) string { return strings.ReplaceAll(letters, " ", "") })
}

// joined puts together the passages that a line break parted in mid-sentence.
func joined(passages []Passage) []Passage {
	var whole []Passage
	for i, next := range passages {
		if i > 0 && next.Place == passages[i-1].Place && next.Place <= Aside && breaksOff(passages[i-1].Text, next.Text) {
			whole[len(whole)-1].Text += " " + next.Text
		} else {
			whole = append(whole, next)
		}
	}
	return whole
}

func breaksOff(text, next string) bool {
	if text == "" || prose.EndsSentence(text) {
		return false
	}
	last := words.Last(text)
	word := words.Fold(last)
	return strings.HasSuffix(last, "-") || strings.HasSuffix(last, ":") || words.StartsLower(next) && !strings.HasPrefix(next, "http") ||
		words.StartsLower(last) && leadWords()[word] || slices.Contains([]string{"creative", "commons", "attribution", "cc", "by", "cc by"}, word)
}

// longestStamp, in bytes, is the length of a passage that may be a notice with no subject.
const longestStamp = 80

// inText are words of which a longer passage of the running text needs one to bear on rights. They spare the rest the slow rules.
var inText = strings.Split("©|rights|reserv|vorbehalten|voorbehouden|commons|public domain|cc by|cc-by|cc0|confidential|confidencial|vertraulich|"+
	"embargo|under review|in review|peer review|under consideration|under submission|this manuscript|this article|this paper|this preprint|"+
	"this document|this draft|this publication|this work", "|")

func mayBearOnRights(passage Passage) bool {
	if passage.Place < inProse || len(passage.Text) <= longestStamp {
		return true
	}
	lower := strings.ReplaceAll(strings.ToLower(passage.Text), "- ", "")
	return slices.ContainsFunc(inText, func(words string) bool { return strings.Contains(lower, words) })
}

func sentencesOf(passage Passage) []sentence {
	if !mayBearOnRights(passage) {
		return nil
	}
	text := mend(passage.Text)
	folded := words.Fold(text)
	bears := func(p *pattern.Pattern) bool { return p.MatchString(folded) }
	if !passage.IsLicence && !slices.ContainsFunc([]*pattern.Pattern{licenceName, reservation, prohibition, useLimit, status}, bears) {
		return nil
	}
	var sentences []sentence
	// A copyright notice stands under whichever heading came last.
	isNotice := publisher.MatchString(text) || slices.Index(reservation.FindStringIndex(folded), 0) == 0
	afterOther, inLicence := isAboutOther(words.Fold(passage.Heading)) && !isNotice, passage.IsLicence
	for rest := text; rest != ""; {
		end := len(rest)
		if found := boundary.FindStringSubmatchIndex(rest); found != nil {
			end = max(found[2], found[4], found[6], found[8])
		}
		s := newSentence(rest[:end])
		if passage.Place == references && sentences != nil && !inLicence && !publisher.MatchString(sentences[len(sentences)-1].Text) {
			afterOther = !publisher.MatchString(s.Text) // What precedes is a cited work.
		}
		s.Place, s.afterOther = passage.Place, afterOther
		s.alone = len(text) <= longestStamp && (s.Place != references || sentences == nil)
		if len(sentences) > 0 {
			before := sentences[len(sentences)-1].folded
			s.afterCredit = sentences[len(sentences)-1].afterCredit || borrowing.MatchString(before)
			s.afterProse = copula.MatchString(before) && !namesPaper.MatchString(before) && !namesWork.MatchString(before)
		}
		if s.mention().isOwn(s) {
			afterOther, inLicence = false, true
		} else {
			afterOther = afterOther || isAboutOther(s.folded)
		}
		s.inLicence = inLicence
		sentences, rest = append(sentences, s), rest[end:]
	}
	return sentences
}

var word = pattern.MustCompile(`[\pL\pN]+`)

func newSentence(text string) sentence {
	s := sentence{Passage: Passage{Text: strings.Trim(text, " |•·")}}
	var folded []string
	for _, at := range word.FindAllStringIndex(s.Text, -1) {
		s.words, folded = append(s.words, [2]int(at)), append(folded, words.Compact(s.Text[at[0]:at[1]]))
	}
	s.folded = strings.Join(folded, " ")
	return s
}

// wordAt returns the number of the word at an offset in the folded text.
func (s sentence) wordAt(offset int) int { return strings.Count(s.folded[:offset], " ") }

// from returns the printed text from the start of a word on.
func (s sentence) from(word int) string { return s.Text[s.words[word][0]:] }

// quote returns the sentence, cut to the words around the span. Of a cover or an aside, which may be private, it gives the span alone.
func (s sentence) quote(span []int) string {
	const wordsBefore, wordsAfter, mostBytes = 22, 8, 300
	first, last := s.wordAt(span[0]), s.wordAt(span[1]-1)
	if s.Place == sheet || s.Place == Aside {
		return wording.ShortenBytes(s.Text[s.words[first][0]:s.words[last][1]], mostBytes)
	}
	start, end, before, after := 0, len(s.Text), "", ""
	if first > wordsBefore {
		start, before = s.words[first-wordsBefore][0], "…"
	}
	if last+wordsAfter < len(s.words)-1 {
		end, after = s.words[last][1], "…"
		end += len(s.Text[end:]) - len(strings.TrimLeft(s.Text[end:], "/)"))
	}
	return wording.ShortenBytes(before+s.Text[start:end]+after, mostBytes)
}
