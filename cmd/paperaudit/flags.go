package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site"
	"paperaudit/site/guard"
)

// dirArgument lets a command take its workspace as an argument as well as by -C.
type dirArgument struct {
	Dir string `arg:"" optional:"" help:"The workspace. Default: the current folder."`
}

type jobsFlag struct {
	Jobs uint `short:"j" placeholder:"N" help:"Work on N papers at once. Default: one per core."`
}

// runFlags are shared by the commands that run stages.
type runFlags struct {
	jobsFlag
	Strict bool `help:"Fail on warnings too."`
}

// readFlags are shared by the commands that read papers.
type readFlags struct {
	OCR       bool          `name:"ocr" help:"Hand pages without text to Tesseract, which must be on PATH."`
	TimeLimit time.Duration `placeholder:"DURATION" help:"Give up on a paper that takes longer to read, such as 90s. Default: 1m, or 30m with --ocr."`
}

// Validate is called by the parser.
func (f readFlags) Validate() error {
	if f.TimeLimit < 0 {
		return errors.New("--time-limit cannot be negative")
	}
	return nil
}

func (f readFlags) options() pipeline.Options {
	return pipeline.Options{OCR: f.OCR, TimeLimit: f.TimeLimit}
}

// recursiveFlag is for the commands that take in new papers.
type recursiveFlag struct {
	Recursive *bool `negatable:"" help:"Read the papers in subfolders too, or stop doing so. The choice is remembered. Default: only if the workspace has no papers of its own."`
}

func (f recursiveFlag) entering(options pipeline.Options) pipeline.Options {
	options.Recursive = f.Recursive
	return options
}

// evidenceFlags are shared by the commands that make a corpus build of evidence.
type evidenceFlags struct {
	KeepBuilds bool `help:"Keep earlier corpus builds of evidence, which are otherwise deleted."`
}

func (f evidenceFlags) keeping(options pipeline.Options) pipeline.Options {
	options.KeepBuilds = f.KeepBuilds
	return options
}

type sourcesFlag struct {
	Sources schemas.Sources `enum:",auto,all,none" default:"" placeholder:"auto|all|none" help:"Whose PDF and full text to publish. Default: auto (papers that state an open licence). none is remembered until a site is built with another choice."`
}

// publicFlags say what goes out, beside the audits.
type publicFlags struct {
	sourcesFlag
	Library bool `help:"Include the library, which is otherwise private: its batches, its collections and the papers that have not been audited."`
}

// siteFlags are shared by the commands that write the site.
type siteFlags struct {
	Out         string `placeholder:"DIR" help:"Write the site to DIR. Default: public/ in the workspace."`
	ReplaceSite bool   `help:"Replace the site in DIR even if it has papers that this workspace does not."`
	publicFlags
}

// resolve makes a path from the command line relative to the folder given by -C, as git and make do.
func (in *invocation) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(in.dir, path)
}

// readFile reads a file named on the command line, or standard input for "-", and returns what to call it.
func (in *invocation) readFile(path string) (name string, data []byte, err error) {
	name, file := "standard input", os.Stdin
	if path != "-" {
		name = in.resolve(path)
		if file, err = os.Open(name); err != nil {
			return name, nil, err
		}
		defer func() { err = errors.Join(err, file.Close()) }()
	}
	// A pipe has no size to ask for.
	if info, err := file.Stat(); err != nil || info.Size() <= folder.MaxFileSize {
		if data, err = io.ReadAll(io.LimitReader(file, folder.MaxFileSize+1)); len(data) <= folder.MaxFileSize {
			return name, data, err
		}
	}
	return name, nil, fmt.Errorf("cannot read %s: larger than the limit of %d MB", name, folder.MaxFileSize>>20)
}

func (in *invocation) siteOptions(flags siteFlags) site.Options {
	options := site.Options{Sources: flags.Sources, Library: flags.Library, ReplaceSite: flags.ReplaceSite}
	if flags.Out != "" {
		options.Out = in.resolve(flags.Out)
	}
	return options
}

// inWorkspace runs work with the workspace open and locked.
func (in *invocation) inWorkspace(dir string, run runFlags, options pipeline.Options, work func(*pipeline.Workspace) error) error {
	options.Jobs, options.Progress = int(run.Jobs), in.progress
	in.maskBy(guard.MaskOf(in.resolve(dir)))
	workspace, err := in.openInTurn(in.resolve(dir), options)
	if err != nil {
		return err
	}
	err = work(workspace)
	in.nameCopies(workspace.Folder().Copies())
	return errors.Join(err, workspace.Close())
}

func (in *invocation) nameCopies(copies []folder.Copy) {
	for _, file := range copies {
		in.notef("%s had to make way. What it held is kept in %s.", file.Original, file.Kept)
	}
}

// verdict is how a command ends that has reported these diagnostics.
func (f runFlags) verdict(diagnostics []schemas.Diagnostic) error {
	if schemas.CountLevel(diagnostics, schemas.LevelError) > 0 || f.Strict && schemas.CountLevel(diagnostics, schemas.LevelWarning) > 0 {
		return errReported
	}
	return nil
}

// run takes the workspace through some stages, offline. Validation reports what failed on the way.
func (in *invocation) run(workspace *pipeline.Workspace, stages pipeline.Stages, ids ...string) error {
	_, err := pipeline.Run(in.ctx, workspace, pipeline.Plan{Stages: stages, IDs: ids})
	return err
}
