package paths

// The files of the intake contracts.
const (
	PaperMetadata = "data/lake/paper_metadata.jsonl"
	PDFLinks      = "data/lake/paper_pdf_links.jsonl"
	Documents     = "data/registry/documents.jsonl"
	// Waiting holds PDFs that are to be matched, and Promoted those that have been.
	Waiting  = "data/artifacts/intake/pdfs"
	Promoted = "data/artifacts/pdfs"
)
