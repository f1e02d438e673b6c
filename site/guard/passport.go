package guard

import (
	"cmp"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/pipeline/workspace/passport"
	"paperaudit/schemas"
)

// Restriction is the strictest that any of the passports puts on any of the named files of the workspace.
func (g *Guard) Restriction(names ...string) (strictest passport.Restriction) {
	for _, rules := range g.rules {
		strictest = max(strictest, rules.passport.On(names...))
	}
	return strictest
}

// Embeds reports whether the passport lets a file of the workspace be published. The policy itself never may.
func (g *Guard) Embeds(name string) bool {
	return g.Restriction(name) == passport.Unrestricted && name != schemas.IPPolicyFile
}

// barredFiles lists the files at hand that may not be embedded.
func (g *Guard) barredFiles() (names []string) {
	files := g.workspace.Folder()
	for _, rules := range g.rules {
		for name := range rules.passport {
			if files.Hash(name) != "" {
				names = append(names, name)
			} else if within, err := files.Walk(name); err == nil {
				names = append(names, within...)
			}
		}
	}
	for name, public := range g.workspace.PublicNames() {
		if g.Restriction(public) > passport.Unrestricted {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// hashBarred lets a copy under another name be known too.
func (g *Guard) hashBarred() {
	for _, name := range g.barredFiles() {
		g.barredContent[g.workspace.Folder().Hash(name)] = true
	}
	delete(g.barredContent, folder.Sum(nil))
	delete(g.barredContent, "")
}

func (g *Guard) barred(name string) schemas.Diagnostic {
	return problem(RulePassport, g.Mask(name), "this is, or holds a copy of, a material that may not be embedded",
		"Take it out, or change its entry in "+schemas.MaterialsPassportFile+".")
}

// Follow finds the papers of a workspace that the passports restrict, whatever their files are called today.
func (g *Guard) Follow(ws *pipeline.Workspace) {
	g.workspace, g.restricted = ws, map[string]passport.Restriction{}
	if g.Idle() {
		return
	}
	names := ws.Names()
	for _, rules := range g.rules {
		for id, restriction := range rules.passport.OnPapers(ws.Folder(), names) {
			g.restricted[id] = max(g.restricted[id], restriction)
		}
	}
}

// Restricts reports whether a passport keeps a paper's file and full text, or a supplement's, from being published.
func (g *Guard) Restricts(id string) bool {
	return max(g.restricted[id], g.onSupplements(id)) > passport.Unrestricted
}

// onSupplements is the strictest restriction on a paper's supplements, or on those with the given hashes.
func (g *Guard) onSupplements(id string, hashes ...string) (strictest passport.Restriction) {
	for _, file := range g.workspace.Supplements[id] {
		if len(hashes) > 0 && !slices.Contains(hashes, file.SHA256) {
			continue
		}
		if strictest = max(strictest, g.Restriction(file.File)); g.barredContent[file.SHA256] {
			strictest = max(strictest, passport.Unrestricted+1)
		}
	}
	return strictest
}

// SecretPaper returns the error for a paper whose audit, which quotes it, may not be published at all.
func (g *Guard) SecretPaper(id string) []schemas.Diagnostic {
	for _, file := range g.workspace.Supplements[id] {
		if g.Restriction(file.File) == passport.Secret {
			return g.MaskAll([]schemas.Diagnostic{problem(RulePassport, file.File, "the passport keeps this supplement back, and its paper's audit would quote it",
				"Move the file out of the workspace, or change its entry in "+schemas.MaterialsPassportFile+".")})
		}
	}
	name := paths.Record(id)
	if g.restricted[id] == passport.Secret {
		name = cmp.Or(g.workspace.SourceFile(id), name)
	} else if g.Embeds(name) {
		if name = paths.Corrections(id); g.Embeds(name) {
			return nil
		}
	}
	return g.MaskAll([]schemas.Diagnostic{problem(RulePassport, name, "the passport keeps this back, and the paper's audit would quote it",
		"Withdraw the paper with `paperaudit remove "+id+"`, or change its entry in "+schemas.MaterialsPassportFile+".")})
}

// KeepsBack reports whether the workspace has the file, and may not publish it.
func (g *Guard) KeepsBack(name string) bool {
	return !g.Embeds(name) && g.workspace.Folder().Exists(name)
}

// SecretInputs has an error for each thing that a workspace's site would show and the passport keeps back: a paper, the synthesis or the settings.
func (g *Guard) SecretInputs() (problems []schemas.Diagnostic) {
	if g.Idle() {
		return nil
	}
	for _, name := range []string{paths.Corpus, paths.Settings} {
		if g.KeepsBack(name) {
			problems = append(problems, problem(RulePassport, name, "the passport keeps this back, and the site would show it",
				"Move the file out of the workspace, or change its entry in "+schemas.MaterialsPassportFile+"."))
		}
	}
	ids := g.workspace.IDs()
	for _, id := range ids {
		problems = append(problems, g.SecretPaper(id)...)
	}
	return problems
}
