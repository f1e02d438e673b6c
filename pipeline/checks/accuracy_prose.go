package checks

import (
	"maps"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/schemas"
)

func checkAccuracyInProse(s *subject) (findings []finding) {
	var earlier *printed.Passage
	var counts printed.Ratings
	var tests []*printed.Passage
	for _, p := range s.Passages {
		ratings := p.Ratings()
		if len(ratings) == 0 || p.Sheet != nil {
			continue
		}
		own, borrows := maps.Clone(ratings), earlier != nil && earlier.Block == p.Block && !hasCounts(ratings) && hasCounts(counts)
		if borrows {
			ratings = maps.Clone(counts)
			maps.Copy(ratings, own)
		}
		for _, f := range compareRatings(ratings, func(metric printed.Metric, _ []printed.Metric) finding { return inPassage(p, own[metric].Span) }) {
			if borrows {
				f.cite(schemas.PlaceInput, earlier.Sentence)
				f.question("the counts may be those of another test or threshold")
			}
			if f.weighAveraging(p.Text, false); f.explanation == "" {
				findings = append(findings, f)
			}
		}
		// Counts are lent only by a sentence that gives nothing else.
		if earlier, counts = p, own; slices.Max(slices.Collect(maps.Keys(own))) > tn {
			counts = nil
		}
		if own[sensitivity].Value > 0 && own[specificity].Value > 0 && !hasCounts(ratings) && p.Block.SectionType == schemas.SectionResults {
			tests = append(tests, p)
		}
	}
	if crossed := lists.Filter(s.Sheets, func(t *printed.Sheet) bool { return t.CrossTable() != nil }); len(crossed) == 1 && len(tests) == 1 {
		findings = append(findings, compareCrossTable(tests[0], crossed[0].CrossTable())...)
	}
	return findings
}

func hasCounts(ratings printed.Ratings) bool {
	_, has := ratings[tp]
	return has
}

// compareCrossTable takes the test to be in the rows or in the columns, whichever fits better.
func compareCrossTable(p *printed.Passage, counts printed.Ratings) (best []finding) {
	for range 2 {
		ratings := p.Ratings()
		maps.Copy(ratings, counts)
		found := compareRatings(ratings, func(metric printed.Metric, _ []printed.Metric) finding { return inPassage(p, ratings[metric].Span) })
		found = lists.Filter(found, func(f finding) bool { return f.cause == fromCounts })
		_, fewest := tally(best)
		if _, disagree := tally(found); best == nil || disagree < fewest {
			best = found
		}
		counts[fp], counts[fn] = counts[fn], counts[fp]
	}
	for i := range best {
		best[i].cite(schemas.PlaceInput, counts[tp].Row.Sentence)
		best[i].cite(schemas.PlaceInput, counts[tn].Row.Sentence)
		best[i].question("the table may be of another test or threshold")
		best[i].cause = ""
	}
	return best
}
