package site

import (
	"cmp"
	"os"
	"path/filepath"

	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/guard"
)

// choose settles whose full text goes out, and keeps "none" in force until a flag says otherwise.
// Where the workspace remembers nothing, the site in out may: it was built before, or elsewhere.
func choose(ws *pipeline.Workspace, g *guard.Guard, flag schemas.Sources, out string, isSite bool) error {
	last, _ := os.ReadFile(manifestIn(ws, out)) // A folder that cannot be read fails the build.
	wasNone := cmp.Or(ws.RememberedSources(), sourcesIn(last)) == schemas.SourcesNone
	choice := schemas.SourcesAuto
	switch {
	case flag != "":
		choice = flag
	case wasNone:
		choice = schemas.SourcesNone
	case isSite && ws.RestoredWhole():
		choice = schemas.SourcesAll
	}
	if g.Choose(choice); wasNone || g.Sources() == schemas.SourcesNone {
		return ws.RememberSources(choice)
	}
	return nil
}

// GuardOnce returns the guard for what is no site. Its flag can make "none" the rule, and never ends that:
// a backup with every paper in it must not put them on the site.
func GuardOnce(ws *pipeline.Workspace, flag schemas.Sources) (*guard.Guard, error) {
	g, err := guard.Open(ws)
	switch {
	case err != nil:
	case flag == "" || flag == schemas.SourcesNone:
		err = choose(ws, g, flag, "", false)
	default:
		g.Choose(flag)
	}
	return g, err
}

func manifestIn(ws *pipeline.Workspace, out string) string {
	return filepath.Join(cmp.Or(out, ws.Folder().Path(paths.Site)), paths.Manifest)
}

func lastManifest(ws *pipeline.Workspace, out string) (manifest, error) {
	data, err := os.ReadFile(manifestIn(ws, out))
	return parseManifest(data), err
}
