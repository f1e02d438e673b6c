package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/database/mirror"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/schemas"
)

// SyncOptions say where a workspace is mirrored.
type SyncOptions struct {
	// DatabaseURL is a postgres:// address that names its host.
	DatabaseURL string
	// Schema holds the tables of one workspace; empty means the connection's own.
	Schema string
	// Name tells this workspace from others; empty means the names of the machine and the folder.
	Name string
	// Replace takes the schema over from a workspace of another name.
	Replace bool
	// Withholds picks the papers of which only excerpts are mirrored, and Choice changes whenever its answers may.
	Withholds Withholds
	Choice    string
	// Bars, if set, is shown what would be mirrored of each paper, as JSON, and may keep all of it out.
	Bars func(id string, rows []byte) bool
}

// Synced is what [Workspace.SyncDatabase] did.
type Synced struct {
	Schema string
	// Papers are in the mirror now. Changed counts those among them that were added or rewritten.
	Papers, Changed, Removed int
	// CorpusChanged is set if the tables of the corpus build were.
	CorpusChanged bool
	// Notes say what was left out.
	Notes []string
}

// SyncDatabase mirrors the audits and the evidence into PostgreSQL. A paper on which
// it fails is mirrored as having failed, which [Workspace.Validate] then reports.
func (w *Workspace) SyncDatabase(ctx context.Context, options SyncOptions) (synced Synced, err error) {
	if options.Name == "" {
		if options.Name, err = w.location(); err != nil {
			return synced, fmt.Errorf("cannot tell where the workspace is: %w. Give it a --name", err)
		}
	}
	db, err := mirror.Open(ctx, mirror.Options{
		Address: options.DatabaseURL, Schema: options.Schema, Workspace: options.Name, Replace: options.Replace, Jobs: w.options.Jobs,
	})
	if err != nil {
		return synced, err
	}
	defer db.Close()
	if err := w.validatePapers(ctx); err != nil {
		return synced, err
	}
	seals, err := db.Seals(ctx)
	if err != nil {
		return synced, err
	}
	synced.Schema = db.Schema
	// Papers go first, since a renamed one may bring the same keys again.
	for _, id := range slices.Sorted(maps.Keys(seals)) {
		if entry, known := w.registry[id]; !known || entry.Withdrawn {
			if err := db.Remove(ctx, id); err != nil {
				return synced, err
			}
			synced.Removed++
		}
	}
	if synced.Changed, err = w.syncPapers(ctx, db, seals, options); err == nil {
		seals, err = db.Seals(ctx)
	}
	if err != nil {
		return synced, err
	}
	mirrored := slices.Sorted(maps.Keys(seals))
	if synced.Papers = len(mirrored); synced.Papers < len(w.ids()) {
		synced.Notes = append(synced.Notes, "Papers that the IP policy or the passport keeps back were left out; `paperaudit validate` says why.")
	}
	err = w.syncCorpus(ctx, db, mirrored, &synced)
	return synced, err
}

// location cannot be kept in the workspace, since a copy would share it.
func (w *Workspace) location() (string, error) {
	host, hostErr := os.Hostname()
	dir, err := filepath.Abs(w.files.Path("."))
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	return host + ":" + dir, errors.Join(hostErr, err)
}

func (w *Workspace) syncPapers(ctx context.Context, db *mirror.Mirror, seals map[string]string, options SyncOptions) (int, error) {
	sealOf := func(id string) string { return folder.Sum([]byte(w.findings[id].seal + options.Choice)) }
	var changed atomic.Int64
	put := func(ctx context.Context, paper *mirror.Paper) error {
		paper.Header, paper.Version = w.registry[paper.Audit.ID], Version
		if options.Bars != nil {
			if rows, err := json.Marshal(paper); err != nil || options.Bars(paper.Audit.ID, rows) {
				return errors.Join(err, db.Remove(ctx, paper.Audit.ID))
			}
		}
		touched, err := db.Put(ctx, paper)
		if touched {
			changed.Add(1)
		}
		return err
	}
	w.driver.Fatal = append(w.driver.Fatal, mirror.ErrDatabase)
	results, err := runStage(ctx, w, driver.Stage[string]{
		Name:   "sync",
		Inputs: func(id string) []string { return []string{sealOf(id)} },
		Run: func(ctx context.Context, id string) (string, error) {
			if seals[id] == sealOf(id) {
				return id, nil
			}
			paper, err := w.mirrored(ctx, id, options.Withholds)
			if err != nil {
				return id, err
			}
			paper.Seal = sealOf(id)
			return id, put(ctx, paper)
		},
		Fresh: func(id string) bool { return seals[id] == sealOf(id) },
	}, slices.DeleteFunc(w.ids(), func(id string) bool { return w.findings[id].State == "" }))
	done := map[string]bool{}
	for _, result := range results {
		done[result.ID] = true
	}
	// The rows of an earlier sync must not stay: they may hold what has since been corrected.
	for _, id := range w.ids() {
		if problems := w.failures[id]; err == nil && !done[id] && len(problems) > 0 {
			err = put(ctx, &mirror.Paper{Audit: &schemas.Audit{ID: id, SourceFile: w.sources[id].File, Diagnostics: problems}, Failure: problems[0].Message})
		}
	}
	return int(changed.Load()), err
}

func (w *Workspace) mirrored(ctx context.Context, id string, withholds Withholds) (*mirror.Paper, error) {
	words, err := w.outgoingWording(ctx, id, withholds)
	if err != nil {
		return nil, err
	}
	audit, err := w.auditOf(id, w.findings[id], words)
	if err != nil {
		return nil, err
	}
	evidence := words.evidence(w.files, id).Load(words.paper)
	return &mirror.Paper{
		Audit: audit, Classification: evidence.Classification, Map: evidence.Map, Findings: evidence.Findings,
		HasText: w.files.Exists(paths.Text(id)), HasBlocks: w.files.Exists(paths.Processed(id)),
		HasFindings: evidence.Current && w.files.Exists(paths.Of(id, paths.FindingsFile)),
	}, nil
}

func (w *Workspace) syncCorpus(ctx context.Context, db *mirror.Mirror, ids []string, synced *Synced) error {
	const remedy = "Run `paperaudit evidence`, and sync again."
	corpus := mirror.Corpus{Seal: "none", PaperIDs: ids}
	if len(w.corpusProblems()) > 0 {
		synced.Notes = append(synced.Notes, "The corpus build was left out, because it has problems. "+remedy)
	} else if current := stored.CurrentBuild(w.files).Value; current != nil {
		bundle := paths.OfBuild(current.BuildID, paths.BundleFile)
		corpus.Seal = folder.Sum(fmt.Append(nil, w.files.Hash(bundle), corpus.PaperIDs))
		corpus.Open = func() (io.ReadCloser, error) { return w.files.Reader(bundle) }
	}
	outcome, err := db.PutCorpus(ctx, corpus)
	if err != nil {
		return fmt.Errorf("cannot mirror the corpus build: %w", err)
	}
	if synced.CorpusChanged = outcome.Changed; outcome.Stray != "" {
		synced.Notes = append(synced.Notes, fmt.Sprintf("The corpus build was left out, because it draws on %s, which is gone. %s", outcome.Stray, remedy))
	}
	return nil
}
