package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"paperaudit/pipeline/single"

	"paperaudit/pipeline"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
	"paperaudit/site"
	"paperaudit/site/guard"
	"paperaudit/site/onepage"
)

// namesPaper reports whether an argument has the extension of a paper, and is no folder.
func (in *invocation) namesPaper(name string) bool {
	info, err := os.Stat(in.resolve(name))
	return (read.FormatOf(name) != "" || intake.Unconverted(name) != "") && (err != nil || !info.IsDir())
}

func (in *invocation) readPaper(name string) (file string, data []byte, err error) {
	if !in.namesPaper(name) {
		return "", nil, fmt.Errorf("%s is no paper; two files are compared with each other, as are two workspaces", name)
	}
	if reason := intake.Unconverted(name); reason != "" {
		return "", nil, fmt.Errorf("cannot read %s: it is %s", name, reason)
	}
	return in.readFile(name)
}

// reportFile is where the page of a paper goes. An --out that does not end in .html is a folder.
func (in *invocation) reportFile(paper, out string) string {
	name := strings.TrimSuffix(paper, filepath.Ext(paper)) + ".audit.html"
	switch {
	case out == "":
		return name
	case slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(out))):
		return in.resolve(out)
	}
	return filepath.Join(in.resolve(out), filepath.Base(name))
}

// buildFile audits one paper in a temporary workspace, and keeps only its page.
func (c *buildCommand) buildFile(in *invocation) (err error) {
	if c.Base != nil || c.Batch != "" || c.Queue || c.Library || c.ReplaceSite {
		return errors.New("--base, --batch, --queue, --library and --replace-site need a workspace; to compare two files, run `paperaudit diff OLD NEW`")
	}
	file, data, err := in.readPaper(c.Dir)
	if err != nil {
		return err
	}
	out, options := in.reportFile(file, c.Out), c.options()
	if err := onepage.MayWrite(out); err != nil {
		return err
	}
	if options.Jobs = int(c.Jobs); in.interactive {
		options.Progress = in.progress
	}
	opened, err := single.Open(file, data, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	in.maskBy(guard.MaskOf(opened.Home))
	if _, err := in.runWithModel(opened.Workspace, pipeline.Plan{Stages: pipeline.Build, Asked: pipeline.Build}, c.modelFlags, c.DryRun); err != nil || c.DryRun {
		return err
	}
	report, err := onepage.Build(in.ctx, opened, c.Sources, out)
	if err != nil {
		return err
	}
	diagnostics := report.Validation.Diagnostics
	for _, d := range diagnostics {
		in.notef("%s: %s: %s", file, d.Severity, d.Message)
	}
	in.summariseFile(opened, report)
	in.printf("Open %s", out)
	return c.verdict(diagnostics)
}

func (in *invocation) summariseFile(opened *single.Paper, report site.Report) {
	switch limit := opened.Settings().Sources; {
	case report.Withheld == 0:
		in.printf("The page holds the paper's whole text.")
	case report.Sources == schemas.SourcesAuto && limit != schemas.SourcesAuto && !opened.Folder().Exists(schemas.MaterialsPassportFile):
		in.printf("The paper states no open licence, so the page holds only quotes; for the whole text, add --sources all.")
	default:
		in.printf("The page holds only quotes from the paper.")
	}
	report.Coverage.NotLookedUp = 0 // That takes a workspace, and the page says that it was not done.
	in.sayWhatWasFound(report)
}
