package library

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/library/exports"
	"paperaudit/schemas"
)

type merger struct {
	export *exports.Export
	prune  bool
	// arriving are the export's works, and lines says where each stands in it.
	arriving []known
	lines    map[*Entry]int
	// An export can take away only what it speaks of: the collections that it names, and tags and files if it has any.
	collections       map[string]bool
	hasTags, hasFiles bool
	result            Imported
}

func newMerger(export *exports.Export, prune bool) *merger {
	m := &merger{export: export, prune: prune, lines: map[*Entry]int{}, collections: map[string]bool{}}
	first := map[string]int{}
	for i := range export.Items {
		item := &export.Items[i]
		entry := knownOf(&item.CatalogueEntry)
		m.lines[entry.Entry] = item.Line
		m.hasTags, m.hasFiles = m.hasTags || len(item.Tags) > 0, m.hasFiles || len(item.Attachments) > 0
		at, repeated := first[item.Citekey]
		if repeated && m.arriving[at].same(entry.identity) {
			m.warn(entry, fmt.Sprintf("the entry %q repeats the one on line %d, and the two were merged", item.Citekey, m.lines[m.arriving[at].Entry]),
				"Delete one of them.")
			fillIn(m.arriving[at].Entry, entry.Entry)
			continue
		}
		if !repeated && item.Citekey != "" {
			first[item.Citekey] = len(m.arriving)
		}
		m.arriving = append(m.arriving, entry)
	}
	for _, collection := range export.Collections {
		m.collections[collection.String()] = true
	}
	return m
}

func (m *merger) warn(entry known, message, remedy string) {
	m.export.Report(schemas.LevelWarning, ruleKey, m.lines[entry.Entry], message, remedy)
}

// merge returns the entries after the import.
func (m *merger) merge(entries []Entry) (merged []Entry) {
	stored := make([]known, len(entries))
	for i := range entries {
		stored[i] = knownOf(&entries[i])
	}
	pairs := pair(m.arriving, stored)
	paired := lists.Set(pairs)
	for _, old := range stored {
		switch {
		case paired[old.Entry]:
		case m.prune:
			m.result.Removed = append(m.result.Removed, old.Citekey)
		default:
			merged = append(merged, *old.Entry)
		}
	}
	m.assignKeys(merged, pairs)
	for i, entry := range m.arriving {
		if pairs[i] == nil {
			m.result.Added++
		} else {
			m.update(entry.Entry, pairs[i])
		}
		merged = append(merged, *entry.Entry)
	}
	return merged
}

// assignKeys gives each arriving entry the export's key if that is free, or else the one it had, or else a made one.
func (m *merger) assignKeys(untouched []Entry, pairs []*Entry) {
	keys := keyring{}
	for _, entry := range untouched {
		keys[entry.Citekey]++
	}
	settled := make([]bool, len(pairs))
	give := func(offer func(entry, old *Entry) (key string, made bool)) {
		for i, entry := range m.arriving {
			if key, made := offer(entry.Entry, cmp.Or(pairs[i], &Entry{})); !settled[i] && key != "" && keys[key] == 0 {
				entry.Citekey, entry.KeyMade, settled[i] = keys.claim(key, entry), made, true
			}
		}
	}
	give(func(entry, old *Entry) (string, bool) {
		if entry.Citekey == old.Citekey || entry.Citekey == "" || rowNumber.MatchString(entry.Citekey) {
			return old.Citekey, old.KeyMade && entry.Citekey != old.Citekey
		}
		return "", false
	})
	give(func(entry, _ *Entry) (string, bool) { return entry.Citekey, false })
	give(func(_, old *Entry) (string, bool) { return old.Citekey, old.KeyMade })

	var rest []known
	for i, entry := range m.arriving {
		if !settled[i] {
			rest = append(rest, entry)
		}
	}
	// A former key may still stand in a batch, so no made key may take its place.
	for _, entry := range untouched {
		keys.reserve(entry.FormerKeys)
	}
	for _, old := range pairs {
		if old != nil {
			keys.reserve(append([]string{old.Citekey}, old.FormerKeys...))
		}
	}
	slices.SortStableFunc(rest, func(a, b known) int { return cmp.Compare(a.fingerprint(), b.fingerprint()) })
	for _, entry := range rest {
		m.makeKey(entry, keys)
	}
}

func (m *merger) makeKey(entry known, keys keyring) {
	wanted := entry.Citekey
	entry.KeyMade = true
	if wanted == "" || rowNumber.MatchString(wanted) {
		entry.Citekey = keys.claim(madeKey(entry.Entry), entry)
	} else {
		entry.Citekey = keys.claim(wanted, entry)
	}
	if wanted != "" {
		m.warn(entry, fmt.Sprintf("another work has the key %q, so this one was imported as %q", wanted, entry.Citekey),
			"Give it a key of its own in the reference manager, and import again.")
	}
}

// update completes an arriving entry with what the stored one has and the export cannot tell.
func (m *merger) update(entry, old *Entry) {
	entry.LinkedPDF = old.LinkedPDF
	entry.FormerKeys = slices.DeleteFunc(distinct(append(slices.Clone(old.FormerKeys), old.Citekey)), func(key string) bool { return key == entry.Citekey })
	entry.Collections = m.withKnownParents(entry.Collections, old.Collections)
	if !m.prune {
		kept := *old
		kept.Collections = slices.DeleteFunc(slices.Clone(old.Collections), func(path schemas.CollectionPath) bool { return m.collections[path.String()] })
		if m.hasTags {
			kept.Tags = nil
		}
		if m.hasFiles {
			kept.Attachments = nil
		}
		fillIn(entry, &kept)
	}
	if bytes.Equal(compactJSON(entry), compactJSON(old)) {
		m.result.Unchanged++
	} else {
		m.result.Updated++
	}
	if entry.Citekey != old.Citekey {
		m.result.Rekeyed++
	}
}

// withKnownParents is for an export that gives a collection's name but not its place. An earlier import may have told that.
func (m *merger) withKnownParents(paths, earlier []schemas.CollectionPath) (placed []schemas.CollectionPath) {
	for _, path := range paths {
		known := slices.DeleteFunc(slices.Clone(earlier), func(old schemas.CollectionPath) bool {
			return len(path) > 1 || old[len(old)-1] != path[0] || m.collections[path.String()]
		})
		placed = append(placed, orElse(known, []schemas.CollectionPath{path})...)
	}
	return exports.SortedCollections(placed)
}

// fillIn gives an entry what it lacks and the other has.
func fillIn(entry, other *Entry) {
	if entry.DOI == "" {
		entry.DOI, entry.LongDOI = other.DOI, other.LongDOI
	} else if entry.RegisteredDOI() == "" {
		entry.LongDOI = other.RegisteredDOI()
	}
	if len(entry.Authors) == 0 || entry.MoreAuthors && len(other.Authors) > len(entry.Authors) && surname(entry) == surname(other) {
		entry.Authors, entry.MoreAuthors = other.Authors, other.MoreAuthors
	}
	if entry.ItemType == "document" {
		entry.ItemType = other.ItemType
	}
	entry.ItemKey, entry.Title, entry.Year = cmp.Or(entry.ItemKey, other.ItemKey), cmp.Or(entry.Title, other.Title), cmp.Or(entry.Year, other.Year)
	entry.Venue, entry.Volume, entry.Pages = cmp.Or(entry.Venue, other.Venue), cmp.Or(entry.Volume, other.Volume), cmp.Or(entry.Pages, other.Pages)
	entry.URL, entry.Abstract = cmp.Or(entry.URL, other.URL), cmp.Or(entry.Abstract, other.Abstract)
	entry.Editors, entry.Tags = orElse(entry.Editors, other.Editors), orElse(entry.Tags, other.Tags)
	entry.Attachments = orElse(entry.Attachments, other.Attachments)
	entry.Collections = exports.SortedCollections(slices.Concat(entry.Collections, other.Collections))
}

func orElse[T any](list, fallback []T) []T {
	if len(list) == 0 {
		return fallback
	}
	return list
}
