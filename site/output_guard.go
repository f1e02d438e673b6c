package site

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/render"
	"paperaudit/schemas"
	"paperaudit/site/guard"
)

// excerptPages has the hashes of the source pages that were made without the full text, because the passport withholds it.
const excerptPages = paths.Cache + "/excerpt-pages"

// checkpoint stands between a build and its folder when there is a policy, or a material that is barred.
//
// It first takes out of the last site whatever breaks today's rules. New files then wait in the cache, and enter the
// folder only once every one has passed. So at no moment, killed or not, does the build add a forbidden term to the site.
type checkpoint struct {
	*output
	ctx   context.Context
	guard *guard.Guard
	save  func() error

	// The output's mutex guards the rest.
	problems  []schemas.Diagnostic
	withdrawn int
}

// guardBy puts a checkpoint before the folder, unless the guard has nothing to do.
func (o *output) guardBy(ctx context.Context, g *guard.Guard) {
	if !g.Idle() {
		o.held, o.checkpoint = true, &checkpoint{output: o, ctx: ctx, guard: g, save: g.Remember("site")}
	}
}

// begin withdraws what may no longer stand, and stops a build that its inputs already doom.
func (c *checkpoint) begin() error {
	if err := errors.Join(c.removePartials(), c.sweep(slices.Collect(maps.Keys(c.earlier)))); err != nil {
		return err
	}
	pictured, err := c.guard.ScreenPictures(c.ctx)
	problems := c.guard.SecretInputs()
	for _, paper := range pictured {
		problems = append(problems, c.guard.PictureProblem(paper))
		for _, check := range paper.Checks {
			err = errors.Join(err, c.withdraw(render.PictureFile(paper.PaperID, check)))
		}
	}
	if problems = append(problems, c.guard.CheckDrafts(c.ctx)...); err != nil || len(problems) == 0 {
		return err
	}
	// Naming the other inputs now saves a second failed build.
	problems = append(problems, c.guard.Trace(c.ctx, nil)...)
	schemas.SortDiagnostics(problems)
	return c.stop(slices.Compact(problems))
}

// removePartials deletes the half-written files of a build that was killed, which no manifest lists.
func (c *checkpoint) removePartials() error {
	return fs.WalkDir(os.DirFS(c.folder.Path(".")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasSuffix(name, folder.PartialSuffix) {
			return c.folder.Remove(name)
		}
		return nil // A folder that cannot be listed is not one that we wrote.
	})
}

// stop ends a build. The last site then also loses the texts that the passport withholds,
// every file that names a paper which is confidential or has been withdrawn, and those that may show another input that is.
func (c *checkpoint) stop(problems []schemas.Diagnostic) error {
	var err error
	gone := map[string]bool{}
	excerpted, _ := c.workspace.Folder().Read(excerptPages) // Without it, such a page goes too.
	for name := range c.earlier {
		id := render.PaperOf(name)
		if id != "" && (c.guard.Clear(id, nil) == guard.Nothing || len(c.guard.SecretPaper(id)) > 0) {
			gone[id] = true
		} else if c.isWithheldText(name) && !bytes.Contains(excerpted, []byte(c.folder.Hash(name))) {
			err = errors.Join(err, c.withdraw(name))
		}
	}
	noSettings, noSynthesis := c.guard.KeepsBack(paths.Settings), c.guard.KeepsBack(paths.Corpus)
	if noSettings || noSynthesis { // The site's title is on every page.
		err = errors.Join(err, c.withdrawIf(func(name string, _ []byte) bool {
			return noSettings || render.PaperOf(name) == "" && path.Ext(name) == ".html"
		}))
	}
	for id := range gone {
		err = errors.Join(err, c.withdrawIf(func(name string, data []byte) bool {
			return render.PaperOf(name) == id || render.IsSearchIndex(name) || render.PaperOf(name) == "" && namesPaper(data, id)
		}))
	}
	blocked := guard.Blocked(c.guard.Stop(problems))
	blocked.Withdrawn = c.withdrawn
	return errors.Join(blocked, err)
}

func (c *checkpoint) judge(name, sum string, read func() ([]byte, error)) error {
	problems, err := c.guard.CheckStored(c.ctx, name, sum, read)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, d := range problems {
		d.File = paths.Site + "/" + d.File
		c.problems = append(c.problems, d)
	}
	return err
}

// judgeUnlisted judges the files that stand from an earlier build, but that the manifest had lost and so were not swept.
func (c *checkpoint) judgeUnlisted() error {
	for name, hash := range c.current {
		if c.staged[name] != "" || c.earlier[name] {
			continue
		}
		c.earlier[name], c.marks[name] = true, []string{folder.Mark(hash)}
		before := len(c.problems)
		err := c.judge(name, c.folder.Hash(name), func() ([]byte, error) { return c.folder.Read(name) })
		if len(c.problems) > before {
			err = errors.Join(err, c.withdraw(name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pass stops the build unless every file has passed.
func (c *checkpoint) pass() error {
	if err := errors.Join(c.judgeUnlisted(), c.ctx.Err()); err != nil {
		return err
	}
	if len(c.problems) > 0 {
		return c.stop(c.guard.Trace(c.ctx, c.problems))
	}
	return nil
}

func (c *checkpoint) noteExcerpts() error {
	var excerpted []string
	for _, name := range slices.Sorted(maps.Keys(c.current)) {
		if c.isWithheldText(name) {
			excerpted = append(excerpted, c.folder.Hash(name))
		}
	}
	_, err := c.workspace.Folder().Write(excerptPages, []byte(strings.Join(excerpted, "\n")))
	return err
}
