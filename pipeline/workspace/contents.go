// Package workspace knows which papers a folder has, in which files and under which ids, and keeps what hangs on
// each: its record, its corrections, its library entry and its withdrawal. It runs no stage; package pipeline does.
package workspace

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/internal/suggest"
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

// New knows of no paper until [Contents.Discover].
func New(files *folder.Folder) *Contents { return &Contents{files: files, lastSet: &splitSet{}} }

// Folder is the workspace's directory.
func (c *Contents) Folder() *folder.Folder { return c.files }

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

// IDs lists the papers that have not been withdrawn.
func (c *Contents) IDs() []string { return c.idsWhere(false) }

// Withdrawn lists those that have been.
func (c *Contents) Withdrawn() []string { return c.idsWhere(true) }

func (c *Contents) idsWhere(withdrawn bool) (ids []string) {
	for id, entry := range c.Registry {
		if entry.Withdrawn == withdrawn {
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
	return lists.SortedSet(ids), nil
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
