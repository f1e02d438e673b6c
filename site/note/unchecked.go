package note

import "paperaudit/render/paper"

// unchecked is the page's list, and what the page says elsewhere, so that the note's silence is not taken for a pass.
func (d *draft) unchecked(in paper.Input) []string {
	list := in.Unchecked(d.record)
	if d.ownCounts().Recomputed() > 0 {
		if result := d.record.Assessment.PrimaryResult; result != nil && len(result.CheckIDs) == 0 {
			list = append(list, "The test of the main result: not recomputed.")
		}
		list = append(list, "Results that do not follow from other printed numbers, such as those of a fitted model: taken as reported.")
	}
	if d.audit.IsByRules() {
		list = append(list, "Whether the question matters, and whether the methods suit it: not judged.")
	}
	return list
}
