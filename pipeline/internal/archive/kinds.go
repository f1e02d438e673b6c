// Package archive decides what a snapshot holds of each file of a workspace.
//
// One table gives every kind of file its treatment. A file of no known kind is
// left out, so that a new stage cannot leak a paper's text by being forgotten here.
package archive

import (
	"path"
	"strings"

	"paperaudit/pipeline/internal/intake"
	"paperaudit/pipeline/internal/paths"
)

// Treatment is what happens to a kind of file.
type Treatment int

// The treatments.
const (
	// Unknown is left out and named.
	Unknown Treatment = iota
	// Remade is left out unnamed, since the snapshot has its own or a command makes it again.
	Remade
	// Kept holds no more of a paper than the site quotes.
	Kept
	// Source is a paper's own file, wherever it lies. It goes with that paper's full text.
	Source
	// FullText is derived from a source, and goes with it.
	FullText
	// Record, Checks and Web lose the words of a withheld paper that its pages do not show.
	Record
	Checks
	Web
	// Screened may quote any paper, and is left out if it holds a passage that is withheld.
	Screened
	// ReplacedRecord loses a withheld paper's abstract, and is then screened.
	ReplacedRecord
	// Response is screened, unless it repeats a paper's whole text: then it needs all sources.
	Response
	// Catalogue loses the paths of this machine and, short of all sources, its abstracts. It is then screened.
	Catalogue
)

// In a pattern, anyID stands for the id of the paper that the file belongs to, and anyDepth for any folders.
const (
	anyID    = "{id}"
	anyDepth = "/**/"
)

func of(name string) string { return paths.Of(anyID, name) }

// kinds are tried in order. A staged batch only links to PDFs elsewhere.
var kinds = []struct {
	treatment Treatment
	patterns  []string
}{
	{Remade, []string{paths.Snapshot, paths.Staged + "/**/*", "report/final/**/*"}},
	{Kept, []string{
		paths.Settings, paths.Registry, paths.Corpus, paths.Status, paths.CurrentBuild, paths.Conclusions, paths.Corrections(anyID),
		paths.Citations(anyID), paths.Excerpts(anyID), paths.Quotes(anyID), paths.ReadFailure(anyID),
		of(paths.ManifestFile), of(paths.ClassificationFile), of(paths.SkippedFile), of(paths.MapFile), of(paths.EarlierMaps + "/*.json"),
		of(paths.FindingsFile), of(paths.BundleFile), of(paths.ExportFile),
	}},
	{FullText, []string{
		paths.Text(anyID), of("paper.processed*.json"), of(paths.ClassifierInputFile), of(paths.TrimmedFile), of(paths.PacketsFile), paths.Batches(anyID) + "/*",
	}},
	{Source, []string{"*.pdf", paths.Papers + "/**/*.pdf", "data/**/*.pdf", paths.Library + "/**/*.pdf", "report/**/*.pdf"}},
	{Record, []string{paths.Record(anyID)}},
	{Checks, []string{paths.Checks(anyID)}},
	{Web, []string{paths.Web(anyID)}},
	{ReplacedRecord, []string{paths.Records + "/_replaced/" + anyID + ".*.json"}},
	{Response, []string{"data/responses/*/*.json"}},
	{Catalogue, []string{
		"data/lookups/*/*.json", "data/lake/*.jsonl", "data/registry/*.jsonl", paths.Library + "/**/*.json", paths.Library + "/**/*.md",
		"generation_plan.md",
	}},
	{Screened, []string{
		paths.OfBuild("*", paths.BundleFile), paths.OfBuild("*", paths.ExportFile),
		"report/**/*.json", "report/**/*.jsonl", "report/**/*.md", "report/**/*.html", "report/**/*.txt", "report/**/*.csv", "report/**/*.svg",
		"report/**/*.tex", "report/**/*.bib", "report/figures/**/*.png", "report/figures/**/*.jpg", "report/figures/**/*.jpeg",
	}},
}

// Folders are those in a workspace's root that can hold a file of a known kind.
func Folders() []string {
	return []string{paths.AllCorrections, "data", paths.Records, paths.Library, paths.Papers, "report", paths.Texts}
}

// KindOf returns a file's treatment, and the id of its paper if its name tells.
func KindOf(name string) (treatment Treatment, id string) {
	for _, kind := range kinds {
		for _, pattern := range kind.patterns {
			if id, matches := match(pattern, name); matches {
				return kind.treatment, id
			}
		}
	}
	return Unknown, ""
}

func match(pattern, name string) (id string, matches bool) {
	name = strings.TrimSuffix(name, path.Ext(name)) + strings.ToLower(path.Ext(name))
	if folder, file, deep := strings.Cut(pattern, anyDepth); deep {
		matches, _ = path.Match(file, path.Base(name)) // The patterns are well formed.
		return "", matches && strings.HasPrefix(name, folder+"/")
	}
	if before, _, ofPaper := strings.Cut(pattern, anyID); ofPaper {
		id = strings.TrimPrefix(name, before)
		if id = id[:strings.IndexAny(id+"/", "./")]; id != intake.IDOf(id+".txt") {
			return "", false
		}
	}
	matches, _ = path.Match(strings.Replace(pattern, anyID, id, 1), name)
	return id, matches
}
