package checks

import (
	"math"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/compared"
	"paperaudit/schemas"
)

var changeCheck = check{
	id:    "change",
	title: "A change against the values before and after",
	doc: "Subtracts the value before from the one after, in either order. A mean change may be of fewer people than the two means, so a mismatch is " +
		"at most a query: where it is over a quarter of the change and 2% of the values, and, in a table, three quarters of the other changes agree.",
	run:     checkChanges,
	meaning: Meaning{Question: "How was this change obtained?", Several: "changes"},
}

func checkChanges(s *subject) (findings []finding) {
	for _, changes := range compared.Changes(s.Statistics) {
		found := lists.Map(changes, checkChange)
		if len(changes) > 0 && changes[0].Sheet != nil {
			found = keepIfConfirmed(found)
		}
		findings = append(findings, found...)
	}
	return findings
}

func checkChange(c compared.Change) (found finding) {
	if c.Sheet == nil {
		found = inPassage(c.Passage, c.Span)
	} else {
		found = inCells(c.Sheet, c.Rows[0], c.Columns...)
		for _, row := range c.Rows[1:] {
			found.cite(schemas.PlaceInput, row.Sentence)
		}
	}
	change := c.After.Value - c.Before.Value
	off := c.After.Range().Minus(c.Before.Range()).Abs().Minus(c.By.LooseRange().Abs()).Abs().Low
	found.input("before", c.Before.String())
	found.input("after", c.After.String())
	found.recomputed(change)
	found.Assumption = "The change is the plain difference, in the same subjects."
	found.decide(off == 0, "From %s to %s is a change of %s. The paper prints %s.", c.Before, c.After,
		notation.Format(change, max(c.Before.Decimals(), c.After.Decimals())), c.By)
	found.gross = off > max(math.Abs(change), math.Abs(c.By.Value))/4 && off > math.Abs(c.Before.Value)/50
	if c.By.Near(100*change/c.Before.Value) || c.By.Near(-100*change/c.Before.Value) {
		found.explain("it fits as a percentage")
	}
	found.guess = "the change may be adjusted, or of only those who were measured twice"
	found.question(found.guess)
	return found
}
