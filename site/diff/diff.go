// Package diff says how the audits of two workspaces differ in meaning.
//
// It reads merged audits, corpus evidence, the synthesis and the settings. Items are paired by their place in
// the paper and their text, so that numbers and order count for nothing. Each audit is first reduced to a hash,
// and only the papers whose hashes differ are read again, one pair at a time.
package diff

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/pipeline"
	"paperaudit/schemas"
)

// digest is what it takes to tell that a paper needs no closer look.
type digest struct {
	ID, Sum              string
	Audited              bool
	HasText, HasFindings bool
}

// state is a workspace with its digests. Both are nil for a side without papers.
type state struct {
	workspace *pipeline.Workspace
	digests   map[string]digest
}

// Prepare does, and caches, the part of [Workspaces] that concerns one side alone, so that the other can borrow it.
func Prepare(ctx context.Context, workspace *pipeline.Workspace) error {
	_, err := read(ctx, workspace)
	return err
}

// Workspaces compares two workspaces, either of which may be nil for one without papers.
func Workspaces(ctx context.Context, base, head *pipeline.Workspace) (*schemas.Diff, error) {
	after, err := read(ctx, head)
	if err != nil {
		return nil, err
	}
	before, err := read(ctx, base)
	if err != nil {
		return nil, err
	}
	diff := &schemas.Diff{}
	if err := comparePapers(ctx, diff, before, after); err != nil {
		return nil, err
	}
	if err := compareEvidence(diff, before, after); err != nil {
		return nil, err
	}
	if diff.Corpus, err = compareCorpus(ctx, before, after); err != nil {
		return nil, err
	}
	if head != nil {
		withhold(diff, head)
	}
	diff.Changed = len(diff.Consensus) > 0 || slices.ContainsFunc(diff.Papers, schemas.PaperDiff.Changed) ||
		diff.Corpus != nil && len(diff.Corpus.Changes) > 0
	return diff, nil
}

func read(ctx context.Context, workspace *pipeline.Workspace) (state, error) {
	if workspace == nil {
		return state{}, nil
	}
	digests, err := pipeline.EachAudit(ctx, workspace, pipeline.AuditStage[digest]{Name: "digest", Run: digestOf})
	if err != nil {
		return state{}, err
	}
	s := state{workspace, map[string]digest{}}
	ids, err := workspace.Select()
	for _, id := range ids {
		s.digests[id] = digest{ID: id} // It stays so for a paper on which a stage failed.
	}
	for _, d := range digests {
		s.digests[d.ID] = d
	}
	return s, err
}

func digestOf(_ context.Context, audit *schemas.Audit) (digest, error) {
	compared := schemas.Audit{
		State: audit.State, Record: audit.Record, Corrections: audit.Corrections, Dismissed: audit.Dismissed,
		Notices: audit.Notices, NoticesChecked: audit.NoticesChecked,
	}
	data, err := json.Marshal(compared)
	return digest{
		ID: audit.ID, Sum: folder.Sum(append(data, fileHash(audit)...)), Audited: audit.Record != nil, HasText: audit.ChecksRun, HasFindings: audit.Evidence != nil,
	}, err
}

// audit is nil for a paper that the side does not have.
func (s state) audit(ctx context.Context, id string) (*schemas.Audit, error) {
	if _, has := s.digests[id]; !has {
		return nil, nil
	}
	audit, err := s.workspace.Audit(ctx, id)
	if err != nil {
		failure := schemas.Diagnostic{Severity: schemas.LevelError, Message: err.Error()}
		audit = &schemas.Audit{ID: id, State: schemas.StateUnreadable, Diagnostics: []schemas.Diagnostic{failure}}
	}
	return audit, ctx.Err()
}

func comparePapers(ctx context.Context, diff *schemas.Diff, base, head state) error {
	ids := slices.AppendSeq(slices.Collect(maps.Keys(base.digests)), maps.Keys(head.digests))
	slices.Sort(ids)
	var textless []string
	for _, id := range slices.Compact(ids) {
		was, now := base.digests[id], head.digests[id]
		if now.ID != "" && (was.Audited && !was.HasText || now.Audited && !now.HasText) {
			textless = append(textless, id)
		}
		if was == now {
			diff.Unchanged++
			continue
		}
		before, err := base.audit(ctx, id)
		if err != nil {
			return err
		}
		after, err := head.audit(ctx, id)
		if err != nil {
			return err
		}
		if paper := compareAudits(before, after); paper.Changed() || len(paper.Reworded) > 0 {
			diff.Papers = append(diff.Papers, paper)
		} else {
			diff.Unchanged++
		}
	}
	note(diff, textless, "On one side or both there is no text of %s, so quotes were not verified there, and only the records' own checks were compared.")
	return nil
}

// note adds a sentence about some papers, unless there are none.
func note(diff *schemas.Diff, ids []string, format string) {
	const named = 3
	if len(ids) == 0 {
		return
	}
	papers := strings.Join(ids[:min(len(ids), named)], ", ")
	if len(ids) > named {
		papers += fmt.Sprintf(" and %d more", len(ids)-named)
	}
	diff.Notes = append(diff.Notes, fmt.Sprintf(format, papers))
}
