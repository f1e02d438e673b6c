package checks

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/outcome"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/result"
	"paperaudit/pipeline/paper/said"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// guarded words tell the reader that a difference is not being claimed.
var guarded = cue.Of(`trend*|tend*|numerical*|slight*|marginal*|borderline|somewhat|appear*|seem*|
	suggest*|may|might|nominal*|similar*|comparable|not|no|neither|nor|little|small|modest*|weak*|possib*|
	although|though|albeit|however|but|both|all|noninferior*|inferior*|whereas|while|only|ns|heterogeneity|interaction`)

var comparesGroups = cue.Of(`than|compared|versus|vs|against|placebo|control|controls`)

// factsBesideNullTests finds a difference that the abstract or the conclusion states without reserve, and whose only test is not significant.
func (s *subject) factsBesideNullTests(statements []statement) (findings []finding) {
	levels := said.Levels(s.Statistics)
	isNull := func(t said.Test) bool {
		return t.NotSignificant() && t.Number.Value >= 0.055 && !slices.ContainsFunc(levels, func(level float64) bool { return t.Number.Value <= level })
	}
	for i, c := range statements {
		sign, at := c.Sign()
		if !c.isFinal || c.Verdict != said.Silent || sign == 0 || guarded.In(c.in.Text) || said.Speaks(c.in.Text) || !comparesGroups.In(c.in.Text) ||
			i+1 < len(statements) && statements[i+1].in.Index == c.in.Index+1 && statements[i+1].Verdict.Denies() && len(statements[i+1].Words) < 12 {
			continue
		}
		tests, shown := c.Tests, c.in.Passage().Sentence
		if !c.in.Statistics.Inferential() {
			tests, shown = s.testsOfSameOutcome(c)
		}
		if len(tests) == 0 || lists.Count(tests, isNull) < len(tests) {
			continue
		}
		found := c.finding(notation.Span{Start: c.Words[at.From].Start, End: c.Words[at.To-1].End})
		found.ask("the words may only describe the sample", "“%s” is stated as a finding, but its only test gives %s, which is not significant.",
			wording.Capitalised(c.Printed(at)), tests[0].P)
		found.cite(schemas.PlaceConflict, shown)
		findings = append(findings, found)
	}
	return findings
}

// listedThoughNull finds a conclusion that calls "A, B and C" significant, where the results say so of A, and of C only that it was not.
func (s *subject) listedThoughNull(statements []statement) (findings []finding) {
	results := lists.Filter(statements, func(c statement) bool { return c.in.Part == study.Results && !c.in.InAbstract })
	for _, c := range statements {
		if !c.isFinal || c.Verdict != said.Significant || c.in.Statistics.Inferential() {
			continue
		}
		for _, list := range s.listsIn(c) {
			for _, item := range list {
				if null, found := nullOn(item, list, c, results); found {
					f := c.finding(c.Cue)
					f.ask("the two may speak of different times or comparisons", "“%s” is listed in a result that is called significant, but the results say “%s” of it.",
						wording.Shorten(item.name, 40), null.Raw[null.Cue.Start:null.Cue.End])
					f.cite(schemas.PlaceConflict, null.in.Passage().Sentence)
					findings = append(findings, f)
				}
			}
		}
	}
	return findings
}

// item is one of a list, with the stems that tell it from the others.
type item struct {
	name  string
	stems []string
}

func (s *subject) listsIn(c statement) (all [][]item) {
	text := phrase.Read(c.Raw[c.siblings[0].Span.Start:c.Span.End])
	for at := 0; at < len(text.Words); at++ {
		nouns := text.List(at, len(text.Words))
		if len(nouns) < 2 || text.Words[nouns[len(nouns)-1].From].Start+c.siblings[0].Span.Start < c.Span.Start {
			continue
		}
		at = nouns[len(nouns)-1].To - 1
		all = append(all, lists.Map(nouns, func(noun cue.Match) item {
			// In "the use of A, B and C" only the last run of the first phrase is an item.
			name := text.Print(text.RunBefore(noun.To))
			return item{name, s.stemsOf(name)}
		}))
	}
	return all
}

func (i item) isIn(c statement) bool { return phrase.Within(i.stems, c.stems) }

// nullOn finds the denial of an item, on a subject that the conclusion and the affirmation of another item share.
func nullOn(own item, list []item, conclusion statement, results []statement) (best statement, found bool) {
	listed := slices.Concat(lists.Map(list, func(i item) []string { return i.stems })...)
	affirmed := lists.Filter(results, func(c statement) bool {
		return c.Verdict == said.Significant || slices.ContainsFunc(c.Tests, func(t said.Test) bool { return t.Significant() })
	})
	// A word that most results have, such as the name of the patients, is no subject.
	isCommon := func(stem string) bool {
		const few = 3
		return lists.Count(results, func(c statement) bool { return slices.Contains(c.stems, stem) }) > max(few, len(results)/3)
	}
	most := 0
	for _, null := range results {
		if !null.Verdict.Denies() || !own.isIn(null) || study.Bookkeeping.In(null.in.Text) {
			continue
		}
		for _, other := range affirmed {
			hasSibling := slices.ContainsFunc(list, func(i item) bool { return i.isIn(other) && !i.isIn(null) })
			if !hasSibling || null.in.Block != other.in.Block {
				continue
			}
			subject := slices.DeleteFunc(study.Shared(study.Shared(null.stems, other.stems), conclusion.stems), func(stem string) bool {
				return slices.Contains(listed, stem) || isCommon(stem)
			})
			if len(subject) > most && !slices.ContainsFunc(affirmed, func(c statement) bool {
				return own.isIn(c) && (phrase.Within(subject, c.stems) || c.in.Block == null.in.Block)
			}) {
				best, most = null, len(subject)
			}
		}
	}
	return best, most > 0
}

// testsOfSameOutcome lists the p-values that the results give for the one comparison which a sentence makes.
// The primary outcome is left to the checks of spin.
func (s *subject) testsOfSameOutcome(c statement) (tests []said.Test, shown prose.Sentence) {
	stated := s.study.Reader().Sentence(c.in.Raw, s.study.Reader().Under(""))
	if len(stated) != 1 || len(c.siblings) > 1 || stated[0].Kind != result.BetweenGroups || stated[0].Guessed || stated[0].Subgroup != "" {
		return nil, shown
	}
	for _, name := range stated[0].Outcomes {
		stems := phrase.Stems(name)
		named := lists.Filter(s.study.Outcomes(), func(o *outcome.Outcome) bool {
			return phrase.Within(stems, phrase.Stems(o.Name)) || phrase.Within(phrase.Stems(o.Name), stems)
		})
		if tests, shown = onlyNullTests(named); len(tests) > 0 {
			break
		}
	}
	return tests, shown
}

// onlyNullTests gives nothing if any result on the outcomes is significant, or one of them is primary.
func onlyNullTests(outcomes []*outcome.Outcome) (tests []said.Test, shown prose.Sentence) {
	for _, o := range outcomes {
		for _, place := range slices.Concat(lists.Map(o.Results, func(r *result.Reported) []result.Passage { return r.Places })...) {
			p, ok := notation.ParseP(notation.Normalise(place.P()).Plain)
			isPositive := ok && !p.NotSignificant() || !ok && place.Tested && place.Direction != schemas.DirectionNoEffect
			if isPositive || o.Rank != nil && o.Rank.Value == "primary" {
				return nil, shown
			}
			if ok {
				tests, shown = append(tests, said.Test{P: p}), place.In.Sentence
			}
		}
	}
	return tests, shown
}
