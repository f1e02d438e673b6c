package paper

import (
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// primaryView is the result that the study was built for, and whether we recomputed it.
type primaryView struct {
	evidenceView
	Declared, Null bool
	Status         view.Badge
	Checks         []view.Ref
}

// primary is nil for a record that singles out no result.
func (v *viewer) primary() *primaryView {
	primary := v.record.Assessment.PrimaryResult
	at := slices.IndexFunc(v.record.Evidence, func(e schemas.Evidence) bool { return primary != nil && e.ID == primary.EvidenceID })
	if at < 0 {
		return nil
	}
	// An analyst's own arithmetic is not ours.
	ours := slices.DeleteFunc(slices.Clone(v.record.VerificationChecks), func(check schemas.Check) bool {
		return !slices.Contains(primary.CheckIDs, check.ID) || !slices.Contains(v.Audit.OwnCheckIDs, check.ID)
	})
	shown := &primaryView{evidenceView: v.evidence(v.record.Evidence[at]), Declared: primary.Declared, Null: primary.Null}
	shown.Quote.placeBriefly()
	counts, criterion := schemas.CountChecks(ours), v.record.Assessment.Criterion("primary_recomputed")
	switch {
	case counts[schemas.OutcomeInconsistent] > 0:
		shown.Status = view.Worst.Badge("Recomputed: does not agree")
	case counts[schemas.OutcomeConsistent] == 0:
		shown.Status = view.Unknown.Badge("Not recomputed")
	case criterion != nil && criterion.Answer != schemas.CriterionMet:
		shown.Status = view.Unknown.Badge("Recomputed only in part")
	default:
		shown.Status = view.Best.Badge("Recomputed: agrees")
	}
	slices.SortStableFunc(ours, func(a, b schemas.Check) int { return lists.OneIf(b.IsFlagged()) - lists.OneIf(a.IsFlagged()) })
	for _, check := range lists.First(ours, maxListed) {
		shown.Checks = append(shown.Checks, v.ref(check.ID))
	}
	return shown
}

// tableRow is a quoted row, with each cell under its column's heading.
type tableRow struct {
	Label string
	Cells []schemas.KeyValue
}

// tableRow is nil unless an item quotes one whole row of a table that has headings.
func (v *viewer) tableRow(id, quoted string) *tableRow {
	passages := v.passages(id)
	if len(passages) == 0 {
		return nil
	}
	table := &v.Audit.Paper.Blocks[passages[0].Block]
	at := strings.Count(table.Text[:passages[0].Start], "\n")
	if table.HeaderRows == 0 || at < table.HeaderRows || at >= len(table.Rows) || wording.OneLine(strings.Join(table.Rows[at], " ")) != wording.OneLine(quoted) {
		return nil
	}
	row := &tableRow{Label: table.Rows[at][0]}
	for column, cell := range table.Rows[at] {
		if column > 0 && cell != "" {
			row.Cells = append(row.Cells, schemas.KeyValue{Label: wording.Shorten(headingOf(table, column), view.PreviewLength), Value: cell})
		}
	}
	return row
}

// headingOf joins the headings above a column, those that span it included.
func headingOf(table *schemas.Block, column int) string {
	var parts []string
	for r, row := range table.Rows[:table.HeaderRows] {
		from := column
		for _, span := range table.Spans {
			if span.Row == r && span.Column <= column && column < span.Column+span.Columns {
				from = span.Column
			}
		}
		if from < len(row) {
			parts = append(parts, row[from])
		}
	}
	return wording.Join(", ", slices.Compact(parts)...)
}
