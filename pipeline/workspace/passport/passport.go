// Package passport says how far the materials passport keeps a file or a paper back.
package passport

import (
	"cmp"
	"maps"
	"path"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

// Restriction is how far the passport keeps a material back. Each value includes those before it.
type Restriction int

// The restrictions.
const (
	Unrestricted Restriction = iota
	// NotEmbedded may still be quoted.
	NotEmbedded
	// NotQuoted may be referred to, but the report's draft does not name it.
	NotQuoted
	// Secret must not have its words published at all.
	Secret
)

func restrictionOf(entry schemas.PassportEntry) Restriction {
	switch {
	case entry.Classification == schemas.ClassifiedConfidential || entry.RedactionRequired || entry.AllowedUse == schemas.MayRedactAndReference:
		return Secret
	case entry.AllowedUse == schemas.MayEmbed:
		return Unrestricted
	case entry.AllowedUse == schemas.MayCite:
		return NotEmbedded
	default:
		return NotQuoted
	}
}

// Passport has the restricted materials, by their names in the workspace.
type Passport map[string]Restriction

// Of takes the stricter of two entries for one material. The file may be nil.
func Of(file *schemas.MaterialsPassport) Passport {
	passport := Passport{}
	if file == nil {
		return passport
	}
	for _, entry := range file.Materials {
		// People also name a material from the workspace's root, and that slip must not publish it.
		id := strings.ReplaceAll(entry.MaterialID, `\`, "/")
		for _, name := range []string{path.Join("report", id), path.Clean(id)} {
			if restriction := restrictionOf(entry); restriction > passport[name] {
				passport[name] = restriction
			}
		}
	}
	return passport
}

// On returns the strictest restriction on any of the named files, or on a folder above one.
func (p Passport) On(names ...string) (strictest Restriction) {
	for _, name := range names {
		for ; name != "." && name != "" && name != "/"; name = path.Dir(name) {
			strictest = max(strictest, p[name])
		}
	}
	return strictest
}

// OnPapers returns the restriction on each paper that has one, given [workspace.Contents.Names].
// An entry for a file holds for the paper that is in it or, if it is gone, that took its id from it.
func (p Passport) OnPapers(files *folder.Folder, papers map[string][]string) map[string]Restriction {
	restricted, widened := map[string]Restriction{}, maps.Clone(p)
	for name, restriction := range p {
		if alias := cmp.Or(files.Hash(name), workspace.IDOfPaper(name)); alias != "" {
			widened[alias] = max(widened[alias], restriction)
		}
	}
	for id, names := range papers {
		if restriction := widened.On(names...); restriction > Unrestricted {
			restricted[id] = restriction
		}
	}
	return restricted
}

// KeptBack has the papers of a workspace that its own passport restricts in any way. A damaged passport is for the guard, which then lets nothing out.
func KeptBack(c *workspace.Contents) map[string]bool {
	file, _ := jsonfile.Load[schemas.MaterialsPassport](c.Folder(), schemas.MaterialsPassportFile)
	p, kept := Of(file), map[string]bool{}
	if len(p) == 0 {
		return kept
	}
	restricted := p.OnPapers(c.Folder(), c.Names())
	for _, id := range c.IDs() {
		kept[id] = max(restricted[id], p.On(paths.Record(id), paths.Corrections(id))) > Unrestricted
		for _, supplement := range c.Supplements[id] {
			kept[id] = kept[id] || p.On(supplement.File) == Secret
		}
	}
	return kept
}
