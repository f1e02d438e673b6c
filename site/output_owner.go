package site

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/render"
	"paperaudit/render/view"
)

// sitesFile lists the folders that the workspace has written a site to with --out.
const sitesFile = paths.Cache + "/sites"

// writtenSite is one of those. A site's own bytes cannot say whose it is, since they are the same from any clone.
type writtenSite struct {
	// Absolute still holds when the workspace moves, and Relative, which starts at the workspace, when both do.
	Absolute, Relative string
	// Proof is the [proofOf] the site when the workspace last wrote it.
	Proof string
}

// proofOf ties a site's manifest to the workspace's directory by what only the file system knows of them. It survives a move.
// A copy of the workspace does not have it, and whoever edits the list of sites from afar cannot work it out.
func proofOf(ws *pipeline.Workspace, site *folder.Folder) string {
	return folder.Sum([]byte(ws.Folder().Stamp(".") + " " + site.Stamp(paths.Manifest)))
}

// spareSitesFile is a second list in the user's cache, for when the workspace's is deleted.
func spareSitesFile(ws *pipeline.Workspace) (dir, name string, err error) {
	cache, cacheErr := os.UserCacheDir()
	workspace, err := filepath.Abs(ws.Folder().Path("."))
	return filepath.Join(cache, "paperaudit", "sites"), folder.Sum([]byte(workspace)), errors.Join(cacheErr, err)
}

// writtenSites passes over a list that is missing or damaged, as in any cache.
func writtenSites(ws *pipeline.Workspace) (sites []writtenSite) {
	var spare []writtenSite
	if data, err := ws.Folder().Read(sitesFile); err == nil {
		_ = json.Unmarshal(data, &sites)
	}
	if dir, name, err := spareSitesFile(ws); err == nil {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		_ = json.Unmarshal(data, &spare)
	}
	for _, site := range spare {
		if !slices.ContainsFunc(sites, func(s writtenSite) bool { return s.Absolute == site.Absolute }) {
			sites = append(sites, site)
		}
	}
	return sites
}

func saveSites(ws *pipeline.Workspace, sites []writtenSite) error {
	data, err := json.Marshal(sites)
	if err != nil {
		return err
	}
	// A user need not have a cache that can be written.
	if dir, name, err := spareSitesFile(ws); err == nil {
		if spare, err := folder.Create(dir); err == nil {
			_, _ = spare.Write(name, data)
			_ = spare.Close()
		}
	}
	_, err = ws.Folder().Write(sitesFile, data)
	return err
}

// remember adds the folder to the workspace's sites, so that a withdrawal can find it.
func (o *output) remember() error {
	if !o.elsewhere {
		return nil
	}
	workspace, workspaceErr := filepath.Abs(o.workspace.Folder().Path("."))
	absolute, err := filepath.Abs(o.folder.Path("."))
	if err = errors.Join(workspaceErr, err); err != nil {
		return err
	}
	relative, _ := filepath.Rel(workspace, absolute) // There is none to another drive.
	sites := slices.DeleteFunc(writtenSites(o.workspace), func(s writtenSite) bool { return s.Absolute == absolute || s.Relative == relative })
	return saveSites(o.workspace, append(sites, writtenSite{absolute, relative, proofOf(o.workspace, o.folder)}))
}

// refuseOthersSite lets a workspace write over the site that it wrote last, or over one that has only its papers, as a clone's does.
func (o *output) refuseOthersSite() error {
	proof := proofOf(o.workspace, o.folder)
	if slices.ContainsFunc(writtenSites(o.workspace), func(s writtenSite) bool { return s.Proof == proof }) {
		return nil
	}
	ids := map[string]bool{}
	for name := range o.earlier {
		if id := render.PaperOf(name); id != "" && !ids[id] && o.folder.Exists(name) {
			ids[id] = true
		}
	}
	unknown := slices.DeleteFunc(slices.Sorted(maps.Keys(ids)), func(id string) bool {
		record, _ := o.folder.Read(view.RecordFile(id)) // A paper that could not be read has none.
		return o.workspace.Knows(id, record)
	})
	if len(unknown) == 0 {
		return nil
	}
	return fmt.Errorf("%s holds another workspace's site, with papers that this one does not have: %s. "+
		"Name another folder with --out, or give `paperaudit render` --replace-site to delete their pages", o.folder.Path("."), wording.Some(unknown, maxNamed))
}
