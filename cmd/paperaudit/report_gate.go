package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/report/gate"
)

type reportGateCommand struct {
	Format string `enum:"text,json" default:"text" placeholder:"FORMAT" help:"How to print the results: text or json. Default: ${default}."`
	runFlags
	readFlags
}

func (reportGateCommand) Help() string {
	var help strings.Builder
	help.WriteString("Holds the report to each gate, and writes report/reviews/ip_safety_report.md. A gate that fails makes the exit status 1; one that had nothing to judge is \"not run\".\n\n")
	for _, doc := range gate.Docs() {
		fmt.Fprintf(&help, "  %-8s %s\n", doc.ID, doc.Title)
	}
	return help.String() + "\nExample:\n\n  paperaudit report gate --format json"
}

func (c *reportGateCommand) Run(in *invocation) error {
	return in.inWorkspace("", c.runFlags, c.options(), func(workspace *pipeline.Workspace) error {
		if err := in.readPapers(workspace); err != nil {
			return err
		}
		results, err := gate.Run(in.ctx, workspace)
		if err != nil {
			return err
		}
		if in.clearBar(); c.Format == "json" {
			err = printValue(in.terminal, results)
		} else {
			err = in.printGates(workspace, results)
		}
		for _, gate := range results.Gates {
			if err == nil {
				err = c.verdict(gate.Diagnostics)
			}
		}
		return err
	})
}

// readPapers derives again what a fresh checkout lacks, and changes no record: the gates judge by the audits as they are.
func (in *invocation) readPapers(workspace *pipeline.Workspace) error {
	if len(workspace.IDs()) == 0 {
		return nil
	}
	return in.run(workspace, pipeline.Extract|pipeline.Findings|pipeline.Corpus)
}

// printGates returns errReported if a gate failed.
func (in *invocation) printGates(workspace *pipeline.Workspace, results *schemas.GateResults) error {
	counts := map[schemas.RuleStatus]int{}
	for _, gate := range results.Gates {
		counts[gate.Status]++
		in.printf("%s", strings.TrimSpace(fmt.Sprintf("%-8s %-19s %-8s %s", gate.ID, gate.Title, wording.Spaced(gate.Status), gate.Reason)))
		in.diagnose(in.out, workspace, gate.Diagnostics)
	}
	in.printf("Gates: %d passed, %d failed, %d not run.", counts[schemas.RulePassed], counts[schemas.RuleFailed], counts[schemas.RuleNotRun])
	if !results.Passed {
		return errReported
	}
	return nil
}

type reportReviewCommand struct {
	File string `arg:"" placeholder:"FILE" help:"The round's scorecard, or - for standard input."`
}

func (reportReviewCommand) Help() string {
	return `Keeps the scorecard with the drafts as they are now. If its overall score is below that of an earlier round, gate G restores that round's drafts, the rejected ones stay in report/reviews/rounds/, and the exit status is 1. There are three rounds.

Example:

  paperaudit report review round-1.json`
}

func (c *reportReviewCommand) Run(in *invocation) error {
	name, data, err := in.readFile(c.File)
	if err != nil {
		return err
	}
	return in.inWorkspace("", runFlags{}, pipeline.Options{}, func(workspace *pipeline.Workspace) error {
		review, problems, err := gate.Review(workspace.Folder(), name, data)
		if in.diagnoseFiles(in.log, problems); err != nil {
			return err
		} else if len(problems) > 0 {
			return errReported
		}
		in.printf("Recorded round %d, with an overall score of %g, in %s.", review.Round, review.Overall, workspace.Folder().Path(gate.RoundFolder(review.Round)))
		if review.RevertedTo == 0 {
			return nil
		}
		in.printf("Gate G failed: round %d scored higher, so its draft was restored. The rejected draft is kept with its round.", review.RevertedTo)
		return errReported
	})
}

type reportAcknowledgeCommand struct {
	Place  string `arg:"" placeholder:"FILE[:LINE]" help:"Where the metrics stand, as the IP scan gives it."`
	Reason string `required:"" placeholder:"TEXT" help:"Why they may be published."`
	By     string `placeholder:"NAME" help:"Who decided."`
}

func (reportAcknowledgeCommand) Help() string {
	return `Records in report/reviews/acknowledgements.json that the sensitive metrics at a place may be published. Each is then cleared wherever it stands, until its wording or its number changes.

Example:

  paperaudit report acknowledge report/drafts/paper.md:12 --reason "In the annual report"`
}

// Validate is called by the parser.
func (c *reportAcknowledgeCommand) Validate() error {
	if strings.TrimSpace(c.Reason) == "" {
		return errors.New("say with --reason why the metrics may be published")
	}
	return nil
}

func (c *reportAcknowledgeCommand) Run(in *invocation) error {
	file, position, placed := strings.Cut(c.Place, ":")
	lineText, _, _ := strings.Cut(position, ":")
	line, err := strconv.Atoi(lineText)
	if placed && (err != nil || line < 1) {
		return fmt.Errorf("%q is no place; write one as report/drafts/paper.md:12", c.Place)
	}
	return in.inWorkspace("", runFlags{}, pipeline.Options{}, func(workspace *pipeline.Workspace) error {
		cleared, err := gate.Acknowledge(workspace, filepath.ToSlash(filepath.Clean(file)), line, c.By, c.Reason)
		if err != nil {
			return err
		}
		for _, metric := range cleared {
			in.printf("Acknowledged %q.", metric)
		}
		return nil
	})
}
