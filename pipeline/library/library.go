// Package library keeps the catalogue of a reference manager's papers, and the
// batches and saved queries that choose among them.
//
// The catalogue is ours, and is filled by importing exports. The batches and
// queries are files that the AKMS batch picker reads and writes too, so their
// shapes are fixed and fields that we do not know are kept. Each change locks
// its file, reads it afresh and replaces it in one step; reading takes no lock.
//
// An export's attachments lie outside the workspace. Only [Library.FindPDF]
// follows them, and only to PDFs.
package library

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
)

// Options say what a library takes from outside its folder. The zero value is usable.
type Options struct {
	// Plan is the plan Markdown, if the command line names one.
	Plan string
	// Now gives the time for stamps; nil means [time.Now].
	Now func() time.Time
}

// Library is the library of one workspace, which need not have papers. It holds nothing open.
type Library struct {
	dir string
	now func() time.Time
	// home is the user's own folder, or "".
	home string

	catalogue, assignments, queries, staged, plans place
	// outlines are where the plan Markdown may be, in order. If outlineNamed, it must be there.
	outlines     []place
	outlineNamed bool
	// summaries is the ZotSums folder and export the Better BibTeX file, if the environment names them.
	summaries, export string
}

// place is a name within a folder that it cannot leave. The folder is the workspace, or one that the user named.
type place struct{ dir, name string }

func (p place) path() string { return filepath.Join(p.dir, filepath.FromSlash(p.name)) }

func (p place) join(name string) place { return place{p.dir, path.Join(p.name, name)} }

// Open works out where the library's files are. It reads none of them.
func Open(dir string, options Options) (*Library, error) {
	workspace, err := folder.Open(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot open the folder %s: %w", dir, folder.Cause(err))
	}
	if options.Now == nil {
		options.Now = time.Now
	}
	l := &Library{dir: dir, now: options.Now, home: cmp.Or(os.Getenv("HOME"), os.Getenv("USERPROFILE"))}
	l.locate(options)
	return l, workspace.Close()
}

// locate gives a file's own variable precedence over the picker's two layouts, and those over ours.
func (l *Library) locate(options Options) {
	const outlineName = "generation_plan.md"
	variable := func(name string) string { return l.resolve(os.Getenv(name)) }
	state := place{l.dir, paths.Library}
	l.catalogue, l.staged, l.plans = place{l.dir, paths.Catalogue}, place{l.dir, paths.Staged}, place{l.dir, paths.Plans}
	l.outlines = []place{state.join(outlineName), {l.dir, outlineName}}
	if root := variable("AKMS_REPO_ROOT"); root != "" {
		state = place{root, "Sources_Evals/NLM"}
		l.staged, l.plans = place{root, "AKMS_Sources/new"}, state.join("Inputs")
		l.outlines = append([]place{{root, "Packages/AKMS_nodes_gen/" + outlineName}}, l.outlines...)
	}
	if root := variable("AKMS_PICKER_WORKSPACE"); root != "" {
		state = place{root, "."}
		l.staged, l.plans = state.join("pdfs"), state.join("plans")
	}
	l.assignments = cmp.Or(namedFile(variable("AKMS_BATCH_STATE")), state.join("batch_assignments.json"))
	l.queries = cmp.Or(namedFile(variable("AKMS_SAVED_QUERIES")), state.join("saved_queries.json"))
	if dir := variable("AKMS_SOURCES_NEW"); dir != "" {
		l.staged = place{dir, "."}
	}
	if dir := variable("AKMS_NLM_INPUTS"); dir != "" {
		l.plans = place{dir, "."}
	}
	if file := cmp.Or(l.resolve(options.Plan), variable("AKMS_PLAN_MD")); file != "" {
		l.outlines, l.outlineNamed = []place{namedFile(file)}, true
	}
	l.summaries, l.export = variable("AKMS_ZOTSUMS_ROOT"), variable("AKMS_BBT_JSON")
	if l.export == "" && l.summaries != "" {
		l.export = filepath.Join(l.summaries, "zsumbib.json")
	}
}

// namedFile follows links, so that two ways to one file share a lock and a save does not replace the link.
func namedFile(file string) place {
	if file == "" {
		return place{}
	}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	return place{filepath.Dir(file), filepath.Base(file)}
}

// resolve expands a leading "~", and takes a relative path to start at the workspace.
func (l *Library) resolve(file string) string {
	switch {
	case file == "" || filepath.IsAbs(file):
		return file
	case l.home != "" && (file == "~" || strings.HasPrefix(file, "~/")):
		return filepath.Join(l.home, file[1:])
	}
	return filepath.Join(l.dir, file)
}

func (l *Library) stamp() string { return l.now().UTC().Format(time.RFC3339) }

// DefaultExport is the export that the environment names, or "".
func (l *Library) DefaultExport() string { return l.export }
