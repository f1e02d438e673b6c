package checks

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var flowCheck = check{
	id: "flow", title: "Counts of participants",
	doc: "Adds up the arms at each stage, holds every later count and every table's n against the number randomised, " +
		"and takes the stated losses from those who began. Arms that miss the total of their own sentence are an error. " +
		"The rest are queries, since a flow chart that we cannot read may explain them.",
	run: checkFlow,
	meaning: Meaning{
		One: "The counts of participants do not add up", Question: "How do these counts of participants fit together?", Category: Reporting,
	},
}

func checkFlow(s *subject) []finding {
	if kind := s.study.Design.Kind; !kind.Intervenes() && kind != study.Empirical {
		return nil
	}
	// One wrong count would fail several of these.
	for _, look := range []func(*subject) []finding{armsAgainstTotal, moreThanRandomised, tableAgainstTotal, unaccountedLoss, lostButCounted} {
		if findings := look(s); len(findings) > 0 {
			return findings
		}
	}
	return nil
}

var afterEntry = []schemas.FlowStage{
	schemas.StageBaseline, schemas.StageTreated, schemas.StageCompleted, schemas.StageAnalysed,
}

// armsAgainstTotal holds the arms' sizes in one passage against the sample's at the same stage.
func armsAgainstTotal(s *subject) []finding {
	sizes, compared := s.study.Sizes(), s.study.Arms().Arms
	if len(compared) == 0 || s.study.SharesSubjects() {
		return nil
	}
	for _, first := range flow.Stated(sizes, compared[0], schemas.StageRandomised, schemas.StageCompleted, schemas.StageAnalysed) {
		parts, totals := armsBeside(s, first), flow.Stated(sizes, nil, first.Stage)
		if first.InTable() || len(totals) == 0 || len(parts) == 0 {
			continue
		}
		total, all := totals[max(0, slices.IndexFunc(totals, func(z flow.Size) bool { return z.In == first.In }))], flow.Sum(parts)
		isOwn, gap := total.In == first.In, max(all-total.N, total.N-all)
		fitsAnother := slices.ContainsFunc(flow.Of(sizes, nil), func(z flow.Size) bool { return z.N == all && (!isOwn || z.In == first.In) })
		// A gap as large as an arm is one that was not read, and later stages have many sets that are all called analysed.
		if fitsAnother || printed.Mentions(first.In.Text, all) || 2*gap > slices.MinFunc(parts, flow.ByN).N || !isOwn &&
			first.Stage != schemas.StageRandomised || isSplit(s, first) {
			continue
		}
		f := onSize(total)
		f.recomputed(float64(all))
		f.decide(false, "The arms have %s = %d %s, but the total is given as %d.",
			addends(parts), all, first.Stage, total.N)
		f.cite(schemas.PlaceConflict, first.In.Sentence)
		if f.gross = true; all < total.N && (printed.Mentions(first.In.Block.Text, gap) || printed.Mentions(total.In.Block.Text, gap)) {
			continue
		}
		if !isOwn || all < total.N {
			f.question("some may have left between the two counts")
		}
		return []finding{f}
	}
	return nil
}

// armsBeside returns the size of each arm in the passage and at the stage of one of them. It is empty unless each has just one.
func armsBeside(s *subject, first flow.Size) (parts []flow.Size) {
	for _, arm := range s.study.Arms().Arms {
		own := lists.Filter(flow.Stated(s.study.Sizes(), arm, first.Stage), func(z flow.Size) bool { return z.In == first.In })
		if parts = append(parts, own...); len(own) != 1 {
			return nil
		}
	}
	return parts
}

func addends(sizes []flow.Size) string {
	return strings.Join(lists.Map(sizes, func(z flow.Size) string { return strconv.Itoa(z.N) }), " + ")
}

// tableAgainstTotal finds a table whose arms hold more than ever came into the trial.
func tableAgainstTotal(s *subject) []finding {
	entered := flow.Stated(s.study.Sizes(), nil, schemas.StageRandomised, schemas.StageEnrolled)
	if len(entered) == 0 || len(s.study.Arms().Arms) == 0 || s.study.SharesSubjects() {
		return nil
	}
	start := slices.MaxFunc(entered, flow.ByN)
	for _, first := range lists.Filter(flow.Stated(s.study.Sizes(), s.study.Arms().Arms[0], afterEntry...), flow.Size.InTable) {
		if parts := armsBeside(s, first); isSlightlyOver(flow.Sum(parts), start.N) {
			f := onSize(first)
			f.ask("some may be counted in two columns", "A table has %s = %d, but only %d were %s.", addends(parts), flow.Sum(parts), start.N, start.Stage)
			f.cite(schemas.PlaceConflict, start.In.Sentence)
			return []finding{f}
		}
	}
	return nil
}

// isSlightlyOver passes over a count that is much larger, which is of something else, such as eyes or visits.
func isSlightlyOver(n, limit int) bool { return n > limit && 3*n <= 4*limit }

// isSplit reports whether the check of totals reads the sentence.
func isSplit(s *subject, size flow.Size) bool {
	return slices.ContainsFunc(s.Passages, func(p *printed.Passage) bool { return p.Sentence == size.In.Sentence && len(p.Splits()) > 0 })
}

// asTreated counts people by what they were given, which may not be what they were allocated.
var asTreated = cue.Of(`safety|adverse|toxicit*|crossed|switched, as treated`)

func moreThanRandomised(s *subject) (findings []finding) {
	sizes := s.study.Sizes()
	for _, arm := range append(slices.Clone(s.study.Arms().Arms), nil) {
		began := flow.Stated(sizes, arm, schemas.StageRandomised)
		if len(began) == 0 {
			began = flow.Stated(sizes, arm, schemas.StageEnrolled)
		}
		if len(began) == 0 || arm == nil && len(findings) > 0 {
			continue
		}
		start := slices.MaxFunc(began, flow.ByN)
		for _, later := range flow.Stated(sizes, arm, afterEntry...) {
			// The first table may describe all who were enrolled.
			isEnrolled := slices.ContainsFunc(flow.Stated(sizes, arm, schemas.StageEnrolled), func(z flow.Size) bool { return z.N >= later.N })
			if !isSlightlyOver(later.N, start.N) || isEnrolled || asTreated.In(cue.Split(later.In.Block.Caption+" "+later.In.Text)) {
				continue
			}
			f, group, where := onSize(later), "The sample", string(later.Stage)
			if arm != nil {
				group = "The arm with " + arm.Label()
			}
			if later.InTable() {
				where = "in a table"
			}
			f.ask("some may have changed arms, or a label may be misplaced", "%s has %d %s, but only %d were %s.", group, later.N, where, start.N, start.Stage)
			f.cite(schemas.PlaceConflict, start.In.Sentence)
			findings = append(findings, f)
			break
		}
	}
	return findings
}

// unaccountedLoss asks only where one paragraph gives those who left and those who stayed, and no choice among its counts makes up the difference.
func unaccountedLoss(s *subject) []finding {
	for _, course := range coursesOf(s).whole {
		losses := lists.Filter(flow.Losses(s.study.Paper), func(l flow.Loss) bool { return l.N > 0 && l.In.Block == course.End.In.Block })
		if len(losses) == 0 || course.Start.Stage == schemas.StageBaseline || course.Lost() == 0 && course.End.Stage == schemas.StageAnalysed ||
			course.End.In.Block.SectionType == schemas.SectionAbstract {
			continue
		}
		counts := flow.Removals(s.study.Paper, course.End.In.Block)
		if course.Start.In.Block != course.End.In.Block {
			counts = append(counts, flow.Removals(s.study.Paper, course.Start.In.Block)...)
		}
		// Some who left may have been analysed all the same.
		if addsUpTo(counts, course.Lost()) || course.End.Stage == schemas.StageAnalysed && losses[0].N > course.Lost() {
			continue
		}
		f := onSize(course.End)
		f.ask("a flow chart may list other losses", "From %d %s to %d %s is a loss of %d, which the losses that are stated do not add up to.",
			course.Start.N, course.Start.Stage, course.End.N, course.End.Stage, course.Lost())
		f.cite(schemas.PlaceInput, course.Start.In.Sentence)
		for _, loss := range losses {
			f.cite(schemas.PlaceConflict, loss.In.Passage().Sentence)
		}
		return []finding{f}
	}
	return nil
}

// addsUpTo reports whether one or more of the counts have this sum.
func addsUpTo(counts []int, target int) bool {
	const mostSums = 1 << 12
	sums := map[int]bool{}
	for _, n := range counts {
		for _, known := range append(slices.Collect(maps.Keys(sums)), 0) {
			if known+n <= target {
				sums[known+n] = true
			}
		}
		if len(sums) > mostSums {
			return true
		}
	}
	return sums[target]
}
