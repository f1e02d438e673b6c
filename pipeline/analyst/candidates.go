package analyst

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
)

// A sentence outside these bounds, in bytes, is a fragment or several run together.
const shortestSentence, longestSentence = 20, 900

func isWhole(s *study.Sentence) bool {
	ends := prose.EndsSentence(s.Raw) || strings.HasSuffix(s.Raw, "。")
	return len(s.Raw) >= shortestSentence && len(s.Raw) <= longestSentence && ends && !startsMidSentence(s) && !strings.Contains(s.Raw, "... ")
}

// startsMidSentence spares names such as "mRNA" and "p53".
func startsMidSentence(s *study.Sentence) bool {
	first := s.Printed(cue.Match{To: 1})
	return words.StartsLower(s.Raw) && first == s.At(0) && !strings.ContainsAny(first, "0123456789") && len(first) > 2
}

var boilerplate = cue.Of(`http|https|www|doi|copyright|licen*|trial registration, registration number, supplementary material*, we thank, is|was the first, first ?such study|trial|report|time, our knowledge`)

// canBeClaim rules out aims, procedures, background, other people's findings, limitations and sentences that lean on their neighbour.
func canBeClaim(s *study.Sentence) bool {
	asksOrQuotes := strings.HasSuffix(s.Raw, "?") || strings.IndexAny(s.Raw, `“"‘(`) == 0
	if !isWhole(s) || asksOrQuotes || boilerplate.In(s.Text) || !stance.StandsAlone(s.Text) || stance.IsPointer(s.Text) {
		return false
	}
	if stance.SpeaksOfOthers(s.Text) || stance.Cites(s.Text) && !stance.HasOwnFinding(s.Text) && !s.InAbstract {
		return false
	}
	if stance.IsFutureWork(s.Text) && (!stance.Compares(s.Text) || stance.IsHedged(s.Text)) {
		return false
	}
	return !stance.IsAim(s.Text) && !stance.IsProcedure(s.Text) && !stance.IsBackground(s.Text) &&
		(s.InAbstract && !stance.Advises(s.Text) || stance.ReadAdmission(s.Text) != stance.PlainAdmission && !stance.NamesLimitations(s.Heading))
}

// candidate is a sentence that may be a conclusion, with how likely it is to be the central one.
type candidate struct {
	*study.Sentence
	score float64
}

// What a sentence's place and wording count for in the choice of a thesis. The share of the title that it repeats counts from 0 to titleWorth.
const (
	abstractConclusionWorth = 6
	abstractEndWorth        = 4
	conclusionSectionWorth  = 2.5
	discussionWorth         = 1
	summingUpWorth          = 2
	ownFindingWorth         = 1.5
	interpretingWorth       = 0.5
	titleWorth              = 3
	openingWorth            = 1
	adviceCost              = 2
	statisticsCost          = 2
	// groundedWorth is earned in full by a sentence whose every word occurs in the results.
	groundedWorth    = 2
	afterthoughtCost = 2
)

// conclusionCandidates are sorted, likeliest thesis first.
func (r *review) conclusionCandidates() (found []candidate) {
	add := func(sentences []*study.Sentence, worth func(i int, s *study.Sentence) float64) {
		for i, s := range lists.Filter(sentences, canBeClaim) {
			if place := worth(i, s); place > 0 && (s.InAbstract || r.isAboutResults(s)) {
				found = append(found, candidate{s, place + r.wordingWorth(s) + titleWorth*r.lexicon.Coverage(r.subject, r.lexicon.Of(s).Stems)})
			}
		}
	}
	opening := func(worth float64) func(int, *study.Sentence) float64 {
		return func(i int, _ *study.Sentence) float64 { return worth + openingWorth/float64(i+1) }
	}
	add(r.paper.Abstract(study.Conclusion), opening(abstractConclusionWorth))
	add(backwards(r.abstractEnd()), opening(abstractEndWorth))
	add(lists.Filter(r.paper.Body(study.Conclusion), func(s *study.Sentence) bool {
		return !r.paper.English || !isDetail(s) && (!r.paper.Design.Kind.HasResults() || takesStand(s))
	}), opening(conclusionSectionWorth))
	discussion, closesPaper := r.paper.Body(study.Discussion), len(r.paper.Body(study.Conclusion)) == 0
	add(discussion, func(_ int, s *study.Sentence) float64 {
		atEitherEnd := s.Block == discussion[0].Block || closesPaper && s.Block == discussion[len(discussion)-1].Block
		switch {
		case stance.Cites(s.Text), s.Statistics.Inferential():
			return 0
		case atEitherEnd && (stance.HasOwnFinding(s.Text) || stance.Compares(s.Text) && !stance.IsHedged(s.Text)), stance.SumsUp(s.Text):
			return discussionWorth
		case stance.HasOwnFinding(s.Text):
			return discussionWorth / 2.0
		}
		return 0
	})
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	return found
}

var remarks = cue.Of(`^if|whether, study|research|work|paper|findings ~2 contribut*|adds|add|extends|addresses`)

// isAboutResults tells a study's conclusions from the asides of its discussion, which are in words that neither its results nor its abstract use.
func (r *review) isAboutResults(s *study.Sentence) bool {
	const fewestStems, leastGrounded = 4, 0.5
	if !r.paper.English || len(r.results) == 0 {
		return true
	}
	stems := r.lexicon.Of(s).Stems
	grounded := r.lexicon.Coverage(stems, study.Union(r.reported, r.abstract)) >= leastGrounded || s.Part == study.Conclusion && stance.Advises(s.Text)
	return len(stems) >= fewestStems && grounded && !remarks.In(s.Text)
}

func (r *review) wordingWorth(s *study.Sentence) (worth float64) {
	switch {
	case stance.SumsUp(s.Text):
		worth += summingUpWorth
	case stance.HasOwnFinding(s.Text):
		worth += ownFindingWorth
	}
	if s.InAbstract && stance.Interprets(s.Text) {
		worth += interpretingWorth
	}
	if r.paper.Design.Kind.HasResults() && stance.Advises(s.Text) {
		worth -= adviceCost
	}
	if s.Statistics.Inferential() {
		worth -= statisticsCost
	}
	worth += groundedWorth * r.lexicon.Coverage(r.lexicon.Of(s).Stems, r.reported)
	if stance.Continues(s.Text) || r.paper.Design.Kind.HasResults() && stance.LooksAhead(s.Text) || stance.Cites(s.Text) && !s.InAbstract {
		worth -= afterthoughtCost
	}
	return worth
}

// abstractOutcome returns the part of an abstract without labels that follows its background, aim and methods.
func (r *review) abstractOutcome() []*study.Sentence {
	if len(r.paper.Abstract(study.Conclusion)) > 0 {
		return nil
	}
	abstract := r.paper.Abstract(study.Unlabelled | study.Results)
	start := len(abstract) / 2
	for i, s := range abstract {
		if s.Part == study.Results || stance.HasOwnFinding(s.Text) && i > 0 || s.Statistics.Inferential() {
			return abstract[min(i, start):]
		}
		if i < start && (stance.IsAim(s.Text) || stance.IsProcedure(s.Text)) {
			start = i + 1
		}
	}
	return abstract[start:]
}

// abstractEnd returns the sentences that close an abstract without a labelled conclusion.
func (r *review) abstractEnd() []*study.Sentence {
	const closingSentences = 2
	outcome := r.abstractOutcome()
	last := study.First(backwards(outcome), canBeClaim)
	if !r.paper.Design.Kind.HasResults() || last == nil {
		return outcome
	}
	return lists.Filter(outcome, func(s *study.Sentence) bool {
		closes := s.Index > last.Index-closingSentences || stance.Interprets(s.Text)
		return closes && !isDetail(s) || stance.SumsUp(s.Text)
	})
}

// takesStand tells a conclusion from the remarks that surround it.
func takesStand(s *study.Sentence) bool {
	return stance.HasOwnFinding(s.Text) || stance.Compares(s.Text) || stance.ReportsNull(s.Text) || stance.Advises(s.Text)
}

// isDetail reports whether a sentence gives figures or bookkeeping, and so is at most a finding.
func isDetail(s *study.Sentence) bool {
	return !stance.HasOwnFinding(s.Text) && (stance.HasQuantity(s.Text) || study.Bookkeeping.In(s.Text)) || s.Statistics.Inferential()
}

// abstractFindings are the results that the authors chose for their abstract.
func (r *review) abstractFindings() []*study.Sentence {
	pool := r.paper.Abstract(study.Results)
	if len(pool) == 0 {
		rest := r.abstractOutcome()
		if len(r.paper.Abstract(study.Conclusion)) > 0 {
			rest = r.paper.Abstract(study.Unlabelled | study.Methods)
		}
		pool = lists.Filter(rest, func(s *study.Sentence) bool {
			return !r.paper.English || stance.HasQuantity(s.Text) || stance.HasOwnFinding(s.Text) ||
				(stance.Compares(s.Text) || stance.ReportsNull(s.Text)) && !stance.IsHedged(s.Text)
		})
	}
	return lists.Filter(pool, func(s *study.Sentence) bool {
		e := result{text: s.Text, stats: s.Statistics}
		return canBeClaim(s) && !e.isBookkeeping() && !stance.Advises(s.Text)
	})
}

// standIns may serve as the thesis of a paper in which nothing reads as a conclusion, best first.
func (r *review) standIns() []*study.Sentence {
	tested := lists.Filter(r.results, func(e *result) bool { return e.table == nil && e.stats.Inferential() && !e.isBookkeeping() })
	closing := slices.Concat(r.paper.Body(study.Conclusion), lists.Map(tested, func(e *result) *study.Sentence { return e.sentence }))
	return append(r.arguedPoints(), lists.Filter(closing, canBeClaim)...)
}

// arguedPoints are the sentences of the running text that take a stand on the paper's subject, best first.
func (r *review) arguedPoints() []*study.Sentence {
	const fewestStems = 5 // Fewer make a remark, not a point.
	var found []candidate
	for _, s := range r.paper.Body(study.Unlabelled | study.Discussion | study.Conclusion | study.Introduction) {
		stems := r.lexicon.Of(s).Stems
		if len(stems) < fewestStems && r.paper.English || !canBeClaim(s) {
			continue
		}
		score := r.wordingWorth(s) + titleWorth*r.lexicon.Coverage(stems, r.abstract)
		if stance.Argues(s.Text) {
			score += openingWorth
		}
		if s.Part == study.Introduction {
			score -= ownFindingWorth
		}
		found = append(found, candidate{s, score})
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	return lists.Map(found, func(c candidate) *study.Sentence { return c.Sentence })
}
