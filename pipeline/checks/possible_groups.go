package checks

import (
	"math"
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/summary"
	"paperaudit/schemas"
)

var overallCheck = check{
	id: "overall_mean", title: "The mean of all against those of the groups",
	doc:     "Where the sizes of a table's groups add up to that of its total column, the total's mean must lie between theirs. One that does not is a query.",
	run:     checkOverallMeans,
	meaning: Meaning{Question: "Does the overall mean fit those of the groups?"},
}

var alikeCheck = check{
	id: "called_alike", title: "Groups called alike, and far apart",
	doc: "Asks about groups that are said not to differ at baseline, where a row of the baseline table has no p-value, " +
		"and its means, SDs and sizes give one below 0.005. Trials of clusters are left alone.",
	run:     checkCalledAlike,
	meaning: Meaning{Question: "Were the groups alike at baseline?", Category: Methods, OfStudy: true},
}

// meansByRow lists the means of each row of a table that has several with their sizes.
func meansByRow(s *subject) [][]summary.Summary {
	means := lists.Filter(s.summaries(), func(v summary.Summary) bool { return v.Sheet != nil && v.Mean != nil && v.Spread != nil && v.N > 1 })
	return lists.Filter(lists.Groups(means, func(v summary.Summary) prose.Sentence { return v.Row.Sentence }), func(row []summary.Summary) bool { return len(row) > 1 })
}

func isOfAll(v summary.Summary) bool {
	return printed.NamesTotal(v.Sheet.Columns[v.Columns[0]].Heading)
}

func checkOverallMeans(s *subject) (findings []finding) {
	for _, row := range meansByRow(s) {
		parts := slices.DeleteFunc(slices.Clone(row), isOfAll)
		if len(parts) < 2 || len(parts) != len(row)-1 || row[0].IsDerived() {
			continue
		}
		whole, between, n := row[slices.IndexFunc(row, isOfAll)], parts[0].Mean.LooseRange(), 0
		for _, part := range parts {
			between, n = between.Union(part.Mean.LooseRange()), n+part.N
		}
		if n == whole.N && !between.Overlaps(whole.Mean.LooseRange()) {
			f := inSummary(whole)
			f.ask("the total may include others, or be of another time", "The mean of all, %s, is not between those of its groups, %s.",
				whole.Mean, wording.List(lists.Map(parts, func(v summary.Summary) string { return v.Mean.String() })...))
			findings = append(findings, f)
		}
	}
	return findings
}

var (
	calledAlike = cue.Of(`no ~2 difference*, not ?significantly differ|different, were ~1 similar|comparable|balanced|matched|homogeneous`)
	atBaseline  = cue.Of(`baseline|characteristics|demographic*`)
	butFor      = cue.Of(`except*|apart|however|although|but|other|otherwise|most|generally|broadly|change*`)
)

func checkCalledAlike(s *subject) []finding {
	const unlikely = 0.005
	said := study.First(s.study.Body(study.Results), func(in *study.Sentence) bool { return calledAlike.In(in.Text) && atBaseline.In(in.Text) })
	if said == nil || butFor.In(cue.Split(said.Block.Text[said.Start:])) || !s.isControlled() || isClustered(s) || s.study.SharesSubjects() {
		return nil
	}
	for _, row := range meansByRow(s) {
		groups := slices.DeleteFunc(slices.Clone(row), isOfAll)
		if len(groups) != 2 || len(s.study.Arms().Arms) != 2 || !groups[0].IsSD || !groups[1].IsSD || groups[0].IsDerived() ||
			!study.IsBaseline(row[0].Sheet.Table) || len(rowPs(row[0].Sheet, row[0].Row)) > 0 {
			continue
		}
		a, b := groups[0], groups[1]
		// Rounding and the degrees of freedom are taken in the paper's favour.
		gap := math.Abs(a.Mean.Value-b.Mean.Value) - (a.Mean.Unit+b.Mean.Unit)/2
		se := math.Hypot(a.Spread.Range().High/math.Sqrt(float64(a.N)), b.Spread.Range().High/math.Sqrt(float64(b.N)))
		if gap > se*stats.StudentCritical(unlikely, float64(min(a.N, b.N)-1)) {
			f := inCells(a.Sheet, a.Row, a.Columns[0], b.Columns[0])
			f.ask("the SDs may be standard errors, or the sentence be of other variables",
				"The groups are called alike, but %s and %s are %.1f standard errors apart (p < %g).", a.Mean, b.Mean, gap/se, unlikely)
			f.cite(schemas.PlaceConflict, said.Passage().Sentence)
			return []finding{f}
		}
	}
	return nil
}
