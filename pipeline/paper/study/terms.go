package study

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
)

// Terms are what a text is about: the stems of its content words, and its telling numbers. Both are sorted sets.
type Terms struct{ Stems, Numbers []string }

// Lexicon turns texts into terms, and weighs each stem by how rare it is in one paper.
type Lexicon struct {
	// longForms has the stems that each of the paper's abbreviations, as printed, stands for.
	longForms map[string][]string
	counts    map[string]int
	terms     []Terms
}

// NewLexicon counts a paper's words.
func NewLexicon(paper *Paper) *Lexicon {
	lexicon := &Lexicon{longForms: map[string][]string{}, counts: map[string]int{}}
	for short, long := range paper.Abbreviations {
		// An empty lexicon expands nothing, so the order in which the forms come does not matter.
		lexicon.longForms[short] = new(Lexicon).Terms(cue.Split(long)).Stems
	}
	for _, sentence := range paper.Sentences {
		terms := lexicon.Terms(sentence.Text)
		lexicon.terms = append(lexicon.terms, terms)
		for _, stem := range terms.Stems {
			lexicon.counts[stem]++
		}
	}
	return lexicon
}

// Of returns the terms of one of the paper's sentences.
func (l *Lexicon) Of(sentence *Sentence) Terms { return l.terms[sentence.Index] }

// Terms reads any text. An abbreviation counts as the words that it stands for.
func (l *Lexicon) Terms(text cue.Text) Terms {
	terms := Terms{Stems: make([]string, 0, len(text.Words))}
	for _, word := range text.Words {
		switch long := l.longForms[text.Raw[word.Start:word.End]]; {
		case word.IsNumber():
			if number := strings.TrimLeft(strings.ReplaceAll(word.Text, "·", "."), "0"); isTelling(number) {
				terms.Numbers = append(terms.Numbers, number)
			}
		case len(word.Text) < 2 || functionWords()[word.Text]:
		case len(long) > 0:
			terms.Stems = append(terms.Stems, long...)
		default:
			terms.Stems = append(terms.Stems, words.Root(word.Text))
		}
	}
	slices.Sort(terms.Stems)
	slices.Sort(terms.Numbers)
	return Terms{slices.Compact(terms.Stems), slices.Compact(terms.Numbers)}
}

// isTelling leaves out the numbers that any two results may share: small counts, years, confidence levels and thresholds.
func isTelling(number string) bool {
	isYear := len(number) == 4 && (strings.HasPrefix(number, "19") || strings.HasPrefix(number, "20")) && !strings.ContainsAny(number, ".,")
	return len(number) >= 3 && !isYear && !slices.Contains([]string{".05", ".01", ".001", ".0001", ".000", "100"}, number)
}

// Weight sums the rarity of stems.
func (l *Lexicon) Weight(stems []string) (weight float64) {
	for _, stem := range stems {
		weight += math.Log(1 + float64(len(l.terms))/float64(l.counts[stem]+1))
	}
	return weight
}

// Coverage is the share of a text's weight that another has too, from 0 to 1.
func (l *Lexicon) Coverage(of, by []string) float64 {
	shared := Shared(of, by)
	if len(shared) == 0 {
		return 0
	}
	return l.Weight(shared) / l.Weight(of)
}

// Shared returns what two sorted sets have in common.
func Shared(a, b []string) (both []string) {
	for len(a) > 0 && len(b) > 0 {
		switch order := strings.Compare(a[0], b[0]); {
		case order < 0:
			a = a[1:]
		case order > 0:
			b = b[1:]
		default:
			both, a, b = append(both, a[0]), a[1:], b[1:]
		}
	}
	return both
}

// Union joins two sorted sets.
func Union(a, b []string) []string {
	return lists.SortedSet(slices.Concat(a, b))
}

// functionWords say nothing of a sentence's subject: grammar, and the stock words of reporting.
var functionWords = words.Set(`a about above across additionally after again against all also although among an and any are as at be because been before being between both but by
		can could did do does during each either even for from further furthermore had has have here how however if in into is it its least less may might more moreover most much must
		neither no nor not of on one only or other our over per same several should since so some such than that the their them then there therefore these they this those though through thus to
		together under up upon us versus very vs was we were what when where whereas whether which while who whom whose will with within without would yet
		analysis analyses appear appears ci compared conclude concluded conclusion conclusions confidence current data demonstrate demonstrated demonstrates evidence fig figure find finding findings found
		important indicate indicated indicates interval mean observed overall paper present provide provided provides respectively result resulted results reveal revealed sd se seem seems
		show showed shown shows significant significantly statistically study suggest suggested suggesting suggests summary table taken value values
		ao com da das de del der des die dos du el em en entre est et foi foram la las le les los mais na nas nos os para pela pelo por que se um uma una und une von`)

// IsFunctionWord reports whether a word in lower case says nothing of a sentence's subject.
func IsFunctionWord(word string) bool { return functionWords()[word] }
