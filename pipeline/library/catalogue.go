package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// Entry is one work in the catalogue.
type Entry = schemas.CatalogueEntry

// Catalogue is the entries, with what it takes to look them up.
type Catalogue struct {
	// Entries are sorted by citekey.
	Entries []Entry
	byKey   map[string]*Entry
	// pathsNamed has the different attachment paths that end in each file name.
	pathsNamed map[string]map[string]bool
}

// ReadCatalogue reads the catalogue, which is empty before the first import.
func (l *Library) ReadCatalogue() (*Catalogue, error) {
	stored, _, err := load[schemas.Catalogue](l.catalogue, schemas.CatalogueSchema)
	if err != nil {
		return nil, err
	}
	sortEntries(stored.Entries)
	c := &Catalogue{Entries: stored.Entries, byKey: map[string]*Entry{}, pathsNamed: map[string]map[string]bool{}}
	for i := range c.Entries {
		entry := &c.Entries[i]
		if i > 0 && c.Entries[i-1].Citekey == entry.Citekey {
			return nil, fmt.Errorf("%s has the citekey %q twice; delete one of the two entries", l.catalogue.path(), entry.Citekey)
		}
		c.byKey[entry.Citekey] = entry
		for _, key := range entry.FormerKeys {
			c.byKey[key] = cmp.Or(c.byKey[key], entry)
		}
		c.noteAttachments(entry)
	}
	return c, nil
}

// Find returns the entry that has, or once had, this citekey, or nil.
func (c *Catalogue) Find(citekey string) *Entry { return c.byKey[citekey] }

// Keys lists the citekeys in order.
func (c *Catalogue) Keys() []string {
	return lists.Map(c.Entries, func(entry Entry) string { return entry.Citekey })
}

// current is the key that an entry has now. An unknown key stays as it is.
func (c *Catalogue) current(citekey string) string {
	if entry := c.Find(citekey); entry != nil {
		return entry.Citekey
	}
	return citekey
}

// UpdateCatalogue saves what change makes of the catalogue's entries, unless it fails. No other process changes them meanwhile.
func (l *Library) UpdateCatalogue(ctx context.Context, change func(*Catalogue) error) error {
	return l.catalogue.locked(ctx, func() error {
		catalogue, err := l.ReadCatalogue()
		if err != nil {
			return err
		}
		if err := change(catalogue); err != nil {
			return err
		}
		sortEntries(catalogue.Entries)
		return save(l.catalogue, &schemas.Catalogue{Entries: catalogue.Entries})
	})
}

func sortEntries(entries []Entry) {
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Citekey, b.Citekey) })
}
