package study

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
)

var (
	assumptions = cue.Of(`normal distribution, normality|sphericity|levene|mauchly|shapiro|hardy|hwe|egger|funnel, heterogeneity test*,
		test|tests for|of heterogeneity`)
	// preliminaries head the parts of the results that come before the findings.
	preliminaries = cue.Of(`attrition|representativeness|recruitment|retention|flow, included studies|trials, study selection, literature search,
		randomi* check*, ^participants $`)
	// Bookkeeping is about who took part, not about what was found.
	Bookkeeping = cue.Of(`at baseline, difference|differences in ?the baseline, baseline|demographic characteristics, lost to follow, dropped out,
		dropout|dropouts|attrition|adherence, withdrew|discontinued, ^among|of ~3 who completed, missing|full|complete data,
		were ~1 selected|excluded|screened|enrolled|recruited|randomi*|included|eligible|invited,
		completed the ~1 study|trial|survey, mean|median|average age, response rate, we|study randomi*|enrolled, we included, randomi* ~1 balanced,
		met ~2 criteria, cronbach*, sample included|comprised|consisted, homogeneous, ^the majority, ranged from, flow chart|diagram, well balanced|matched`)
)

// Reporting returns the sentences that give a result of the paper's own, whether or not it is a comparison.
func (p *Paper) Reporting() []*Sentence {
	hasSection := len(p.Body(Results)) > 0
	return lists.Filter(p.Sentences, func(s *Sentence) bool { return reportsResult(s, hasSection) })
}

func reportsResult(s *Sentence, paperHasResultsSection bool) bool {
	if s.Part&(Results|Unlabelled|Discussion) == 0 {
		return false
	}
	switch {
	case s.Statistics.Inferential():
		return s.Part == Results && !stance.SpeaksOfOthers(s.Text) || !stance.Cites(s.Text)
	case s.Part != Results && !s.InAbstract && paperHasResultsSection, s.Part != Results && !stance.HasQuantity(s.Text):
		return false
	}
	return !stance.Cites(s.Text) && !stance.IsPointer(s.Text) && !stance.IsProcedure(s.Text) && !stance.IsAim(s.Text) &&
		!stance.IsHedged(s.Text) && !stance.IsFutureWork(s.Text) && !stance.IsBackground(s.Text)
}

// IsBookkeeping reports whether a sentence is about the flow or make-up of the sample, or about a test's assumptions.
func IsBookkeeping(s *Sentence) bool {
	isUntested := !s.Statistics.AnySignificant() && len(s.Statistics.Intervals) == 0
	return !s.InAbstract && preliminaries.In(s.Heading) || Bookkeeping.In(s.Text) && isUntested || assumptions.In(s.Text)
}
