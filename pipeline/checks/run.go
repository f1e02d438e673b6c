package checks

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/summary"
	"paperaudit/schemas"
)

// subject is what every check is given.
type subject struct {
	*printed.Statistics
	// bases are the numbers that the paper shows to be sizes of groups.
	bases   func() map[int]prose.Sentence
	study   *paper.Study
	outside Outside
	// tested are the comparisons of groups, with their p-values recomputed.
	tested func() []testedSeries
	// summaries are the means and medians, with their spreads.
	summaries func() []summary.Summary
	// replicated is what the raw data come to.
	replicated func() replication
}

// Run checks a paper against itself.
func Run(study *paper.Study) []schemas.Check { return RunWith(study, Outside{}) }

// RunWith numbers the results in the order of the paper and then of its supplements. Those of other scopes come last, and so shift no id.
func RunWith(study *paper.Study, outside Outside) []schemas.Check {
	first := slices.IndexFunc(all, func(c check) bool { return c.scope != "" })
	results := appendSupplements(settled(apply(all[:first], study, methodsIn(study.Annexes), Outside{})), study)
	others := lists.Map(apply(all[first:], study, nil, outside), func(f finding) schemas.Check {
		f.settle()
		return f.Check
	})
	results = append(results, withKept(others, outside.Kept, study.Source)...)
	for i := range results {
		results[i].ID, results[i].Reported = "V"+strconv.Itoa(i+1), wording.Bracketed(results[i].Reported, results[i].Quote)
	}
	return results
}

// apply runs some checks on one file. What other files say of the analysis counts after what it says itself.
func apply(some []check, study *paper.Study, elsewhere analysis.Statements, outside Outside) []finding {
	statistics := *study.Printed()
	statistics.Analysis = slices.Concat(statistics.Analysis, elsewhere)
	s := &subject{Statistics: &statistics, study: study, outside: outside, bases: sync.OnceValue(func() map[int]prose.Sentence { return knownBases(study) })}
	s.tested = sync.OnceValue(func() []testedSeries { return testAll(s) })
	s.summaries = sync.OnceValue(func() []summary.Summary { return summary.All(s.Statistics) })
	s.replicated = sync.OnceValue(func() replication { return replicate(study, outside.Data) })
	var findings []finding
	for _, check := range some {
		for _, found := range check.run(s) {
			found.Check.Check, found.Scope = check.id, cmp.Or(check.scope, schemas.ScopeInternal)
			found.allowForUnrounded()
			found.spareTheAuthors()
			isWithdrawn := found.Concern && found.explanation != ""
			// Other people's sound arithmetic is no credit to this paper.
			if !isWithdrawn && (found.Status != schemas.Consistent || check.scope != "" || !found.isBackground()) {
				findings = append(findings, found)
			}
		}
	}
	return findings
}

func settled(findings []finding) []schemas.Check {
	slices.SortStableFunc(findings, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.in.Block.Order, b.in.Block.Order), cmp.Compare(a.in.Start+a.offset, b.in.Start+b.offset))
	})
	for i := range findings {
		findings[i].settle()
	}
	joinByCause(findings)
	return lists.Map(findings, func(f finding) schemas.Check { return f.Check })
}
