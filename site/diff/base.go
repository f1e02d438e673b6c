package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"paperaudit/internal/lists"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/diff/side"
)

// Base names a state of a workspace to compare with.
type Base struct {
	// Name is the path of a workspace or a snapshot, or a git revision: REV, or REV:FOLDER with the folder given from the repository's root.
	Name string
	// Dir is where a relative path starts.
	Dir string
	// Sources is the choice that a build was given, for both sides. Without one, each side has its own.
	Sources schemas.Sources
	// Options say how its papers are read.
	Options pipeline.Options
}

// Between says how the audits of head differ from those of base. Head is named as the base is. Neither is written to.
// A revision stands for the workspace's folder as it was then: that of head if head is a folder in a repository, and otherwise base.Dir.
// A diff that the IP policy or the passport of either side forbids is a [*BlockedError].
func Between(ctx context.Context, base *Base, head string) (_ *schemas.Diff, err error) {
	after, err := side.Find(ctx, head, base.Dir, base.Dir)
	if err != nil {
		return nil, err
	}
	home := base.Dir
	if after.Folder != "" && side.InRepository(ctx, after.Folder) {
		home = after.Folder
	}
	before, err := side.Find(ctx, base.Name, base.Dir, home)
	if err != nil {
		return nil, err
	}
	g, err := diffGuard(ctx, before, after, cmp.Or(base.Dir, "."))
	if err != nil {
		return nil, err
	}
	copied, err := side.Open(ctx, after, side.Options{Pipeline: base.Options, Lender: before.Folder})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, copied.Close()) }()
	if err := copied.Complete(ctx); err != nil {
		return nil, err
	}
	changes, err := base.compare(ctx, before, copied.Workspace, copied.Dir)
	if err != nil {
		return nil, err
	}
	if changes.Head = after.Label; copied.Workspace == nil {
		if len(changes.Papers) == 0 {
			return nil, fmt.Errorf("neither %s nor %s has papers in %s; name the workspace's folder with -C", base.Name, head, home)
		}
		changes.Notes = append(changes.Notes, "The head has no papers.")
	}
	if err := screenDiff(ctx, g, changes, copied.Workspace); err != nil {
		return nil, err
	}
	return changes, nil
}

// Changes is [Between] for the site of an open workspace as it stands.
func Changes(ctx context.Context, ws *pipeline.Workspace, base *Base) (*schemas.Diff, error) {
	before, err := base.find(ctx, ws)
	if err != nil {
		return nil, err
	}
	changes, err := base.compare(ctx, before, ws, ws.Folder().Path("."))
	if err == nil {
		ForSite(changes, ws.Withdrawn())
	}
	return changes, err
}

// KnownProblems returns the [Fingerprints] of the problems that the workspace had in its base.
func KnownProblems(ctx context.Context, ws *pipeline.Workspace, base *Base) (known map[string]bool, err error) {
	origin, err := base.find(ctx, ws)
	if err != nil {
		return nil, err
	}
	copied, err := base.open(ctx, origin, ws.Folder().Path("."))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, copied.Close()) }()
	if copied.Workspace == nil {
		return nil, nil
	}
	validation, err := copied.Workspace.Validate(ctx)
	return lists.Set(Fingerprints(copied.Workspace.Folder(), validation.Diagnostics)), err
}

func (b *Base) find(ctx context.Context, ws *pipeline.Workspace) (side.Origin, error) {
	return side.Find(ctx, b.Name, b.Dir, ws.Folder().Path("."))
}

func (b *Base) open(ctx context.Context, origin side.Origin, lender string) (*side.Side, error) {
	return side.Open(ctx, origin, side.Options{Pipeline: b.Options, Lender: lender, Forgiving: true})
}

// compare opens the base, borrowing from the head's folder.
func (b *Base) compare(ctx context.Context, origin side.Origin, head *pipeline.Workspace, headDir string) (_ *schemas.Diff, err error) {
	after, err := read(ctx, head, b.Sources) // It comes first, so that the base can borrow its work.
	if err != nil {
		return nil, err
	}
	copied, err := b.open(ctx, origin, headDir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, copied.Close()) }()
	if err := copied.Complete(ctx); err != nil {
		return nil, err
	}
	before, err := read(ctx, copied.Workspace, b.Sources)
	if err != nil {
		return nil, err
	}
	changes, err := compareStates(ctx, before, after)
	if err != nil {
		return nil, err
	}
	if changes.Base = origin.Label; copied.Workspace == nil {
		changes.Notes = append(changes.Notes, "The base has no papers, so every paper is new.")
	}
	if copied.SettingsIgnored {
		changes.Notes = append(changes.Notes, "The base's settings could not be read, and were left out.")
	}
	return changes, nil
}
