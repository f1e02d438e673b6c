// Package diagram reads flow diagrams, such as CONSORT's, PRISMA's and STROBE's, from the boxes that the reader of PDFs found.
//
// Arrows are not seen. Which box follows which is told from where they stand, and then held to the arithmetic:
// a count is confirmed only by a step that adds up, and a step is doubted only in a diagram that otherwise does.
package diagram

import (
	"cmp"
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// A diagram has so many boxes. The most bounds the work.
const fewestBoxes, mostBoxes = 3, 120

// Diagram is one figure.
type Diagram struct {
	// Boxes are those with a count, in the order of the flow.
	Boxes []*Box
	Steps []Step
	// Caption is empty where none stands next to it.
	Caption string
}

// Read lists a paper's diagrams.
func Read(source *schemas.Paper) (found []*Diagram) {
	blocks := source.Blocks
	var to int
	for from := 0; from < len(blocks); from = max(to, from+1) {
		for to = from; to < len(blocks) && blocks[to].Shape != nil && blocks[to].Page == blocks[from].Page; {
			to++
		}
		if to-from < fewestBoxes || to-from > mostBoxes {
			continue
		}
		d, sideways := readBoxes(blocks[from:to], false), readBoxes(blocks[from:to], true)
		if sideways.balanced() > d.balanced() {
			d = sideways
		}
		for _, beside := range []int{from - 1, to} {
			if beside >= 0 && beside < len(blocks) && blocks[beside].ContentKind == schemas.KindCaption {
				d.Caption = blocks[beside].Text
			}
		}
		found = append(found, d)
	}
	return found
}

// readBoxes reads a flow that runs down the page, or else from left to right.
func readBoxes(blocks []schemas.Block, sideways bool) *Diagram {
	d := &Diagram{}
	var labels []*Box
	for i := range blocks {
		box := readBox(&blocks[i])
		if sideways {
			box.left, box.top, box.right, box.bottom = box.top, box.left, box.bottom, box.right
		}
		if box.Entries == nil {
			labels = append(labels, box)
		} else {
			d.Boxes = append(d.Boxes, box)
		}
	}
	slices.SortStableFunc(d.Boxes, func(a, b *Box) int { return a.top - b.top })
	for _, box := range d.Boxes {
		box.borrowWords(labels)
	}
	d.setAside()
	stages := lists.Filter(d.Boxes, func(b *Box) bool { return b.Stage != "" })
	for _, box := range stages {
		if box.Parent = parentOf(box, stages); box.Parent != nil {
			box.Parent.Children = append(box.Parent.Children, box)
		}
		for _, label := range labels {
			if box.Parent != nil && label.isAbove(box) && box.Parent.isAbove(label) && label.sharesColumn(box) {
				box.Label = label.Block.Text
			}
		}
	}
	d.readSteps(stages)
	return d
}

// borrowWords gives a bare count the stage of the words just above it.
func (b *Box) borrowWords(labels []*Box) {
	const reach = 25 // points
	if len(words.Letters(b.Block.Text)) > len(b.Entries[0].Printed)+1 {
		return
	}
	for _, label := range labels {
		if label.isAbove(b) && b.top-label.bottom < reach && label.overlap(b) > 0 {
			b.Stage = stageOf(label.Block.Text)
		}
	}
}

var namesGroup = cue.Of(`group|arm|cohort|cases|controls`)

// setAside takes for a loss any box that names no stage or group, and stands in no column of those that do, between two of them.
func (d *Diagram) setAside() {
	named := lists.Filter(d.Boxes, func(b *Box) bool { return b.Stage != "" && b.Stage != schemas.StageUnspecified })
	for _, box := range d.Boxes {
		if box.Stage == schemas.StageUnspecified && !slices.ContainsFunc(named, box.sharesColumn) && !namesGroup.In(cue.Split(box.Block.Text)) &&
			slices.ContainsFunc(named, box.isAbove) && slices.ContainsFunc(named, func(b *Box) bool { return b.isAbove(box) }) && !d.isBranch(box) {
			box.Stage = ""
		}
	}
}

// isBranch reports whether a box and those level with it add up to one above.
func (d *Diagram) isBranch(box *Box) bool {
	row := lists.Filter(d.Boxes, func(b *Box) bool { return b.Stage != "" && b.isLevel(box) })
	total := lists.Total(row, (*Box).N)
	return len(row) > 1 && slices.ContainsFunc(d.Boxes, func(b *Box) bool { return b.isAbove(box) && b.N() == total })
}

// parentOf finds the nearest box above in the same column, unless one further down divides into the box's row.
func parentOf(box *Box, stages []*Box) *Box {
	var inColumn, hub, nearest *Box
	row := lists.Filter(stages, box.isLevel)
	for _, above := range lists.Filter(stages, func(b *Box) bool { return b.isAbove(box) }) {
		if above.sharesColumn(box) && (inColumn == nil || inColumn.isAbove(above) || above.overlap(box) > inColumn.overlap(box)) {
			inColumn = above
		}
		divides := slices.ContainsFunc(row, func(mate *Box) bool {
			return mate != box && (mate.middle()-above.middle())*(box.middle()-above.middle()) <= 0
		})
		if divides || len(row) > 1 && slices.ContainsFunc(row, above.sharesColumn) && lists.Count(stages, above.isLevel) == 1 {
			hub = above
		}
		nearest = above
	}
	if inColumn != nil && hub != nil && inColumn.isAbove(hub) && inColumn.sharesColumn(hub) {
		return hub
	}
	return cmp.Or(inColumn, hub, nearest)
}

func (b *Box) middle() int { return (b.left + b.right) / 2 }

func (b *Box) overlap(other *Box) int { return min(b.right, other.right) - max(b.left, other.left) }

func (b *Box) sharesColumn(other *Box) bool {
	return 3*b.overlap(other) > min(b.right-b.left, other.right-other.left)
}

func (b *Box) isAbove(other *Box) bool {
	return b != other && b.bottom <= other.top+2 && b.top < other.top
}

func (b *Box) isLevel(other *Box) bool { return !b.isAbove(other) && !other.isAbove(b) }
