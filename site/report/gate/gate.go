// Package gate decides whether a report may be published.
//
// A gate is a value in one table, with its documentation and a function. The function is given the
// report's files and reports problems; an error among them fails the gate. A gate that had nothing
// to judge says so, and is then "not run", never "passed". Every message is masked before it leaves.
package gate

import (
	"context"
	"fmt"
	"slices"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/guard"
	"paperaudit/site/report"
)

type gate struct {
	schemas.GateDoc
	run func(*pass)
}

var gates = []gate{
	{schemas.GateDoc{
		ID: "A", Title: "Inputs",
		Fails: "The idea, experimental log, venue profile, materials manifest or figures manifest is missing; with a route, so is the intent or the passport; a manifest breaks its schema",
		Warns: "A white paper has no experimental log; an input is a placeholder, is nearly empty or marks a gap; a material has no passport entry, or two",
	}, checkInputs},
	{schemas.GateDoc{
		ID: "B", Title: "Plan",
		Fails: "One of the five planning files is missing or is not JSON; the outline lacks a section of the venue's; a claim has no support level, or is unsupported without a note; the figure plan or the literature plan lists gaps",
		Warns: "The venue profile lists no sections",
	}, checkPlan},
	{schemas.GateDoc{
		ID: "C", Title: "Claims",
		Fails: "The ledger is missing, empty or breaks its schema; an id is repeated; a statement is empty; a claim is unsupported, or a weak interpretation; a fact or a quantitative claim has no source; " +
			"a source, figure or citation does not exist; today's audits allow less support than is stated; a draft marks a claim that the ledger lacks; a claim or a draft names a forbidden topic",
		Warns: "Any other weak claim, unless it is an opinion or a forecast; a source is described in words, or must be redacted",
	}, checkClaims},
	{schemas.GateDoc{
		ID: "D", Title: "Citations",
		Fails: "The pool is missing or breaks its schema; a key is repeated in it or in `refs.bib`; a work is not verified, or its verification rests on an audit that no longer bears it out; a pooled key is not in `refs.bib`; an entry there cannot be read",
		Warns: "The pool is empty; a work has no title or authors, gives no reason for being verified, or is retracted; a key of `refs.bib` is not pooled",
	}, checkCitations},
	{schemas.GateDoc{
		ID: "E", Title: "Figures and tables",
		Fails: "The captions cannot be read; a caption's file is missing and not deferred; a draft refers to a figure without a caption, or embeds a file that is missing or that the passport bars; a figure of the outline has no caption",
		Warns: "A draft refers to figures and there are no captions; a figure needs to be made, or made again; there is no safety report yet",
	}, checkArtifacts},
	{schemas.GateDoc{
		ID: "F", Title: "Structure",
		Fails: "The mode's draft is missing or empty; a cited key, in LaTeX or Markdown, is not in `refs.bib`; the document has no begin or end; an environment is not closed, or not opened",
		Warns: "There is no `\\documentclass`; a hybrid has no Markdown draft",
	}, checkStructure},
	{schemas.GateDoc{
		ID: "G", Title: "Regression",
		Fails: "`overall` is below that of the best earlier round, whose draft is then restored; there is a fourth round; the scorecard breaks its schema, or has blocking issues while a round is left",
		Warns: "A round was rejected; the draft has changed since its review; blocking issues remain after the last round",
	}, checkRegression},
	{schemas.GateDoc{
		ID: "H", Title: "Packaging",
		Fails: "The route is missing or breaks its schema; there is no draft to pack",
		Warns: "Another file of the mode's bundle is missing; a draft embeds a file that the bundle will not hold",
	}, checkPackaging},
	{schemas.GateDoc{
		ID: "routing", Title: "Mode",
		Fails: "Nobody has chosen the mode, and the route's confidence is below 0.5",
		Warns: "The intent prefers another mode",
	}, checkRouting},
	{schemas.GateDoc{
		ID: scanID, Title: "IP scan",
		Fails: "A draft, an export, the ledger, the captions or any file of a bundle holds a forbidden term, a metric that is not acknowledged, or barred material; the ledger or the pool draws on a confidential paper; one of those files names a withdrawn paper; the policy is damaged",
		Warns: "An exception protects a term",
	}, scan},
}

const scanID = "IP"

// Docs documents the gates, in the order in which they run.
func Docs() []schemas.GateDoc {
	return lists.Map(gates, func(g gate) schemas.GateDoc { return g.GateDoc })
}

// Judge runs every gate, and changes nothing.
func Judge(ctx context.Context, ws *pipeline.Workspace, audits *report.Audits) (*schemas.GateResults, error) {
	return judge(ctx, ws, audits, outcome{})
}

// Run is [Judge], but it first records a new scorecard and undoes a round that scored lower, and last writes the safety report.
func Run(ctx context.Context, ws *pipeline.Workspace) (*schemas.GateResults, error) {
	if !ws.Folder().Exists(report.Root) {
		return nil, fmt.Errorf("there is no %s; `paperaudit report init` starts a report, or move an existing one's files there", ws.Folder().Path(report.Root))
	}
	audits, err := report.ReadAudits(ctx, ws)
	if err != nil {
		return nil, err
	}
	restored, err := settleRounds(ws.Folder())
	if err != nil {
		return nil, err
	}
	results, err := judge(ctx, ws, audits, outcome{restored: restored, reporting: true})
	if err != nil {
		return nil, err
	}
	return results, writeSafetyReport(ws, results.Gates[len(results.Gates)-1])
}

// outcome is what [Run] does besides judging.
type outcome struct {
	// restored is set if an earlier draft has just been restored, and reporting if the safety report is about to be written.
	restored, reporting bool
}

func judge(ctx context.Context, ws *pipeline.Workspace, audits *report.Audits, done outcome) (*schemas.GateResults, error) {
	s := readSubject(ws.Folder())
	s.audits, s.outcome, s.withdrawn = audits, done, ws.WithdrawnMentions()
	results := &schemas.GateResults{Mode: s.mode, Passed: true}
	var err error
	s.guard, err = guard.Open(ws)
	damaged := guard.Blocked(err)
	if err != nil && damaged == nil {
		return nil, err
	}
	for _, g := range gates {
		p := &pass{subject: s, ctx: ctx}
		switch {
		case damaged == nil:
			g.run(p)
			p.reason, p.problems = s.guard.Mask(p.reason), s.guard.MaskAll(p.problems)
		case g.ID == scanID || g.ID == "A" && damaged.Diagnostics[0].File == schemas.MaterialsPassportFile:
			p.problems = damaged.Diagnostics
		default:
			p.skip("What it finds could not be screened while " + damaged.Diagnostics[0].File + " is damaged.")
		}
		result := p.result(g.GateDoc)
		results.Gates, results.Passed = append(results.Gates, result), results.Passed && result.Status != schemas.RuleFailed
	}
	return results, ctx.Err()
}

// pass is one gate's run.
type pass struct {
	*subject
	ctx      context.Context
	problems []schemas.Diagnostic
	skipped  bool
	reason   string
}

func (p *pass) skip(reason string) { p.skipped, p.reason = true, reason }

func (p *pass) result(doc schemas.GateDoc) schemas.GateResult {
	schemas.SortDiagnostics(p.problems)
	result := schemas.GateResult{ID: doc.ID, Title: doc.Title, Status: schemas.RulePassed, Reason: p.reason, Diagnostics: slices.Compact(p.problems)}
	if schemas.CountLevel(p.problems, schemas.LevelError) > 0 {
		result.Status, result.Reason = schemas.RuleFailed, ""
	} else if p.skipped {
		result.Status = schemas.RuleNotRun
	}
	return result
}

// place is where a problem stands: a diagnostic with only its position.
type place = schemas.Diagnostic

func whole(file string) place { return place{File: file} }

func at[T any](file jsonfile.File[T], pointer string, args ...any) place {
	return file.Diagnostic(fmt.Sprintf(pointer, args...), "", "", "")
}

func (p *pass) fail(where place, rule, message, remedy string) {
	where.Severity, where.Rule, where.Message, where.Remedy = schemas.LevelError, rule, message, remedy
	p.problems = append(p.problems, where)
}

func (p *pass) warn(where place, rule, message, remedy string) {
	p.fail(where, rule, message, remedy)
	p.problems[len(p.problems)-1].Severity = schemas.LevelWarning
}

const (
	ruleMissing = "missing_file"
	runInit     = "Write it, or run `paperaudit report init`, which keeps what you have edited."
)

func (p *pass) missing(name string) {
	p.fail(whole(name), ruleMissing, "this file is missing", runInit)
}

// need reports a file that is missing or has errors, and returns whatever could be read of it.
func need[T any](p *pass, name string, file jsonfile.File[T]) *T {
	if file.Missing {
		p.missing(name)
	}
	p.problems = append(p.problems, file.Problems...)
	return file.Value
}
