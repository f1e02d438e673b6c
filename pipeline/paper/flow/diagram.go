package flow

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/diagram"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var literature = cue.Of(`records|articles|studies|reports|citations|abstracts|trials|publications`)

// InDiagram reports whether the size was read from a box of a flow diagram.
func (s Size) InDiagram() bool { return s.In.Block.Shape != nil }

// readDiagram takes the counts that the diagram's own arithmetic confirms: the sample's until the flow divides, and then each arm's until that does.
func readDiagram(d *diagram.Diagram, compared *arms.Set) (sizes []Size) {
	if len(d.Boxes) == 0 || literature.In(cue.Split(d.Boxes[0].Block.Text)) {
		return nil
	}
	var follow func(box *diagram.Box, arm *arms.Arm, stage schemas.FlowStage)
	follow = func(box *diagram.Box, arm *arms.Arm, stage schemas.FlowStage) {
		if box.Confirmed && stage != schemas.StageUnspecified && !box.CountsClusters() && box.N() > 1 {
			sizes = append(sizes, Size{Arm: arm, Stage: stage, N: box.N(), In: study.Passage{Sentence: box.Entries[0].In}})
		}
		if len(box.Children) == 1 && (arm == nil || box.Children[0].N() <= box.N()) {
			follow(box.Children[0], arm, box.Children[0].Stage)
		}
		for i, branch := range armsOf(box.Children, compared) {
			child := box.Children[i]
			if arm != nil || branch == nil {
				continue
			}
			if child.Stage == schemas.StageUnspecified && box.Stage == schemas.StageRandomised {
				follow(child, branch, box.Stage)
			} else {
				follow(child, branch, child.Stage)
			}
		}
	}
	if roots := lists.Filter(d.Boxes, func(b *diagram.Box) bool { return b.Parent == nil && b.Children != nil }); len(roots) == 1 {
		follow(roots[0], nil, roots[0].Stage)
	}
	return sizes
}

// armsOf names the branches of a division. One that names no arm is the one left over, and if two name the same, none is named.
func armsOf(branches []*diagram.Box, compared *arms.Set) []*arms.Arm {
	if len(branches) < 2 {
		return nil
	}
	named := make([]*arms.Arm, len(branches))
	for i, box := range branches {
		arm := compared.InHeading(box.Label)
		if arm == nil {
			arm = compared.InHeading(box.Entries[0].In.Text)
		}
		if arm != nil && slices.Contains(named, arm) {
			return nil
		}
		named[i] = arm
	}
	if left := lists.Filter(compared.Arms, func(arm *arms.Arm) bool { return !slices.Contains(named, arm) }); len(left) == 1 && len(compared.Arms) == len(named) {
		named[slices.Index(named, nil)] = left[0]
	}
	return named
}
