package workspace

import (
	"cmp"
	"errors"
	"slices"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/library/lake"
	"paperaudit/schemas"
)

// PapersByCitekey has the id of the paper, if any, that each entry of the catalogue is.
func (c *Contents) PapersByCitekey() map[string]string {
	papers, withHash := map[string]string{}, map[string]string{}
	for _, paper := range c.Entries() {
		if entry := c.entryOf(paper.ID); entry != nil && (papers[entry.Citekey] == "" || paper.Citekey != "") {
			papers[entry.Citekey] = paper.ID
		}
		for _, hash := range append(slices.Clone(paper.Copies), paper.SHA256) {
			withHash[hash] = paper.ID
		}
	}
	delete(withHash, "")
	// Two entries may have one PDF.
	for _, entry := range c.Catalogue.Entries {
		if id := withHash[c.Catalogue.LinkedHashes[entry.LinkedPDF]]; id != "" {
			papers[entry.Citekey] = id
		}
	}
	return papers
}

// Shelves say how the library's papers stand. A library is private, so unless it is wanted whole, they
// have only the bibliographic facts of the workspace's papers. Even then, once there are batches, what is in none is left out.
func (c *Contents) Shelves(whole bool) (shelves schemas.Shelves, err error) {
	if len(c.Catalogue.Entries) == 0 {
		return shelves, nil // The environment may name batches that have nothing to do with this workspace.
	}
	papers := c.PapersByCitekey()
	if !whole {
		for _, entry := range c.PublicCatalogue().Entries {
			shelves.Papers = append(shelves.Papers, shelfPaper(&entry, papers[entry.Citekey], nil))
		}
		return shelves, nil
	}
	view, err := c.Catalogue.Library.View()
	if err != nil {
		return shelves, err
	}
	batchesOf := map[string][]string{}
	for _, batch := range view.Batches {
		if batch.Title == batch.ID {
			batch.Title = ""
		}
		shelves.Batches = append(shelves.Batches, schemas.ShelfBatch{ID: batch.ID, Title: batch.Title})
		for _, key := range batch.Papers {
			if entry := c.Catalogue.Find(key); entry != nil {
				key = entry.Citekey
			}
			batchesOf[key] = append(batchesOf[key], batch.ID)
		}
	}
	for _, entry := range c.Catalogue.Entries {
		id := papers[entry.Citekey]
		if !c.Registry[id].Withdrawn && (len(batchesOf) == 0 || batchesOf[entry.Citekey] != nil || id != "") {
			shelves.Papers = append(shelves.Papers, shelfPaper(&entry, id, batchesOf[entry.Citekey]))
		}
	}
	for key, batches := range batchesOf {
		if c.Catalogue.Find(key) == nil {
			shelves.Papers = append(shelves.Papers, schemas.ShelfPaper{Citekey: key, Batches: batches})
		}
	}
	slices.SortFunc(shelves.Papers, func(a, b schemas.ShelfPaper) int { return cmp.Compare(a.Citekey, b.Citekey) })
	return shelves, nil
}

func shelfPaper(entry *schemas.CatalogueEntry, id string, batches []string) schemas.ShelfPaper {
	paper := schemas.ShelfPaper{
		Citekey: entry.Citekey, Title: entry.Title, DOI: cmp.Or(entry.RegisteredDOI(), entry.DOI), Authors: entry.Bylines(), Year: entry.Year,
		Batches: batches, PaperID: id, Attached: len(entry.Attachments) > 0,
	}
	for _, collection := range entry.Collections {
		for depth := range collection {
			paper.Collections = append(paper.Collections, collection[:depth+1].String())
		}
	}
	return paper
}

// PublicCatalogue has only the papers that stand in the workspace, and of each only what identifies it.
func (c *Contents) PublicCatalogue() (public schemas.Catalogue) {
	papers := c.PapersByCitekey()
	for _, e := range c.Catalogue.Entries {
		if id := papers[e.Citekey]; c.Stands(id) && !contradicts(c.Registry[id].Header(), &e) {
			public.Entries = append(public.Entries, schemas.CatalogueEntry{
				Citekey: e.Citekey, ItemType: e.ItemType, Title: e.Title, Authors: e.Authors, MoreAuthors: e.MoreAuthors, Editors: e.Editors,
				Year: e.Year, DOI: e.DOI, LongDOI: e.LongDOI, Venue: e.Venue, Volume: e.Volume, Pages: e.Pages, LinkedPDF: e.LinkedPDF,
			})
		}
	}
	return public
}

// NoteEvidence keeps the DOI registry true of the promoted papers, and with it maps their hashed ids to ours.
func (c *Contents) NoteEvidence() error {
	if !c.files.Exists(paths.Documents) {
		return nil
	}
	registry, err := lake.OpenRegistry(c.files)
	if err != nil {
		return err
	}
	for _, paper := range c.Entries() {
		if entry := c.Catalogue.Find(paper.Citekey); entry != nil {
			findings := paths.Of(paper.ID, paths.FindingsFile)
			if !c.files.Exists(findings) {
				findings = ""
			}
			err = errors.Join(err, registry.NoteEvidence(entry.RegisteredDOI(), findings, c.files.Exists(paths.Of(paper.ID, paths.ManifestFile))))
		}
	}
	return errors.Join(err, registry.Save())
}
