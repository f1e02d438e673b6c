package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/evidence/stored"
)

// Removal is what [Contents.Withdraw] came to.
type Removal struct {
	// Duplicates are the other ids of the paper, which went with it.
	Duplicates []string
	// Original is the id under which the paper still stands, if only a duplicate was removed.
	Original string
	// Kept are the files that were left alone, since they are not ours.
	Kept []string
}

// Withdraw takes a paper out with its duplicates, and deletes what the stages derived from them. The registry
// then keeps the paper out of every stage, whichever file it comes in.
func (c *Contents) Withdraw(ctx context.Context, id string) (removal Removal, err error) {
	if err := errors.Join(c.mustKnow(id), c.markDuplicates(ctx, nil)); err != nil {
		return removal, err
	}
	if c.IsDuplicate(id) {
		removal.Original = c.Registry[id].DuplicateOf
	}
	removal.Duplicates = slices.DeleteFunc(c.IDs(), func(other string) bool { return c.Registry[other].DuplicateOf != id })
	for _, id := range append([]string{id}, removal.Duplicates...) {
		if err := c.withdraw(id); err != nil {
			return removal, err
		}
		for _, name := range []string{c.Sources[id].File, paths.Record(id), paths.Processed(id), paths.Of(id, paths.FindingsFile)} {
			if name != "" && c.files.Exists(name) {
				removal.Kept = append(removal.Kept, name)
			}
		}
	}
	// A paper that was never read needs a header to be known again by.
	_, err = c.settleReplaced(ctx, nil)
	return removal, errors.Join(err, c.SaveRegistry())
}

func (c *Contents) withdraw(id string) (err error) {
	entry := c.Registry[id]
	entry.Authors = c.headerOf(id).Authors
	c.Registry[id] = entry
	// The mark comes first, so that a run cut short cannot bring the paper back.
	if err := c.setWithdrawn(id, true); err != nil {
		return err
	}
	if !c.IsProtected(id) {
		err = c.files.Remove(paths.Record(id))
	}
	return errors.Join(err, c.removeDerived(id))
}

// Reinstate undoes [Contents.Withdraw].
func (c *Contents) Reinstate(id string) error {
	if err := c.mustKnow(id); err != nil {
		return err
	}
	if !c.Registry[id].Withdrawn {
		return fmt.Errorf("%s has not been withdrawn", id)
	}
	return c.setWithdrawn(id, false)
}

func (c *Contents) setWithdrawn(id string, withdrawn bool) error {
	entry := c.Registry[id]
	entry.Withdrawn = withdrawn
	c.Registry[id] = entry
	return c.SaveRegistry()
}

func (c *Contents) removeDerived(id string) error {
	names := paths.Derived(id)
	if c.HasOurText(id) {
		names = append(names, paths.Text(id))
	}
	if !stored.HasForeignBlocks(c.files, id) {
		names = append(names, paths.Processed(id))
	}
	err := errors.Join(c.Forget(id), c.RemoveBatches(id))
	for _, name := range names {
		err = errors.Join(err, c.files.Remove(name))
	}
	return errors.Join(err, stored.Open(c.files, id).RemoveOwn())
}

// RemoveBatches deletes a model's raw answers on a paper's structure.
func (c *Contents) RemoveBatches(id string) error {
	names, err := c.files.List(paths.Batches(id))
	for _, name := range names {
		err = errors.Join(err, c.files.Remove(name))
	}
	return err
}
