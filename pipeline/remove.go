package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/evidence/stored"
)

// Removal is what [Workspace.Remove] came to.
type Removal struct {
	// Duplicates are the other ids of the paper, which went with it.
	Duplicates []string
	// Original is the id under which the paper still stands, if only a duplicate was removed.
	Original string
	// Kept are the files that were left alone, since they are not ours.
	Kept []string
}

// Remove withdraws a paper with its duplicates, and deletes what the stages derived from them. The registry
// then keeps the paper out of every stage, whichever file it comes in.
func (w *Workspace) Remove(ctx context.Context, id string) (removal Removal, err error) {
	if err := errors.Join(w.mustKnow(id), w.markDuplicates(nil)); err != nil {
		return removal, err
	}
	if w.isDuplicate(id) {
		removal.Original = w.registry[id].DuplicateOf
	}
	removal.Duplicates = slices.DeleteFunc(w.ids(), func(other string) bool { return w.registry[other].DuplicateOf != id })
	for _, id := range append([]string{id}, removal.Duplicates...) {
		if err := w.withdraw(id); err != nil {
			return removal, err
		}
		for _, name := range []string{w.sources[id].File, paths.Record(id), paths.Processed(id), paths.Of(id, paths.FindingsFile)} {
			if name != "" && w.files.Exists(name) {
				removal.Kept = append(removal.Kept, name)
			}
		}
	}
	// A paper that was never read needs a header to be known again by.
	if _, err = w.settleReplaced(ctx, nil); err == nil && w.files.Exists(paths.CurrentBuild) {
		err = w.buildCorpus(ctx, nil)
	}
	return removal, errors.Join(err, w.saveRegistry())
}

func (w *Workspace) withdraw(id string) (err error) {
	entry := w.registry[id]
	entry.Authors = w.headerOf(id).Authors
	w.registry[id] = entry
	// The mark comes first, so that a run cut short cannot bring the paper back.
	if err := w.setWithdrawn(id, true); err != nil {
		return err
	}
	if !w.isProtected(id) {
		err = w.files.Remove(paths.Record(id))
	}
	return errors.Join(err, w.removeDerived(id))
}

// Reinstate undoes [Workspace.Remove].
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
