package site

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/internal/wording"
)

// stagingFolder holds a build's new files until all may enter the site. Each is named by the hash of its name.
const stagingFolder = paths.Cache + "/staged"

func stagedAs(name string) string { return stagingFolder + "/" + folder.Sum([]byte(name)) }

// stage takes a file of the build, and returns its hash.
func (o *output) stage(name string, data []byte) (string, error) {
	content := folder.ContentOf(data)
	sum := content.Sum()
	if o.folder.Hash(name) == sum {
		return sum, nil // A checkpoint has swept it, or will.
	}
	if _, err := o.workspace.Folder().Put(stagedAs(name), content); err != nil {
		return "", err
	}
	return sum, o.admit(name, sum, func() ([]byte, error) { return data, nil })
}

func (o *output) stageStream(name string, write func(io.Writer) error) (string, error) {
	files := o.workspace.Folder()
	if _, err := files.Stream(stagedAs(name), write); err != nil {
		return "", err
	}
	sum := files.Hash(stagedAs(name))
	return sum, o.admit(name, sum, func() ([]byte, error) { return files.Read(stagedAs(name)) })
}

func (o *output) admit(name, sum string, read func() ([]byte, error)) error {
	o.mutex.Lock()
	o.staged[name] = sum
	o.mutex.Unlock()
	if o.checkpoint == nil {
		return nil
	}
	return o.checkpoint.judge(name, sum, read)
}

// release lets the staged files into the folder, if all have passed and nothing is in the way of any.
func (o *output) release() error {
	if o.checkpoint != nil {
		if err := o.checkpoint.pass(); err != nil {
			return err
		}
	}
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(o.staged)), func(name string) bool { return o.folder.Hash(name) == o.staged[name] })
	if err := o.refuseStrangers(changed); err != nil {
		return err
	}
	o.held = false
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, name := range changed {
		if failed.Err() == nil {
			group.Go(func() error { return o.letIn(name) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if o.checkpoint != nil {
		return o.checkpoint.noteExcerpts()
	}
	return nil
}

func (o *output) letIn(name string) error {
	if err := o.announce(name, o.staged[name]); err != nil {
		return err
	}
	changed, err := o.folder.CopyFrom(o.workspace.Folder(), stagedAs(name), name)
	if err != nil {
		return err
	}
	o.newBatch().note(name, o.staged[name], changed)
	return o.workspace.Folder().Remove(stagedAs(name))
}

// refuseStrangers names what stands where one of these files, or a folder for it, is to go, and is not ours.
func (o *output) refuseStrangers(names []string) error {
	strangers, seen := map[string]bool{}, map[string]bool{".": true}
	for _, name := range names {
		if o.folder.Exists(name) && (!o.earlier[name] || o.folder.Hash(name) == "") {
			strangers[o.folder.Path(name)] = true
		}
		for dir := path.Dir(name); !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			if info, err := os.Stat(o.folder.Path(dir)); err == nil && !info.IsDir() {
				strangers[o.folder.Path(dir)] = true
			}
		}
	}
	if len(strangers) == 0 {
		return nil
	}
	return inTheWay(slices.Sorted(maps.Keys(strangers))...)
}

func inTheWay(files ...string) error {
	return fmt.Errorf("the site was not written, because it would replace what paperaudit has no record of writing: %s. "+
		"Move that away, or name another folder with --out", wording.Some(files, maxNamed))
}

// maxNamed is how many files an error names.
const maxNamed = 20

// clearStaging also takes what a killed build left.
func (o *output) clearStaging() error {
	names, err := o.workspace.Folder().List(stagingFolder)
	for _, name := range names {
		err = errors.Join(err, o.workspace.Folder().Remove(name))
	}
	return err
}
