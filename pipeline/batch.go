package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"paperaudit/pipeline/library"
	"paperaudit/schemas"
)

// TakeBatch brings a batch's PDFs into the workspace, from where they are staged, linked or attached, and reads
// them. The outcome's Done lists the papers to audit, and its Notes the citekeys that gave none.
func (w *Workspace) TakeBatch(ctx context.Context, id string) (Outcome, error) {
	view, err := w.catalogue.library.View()
	if err != nil {
		return Outcome{}, err
	}
	batch, err := view.Batch(id)
	if err != nil {
		return Outcome{}, err
	}
	offers, lacking, notes := w.offersOf(batch.Papers, library.StagedPDFs(view, batch))
	if err := w.promote(ctx, offers, IntakeOptions{}); err != nil {
		return Outcome{}, err
	}
	for _, o := range offers {
		lacking[o.Citekey] = o.Reason
	}
	var ids []string
	papers := w.papersByCitekey()
	for _, key := range batch.Papers {
		entry := w.catalogue.Find(key)
		switch {
		case entry == nil:
			notes = append(notes, fmt.Sprintf("%s is not in the catalogue; import the export that has it.", key))
		case papers[entry.Citekey] == "":
			notes = append(notes, fmt.Sprintf("%s still lacks a PDF: %s.", key, lacking[entry.Citekey]))
		case w.registry[papers[entry.Citekey]].Withdrawn:
			notes = append(notes, fmt.Sprintf("%s was withdrawn; `paperaudit remove --undo %s` brings it back.", key, papers[entry.Citekey]))
		default:
			ids = append(ids, papers[entry.Citekey])
		}
	}
	if len(ids) == 0 {
		return Outcome{Notes: append(notes, fmt.Sprintf("The batch %s has no paper to audit.", id))}, nil
	}
	outcome, err := w.Extract(ctx, ids...)
	// A paper whose file is not at hand is still the batch's.
	outcome.Done = append(outcome.Done, slices.DeleteFunc(ids, func(id string) bool { return w.registry[id].ID == "" || w.sources[id].File != "" })...)
	outcome.Notes = notes
	return outcome, err
}

// offersOf finds a PDF for each entry that the workspace has none of, and says of the others why not.
func (w *Workspace) offersOf(citekeys []string, staged map[string]string) (offers []offer, lacking map[string]string, notes []string) {
	papers, lacking := w.papersByCitekey(), map[string]string{}
	for _, key := range citekeys {
		entry := w.catalogue.Find(key)
		if entry == nil {
			continue
		}
		// The copy that we made must not hide a change to the original.
		original := *entry
		original.LinkedPDF = ""
		attached, err := library.FindPDF(w.catalogue.library, w.catalogue.Catalogue, &original)
		o := offer{Intake: Intake{File: cmp.Or(staged[key], staged[entry.Citekey], attached), Citekey: entry.Citekey}, entry: entry}
		paper := w.registry[papers[entry.Citekey]]
		switch {
		case o.File == "":
			lacking[entry.Citekey] = err.Error()
		case o.read() == nil:
			lacking[entry.Citekey] = o.File + ": " + o.Reason
		case w.sources[paper.ID].File == "":
			offers = append(offers, o)
		case o.hash != paper.SHA256 && !slices.Contains(paper.Copies, o.hash) && paper.Citekey != "":
			notes = append(notes, fmt.Sprintf("%s is audited from %s, and the library has another file. To audit that: paperaudit library intake --replace --citekey %q %q",
				key, paper.File, entry.Citekey, o.File))
		}
	}
	return offers, lacking, notes
}

// papersByCitekey has the id of the paper, if any, that each entry of the catalogue is.
func (c *contents) papersByCitekey() map[string]string {
	papers, withHash := map[string]string{}, map[string]string{}
	for _, paper := range c.entries() {
		if entry := c.entryOf(paper.ID); entry != nil && (papers[entry.Citekey] == "" || paper.Citekey != "") {
			papers[entry.Citekey] = paper.ID
		}
		for _, hash := range append(slices.Clone(paper.Copies), paper.SHA256) {
			withHash[hash] = paper.ID
		}
	}
	delete(withHash, "")
	// Two entries may have one PDF.
	for _, entry := range c.catalogue.Entries {
		if id := withHash[c.catalogue.linkedHashes[entry.LinkedPDF]]; id != "" {
			papers[entry.Citekey] = id
		}
	}
	return papers
}

// Shelves say how the library's papers stand. A library is private, so unless it is wanted whole, they
// have only the bibliographic facts of the workspace's papers. Even then, once there are batches, what is in none is left out.
func (w *Workspace) Shelves(whole bool) (shelves schemas.Shelves, err error) {
	if len(w.catalogue.Entries) == 0 {
		return shelves, nil // The environment may name batches that have nothing to do with this workspace.
	}
	papers := w.papersByCitekey()
	if !whole {
		for _, entry := range w.publicCatalogue().Entries {
			shelves.Papers = append(shelves.Papers, shelfPaper(&entry, papers[entry.Citekey], nil))
		}
		return shelves, nil
	}
	view, err := w.catalogue.library.View()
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
			if entry := w.catalogue.Find(key); entry != nil {
				key = entry.Citekey
			}
			batchesOf[key] = append(batchesOf[key], batch.ID)
		}
	}
	for _, entry := range w.catalogue.Entries {
		id := papers[entry.Citekey]
		if !w.registry[id].Withdrawn && (len(batchesOf) == 0 || batchesOf[entry.Citekey] != nil || id != "") {
			shelves.Papers = append(shelves.Papers, shelfPaper(&entry, id, batchesOf[entry.Citekey]))
		}
	}
	for key, batches := range batchesOf {
		if w.catalogue.Find(key) == nil {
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
