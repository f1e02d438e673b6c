package checks

import (
	"paperaudit/pipeline/paper/design"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var completersCheck = check{
	id: "completers_only", title: "Only completers analysed",
	doc: "Finds a trial that says that it analysed per protocol, or only those who completed, and that lost at least a tenth. " +
		"An analysis by intention to treat or with imputation anywhere in the paper withdraws it.",
	run: checkCompleters,
	meaning: Meaning{
		One: "Only those who completed the trial were analysed", Category: Methods, Severity: schemas.SeverityModerate, OfStudy: true, Biases: true,
		Impact: "Leaving out those who stopped can undo the balance of the groups, and tends to flatter a treatment.",
		Remedy: "Add an analysis of everybody as allocated.",
	},
}

func checkCompleters(s *subject) []finding {
	if !design.IsExperiment(s.study.Paper) || s.study.Design.Kind == study.AnimalExperiment {
		return nil
	}
	said := design.AllAnalysed(s.study.Paper)
	if !said.Is(study.No) {
		return nil
	}
	losses := lossOf(s, notableLoss)
	if len(losses) == 0 {
		return nil
	}
	f := onSaid(said)
	f.concern("The analysis was %s. %s", said.How, losses[0].Result)
	f.cite(schemas.PlaceInput, losses[0].in)
	return []finding{f}
}
