package diff

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/pipeline/workspace"
	"paperaudit/render/changes"
	"paperaudit/schemas"
	"paperaudit/site/diff/side"
	"paperaudit/site/guard"
)

// Guard applies the base's rules as well as the workspace's, since the change under review may loosen or delete them.
// Without a base it has the workspace's alone.
func (b *Base) Guard(ctx context.Context, ws *pipeline.Workspace) (*guard.Guard, error) {
	if b == nil {
		return guard.Open(ws)
	}
	origin, err := b.find(ctx, ws)
	if err != nil {
		return nil, err
	}
	own, err := guard.Load(ws.Folder())
	if err != nil {
		return nil, err
	}
	rules, err := baseRules(ctx, origin, own)
	if err != nil {
		return nil, err
	}
	return guard.Open(ws, rules)
}

// baseRules does without rules that are damaged if the head has a policy: a base must not fail the very change that mends it.
func baseRules(ctx context.Context, origin side.Origin, head guard.Rules) (guard.Rules, error) {
	rules, err := rulesOf(ctx, origin)
	if blocked := guard.Blocked(err); blocked != nil && (head.HasPolicy() || blocked.Diagnostics[0].File != schemas.IPPolicyFile) {
		return rules, nil
	}
	return rules, err
}

func rulesOf(ctx context.Context, origin side.Origin) (_ guard.Rules, err error) {
	scratch, err := folder.NewScratch()
	if err != nil {
		return guard.Rules{}, err
	}
	defer func() { err = errors.Join(err, scratch.Close()) }()
	if err := origin.CopyFiles(ctx, scratch.Dir, schemas.IPPolicyFile, schemas.MaterialsPassportFile, paths.Registry); err != nil {
		return guard.Rules{}, err
	}
	files, err := folder.Open(scratch.Dir)
	if err != nil {
		return guard.Rules{}, err
	}
	if err := workspace.ConvertText(files); err != nil {
		return guard.Rules{}, errors.Join(err, files.Close())
	}
	rules, err := guard.Load(files)
	if blocked := guard.Blocked(err); blocked != nil {
		blocked.Dir = cmp.Or(origin.Folder, origin.Label)
	}
	return rules, errors.Join(err, files.Close())
}

// diffGuard has the rules of both sides, and of the folder that the command is run in.
func diffGuard(ctx context.Context, before, after side.Origin, dir string) (*guard.Guard, error) {
	head, err := rulesOf(ctx, after)
	if err != nil {
		return nil, err
	}
	here, err := rulesOf(ctx, side.Origin{Label: dir, Folder: dir})
	if err != nil {
		return nil, err
	}
	base, err := baseRules(ctx, before, head)
	return guard.Of(here, head, base), err
}

// screenDiff judges a diff in both of its formats. Head may be nil.
func screenDiff(ctx context.Context, g *guard.Guard, diff *schemas.Diff, head *pipeline.Workspace) error {
	if g.Idle() {
		return nil
	}
	var problems []schemas.Diagnostic
	if head != nil {
		if g.Follow(head); diff.Corpus != nil { // The synthesis may speak of any paper.
			problems = g.SecretInputs()
		}
	}
	for _, paper := range diff.Papers {
		if head != nil && paper.HeadState != "" {
			problems = append(problems, g.SecretPaper(paper.ID)...)
		}
		data, err := schemas.Encode(&paper)
		if err != nil {
			return err
		}
		for _, d := range g.CheckOutput(ctx, "json/"+paper.ID+".json", data) {
			d.Line, d.Column, d.Message = 0, 0, "the changes to this record, old wording included, cannot be shown: "+d.Message
			problems = append(problems, d)
		}
	}
	if len(problems) > 0 {
		schemas.SortDiagnostics(problems)
		return g.Stop(slices.Compact(problems))
	}
	data, err := schemas.Encode(diff)
	if err != nil {
		return err
	}
	return g.Stop(append(g.CheckOutput(ctx, "diff.json", data), g.CheckOutput(ctx, "diff.md", changes.Markdown(diff))...))
}
