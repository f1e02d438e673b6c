package main

import "paperaudit/schemas"

// format is one kind of stored file. The table makes docs/reference/formats.md, and says what the frozen samples must cover.
type format struct {
	// path has a name in angle brackets, or a star, for each part that varies.
	path, content, writer string
	// schema is "" for a file that has none.
	schema string
	// versionKey is the field that states the version, or unstated.
	versionKey string
	// reader has commands, apart by semicolons. The last reads the file or would write over it, and so must refuse a newer version.
	reader string
}

const (
	stated   = "schema_version"
	unstated = ""
	// planReader chooses the one mode whose gates read the plans.
	planReader = "report route --mode research_paper; report gate"
)

// formatGroup is a section of the page. Its paths start at folder, and its samples at samples/folder.
type formatGroup struct {
	title, folder, samples, about string
	formats                       []format
}

func manifest(name, content, writer string) format {
	return format{name[len("report/"):], content, writer, schemas.ManifestSchemas()[name], stated, "report gate"}
}

var formatGroups = []formatGroup{
	{"Papers and audits", "", "workspace", "The papers themselves are in the workspace's root or in `pdf/`.", []format{
		{"paperaudit.toml", "[Settings](settings.md), all optional", "You", "", stated, "validate"},
		{"text/<id>.txt", "Page-tagged text", "`extract`", "", unstated, ""},
		{"json/<id>.json", "The [audit record](records.md)", "`analyse`, `import` or you", schemas.RecordSchema, stated, "build"},
		{"json/_corpus.json", "An optional synthesis across papers", "A model or you", schemas.CorpusSchema, stated, "validate"},
		{"json/_replaced/<id>.<hash>.json", "A protected record that was replaced on request", "`analyse --force`", schemas.RecordSchema, stated, ""},
		{"corrections/<id>.json", "[Corrections](../guide/correcting.md), and the authors' replies", "`correct`", schemas.CorrectionsSchema, stated, "correct mulch --reply Thanks. --by Someone"},
		{"data/registry/papers.json", "Which file is which paper, and which are withdrawn. Keep it under version control", "`extract`, `remove`", schemas.RegistrySchema, stated, "extract"},
		{"data/registry/citations/<id>.json", "Which claim the synthesis [means by each number](records.md#the-synthesis). Keep it under version control", "`analyse`, `import`, `validate`", schemas.CitedClaimsSchema, stated, "validate"},
		{"registrations/<number>.json", "A trial's entry, as version 2 of ClinicalTrials.gov's API serves it", "`webcheck` or you", "", unstated, ""},
		{"data/responses/*/<hash>.json", "What a model answered. Deleting it costs the request again", "`--analyst`", schemas.KeptResponseSchema, stated, ""},
		{"data/lookups/*/<hash>.json", "What a catalogue answered. Deleting it costs the request again", "`webcheck`", schemas.KeptLookupSchema, stated, ""},
	}},
	{"Blocks, checks and evidence", "data/runtime/04-evidence/", "workspace", "[Evidence](evidence.md) explains these files and their ids.", []format{
		{"<id>/paper.processed.json", "The paper's blocks", "`extract`, or another producer", schemas.PaperSchema, stated, "extract"},
		{"<id>/batches/batch_<number>.json", "A model's answer on the structure of one batch of text, for inspection", "`extract --analyst`", "", unstated, ""},
		{"<id>/unreadable.json", "Why the paper's file could not be read", "`extract`", schemas.ReadFailureSchema, stated, "extract"},
		{"<id>/supplements.json", "The blocks of its [supplements](workspace.md#supplements)", "`extract`", schemas.SupplementsSchema, stated, "extract"},
		{"<id>/supplement_data.json", "Their tables of raw data. It is never published", "`extract`", schemas.SupplementDataSchema, stated, "extract"},
		{"<id>/study.json", "[What was understood](../method/README.md#the-study) of the paper", "`analyse`, `validate`", schemas.StudySchema, stated, "validate"},
		{"<id>/checks.json", "The recomputed statistics", "`analyse`, `validate`", schemas.CheckResultsSchema, stated, "validate"},
		{"<id>/quotes.json", "Where the record's quotes were found", "`validate`", schemas.QuoteResultsSchema, stated, "validate"},
		{"<id>/excerpts.json", "What [stands in for the text](../guide/re-analysis.md#what-to-commit) where that may not be shared", "`validate`", schemas.ExcerptsSchema, stated, "validate"},
		{"<id>/web.json", "What [catalogues](../guide/webcheck.md) say of the paper and its references", "`webcheck`", schemas.WebResultsSchema, stated, "validate"},
		{"<id>/answers.json", "What a model [read for a question](../guide/systematic-review.md#ask)", "`ask`, `build --analyst`", schemas.ModelAnswersSchema, stated, "ask --exposure mulch --comparator soil --outcome backs"},
		{"<id>/paper.classifier_input.json", "The blocks without front and back matter", "`evidence`", schemas.BlockSetSchema, unstated, "evidence"},
		{"<id>/paper.classification.json", "What kind of paper it is", "`evidence` or you", schemas.ClassificationSchema, stated, "evidence"},
		{"<id>/evidence_skipped.json", "Why a paper gives no evidence", "`evidence`", schemas.EvidenceSkippedSchema, stated, "validate"},
		{"<id>/trimmed.json", "Methods, results, discussion and conclusion", "`evidence`", schemas.BlockSetSchema, unstated, "evidence"},
		{"<id>/experiment_map.json", "Those blocks grouped into scopes", "`evidence` or you", schemas.ExperimentMapSchema, stated, "evidence"},
		{"<id>/experiment_maps/<map id>.json", "A map that has been regenerated since", "`evidence`", schemas.ExperimentMapSchema, stated, ""},
		{"<id>/map_decisions.json", "Which maps were promoted or deprecated", "`maps`", schemas.MapDecisionsSchema, stated, "maps list"},
		{"<id>/experiment_packets.json", "Each scope with its blocks", "`evidence`", schemas.PacketsSchema, stated, "evidence"},
		{"<id>/canonical_evidence.json", "The findings", "`evidence` or you", schemas.FindingsSchema, stated, "evidence"},
		{"<id>/general_evidence_artifacts.json", "Registries, projections and groups, for this paper alone", "`evidence`", schemas.BundleSchema, stated, "evidence"},
		{"<id>/rag_export.json", "Its documents for retrieval", "`evidence`", schemas.RAGExportSchema, unstated, "evidence"},
		{"<id>/evidence_manifest.json", "Which of these files paperaudit wrote", "`evidence`", schemas.EvidenceManifestSchema, stated, "evidence"},
		{"<id>/.paperaudit-written", "Hashes of the derived files, by which an edit is noticed. `builds/` has one too", "Every stage", "", "# version", "extract"},
		{"builds/<build id>/general_evidence_artifacts.json", "The evidence of the whole corpus", "`evidence`", schemas.BundleSchema, stated, "validate"},
		{"builds/<build id>/rag_export.json", "Its documents for retrieval", "`evidence`", schemas.RAGExportSchema, unstated, "validate"},
		{"builds/current.json", "Names the current build", "`evidence`", schemas.CurrentBuildSchema, stated, "evidence"},
		{"conclusions.json", "Conclusions that a model has worded", "`evidence --analyst`", schemas.ConclusionsSchema, stated, "evidence"},
		{"processing_status.jsonl", "Whether each paper is `done` or `failed`", "`evidence`, or another producer", schemas.ProcessingStatusSchema, stated, "evidence"},
	}},
	{"Library", "", "workspace", "Variables can [move](settings.md#environment) the batches, queries, plans and staged PDFs. A linked PDF is kept in `data/artifacts/pdfs/`.", []format{
		{"library/catalogue.json", "What the exports say of each paper", "`library import`", schemas.CatalogueSchema, stated, "library list"},
		{"library/batch_assignments.json", "Which papers are in which batch", "`batch`", schemas.BatchAssignmentsSchema, "version", "batch notes R1_B1 Later."},
		{"library/saved_queries.json", "Filters by name", "`query`", schemas.SavedQueriesSchema, "version", "query delete tools"},
		{"library/generation_plan.md", "Titles and nodes of the batches", "You", "", unstated, ""},
		{"library/plans/<slug>_plan.json", "A batch's papers and nodes", "`batch plan`", schemas.BatchPlanSchema, unstated, "batch plan R1_B1"},
		{"library/staged/<slug>/.staged.json", "The PDFs beside it that staging made", "`batch stage`", schemas.StagedFilesSchema, stated, "batch stage R1_B1"},
		{"data/lake/paper_metadata.jsonl", "A record for each linked paper. Its version is spelt `\"v1\"`", "`library intake`, `build --batch`", schemas.PaperMetadataSchema, stated, "validate"},
		{"data/lake/paper_pdf_links.jsonl", "A line for each linked PDF", "The same", schemas.PDFLinkSchema, unstated, "validate"},
		{"data/registry/documents.jsonl", "A row for each DOI", "The same, and `evidence`", schemas.DocumentSchema, stated, "evidence"},
	}},
	{"Report", "report/", "workspace", "[The report](../guide/report.md) also has drafts, figures and references in Markdown, LaTeX, SVG and BibTeX. You may edit any of these files.", []format{
		manifest(schemas.IntentFile, "Audience, thesis and topics to avoid", "`report init`"),
		manifest(schemas.RouteFile, "The mode, and why", "`report init`, `report route`"),
		manifest(schemas.IPPolicyFile, "[What must not be published](../guide/publishing.md#keeping-secrets)", "You"),
		manifest(schemas.MaterialsManifestFile, "The files that the report draws on", "`report init`"),
		manifest(schemas.MaterialsPassportFile, "What may be done with each", "`report init`"),
		manifest(schemas.FiguresManifestFile, "The figures, made and planned", "`report init`"),
		manifest(schemas.ClaimLedgerFile, "The claims, and what each rests on", "`report init`"),
		{"planning/outline.json", "The sections", "`report init`", "", stated, planReader},
		{"planning/figure_plan.json", "The figures that the sections need", "`report init`", "", stated, planReader},
		{"planning/literature_plan.json", "The areas that citations must cover", "`report init`", "", stated, planReader},
		{"planning/results_inventory.json", "Counts over the audits", "`report init`", "", stated, planReader},
		manifest(schemas.CitationPoolFile, "The works that may be cited", "`report init`"),
		{"figures/captions.json", "Each figure's file and caption", "`report init`", "", stated, "report gate"},
		manifest(schemas.ScorecardFile, "The scores of the round that stands", "`report review` or you"),
		{"reviews/rounds/<round>/scorecard.json", "Those of each round, beside its drafts", "`report review`", schemas.ManifestSchemas()[schemas.ScorecardFile], stated, ""},
		{"reviews/history.json", "The rounds, and which were reverted", "`report review`", schemas.ReviewHistorySchema, stated, "report gate"},
		{"reviews/acknowledgements.json", "Sensitive metrics that are cleared", "`report acknowledge`", schemas.AcknowledgementsSchema, stated, "report gate"},
		{"generated.json", "Hashes of what paperaudit wrote here", "`report init`", schemas.GeneratedSchema, stated, "report init"},
	}},
	{"The site's data", "", "site", "These are in [the site's](site.md) folder, `public/` by default. The CSV files have the version of `data/index.json`; new columns go at the end.", []format{
		{"data/index.json", "The figures of each audited paper", "`render`", "", stated, ""},
		{"data/<table>.csv", "A row for each of the `papers`, `claims`, `issues` and `checks`, and of the findings in `evidence`", "`render`", "", unstated, ""},
		{"data/questions/<question>.csv", "The trials of [a question](../guide/systematic-review.md#go-on-in-r)", "`render`", "", unstated, ""},
		{"data/records/<id>.json", "The record as shown", "`render`", schemas.RecordSchema, stated, ""},
		{"papers/<id>/corrections.json", "Its corrections, each with the original value", "`render`", "", stated, ""},
		{".paperaudit-files", "Which files are the site's, and their hashes", "`render`", "", "# version", ""},
	}},
	{"Snapshots", "", "snapshot.zip", "A [snapshot](../guide/archiving.md) is a BagIt 1.0 bag with RO-Crate metadata. The files in it keep their own versions.", []format{
		{"data/workspace/data/registry/snapshot.json", "The snapshot's version, its choice of sources and what it left out. It stays in the restored workspace", "`snapshot create`", schemas.SnapshotSchema, stated, ""},
	}},
	{"Printed documents", "", "printed", "These go to standard output. The lists that other commands print as JSON state no version, and only ever gain fields.", []format{
		{"diff.json", "[How two audits differ](../guide/re-analysis.md)", "`diff --format json`", schemas.DiffSchema, stated, ""},
		{"gates.json", "What a report's [gates](gates.md) came to", "`report gate --format json`", schemas.GateResultsSchema, stated, ""},
	}},
}
