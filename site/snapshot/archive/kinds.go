// Package archive decides what a snapshot holds of each file of a workspace.
//
// One table gives every kind of file its treatment. A file of no known kind is
// left out, so that a new stage cannot leak a paper's text by being forgotten here.
package archive

import (
	"path"
	"strings"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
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
	// Source is a paper's own file. It goes with that paper's full text.
	Source
	// Figure is a PDF of the report's, which cannot be screened and so needs all sources.
	Figure
	// Material was supplied for the report. It is screened, if the passport has an entry for it.
	Material
	// Listing has an item for each paper, and loses those of the papers that are withdrawn.
	Listing
	// FullText is derived from a source, and goes with it.
	FullText
	// Supplements is FullText that loses the words of the supplements that are withheld.
	Supplements
	// Record, Citations, Checks, Web and Evidence lose the words of a withheld paper that its pages do not show.
	Record
	Citations
	Checks
	Web
	Evidence
	// Screened may quote any paper, and is left out if it holds a passage that is withheld.
	Screened
	// Answers are a model's, and are screened.
	Answers
	// ReplacedRecord loses a withheld paper's abstract, and is then screened.
	ReplacedRecord
	// Response is screened, unless it repeats a paper's whole text: then it needs all sources.
	Response
	// Lookup loses its abstracts, short of all sources. It is then screened.
	Lookup
	// Registration is public, but shows which trials were looked at. It goes in with a paper that it was compared with.
	Registration
	// Library is private. On request it goes in as a Lookup does, without the paths of this machine.
	Library
)

// QuotesRows is true of an analyst's work that no page shows as it is. One hidden row of a table keeps such a file out.
func (t Treatment) QuotesRows() bool { return t == Answers || t == ReplacedRecord || t == Response }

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
	{Remade, []string{paths.Snapshot, paths.Staged + "/**/*", "report/final/**/*", paths.SupplementData(anyID)}},
	{Listing, []string{paths.Registry, paths.Conclusions, schemas.MaterialsPassportFile, schemas.MaterialsManifestFile}},
	{Kept, []string{
		paths.Settings, paths.Corpus, paths.Status, paths.CurrentBuild, paths.Corrections(anyID),
		paths.MapDecisions(anyID), paths.Quotes(anyID), paths.ReadFailure(anyID),
		of(paths.SkippedFile), of(paths.MapFile), of(paths.EarlierMaps + "/*.json"), of(paths.BundleFile), of(paths.ExportFile),
	}},
	{Evidence, []string{of(paths.ClassificationFile), of(paths.FindingsFile), of(paths.ManifestFile), paths.Excerpts(anyID)}},
	{FullText, []string{
		paths.Text(anyID), of("paper.processed*.json"), of(paths.ClassifierInputFile), of(paths.TrimmedFile), of(paths.PacketsFile), paths.Batches(anyID) + "/*",
		paths.Study(anyID),
	}},
	{Supplements, []string{paths.SupplementText(anyID)}},
	{Source, []string{paths.Promoted + "/*.pdf"}},
	{Figure, []string{"report/figures/**/*.pdf"}},
	{Record, []string{paths.Record(anyID)}},
	{Citations, []string{paths.Citations(anyID)}},
	{Checks, []string{paths.Checks(anyID)}},
	{Web, []string{paths.Web(anyID)}},
	{ReplacedRecord, []string{paths.Records + "/_replaced/" + anyID + ".*.json"}},
	{Answers, []string{paths.Answers(anyID)}},
	{Response, []string{"data/responses/*/*.json"}},
	{Lookup, []string{"data/lookups/*/*.json"}},
	{Registration, []string{paths.Registration("NCT*")}},
	{Library, []string{"data/lake/*.jsonl", paths.Documents, paths.Library + "/**/*.json", paths.Library + "/**/*.md", "generation_plan.md"}},
	{Material, textsIn("inputs/raw_materials")},
	{Screened, textsIn("planning", "citations", "figures", "tables", "drafts", "reviews", "exports", "replaced")},
	{Screened, []string{
		paths.OfBuild("*", paths.BundleFile), paths.OfBuild("*", paths.ExportFile),
		schemas.IntentFile, schemas.RouteFile, schemas.IPPolicyFile, schemas.FiguresManifestFile, "report/generated.json",
		"report/inputs/idea.md", "report/inputs/experimental_log.md", "report/inputs/venue_profile.md",
		"report/figures/**/*.png", "report/figures/**/*.jpg", "report/figures/**/*.jpeg",
	}},
}

// textsIn matches the text files in some of the report's folders.
func textsIn(folders ...string) (patterns []string) {
	for _, folder := range folders {
		for _, extension := range []string{"json", "jsonl", "md", "html", "txt", "csv", "svg", "tex", "bib"} {
			patterns = append(patterns, "report/"+folder+anyDepth+"*."+extension)
		}
	}
	return patterns
}

// Folders are those in a workspace's root that can hold a file of a known kind.
func Folders() []string {
	return []string{paths.AllCorrections, "data", paths.Records, paths.Library, paths.Papers, paths.Registrations, "report", paths.Supplements, paths.Texts}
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
