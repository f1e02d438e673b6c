package pairing

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/study"
)

// sentence is a quote, a statement or a title, cut into what is compared.
type sentence struct {
	// words are all of them, in lower case and in order.
	words []string
	// stems are those of the words that say what it is about, as a sorted set.
	stems      []string
	figures    figures
	directions []string
	negations  int
	hedged     bool
}

var plainSigns = strings.NewReplacer("−", "-", "–", "-", "‐", "-", "‒", "-", "<=", "≤", ">=", "≥", "⩽", "≤", "⩾", "≥",
	"n't", " not", "n’t", " not", `\`, "", "*", "")

// fold takes away what typesetting and Markdown may change.
func fold(text string) string {
	return plainSigns.Replace(strings.ToLower(norm.NFKC.String(strings.Join(strings.Fields(text), " "))))
}

var (
	negation = pattern.MustCompile(`^(?:not?|non|none|never|neither|without|cannot|nothing|fail(?:s|ed)?|lack(?:s|ed)?)$`)
	// direction has a group for each of: up, down, better, worse, before, after.
	direction = pattern.MustCompile(`^(?:(increas.*|higher|more|greater|larger|longer|rais(?:e.?|ing)|rose|rises?|elevat.*|positive.*|above|faster)|` +
		`(decreas.*|reduc.*|lower.*|less|fewer|smaller|short(?:er|en.*)|fell|cuts?|declin.*|negative.*|inverse.*|below|slower)|` +
		`(improv.*|better|enhanc.*|superior)|(wors.*|impair.*|inferior|poorer)|(before|sooner|earlier)|(after|later))$`)
	// interchangeable words are those that an editor swaps without changing what is claimed.
	interchangeable = pattern.MustCompile(`^(?:participants?|subjects?|people|persons?|individuals?|volunteers?|respondents?|groups?|` +
		`slight(?:ly)?|small|modest(?:ly)?|clearly|markedly|notably|about|approximately|roughly|nearly|almost|around)$`)
)

func readSentence(text string) sentence {
	text = pointers.ReplaceAllStringFunc(fold(text), keepWord)
	s := sentence{words: words.Split(text), figures: figuresOf(text)}
	var subject []string
	for i, word := range s.words {
		switch groups := direction.FindStringSubmatch(word); {
		case negation.MatchString(word):
			if i+1 == len(s.words) || s.words[i+1] != "only" {
				s.negations++
			}
		case groups != nil:
			s.directions = append(s.directions, string(rune('a'+slices.Index(groups[1:], word))))
		case word == "may" || word == "might":
			s.hedged = true
		case !interchangeable.MatchString(word) && numberWords[word] == "":
			subject = append(subject, word)
		}
	}
	s.stems = stemsOf(subject)
	return s
}

// keepWord leaves of a pointer the letters that it starts with, which may end the word before it.
func keepWord(pointer string) string { return pointer[:strings.IndexAny(pointer, "[0123456789")] + " " }

func stemsOf(words []string) []string {
	return new(study.Lexicon).Terms(cue.Split(strings.Join(words, " "))).Stems
}

// resemblance is 1 for sentences about the same things and 0 for ones that share none.
func (s sentence) resemblance(other sentence) float64 {
	if len(s.words) > 0 && slices.Equal(s.words, other.words) {
		return 1
	}
	return dice(s.stems, other.stems)
}

// dice is 1 for equal sorted sets and 0 for ones that share nothing.
func dice(a, b []string) float64 {
	return 2 * float64(len(study.Shared(a, b))) / float64(max(len(a)+len(b), 1))
}

// The resemblances that count: that of a sentence that was rewritten, and of one that was lightly edited.
const rewritten, edited = 0.5, 0.7

// fewestQuotedWords is the shortest part of a sentence that can stand for it.
const fewestQuotedWords = 4

// sameSubject allows words to come or go, but none to take another's place: "pain" for "fatigue" makes another claim.
func (s sentence) sameSubject(other sentence) bool {
	return s.resemblance(other) >= edited && nested(s.stems, other.stems)
}

// holds reports whether the other is a part of the sentence, word for word.
func (s sentence) holds(other sentence) bool {
	spaced := func(s sentence) string { return " " + strings.Join(s.words, " ") + " " }
	return len(other.words) >= fewestQuotedWords && strings.Contains(spaced(s), spaced(other))
}

// keepsSubject is [sentence.sameSubject] for quotes, which may be cut to any length.
func (s sentence) keepsSubject(other sentence) bool {
	return s.sameSubject(other) || s.holds(other) || other.holds(s)
}

// restates reports whether two sentences say the same, though one may be reworded or quoted at another length.
func (s sentence) restates(other sentence) bool {
	sameResult := s.figures.telling() && slices.Equal(s.figures, other.figures) && s.resemblance(other) >= rewritten
	return (s.keepsSubject(other) || sameResult) && !s.contradicts(other)
}

// contradicts reports a difference that no rewording makes.
func (s sentence) contradicts(other sentence) bool {
	return s.negations != other.negations || s.hedged != other.hedged || !nested(s.figures, other.figures) ||
		!nested(s.directions, other.directions) || s.negatesByPrefix(other) || other.negatesByPrefix(s) || s.swapsSides(other)
}

// negatesByPrefix reports whether the sentence has a word such as "unlikely" where the other has only "likely".
func (s sentence) negatesByPrefix(other sentence) bool {
	const shortestStem = 4
	for _, word := range s.words {
		for _, prefix := range []string{"un", "in", "im", "ir", "non", "dis", "ab"} {
			stem, has := strings.CutPrefix(word, prefix)
			if has && len(stem) >= shortestStem && slices.Contains(other.words, stem) && !slices.Contains(other.words, word) {
				return true
			}
		}
	}
	return false
}

// swapsSides reports whether one sentence says "A more than B" and the other "B more than A".
func (s sentence) swapsSides(other sentence) bool {
	first, second := s.sides()
	otherFirst, otherSecond := other.sides()
	return len(study.Shared(first, otherSecond)) > 0 && len(study.Shared(second, otherFirst)) > 0
}

// sides are the stems that stand only before a comparison's "than", and only after it.
func (s sentence) sides() (first, second []string) {
	at := slices.IndexFunc(s.words, func(word string) bool { return word == "than" || word == "compared" || word == "versus" })
	if at <= 0 {
		return nil, nil
	}
	first, second = stemsOf(s.words[:at]), stemsOf(s.words[at:])
	both := study.Shared(first, second)
	isInBoth := func(stem string) bool { return slices.Contains(both, stem) }
	return slices.DeleteFunc(first, isInBoth), slices.DeleteFunc(second, isInBoth)
}
