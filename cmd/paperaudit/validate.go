package main

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"paperaudit/cmd/paperaudit/internal/github"
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/diff"
	"paperaudit/site/guard"
)

type validateCommand struct {
	dirArgument
	Format string  `enum:"text,json,sarif,github" default:"text" placeholder:"FORMAT" help:"How to print the problems: text, json, sarif, or github for annotations in a workflow. Default: ${default}."`
	Base   *string `placeholder:"REF" help:"Report, and fail for, only the problems that REF does not have: a git revision, a workspace or a snapshot."`
	runFlags
	readFlags
}

func (validateCommand) Help() string {
	var help strings.Builder
	help.WriteString("Holds every record and the corpus synthesis to their schemas and to the validation rules, reading a paper first if need be. The exit status is 1 if there is an error.\n\n")
	for _, rule := range pipeline.Rules() {
		fmt.Fprintf(&help, "  %-26s %-8s %s\n", rule.ID, rule.Level, rule.Doc)
	}
	return help.String() + "\nExample:\n\n  paperaudit validate --format json --strict\n  paperaudit validate --base main --format github"
}

func (c *validateCommand) Run(in *invocation) error {
	options := c.options()
	options.AllowReadOnly = true
	return in.inWorkspace(c.Dir, c.runFlags, options, func(workspace *pipeline.Workspace) error {
		base := in.base(c.Base, c.jobsFlag, c.options())
		if err := in.checkBase(workspace, base); err != nil {
			return err
		}
		if err := in.run(workspace, pipeline.Extract); err != nil {
			return err
		}
		validation, err := workspace.Validate(in.ctx)
		if err != nil {
			return err
		}
		return c.report(in, workspace, base, validation)
	})
}

func (c *validateCommand) report(in *invocation, workspace *pipeline.Workspace, base *diff.Base, validation schemas.Validation) (err error) {
	var known map[string]bool
	if base != nil {
		if known, err = diff.KnownProblems(in.ctx, workspace, base); err != nil {
			return err
		}
	}
	_, folder, _ := github.Locate(workspace.Folder().Path("."))
	var diagnostics []schemas.Diagnostic
	var problems []github.Problem
	add := func(d schemas.Diagnostic, fingerprint, file string) {
		diagnostics = append(diagnostics, d)
		d.File = file
		problems = append(problems, github.Problem{Diagnostic: d, Fingerprint: fingerprint})
	}
	var screened []schemas.Diagnostic
	screening, err := base.Guard(in.ctx, workspace)
	if err == nil {
		screened, err = screening.ScreenInputs(in.ctx)
	}
	if blocked := guard.Blocked(err); blocked != nil {
		for i, fingerprint := range diff.Fingerprints(workspace.Folder(), blocked.Diagnostics) {
			add(blocked.Diagnostics[i], fingerprint, path.Join(folder, blocked.Diagnostics[i].File))
		}
		return cmp.Or(c.print(in, workspace, diagnostics, problems, "No other problem is shown until this is mended, since none could be screened."), errReported)
	} else if err != nil {
		return err
	}
	// A forbidden term is reported even if the base has it too.
	all := slices.Concat(validation.Diagnostics, screened)
	for i, fingerprint := range diff.Fingerprints(workspace.Folder(), all) {
		if d := screening.MaskDiagnostic(all[i]); !known[fingerprint] || i >= len(validation.Diagnostics) {
			add(d, fingerprint, screening.Mask(path.Join(folder, d.File)))
		}
	}
	summary := fmt.Sprintf("Validated %s: %s", wording.Count(validation.Records, "record"), tally(diagnostics))
	if len(all) > len(diagnostics) {
		summary += fmt.Sprintf(", besides %s that the base has too", wording.Count(len(all)-len(diagnostics), "problem"))
	}
	in.warnOfLostPolicy(workspace)
	return cmp.Or(c.print(in, workspace, diagnostics, problems, summary+"."), c.verdict(diagnostics))
}

func (c *validateCommand) print(in *invocation, workspace *pipeline.Workspace,
	diagnostics []schemas.Diagnostic, problems []github.Problem, summary string) error {
	noteLeftOut := func(n int) {
		if n > 0 {
			in.notef("Left out %s, to keep within GitHub's limits; --format text lists them all.", wording.Count(n, "more problem"))
		}
	}
	switch c.Format {
	case "json":
		return printJSON(in.terminal, diagnostics)
	case "sarif":
		log, leftOut := github.SARIF(pipeline.Version, slices.Concat(pipeline.Rules(), guard.RuleDocs()), problems)
		noteLeftOut(leftOut)
		return printValue(in.terminal, log)
	case "github":
		lines, leftOut := github.Annotations(problems)
		for _, line := range lines {
			in.printf("%s", line)
		}
		noteLeftOut(leftOut)
		in.notef("%s", summary)
	default:
		in.diagnose(in.out, workspace, diagnostics)
		in.printf("%s", summary)
	}
	return nil
}
