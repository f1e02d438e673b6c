package ask

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

// size is how many a figure may be of.
type size struct {
	n       int
	in      observed.Place
	derived string
}

// stagesInOrder has first the stage whose count is likeliest to be that of a result.
var stagesInOrder = []schemas.FlowStage{
	schemas.StageAnalysed, schemas.StageBaseline, schemas.StageCompleted, schemas.StageTreated, schemas.StageRandomised, schemas.StageUnspecified,
	schemas.StageEnrolled,
}

// sizesOf lists a figure's own size, and then those that the paper gives its group elsewhere.
func (a *asking) sizesOf(p part, c *candidate) (sizes []size) {
	if p.N > 0 && (p.OwnN || !a.isOfSubgroup(c, p)) {
		sizes = append(sizes, size{p.N, p.SizeIn, ""})
	}
	if p.OwnN || a.isOfSubgroup(c, p) {
		return sizes
	}
	if p.name.arm != nil || a.SharesSubjects() {
		all := slices.DeleteFunc(flow.Of(a.Sizes(), p.name.arm), func(s flow.Size) bool {
			return s.Clusters || !slices.Contains(stagesInOrder, s.Stage) || s.Stage == schemas.StageCompleted && ofEverybody.In(cue.Split(c.words()))
		})
		rank := func(s flow.Size) int {
			return -lists.Count(all, func(other flow.Size) bool { return other.N == s.N })
		}
		isCaption := func(s flow.Size) int { return lists.OneIf(c.table != nil && s.In.Text == c.table.Block.Caption) }
		for _, s := range slices.SortedStableFunc(slices.Values(all), func(x, y flow.Size) int {
			return cmp.Or(isCaption(y)-isCaption(x), slices.Index(stagesInOrder, x.Stage)-slices.Index(stagesInOrder, y.Stage), rank(x)-rank(y))
		}) {
			derived := fmt.Sprintf("the arm's size elsewhere in the paper (%s)", s.Stage)
			sizes = append(sizes, size{s.N, observed.Place{Sentence: s.In.Sentence, At: s.In.Stated().Location}, derived})
		}
	}
	for _, t := range a.TypedTables() {
		for i, column := range t.Columns {
			for r, heading := range column.Headings {
				if column.N > 0 && len(p.name.own) > 0 && slices.Equal(a.named(heading.Plain).own, p.name.own) && column.Size > 0 {
					row := t.Header[max(r, slices.IndexFunc(t.Header, func(row table.Row) bool { return len(notation.SizesIn(row.Cells[i].Plain)) > 0 }))]
					sizes = append(sizes, size{column.N, observed.Place{Sentence: row.Sentence, At: t.Locate(row, i)}, "the arm's size in another table"})
				}
			}
		}
	}
	return append(sizes, a.allotted(p.name)...)
}

var ofEverybody = cue.Of(`itt, intent|intention to treat`)

var allotment = pattern.MustCompile(`([^,;:()]{2,80}) ?[(\[] ?[nN] ?= ?(\d+)`)

// allotted finds "a short course (n = 50)" where the study model has no size under that name. Two sizes that differ give none.
func (a *asking) allotted(n *name) (sizes []size) {
	for _, s := range a.Sentences {
		if !study.RandomAllocation.In(s.Text) {
			continue
		}
		for _, match := range allotment.FindAllStringSubmatch(s.Raw, -1) {
			if count, _ := notation.ParseCount(match[2]); count > 0 && n.own.ShareIn(a.Terms(match[1])) == 1 {
				sizes = append(sizes, size{count, observed.Place{Sentence: s.Passage().Sentence, At: s.Location()},
					"the arm's size elsewhere in the paper (randomised)"})
			}
		}
	}
	if slices.ContainsFunc(sizes, func(s size) bool { return s.n != sizes[0].n }) {
		return nil
	}
	return sizes
}

var sexes = terms{"male", "female"}

// isOfSubgroup reports whether a figure is of some of its arm, whose size is then not the arm's.
func (a *asking) isOfSubgroup(c *candidate, p part) bool {
	if c.table == nil {
		return c.extra.Has("subgroup") || len(a.population) > 0 && !a.isAbout(a.population) || sexes.Without(a.title, a.aims).ShareIn(a.Terms(c.clause)) > 0
	}
	isHeaded := p.SizeIn.Start <= c.table.Header[len(c.table.Header)-1].Start
	return len(a.population) > 0 && isHeaded && a.population.ShareIn(a.Terms(strings.Join(c.left, " "))) == 1
}

// findBases gives counts whose percentages no known size bears out the one other pair of counts that bears out both.
func (a *asking) findBases(all []*candidate) {
	isCount := func(c *candidate) bool {
		return c.table != nil && len(c.parts[exposure]) == 1 && len(c.parts[comparator]) == 1 &&
			(c.parts[exposure][0].Form == observed.Count || c.parts[exposure][0].Form == observed.CountOrMean)
	}
	bears := func(p part, n int) bool {
		if p.Beside == nil {
			return p.Value.Value == 0
		}
		return n > 0 && p.Beside.Near(100*p.Value.Value/float64(n))
	}
	counts := lists.Filter(all, isCount)
	for _, c := range counts {
		e, other := &c.parts[exposure][0], &c.parts[comparator][0]
		isSettled := func(p *part) bool {
			return slices.ContainsFunc(a.sizesOf(*p, c), func(s size) bool { return bears(*p, s.n) })
		}
		if e.Value.Value+other.Value.Value == 0 || e.Beside == nil && other.Beside == nil || isSettled(e) || isSettled(other) {
			continue
		}
		bases := lists.Filter(counts, func(base *candidate) bool {
			return base != c && bears(*e, int(base.parts[exposure][0].Value.Value)) && bears(*other, int(base.parts[comparator][0].Value.Value))
		})
		if len(bases) != 1 {
			continue
		}
		bases[0].isBase = true
		for s, p := range []*part{e, other} {
			base := bases[0].parts[s][0]
			p.N, p.SizeIn, p.OwnN, p.Form = int(base.Value.Value), base.In, true, observed.Count
		}
	}
}
