package lake

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// Registry is the registry of DOIs.
type Registry struct {
	files *folder.Folder
	rows  *lines[schemas.Document]
	byDOI map[string]*line[schemas.Document]
}

// OpenRegistry reads the registry alone.
func OpenRegistry(files *folder.Folder) (*Registry, error) {
	rows, err := readLines[schemas.Document](files, paths.Documents, schemas.DocumentSchema)
	if err != nil {
		return nil, err
	}
	r := &Registry{files, rows, map[string]*line[schemas.Document]{}}
	for _, row := range rows.all {
		r.byDOI[document.NormaliseDOI(row.value.DOI)] = row
	}
	delete(r.byDOI, "")
	return r, nil
}

var outsideBaseName = pattern.MustCompile(`[^a-z0-9._]+`)

func (r *Registry) register(link schemas.PDFLink) (err error) {
	doi := string(link.DOI)
	if r.byDOI[doi] == nil {
		r.byDOI[doi], err = r.rows.add(schemas.Document{
			DocumentID: link.PaperID, DOI: doi, BaseName: "doi-" + strings.Trim(outsideBaseName.ReplaceAllString(doi, "-"), "-"), Paths: map[string]string{},
			StageStatus: map[string]bool{"docling": false, "heuristics": false, "evidence": false, "completed": false},
		})
	}
	return errors.Join(err, r.update(doi, link.LinkedAt,
		map[string]string{"metadata": paths.PaperMetadata, "pdf": link.ArtifactPDFPath}, map[string]bool{"metadata": true, "pdf": true}))
}

// NoteEvidence records where a registered paper's findings are, or with "" that it has none, and whether the stages are
// through with it. The row keeps its date, since a clock would make two builds differ.
func (r *Registry) NoteEvidence(doi, findings string, completed bool) error {
	return r.update(doi, "", map[string]string{"evidence": findings}, map[string]bool{"evidence": findings != "", "completed": completed})
}

func (r *Registry) update(doi, now string, files map[string]string, stages map[string]bool) error {
	row := r.byDOI[doi]
	if row == nil {
		return nil
	}
	updated := row.value
	updated.DOI, updated.Paths, updated.StageStatus = doi, merged(updated.Paths, files), merged(updated.StageStatus, stages)
	maps.DeleteFunc(updated.Paths, func(_, file string) bool { return file == "" })
	if reflect.DeepEqual(updated, row.value) {
		return nil
	}
	updated.UpdatedAt = cmp.Or(now, updated.UpdatedAt)
	return r.rows.set(row, updated)
}

func merged[V any](old, over map[string]V) map[string]V {
	all := map[string]V{}
	maps.Copy(all, old)
	maps.Copy(all, over)
	return all
}

// Save writes the registry if it has changed.
func (r *Registry) Save() error {
	slices.SortStableFunc(r.rows.all, func(a, b *line[schemas.Document]) int {
		return cmp.Or(cmp.Compare(document.NormaliseDOI(a.value.DOI), document.NormaliseDOI(b.value.DOI)), cmp.Compare(a.value.DocumentID, b.value.DocumentID))
	})
	return r.rows.save(r.files)
}
