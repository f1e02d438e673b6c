// Package workspace knows which papers a folder has, in which files and under which ids, and keeps what hangs on
// each: its record, its corrections, its library entry and its withdrawal. It runs no stage; package pipeline does.
package workspace

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/internal/suggest"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// Contents is which papers a workspace has, and in which files.
type Contents struct {
	files    *folder.Folder
	settings Settings
	// Readers read the files whose identity is in doubt, Jobs of them at once.
	Readers read.Pool
	Jobs    int
	// Forget is told of each paper whose derived files are deleted.
	Forget func(id string) error
	// Registry has an entry, by id, for each paper that has a source, a record or a text.
	Registry map[string]schemas.RegistryEntry
	// Sources are the files that are at hand, by id.
	Sources map[string]schemas.Source
	// Supplements are those at hand, by their paper's id and then by name. ownerless are what else is in supplements/.
	Supplements map[string][]SupplementFile
	ownerless   []string
	// misfiled are the ids of papers that have turned out to be supplements.
	misfiled []string
	// Folders are those that papers are read from, and recursive is the registry's memory of a choice.
	Folders   []string
	recursive *bool
	// twins are the files that may be a paper's XML or PDF and have not been read yet, by its id.
	twins map[string]schemas.Source
	// copies has, for each other file that a paper is there in, its id.
	copies  map[string]string
	lastSet *splitSet
	// chosenSources is the registry's memory of a choice.
	chosenSources schemas.Sources
	// problems concern files that belong to no paper.
	problems  []schemas.Diagnostic
	Catalogue Catalogue
	// restored describes the snapshot that the workspace came from, if any, and LeftOut has the sources that it lacked, by id.
	restored schemas.Snapshot
	LeftOut  map[string]schemas.Source
	// TextOnly has, by paper id, the files that a restored snapshot left out although it may have their text, as it does of Word files.
	TextOnly map[string][]string
}

// ErrNoPapers is wrapped by the error for a folder with neither papers nor records.
var ErrNoPapers = errors.New("no papers")

// New knows of no paper until [Contents.Discover].
func New(files *folder.Folder) *Contents { return &Contents{files: files, lastSet: &splitSet{}} }

// Inspect finds the papers in dir, for a caller that writes nothing and so needs no lock. It must close the folder.
func Inspect(dir string) (*Contents, error) {
	files, err := OpenFolder(dir)
	if err != nil {
		return nil, err
	}
	c := New(files)
	if err := c.Discover(); err != nil {
		return nil, errors.Join(err, files.Close())
	}
	return c, nil
}

// Folder is the workspace's directory.
func (c *Contents) Folder() *folder.Folder { return c.files }

// OpenFolder fails before anything is written to a folder that is no workspace.
func OpenFolder(dir string) (*folder.Folder, error) {
	if info, err := os.Stat(dir); err == nil && info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot open the folder %s: it is a file. Name the folder that holds the papers, or give one paper to `paperaudit build` or `paperaudit check`", dir)
	}
	files, err := folder.Open(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot open the folder %s: %w", dir, folder.Cause(err))
	}
	folders := intake.Folders(files, false)
	sources, err := intake.Scan(files, folders)
	signs := []string{paths.Registry, paths.Catalogue, paths.Promoted, paths.Waiting, path.Dir(schemas.IntentFile)}
	if err == nil && len(sources) == 0 && !slices.ContainsFunc(signs, files.Exists) {
		records, recordsErr := recordFiles(files)
		stored, storedErr := evidenceDirectories(files)
		if err = errors.Join(recordsErr, storedErr); err == nil && len(records)+len(stored) == 0 {
			folders = intake.Folders(files, true)
			sources, err = intake.Scan(files, folders)
		}
		if err == nil && len(records)+len(stored)+len(sources) == 0 {
			err = fmt.Errorf("%w in %s: put PDF, Word, JATS XML, text or Markdown files in it or in %s, and run this again%s",
				ErrNoPapers, describeFolder(dir), filepath.Join(dir, paths.Papers)+string(filepath.Separator), passedOverIn(files, folders))
		}
	}
	if err != nil {
		return nil, errors.Join(err, files.Close())
	}
	jsonfile.ProtectNewer(files, isStored)
	return files, nil
}

// isStored is false for the report's package, which copies the user's own files, and for a site inside the workspace.
func isStored(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return slices.Contains([]string{paths.Records, paths.AllCorrections, "data", "report"}, top) && !strings.HasPrefix(name, "report/final/")
}

func describeFolder(dir string) string {
	if filepath.Clean(dir) == "." {
		return "this folder"
	}
	return dir
}

func recordFiles(files *folder.Folder) ([]string, error) {
	names, err := files.List(paths.Records)
	return slices.DeleteFunc(names, func(name string) bool {
		return !strings.EqualFold(path.Ext(name), ".json") || strings.HasPrefix(path.Base(name), "_")
	}), err
}

// evidenceDirectories lists those that hold a paper's blocks or findings, which may be all that there is of it.
func evidenceDirectories(files *folder.Folder) ([]string, error) {
	dirs, err := files.Directories(paths.Evidence)
	return slices.DeleteFunc(dirs, func(dir string) bool {
		return !files.Exists(dir+"/"+paths.ProcessedFile) && !files.Exists(dir+"/"+paths.FindingsFile)
	}), err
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

// Discover reads the registry and the catalogue, and gives each file that its bytes or its name identify an id.
func (c *Contents) Discover() error {
	c.problems = nil
	if err := c.readRegistry(); err != nil {
		return err
	}
	if err := errors.Join(c.registerRecords(), c.registerEvidence(), c.ReadCatalogue()); err != nil {
		return err
	}
	found, err := c.scan()
	if err != nil {
		return err
	}
	for i := range found {
		found[i].SHA256 = c.files.Hash(found[i].File)
	}
	if found, err = c.withPromoted(c.withoutSupplements(found)); err != nil {
		return err
	}
	found = c.withoutCopies(c.withArticles(found))
	assignment := intake.Assign(found, c.Entries())
	c.Sources, c.twins, c.problems = assignment.Sources, assignment.Twins, append(c.problems, assignment.Problems...)
	if err := c.readRestored(); err != nil {
		return err
	}
	for id, source := range c.Sources {
		c.setSource(id, source)
	}
	maps.DeleteFunc(c.Registry, func(id string, entry schemas.RegistryEntry) bool { return !entry.Withdrawn && !c.hasAnyFile(id) })
	c.linkPapers()
	c.FindSupplements()
	return nil
}

func (c *Contents) hasAnyFile(id string) bool {
	_, hasSource := c.Sources[id]
	return hasSource || c.isLeftOut(id) || c.hasStoredFile(id)
}

func (c *Contents) hasStoredFile(id string) bool {
	return slices.ContainsFunc([]string{paths.Record(id), paths.Processed(id), paths.Of(id, paths.FindingsFile)}, c.files.Exists)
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

// recordHeader is as much of a record as tells which paper it is.
type recordHeader struct {
	Provenance    schemas.Provenance    `json:"provenance"`
	Bibliographic schemas.Bibliographic `json:"bibliographic"`
}

// registerRecords makes a paper of each record that came from elsewhere. Its
// hash and DOI let it find its source, whatever that file is called.
func (c *Contents) registerRecords() error {
	records, err := recordFiles(c.files)
	var entries []schemas.RegistryEntry
	for _, file := range records {
		id := intake.IDOf(file)
		if _, known := c.Registry[id]; file != paths.Record(id) {
			c.problems = append(c.problems, validate.About(validate.RecordName, file,
				"this record was left out, because its name is no paper id", "Rename it to "+paths.Record(id)+"."))
		} else if !known {
			entries = append(entries, schemas.RegistryEntry{ID: id})
		}
	}
	var readers sync.WaitGroup
	for share := range slices.Chunk(entries, 1+len(entries)/max(c.Jobs, 1)) {
		readers.Go(func() {
			for i := range share {
				c.readHeader(&share[i])
			}
		})
	}
	readers.Wait()
	for _, entry := range entries {
		c.Registry[entry.ID] = entry
	}
	return err
}

func (c *Contents) readHeader(entry *schemas.RegistryEntry) {
	if record, err := jsonfile.Load[recordHeader](c.files, paths.Record(entry.ID)); err == nil {
		validate.DropImpossibleDetails(&record.Bibliographic)
		entry.DOI, entry.Title, entry.Authors = record.Bibliographic.DOI, record.Bibliographic.Title, record.Bibliographic.Authors
		if folder.IsSum(record.Provenance.SourceSHA256) {
			entry.SHA256 = record.Provenance.SourceSHA256
		}
	}
}

// Entries are those of the registry, by id.
func (c *Contents) Entries() []schemas.RegistryEntry {
	return lists.Map(slices.Sorted(maps.Keys(c.Registry)), func(id string) schemas.RegistryEntry { return c.Registry[id] })
}

// SaveRegistry stores which file is which paper.
func (c *Contents) SaveRegistry() error {
	return jsonfile.Keep(c.files, paths.Registry, &schemas.Registry{StrictText: true, Sources: c.chosenSources, Recursive: c.recursive, Papers: c.Entries()})
}

// IDs lists the papers that have not been withdrawn.
func (c *Contents) IDs() (ids []string) {
	for id, entry := range c.Registry {
		if !entry.Withdrawn {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// Select returns the given paper ids sorted and once each, or all ids if none
// is given. One that is unknown or withdrawn is an error.
func (c *Contents) Select(ids ...string) ([]string, error) {
	if len(ids) == 0 {
		return c.IDs(), nil
	}
	for _, id := range ids {
		if err := c.mustKnow(id); err != nil {
			return nil, err
		}
		if c.Registry[id].Withdrawn {
			return nil, fmt.Errorf("%s was withdrawn; `paperaudit remove --undo %[1]s` brings it back", id)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(ids))), nil
}

func (c *Contents) mustKnow(id string) error {
	if _, known := c.Registry[id]; known {
		return nil
	}
	// People also give the name of the file.
	meant := id
	if read.FormatOf(id) != "" {
		meant = intake.IDOf(id)
	}
	return fmt.Errorf("there is no paper %q. %s", id, suggest.Remedy(meant, slices.Sorted(maps.Keys(c.Registry)), "`paperaudit status` lists the ids."))
}

// SourceFile is the file that a paper is, or was last, read from. It is "" if none is known.
func (c *Contents) SourceFile(id string) string { return c.Registry[id].File }

// MainFile is the file that a message about the whole paper points at.
func (c *Contents) MainFile(id string) string {
	if source, atHand := c.Sources[id]; atHand {
		return source.File
	}
	return paths.Record(id)
}

// Rediscover looks at the files again, after some have come or gone.
func (c *Contents) Rediscover() error {
	if err := c.SaveRegistry(); err != nil {
		return err
	}
	if err := c.Discover(); err != nil {
		return err
	}
	return c.SaveRegistry()
}

// Use puts another view of the same directory in its place.
func (c *Contents) Use(files *folder.Folder) { c.files = files }

// FileProblems concern the files that belong to no paper.
func (c *Contents) FileProblems() []schemas.Diagnostic { return c.problems }
