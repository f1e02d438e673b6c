package checks

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/diagram"
	"paperaudit/schemas"
)

var diagramCheck = check{
	id: "flow_diagram", title: "The sums of a flow diagram",
	doc: "Reads a CONSORT, PRISMA or STROBE diagram whose words are text in the PDF. Each box, less those who leave, must give the next, " +
		"and reasons must add up to their loss. Arrows are not seen, so a mismatch is only ever a query, and only where it is small, " +
		"no choice of the counts around it fits, and most of the diagram adds up.",
	run: checkDiagrams,
	meaning: Meaning{
		One: "The counts of the flow diagram do not add up", Question: "How do these counts of the flow diagram fit together?", Category: Reporting,
	},
}

// misreadFigure is why nothing that rests on the layout of a figure is more than a query.
const misreadFigure = "the figure may have been misread"

func checkDiagrams(s *subject) (findings []finding) {
	for _, d := range s.study.Diagrams() {
		findings = append(findings, lists.Map(d.Steps, checkStep)...)
	}
	return findings
}

func checkStep(step diagram.Step) finding {
	terms := func(entries []*diagram.Entry, sign string) string {
		return strings.Join(lists.Map(entries, func(e *diagram.Entry) string { return strconv.Itoa(e.N) }), sign)
	}
	// The finding stands on the one count that the others should give.
	result, working := step.From[0], terms(slices.Concat(step.To, step.Lost), " + ")
	want := result.N - step.Gap()
	if len(step.From) > 1 && len(step.To) > 1 {
		working += " − " + terms(step.From[1:], " − ")
	}
	if len(step.To) == 1 {
		result, working = step.To[0], strings.TrimSuffix(terms(step.From, " + ")+" − "+terms(step.Lost, " − "), " − ")
		want = result.N + step.Gap()
	}
	f := inSentence(result.In, result.Printed)
	f.recomputed(float64(want))
	f.decide(step.Gap() == 0, "In the flow diagram, %s = %d; it prints %d.", working, want, result.N)
	for _, entry := range slices.Concat(step.From, step.Lost, step.To) {
		f.cite(schemas.PlaceInput, entry.In)
	}
	if f.gross = true; step.Listed {
		f.question("the reasons may overlap, or not all be listed")
	}
	f.question("the diagram may show others who left or joined, or may have been misread")
	return f
}
