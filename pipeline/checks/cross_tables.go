package checks

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/cited"
	"paperaudit/pipeline/paper/kin"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

var sharedNumbersCheck = check{
	id: "shared_numbers", title: "Numbers that another study's table has too", scope: schemas.ScopeCrossPaper,
	doc: "Asks both papers where tables of what seem to be different studies share four or more neighbouring values with their spreads, each of five digits " +
		"or more. One sample may be behind both. Versions of a paper, reports of one trial, reviews, norms and counts are left out, as are papers of which one " +
		"cites the other, and those with an author in common unless they are registered as different trials.",
	run:     againstOthers(compareTables),
	meaning: Meaning{Question: "Does this table describe the same sample as another paper's?"},
}

var reprinted = cue.Of(`norm|norms|normative|reproduced|reprinted|adapted|historical|published|literature, reference values|population|data|sample,
	general population, et al, previous|earlier study|studies|trial|report`)

func compareTables(s *subject, other Other) (findings []finding) {
	if !other.SharesCells || other.Trial != "" || !areDifferentStudies(s.study, other) {
		return nil
	}
	for _, overlap := range kin.Overlaps(s.study.Tables, other.Study.Tables) {
		if isReprint(overlap.Own, overlap.Cells) || isReprint(overlap.Other, overlap.Theirs) {
			continue
		}
		first, theirs := overlap.Cells[0], overlap.Theirs[0]
		f := inCells(&printed.Sheet{Table: overlap.Own}, overlap.Own.Rows[first.Row], first.Column)
		f.against(overlap.Other.Locate(overlap.Other.Rows[theirs.Row], theirs.Column), "")
		f.ask("the two may draw on one sample or one source, and would then count as one in a review",
			"This is one of %d values that a table of another paper has too, with the same spreads.", len(overlap.Cells))
		findings = append(findings, f)
	}
	return findings
}

func areDifferentStudies(own *paper.Study, other Other) bool {
	cites := func(a, b *paper.Study) bool {
		return slices.ContainsFunc(a.References(), func(r cited.Reference) bool { return kin.Refers(r.Text, b.Source.Metadata) })
	}
	ours, theirs := own.Setup().Registrations, other.Study.Setup().Registrations
	isRegisteredApart := len(kin.Trials(ours)) > 0 && len(kin.Trials(theirs)) > 0 && slices.ContainsFunc(ours, func(a schemas.Registration) bool {
		return slices.ContainsFunc(theirs, func(b schemas.Registration) bool { return a.Registry == b.Registry })
	})
	isPooled := len(ours) > 0 && len(kin.Trials(ours)) == 0 || len(theirs) > 0 && len(kin.Trials(theirs)) == 0
	return own.Design.Kind.IsFirstHand() && other.Study.Design.Kind.IsFirstHand() && !isPooled && (isRegisteredApart || !other.SharesAuthors) &&
		!cites(own, other.Study) && !cites(other.Study, own)
}

// isReprint reports whether a table says that it, or some of the cells, is from elsewhere.
func isReprint(t *table.Table, cells []kin.Cell) bool {
	return reprinted.In(cue.Split(t.Notes)) || slices.ContainsFunc(cells, func(cell kin.Cell) bool {
		return reprinted.In(cue.Split(t.Columns[cell.Column].Heading + " " + t.Rows[cell.Row].Group + " " + t.Rows[cell.Row].Label))
	})
}
