package schemas

// Corpus is an analyst's synthesis across papers: json/_corpus.json.
type Corpus struct {
	SchemaVersion Version `json:"schema_version"`
	Analyst       Analyst `json:"analyst"`
	Title         string  `json:"title"`
	// Summary is Markdown.
	Summary       string          `json:"summary"`
	Findings      []CorpusFinding `json:"findings"`
	OpenQuestions []string        `json:"open_questions"`
}

// CorpusFinding is something that shows only across papers (F1, F2, …).
type CorpusFinding struct {
	ID    string            `json:"id"`
	Kind  CorpusFindingKind `json:"kind"`
	Title string            `json:"title"`
	// Description is Markdown.
	Description string           `json:"description"`
	Papers      []CorpusCitation `json:"papers"`
}

// CorpusCitation names the claims of one paper that a finding rests on.
type CorpusCitation struct {
	PaperID  string   `json:"paper_id"`
	ClaimIDs []string `json:"claim_ids"`
}

// CorpusFindingKind is how the papers of a finding stand to each other.
type CorpusFindingKind string

// The kinds of corpus finding.
const (
	CorpusAgreement    CorpusFindingKind = "agreement"
	CorpusDisagreement CorpusFindingKind = "disagreement"
	CorpusPattern      CorpusFindingKind = "pattern"
	CorpusGap          CorpusFindingKind = "gap"
)
