package workspace

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// scan lists the folders that are read, and the files in them that may be papers.
func (c *Contents) scan() (found []schemas.Source, err error) {
	c.Folders = intake.Folders(c.files, false)
	if found, err = intake.Scan(c.files, c.Folders); err == nil && c.readsSubfolders(found) {
		c.Folders = intake.Folders(c.files, true)
		found, err = intake.Scan(c.files, c.Folders)
	}
	return found, err
}

// readsSubfolders follows the last choice. Without one, they are read once they have been, or if the workspace has no
// papers of its own. A library, or records whose files are elsewhere, count as its own: their neighbours may be private.
func (c *Contents) readsSubfolders(own []schemas.Source) bool {
	switch entries := c.Entries(); {
	case c.recursive != nil:
		return *c.recursive
	case slices.ContainsFunc(entries, func(entry schemas.RegistryEntry) bool { return intake.IsNested(entry.File) }):
		return true
	}
	hasPapers := slices.ContainsFunc(c.IDs(), c.hasStoredFile)
	return len(own) == 0 && !hasPapers && !slices.ContainsFunc([]string{paths.Catalogue, paths.Promoted, paths.Waiting}, c.files.Exists)
}

// ReadsSubfolders reports whether those of the workspace in dir would be read, going by its top alone.
func ReadsSubfolders(dir string) (reads bool, err error) {
	files, err := folder.Open(dir)
	if err != nil {
		return false, err
	}
	c := New(files)
	// Opening the workspace reports whatever is damaged.
	_ = errors.Join(c.readRegistry(), c.registerRecords(), c.registerEvidence())
	own, _ := intake.Scan(files, intake.Folders(files, false))
	return c.readsSubfolders(own), files.Close()
}

// ChooseRecursive remembers whether subfolders are read. When they no longer are, their papers go, unless they hold someone's work.
func (c *Contents) ChooseRecursive(recursive bool) error {
	c.recursive = &recursive
	for _, entry := range c.Entries() {
		if !recursive && intake.IsNested(entry.File) && !c.holdsWork(entry.ID) {
			if err := c.forget(entry.ID); err != nil {
				return err
			}
		}
	}
	return c.Rediscover()
}

// PublicNamesOf has what goes out for a paper's file, if that is in a subfolder, and for each of its supplements.
func (c *Contents) PublicNamesOf(id string) map[string]string {
	names := map[string]string{}
	if file := c.Registry[id].File; intake.IsNested(file) {
		names[file] = intake.PublicName(id, file)
	}
	for _, file := range c.Supplements[id] {
		names[file.File] = paths.Supplement(id, file.Name)
	}
	return names
}

// PublicNames is [Contents.PublicNamesOf] all papers.
func (c *Contents) PublicNames() map[string]string {
	names := map[string]string{}
	for id := range c.Registry {
		maps.Copy(names, c.PublicNamesOf(id))
	}
	return names
}

// namesSubfolder reports whether a diagnostic would give away a folder's name, even with [Contents.PublicNames] in place.
func (c *Contents) namesSubfolder(d schemas.Diagnostic, public map[string]string) bool {
	text := d.Message + " " + d.Remedy
	if public[d.File] == "" {
		text += " " + d.File
	}
	return slices.ContainsFunc(c.Folders, func(dir string) bool { return intake.IsNested(dir+"/file") && strings.Contains(text, dir+"/") })
}

// IsInSubfolder reports whether a name is that of a subfolder that is read, or of something in one.
func (c *Contents) IsInSubfolder(name string) bool {
	return slices.ContainsFunc(c.Folders, func(dir string) bool { return strings.HasPrefix(name+"/", dir+"/") && intake.IsNested(dir+"/file") })
}

// PublicEntry is a paper's entry in the registry, without the names of subfolders.
func (c *Contents) PublicEntry(id string) schemas.RegistryEntry {
	entry := c.Registry[id]
	entry.File, entry.FormerFiles = intake.PublicName(id, entry.File), slices.DeleteFunc(slices.Clone(entry.FormerFiles), intake.IsNested)
	entry.RecordSHA256 = "" // A record goes out trimmed.
	return entry
}
