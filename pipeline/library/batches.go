package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/internal/suggest"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// Change is what a command did to a batch.
type Change struct {
	Added, Removed []string
	// Total is how many papers the batch has now.
	Total int
	// Notes tell of what was asked for and may be a slip.
	Notes []string
}

// Of says what became of a batch.
func (c Change) Of(id string) string {
	return fmt.Sprintf("%s has %s: %d added, %d removed.", id, wording.Count(c.Total, "paper"), len(c.Added), len(c.Removed))
}

// Moved is [Change.Of] for a move.
func (c Change) Moved(from, to string) string {
	return fmt.Sprintf("%s has %s: %d added, and %d removed from %s.", to, wording.Count(c.Total, "paper"), len(c.Added), len(c.Removed), from)
}

// edit changes batches under the lock, and from the file as it is then.
// The view only says which batches the plan has, and which keys mean one entry.
func (v *View) edit(ctx context.Context, change func(batches map[string]schemas.Batch) error) error {
	return v.library.assignmentsFile().update(ctx, func(state *schemas.BatchAssignments) error { return change(state.Batches) })
}

// editOne is [View.edit] for one batch, which is made if need be.
func (v *View) editOne(ctx context.Context, id string, change func(*schemas.Batch) error) error {
	return v.edit(ctx, func(batches map[string]schemas.Batch) error {
		batch, err := v.openBatch(batches, id)
		if err == nil {
			err = change(&batch)
		}
		batches[id] = batch
		return err
	})
}

// openBatch returns a batch, or an empty one if the id will do for a new one.
func (v *View) openBatch(batches map[string]schemas.Batch, id string) (schemas.Batch, error) {
	batch, exists := batches[id]
	if _, err := v.Batch(id); exists || err == nil {
		return batch, nil
	}
	if !isName(id) || strings.ContainsAny(id, `/\`) || strings.Trim(id, ". ") == "" {
		return batch, fmt.Errorf("%q cannot be a batch's id, since that names its folder; use one without slashes, such as R1_B2", id)
	}
	for _, other := range v.Batches {
		if caseless(other.ID) == caseless(id) {
			return batch, fmt.Errorf("there is no batch %q. Did you mean %q?", id, other.ID)
		}
	}
	if meant := v.meantBatch(id); meant != "" && !v.AllowNew {
		return batch, fmt.Errorf("there is no batch %q. Did you mean %q? To make a batch of that id, add --new", id, meant)
	}
	return batch, nil
}

// noteNew tells of a batch that is about to be made beside one of a like id. Ids run in series, so that is no error.
func (v *View) noteNew(id string) []string {
	ids := v.batchIDs()
	if nearest := suggest.Nearest(id, ids); nearest != "" && !v.AllowNew && !slices.Contains(ids, id) {
		return []string{fmt.Sprintf("%q is a new batch. If you meant %q, `paperaudit batch move` takes its papers there.", id, nearest)}
	}
	return nil
}

func isName(text string) bool {
	return strings.TrimSpace(text) != "" && utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// maxSuggestions bounds the unknown keys that get a note each, since finding the nearest key looks at them all.
const maxSuggestions = 10

func (v *View) addTo(batch *schemas.Batch, keys []string) (added []string) {
	_, added = v.partition(v.distinct(keys), batch.Papers)
	batch.Papers = append(batch.Papers, added...)
	return added
}

// removeFrom leaves the uploads to be put right as the file is saved.
func (v *View) removeFrom(batch *schemas.Batch, id string, keys []string) (removed, notes []string) {
	_, absent := v.partition(distinct(keys), batch.Papers)
	for i, key := range absent {
		note := fmt.Sprintf("%s did not have %q.", id, key)
		if i < maxSuggestions {
			note = strings.TrimSpace(note + " " + suggest.Remedy(key, batch.Papers, ""))
		}
		notes = append(notes, note)
	}
	removed, batch.Papers = v.partition(batch.Papers, keys)
	return removed, notes
}

// Add appends the keys that a batch lacks. With replace, the batch loses all others, and takes their order.
func (v *View) Add(ctx context.Context, id string, keys []string, replace bool) (change Change, err error) {
	if change.Notes, err = v.checkKeys(keys); err != nil {
		return change, err
	}
	err = v.editOne(ctx, id, func(batch *schemas.Batch) error {
		if change.Added = v.addTo(batch, keys); replace {
			batch.Papers, change.Removed = v.partition(batch.Papers, keys)
			order := map[string]int{}
			for i, key := range slices.Backward(keys) {
				order[v.current(key)] = i
			}
			slices.SortStableFunc(batch.Papers, func(a, b string) int { return cmp.Compare(order[v.current(a)], order[v.current(b)]) })
		}
		change.Total, change.Notes = len(batch.Papers), append(change.Notes, v.noteNew(id)...)
		return nil
	})
	return change, err
}

// Remove takes papers out of a batch, and out of its record of uploads.
func (v *View) Remove(ctx context.Context, id string, keys []string) (change Change, err error) {
	known, err := v.Batch(id)
	if err = cmp.Or(err, v.checkLeaving(known, keys)); err != nil {
		return change, err
	}
	err = v.editOne(ctx, id, func(batch *schemas.Batch) error {
		change.Removed, change.Notes = v.removeFrom(batch, id, keys)
		change.Total = len(batch.Papers)
		return nil
	})
	return change, err
}

// Move removes papers from one batch and adds them to another, in one save. The total is the target's.
func (v *View) Move(ctx context.Context, from, to string, keys []string) (change Change, err error) {
	if from == to {
		return change, errors.New("the papers would move to the batch that they are in; name two different batches")
	}
	if _, err := v.Batch(from); err != nil {
		return change, err
	}
	unknown, err := v.checkKeys(keys)
	if err != nil {
		return change, err
	}
	err = v.edit(ctx, func(batches map[string]schemas.Batch) error {
		target, err := v.openBatch(batches, to)
		if err != nil {
			return err
		}
		source := batches[from]
		change.Removed, change.Notes = v.removeFrom(&source, from, keys)
		change.Added = v.addTo(&target, keys)
		change.Total, change.Notes = len(target.Papers), slices.Concat(change.Notes, unknown, v.noteNew(to))
		batches[from], batches[to] = source, target
		return nil
	})
	return change, err
}

// FillOptions say which of a filter's results go into a batch.
type FillOptions struct {
	// Limit is the most results to take; zero means all.
	Limit int
	// Replace empties the batch of all other papers.
	Replace bool
	// Unrelated takes even the papers that share no word with the batch, when the filter suggests.
	Unrelated bool
}

// Fill adds what a filter finds to a batch.
func (v *View) Fill(ctx context.Context, id string, filter schemas.FilterSpec, options FillOptions) (Change, error) {
	found, err := v.Search(filter)
	if err != nil {
		return Change{}, err
	}
	var keys []string
	for _, paper := range found.Papers {
		if !found.Scored || paper.Score > 0 || options.Unrelated {
			keys = append(keys, paper.Citekey)
		}
	}
	if left := len(found.Papers) - len(keys); left > 0 {
		found.Notes = append(found.Notes, fmt.Sprintf("Left out %d that share no word with %s; --unrelated takes them too.", left, filter.SuggestFor))
	}
	if options.Limit > 0 && len(keys) > options.Limit {
		found.Notes = append(found.Notes, fmt.Sprintf("Took the first %d of %d; --limit 0 takes all.", options.Limit, len(keys)))
		keys = keys[:options.Limit]
	}
	if len(keys) == 0 && options.Replace {
		return Change{Notes: found.Notes}, fmt.Errorf("the filter finds nothing, so %s was left as it is", id)
	}
	change, err := v.Add(ctx, id, keys, options.Replace)
	change.Notes = append(found.Notes, change.Notes...)
	return change, err
}

// SetNotes replaces a batch's notes.
func (v *View) SetNotes(ctx context.Context, id, notes string) error {
	if _, err := v.Batch(id); err != nil {
		return err
	}
	return v.editOne(ctx, id, func(batch *schemas.Batch) error {
		batch.Notes = notes
		return nil
	})
}
