package site

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/render"
	"paperaudit/schemas"
	"paperaudit/site/guard"
)

// Revisit looks at the workspace's other sites after the one in out has been built, or refused. It builds again
// each that shows what the passport now keeps back, and returns those that have full texts although "none" is the rule.
func Revisit(ctx context.Context, ws *pipeline.Workspace, out string) (rebuilt, wider []string, err error) {
	g, _ := guard.Open(ws) // The build has reported rules that are damaged.
	if g == nil {
		return nil, nil, nil
	}
	dirs := []string{ws.Folder().Path(paths.Site)}
	for _, site := range writtenSites(ws) {
		dirs = append(dirs, site.provenAt(ws))
	}
	own := sync.OnceValue(func() manifest { // Most workspaces have no other site.
		built, _ := lastManifest(ws, out)
		return built
	})
	for _, dir := range dirs {
		if dir == "" || folder.Same(dir, cmp.Or(out, dirs[0])) {
			continue
		}
		last, _ := lastManifest(ws, dir) // Without one there is no site.
		isBarred := func(name string) bool {
			id := render.PaperOf(name)
			if !g.Restricts(id) || !ws.Stands(id) || g.Clear(id, nil) == guard.Nothing {
				return g.Restricts(id) && ws.Stands(id)
			}
			// A page of excerpts has the name of the full text, but is as in the site that was just built.
			if !render.IsFullText(name) || last.sources == schemas.SourcesNone || slices.Equal(last.marks[name], own().marks[name]) {
				return false
			}
			words, _ := ws.ReadWording(id)
			return last.sources == schemas.SourcesAll || words.Paper != nil && words.Paper.IsOpen()
		}
		if slices.ContainsFunc(last.files, isBarred) {
			if rebuildErr := withdrawFrom(ctx, ws, dir, true); guard.Blocked(rebuildErr) == nil {
				err = errors.Join(err, rebuildErr)
			}
			rebuilt = append(rebuilt, dir)
		} else if ws.RememberedSources() == schemas.SourcesNone && len(last.files) > 0 && last.sources != schemas.SourcesNone {
			wider = append(wider, dir)
		}
	}
	return rebuilt, wider, err
}
