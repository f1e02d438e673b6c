// Package lake keeps the three JSONL files of the intake contracts, which other programs read and
// write too: the papers' metadata, the links from metadata to PDFs, and the registry of DOIs.
package lake

import (
	"cmp"
	"errors"
	"path"
	"reflect"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// ourSource marks the metadata that came from the catalogue, and so may be brought up to date from it.
const ourSource = "library"

// Lake is the three files, in memory until they are saved.
type Lake struct {
	files            *folder.Folder
	metadata         *lines[schemas.PaperMetadata]
	links            *lines[schemas.PDFLink]
	registry         *Registry
	byDOI, byCitekey map[string]*line[schemas.PaperMetadata]
	// latest is the last link of each metadata id.
	latest map[string]schemas.PDFLink
}

// Open reads the files, which need not exist. A damaged one is an error.
func Open(files *folder.Folder) (*Lake, error) {
	l := &Lake{
		files: files, byDOI: map[string]*line[schemas.PaperMetadata]{}, byCitekey: map[string]*line[schemas.PaperMetadata]{},
		latest: map[string]schemas.PDFLink{},
	}
	var errs [3]error
	l.metadata, errs[0] = readLines[schemas.PaperMetadata](files, paths.PaperMetadata, schemas.PaperMetadataSchema)
	l.links, errs[1] = readLines[schemas.PDFLink](files, paths.PDFLinks, schemas.PDFLinkSchema)
	l.registry, errs[2] = OpenRegistry(files)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	for _, record := range l.metadata.all {
		l.index(record)
	}
	for _, link := range l.links.all {
		l.latest[link.value.MetadataID] = link.value
	}
	return l, nil
}

func (l *Lake) index(record *line[schemas.PaperMetadata]) {
	source := record.value.SourceMetadata
	if doi := document.NormaliseDOI(string(source.DOI)); doi != "" {
		l.byDOI[doi] = cmp.Or(l.byDOI[doi], record)
	}
	if source.Source == ourSource {
		l.byCitekey[string(source.SourcePaperID)] = record
	}
}

// recordOf never goes by the title alone, which two papers may share. But the chapters of a book may share a DOI.
func (l *Lake) recordOf(entry *schemas.CatalogueEntry) *line[schemas.PaperMetadata] {
	for _, key := range append([]string{entry.Citekey}, entry.FormerKeys...) {
		if record := l.byCitekey[key]; record != nil {
			return record
		}
	}
	record := l.byDOI[entry.RegisteredDOI()]
	if record != nil && record.value.SourceMetadata.Source == ourSource && words.Fold(record.value.SourceMetadata.Title) != words.Fold(entry.Title) {
		return nil
	}
	return record
}

func (l *Lake) metadataID(entry *schemas.CatalogueEntry) string {
	if record := l.recordOf(entry); record != nil {
		return record.value.MetadataID
	}
	if doi := entry.RegisteredDOI(); doi != "" && l.byDOI[doi] == nil {
		return "meta:crossref:" + doi
	}
	return "meta:citekey:" + entry.Citekey
}

// Artifact is where an entry's PDF is kept once it is promoted.
func (l *Lake) Artifact(entry *schemas.CatalogueEntry) string {
	id := l.metadataID(entry)
	if link, linked := l.latest[id]; linked {
		return paths.Promoted + "/" + path.Base(link.ArtifactPDFPath)
	}
	return paths.Promoted + "/" + folder.Sum([]byte(strings.TrimSpace(id))) + ".pdf"
}

// Link records that the PDF at source has become an entry's. Unless it is new, a link that is already there is not repeated.
func (l *Lake) Link(entry *schemas.CatalogueEntry, source string, isNew bool, now string) error {
	artifact := l.Artifact(entry)
	record, err := l.describe(entry, now)
	if err != nil {
		return err
	}
	link := schemas.PDFLink{
		MetadataID: record.MetadataID, PaperID: strings.TrimSuffix(path.Base(artifact), path.Ext(artifact)),
		DOI:           schemas.OptionalString(document.NormaliseDOI(string(record.SourceMetadata.DOI))),
		SourcePDFPath: source, ArtifactPDFPath: artifact, LinkedAt: now, LinkMethod: "manual_intake",
	}
	if latest, linked := l.latest[link.MetadataID]; isNew || !linked || latest.DOI != link.DOI {
		l.latest[link.MetadataID] = link
		if _, err := l.links.add(link); err != nil {
			return err
		}
	}
	if first := l.byDOI[string(link.DOI)]; first == nil || first.value.MetadataID != link.MetadataID {
		return nil // The registry has one row for a DOI, and none without.
	}
	return l.registry.register(link)
}

// describe writes an entry's metadata, unless another producer has.
func (l *Lake) describe(entry *schemas.CatalogueEntry, now string) (schemas.PaperMetadata, error) {
	source := schemas.SourceMetadata{
		Source: ourSource, SourcePaperID: schemas.OptionalString(entry.Citekey), DOI: schemas.OptionalString(entry.RegisteredDOI()),
		Title: entry.Title, Year: entry.Year, Authors: append([]string{}, entry.Bylines()...),
	}
	var err error
	record := l.recordOf(entry)
	if record == nil {
		record, err = l.metadata.add(schemas.PaperMetadata{
			MetadataID: l.metadataID(entry), SchemaVersion: "v1", CreatedAt: now, UpdatedAt: now, SourceMetadata: source,
			DomainScreening: schemas.DomainScreening{Decision: "keep"},
		})
	} else if updated := record.value; updated.SourceMetadata.Source == ourSource && !reflect.DeepEqual(updated.SourceMetadata, source) {
		updated.SourceMetadata, updated.UpdatedAt = source, now
		err = l.metadata.set(record, updated)
	}
	l.index(record)
	return record.value, err
}

// Save writes the metadata first, so that no link ever names a record that is not there.
func (l *Lake) Save() error {
	if err := l.metadata.save(l.files); err != nil {
		return err
	}
	if err := l.links.save(l.files); err != nil {
		return err
	}
	return l.registry.Save()
}
