package library

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/schemas"
)

// stagedList is the file in which a batch's folder lists what staging made.
const stagedList = ".staged.json"

// stagingFolder is a batch's folder. It changes only files that are on its list, and still as it made them.
type stagingFolder struct {
	files *folder.Folder
	// path and workspace are absolute, and pass through no link.
	path, workspace string
	made            map[string]schemas.StagedFile
}

// inStagingFolder runs work, and then saves the folder's list even if work failed part of the way.
func (l *Library) inStagingFolder(slug, batch string, work func(*stagingFolder) error) (err error) {
	list, err := l.stagedFiles(slug)
	if err != nil {
		return err
	}
	root, err := folder.Open(l.staged.dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	at := l.staged.join(slug)
	files, err := root.Sub(at.name)
	if err != nil {
		return err
	}
	files.Sweep(".")
	dir := &stagingFolder{files: files, path: realPath(at.path()), workspace: realPath(l.dir), made: map[string]schemas.StagedFile{}}
	for _, file := range list.Files {
		if dir.isAsMade(file) {
			dir.made[file.Name] = file
		}
	}
	err = errors.Join(work(dir), files.Close())
	if len(dir.made) == 0 {
		return errors.Join(err, root.Remove(at.join(stagedList).name))
	}
	list = &schemas.StagedFiles{Batch: batch}
	for _, name := range slices.Sorted(maps.Keys(dir.made)) {
		list.Files = append(list.Files, dir.made[name])
	}
	return errors.Join(err, save(at.join(stagedList), list))
}

// realPath is as much of an absolute path without links as can be had.
func realPath(file string) string {
	if absolute, err := filepath.Abs(file); err == nil {
		file = absolute
	}
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		return resolved
	}
	return file
}

func (d *stagingFolder) isAsMade(file schemas.StagedFile) bool {
	if target, err := os.Readlink(filepath.Join(d.path, file.Name)); err == nil {
		return target == file.Target
	}
	return agree(file.SHA256, d.files.Hash(file.Name))
}

// keepOnly removes our files that are not among the names, which are by citekey, and returns their citekeys.
func (d *stagingFolder) keepOnly(names map[string]string) (removed []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(d.made)) {
		if key := d.made[name].Citekey; names[key] != name {
			if err := d.remove(name); err != nil {
				return removed, err
			}
			removed = append(removed, key)
		}
	}
	return removed, nil
}

// remove deletes a file if it is ours.
func (d *stagingFolder) remove(name string) error {
	if _, ours := d.made[name]; !ours {
		return nil
	}
	if err := d.files.Remove(name); err != nil {
		return err
	}
	delete(d.made, name)
	return nil
}

// put makes the name a link to the source, or a copy of it.
func (d *stagingFolder) put(key, name, source string, link bool) error {
	place := filepath.Join(d.path, name)
	source = realPath(source)
	old, ours := d.made[name]
	switch {
	case source == place: // The catalogue points here, so this may be the only copy.
		delete(d.made, name)
		return nil
	case !ours && d.files.Exists(name):
		if checkPDF(place) == nil && agree(hashOf(place), hashOf(source)) {
			return nil
		}
		return fmt.Errorf("%s is in the way, and paperaudit did not make it or it has been changed; move it away to stage the library's PDF", name)
	case link && old.Target == d.linkTo(source), !link && old.SHA256 != "" && old.SHA256 == hashOf(source):
		return nil
	}
	if err := d.remove(name); err != nil {
		return err
	}
	if link {
		if err := os.Symlink(d.linkTo(source), place); err != nil {
			return fmt.Errorf("cannot make a link (%w); use --copy", folder.Cause(err))
		}
		d.made[name] = schemas.StagedFile{Name: name, Citekey: key, Target: d.linkTo(source)}
		return nil
	}
	data, err := ReadPDF(source)
	if err == nil {
		_, err = d.files.Write(name, data)
	}
	if err == nil {
		d.made[name] = schemas.StagedFile{Name: name, Citekey: key, SHA256: folder.Sum(data)}
	}
	return err
}

// linkTo is relative within the workspace, so that the link holds when the workspace moves.
func (d *stagingFolder) linkTo(source string) string {
	inside := func(file string) bool {
		relative, err := filepath.Rel(d.workspace, file)
		return err == nil && filepath.IsLocal(relative)
	}
	if relative, err := filepath.Rel(d.path, source); err == nil && inside(source) && inside(d.path) {
		return relative
	}
	return source
}

// hashOf is "" for a file that cannot be read.
func hashOf(name string) string {
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	sum, _ := folder.SumAndClose(file)
	return sum
}
