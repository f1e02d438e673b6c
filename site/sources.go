package site

import (
	"cmp"
	"os"
	"path/filepath"

	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/guard"
)

// choose settles whose full text goes out, and keeps "none" in force until a flag says otherwise.
// Where the workspace remembers nothing, the site in out may: it was built before, or elsewhere.
func choose(ws *pipeline.Workspace, g *guard.Guard, flag schemas.Sources, out string) (schemas.Sources, error) {
	last, _ := lastManifest(ws, out) // A folder that cannot be read fails the build.
	wasNone := cmp.Or(ws.RememberedSources(), last.sources) == schemas.SourcesNone
	choice := schemas.SourcesAuto
	switch {
	case flag != "":
		choice = flag
	case wasNone:
		choice = schemas.SourcesNone
	case ws.RestoredWhole():
		choice = schemas.SourcesAll
	}
	applied := g.Choose(choice)
	if wasNone || applied == schemas.SourcesNone {
		return applied, ws.RememberSources(choice)
	}
	return applied, nil
}

// chooseOnce is [choose] for what is no site. Its flag can make "none" the rule, and never ends that:
// a backup with every paper in it must not put them on the site.
func chooseOnce(ws *pipeline.Workspace, g *guard.Guard, flag schemas.Sources) (schemas.Sources, error) {
	if flag != "" && flag != schemas.SourcesNone {
		return g.Choose(flag), nil
	}
	return choose(ws, g, flag, "")
}

func lastManifest(ws *pipeline.Workspace, out string) (manifest, error) {
	data, err := os.ReadFile(filepath.Join(cmp.Or(out, ws.Folder().Path(defaultFolder)), manifestFile))
	return parseManifest(data), err
}
