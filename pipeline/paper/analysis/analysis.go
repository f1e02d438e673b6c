// Package analysis reads what a paper says of how it analysed its data, and which results each such sentence covers.
//
// A statement beside a result covers it. One in the methods, or in a sentence with no result of its own, covers the paper.
// One that comes with another result covers only that section.
package analysis

import (
	"cmp"
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// Statement is a sentence that says something of the analysis.
type Statement struct {
	prose.Sentence
	Topics Topic
	// local is set when the sentence covers only its own section.
	local bool
}

// Statements are in the order in which they should be asked.
type Statements []Statement

// Find returns the first statement on any of the topics, or nil.
func (all Statements) Find(topics Topic) *Statement {
	if i := slices.IndexFunc(all, func(s Statement) bool { return s.Topics&topics != 0 }); i >= 0 {
		return &all[i]
	}
	return nil
}

// Has reports whether any of the topics is stated.
func (all Statements) Has(topics Topic) bool { return all.Find(topics) != nil }

// Beside reads sentences that stand with a result: its own, or its table's headings and notes.
func Beside(sentences ...prose.Sentence) (all Statements) {
	for _, sentence := range sentences {
		if topics := topicsIn(sentence.Text, func(r rule) *cue.List { return r.beside }); topics != 0 {
			all = append(all, Statement{Sentence: sentence, Topics: topics})
		}
	}
	return all
}

// Read reads a sentence for what it says of other results than any that it has itself. It is false if that is nothing.
func Read(sentence prose.Sentence, hasResult bool) (Statement, bool) {
	section := sentence.Block.SectionType
	if section == schemas.SectionIntroduction || section == schemas.SectionRelatedWork {
		return Statement{}, false
	}
	topics := topicsIn(sentence.Text, func(r rule) *cue.List { return r.anywhere })
	if hasResult {
		topics &^= IntervalLevel
	}
	if hasResult || section != schemas.SectionMethods {
		topics &^= OtherP | OtherShares
	}
	return Statement{sentence, topics, hasResult && section == schemas.SectionResults}, topics != 0
}

func topicsIn(raw string, phrases func(rule) *cue.List) (found Topic) {
	text := cue.Split(raw)
	for _, rule := range rules {
		for match := range phrases(rule).All(text) {
			if !denial.In(text.Before(match, denialReach)) && !deniedAfter.IsAt(text, match.To) {
				found |= rule.topic
			}
		}
	}
	// What is said of p-values or percentages is only "another method" if it is none that we know.
	if found&^(OtherP|OtherShares) != 0 || usualTests.In(text) {
		found &^= OtherP | OtherShares
	}
	return found
}

// usualTests takes in the sentence on the level of significance.
var usualTests = cue.Of(`significant|alpha|α|0.05|.05|exact, significance level, level of significance,
	anova*|ancova*|wald|regression*|likelihood|variance|student*|pearson*|software|spss|stata|sas`)

// denialReach is how many words may stand between "no" and what it denies: "no adjustment was made for multiple comparisons".
const denialReach = 5

var (
	denial = cue.Of(`no|without ?formal adjustment*|correction*, not ~1 adjust*|correct*|apply|use, unadjusted|uncorrected for, ^no|without $,
		were|was no $`)
	deniedAfter = cue.Of(`was|were not ~1 applied|used|made|performed, correction|adjustment was|were not`)
)

// Covering keeps the statements that cover a result in the block.
func (all Statements) Covering(block *schemas.Block) Statements {
	return slices.DeleteFunc(slices.Clone(all), func(s Statement) bool { return s.local && s.Block.SectionTitle != block.SectionTitle })
}

// Without drops some topics, for a result that they do not cover.
func (all Statements) Without(topics Topic) Statements {
	return lists.Map(all, func(s Statement) Statement { s.Topics &^= topics; return s })
}

// Named is one topic that a paper states, in words.
type Named struct {
	Name, AppliesTo string
	In              prose.Sentence
}

// namedTests are left out of a summary, since the study lists its techniques.
const namedTests = StudentTest | CountTest | RankTest | RankCorrelation | ExactTest

// Summary gives the first statement on each topic, of those that cover the paper.
func (all Statements) Summary() (named []Named) {
	general := slices.DeleteFunc(slices.Clone(all), func(s Statement) bool { return s.local })
	inMethods := func(s Statement) int { return -lists.OneIf(s.Block.SectionType == schemas.SectionMethods) }
	slices.SortStableFunc(general, func(a, b Statement) int { return inMethods(a) - inMethods(b) })
	for _, rule := range rules {
		if found := general.Find(rule.topic); found != nil && rule.topic&namedTests == 0 {
			named = append(named, Named{rule.name, rule.appliesTo, found.Sentence})
		}
	}
	return named
}

// Context is what the paper says that bears on one result.
type Context struct {
	// Own stands with the result, and Wider elsewhere.
	Own, Wider Statements
}

// Find prefers a statement that stands with the result.
func (c Context) Find(topics Topic) *Statement {
	return cmp.Or(c.Own.Find(topics), c.Wider.Find(topics))
}

// Has reports whether any of the topics is stated for the result.
func (c Context) Has(topics Topic) bool { return c.Find(topics) != nil }
