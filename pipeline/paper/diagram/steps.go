package diagram

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// Step is a sum that a diagram implies: those who were there, less those who left, are those who go on.
// Where an entry lists its parts, it is From and they are To.
type Step struct {
	From, Lost, To []*Entry
	// Listed is set for an entry and its parts.
	Listed bool
}

// Gap is how many the step does not account for.
func (s Step) Gap() int { return sum(s.From) - sum(s.Lost) - sum(s.To) }

func (d *Diagram) balanced() int {
	return lists.Count(d.Steps, func(s Step) bool { return s.Gap() == 0 && !s.Listed })
}

func heads(boxes []*Box) []*Entry {
	return lists.Map(boxes, func(b *Box) *Entry { return b.Entries[0] })
}

// readSteps keeps the steps that add up, and those that plainly do not.
func (d *Diagram) readSteps(stages []*Box) {
	unused := lists.Filter(d.Boxes, func(b *Box) bool { return b.Stage == "" })
	var open []*Box
	for _, parent := range stages {
		if len(parent.Children) == 0 {
			continue
		}
		step, found := balance(parent, stages, unused)
		if !found {
			open = append(open, parent)
			continue
		}
		for _, box := range append(slices.Clone(parent.Children), parent) {
			box.Confirmed = box.Confirmed || lists.Count(slices.Concat(step.From, step.To), box.holds) == 1
		}
		unused = slices.DeleteFunc(unused, func(b *Box) bool { return slices.ContainsFunc(step.Lost, b.holds) })
		if len(step.From)+len(step.Lost)+len(step.To) > 2 {
			d.Steps = append(d.Steps, step)
		}
	}
	understood := d.balanced() > 0 && d.balanced() >= len(open) && !d.mixesUnits()
	for _, parent := range open {
		if step, plain := d.mismatch(parent, stages, unused); plain && understood {
			d.Steps = append(d.Steps, step)
		}
	}
	d.readLists()
}

func (b *Box) holds(entry *Entry) bool { return entry.In.Block == b.Block }

// balance looks for the fewest losses near a step that account for it. Boxes level with the parent that lead nowhere else may join it.
func balance(parent *Box, stages, losses []*Box) (step Step, found bool) {
	joining := lists.Filter(stages, func(b *Box) bool { return b == parent || b.isLevel(parent) && len(b.Children) == 0 })
	var pool []*Entry
	for _, loss := range losses {
		if isNear(loss, parent, stages) {
			pool = append(pool, loss.Entries...)
		}
	}
	for _, box := range append(slices.Clone(parent.Children), parent) {
		pool = append(pool, lists.Filter(all(box.Entries)[1:], (*Entry).isLoss)...)
	}
	// A box may also list its sources, or its kinds, with no total.
	for _, before := range [][]*Entry{heads([]*Box{parent}), heads(joining), staying(parent), staying(joining...)} {
		for _, after := range [][]*Entry{heads(parent.Children), staying(parent.Children...)} {
			step = Step{From: before, To: after}
			if step.Lost, found = addingUpTo(pool, step.Gap()); found {
				return step, true
			}
		}
	}
	return Step{}, false
}

func staying(boxes ...*Box) (entries []*Entry) {
	for _, box := range boxes {
		entries = append(entries, lists.Filter(box.Entries, func(e *Entry) bool { return !e.isLoss() })...)
	}
	return entries
}

// isNear reports whether a loss stands between a box and its children, or level with either, and nearer to them than to another column.
func isNear(loss, parent *Box, stages []*Box) bool {
	if loss.isAbove(parent) || !slices.ContainsFunc(parent.Children, func(child *Box) bool { return !child.isAbove(loss) }) {
		return false
	}
	distance := func(b *Box) int { return max(b.middle()-loss.middle(), loss.middle()-b.middle()) }
	return !slices.ContainsFunc(stages, func(other *Box) bool {
		return other != parent && other.isLevel(parent) && len(other.Children) > 0 && distance(other) < distance(parent)
	})
}

// addingUpTo finds the fewest entries with a sum, the earliest first.
func addingUpTo(entries []*Entry, target int) (fewest []*Entry, found bool) {
	const mostSums = 1 << 12
	ways, sums := map[int][]*Entry{0: nil}, []int{0}
	for _, entry := range entries {
		for _, before := range slices.Backward(slices.Sorted(slices.Values(sums))) {
			after := before + entry.N
			known, isKnown := ways[after]
			if after > target || isKnown && len(known) <= len(ways[before])+1 || len(sums) > mostSums {
				continue
			}
			if ways[after] = append(slices.Clone(ways[before]), entry); !isKnown {
				sums = append(sums, after)
			}
		}
	}
	fewest, found = ways[target]
	return fewest, found
}

// mismatch gives the plainest reading of a step that does not add up. It reports false if any choice of the counts around it does,
// if no loss is stated where some left, or if the gap is too wide for a slip.
func (d *Diagram) mismatch(parent *Box, stages, unused []*Box) (step Step, plain bool) {
	step = Step{From: heads([]*Box{parent}), To: heads(parent.Children)}
	gap, child := step.Gap(), parent.Children[0]
	for _, loss := range unused {
		if isNear(loss, parent, stages) && loss.top < child.top {
			step.Lost = append(step.Lost, loss.Entries...)
		}
	}
	var around []*Entry
	for _, box := range d.Boxes {
		switch {
		case box == parent || slices.Contains(parent.Children, box):
			around = append(around, all(box.Entries)[1:]...)
		case box.Stage == "" && isNear(box, parent, stages), box.Stage != "" && parent.isAbove(box) && box.isAbove(child) && len(box.Children) == 0:
			around = append(around, all(box.Entries)...)
		}
	}
	_, fits := addingUpTo(around, gap)
	// Those who miss one visit may come to the next, and those who left may be analysed all the same.
	returns := parent.Parent != nil && len(parent.Parent.Children) == 1 && step.Gap() < 0 &&
		(parent.Stage == schemas.StageCompleted || visits.In(cue.Split(parent.Block.Text)))
	isAnalysedAnyway := child.Stage == schemas.StageAnalysed && gap >= 0 && step.Gap() < 0
	isAllocation := len(parent.Children) > 1 && parent.Stage == schemas.StageRandomised
	isSlip := 5*max(step.Gap(), -step.Gap()) <= parent.N()
	isAlone := len(staying(parent)) == 1 && len(staying(parent.Children...)) == len(parent.Children) && !slices.ContainsFunc(stages, func(b *Box) bool { return b != parent && b.isLevel(parent) && len(b.Children) == 0 })
	return step, !fits && !returns && !isAnalysedAnyway && isSlip && isAlone && (isAllocation || len(step.Lost) > 0 && len(parent.Children) == 1)
}

const units = `schools|villages|practices|centres|centers|clinics|hospitals|sites|wards|classes|households|eyes|teeth|knees`

var (
	clusters = cue.Of(`cluster*, # ~1 ` + units + `, ^ ` + units)
	visits   = cue.Of(`month*|week*|year*|visit*|follow|followup|post*`)
	// overlapping is how a diagram says that its reasons are not all, or not apart.
	overlapping = cue.Of(`main|major|common|including|mutually|overlap*|multiple|eg, more than one|1, at least one`)
)

// mixesUnits reports whether some counts may be of other things than the rest, or a digit could not be read.
func (d *Diagram) mixesUnits() bool {
	return slices.ContainsFunc(d.Boxes, func(b *Box) bool {
		return b.CountsClusters() || slices.ContainsFunc(all(b.Entries), func(e *Entry) bool { return strings.ContainsRune(e.In.Text, schemas.Unreadable) })
	})
}

// CountsClusters reports whether the box speaks of schools, eyes or the like.
func (b *Box) CountsClusters() bool { return clusters.In(cue.Split(b.Entries[0].In.Text)) }

// readLists adds each entry whose parts add up to it, and each loss whose reasons miss it by a little with nothing to say why.
func (d *Diagram) readLists() {
	for _, box := range d.Boxes {
		for _, entry := range all(box.Entries) {
			step := Step{From: []*Entry{entry}, To: entry.Parts, Listed: true}
			_, fits := addingUpTo(all(entry.Parts), entry.N)
			isExplained := overlapping.In(cue.Split(box.Block.Text+" "+d.Caption)) || strings.ContainsAny(box.Block.Text, "*†‡§")
			isPlain := entry.isLoss() && !fits && !isExplained && !d.mixesUnits() && 5*max(step.Gap(), -step.Gap()) <= entry.N
			if len(entry.Parts) > 1 && (step.Gap() == 0 || isPlain) {
				d.Steps = append(d.Steps, step)
			}
		}
	}
	slices.SortStableFunc(d.Steps, func(a, b Step) int { return cmp.Compare(a.From[0].In.Block.Order, b.From[0].In.Block.Order) })
}
