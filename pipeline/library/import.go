package library

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"paperaudit/pipeline/library/exports"
	"paperaudit/schemas"
)

const ruleKey = "citekey"

// ImportOptions say how an export is taken in.
type ImportOptions struct {
	// Attachments is the folder in which the export's files are looked for.
	Attachments string
	// Prune makes the catalogue say only what the export does. Otherwise nothing is dropped.
	Prune bool
}

// Imported is what an import did.
type Imported struct {
	Format                    string
	Added, Updated, Unchanged int
	// Rekeyed counts the updated entries that took another key.
	Rekeyed int
	// Removed has the citekeys that were pruned.
	Removed  []string
	Problems []schemas.Diagnostic
}

// Import merges an export, the content of the named file, into the catalogue.
func (l *Library) Import(ctx context.Context, name string, data []byte, options ImportOptions) (Imported, error) {
	export, err := exports.Read(name, data)
	if err != nil {
		return Imported{}, err
	}
	if options.Prune && (len(export.Items) == 0 || schemas.CountLevel(export.Problems, schemas.LevelError) > 0) {
		return Imported{Problems: export.Problems}, fmt.Errorf("%s is empty or has broken entries, which pruning would delete; nothing was changed", name)
	}
	base := l.stored(options.Attachments)
	for _, item := range export.Items {
		for i := range item.Attachments {
			item.Attachments[i].Base = base
		}
	}
	m := newMerger(export, options.Prune)
	err = l.UpdateCatalogue(ctx, func(catalogue *Catalogue) error {
		catalogue.Entries = m.merge(catalogue.Entries)
		return nil
	})

	schemas.SortDiagnostics(export.Problems)
	m.result.Format, m.result.Problems = export.Format, export.Problems
	return m.result, err
}

// stored is a folder as the catalogue keeps it: relative to the workspace, so that
// the two can move together, unless the user gave an absolute path that leads outside.
func (l *Library) stored(dir string) string {
	workspace, _ := filepath.Abs(l.dir)
	absolute, _ := filepath.Abs(cmp.Or(dir, l.dir))
	relative, err := filepath.Rel(workspace, absolute)
	if err != nil || !filepath.IsLocal(relative) && filepath.IsAbs(dir) {
		return filepath.ToSlash(absolute)
	}
	return filepath.ToSlash(relative)
}
