package gate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/guard"
	"paperaudit/site/report"
)

// outgoing lists what any mode would publish, since the mode may yet change.
func (s *subject) outgoing() ([]string, error) {
	names, err := s.contents(schemas.ModeHybrid)
	for _, m := range s.manuscripts {
		names = append(names, m.name)
	}
	// The safety report is about to be replaced.
	return slices.DeleteFunc(lists.SortedSet(names), func(name string) bool { return name == report.SafetyReport }), err
}

const ruleWithdrawn = "withdrawn_paper"

func scan(p *pass) {
	switch {
	case guard.PolicyLeftOut(p.files):
		p.skip("The snapshot that this workspace came from was made under an IP policy, which is not here.")
	case !p.guard.HasPolicy():
		p.reason = "There is no IP policy, so nothing is forbidden."
	}
	if p.guard.Idle() && p.withdrawn.None() {
		return
	}
	p.checkSecretPapers()
	names, err := p.outgoing()
	if err != nil {
		p.problems = append(p.problems, unreadable(p.files, report.Root, err))
	}
	for _, name := range names {
		data, err := p.files.Read(name)
		if err != nil {
			p.problems = append(p.problems, unreadable(p.files, name, err))
			continue
		}
		if p.withdrawn.In(string(data)) {
			p.fail(whole(name), ruleWithdrawn, "it speaks of a paper that has been withdrawn",
				"Run `paperaudit report init`, and take the paper out of whatever you have edited.")
		}
		p.problems = slices.Concat(p.problems, p.guard.Check(p.ctx, name, data), p.guard.Exceptions(p.ctx, name, data))
	}
}

// checkSecretPapers stops a report that draws on an audit which may not be published, since it repeats that audit's quotes.
func (p *pass) checkSecretPapers() {
	secret := map[string]bool{}
	for _, paper := range p.audits.Papers {
		if len(p.guard.SecretPaper(paper.ID)) > 0 {
			secret[paper.ID] = true
		}
	}
	const remedy = "Run `paperaudit report init`, which leaves the paper out, and take it out of whatever you have edited."
	for i, work := range p.works() {
		if paper := p.auditOf(work); paper != nil && secret[paper.ID] {
			p.fail(at(p.pool, "/citations/%d/key", i), guard.RulePassport, work.Key+" is a paper that the passport keeps back", remedy)
		}
	}
	for i, claim := range p.claims() {
		// The synthesis may tell of any paper.
		fromSynthesis := len(secret) > 0 && slices.Contains(sourcesOf(claim), report.SynthesisPath)
		if fromSynthesis || slices.ContainsFunc(claim.AuditedSources, func(s schemas.AuditedSource) bool { return secret[s.PaperID] }) {
			p.fail(at(p.ledger, "/claims/%d/statement", i), guard.RulePassport, claim.ID+" draws on a paper that the passport keeps back", remedy)
		}
	}
}

func writeSafetyReport(ws *pipeline.Workspace, scanned schemas.GateResult) error {
	var text strings.Builder
	text.WriteString("# IP Safety Report\n\nTerms and patterns are given by their number in the policy.\n")
	if scanned.Reason != "" {
		fmt.Fprintf(&text, "\n%s\n", scanned.Reason)
	}
	tags := map[string]string{guard.RuleTerm: "FORBIDDEN"}
	list := func(heading string, level schemas.Level) {
		fmt.Fprintf(&text, "\n## %s (%d)\n\n", heading, schemas.CountLevel(scanned.Diagnostics, level))
		for _, d := range scanned.Diagnostics {
			if tags[d.Rule] == "" {
				tags[d.Rule] = strings.ToUpper(d.Rule)
			}
			if d.Severity == level {
				fmt.Fprintf(&text, "- [%s] %#q, line %d: %s\n", tags[d.Rule], strings.TrimPrefix(d.File, report.Root+"/"), d.Line, wording.OneLine(d.Message))
			}
		}
	}
	list("Violations", schemas.LevelError)
	list("Warnings", schemas.LevelWarning)
	statuses := map[schemas.RuleStatus]string{schemas.RulePassed: "PASS", schemas.RuleFailed: "FAIL", schemas.RuleNotRun: "NOT RUN"}
	fmt.Fprintf(&text, "\n## Status: %s\n", statuses[scanned.Status])
	rules, _ := guard.LoadPolicy(ws.Folder()) // The report is then about the damage.
	_, err := ws.Folder().Write(report.SafetyReport, []byte(guard.Of(rules).Mask(strings.ReplaceAll(text.String(), "\n\n\n", "\n\n"))))
	return err
}

// Acknowledge clears the sensitive metrics on one line of a file of the report or, if line is 0, in all of it. It returns them.
func Acknowledge(ws *pipeline.Workspace, name string, line int, by, reason string) (cleared []string, err error) {
	g, err := guard.Open(ws)
	if err != nil {
		return nil, err
	}
	data, err := ws.Folder().Read(name)
	if err != nil {
		return nil, err
	}
	// The guard has held it to its schema.
	kept, err := report.Load[schemas.Acknowledgements](ws.Folder(), report.AcknowledgementsFile)
	if err != nil {
		return nil, err
	}
	if kept.Value == nil {
		kept.Value = &schemas.Acknowledgements{}
	}
	for _, metric := range g.Metrics(name, data) {
		if metric.Cleared || line != 0 && line != metric.Diagnostic.Line || slices.Contains(cleared, metric.Text) {
			continue
		}
		if g.TermIn(metric.Text+". "+by+". "+reason) > 0 {
			return nil, errors.New("the acknowledgement would hold a forbidden term; reword the metric or the reason")
		}
		cleared = append(cleared, metric.Text)
		kept.Value.Metrics = append(kept.Value.Metrics, schemas.Acknowledgement{Text: metric.Text, By: by, Reason: reason})
	}
	if len(cleared) == 0 {
		return nil, fmt.Errorf("no metric there in %s awaits acknowledgement; `paperaudit report gate` lists those that do", name)
	}
	return cleared, jsonfile.Keep(ws.Folder(), report.AcknowledgementsFile, kept.Value)
}
