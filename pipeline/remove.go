package pipeline

import (
	"context"
	"errors"
	"fmt"

	"paperaudit/pipeline/internal/evidence/stored"
	"paperaudit/pipeline/internal/paths"
)

// Remove withdraws a paper and deletes what the stages derived from it. Its source,
// and any record or evidence that is not ours, are left alone and returned; while they are
// there, the registry keeps the paper out of every stage.
func (w *Workspace) Remove(ctx context.Context, id string) (kept []string, err error) {
	if err := w.mustKnow(id); err != nil {
		return nil, err
	}
	if source, atHand := w.sources[id]; atHand {
		kept = append(kept, source.File)
	}
	protected := w.isProtected(id)
	if protected {
		kept = append(kept, paths.Record(id))
	}
	// The mark comes first, so that a run cut short cannot bring the paper back.
	if err := w.setWithdrawn(id, true); err != nil {
		return nil, err
	}
	if !protected {
		err = w.files.Remove(paths.Record(id))
	}
	if err = errors.Join(err, w.removeDerived(id)); err != nil {
		return nil, err
	}
	for _, name := range []string{paths.Processed(id), paths.Of(id, paths.FindingsFile)} {
		if w.files.Exists(name) {
			kept = append(kept, name)
		}
	}
	if len(kept) == 0 {
		delete(w.registry, id)
	}
	if w.files.Exists(paths.CurrentBuild) {
		err = w.buildCorpus(ctx, nil)
	}
	return kept, errors.Join(err, w.saveRegistry())
}

// Reinstate undoes [Workspace.Remove] for a paper whose source or record is still there.
func (w *Workspace) Reinstate(id string) error {
	if err := w.mustKnow(id); err != nil {
		return err
	}
	if !w.registry[id].Withdrawn {
		return fmt.Errorf("%s has not been withdrawn", id)
	}
	return w.setWithdrawn(id, false)
}

func (w *Workspace) setWithdrawn(id string, withdrawn bool) error {
	entry := w.registry[id]
	entry.Withdrawn = withdrawn
	w.registry[id], w.findings = entry, nil
	return w.saveRegistry()
}

func (w *Workspace) removeDerived(id string) error {
	names := paths.Derived(id)
	if w.hasOurText(id) {
		names = append(names, paths.Text(id))
	}
	if !stored.HasForeignBlocks(w.files, id) {
		names = append(names, paths.Processed(id))
	}
	err := errors.Join(w.driver.Forget(id), w.removeBatches(id))
	for _, name := range names {
		err = errors.Join(err, w.files.Remove(name))
	}
	return errors.Join(err, stored.Open(w.files, id).RemoveOwn())
}
