// Package paths names the files of a workspace.
package paths

import "paperaudit/internal/lists"

// The fixed names.
const (
	Settings     = "paperaudit.toml"
	Papers       = "pdf"
	Supplements  = "supplements"
	Texts        = "text"
	Records      = "json"
	Corpus       = Records + "/_corpus.json"
	Registry     = "data/registry/papers.json"
	Evidence     = "data/runtime/04-evidence"
	Status       = Evidence + "/processing_status.jsonl"
	Builds       = Evidence + "/builds"
	CurrentBuild = Builds + "/current.json"
	Cache        = ".cache"
	Lock         = Cache + "/lock"
	Serving      = Cache + "/serving"
	Hashes       = Cache + "/hashes"
	Stages       = Cache + "/stages"
)

// Fetched is a paper that came from Europe PMC.
func Fetched(pmcid string) string { return Papers + "/" + pmcid + ".xml" }

// Text is a paper's page-tagged text.
func Text(id string) string { return Texts + "/" + id + ".txt" }

// Record is a paper's audit record.
func Record(id string) string { return Records + "/" + id + ".json" }

// KeptRecord is a record that was replaced on request, named by the start of its hash.
func KeptRecord(id, sha256 string) string {
	return Records + "/_replaced/" + id + "." + sha256[:12] + ".json"
}

// Response is a model's answer to the request with this hash.
func Response(sha256 string) string { return "data/responses/" + sha256[:2] + "/" + sha256 + ".json" }

// Lookup is a catalogue's answer to the request whose address has this hash.
func Lookup(sha256 string) string { return "data/lookups/" + sha256[:2] + "/" + sha256 + ".json" }

// Processed is a paper's blocks.
func Processed(id string) string { return Of(id, ProcessedFile) }

// ReadFailure says why a paper's source could not be read.
func ReadFailure(id string) string { return Of(id, "unreadable.json") }

// Supplement is where a paper's supplement is in a snapshot, and may be in any workspace.
func Supplement(id, name string) string { return Supplements + "/" + id + "/" + name }

// SupplementText holds the blocks of a paper's supplements.
func SupplementText(id string) string { return Of(id, "supplements.json") }

// SupplementData holds the raw data in a paper's supplements.
func SupplementData(id string) string { return Of(id, "supplement_data.json") }

// Study holds what was understood of a paper.
func Study(id string) string { return Of(id, "study.json") }

// Checks holds our own checks of a paper.
func Checks(id string) string { return Of(id, "checks.json") }

// Quotes says where the quotes of a paper's record were found.
func Quotes(id string) string { return Of(id, "quotes.json") }

// Web holds what outside catalogues say of a paper and its references.
func Web(id string) string { return Of(id, "web.json") }

// Registrations is the folder of trials' entries in ClinicalTrials.gov.
const Registrations = "registrations"

// Registration is one entry, as the registry served it.
func Registration(number string) string { return Registrations + "/" + number + ".json" }

// Answers holds what a model read in a paper for a reviewer's questions.
func Answers(id string) string { return Of(id, "answers.json") }

// MapDecisions says which versions of a paper's experiment map were promoted or deprecated.
func MapDecisions(id string) string { return Of(id, "map_decisions.json") }

// Derived lists the files that only the stages write for a paper, apart from its blocks and its evidence.
func Derived(id string) []string {
	return []string{ReadFailure(id), Study(id), Checks(id), Quotes(id), Excerpts(id), Web(id), SupplementText(id), SupplementData(id)}
}

// The files of the evidence stages, within a paper's directory. A corpus build has the last two.
const (
	ProcessedFile       = "paper.processed.json"
	ManifestFile        = "evidence_manifest.json"
	ClassifierInputFile = "paper.classifier_input.json"
	ClassificationFile  = "paper.classification.json"
	SkippedFile         = "evidence_skipped.json"
	TrimmedFile         = "trimmed.json"
	MapFile             = "experiment_map.json"
	PacketsFile         = "experiment_packets.json"
	FindingsFile        = "canonical_evidence.json"
	BundleFile          = "general_evidence_artifacts.json"
	ExportFile          = "rag_export.json"
	// EarlierMaps is a directory of the maps that have been regenerated since.
	EarlierMaps = "experiment_maps"
)

// EvidenceFiles lists what the evidence stages may write for a paper.
func EvidenceFiles(id string) []string {
	return lists.Map([]string{
		ManifestFile, ClassifierInputFile, ClassificationFile, SkippedFile, TrimmedFile, MapFile, PacketsFile, FindingsFile, BundleFile, ExportFile,
	}, func(name string) string { return Of(id, name) })
}

// Of is a file in a paper's directory.
func Of(id, name string) string { return Evidence + "/" + id + "/" + name }

// OfBuild is a file of a corpus build.
func OfBuild(buildID, name string) string { return Builds + "/" + buildID + "/" + name }

// AllCorrections is the directory of people's corrections.
const AllCorrections = "corrections"

// Corrections is what people have changed in a paper's audit.
func Corrections(id string) string { return AllCorrections + "/" + id + ".json" }

// AllCitations is the directory of [Citations].
const AllCitations = "data/registry/citations"

// Citations says which of a paper's claims the synthesis means by each number.
func Citations(id string) string { return AllCitations + "/" + id + ".json" }

// The files of the intake contracts.
const (
	PaperMetadata = "data/lake/paper_metadata.jsonl"
	PDFLinks      = "data/lake/paper_pdf_links.jsonl"
	Documents     = "data/registry/documents.jsonl"
	// Waiting holds PDFs that are to be matched, and Promoted those that have been.
	Waiting  = "data/artifacts/intake/pdfs"
	Promoted = "data/artifacts/pdfs"
)

// The files of the library. The environment can move all but the catalogue.
const (
	Library   = "library"
	Catalogue = Library + "/catalogue.json"
	Staged    = Library + "/staged"
	Plans     = Library + "/plans"
)

// Conclusions holds the conclusions that a model has worded.
const Conclusions = Evidence + "/conclusions.json"

// Batches is a directory of a model's raw answers on a paper's structure.
func Batches(id string) string { return Of(id, "batches") }

// Snapshot describes the snapshot that a workspace was restored from.
const Snapshot = "data/registry/snapshot.json"

// Excerpts holds what is quoted of a paper, which stands in for its text.
func Excerpts(id string) string { return Of(id, "excerpts.json") }

// Site is the site's folder unless --out names another, and Manifest lists the files that were written to one.
const (
	Site     = "public"
	Manifest = ".paperaudit-files"
)
