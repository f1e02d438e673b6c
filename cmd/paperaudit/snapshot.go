package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/snapshot"
)

type snapshotCommand struct {
	Create  snapshotCreateCommand  `cmd:"" help:"Write the site and every input to it as one zip file."`
	Verify  snapshotVerifyCommand  `cmd:"" help:"Name each changed, missing or extra file of a snapshot."`
	Restore snapshotRestoreCommand `cmd:"" help:"Unpack a snapshot as a workspace that builds the same site."`
}

func (snapshotCommand) Help() string {
	return `A snapshot is a BagIt bag with RO-Crate metadata, in a zip file, for a repository or an archive.

Example:

  paperaudit snapshot create audit-2026.zip --licence CC-BY-4.0`
}

type snapshotCreateCommand struct {
	File string `arg:"" placeholder:"FILE.zip" help:"The file to write."`
	publicFlags
	Licence string `aliases:"license" placeholder:"TEXT" help:"The snapshot's licence: an address, a name or a statement. Without it, the snapshot says that none was given."`
	runFlags
	readFlags
}

func (snapshotCreateCommand) Help() string {
	return `Runs every stale stage as build does, offline, and archives the site with its records, corrections, checks, excerpts, evidence and settings. --sources governs every file that carries a paper's text. The library and withdrawn papers stay behind; for a private backup, add --sources all --library. The snapshot is dated by SOURCE_DATE_EPOCH, or else 1970, so the same workspace always gives the same bytes.

Example:

  SOURCE_DATE_EPOCH=$(date +%s) paperaudit snapshot create audit.zip --sources none`
}

func (c *snapshotCreateCommand) Run(in *invocation) error {
	file := in.resolve(c.File)
	if info, err := os.Stat(file); !strings.EqualFold(filepath.Ext(file), ".zip") || err == nil && info.IsDir() {
		return fmt.Errorf("%s cannot be a snapshot; name a file that ends in .zip", c.File)
	}
	if _, err := os.Lstat(file); err == nil {
		if _, err := snapshot.Verify(in.ctx, file, math.MaxInt64); err != nil {
			return fmt.Errorf("%s is in the way, and only an unchanged snapshot is replaced; move it away, or name another file (%w)", c.File, err)
		}
	}
	return in.inWorkspace("", c.runFlags, c.options(), func(workspace *pipeline.Workspace) error {
		if err := in.run(workspace, pipeline.Build); err != nil {
			return err
		}
		report, err := snapshot.Create(in.ctx, workspace, snapshot.Options{
			File: file, Sources: c.Sources, Library: c.Library, Licence: strings.TrimSpace(c.Licence),
		})
		if err != nil {
			return err
		}
		in.warnOfLostPolicy(workspace)
		diagnostics := report.Site.Validation.Diagnostics
		in.diagnose(in.log, workspace, diagnostics)
		c.describe(in, file, report)
		return c.verdict(diagnostics)
	})
}

func (c *snapshotCreateCommand) describe(in *invocation, file string, report snapshot.Report) {
	made := report.Snapshot
	for _, name := range report.Unknown {
		if filepath.Join(in.dir, name) != filepath.Clean(file) {
			in.notef("Left out, since it is of no paper that stands, or of no kind that a snapshot holds: %s", name)
		}
	}
	in.printf("Wrote %s: %s, with %s.", file, wording.Count(report.Files, "file"), describeSources(made))
	if len(made.LeftOut)+len(made.Trimmed) > 0 {
		in.printf("Left out %s and trimmed %d; data/workspace/%s in the snapshot says which, and why.",
			wording.Count(len(made.LeftOut), "file"), len(made.Trimmed), paths.Snapshot)
	}
	if report.Size > snapshot.DefaultLimit {
		in.printf("It unpacks past the usual limit, so verify and restore need --max-size %d.", report.Size>>20*101/100)
	}
	if strings.TrimSpace(c.Licence) == "" {
		in.printf("It says that no licence was given; --licence gives one.")
	}
	if strings.HasPrefix(made.CreatedAt, "1970-") {
		in.printf("It is dated 1970; SOURCE_DATE_EPOCH gives it a date.")
	}
}

func describeSources(made *schemas.Snapshot) string {
	whole := lists.Count(made.Papers, func(paper schemas.SnapshotPaper) bool { return paper.FullText })
	return fmt.Sprintf("the full text of %d of %s (--sources %s)", whole, wording.Count(len(made.Papers), "paper"), made.Sources)
}

// snapshotArgument is shared by the commands that read a snapshot.
type snapshotArgument struct {
	File    string `arg:"" placeholder:"FILE.zip" help:"The snapshot."`
	MaxSize uint32 `placeholder:"MB" help:"Refuse a snapshot that unpacks to more than this. Default: 4096."`
}

func (a snapshotArgument) limit() int64 { return int64(a.MaxSize) << 20 }

// reportFaults lists what is wrong with a snapshot, and passes on any other error.
func reportFaults(err error, say func(format string, args ...any)) error {
	unsound, isUnsound := errors.AsType[*snapshot.UnsoundError](err)
	if !isUnsound {
		return err
	}
	for _, fault := range unsound.Faults {
		say("%s", fault)
	}
	say("%s is not a sound snapshot: %s.", unsound.File, wording.Count(len(unsound.Faults), "fault"))
	return errReported
}

type snapshotVerifyCommand struct{ snapshotArgument }

func (snapshotVerifyCommand) Help() string {
	return `Holds every file to the bag's manifests, and the zip itself to its seal. A fault makes the exit status 1, as does a path that escapes, a link, or an archive past the limit. It needs no workspace, and unpacks nothing.

Example:

  paperaudit snapshot verify audit.zip`
}

func (c *snapshotVerifyCommand) Run(in *invocation) error {
	verified, err := snapshot.Verify(in.ctx, in.resolve(c.File), c.limit())
	if err != nil {
		return reportFaults(err, in.printf)
	}
	made := &verified.Snapshot
	in.printf("Verified %s, with %s. Made by paperaudit %s, dated %s.", wording.Count(verified.Files, "file"), describeSources(made), made.Program, made.CreatedAt)
	if verified.Repacked {
		in.printf("Another program has zipped the files again, so only their content was verified.")
	}
	return nil
}

type snapshotRestoreCommand struct {
	snapshotArgument
	Into string `arg:"" name:"dir" help:"A new or empty folder."`
}

func (snapshotRestoreCommand) Help() string {
	return `Verifies the snapshot, and then unpacks its workspace, with the archived site in public/. It overwrites nothing, and leaves nothing behind if it fails. A build there publishes the same sources as the snapshot did.

Example:

  paperaudit snapshot restore audit.zip restored`
}

func (c *snapshotRestoreCommand) Run(in *invocation) error {
	dir := in.resolve(c.Into)
	if err := snapshot.Restore(in.ctx, in.resolve(c.File), dir, c.limit()); err != nil {
		return reportFaults(err, in.notef)
	}
	in.printf("Restored %s. Open %s, or build the site again with: paperaudit build %s",
		dir, filepath.Join(dir, paths.Site, "index.html"), wording.ShellWord(dir))
	return nil
}
