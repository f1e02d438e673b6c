package report

import (
	"path"
	"strings"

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

// PassportOf takes the stricter of two entries for one material. The file may be nil.
func PassportOf(file *schemas.MaterialsPassport) Passport {
	passport := Passport{}
	if file == nil {
		return passport
	}
	for _, entry := range file.Materials {
		// People also name a material from the workspace's root, and that slip must not publish it.
		id := strings.ReplaceAll(entry.MaterialID, `\`, "/")
		for _, name := range []string{InWorkspace(id), path.Clean(id)} {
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

// PaperNames are those by which a passport may know a paper: its file, with or without the folder, its text and its id.
func PaperNames(id, file string) []string {
	return []string{file, path.Base(file), "text/" + id + ".txt", id}
}

// CorrectionsFile holds a paper's corrections, relative to the workspace.
func CorrectionsFile(id string) string { return "corrections/" + id + ".json" }

// RecordFile is a paper's record, relative to the workspace.
func RecordFile(id string) string { return "json/" + id + ".json" }
