package schemas

import "encoding/json"

// PaperMetadata is a line of data/lake/paper_metadata.jsonl: a paper that may be given a PDF.
type PaperMetadata struct {
	MetadataID      string          `json:"metadata_id"`
	SchemaVersion   string          `json:"schema_version"`
	CreatedAt       string          `json:"created_at"`
	UpdatedAt       string          `json:"updated_at"`
	SourceMetadata  SourceMetadata  `json:"source_metadata"`
	Discovery       Discovery       `json:"discovery"`
	DomainScreening DomainScreening `json:"domain_screening"`
}

// SourceMetadata is what a catalogue says of a paper.
type SourceMetadata struct {
	// Source is "library" for an entry of our catalogue, and SourcePaperID then its citekey.
	Source        string         `json:"source"`
	SourcePaperID OptionalString `json:"source_paper_id"`
	DOI           OptionalString `json:"doi"`
	Arxiv         OptionalString `json:"arxiv"`
	Title         string         `json:"title"`
	Year          OptionalInt    `json:"year"`
	CitationCount *int           `json:"citation_count"`
	PDFURL        OptionalString `json:"pdf_url"`
	Authors       []string       `json:"authors"`
}

// Discovery says which papers led to this one.
type Discovery struct {
	SeedPapers  []string `json:"seed_papers"`
	IsSeedPaper bool     `json:"is_seed_paper"`
}

// DomainScreening says whether the paper is wanted: "keep", "drop" or "uncertain".
type DomainScreening struct {
	Decision string         `json:"decision"`
	Model    OptionalString `json:"model"`
}

// PDFLink is a line of data/lake/paper_pdf_links.jsonl: a PDF that was given to a paper.
type PDFLink struct {
	MetadataID string `json:"metadata_id"`
	// PaperID is the SHA-256 of MetadataID, and the stem of ArtifactPDFPath. It is not the id that the paper has on the site.
	PaperID         string         `json:"paper_id"`
	DOI             OptionalString `json:"doi"`
	SourcePDFPath   string         `json:"source_pdf_path"`
	ArtifactPDFPath string         `json:"artifact_pdf_path"`
	LinkedAt        string         `json:"linked_at"`
	LinkMethod      string         `json:"link_method"`
}

// Document is a line of data/registry/documents.jsonl, which has one for each DOI.
type Document struct {
	SchemaVersion Version `json:"schema_version"`
	DocumentID    string  `json:"document_id"`
	DOI           string  `json:"doi"`
	BaseName      string  `json:"base_name"`
	UpdatedAt     string  `json:"updated_at"`
	// Paths has a file of the workspace for each role, such as "pdf".
	Paths       map[string]string `json:"paths"`
	StageStatus map[string]bool   `json:"stage_status"`
	// EvidenceRuns are another producer's, and are kept as they are.
	EvidenceRuns []json.RawMessage `json:"evidence_runs,omitempty"`
}

// Shelves say how the library's papers stand. They are never stored.
type Shelves struct {
	Batches []ShelfBatch
	// Papers are sorted by citekey.
	Papers []ShelfPaper
}

// ShelfBatch names a batch.
type ShelfBatch struct{ ID, Title string }

// ShelfPaper is a paper that the library lists.
type ShelfPaper struct {
	// Title is empty for a citekey that only a batch knows.
	Citekey, Title, DOI string
	Authors             []string
	Year                OptionalInt
	Batches             []string
	// Collections include the parents of those that hold it, each with its path from the top.
	Collections []string
	// PaperID is empty until the workspace has the paper.
	PaperID string
	// Attached is set when the catalogue names a PDF for it, which may be on another machine.
	Attached bool
}

// Bylines are the authors' names as a paper prints them.
func (e *CatalogueEntry) Bylines() (names []string) {
	for _, author := range e.Authors {
		names = append(names, author.Byline())
	}
	return names
}
