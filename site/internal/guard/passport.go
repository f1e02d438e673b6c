package guard

import (
	"maps"
	"path"
	"slices"
	"strings"

	"paperaudit/schemas"
	"paperaudit/site/internal/report"
)

// IsSecret reports whether not even a material's words may be quoted.
func IsSecret(entry schemas.PassportEntry) bool {
	return entry.Classification == schemas.ClassifiedConfidential || entry.RedactionRequired || entry.AllowedUse == schemas.MayRedactAndReference
}

// barredBy lists the materials that may not be embedded. Of two entries for one, the stricter counts.
func barredBy(passport *schemas.MaterialsPassport) map[string]schemas.PassportEntry {
	barred := map[string]schemas.PassportEntry{}
	if passport == nil {
		return barred
	}
	for _, entry := range passport.Materials {
		if entry.AllowedUse == schemas.MayEmbed && !IsSecret(entry) {
			continue
		}
		// People also name a paper from the workspace's root, and that slip must not publish it.
		id := strings.ReplaceAll(entry.MaterialID, `\`, "/")
		for _, name := range []string{report.InWorkspace(id), path.Clean(id)} {
			if earlier, listed := barred[name]; !listed || !IsSecret(earlier) {
				barred[name] = entry
			}
		}
	}
	return barred
}

// Bar returns the entry that keeps a file of the workspace, or a folder above it, from being embedded.
func (g *Guard) Bar(name string) (entry schemas.PassportEntry, barred bool) {
	for ; name != "." && name != "" && name != "/"; name = path.Dir(name) {
		for _, rules := range g.rules {
			if found, listed := rules.passport[name]; listed && !IsSecret(entry) {
				entry, barred = found, true
			}
		}
	}
	return entry, barred
}

// Embeds reports whether the passport lets a file of the workspace be published. The policy itself never may.
func (g *Guard) Embeds(name string) bool {
	_, barred := g.Bar(name)
	return !barred && name != schemas.IPPolicyFile
}

// barredFiles lists the files at hand that may not be embedded.
func (g *Guard) barredFiles() (names []string) {
	files := g.workspace.Folder()
	for _, rules := range g.rules {
		for name := range maps.Keys(rules.passport) {
			if files.Hash(name) != "" {
				names = append(names, name)
			} else if within, err := report.Walk(files, name); err == nil {
				names = append(names, within...)
			}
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
	delete(g.barredContent, sum(nil))
	delete(g.barredContent, "")
}

func (g *Guard) barred(name string) schemas.Diagnostic {
	return problem(RulePassport, g.Mask(name), "this is, or holds a copy of, a material that may not be embedded",
		"Take it out, or change its entry in "+schemas.MaterialsPassportFile+".")
}

// Withholds reports whether the passport keeps a paper's file and full text from being published.
func (g *Guard) Withholds(paper *schemas.Paper) bool {
	return g.WithholdsFile(paper.PaperID, paper.Source.File) || g.barredContent[paper.Source.SHA256]
}

// WithholdsFile is [Guard.Withholds] for a paper that is known by its id and its file.
func (g *Guard) WithholdsFile(id, source string) bool {
	return !g.Embeds(source) || !g.Embeds(textOf(id))
}

// SecretPaper returns the error for a paper whose audit, which quotes it, may not be published at all.
func (g *Guard) SecretPaper(id, source string) []schemas.Diagnostic {
	for _, name := range []string{source, textOf(id), recordOf(id)} {
		if entry, barred := g.Bar(name); IsSecret(entry) || barred && name == recordOf(id) {
			return g.MaskAll([]schemas.Diagnostic{problem(RulePassport, name, "the passport keeps this back, and the paper's audit would quote it",
				"Withdraw the paper with `paperaudit remove "+id+"`, or change its entry in "+schemas.MaterialsPassportFile+".")})
		}
	}
	return nil
}

func textOf(id string) string { return "text/" + id + ".txt" }

func recordOf(id string) string { return "json/" + id + ".json" }

// SecretPapers is [Guard.SecretPaper] for every paper of the workspace.
func (g *Guard) SecretPapers() (problems []schemas.Diagnostic) {
	if g.Idle() {
		return nil
	}
	ids, _ := g.workspace.Select() // It fails only for an id that it is given.
	for _, id := range ids {
		problems = append(problems, g.SecretPaper(id, g.workspace.SourceFile(id))...)
	}
	return problems
}
