package side

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A few objects of git can stand for a tree of any size. These limits leave room for 50,000 papers.
const (
	maxEntries = 2_000_000
	maxBytes   = 256 << 30
	// maxLinkLength is the longest path that Linux takes.
	maxLinkLength = 4096
)

// tree is a folder of files and links, which are never followed.
type tree interface {
	// list gives the type of each entry of a folder, by its name.
	list(dir string) (map[string]fs.FileMode, error)
	// read writes a file's content, or a link's target.
	read(name string, to io.Writer) error
}

// copier copies what bears on the audits, and whatever in the tree its links lead to.
type copier struct {
	ctx  context.Context
	from tree
	to   *os.Root
	done map[string]bool
	// followed are folders copied whole, for a link. They may have been copied in part before.
	followed map[string]bool
	listings map[string]map[string]fs.FileMode
	bytes    int64
}

func copyTree(ctx context.Context, from tree, dir string, wanted filter) error {
	to, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	c := &copier{ctx: ctx, from: from, to: to, done: map[string]bool{}, followed: map[string]bool{}, listings: map[string]map[string]fs.FileMode{}}
	return errors.Join(c.copyEntries(".", wanted), to.Close())
}

func (c *copier) list(dir string) (entries map[string]fs.FileMode, err error) {
	if c.listings[dir] == nil {
		c.listings[dir], err = c.from.list(dir)
	}
	return c.listings[dir], err
}

type filter func(name string, isFolder bool) bool

func (c *copier) copyEntries(dir string, wanted filter) error {
	entries, err := c.list(dir)
	for base, mode := range entries {
		if name := path.Join(dir, base); err == nil && wanted(name, mode.IsDir()) {
			err = c.copy(name, mode, wanted)
		}
	}
	return err
}

func (c *copier) copy(name string, mode fs.FileMode, wanted filter) error {
	again := c.done[name]
	if c.done[name] = true; len(c.done) > maxEntries {
		return fmt.Errorf("there are more than %d files", maxEntries)
	}
	if mode.IsDir() {
		return c.copyEntries(name, wanted)
	}
	if again || c.ctx.Err() != nil {
		return c.ctx.Err()
	}
	if err := c.to.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	if mode&fs.ModeSymlink != 0 {
		return c.copyLink(name)
	}
	file, err := c.to.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(c.from.read(name, limited{file, &c.bytes, maxBytes}), file.Close())
}

// copyLink keeps a link a link, so that the pipeline refuses one that leads out just as it would in the original.
func (c *copier) copyLink(name string) error {
	var target strings.Builder
	if err := c.from.read(name, limited{&target, new(int64), maxLinkLength}); err != nil {
		return fmt.Errorf("the link %s: %w", name, err)
	}
	if err := c.to.Symlink(target.String(), name); err != nil {
		return err
	}
	end := path.Join(path.Dir(name), filepath.ToSlash(target.String()))
	if steps := strings.Split(end, "/"); !path.IsAbs(target.String()) && !slices.ContainsFunc(steps, isHidden) {
		return c.follow(steps)
	}
	return nil
}

// follow copies what a path leads to, or the link that stands on the way.
func (c *copier) follow(steps []string) error {
	name := "."
	for i, step := range steps {
		entries, err := c.list(name)
		mode, exists := entries[step]
		if name = path.Join(name, step); !exists {
			return err
		}
		if (!mode.IsDir() || i == len(steps)-1) && !c.followed[name] {
			c.followed[name] = true
			return c.copy(name, mode, func(name string, _ bool) bool { return !isHidden(path.Base(name)) })
		}
		if !mode.IsDir() {
			break
		}
	}
	return nil
}

// isHidden also holds for "..", and for the cache.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

// limited is a writer that fails once the count passes the limit.
type limited struct {
	to    io.Writer
	count *int64
	limit int64
}

func (l limited) Write(data []byte) (int, error) {
	if *l.count += int64(len(data)); *l.count > l.limit {
		return 0, fmt.Errorf("more than the limit of %d bytes", l.limit)
	}
	return l.to.Write(data)
}

// folderTree is a workspace on disk.
type folderTree struct{ root *os.Root }

func copyFolder(ctx context.Context, from, to string, wanted filter) error {
	root, err := os.OpenRoot(from)
	if err != nil {
		return err
	}
	return errors.Join(copyTree(ctx, folderTree{root}, to, wanted), root.Close())
}

func (t folderTree) list(dir string) (map[string]fs.FileMode, error) {
	entries, err := fs.ReadDir(t.root.FS(), dir)
	modes := map[string]fs.FileMode{}
	for _, entry := range entries {
		// Opening a named pipe would block for ever.
		if mode := entry.Type(); mode&^(fs.ModeDir|fs.ModeSymlink) == 0 {
			modes[entry.Name()] = mode
		}
	}
	return modes, err
}

func (t folderTree) read(name string, to io.Writer) error {
	if target, err := t.root.Readlink(name); err == nil {
		_, err = io.WriteString(to, target)
		return err
	}
	file, err := t.root.Open(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, file)
	return errors.Join(err, file.Close())
}
