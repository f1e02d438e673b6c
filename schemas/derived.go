package schemas

// CheckResults are our own checks of one paper: checks.json. They have a file
// of their own so that a protected record is never edited to hold them.
type CheckResults struct {
	SchemaVersion Version `json:"schema_version"`
	PaperID       string  `json:"paper_id"`
	Checks        []Check `json:"checks"`
}

// QuoteResults say where each quote of a record was found: quotes.json.
type QuoteResults struct {
	SchemaVersion Version       `json:"schema_version"`
	PaperID       string        `json:"paper_id"`
	Quotes        []QuoteResult `json:"quotes"`
}

// QuoteResult is the anchor of one item's quote.
type QuoteResult struct {
	ID     string `json:"id"`
	Anchor Anchor `json:"anchor"`
}

// ReadFailure says why a source could not be read: unreadable.json.
type ReadFailure struct {
	SchemaVersion Version `json:"schema_version"`
	PaperID       string  `json:"paper_id"`
	File          string  `json:"file"`
	SHA256        string  `json:"sha256"`
	Cause         string  `json:"cause"`
	Remedy        string  `json:"remedy"`
}

// Registry remembers which file is which paper, so that a paper keeps the id
// it first got: data/registry/papers.json.
type Registry struct {
	SchemaVersion Version         `json:"schema_version"`
	Papers        []RegistryEntry `json:"papers"`
}

// RegistryEntry is one paper, as last seen.
type RegistryEntry struct {
	ID     string `json:"id"`
	File   string `json:"file"`
	SHA256 string `json:"sha256"`
	// DOI and Title are as read from the file, whatever the library says.
	DOI   string `json:"doi"`
	Title string `json:"title"`
	// Citekey is that of the library's entry to which the file was linked.
	Citekey string `json:"citekey,omitempty"`
	// Copies are the hashes of other files that are the same paper.
	Copies []string `json:"copies,omitempty"`
	// Withdrawn keeps the paper out of every stage although its files are still there.
	Withdrawn bool `json:"withdrawn,omitempty"`
}

// KeptResponse is a model's answer, kept under the hash of its request so that it is paid for once.
type KeptResponse struct {
	SchemaVersion Version `json:"schema_version"`
	Vendor        string  `json:"vendor"`
	Model         string  `json:"model"`
	Step          string  `json:"step"`
	InputTokens   int     `json:"input_tokens"`
	OutputTokens  int     `json:"output_tokens"`
	Text          string  `json:"text"`
}
