package gate

import (
	"encoding/json"
	"path"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/pipeline/library/bibtex"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
	"paperaudit/site/guard"
	"paperaudit/site/report"
)

// subject is a report as the gates see it. Each file is read once.
type subject struct {
	withdrawn workspace.Mentions
	outcome
	files  *folder.Folder
	audits *report.Audits
	guard  *guard.Guard
	mode   schemas.ReportMode

	intent    jsonfile.File[schemas.Intent]
	route     jsonfile.File[schemas.Route]
	materials jsonfile.File[schemas.MaterialsManifest]
	figures   jsonfile.File[schemas.FiguresManifest]
	ledger    jsonfile.File[schemas.ClaimLedger]
	pool      jsonfile.File[schemas.CitationPool]
	captions  jsonfile.File[report.Captions]

	bibliography bibliography
	// manuscripts are the drafts, and then the exports.
	manuscripts []manuscript
}

type bibliography struct {
	found    bool
	entries  []bibtex.Key
	keys     map[string]bool
	problems []schemas.Diagnostic
}

func readSubject(files *folder.Folder) *subject {
	s := &subject{
		files: files, intent: load[schemas.Intent](files, schemas.IntentFile), route: load[schemas.Route](files, schemas.RouteFile),
		materials: load[schemas.MaterialsManifest](files, schemas.MaterialsManifestFile), figures: load[schemas.FiguresManifest](files, schemas.FiguresManifestFile),
		ledger: load[schemas.ClaimLedger](files, schemas.ClaimLedgerFile), pool: load[schemas.CitationPool](files, schemas.CitationPoolFile),
		captions: load[report.Captions](files, report.CaptionsFile), bibliography: readBibliography(files), manuscripts: readManuscripts(files),
	}
	s.mode = report.ModeOf(s.route.Valid())
	return s
}

// load makes a file that cannot be read a problem of the gate that needs it.
func load[T any](files *folder.Folder, name string) jsonfile.File[T] {
	file, err := report.Load[T](files, name)
	if err != nil {
		file.Problems = []schemas.Diagnostic{unreadable(files, name, err)}
	}
	return file
}

func unreadable(files *folder.Folder, name string, err error) schemas.Diagnostic {
	return schemas.Diagnostic{
		Severity: schemas.LevelError, Rule: "unreadable", File: name, Message: files.Describe(err),
		Remedy: "Put a readable copy there, saved as UTF-8.",
	}
}

func readBibliography(files *folder.Folder) bibliography {
	text, found, err := report.ReadText(files, report.Bibliography)
	b := bibliography{found: found, keys: map[string]bool{}}
	if b.entries, b.problems = bibtex.Keys(report.Bibliography, text); err != nil {
		b.problems = append(b.problems, unreadable(files, report.Bibliography, err))
	}
	for _, entry := range b.entries {
		b.keys[entry.Key] = true
	}
	return b
}

// isFile is false for a folder, and for a name that leads out of the workspace.
func (s *subject) isFile(name string) bool { return s.files.Hash(name) != "" }

// captioned has the ids of the figures that have a caption, without any "fig:".
func (s *subject) captioned() map[string]bool {
	ids := map[string]bool{}
	if s.captions.Value != nil {
		for _, caption := range s.captions.Value.Captions {
			ids[figureID(caption.FigureID)] = strings.TrimSpace(caption.Caption) != ""
		}
	}
	return ids
}

func figureID(label string) string { return strings.TrimPrefix(label, "fig:") }

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// wordsIn lists the keys and the strings of a planning file, whose shape is each tool's own.
func wordsIn(file jsonfile.File[json.RawMessage]) (words []string) {
	if file.Value == nil {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(string(*file.Value)))
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if word, isString := token.(string); isString {
			words = append(words, word)
		}
	}
	return words
}
