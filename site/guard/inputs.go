package guard

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/schemas"
	"paperaudit/site/report"
)

// checkFiles judges those of the workspace's files that are there.
func (g *Guard) checkFiles(ctx context.Context, names ...string) (problems []schemas.Diagnostic) {
	if g.Idle() {
		return nil
	}
	for _, name := range names {
		if data, err := g.workspace.Folder().Read(name); err == nil {
			problems = append(problems, g.Check(ctx, name, data)...)
		}
	}
	return problems
}

// CheckDrafts judges the report's drafts and its ledger, from which the site's report is made.
func (g *Guard) CheckDrafts(ctx context.Context) []schemas.Diagnostic {
	if g.Idle() {
		return nil
	}
	names, _ := g.workspace.Folder().Walk(report.Drafts) // What cannot be listed cannot be published either.
	return g.checkFiles(ctx, append(slices.DeleteFunc(names, func(name string) bool { return !report.IsManuscript(name) }), schemas.ClaimLedgerFile)...)
}

// CheckInputs judges what people write and the site shows: settings, records, corrections, drafts, and the names of the papers' files.
func (g *Guard) CheckInputs(ctx context.Context) []schemas.Diagnostic {
	if !g.HasPolicy() {
		return nil
	}
	ids := g.workspace.IDs()
	problems := g.checkFiles(ctx, paths.Settings, paths.Corpus)
	for _, id := range ids {
		problems = append(problems, g.MaskAll(g.checkName(g.workspace.SourceFile(id)))...)
		problems = append(problems, g.checkFiles(ctx, paths.Record(id), paths.Corrections(id))...)
	}
	return append(problems, g.CheckDrafts(ctx)...)
}

// Trace puts before the problems of a site the inputs that they come from. Of the site's own, which repeat those, it then keeps a few.
func (g *Guard) Trace(ctx context.Context, problems []schemas.Diagnostic) []schemas.Diagnostic {
	const mostOutputs = 5
	inputs := g.CheckInputs(ctx)
	for _, id := range g.breachedPapers() {
		source := g.workspace.SourceFile(id)
		for _, d := range g.checkFiles(ctx, source) {
			if d.Rule == RuleTerm {
				d.Remedy = g.Mask("Withhold the paper's text with --sources none or the passport, withdraw it with `paperaudit remove " + id + "`, or add an exception.")
				inputs = append(inputs, d)
			}
		}
	}
	schemas.SortDiagnostics(inputs)
	schemas.SortDiagnostics(problems)
	problems = slices.CompactFunc(problems, func(a, b schemas.Diagnostic) bool { return a.File == b.File })
	problems = problems[:min(len(problems), mostOutputs)]
	for i := range problems {
		d := &problems[i]
		if d.Line, d.Column = 0, 0; d.Rule != RuleTerm {
			continue
		}
		if d.Remedy = "Mend the inputs above."; len(inputs) == 0 {
			d.Remedy = "No record or draft holds it, so look in the report's other files and the library. If it is the program's own wording, add that phrase to redline_exceptions."
		}
	}
	return append(slices.Compact(inputs), g.MaskAll(problems)...)
}

func (g *Guard) breachedPapers() []string {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	ids := map[string]bool{}
	for name := range g.breached {
		if _, inner, ofPaper := strings.Cut(name, "papers/"); ofPaper {
			ids[path.Dir(inner)] = true
		}
	}
	return slices.Sorted(maps.Keys(ids))
}

// MaskOf returns a function that blacks out the forbidden terms of the workspace in dir, which need not be open.
// The error is for a folder or a policy that cannot be read.
func MaskOf(dir string) (mask func(string) string, err error) {
	files, err := folder.Open(dir)
	if err != nil {
		return nil, err
	}
	rules, err := LoadPolicy(files)
	return Of(rules).Mask, errors.Join(err, files.Close())
}

// MaskDiagnostic blacks out the forbidden terms in a diagnostic. One that held any becomes an error, since the site would show it.
func (g *Guard) MaskDiagnostic(d schemas.Diagnostic) schemas.Diagnostic {
	masked := g.MaskAll([]schemas.Diagnostic{d})[0]
	if masked != d {
		masked.Severity = schemas.LevelError
	}
	return masked
}

// ScreenInputs holds the settings, records, corrections and drafts to the rules.
func (g *Guard) ScreenInputs(ctx context.Context) ([]schemas.Diagnostic, error) {
	save := g.Remember("inputs")
	problems := append(g.SecretInputs(), g.CheckInputs(ctx)...)
	return problems, save()
}
