package study

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/table"
)

var (
	baselineCaption = cue.Of(`baseline|characteristics|demographic*|sociodemographic*|profile|profiles|pretreatment|preoperative|enrolment|enrollment|
		entry|admission`)
	outcomeCaption = cue.Of(`outcome|outcomes|effect|effects|results|endpoint*`)
	laterCaption   = cue.Of(`change|changes|after|follow|post|postoperative|intraoperative|perioperative|week|weeks|month|months|during|end, from baseline`)
	ageOrSex       = cue.Of(`^age|sex|gender, ^mean|median age`)
)

// IsBaseline reports whether a table describes the groups as they began. It goes by the caption, and by whether the rows give age and sex.
func IsBaseline(t *table.Table) bool {
	caption := cue.Split(t.Block.Caption)
	hasTraits := slices.ContainsFunc(t.Block.Rows, func(row []string) bool { return len(row) > 0 && ageOrSex.In(cue.Split(row[0])) })
	if hasTraits {
		return !laterCaption.In(caption) && (baselineCaption.In(caption) || !outcomeCaption.In(caption))
	}
	return baselineCaption.In(caption) && !outcomeCaption.In(caption) && !laterCaption.In(caption)
}
