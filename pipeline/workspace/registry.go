package workspace

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/pipeline/workspace/match"
	"paperaudit/schemas"
)

// Entries are those of the registry, by id.
func (c *Contents) Entries() []schemas.RegistryEntry {
	return lists.Map(slices.Sorted(maps.Keys(c.Registry)), func(id string) schemas.RegistryEntry { return c.Registry[id] })
}

func (c *Contents) readRegistry() error {
	c.Registry = map[string]schemas.RegistryEntry{}
	registry, err := jsonfile.LoadValid[schemas.Registry](c.files, paths.Registry, schemas.RegistrySchema,
		"Or delete the file, and with it the memory of renamed and withdrawn papers")
	if registry == nil {
		return err
	}
	c.chosenSources, c.recursive = registry.Sources, registry.Recursive
	for _, entry := range registry.Papers {
		if !registry.StrictText && c.mayBeGuessed(entry) {
			entry.GuessedText = entry.SHA256
		}
		c.Registry[entry.ID] = entry
	}
	return nil
}

// SaveRegistry stores which file is which paper.
func (c *Contents) SaveRegistry() error {
	return jsonfile.Keep(c.files, paths.Registry, &schemas.Registry{StrictText: true, Sources: c.chosenSources, Recursive: c.recursive, Papers: c.Entries()})
}

// recordHeader is as much of a record as tells which paper it is.
type recordHeader struct {
	Provenance    schemas.Provenance    `json:"provenance"`
	Bibliographic schemas.Bibliographic `json:"bibliographic"`
}

// registerRecords makes a paper of each record that came from elsewhere. Its
// hash and DOI let it find its source, whatever that file is called. It is read again whenever it changes.
func (c *Contents) registerRecords() error {
	records, err := recordFiles(c.files)
	for _, file := range records {
		id := intake.IDOf(file)
		if _, known := c.Registry[id]; file != paths.Record(id) {
			c.problems = append(c.problems, validate.About(validate.RecordName, file,
				"this record was left out, because its name is no paper id", "Rename it to "+paths.Record(id)+"."))
		} else if !known {
			c.Registry[id] = schemas.RegistryEntry{ID: id}
		}
	}
	entries := c.Entries()
	var readers sync.WaitGroup
	for share := range slices.Chunk(entries, 1+len(entries)/max(c.Jobs, 1)) {
		readers.Go(func() {
			for i := range share {
				c.followRecord(&share[i])
			}
		})
	}
	readers.Wait()
	withdrawn := c.Withdrawn()
	for _, entry := range entries {
		// A withdrawn paper's record may come back under another name, as its file may.
		if was := c.Registry[entry.ID]; was.Title != entry.Title && match.Relate(was.Header(), entry.Header()) < match.Related {
			isSame := func(id string) bool { return match.Relate(c.Registry[id].Header(), entry.Header()) >= match.Likely }
			entry.Withdrawn = entry.Withdrawn || slices.ContainsFunc(withdrawn, isSame) && !slices.ContainsFunc(c.IDs(), isSame)
		}
		c.Registry[entry.ID] = entry
	}
	return err
}

// followRecord gives a paper its record's header, if the record is all that tells which paper it is.
func (c *Contents) followRecord(entry *schemas.RegistryEntry) {
	hadFile, isKnown := entry.File != "" || entry.Sketch != "" || len(entry.FormerFiles) > 0, entry.Title+entry.DOI+entry.SHA256 != ""
	if entry.Withdrawn && isKnown ||
		hadFile && (c.files.Exists(entry.File) || c.files.Exists(paths.Processed(entry.ID)) || c.files.Exists(paths.Excerpts(entry.ID))) {
		return
	}
	hash := c.files.Hash(paths.Record(entry.ID))
	if hash == entry.RecordSHA256 {
		return
	}
	entry.RecordSHA256 = hash
	var record recordHeader
	if loaded, err := jsonfile.Load[recordHeader](c.files, paths.Record(entry.ID)); err == nil {
		record = *loaded
	}
	if isKnown && strings.TrimSpace(record.Bibliographic.Title) == "" {
		return // A record that is damaged, emptied or half saved is no other paper's.
	}
	validate.DropImpossibleDetails(&record.Bibliographic)
	header, source := schemas.Header{DOI: record.Bibliographic.DOI, Title: record.Bibliographic.Title, Authors: record.Bibliographic.Authors}, ""
	if folder.IsSum(record.Provenance.SourceSHA256) {
		source = record.Provenance.SourceSHA256
	}
	// What was read from a file yields only to another paper's record. The file's name and hash stay, since a passport may know it by them.
	if !hadFile {
		entry.SHA256 = source
	} else if source == entry.SHA256 || match.Relate(entry.Header(), header) != match.Other {
		return
	}
	entry.DOI, entry.Title, entry.Authors, entry.Sketch = header.DOI, header.Title, header.Authors, ""
}

func (c *Contents) registerEvidence() error {
	dirs, err := evidenceDirectories(c.files)
	for _, dir := range dirs {
		if id := intake.IDOfFolder(dir); id != path.Base(dir) {
			c.problems = append(c.problems, validate.About(validate.RecordName, dir,
				"this folder was left out, because its name is no paper id", "Rename it to "+id+"."))
		} else if _, known := c.Registry[id]; !known {
			c.Registry[id] = schemas.RegistryEntry{ID: id}
		}
	}
	return err
}
