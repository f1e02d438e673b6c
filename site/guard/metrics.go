package guard

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/schemas"
	"paperaudit/site/report"
)

// Metric is a sensitive metric in a file of the report.
type Metric struct {
	// Text is the metric itself, which the diagnostic does not repeat.
	Text string
	// Cleared is set when it is acknowledged, or is an exception.
	Cleared    bool
	Diagnostic schemas.Diagnostic
}

// Metrics finds those in a file of the report. The audited papers' own numbers, and the bibliography's, are not the report's secrets.
func (g *Guard) Metrics(name string, data []byte) (metrics []Metric) {
	exempt := []string{report.AcknowledgementsFile, report.SafetyReport, report.Bibliography, schemas.CitationPoolFile}
	if !g.HasPolicy() || !strings.HasPrefix(name, report.Root+"/") || slices.Contains(exempt, name) || kindOf(data) != textual {
		return nil
	}
	text := decoded(data)
	for _, s := range g.screens() {
		places := report.NewPlaces(text)
		for _, found := range s.Metrics(name, text) {
			d := problem(ruleMetric, g.Mask(name), fmt.Sprintf("this matches sensitive pattern %d of the IP policy, and is not acknowledged", found.Number), "")
			d.Line, d.Column = places.Of(found.Start)
			d.Remedy = fmt.Sprintf("Reword it, or clear it with `paperaudit report acknowledge %s --reason TEXT`.", wording.ShellWord(fmt.Sprint(d.File, ":", d.Line)))
			metrics = append(metrics, Metric{found.Text, found.Excepted || g.acknowledged[found.Text], d})
		}
	}
	return metrics
}
