// Package study reads what kind of work a paper reports and what it declares:
// its language, design, sample, methods, defined terms, limitations, and its
// statements on data, ethics and funding.
//
// [Read] divides a paper into sentences and gives each its part in the paper.
// Everything else is a question put to those sentences, answered with the
// sentence that shows it. No answer means "not found", never "absent".
package study

import (
	"slices"
	"unicode/utf8"

	"paperaudit/internal/lang/abbreviation"
	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

// Part is what a stretch of the paper is for. Parts can be joined with |.
type Part uint16

// The parts. Those of a structured abstract are the same as the body's.
const (
	Introduction Part = 1 << iota
	Methods
	Results
	Discussion
	Conclusion
	// Unlabelled is running text whose heading, or lack of one, says nothing of its purpose.
	Unlabelled
	// Statements are declarations, front matter, footnotes and appendices.
	Statements

	// Anywhere is every part.
	Anywhere = Statements<<1 - 1
)

// Sentence is a sentence without any label such as "Results:".
type Sentence struct {
	cue.Text
	Block *schemas.Block
	// Start is the sentence's offset in its block, in bytes.
	Start int
	// Index is the sentence's place among those of the paper.
	Index      int
	Part       Part
	InAbstract bool
	// Heading is the title of the sentence's section.
	Heading    cue.Text
	Statistics stance.Statistics
}

// Location is where the sentence starts.
func (s *Sentence) Location() schemas.Location { return s.Block.LocationAt(s.Start) }

// Paper is a paper divided into sentences. Tables are apart, and captions and references left out.
type Paper struct {
	Source    *schemas.Paper
	Title     cue.Text
	Sentences []*Sentence
	Tables    []*table.Table
	Design    Design
	// Supplements are those whose statements count where the paper makes none.
	Supplements []*Paper
	// Abbreviations has the long form of each that the paper defines.
	Abbreviations map[string]string
	// English is set when the body is in English, the only language whose wording is read.
	English bool
	// Scanned is set when most of the text was recognised from pictures.
	Scanned bool
}

// Read divides a paper into sentences, and finds what every reader of them needs.
func Read(source *schemas.Paper) *Paper {
	paper := &Paper{Source: source, Title: cue.Split(source.Metadata.Title), Tables: table.All(source), Abbreviations: abbreviation.Find(source)}
	scanned := 0
	for i := range source.Blocks {
		block := &source.Blocks[i]
		isText := block.ContentKind == schemas.KindParagraph || block.ContentKind == schemas.KindMetadata && block.Role != schemas.BlockFigureText
		if !isText || block.SectionType == schemas.SectionReferences && block.ContentKind != schemas.KindMetadata {
			continue
		}
		before := len(paper.Sentences)
		paper.add(block)
		if block.OCR {
			scanned += len(paper.Sentences) - before
		}
	}
	paper.English, paper.Scanned = isEnglish(paper.Sentences), 2*scanned > len(paper.Sentences)
	paper.Design = paper.readDesign()
	return paper
}

func (p *Paper) add(block *schemas.Block) {
	heading := cue.Split(block.SectionTitle)
	part := partOf(block, heading)
	inAbstract := block.SectionType == schemas.SectionAbstract && block.ContentKind == schemas.KindParagraph
	for _, split := range prose.Sentences(block) {
		sentence := &Sentence{Text: cue.Split(split.Text), Block: block, Start: split.Start, Index: len(p.Sentences), InAbstract: inAbstract, Heading: heading}
		if labelled, length := leadingLabel(sentence.Text); length > 0 && labelled != Statements {
			sentence.Text, sentence.Start = cue.Split(split.Text[length:]), split.Start+length
			if inAbstract {
				part = labelled
			}
		} else if length > 0 && inAbstract {
			part = Statements
		}
		if sentence.Part = part; len(sentence.Words) > 0 {
			sentence.Statistics = stance.ReadStatistics(sentence.Text)
			p.Sentences = append(p.Sentences, sentence)
		}
	}
}

var englishWords = cue.Of(`the|of|and|to|with|that|were|is|for|we|this|by`)

// isEnglish rests on the commonest words, which make up a sixth of English prose and next to nothing of any other.
func isEnglish(sentences []*Sentence) bool {
	const leastShare = 0.08
	common, all := 0, 0
	for _, sentence := range sentences {
		if sentence.Part == Statements {
			continue
		}
		for range englishWords.All(sentence.Text) {
			common++
		}
		all += max(len(sentence.Words), utf8.RuneCountInString(sentence.Raw)/10)
	}
	return float64(common) >= leastShare*float64(all)
}

// Abstract returns the abstract's sentences in the given parts.
func (p *Paper) Abstract(parts Part) []*Sentence {
	return lists.Filter(p.Sentences, func(s *Sentence) bool { return s.InAbstract && s.Part&parts != 0 })
}

// Body returns the sentences outside the abstract in the given parts.
func (p *Paper) Body(parts Part) []*Sentence {
	return lists.Filter(p.Sentences, func(s *Sentence) bool { return !s.InAbstract && s.Part&parts != 0 })
}

// First returns the first sentence that passes a test, or nil.
func First(sentences []*Sentence, test func(*Sentence) bool) *Sentence {
	if i := slices.IndexFunc(sentences, test); i >= 0 {
		return sentences[i]
	}
	return nil
}

// TitleSentence returns the title where it stands in the text, or nil.
func (p *Paper) TitleSentence() *Sentence {
	return First(p.Sentences, func(s *Sentence) bool { return s.Part == Statements && s.Raw == p.Title.Raw })
}
