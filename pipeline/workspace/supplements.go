package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/read/supplement"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// SupplementFile is a supplement that is at hand. One of a kind that is not read has neither format nor hash.
type SupplementFile struct {
	schemas.Source
	// Name is what it is called wherever it is shown.
	Name string
	// ByName is set when only its name says that it is no paper.
	ByName bool
}

// withoutSupplements drops the new files that are named after a paper. One that has been audited as a paper stays among
// them, and is noted in c.misfiled unless it reads as a paper or holds someone's work.
func (c *Contents) withoutSupplements(found []schemas.Source) []schemas.Source {
	c.misfiled = nil
	owners, known := c.owners(), map[string]string{}
	for _, entry := range c.Entries() {
		for _, key := range append([]string{entry.File, entry.SHA256}, entry.Copies...) {
			known[key] = entry.ID
		}
	}
	delete(known, "")
	delete(known, folder.Sum(nil))
	for _, source := range found {
		if id := cmp.Or(known[source.File], known[source.SHA256]); id != "" {
			owners.Add(source.File, id)
		} else {
			owners.AddFile(source.File)
		}
	}
	return slices.DeleteFunc(found, func(source schemas.Source) bool {
		id := cmp.Or(known[source.File], known[source.SHA256])
		if !owners.HasOtherThan(id, source.File) {
			return false
		}
		if id != "" && c.Registry[id].File == source.File && !c.holdsWork(id) && !c.readsAsPaper(id) {
			c.misfiled = append(c.misfiled, id)
		}
		return id == ""
	})
}

func (c *Contents) readsAsPaper(id string) bool {
	paper, _ := stored.Blocks(c.files, id) // Reading it as a supplement asks again.
	return paper != nil && supplement.IsPaper(paper)
}

// owners knows each paper by every name that it has had, so that renaming it does not cost it its supplements.
func (c *Contents) owners() (owners intake.Owners) {
	for _, entry := range c.Entries() {
		for _, file := range append([]string{entry.File}, entry.FormerFiles...) {
			if file != "" {
				owners.Add(file, entry.ID)
			}
		}
	}
	return owners
}

// FindSupplements gives each paper the files in supplements/<id>/, and those that are named after it.
func (c *Contents) FindSupplements() {
	c.Supplements, c.ownerless = map[string][]SupplementFile{}, nil
	folders, _ := c.files.Directories(paths.Supplements) // A file of that name holds none.
	named := intake.NamedAsSupplements(c.files, c.Folders)
	loose, _ := c.files.List(paths.Supplements)
	if len(folders)+len(named)+len(loose) == 0 {
		return
	}
	owners, isPaper := c.owners(), map[string]bool{}
	for _, entry := range c.Entries() {
		isPaper[entry.SHA256] = entry.Withdrawn
	}
	for id, source := range c.Sources {
		isPaper[source.File], isPaper[c.twins[id].File] = true, true
	}
	for _, dir := range folders {
		files, _ := intake.FilesUnder(c.files, dir)
		id := intake.IDOfFolder(dir)
		if c.Registry[id].ID == "" && len(files) > 0 {
			c.ownerless = append(c.ownerless, dir+"/")
			continue
		}
		for _, file := range files {
			c.addSupplement(id, SupplementFile{Source: schemas.Source{File: file}, Name: strings.TrimPrefix(file, dir+"/")}, isPaper)
		}
	}
	for _, file := range lists.SortedSet(append(named, loose...)) {
		isLoose := path.Dir(file) == paths.Supplements
		if id := owners.Of(file); id != "" && !isPaper[file] && c.copies[file] == "" {
			c.addSupplement(id, SupplementFile{Source: schemas.Source{File: file}, Name: path.Base(file), ByName: !isLoose}, isPaper)
		} else if isLoose {
			c.ownerless = append(c.ownerless, file)
		}
	}
	for _, own := range c.Supplements {
		slices.SortFunc(own, func(a, b SupplementFile) int { return strings.Compare(a.Name, b.Name) })
	}
}

// addSupplement passes over a copy of the paper, of another of its supplements, or of a paper that has been withdrawn.
func (c *Contents) addSupplement(id string, file SupplementFile, withdrawn map[string]bool) {
	own := c.Supplements[id]
	if file.Format = read.SupplementFormatOf(file.File); file.Format != "" {
		file.SHA256 = c.files.Hash(file.File)
	}
	isCopy := func(other SupplementFile) bool { return other.SHA256 == file.SHA256 }
	if file.SHA256 != "" && (withdrawn[file.SHA256] || file.SHA256 == c.Registry[id].SHA256 || slices.ContainsFunc(own, isCopy)) {
		return
	}
	file.Name = words.Clean(strings.ToValidUTF8(file.Name, "?"))
	stem, extension := strings.TrimSuffix(file.Name, path.Ext(file.Name)), path.Ext(file.Name)
	file.Name = intake.FreeID(stem, func(stem string) bool {
		return slices.ContainsFunc(own, func(other SupplementFile) bool { return strings.EqualFold(other.Name, stem+extension) })
	}) + extension
	c.Supplements[id] = append(own, file)
}

// Refile takes out the papers that have turned out to be supplements.
func (c *Contents) Refile() (err error) {
	if len(c.misfiled) == 0 {
		return nil
	}
	for _, id := range c.misfiled {
		err = errors.Join(err, c.forget(id))
	}
	return errors.Join(err, c.Rediscover())
}

// AdmitSupplement makes a paper of a file that was only named like a supplement, and returns its id.
func (c *Contents) AdmitSupplement(owner, name string) string {
	at := slices.IndexFunc(c.Supplements[owner], func(file SupplementFile) bool { return file.Name == name })
	return c.admit(c.Supplements[owner][at].Source)
}

// withSupplements adds to a paper's blocks those of its supplements, as they were last read.
func (c *Contents) withSupplements(id string, paper *schemas.Paper) (*schemas.Paper, error) {
	file, err := jsonfile.LoadIfThere[schemas.Supplements](c.files, paths.SupplementText(id))
	if file != nil && err == nil {
		paper.Supplements, paper.KeptChecks, paper.Blocks = file.Supplements, file.Checks, append(paper.Blocks, file.Blocks...)
	}
	return paper, err
}

// ReadData returns the tables of raw data in a paper's supplements. None of their cells may be published.
func (c *Contents) ReadData(id string) ([]schemas.DataTable, error) {
	file, err := jsonfile.LoadIfThere[schemas.SupplementData](c.files, paths.SupplementData(id))
	if file == nil || err != nil {
		return nil, err
	}
	return file.Tables, nil
}

// SupplementFile is the zero value if the supplement, as it was read, is not at hand.
func (c *Contents) SupplementFile(id string, s schemas.Supplement) (found SupplementFile) {
	for _, file := range c.Supplements[id] {
		if file.Name == s.Name && file.SHA256 == s.SHA256 {
			found = file
		}
	}
	return found
}

// SupplementsHash identifies the supplements that a paper was read with. It is empty for none.
func SupplementsHash(supplements []schemas.Supplement) string {
	var all []byte
	for _, s := range supplements {
		all = fmt.Appendf(all, "%q %s\n", s.Name, s.SHA256)
	}
	if all == nil {
		return ""
	}
	return folder.Sum(all)
}
