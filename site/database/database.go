// Package database mirrors into PostgreSQL what may go out of a workspace.
package database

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
	"paperaudit/pipeline"
	"paperaudit/pipeline/database/mirror"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
	"paperaudit/site"
	"paperaudit/site/guard"
)

// Synced is what [Sync] did.
type Synced struct {
	Schema string
	// Papers are in the mirror now. Changed counts those among them that were added or rewritten.
	Papers, Changed, Removed int
	// CorpusChanged is set if the tables of the corpus build were.
	CorpusChanged bool
	// Notes say what was left out.
	Notes []string
}

// Sync mirrors the audits and the evidence. A paper on which it fails is mirrored as having failed,
// which validation then reports. One that the IP policy or the passport keeps back is taken out.
func Sync(ctx context.Context, w *pipeline.Workspace, sources schemas.Sources, options mirror.Options) (synced Synced, err error) {
	if options.Workspace == "" {
		if options.Workspace, err = location(w); err != nil {
			return synced, fmt.Errorf("cannot tell where the workspace is: %w. Give it a --name", err)
		}
	}
	s := syncer{Workspace: w}
	if s.guard, err = site.GuardOnce(w, sources); err != nil {
		return synced, err
	}
	options.Jobs = w.Jobs
	if s.db, err = mirror.Open(ctx, options); err != nil {
		return synced, err
	}
	defer s.db.Close()
	if s.seals, err = s.db.Seals(ctx); err != nil {
		return synced, err
	}
	// Papers go first, since a renamed one may bring the same keys again.
	for _, id := range slices.DeleteFunc(slices.Sorted(maps.Keys(s.seals)), w.Stands) {
		if err := s.db.Remove(ctx, id); err != nil {
			return synced, err
		}
		synced.Removed++
	}
	if err = s.syncPapers(ctx); err == nil {
		s.seals, err = s.db.Seals(ctx)
	}
	if err != nil {
		return synced, err
	}
	if synced.Schema, synced.Papers, synced.Changed = s.db.Schema, len(s.seals), int(s.changed.Load()); synced.Papers < len(w.IDs()) {
		synced.Notes = append(synced.Notes, "Papers that the IP policy or the passport keeps back were left out; `paperaudit validate` says why.")
	}
	err = syncCorpus(ctx, w, s.db, slices.Sorted(maps.Keys(s.seals)), &synced)
	return synced, err
}

type syncer struct {
	*pipeline.Workspace
	guard *guard.Guard
	db    *mirror.Mirror
	// seals are those of the papers in the mirror, by id.
	seals   map[string]string
	changed atomic.Int64
}

func (s *syncer) syncPapers(ctx context.Context) error {
	choice := s.guard.Choice()
	sealOf := func(id string) string { return folder.Sum([]byte(s.Seal(id) + choice)) }
	isMirrored := func(id string) bool { return s.seals[id] == sealOf(id) }
	done, err := pipeline.EachAudit(ctx, s.Workspace, pipeline.AuditStage[string]{
		Name: "sync", Withholds: s.guard.Withholds, Fresh: isMirrored, Fatal: mirror.ErrDatabase,
		Run: func(ctx context.Context, audit *schemas.Audit) (string, error) {
			id := audit.ID
			words, err := s.OutgoingWording(ctx, id, s.guard.Withholds)
			if err != nil || isMirrored(id) {
				return id, err
			}
			evidence, has := words.Evidence(s.Folder(), id).Load(words.Paper), s.Folder().Exists
			return id, s.put(ctx, &mirror.Paper{
				Audit: audit, Seal: sealOf(id), Classification: evidence.Classification, Map: evidence.Map, Findings: evidence.Findings,
				HasText: has(paths.Text(id)), HasBlocks: has(paths.Processed(id)), HasFindings: evidence.Current && has(paths.Of(id, paths.FindingsFile)),
			})
		},
	})
	// The rows of an earlier sync must not stay: they may hold what has since been corrected.
	for _, id := range s.IDs() {
		if problems := s.Failures(id); err == nil && len(problems) > 0 && !slices.Contains(done, id) {
			audit := &schemas.Audit{ID: id, SourceFile: s.Sources[id].File, Diagnostics: schemas.Outgoing(problems, s.PublicNamesOf(id))}
			err = s.put(ctx, &mirror.Paper{Audit: audit, Failure: problems[0].Message})
		}
	}
	return err
}

func (s *syncer) put(ctx context.Context, paper *mirror.Paper) error {
	id := paper.Audit.ID
	paper.Audit.SourceFile = intake.PublicName(id, paper.Audit.SourceFile)
	if paper.Header, paper.Version = s.PublicEntry(id), pipeline.Version; !s.guard.Idle() {
		rows, err := json.Marshal(paper)
		if err != nil || len(s.guard.SecretPaper(id))+len(s.guard.CheckOutput(ctx, paths.Record(id), rows)) > 0 {
			return errors.Join(err, s.db.Remove(ctx, id))
		}
	}
	touched, err := s.db.Put(ctx, paper)
	if touched {
		s.changed.Add(1)
	}
	return err
}

// location cannot be kept in the workspace, since a copy would share it.
func location(w *pipeline.Workspace) (string, error) {
	host, hostErr := os.Hostname()
	dir, err := filepath.Abs(w.Folder().Path("."))
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	return host + ":" + dir, errors.Join(hostErr, err)
}

func syncCorpus(ctx context.Context, w *pipeline.Workspace, db *mirror.Mirror, ids []string, synced *Synced) error {
	const remedy = "Run `paperaudit evidence`, and sync again."
	corpus := mirror.Corpus{Seal: "none", PaperIDs: ids}
	if len(w.CorpusProblems()) > 0 {
		synced.Notes = append(synced.Notes, "The corpus build was left out, because it has problems. "+remedy)
	} else if current := stored.CurrentBuild(w.Folder()).Value; current != nil {
		bundle := paths.OfBuild(current.BuildID, paths.BundleFile)
		corpus.Seal = folder.Sum(fmt.Append(nil, w.Folder().Hash(bundle), corpus.PaperIDs))
		corpus.Open = func() (io.ReadCloser, error) { return w.Folder().Reader(bundle) }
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
