package result

import (
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
)

// sentence is a sentence with its arms, times, anchors and tests marked.
type sentence struct {
	phrase.Text
	Reader
	mentions []arms.Mention
	times    []phrase.Moment
	anchors  []anchor
	tests    []stance.PValue
	// estimates have their spans in the sentence's bytes.
	estimates []notation.Estimate
	// claimed marks the words of arms and times.
	claimed []bool
}

var statisticalMethods = cue.Of(`post hoc ?test|tests|testing|comparison|comparisons, fisher|student|wilcoxon|friedman|tukey|bonferroni|mcnemar*|pearson|spearman|cohen|cox|kaplan ?s ?meier ?exact|signed ?rank ?test|tests|d,
	log rank ?test, logrank ?test, logistic|linear|multiple|multivariate|multivariable|univariate ~1 regression|model|models, odds|hazard|risk|rate ratio|ratios, relative risk, confidence interval|intervals, effect size|sizes,
	repeated measures, pairwise|paired|unpaired|subgroup|sensitivity|exploratory|adjusted|unadjusted|multivariate|univariate comparison|comparisons|analysis|analyses, standard deviation|error,
	itt|pp population|analysis|set, additional file, data not shown, primary|secondary|main ?efficacy outcome|endpoint|outcomes|endpoints ?measure|measures, primary|secondary end point|points, main, key, on the other hand, on average, on the basis of, categorical|continuous data`)

var (
	leftUnchanged = cue.Of(`not ?significantly change`)
	glosses       = cue.Of(`indicating|suggesting|implying|reflecting|supporting|confirming, which suggests|suggested|indicates|indicated|implies`)
)

// withoutGloss cuts off a closing ", suggesting better health", which interprets a result and has no test of its own.
func withoutGloss(raw string) string {
	text := cue.Split(raw)
	for match := range glosses.All(text) {
		if word := text.Words[match.From]; match.From > 0 && !word.Aside && (word.Pause || word.Text == "indicating" || word.Text == "suggesting") {
			if rest := cue.Split(raw[word.Start:]); !stance.ReadStatistics(rest).Inferential() && !significance.In(rest) {
				return raw[:word.Start]
			}
		}
	}
	return raw
}

func (r Reader) newSentence(raw string) *sentence {
	s := &sentence{Text: phrase.Read(raw), Reader: r}
	s.claimed = make([]bool, len(s.Words))
	for match := range statisticalMethods.All(s.Text.Text) {
		if s.Free(match) {
			s.Claim(match)
		}
	}
	for match := range leftUnchanged.All(s.Text.Text) {
		if s.Names(s.SkipDeterminers(match.To)) && !s.Pauses(match.To) {
			s.Claim(match)
		}
	}
	for _, a := range s.findAnchors() {
		s.Claim(a.Match)
	}
	s.times = phrase.Times(s.Text)
	for _, when := range s.times {
		s.take(when.Match)
	}
	s.mentions = r.Arms.Mentions(s.Text)
	for _, mention := range s.mentions {
		s.take(mention.Match)
	}
	s.anchors = s.findAnchors()
	statistics := stance.ReadStatistics(s.Whole)
	s.tests, s.estimates = statistics.PValues, statistics.Estimates
	return s
}

func (s *sentence) take(m cue.Match) {
	s.Claim(m)
	for i := m.From; i < m.To; i++ {
		s.claimed[i] = true
	}
}

// offset is where a word starts, in bytes. The brackets before it belong to the words before them.
func (s *sentence) offset(i int) int {
	switch {
	case i <= 0:
		return 0
	case i >= len(s.Words):
		return len(s.Raw)
	}
	return s.Words[i].Start
}

// hasVerb looks for a verb that can head a clause.
func (s *sentence) hasVerb(from, to int) bool {
	for i := from; i < to; i++ {
		if word := s.At(i); s.IsVerb(i) && word != "compared" && word != "based" && !strings.HasSuffix(word, "ing") || word == "being" {
			return true
		}
	}
	return false
}

func (s *sentence) whole() *clause { return s.clause(0, len(s.Words)) }

func (s *sentence) clause(from, to int) *clause {
	c := &clause{sentence: s, Match: cue.Match{From: from, To: to}}
	start, end := s.offset(from), s.offset(to)
	c.anchors = lists.Filter(s.anchors, func(a anchor) bool { return c.holds(a.From) })
	c.mentions = lists.Filter(s.mentions, func(m arms.Mention) bool { return c.holds(m.From) })
	c.times = lists.Filter(s.times, func(m phrase.Moment) bool { return c.holds(m.From) })
	c.tests = lists.Filter(s.tests, func(t stance.PValue) bool { return start <= t.At && t.At < end })
	c.estimates = lists.Filter(s.estimates, func(e notation.Estimate) bool { return start < e.Span.End && e.Span.End <= end })
	return c
}
