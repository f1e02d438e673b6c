package checks

import (
	"fmt"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/design"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var selectionCheck = check{
	id: "selection", title: "Predictors chosen by significance",
	doc: "Finds a regression whose predictors were chosen stepwise, or by testing them one at a time in the same data. " +
		"A dose or a programme that goes in steps is not flagged.",
	run: func(s *subject) []finding {
		if !s.study.Design.Kind.HasResults() {
			return nil
		}
		return concernOn(design.Selection(s.study.Paper), "The predictors of a model were chosen %s, in the data that also estimate their effects.")
	},
	meaning: Meaning{
		One: "Predictors were chosen by their significance", Category: Methods, Severity: schemas.SeverityMinor, OfStudy: true,
		Impact: "After such a choice, coefficients tend to be too large and p-values too small, and a confounder may be left out.",
		Remedy: "Choose the predictors in advance or by penalised regression, or validate the whole procedure by resampling.",
	},
}

var multiplicityCheck = check{
	id: "multiplicity", title: "Many uncorrected tests",
	doc: "Counts the p-values outside tables of baseline values. It is a concern if the paper says that it made no correction, has 15 or more, " +
		"and some that are significant would not survive one. It is a query if it has 30 or more, and names neither a correction nor a primary outcome, " +
		"or if it warns of chance findings itself. Nothing is raised where over two thirds of the tests are significant.",
	run: checkMultiplicity,
	meaning: Meaning{
		One: "Many tests were made without correction", Question: "Was the number of tests allowed for?",
		Category: Methods, Severity: schemas.SeverityMinor, OfStudy: true,
		Impact: "Among many tests, some are significant by chance alone.",
		Remedy: "Say which tests were planned, and correct the rest or call them exploratory.",
	},
}

var clusteringCheck = check{
	id: "clustering", title: "Clusters analysed as individuals",
	doc: "Asks about a trial that randomised schools, practices or other clusters, and has no word for clustering: " +
		"no intraclass correlation, design effect, mixed model, robust errors or analysis by cluster. It is a concern if the paper says that it made no allowance.",
	run: checkClustering,
	meaning: Meaning{
		One: "Clusters were allocated, and people analysed as independent", Question: "Did the analysis allow for clustering?",
		Category: Methods, Severity: schemas.SeverityModerate, OfStudy: true,
		Impact: "People in one cluster are alike, so the intervals are too narrow and the p-values too small.",
		Remedy: "Analyse by cluster, or with a model that allows for clusters, and give the intraclass correlation.",
	},
}

// printedTest is a p-value with its place.
type printedTest struct {
	notation.P
	in    prose.Sentence
	words string
}

// testsOf returns the p-values of the tables or those of the text, whichever are more, since many are printed in both.
func testsOf(s *subject) []printedTest {
	const severalModels = 3 // The terms of one model, crude and adjusted, are one question.
	var inText, inTables []printedTest
	for _, sentence := range s.study.Body(study.Results) {
		if len(sentence.Statistics.PValues) > 0 && !study.IsBookkeeping(sentence) {
			for _, p := range sentence.Statistics.PValues {
				inText = append(inText, printedTest{p.P, sentence.Passage().Sentence, p.Printed})
			}
		}
	}
	for _, t := range s.study.TypedTables() {
		for c, column := range t.Columns {
			if column.Role != schemas.ColumnP || t.Kind == schemas.TableBaseline || t.Kind == schemas.TableModel && t.ColumnsIn(schemas.ColumnP) < severalModels {
				continue
			}
			for _, row := range t.Rows {
				if p, ok := notation.ParseP(row.Cells[c].Plain); ok {
					inTables = append(inTables, printedTest{p, row.Sentence, row.Cells[c].Text})
				}
			}
		}
	}
	if len(inText) > len(inTables) {
		return inText
	}
	return inTables
}

func checkMultiplicity(s *subject) []finding {
	const alpha, weak, several, many, fewestFragile = 0.05, 0.005, 15, 30, 3
	tests := testsOf(s)
	said, feared := design.Uncorrected(s.study.Paper), design.ChanceFindingsFeared(s.study.Paper)
	if len(tests) < several && feared == nil || !s.study.Design.Kind.IsFirstHand() {
		return nil
	}
	significant := lists.Filter(tests, printedTest.Significant)
	fragile := lists.Filter(significant, func(p printedTest) bool { return p.Number.Value > max(alpha/float64(len(tests)), weak) })
	// Where most of many tests are significant, chance is no account of them.
	if len(fragile) == 0 || len(tests) >= several && 3*len(significant) > 2*len(tests) {
		return nil
	}
	f := inSentence(fragile[0].in, fragile[0].words)
	switch {
	case said != nil && len(tests) >= several:
		f = onSaid(said)
		f.cite(schemas.PlaceContext, fragile[0].in)
		f.concern("The paper says that it did not correct for multiple tests, and prints at least %d p-values.", len(tests))
	case feared != nil:
		f = onSaid(feared)
		f.cite(schemas.PlaceContext, fragile[0].in)
		f.ask("the tests may be meant as exploratory",
			"The paper says that its multiple comparisons may have given chance findings, and prints at least %d p-values.", len(tests))
	case len(tests) >= many && len(fragile) >= fewestFragile && 3*len(fragile) >= len(significant) && 2*len(significant) <= len(tests) &&
		!design.NamesMainOutcome(s.study.Paper) && !s.Analysis.Has(analysis.Multiplicity):
		f.ask("the tests may have been planned, or meant as exploratory",
			"The paper prints at least %d p-values, and neither a correction for multiple tests nor a primary outcome was found.", len(tests))
	default:
		return nil
	}
	f.Result += fmt.Sprintf(" Of these, %d are below 0.05, where chance alone would give about %.0f.", len(significant), alpha*float64(len(tests)))
	return []finding{f}
}

func isClustered(s *subject) bool {
	layout, _ := s.study.Layout()
	return layout.Name == study.Cluster || design.ClustersAllocated(s.study.Paper) != nil
}

func checkClustering(s *subject) []finding {
	said := design.ClustersAllocated(s.study.Paper)
	if said == nil || !s.study.Design.Kind.Intervenes() || len(s.study.Body(study.Results)) == 0 {
		return nil
	}
	if ignored := concernOn(design.ClusteringIgnored(s.study.Paper), "Whole clusters were allocated, and the paper says that they were %s."); len(ignored) > 0 {
		ignored[0].cite(schemas.PlaceMethod, said.In.Passage().Sentence)
		return ignored
	}
	if design.SpeaksOfClustering(s.study.Paper) {
		return nil
	}
	f := onSaid(said)
	f.ask("the analysis may allow for it in words that were not recognised",
		"Whole clusters were allocated, and no allowance for clustering was found. Without one, intervals are too narrow and p-values too small.")
	return []finding{f}
}
