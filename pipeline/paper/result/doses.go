package result

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/arms"
)

// contrastDoses reads "aspirin 300 mg compared with aspirin 75 mg", whose two sides are one arm. It reports false for any other clause.
func (c *clause) contrastDoses() bool {
	if len(c.mentions) != 2 || c.mentions[0].Arm != c.mentions[1].Arm || c.sides.reference != c.mentions[0].Arm {
		return false
	}
	subject, reference := c.mentions[0], c.mentions[1]
	if !references.In(c.Slice(subject.To, reference.From)) {
		subject, reference = reference, subject
	}
	dose, other := c.doseOf(subject), c.doseOf(reference)
	if dose == "" || other == "" || dose == other {
		return false
	}
	name := subject.Arm.Name
	c.Contrast, c.sides.reference = Contrast{BetweenGroups, name, name + " " + other, dose, true}, nil
	return true
}

// doseOf returns the dose that follows an arm's name or comes just before it, or "".
func (c *clause) doseOf(m mention) string {
	const lead = 3 // "300 mg of"
	if dose, found := arms.Doses.At(c.Text.Text, m.To); found {
		return c.Printed(dose)
	}
	from := max(0, m.From-lead)
	if dose, found := arms.Doses.Find(c.Slice(from, m.From)); found {
		return c.Printed(cue.Match{From: from + dose.From, To: from + dose.To})
	}
	return ""
}
