package site

import (
	"bytes"
	"errors"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"paperaudit/render"
)

// sweep withdraws those of the folder's files that break the rules.
func (c *checkpoint) sweep(names []string) error {
	before := c.withdrawn
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, name := range names {
		group.Go(func() error {
			sum := c.folder.Hash(name)
			if sum == "" {
				return c.withdraw(name)
			}
			problems, err := c.guard.CheckStored(c.ctx, name, sum, func() ([]byte, error) { return c.folder.Read(name) })
			// An interrupted look into a PDF says nothing against it.
			if err = errors.Join(err, c.ctx.Err()); err != nil || len(problems) == 0 {
				return err
			}
			return c.withdraw(name)
		})
	}
	if err := group.Wait(); err != nil || c.withdrawn == before {
		return err
	}
	return errors.Join(c.withdrawIf(c.guard.IndexesPartOfTerm), c.writeManifest(nil))
}

func (c *checkpoint) withdraw(name string) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	found, err := c.discard(name)
	if found {
		c.withdrawn++
	}
	return err
}

func (c *checkpoint) withdrawIf(breaks func(name string, data []byte) bool) (err error) {
	for _, name := range slices.Collect(maps.Keys(c.earlier)) {
		if data, _ := c.folder.Read(name); breaks(name, data) { // One that cannot be read is judged by its name.
			err = errors.Join(err, c.withdraw(name))
		}
	}
	return err
}

func (c *checkpoint) isWithheldText(name string) bool {
	return render.IsFullText(name) && c.guard.Restricts(render.PaperOf(name))
}

// namesPaper looks for an id in a link, a string or a cell.
func namesPaper(data []byte, id string) bool {
	return slices.ContainsFunc([]string{"/" + id + "/", `"` + id + `"`, "\n" + id + ",", "," + id + ","}, func(form string) bool { return bytes.Contains(data, []byte(form)) })
}
