package promote

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"paperaudit/pipeline/workspace"
)

// Batch brings a batch's PDFs into the workspace, from where they are staged, linked or attached.
// It returns the papers to audit, and a note for each citekey that gave none.
func Batch(ctx context.Context, contents *workspace.Contents, id string) (ids, notes []string, err error) {
	w := promoter{contents}
	view, err := w.Catalogue.Library.View()
	if err != nil {
		return nil, nil, err
	}
	batch, err := view.Batch(id)
	if err != nil {
		return nil, nil, err
	}
	offers, lacking, notes := w.offersOf(batch.Papers, view.StagedPDFs(batch))
	if err := w.promote(ctx, offers, Options{}); err != nil {
		return nil, nil, err
	}
	for _, o := range offers {
		lacking[o.Citekey] = o.Reason
	}
	papers := w.PapersByCitekey()
	for _, key := range batch.Papers {
		entry := w.Catalogue.Find(key)
		switch {
		case entry == nil:
			notes = append(notes, fmt.Sprintf("%s is not in the catalogue; import the export that has it.", key))
		case papers[entry.Citekey] == "":
			notes = append(notes, fmt.Sprintf("%s still lacks a PDF: %s.", key, lacking[entry.Citekey]))
		case w.Registry[papers[entry.Citekey]].Withdrawn:
			notes = append(notes, fmt.Sprintf("%s was withdrawn; `paperaudit remove --undo %s` brings it back.", key, papers[entry.Citekey]))
		default:
			ids = append(ids, papers[entry.Citekey])
		}
	}
	if len(ids) == 0 {
		notes = append(notes, fmt.Sprintf("The batch %s has no paper to audit.", id))
	}
	return ids, notes, nil
}

// offersOf finds a PDF for each entry that the workspace has none of, and says of the others why not.
func (w promoter) offersOf(citekeys []string, staged map[string]string) (offers []offer, lacking map[string]string, notes []string) {
	papers, lacking := w.PapersByCitekey(), map[string]string{}
	for _, key := range citekeys {
		entry := w.Catalogue.Find(key)
		if entry == nil {
			continue
		}
		// The copy that we made must not hide a change to the original.
		original := *entry
		original.LinkedPDF = ""
		attached, err := w.Catalogue.Library.FindPDF(w.Catalogue.Catalogue, &original)
		o := offer{Result: Result{File: cmp.Or(staged[key], staged[entry.Citekey], attached), Citekey: entry.Citekey}, entry: entry}
		paper := w.Registry[papers[entry.Citekey]]
		switch {
		case o.File == "":
			lacking[entry.Citekey] = err.Error()
		case o.read() == nil:
			lacking[entry.Citekey] = o.File + ": " + o.Reason
		case w.Sources[paper.ID].File == "":
			offers = append(offers, o)
		case o.hash != paper.SHA256 && !slices.Contains(paper.Copies, o.hash) && paper.Citekey != "":
			notes = append(notes, fmt.Sprintf("%s is audited from %s, and the library has another file. To audit that: paperaudit library intake --replace --citekey %q %q",
				key, paper.File, entry.Citekey, o.File))
		}
	}
	return offers, lacking, notes
}
