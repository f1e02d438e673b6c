package flow

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// readTable takes the sizes in the headings, in rows of the flow, and in a column of sizes.
func readTable(t *typed.Table, compared *arms.Set) (sizes []Size) {
	if len(t.Header) == 0 || t.Kind == schemas.TableStudies || parts.In(cue.Split(t.Block.Caption)) {
		return nil
	}
	stage := stageOfTable(t)
	sizes = inHeadings(t, stage)
	for c, column := range t.Columns {
		if column.Role == schemas.ColumnSize && column.Arm != nil && column.Time != "baseline" {
			sizes = append(sizes, inSizeColumn(t, c, stage)...)
		}
	}
	for _, row := range t.Rows {
		sizes = append(sizes, inFlowRow(t, row, stage)...)
	}
	if len(sizes) == 0 {
		sizes = inRowsOfArms(t, compared, stage)
	}
	if len(sizes) == 0 {
		sizes = inUnmarkedHeadings(t, compared, stage)
	}
	if len(sizes) == 0 && t.Caption != nil {
		sizes = inCaption(t, compared)
	}
	return sizes
}

// inUnmarkedHeadings reads "Aspirin (n = 20)" in the first rows of the body, where a second row of headings often ends up.
func inUnmarkedHeadings(t *typed.Table, compared *arms.Set, stage schemas.FlowStage) (sizes []Size) {
	for _, row := range t.Rows[:min(2, len(t.Rows))] {
		for _, cell := range row.Cells[1:] {
			if given, arm := notation.SizesIn(cell.Plain), compared.InHeading(cell.Printed); len(given) == 1 && arm != nil {
				sizes = append(sizes, Size{Arm: arm, Stage: stage, N: given[0], In: study.Passage{Sentence: row.Sentence}})
			}
		}
	}
	return sizes
}

// inCaption reads "Changes with aspirin (n = 20) and placebo (n = 19)".
func inCaption(t *typed.Table, compared *arms.Set) []Size {
	sizes := readProse(*t.Caption, compared)
	for i := range sizes {
		if sizes[i].Stage == schemas.StageUnspecified {
			sizes[i].Stage = stageOfTable(t)
		}
	}
	return lists.Filter(sizes, func(s Size) bool { return s.Arm != nil })
}

func stageOfTable(t *typed.Table) schemas.FlowStage {
	switch t.Kind {
	case schemas.TableBaseline:
		return schemas.StageBaseline
	case schemas.TableFlow, schemas.TableOther:
		return schemas.StageUnspecified
	default:
		return schemas.StageAnalysed
	}
}

// inHeadings gives nothing of a table that has an arm's strata side by side.
func inHeadings(t *typed.Table, stage schemas.FlowStage) (sizes []Size) {
	for c, column := range t.Columns {
		if column.N == 0 || column.Arm == nil && column.Role != schemas.ColumnTotal {
			continue
		}
		if slices.ContainsFunc(t.Columns[:c], func(other typed.Column) bool {
			return other.Arm == column.Arm && other.N > 0 && other.N != column.N && other.Time == column.Time && column.Arm != nil
		}) {
			return nil
		}
		size := Size{Arm: column.Arm, Stage: stage, N: column.N, In: study.Passage{Sentence: rowWithSize(t, c).Sentence}}
		if column.Time == "baseline" {
			size.Stage = schemas.StageBaseline
		}
		if !slices.ContainsFunc(sizes, func(s Size) bool { return s.Arm == size.Arm && s.N == size.N && s.Stage == size.Stage }) {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// rowWithSize returns the row that prints a column's n.
func rowWithSize(t *typed.Table, c int) table.Row {
	for r, cell := range slices.Backward(t.Columns[c].Headings) {
		if slices.Contains(notation.SizesIn(cell.Plain), t.Columns[c].N) {
			return t.Header[r]
		}
	}
	if t.Columns[c].Size > 0 {
		return t.Header[0]
	}
	return t.Rows[slices.IndexFunc(t.Rows, arms.HasDigits)]
}

// inSizeColumn takes the n that most rows have, since missing data lower that of a few.
func inSizeColumn(t *typed.Table, c int, stage schemas.FlowStage) []Size {
	var sizes []Size
	for _, row := range t.Rows {
		if n, ok := row.Cells[c].Whole(); ok && n > 0 {
			sizes = append(sizes, Size{Arm: t.Columns[c].Arm, Stage: stage, N: n, In: study.Passage{Sentence: row.Sentence}})
		}
	}
	usual := usualSize(sizes)
	if most := lists.Filter(sizes, func(s Size) bool { return s.N == usual }); len(most) > 1 && 4*len(most) >= len(sizes) {
		return most[:1]
	}
	return nil
}

var rowWords = cue.Of(`n|no|number|of|total|patients|participants|subjects|women|children|who|the|%|all|study|were|randomly|assigned|allocated`)

// inFlowRow reads a row such as "Patients randomised, n", whose label says nothing else.
func inFlowRow(t *typed.Table, row table.Row, stage schemas.FlowStage) (sizes []Size) {
	label := cue.Split(row.Label)
	events := eventsIn(label)
	for at := range label.Words {
		if !rowWords.IsAt(label, at) && (len(events) != 1 || at < events[0].From || at >= events[0].To) {
			return nil
		}
	}
	switch {
	case len(events) == 1 && events[0].stage != "":
		stage = events[0].stage
	case len(events) > 0 || !row.GivesSizes() || strings.Contains(row.Label, "%") ||
		slices.ContainsFunc(t.Columns, func(c typed.Column) bool { return c.N > 0 }):
		return nil
	}
	for c, column := range t.Columns {
		n, _ := row.Cells[c].Whole()
		if count, ok := t.Count(row, c); ok {
			n = count.Count
		}
		if n > 0 && (column.Role == schemas.ColumnGroup && column.Arm != nil || column.Role == schemas.ColumnTotal) && !column.HoldsPercentages() {
			sizes = append(sizes, Size{Arm: column.Arm, Stage: stage, N: n, In: study.Passage{Sentence: row.Sentence}})
		}
	}
	return sizes
}

// inRowsOfArms reads a table that has a row for each arm, with "n = 20" in its label or a column of sizes.
func inRowsOfArms(t *typed.Table, compared *arms.Set, stage schemas.FlowStage) (sizes []Size) {
	column := slices.IndexFunc(t.Columns, func(c typed.Column) bool { return c.Role == schemas.ColumnSize })
	var all []Size
	for _, row := range t.Rows {
		for _, cell := range row.Cells[:min(2, len(row.Cells))] {
			size := Size{Arm: compared.InHeading(cell.Printed), Stage: stage, In: study.Passage{Sentence: row.Sentence}}
			if given := notation.SizesIn(row.Label); len(given) == 1 {
				size.N = given[0]
			} else if column > 0 {
				size.N, _ = row.Cells[column].Whole()
				size.Clusters = slices.ContainsFunc(t.Columns[column].Words.Words, func(w cue.Word) bool { return clusterNouns()[w.Text] })
			}
			if size.Arm != nil && size.N > 0 {
				all = append(all, size)
			}
		}
	}
	for _, arm := range compared.Arms {
		own := Of(all, arm)
		usual := usualSize(own)
		if most := lists.Filter(own, func(s Size) bool { return s.N == usual }); 2*len(most) > len(own) {
			sizes = append(sizes, most[0])
		}
	}
	if len(sizes) < 2 {
		return nil
	}
	return sizes
}
