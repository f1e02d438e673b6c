// Package typed says what a table is for, and whose values each of its columns holds, of what time.
package typed

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

// Table is a table with its place in the study.
type Table struct {
	*table.Table
	Kind    schemas.TableKind
	Columns []Column
	// Caption is nil for a table without one.
	Caption *study.Passage
}

// All types a paper's tables.
func All(paper *study.Paper, compared *arms.Set) (tables []*Table) {
	for _, t := range paper.Tables {
		read := &Table{Table: t, Columns: readColumns(t, compared), Caption: captionOf(paper.Source, t)}
		read.Kind = read.kind(paper.Design.Kind)
		tables = append(tables, read)
	}
	return tables
}

func captionOf(paper *schemas.Paper, t *table.Table) *study.Passage {
	for i := range paper.Blocks {
		if block := &paper.Blocks[i]; block.Role == schemas.BlockTableCaption && block.Text == t.Block.Caption {
			return &study.Passage{Sentence: prose.Sentence{Block: block, Text: block.Text}}
		}
	}
	return nil
}

var (
	studiesCaption = cue.Of(`included|eligible|selected|individual|reviewed ~1 studies|trials|articles|rcts, studies|trials|articles ~1 included,
		characteristics of ?the studies|trials`)
	studiesHeading = cue.Of(`^study|studies|trial|author|authors|reference|references|source|citation, ^first author`)
	flowCaption    = cue.Of(`disposition|attrition, patient|participant|subject|study|trial flow, flow of patients|participants|subjects,
		reasons for ~1 withdrawal*|discontinuation*|exclusion*|dropout*`)
	modelCaption = cue.Of(`regression*|multivariate|multivariable|univariate|univariable|anova|ancova|predictors|coefficients|glm, factors associated,
		mixed|cox|logistic|linear ~2 model*`)
	resultCaption = cue.Of(`outcome*|effect|effects|results|endpoint*|change|changes|adverse|efficacy|response|comparison*`)
)

func (t *Table) kind(design study.Kind) schemas.TableKind {
	caption := cue.Split(t.Block.Caption)
	groups := t.ColumnsIn(schemas.ColumnGroup)
	estimates := t.ColumnsIn(schemas.ColumnEstimate) + t.ColumnsIn(schemas.ColumnInterval)
	listsStudies := len(t.Columns) > 0 && studiesHeading.In(t.Columns[0].Words)
	switch {
	case design.Synthesises() && (listsStudies || studiesCaption.In(caption)):
		return schemas.TableStudies
	case flowCaption.In(caption) && !study.IsBaseline(t.Table):
		return schemas.TableFlow
	case groups < 2 && modelCaption.In(caption):
		return schemas.TableModel
	case study.IsBaseline(t.Table) && (groups >= 2 || estimates == 0):
		return schemas.TableBaseline
	case groups >= 2 || estimates+t.ColumnsIn(schemas.ColumnP) > 0 || resultCaption.In(caption) && t.holdsNumbers():
		return schemas.TableOutcome
	}
	return schemas.TableOther
}

// ColumnsIn counts the columns that have a role.
func (t *Table) ColumnsIn(role schemas.ColumnRole) int {
	return lists.Count(t.Columns, func(c Column) bool { return c.Role == role })
}

func (t *Table) holdsNumbers() bool {
	return slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Role != schemas.ColumnLabel })
}
