package site

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/render"
	"paperaudit/schemas"
	"paperaudit/site/guard"
	"paperaudit/site/report/bundle"
)

// Withdrawal says what became of the sites when a paper was withdrawn.
type Withdrawal struct {
	// Rebuilt are the folders of the sites that no longer have the paper.
	Rebuilt []string
	// Gone are folders that once had a site of the workspace. They are now forgotten.
	Gone []string
	// Failed has an error, which names the folder, for each site that may still have the paper.
	Failed []error
	// Unpackaged is set if the report's package named the paper, and so was taken away.
	Unpackaged bool
}

// Withdraw takes a paper that the workspace has withdrawn out of public/, out of the site in out unless that is empty, and out of
// every other site that the workspace is proven to have written last. Any further site that it knows of is only looked at.
func Withdraw(ctx context.Context, ws *pipeline.Workspace, id, out string) (done Withdrawal, err error) {
	var visited []string
	visit := func(dir string, mayWrite bool) {
		if !hasSite(dir) || slices.ContainsFunc(visited, func(other string) bool { return folder.Same(dir, other) }) {
			return
		}
		visited = append(visited, dir)
		if err := withdrawFrom(ctx, ws, dir, mayWrite); err != nil {
			done.Failed = append(done.Failed, fmt.Errorf("%s may still be on the site in %s: %w", id, dir, err))
		} else if mayWrite {
			done.Rebuilt = append(done.Rebuilt, dir)
		}
	}
	visit(ws.Folder().Path(paths.Site), true)
	if out != "" && !hasSite(out) {
		done.Failed = append(done.Failed, fmt.Errorf("there is no site in %s; name the folder that was given to --out", out))
	} else if out != "" {
		visit(out, true)
	}
	for _, site := range writtenSites(ws) {
		places := []string{site.Absolute, ws.Folder().Path(site.Relative)}
		if dir := site.provenAt(ws); dir != "" {
			visit(dir, true)
		} else if !slices.ContainsFunc(places, hasSite) {
			done.Gone = append(done.Gone, site.Absolute)
		} else {
			visit(places[0], false)
			visit(places[1], false)
		}
	}
	// A clone has no list, but may have a site under version control, as in docs/.
	inside, err := ws.Folder().Directories(".")
	for _, dir := range inside {
		visit(ws.Folder().Path(dir), false)
	}
	if len(done.Gone) > 0 {
		remaining := slices.DeleteFunc(writtenSites(ws), func(s writtenSite) bool { return slices.Contains(done.Gone, s.Absolute) })
		err = errors.Join(err, saveSites(ws, remaining))
	}
	unpackaged, packageErr := bundle.Withdraw(ws)
	done.Unpackaged = unpackaged
	return done, errors.Join(err, packageErr)
}

func hasSite(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, paths.Manifest))
	return err == nil || errors.Is(err, os.ErrPermission)
}

func isProven(ws *pipeline.Workspace, dir, proof string) bool {
	if !hasSite(dir) {
		return false
	}
	site, err := folder.Open(dir)
	if err != nil {
		return false
	}
	defer func() { _ = site.Close() }() // Nothing was written.
	return proofOf(ws, site) == proof
}

// withdrawFrom builds a site again, publishing the same sources as before. Without leave to write, it only looks for the paper.
func withdrawFrom(ctx context.Context, ws *pipeline.Workspace, dir string, mayWrite bool) error {
	site, err := folder.Open(dir)
	if err != nil {
		return err
	}
	data, err := site.Read(paths.Manifest)
	if err = errors.Join(err, site.Close()); err != nil {
		return err
	}
	last := parseManifest(data)
	if mayWrite {
		options := Options{Library: last.library}
		if options.Guard, err = guard.Open(ws); err != nil {
			return err
		}
		if ws.RememberedSources() == schemas.SourcesNone || last.sources == "" || !last.sources.Known() {
			last.sources = schemas.SourcesNone
		}
		options.Guard.Choose(last.sources)
		if dir != ws.Folder().Path(paths.Site) {
			options.Out = dir
		}
		_, err = Build(ctx, ws, options)
		return err
	}
	withdrawn := ws.Withdrawn()
	if slices.ContainsFunc(last.files, func(name string) bool { return slices.Contains(withdrawn, render.PaperOf(name)) }) {
		return fmt.Errorf("this workspace is not known to have written it last. If it is yours, run `paperaudit render --out %s`", wording.ShellWord(dir))
	}
	return nil
}

// provenAt returns the folder in which the site still is as the workspace wrote it, or "".
func (s writtenSite) provenAt(ws *pipeline.Workspace) string {
	for _, dir := range []string{s.Absolute, ws.Folder().Path(s.Relative)} {
		if isProven(ws, dir, s.Proof) {
			return dir
		}
	}
	return ""
}
