package library

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// stopWords say nothing of a subject.
const stopWords = " about across all analysis and any approach are based between but for from had has have into method methods model models" +
	" not onto paper per research results section study that the their these this those use uses using via was were with "

// abstractWeight is what a word counts for in an abstract of usual length, against 1 in a title or a tag.
const abstractWeight = 0.5

// subjectWords returns the different words of text that can name a subject, in the singular where an "s" shows the plural.
func subjectWords(texts ...string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(fold(strings.Join(texts, " "))) {
		if first, _ := utf8.DecodeRuneInString(word); utf8.RuneCountInString(word) <= shortWord || !unicode.IsLetter(first) {
			continue
		}
		singular := word
		if stem, plural := strings.CutSuffix(word, "ies"); plural && len(stem) > shortWord {
			singular = stem + "y"
		} else if stem, plural := strings.CutSuffix(word, "s"); plural && len(stem) > shortWord && !strings.ContainsAny(stem[len(stem)-1:], "siu") {
			singular = stem
		}
		if !strings.Contains(stopWords, " "+word+" ") && !strings.Contains(stopWords, " "+singular+" ") {
			words[singular] = true
		}
	}
	return words
}

// scorer rates papers by the words that they share with a batch. A word counts for more the
// fewer papers have it, and for less in an abstract, the more so the longer that is.
type scorer struct {
	// wanted has, for each of the batch's words, how many papers have it.
	wanted map[string]int
	shared map[*Entry]sharedWords
	// usualLength is the mean number of subject words in an abstract.
	usualLength float64
}

type sharedWords struct {
	// inTitle has each shared word, and whether it is in the title, tags or keywords.
	inTitle        map[string]bool
	abstractLength int
}

func (v *View) newScorer(id string, keywords map[string]string) (*scorer, error) {
	batch, err := v.Batch(id)
	if err != nil {
		return nil, err
	}
	wanted := v.subjectOf(batch)
	if len(wanted) == 0 {
		return nil, fmt.Errorf("%s has no title, notes or papers to go by", id)
	}
	s := &scorer{wanted: map[string]int{}, shared: map[*Entry]sharedWords{}}
	abstracts, words := 0, 0
	for i := range v.Entries {
		entry := &v.Entries[i]
		title, abstract := subjectWords(entry.Title, strings.Join(entry.Tags, " "), keywords[entry.Citekey]), subjectWords(entry.Abstract)
		shared := sharedWords{map[string]bool{}, len(abstract)}
		abstracts, words = abstracts+min(1, len(abstract)), words+len(abstract)
		maps.Copy(abstract, title)
		for word := range abstract {
			if wanted[word] {
				shared.inTitle[word] = title[word]
				s.wanted[word]++
			}
		}
		s.shared[entry] = shared
	}
	s.usualLength = float64(words) / float64(max(1, abstracts))
	return s, nil
}

// subjectOf is the words of a batch's plan and notes. One without a plan goes by the papers that it has, too.
func (v *View) subjectOf(batch Batch) map[string]bool {
	texts := []string{batch.plan.title, batch.plan.round.title, batch.plan.round.theme, batch.plan.sources, batch.Notes}
	for _, node := range batch.plan.nodes {
		texts = append(texts, node.ID, node.Title)
	}
	if batch.plan.line == 0 {
		for _, paper := range v.Papers(batch) {
			texts = append(append(texts, paper.Title), paper.Tags...)
		}
	}
	return subjectWords(texts...)
}

// score is rounded up to hundredths, so that any shared word shows.
func (s *scorer) score(entry *Entry) (score float64, matched []string) {
	shared := s.shared[entry]
	matched = slices.Sorted(maps.Keys(shared.inTitle))
	for _, word := range matched {
		weight := math.Log(1 + float64(len(s.shared))/float64(s.wanted[word]))
		if !shared.inTitle[word] {
			weight *= abstractWeight * min(1, s.usualLength/float64(shared.abstractLength))
		}
		score += weight
	}
	return math.Ceil(score*100) / 100, matched
}
