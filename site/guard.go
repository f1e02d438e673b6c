package site

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/pipeline"
	"paperaudit/render"
	"paperaudit/schemas"
	"paperaudit/site/diff/side"
	"paperaudit/site/guard"
)

// BlockedError is the error of whatever the IP policy or the materials passport has stopped. Its Diagnostics,
// whose files are relative to its Dir, name first the inputs to mend, and repeat no forbidden term.
// Withdrawn counts the files that were taken out of the last site.
type BlockedError = guard.BlockedError

// GuardRules documents the rules of the diagnostics in a [BlockedError].
func GuardRules() []schemas.RuleDoc { return guard.RuleDocs() }

// PolicyLeftOut reports whether the workspace was restored from a snapshot that was made under an IP policy, and has none itself.
func PolicyLeftOut(ws *pipeline.Workspace) bool { return guard.PolicyLeftOut(ws.Folder()) }

// MaskOf returns a function that blacks out the forbidden terms of the workspace in dir, which need not be open.
// The error is for a folder or a policy that cannot be read.
func MaskOf(dir string) (mask func(string) string, err error) {
	if _, err := os.Stat(dir); err != nil { // Opening would create it.
		return nil, err
	}
	files, err := folder.Create(dir)
	if err != nil {
		return nil, err
	}
	rules, err := guard.LoadPolicy(files)
	return guard.Of(rules).Mask, errors.Join(err, files.Close())
}

// Mask is [MaskOf] for the terms of the base as well as the workspace's.
func (b Base) Mask(ctx context.Context, ws *pipeline.Workspace) (func(string) string, error) {
	g, err := openGuard(ctx, ws, &b)
	if err != nil {
		return nil, err
	}
	return g.Mask, nil
}

// openGuard applies the base's rules as well as the workspace's, since the change under review may loosen or delete them.
func openGuard(ctx context.Context, ws *pipeline.Workspace, base *Base) (*guard.Guard, error) {
	if base == nil {
		return guard.Open(ws)
	}
	origin, err := base.find(ctx, ws)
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
	dir, err := os.MkdirTemp("", "paperaudit-")
	if err != nil {
		return guard.Rules{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := origin.CopyFiles(ctx, dir, schemas.IPPolicyFile, schemas.MaterialsPassportFile); err != nil {
		return guard.Rules{}, err
	}
	files, err := folder.Create(dir)
	if err != nil {
		return guard.Rules{}, err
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
func screenDiff(ctx context.Context, g *guard.Guard, changes *schemas.Diff, head *pipeline.Workspace) error {
	if g.Idle() {
		return nil
	}
	var problems []schemas.Diagnostic
	if head != nil {
		if g.Follow(head); changes.Corpus != nil { // The synthesis may speak of any paper.
			problems = g.SecretInputs()
		}
	}
	for _, paper := range changes.Papers {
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
	data, err := schemas.Encode(changes)
	if err != nil {
		return err
	}
	return g.Stop(append(g.CheckOutput(ctx, "diff.json", data), g.CheckOutput(ctx, "diff.md", render.DiffMarkdown(changes))...))
}

// Screening is what keeps a validation's output within the IP policy.
type Screening struct {
	// Problems are those of the inputs that a site would publish.
	Problems []schemas.Diagnostic
	guard    *guard.Guard
}

// Screen holds the settings, records, corrections and drafts to the workspace's rules, and to those of the base if there is one.
// A damaged policy is a [*BlockedError].
func Screen(ctx context.Context, ws *pipeline.Workspace, base *Base) (Screening, error) {
	g, err := openGuard(ctx, ws, base)
	if err != nil {
		return Screening{}, err
	}
	save := g.Remember("inputs")
	problems := append(g.SecretInputs(), g.CheckInputs(ctx)...)
	return Screening{problems, g}, save()
}

// Mask blacks out the forbidden terms in a text.
func (s Screening) Mask(text string) string { return s.guard.Mask(text) }

// MaskDiagnostic blacks them out in a diagnostic. One that held any becomes an error, since the site would show it.
func (s Screening) MaskDiagnostic(d schemas.Diagnostic) schemas.Diagnostic {
	masked := s.guard.MaskAll([]schemas.Diagnostic{d})[0]
	if masked != d {
		masked.Severity = schemas.LevelError
	}
	return masked
}
