// Package measured says of each mean and count in a paper what was measured, in whom and when, so that it can be looked for elsewhere.
package measured

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/thesaurus"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// Value is a mean or a count of one arm, or of the whole sample.
type Value struct {
	observed.Cell
	// Table is nil for a value in a sentence, which has Printed instead.
	Table   *typed.Table
	Printed string
	// Arm is nil for the whole sample.
	Arm *arms.Arm
	// Name has the telling words of all its labels, and Own those of the last that has any.
	Name, Own thesaurus.Terms
	When      observed.When
}

// InTables leaves out a figure of which it is not plain whose it is.
func InTables(tables []*typed.Table, set *arms.Set, dictionary *thesaurus.Dictionary) (values []Value) {
	for _, t := range tables {
		if t.Kind == schemas.TableStudies || t.Kind == schemas.TableModel {
			continue
		}
		inColumns := slices.ContainsFunc(t.Columns, func(c typed.Column) bool { return c.Arm != nil })
		armOf := func(label string) *arms.Arm {
			if inColumns && !slices.ContainsFunc(t.Columns[1:], func(c typed.Column) bool { return strings.Contains(c.Heading, label) }) {
				return nil // "Walking speed" is no arm.
			}
			return set.InHeading(label)
		}
		cells := observed.InTable(t, func(label string) bool { return armOf(label) != nil })
		hasOneColumn := !slices.ContainsFunc(cells, func(cell observed.Cell) bool { return cell.Column != cells[0].Column })
		for _, cell := range cells {
			v := read(t, cell, armOf, dictionary)
			isWhole := t.Columns[cell.Column].Role == schemas.ColumnTotal || hasOneColumn && !inColumns
			if (v.Arm != nil || isWhole) && len(v.Name) > 0 && (v.Form == observed.Mean || v.Form == observed.Count) {
				values = append(values, v)
			}
		}
	}
	return values
}

func read(t *typed.Table, cell observed.Cell, armOf func(string) *arms.Arm, dictionary *thesaurus.Dictionary) Value {
	v := Value{Cell: cell, Table: t, Arm: t.Columns[cell.Column].Arm}
	for _, label := range slices.Concat(cell.Above, cell.Left) {
		when, rest := observed.WhenIn(label)
		if when.Text != "" {
			v.When = when
		}
		if arm := armOf(label); arm != nil && (v.Arm == nil || v.Arm == arm) {
			v.Arm = arm
		} else if name := Name(dictionary, rest); len(name) > 0 && !arms.Totals.In(cue.Split(arms.GroupIn(label))) || len(name) > 1 {
			v.Name, v.Own = append(v.Name, name.Without(v.Name)...), name
		}
	}
	switch caption := notation.Normalise(t.Block.Caption).Plain; {
	case v.When.Text != "":
	case t.Kind == schemas.TableBaseline:
		v.When = observed.When{Text: "baseline", Baseline: true}
	case len(observed.TimesIn(caption)) == 1 && !typed.AtBaseline.In(cue.Split(caption)):
		v.When = observed.TimesIn(caption)[0]
	}
	if v.Form == observed.CountOrMean && v.Beside != nil {
		v.Form = []observed.Form{observed.Mean, observed.Count}[lists.OneIf(v.Beside.IsShareOf(int(v.Value.Value), v.N))]
	}
	return v
}

var (
	unitOrSize = pattern.MustCompile(`(?i)\b[a-zµμ]{1,5} ?/ ?[a-z]{1,3}\b\^?\d?|\bkg ?m\^?2|\bn ?= ?[\d,]+`)
	fillers    = thesaurus.StemSet(`mean m sd se sem standard deviation error n no number percent value score point group yes patient participant subject
		year y yr yrs month week day hour h min minute s sec second ms kg g mg cm mm mmhg ml bpm`)
)

// Name is the words of a label that say what was measured: none of its units, or of the kind of summary.
func Name(dictionary *thesaurus.Dictionary, label string) thesaurus.Terms {
	return dictionary.Terms(unitOrSize.ReplaceAllString(label, " ")).Except(fillers)
}

// Same reports whether two names have the same words.
func Same(a, b thesaurus.Terms) bool { return len(a) > 0 && len(a.Without(b))+len(b.Without(a)) == 0 }
