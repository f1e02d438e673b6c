// Package design reads how a study was set up: allocation, concealment and blinding, its dates, registration and funders, and its power calculation.
//
// [Read] gives these in words. The other functions answer one question each, with the sentence that gives the answer.
package design

import (
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// Read gives what the paper says of its design.
func Read(paper *study.Paper) schemas.Design {
	if !paper.English {
		return schemas.Design{Kind: string(study.Empirical), Name: "not read, since the paper is not in English"}
	}
	design := schemas.Design{Kind: string(paper.Design.Kind), Name: paper.Design.Name}
	if paper.Design.Shown != nil {
		design.Source = new(paper.Design.Shown.Passage().Stated())
	}
	design.Funders = funders(paper)
	if paper.Design.Kind == study.Essay {
		return design
	}
	methods := lists.Filter(slices.Concat(paper.Body(study.Methods|study.Unlabelled), paper.Abstract(study.Methods|study.Unlabelled)), mayCalculate)
	if layout, found := paper.Layout(); found {
		design.Layout = &schemas.Fact{Value: layout.Name, Source: layout.Shown.Passage().Stated()}
	}
	if paper.Design.Kind.Intervenes() || paper.Design.Kind == study.Protocol {
		design.Allocation, design.Concealment, design.Blinding = Allocation(paper).fact(), Concealment(paper).fact(), blindingInBrief(paper).fact()
	}
	if !paper.Design.Kind.Synthesises() {
		design.Conduct, design.Power = conduct(paper), power(methods)
	}
	design.Registrations = registrations(paper)
	return design
}
