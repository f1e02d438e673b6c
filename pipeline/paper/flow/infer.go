package flow

import (
	"math"
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// infer works out the sizes that a paper does not state: the bases of its tables' counts and, failing those, each arm's share of the sample.
func infer(paper *study.Paper, compared *arms.Set, tables []*typed.Table, stated []Size) (sizes []Size) {
	people := ofPeople(stated)
	for _, t := range tables {
		for c, column := range t.Columns {
			if column.Arm == nil || column.Role != schemas.ColumnGroup || column.N > 0 || parts.In(cue.Split(t.Block.Caption)) {
				continue
			}
			known := Of(people, column.Arm)
			size, found := baseOf(t, c)
			isNew := !slices.ContainsFunc(known, func(s Size) bool { return s.Stage == size.Stage })
			if usual := usualSize(known); found && isNew && (usual == 0 || 2*size.N >= usual && size.N <= usual) {
				sizes = append(sizes, size)
			}
		}
	}
	if slices.ContainsFunc(people, func(s Size) bool { return s.Arm != nil }) {
		return sizes
	}
	return append(sizes, shareSample(paper, compared, Of(people, nil))...)
}

// baseOf finds the one number that most of a column's counts are out of, as printed or going by their percentages.
func baseOf(t *typed.Table, c int) (Size, bool) {
	const fewestCells, widestSearch = 2, 50
	votes, cells := map[int]int{}, 0
	first := map[int]study.Passage{}
	for _, row := range t.Rows {
		count, ok := t.Count(row, c)
		if !ok || !count.Marked && t.Kind != schemas.TableBaseline && !table.NamesCounts(t.Columns[c].Heading) || count.Count == 0 || count.Percent.Value <= 0 {
			continue
		}
		cells++
		near := int(math.Round(100 * float64(count.Count) / count.Percent.Value))
		for n := max(count.Count, near-widestSearch); n <= near+widestSearch; n++ {
			if fits(count.Percent, count.Count, n) && (count.Base == 0 || count.Base == n) {
				if votes[n]++; votes[n] == 1 {
					first[n] = study.Passage{Sentence: row.Sentence}
				}
			}
		}
	}
	size, tied := Size{Arm: t.Columns[c].Arm, Stage: schemas.StageAnalysed, Inferred: true}, false
	for n, count := range votes {
		if count > votes[size.N] {
			size.N, tied = n, false
		} else if count == votes[size.N] {
			tied = true
		}
	}
	if size.In = first[size.N]; t.Kind == schemas.TableBaseline {
		size.Stage = schemas.StageBaseline
	}
	return size, !tied && votes[size.N] >= fewestCells && 2*votes[size.N] > cells
}

func fits(percent notation.Number, count, n int) bool {
	return percent.Range().Contains(100 * float64(count) / float64(n))
}

var (
	equalGroups = cue.Of(`equal ?sized groups|arms, equally|evenly ~1 divided|allocated|assigned|randomi*|distributed,
		divided|allocated|assigned|randomi* equally|evenly`)
	divided = cue.Of(`into|to|of #|two|three|four|five|six|eight ~1 groups|arms`)
)

// shareSample gives every arm the whole sample where each subject has every condition, and an equal share where the groups are said to be equal.
// Animals are divided equally as a matter of course.
func shareSample(paper *study.Paper, compared *arms.Set, sample []Size) (sizes []Size) {
	sample = lists.Filter(sample, func(s Size) bool { return s.Stage != schemas.StageScreened })
	if len(compared.Arms) == 0 || !compared.Assigned {
		return nil
	}
	for _, whole := range sample {
		text := cue.Split(whole.In.Text)
		switch {
		case paper.SharesSubjects():
		case whole.N%len(compared.Arms) == 0 && (equalGroups.In(text) || animals.In(text) && dividesInto(text) == len(compared.Arms)):
			whole.N /= len(compared.Arms)
		default:
			continue
		}
		for _, whole.Arm = range compared.Arms {
			whole.Inferred = true
			sizes = append(sizes, whole)
		}
	}
	return sizes
}

var animals = cue.Of(`mice|rats|rabbits|pigs|piglets|lambs|sheep|dogs|cows|calves|goats|animals|hens|chicks`)

// dividesInto returns the number of groups, or zero.
func dividesInto(text cue.Text) int {
	match, _ := divided.Find(text)
	for at := match.From; at < match.To; at++ {
		if n, _ := notation.CountAt(text, at); n > 0 {
			return n
		}
	}
	return 0
}
