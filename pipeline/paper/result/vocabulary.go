package result

import (
	"strings"

	"paperaudit/internal/lang/abbreviation"
	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// vocabulary is the stems of the words with which a paper speaks of what it measured.
// A stem maps to true if the paper gives it prominence: in its title, abstract, headings or tables, or as an outcome by name.
type vocabulary map[string]bool

var (
	measuring    = cue.Of(`outcome|outcomes|endpoint|endpoints|measur*|assess*|record*|evaluat*|determin*|calculat*|rated|scored|monitor*|quantif*|defined|variable*|parameter*|collected|questionnaire*|analys*|analyz*, end point|points`)
	outcomeWords = cue.Of(`outcome|outcomes|endpoint|endpoints, end point|points, were|was|we ?also measured|assessed|recorded`)
	// measureNouns name a measure in any paper.
	measureNouns = words.Set(`rate score time level concentration count duration incidence risk mortality survival pressure index event effect complication symptom pain weight volume intake consumption expression activity
		frequency number length size ratio response loss gain cost stay death accuracy error latency amplitude satisfaction failure infection use`)
)

// readVocabulary gathers the title, the abstract, the tables, the headings, and the methods that speak of measuring.
func readVocabulary(paper *study.Paper, glossary phrase.Glossary) vocabulary {
	known := vocabulary{}
	brackets := strings.NewReplacer("(", " ", "[", " ")
	learn := func(text string, prominent bool) {
		for _, stem := range phrase.Stems(brackets.Replace(text)) {
			known[stem] = known[stem] || prominent
		}
	}
	learn(paper.Title.Raw, true)
	for _, sentence := range paper.Sentences {
		measures := sentence.Part == study.Methods && (measuring.In(sentence.Text) || measuring.In(sentence.Heading))
		if sentence.InAbstract && (sentence.Part != study.Introduction || stance.IsAim(sentence.Text)) || measures {
			learn(sentence.Raw, sentence.InAbstract || outcomeWords.In(sentence.Text))
		}
	}
	for i := range paper.Source.Blocks {
		block := &paper.Source.Blocks[i]
		if block.SectionType == schemas.SectionResults {
			learn(block.SectionTitle+" "+block.Caption, true)
		}
		for _, row := range block.Rows {
			learn(strings.Join(row[:min(len(row), 2)], " "), true)
		}
	}
	for _, long := range glossary {
		learn(long, true)
	}
	return known
}

// isThin reports whether the paper says too little of what it measured for a word's absence to count against it.
func (v vocabulary) isThin() bool {
	const fewestStems = 30 // a title and a sentence or two
	return len(v) < fewestStems
}

// has reports whether a name may be that of an outcome: half of its words are known, or it ends as measures do.
// A single word is too easily picked up by chance, and must be prominent.
func (v vocabulary) has(name string) bool {
	stems, known := phrase.Stems(name), 0
	for _, stem := range stems {
		if prominent, found := v[stem]; prominent || found && len(stems) > 1 {
			known++
		}
	}
	return 2*known >= len(stems) || abbreviation.IsShortForm(name) || measureNouns()[words.Singular(words.Last(name))]
}
