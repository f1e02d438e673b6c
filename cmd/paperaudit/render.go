package main

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site"
	"paperaudit/site/guard"
)

type renderCommand struct {
	IDs []string `arg:"" optional:"" name:"id" help:"The papers whose pages to write. Default: all."`
	siteFlags
	runFlags
}

func (renderCommand) Help() string {
	return `Validates the records and writes their pages, without reading a paper or changing a record. Pages of papers that are gone are deleted; files that paperaudit did not write are left alone.

Example:

  paperaudit render --out /srv/audits --sources none`
}

func (c *renderCommand) Run(in *invocation) error {
	return in.inWorkspace("", c.runFlags, pipeline.Options{}, func(workspace *pipeline.Workspace) error {
		if _, err := workspace.Select(c.IDs...); err != nil {
			return err
		}
		options := in.siteOptions(c.siteFlags)
		options.IDs = c.IDs
		return in.publish(workspace, options, c.runFlags)
	})
}

// publish writes the site, and says what was found and what to open.
func (in *invocation) publish(workspace *pipeline.Workspace, options site.Options, flags runFlags) error {
	if err := refuseSourceFolder(workspace, options.Out); err != nil {
		return err
	}
	report, err := site.Build(in.ctx, workspace, options)
	if err == nil || guard.Blocked(err) != nil {
		err = errors.Join(err, in.revisit(workspace, options.Out))
	}
	if err != nil {
		return err
	}
	in.warnOfLostPolicy(workspace)
	diagnostics := report.Validation.Diagnostics
	in.diagnose(in.log, workspace, diagnostics)
	in.summarise(workspace, report)
	in.nameUnread(workspace.Unread())
	if options.Changes == nil {
		in.printf("Open %s", report.Index)
	} else {
		in.printf("Open %s", filepath.Join(filepath.Dir(report.Index), "changes.html"))
	}
	return flags.verdict(diagnostics)
}

func (in *invocation) revisit(workspace *pipeline.Workspace, out string) error {
	rebuilt, wider, err := site.Revisit(in.ctx, workspace, out)
	for _, dir := range rebuilt {
		in.notef("Took what the passport keeps back out of the site in %s too.", dir)
	}
	for _, dir := range wider {
		in.notef("The site in %s was built with full texts, and still has them. To take them out: paperaudit render --out %s", dir, wording.ShellWord(dir))
	}
	return err
}

// refuseSourceFolder keeps the site from being written among the papers and records, which would then be published with it.
func refuseSourceFolder(workspace *pipeline.Workspace, out string) error {
	files := workspace.Folder()
	own := []string{".git", "data", folder.Replaced, paths.Cache, paths.Papers, paths.Texts, paths.Records, paths.Supplements, paths.AllCorrections, paths.Registrations}
	// "library" and "report" are fair names for a site, until the workspace uses them.
	for _, name := range []string{paths.Catalogue, schemas.IntentFile, schemas.IPPolicyFile} {
		if files.Exists(name) {
			own = append(own, path.Dir(name))
		}
	}
	if out != "" && (folder.Within(files.Path("."), out) || slices.ContainsFunc(own, func(name string) bool { return folder.Within(out, files.Path(name)) })) {
		return fmt.Errorf("--out %s holds the workspace's own files, or is among them; name a folder just for the site", out)
	}
	return nil
}
