package schemas

import (
	"embed"
	"io/fs"
)

//go:embed *.schema.json
var files embed.FS

// Files holds the JSON Schemas, under the names below. They refer to each other by file name.
func Files() fs.FS { return files }

// The file names of the schemas. That of a JSONL file describes one line. [ManifestSchemas] names those of a report's manifests.
const (
	RecordSchema       = "record.schema.json"
	CorpusSchema       = "corpus.schema.json"
	PaperSchema        = "paper.schema.json"
	CheckResultsSchema = "checks.schema.json"
	StudySchema        = "study.schema.json"
	QuoteResultsSchema = "quotes.schema.json"
	ReadFailureSchema  = "unreadable.schema.json"
	KeptResponseSchema = "response.schema.json"
	RegistrySchema     = "registry.schema.json"
	WebResultsSchema   = "web.schema.json"
	KeptLookupSchema   = "lookup.schema.json"
	CorrectionsSchema  = "corrections.schema.json"
	CitedClaimsSchema  = "citations.schema.json"
	ModelAnswersSchema = "answers.schema.json"
	ExcerptsSchema     = "excerpts.schema.json"
	SnapshotSchema     = "snapshot.schema.json"
	DiffSchema         = "diff.schema.json"

	SupplementsSchema    = "supplements.schema.json"
	SupplementDataSchema = "supplement-data.schema.json"

	PaperMetadataSchema = "paper-metadata.schema.json"
	PDFLinkSchema       = "pdf-link.schema.json"
	DocumentSchema      = "document.schema.json"

	BlockSetSchema         = "block-set.schema.json"
	ClassificationSchema   = "classification.schema.json"
	EvidenceSkippedSchema  = "evidence-skipped.schema.json"
	ExperimentMapSchema    = "experiment-map.schema.json"
	MapDecisionsSchema     = "map-decisions.schema.json"
	PacketsSchema          = "experiment-packets.schema.json"
	FindingsSchema         = "canonical-evidence.schema.json"
	BundleSchema           = "general-evidence.schema.json"
	RAGExportSchema        = "rag-export.schema.json"
	ConclusionsSchema      = "conclusions.schema.json"
	CurrentBuildSchema     = "current-build.schema.json"
	EvidenceManifestSchema = "evidence-manifest.schema.json"
	ProcessingStatusSchema = "processing-status.schema.json"

	CatalogueSchema        = "catalogue.schema.json"
	BatchAssignmentsSchema = "batch-assignments.schema.json"
	SavedQueriesSchema     = "saved-queries.schema.json"
	BatchPlanSchema        = "batch-plan.schema.json"
	StagedFilesSchema      = "staged.schema.json"

	GeneratedSchema        = "generated.schema.json"
	GateResultsSchema      = "gates.schema.json"
	AcknowledgementsSchema = "acknowledgements.schema.json"
	ReviewHistorySchema    = "review-history.schema.json"
)
