package evidence

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/pooling"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// table has the trials of the plot, under the names that metafor's escalc gives its arguments.
func (r review) table() []byte {
	fields, columns := []string{"events", "n"}, []string{"ai", "n1i", "ci", "n2i"}
	if pooling.IsOfMeans(r.pooled.Measure) {
		fields, columns = []string{"mean", "sd", "n"}, []string{"m1i", "sd1i", "n1i", "m2i", "sd2i", "n2i"}
	}
	columns = slices.Concat([]string{"study", "measure"}, columns,
		[]string{"yi", "vi", "as_printed", "change", "units", "outcome", "time", "exposure", "comparator", "doubts"})
	for _, domain := range view.BiasDomains {
		columns = append(columns, domain.Criterion)
	}
	table := view.Heading("paper_id", append(columns, "notes", "url")...)
	for _, study := range r.pooled.Studies {
		t := r.trials[study.Paper]
		row, line := t.Row, view.CSV{}.Text(t.paper.Ref().Name, pooling.Code(r.pooled.Measure))
		for _, arm := range []schemas.ArmNumbers{row.Exposure, row.Comparator} {
			for _, field := range fields {
				line = line.Numbers(arm.Number(field))
			}
		}
		line = line.Numbers(fmt.Sprint(study.Yi), fmt.Sprint(study.Vi)).Text(strconv.FormatBool(study.AsPrinted), strconv.FormatBool(row.Change)).
			Text(t.Trial.Units, row.Outcome, row.Time, row.Exposure.Name, row.Comparator.Name, t.doubts())
		for _, light := range t.lights() {
			line = line.Text(light.Badge.Label)
		}
		line = line.Text(strings.Join(slices.Concat(t.workings(), row.Notes, study.Notes), " "), view.Link(view.ReviewFile(r.ID))+"#"+view.TrialAnchor(study.Paper))
		table = append(table, line.Of(study.Paper)...)
	}
	return table
}

// writeFindings writes a line for each finding under each question that it bears on.
func writeFindings(site view.Site, found questions) error {
	return site.Stream(view.EvidenceTable, func(out io.Writer) error {
		_, err := out.Write(view.Heading("paper_id", "exposure", "outcome", "comparator", "population", "time", "direction", "rank", "design",
			"measure", "estimate", "lower", "upper", "level", "units", "text", "group", "url"))
		for _, q := range found.all {
			for _, r := range q.reports {
				if err == nil {
					_, err = out.Write(findingLine(q, r))
				}
			}
		}
		return err
	})
}

func findingLine(q question, r report) []byte {
	effect, href := cmp.Or(r.Effect, &schemas.Effect{}), ""
	if len(r.paper.Items) > 0 {
		href = r.paper.Items[0].Href
	}
	return view.CSV{}.Text(q.exposure, q.outcome, schemas.ShortLabel(view.Words(q.ContextIdentity.Comparator))).
		Text(schemas.ShortLabel(string(r.PopulationScope)), schemas.ShortLabel(string(r.ContextDescriptors.Timepoint))).
		Text(string(r.EffectDirection), string(r.EvidenceRank), string(r.StudyDesign), string(effect.Measure)).
		Numbers(effect.Estimate, effect.Lower, effect.Upper, effect.Level).
		Text(string(effect.Units), r.text(), view.QuestionAnchor(q.GroupKey), href).Of(r.PaperID)
}

// text is empty for a paper whose audit is not shown. Whoever's paper it is, a short quote is enough here.
func (r report) text() string {
	if len(r.paper.Items) == 0 {
		return ""
	}
	return schemas.ShortQuote(r.EvidenceText)
}
