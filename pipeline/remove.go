package pipeline

import (
	"errors"
	"fmt"

	"paperaudit/pipeline/internal/paths"
)

// Remove withdraws a paper and deletes what the stages derived from it. Its
// source and a protected record are left alone and returned; while they are
// there, the registry keeps the paper out of every stage.
func (w *Workspace) Remove(id string) (kept []string, err error) {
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
	if err = errors.Join(err, w.removeDerived(id)); err != nil || len(kept) > 0 {
		return kept, err
	}
	delete(w.registry, id)
	return nil, w.saveRegistry()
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
	err := w.driver.Forget(id)
	for _, name := range names {
		err = errors.Join(err, w.files.Remove(name))
	}
	return err
}
