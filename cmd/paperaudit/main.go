// Command paperaudit reads research papers, recomputes their statistics and
// publishes the audit as a static site. Run it with --help for its commands.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"paperaudit/internal/graphviz"
	"paperaudit/pipeline/read"

	"github.com/alecthomas/kong"
)

// The exit statuses. A flaw found in a paper is a result, and exits with exitDone.
const (
	exitDone            = 0
	exitSomethingFailed = 1
	exitCouldNotRun     = 2
)

// errReported ends a command that finished, and has already said what failed on the way.
var errReported = errors.New("something failed")

type commandLine struct {
	Dir     string           `short:"C" name:"directory" placeholder:"DIR" default:"." help:"Work in DIR instead of the current folder."`
	Version kong.VersionFlag `help:"Print the version."`

	Init       initCommand       `cmd:"" help:"Make a folder a workspace."`
	Add        addCommand        `cmd:"" help:"Fetch open-access papers from Europe PMC."`
	Build      buildCommand      `cmd:"" help:"Run every stale stage, then write the site."`
	Extract    extractCommand    `cmd:"" help:"Read papers into text and blocks."`
	Evidence   evidenceCommand   `cmd:"" help:"Extract findings, and derive what the papers agree on."`
	Maps       mapsCommand       `cmd:"" help:"List, promote or deprecate versions of the experiment maps."`
	Ask        askCommand        `cmd:"" help:"Find the numbers of each arm that answer one question."`
	Analyse    analyseCommand    `cmd:"" aliases:"analyze" help:"Write audit records."`
	Prompt     promptCommand     `cmd:"" help:"Print what an outside analyst needs for one paper."`
	Import     importCommand     `cmd:"" help:"Check an outside analyst's answer, and store it."`
	Correct    correctCommand    `cmd:"" help:"Overrule a judgement, dismiss a finding, or add the authors' reply."`
	Note       noteCommand       `cmd:"" help:"Print a referee's note on one paper, in Markdown."`
	Webcheck   webcheckCommand   `cmd:"" help:"Look up retractions, references and trial registrations."`
	Check      checkCommand      `cmd:"" help:"Recompute the statistics in one paper or snippet."`
	Validate   validateCommand   `cmd:"" help:"Report every problem in the records."`
	Render     renderCommand     `cmd:"" help:"Write the site from the records as they are."`
	Diff       diffCommand       `cmd:"" help:"Say what a re-analysis changed."`
	Serve      serveCommand      `cmd:"" help:"Preview the site, and rebuild it as files change."`
	Status     statusCommand     `cmd:"" help:"Show how far each paper has got."`
	Remove     removeCommand     `cmd:"" help:"Withdraw a paper's pages and derived files."`
	Snapshot   snapshotCommand   `cmd:"" help:"Archive the site with its inputs; verify or restore such an archive."`
	Report     reportCommand     `cmd:"" help:"Write the corpus up, hold the report to its gates, and package it."`
	Library    libraryCommand    `cmd:"" help:"Keep a catalogue of a reference manager's papers."`
	Query      queryCommand      `cmd:"" help:"Keep filters of the catalogue under names."`
	Batch      batchCommand      `cmd:"" help:"Choose papers from the catalogue, and gather their PDFs."`
	DB         dbCommand         `cmd:"" name:"db" help:"Mirror the workspace into PostgreSQL."`
	Worker     workerCommand     `cmd:"" help:"Work on the papers of a build that uses --queue."`
	Completion completionCommand `cmd:"" help:"Print the script that completes commands in a shell."`
	VersionCmd versionCommand    `cmd:"" name:"version" help:"Print the version."`
}

// invocation is what every command is given.
type invocation struct {
	ctx context.Context
	dir string
	*terminal
}

func main() {
	read.Task.ServeIfWorker()
	graphviz.Task.ServeIfWorker()
	paceCollector()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second Ctrl-C ends the program at once.
	term := newTerminal(os.Stdout, os.Stderr)

	var flags commandLine
	parser := newParser(&flags)
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = append(args[1:], "--help")
	case args[0] == askWord:
		term.complete(parser.Model.Node, args[1:])
		return exitDone
	}
	command, err := parser.Parse(args)
	if err != nil {
		term.explainUsage(err)
		return exitCouldNotRun
	}

	switch err := command.Run(&invocation{ctx, flags.Dir, term}); {
	case err == nil:
		return exitDone
	case errors.Is(err, errReported), term.explainBlocked(err):
		return exitSomethingFailed
	case errors.Is(err, context.Canceled):
		term.notef("paperaudit: interrupted; the next run goes on from here")
	default:
		term.notef("paperaudit: %v", err)
	}
	return exitCouldNotRun
}
