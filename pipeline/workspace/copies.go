package workspace

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

func promotedFiles(files *folder.Folder) ([]string, error) {
	names, err := files.List(paths.Promoted)
	return slices.DeleteFunc(names, func(name string) bool { return read.FormatOf(name) != schemas.FormatPDF }), err
}

func isPromoted(file string) bool { return path.Dir(file) == paths.Promoted }

// withPromoted adds the promoted PDFs to the loose files, less those that are in the workspace already.
// A new one is entered in the registry under its citekey, since its name is only a hash.
func (c *Contents) withPromoted(loose []schemas.Source) ([]schemas.Source, error) {
	names, err := promotedFiles(c.files)
	if err != nil || len(names) == 0 {
		return loose, err
	}
	citekeys, present, known, taken := map[string]string{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, entry := range slices.Backward(c.Catalogue.Entries) {
		citekeys[entry.LinkedPDF] = entry.Citekey
	}
	for _, source := range loose {
		present[source.SHA256], taken[intake.IDOf(source.File)] = true, true
	}
	for id, entry := range c.Registry {
		known[entry.SHA256], known[entry.File], taken[id] = true, true, true
		for _, hash := range entry.Copies {
			known[hash] = true
		}
	}
	for _, name := range names {
		hash := c.files.Hash(name)
		if c.Catalogue.LinkedHashes[name] = hash; present[hash] {
			continue
		}
		present[hash], loose = true, append(loose, schemas.Source{File: name, Format: schemas.FormatPDF, SHA256: hash})
		if citekeys[name] != "" && !known[hash] && !known[name] {
			id := intake.IDOfKey(citekeys[name])
			if taken[id] {
				id += "-" + folder.Sum([]byte(name))[:6]
			}
			c.Registry[id], taken[id] = schemas.RegistryEntry{ID: id, File: name, SHA256: hash}, true
		}
	}
	return loose, nil
}

// withoutCopies drops the files that were found to be another copy of a paper. One takes the place of a source that has gone, and a PDF that of XML.
func (c *Contents) withoutCopies(found []schemas.Source) []schemas.Source {
	c.copies = map[string]string{}
	present, copyOf := map[string]schemas.SourceFormat{}, map[string]schemas.RegistryEntry{}
	for _, source := range found {
		present[source.SHA256], present[source.File] = source.Format, source.Format
	}
	for _, entry := range c.Entries() {
		own := cmp.Or(present[entry.SHA256], present[entry.File])
		takesOver := func(hash string) bool {
			return present[hash] != "" && own == "" || present[hash] == schemas.FormatPDF && own == schemas.FormatJATS
		}
		if i := slices.IndexFunc(entry.Copies, takesOver); i >= 0 {
			entry.SHA256, entry.Copies[i] = entry.Copies[i], entry.SHA256
			c.Registry[entry.ID] = entry
		}
		for _, hash := range entry.Copies {
			copyOf[hash] = entry
		}
	}
	return slices.DeleteFunc(found, func(source schemas.Source) bool {
		original, isCopy := copyOf[source.SHA256]
		if isCopy {
			c.noteCopy(source, original.ID)
		}
		return isCopy
	})
}

// noteCopy warns of neither a promoted PDF nor a PDF's XML, which nobody should have to delete.
func (c *Contents) noteCopy(source schemas.Source, id string) {
	if c.copies[source.File] = id; !isPromoted(source.File) && source.Format != schemas.FormatJATS && !c.Registry[id].Withdrawn {
		c.problems = append(c.problems, validate.About(validate.DuplicatePaper, source.File,
			fmt.Sprintf("this is another copy of the paper %s, so it was left out", id),
			fmt.Sprintf("Delete it, or audit it instead with: paperaudit library intake --replace --move %q", source.File)))
	}
}

// mergeCopies finds the papers that have come in twice, once through the library, and keeps the one that
// was audited first. It returns ids with each copy replaced by the paper that stays.
func (c *Contents) mergeCopies(ctx context.Context, extract Extract, ids []string) ([]string, error) {
	keeperOf, merged := map[string]string{}, map[string]string{}
	all := slices.DeleteFunc(c.IDs(), func(id string) bool { return len(c.Catalogue.Entries) == 0 || c.Sources[id].File == "" })
	// Audited papers come first, then those that the library linked.
	ranks := map[string]int{}
	for _, id := range all {
		ranks[id] = slices.Index([]bool{c.files.Exists(paths.Record(id)), c.Registry[id].Citekey != "", true}, true)
	}
	slices.SortStableFunc(all, func(a, b string) int { return ranks[a] - ranks[b] })
	for _, id := range all {
		names := []string{cmp.Or(c.Registry[id].DuplicateOf, id), ""}
		if entry := c.entryOf(id); entry != nil {
			names[1] = "@" + entry.Citekey
		}
		keeper := cmp.Or(keeperOf[names[0]], keeperOf[names[1]])
		if keeper == "" || ranks[id] == 0 || (c.Registry[id].Citekey == "") == (c.Registry[keeper].Citekey == "") {
			keeperOf[names[0]], keeperOf[names[1]] = cmp.Or(keeperOf[names[0]], id), cmp.Or(keeperOf[names[1]], id)
			delete(keeperOf, "")
			continue
		}
		if err := c.removeDerived(id); err != nil {
			return nil, err
		}
		kept := c.Registry[keeper]
		kept.Copies, kept.Citekey = append(kept.Copies, c.Sources[id].SHA256), cmp.Or(kept.Citekey, c.Registry[id].Citekey)
		c.Registry[keeper], merged[id] = kept, keeper
		c.noteCopy(c.Sources[id], keeper)
		delete(c.Registry, id)
		delete(c.Sources, id)
	}
	for i, id := range ids {
		ids[i] = cmp.Or(merged[id], id)
	}
	// A paper that has just gained a citekey takes its header from the catalogue.
	return lists.SortedSet(ids), extract(ctx, slices.Compact(slices.Sorted(maps.Values(merged))))
}

// ForgetCopy lets a file that was left out as a copy be a paper's source.
func (c *Contents) ForgetCopy(hash string) {
	for id, entry := range c.Registry {
		if i := slices.Index(entry.Copies, hash); i >= 0 {
			entry.Copies = slices.Concat(entry.Copies[:i], entry.Copies[i+1:])
			c.Registry[id] = entry
		}
	}
}
