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
	SchemaVersion Version `json:"schema_version"`
	// Sources is "none" from the time that this is chosen, and "auto" once another choice has ended that.
	Sources Sources `json:"sources,omitempty"`
	// Recursive is the last choice of whether subfolders are read. It is nil if none has been made.
	Recursive *bool `json:"recursive,omitzero"`
	// StrictText is missing from a workspace of the first release, which guessed encodings, until that has been converted.
	StrictText bool            `json:"strict_text,omitempty"`
	Papers     []RegistryEntry `json:"papers"`
}

// RegistryEntry is one paper, as last seen.
type RegistryEntry struct {
	ID     string `json:"id"`
	File   string `json:"file"`
	SHA256 string `json:"sha256"`
	// DOI, Title and Authors are as read from the file, whatever the library says.
	DOI     string   `json:"doi"`
	Title   string   `json:"title"`
	Authors []string `json:"authors,omitempty"`
	// Sketch is that of the file's numbers; see [Header].
	Sketch string `json:"sketch,omitempty"`
	// HeaderOf is the hash of the file that they were read from, while another stands in its place unread.
	HeaderOf string `json:"header_of,omitempty"`
	// RecordSHA256 is that of the record that they were last taken from or held to, while there is nothing else of the paper.
	RecordSHA256 string `json:"record_sha256,omitempty"`
	// GuessedText is the hash of a file that the first release read by guessing its encoding, and that is still read so.
	GuessedText string `json:"guessed_text,omitempty"`
	// FormerFiles and FormerTitles are what the paper has been called, and may still be by a passport or a correction.
	FormerFiles  []string `json:"former_files,omitempty"`
	FormerTitles []string `json:"former_titles,omitempty"`
	// DuplicateOf is the id of the earlier paper of which this is another file or version.
	DuplicateOf string `json:"duplicate_of,omitempty"`
	// Citekey is that of the library's entry to which the file was linked.
	Citekey string `json:"citekey,omitempty"`
	// Copies are the hashes of other files that are the same paper.
	Copies []string `json:"copies,omitempty"`
	// Withdrawn keeps the paper out of every stage and of all that goes out, whichever file it comes back in.
	Withdrawn bool `json:"withdrawn,omitempty"`
}

// Header is what tells one paper from another, whichever file it came in. Any field may be empty.
type Header struct {
	DOI     string   `json:"doi"`
	Title   string   `json:"title"`
	Authors []string `json:"authors"`
	// Sketch has the lowest hashes of the phrases that hold a number, which outlast a new title and DOI. It gives none of them away.
	Sketch string `json:"sketch,omitempty"`
}

// Header is the entry's.
func (e RegistryEntry) Header() Header { return Header{e.DOI, e.Title, e.Authors, e.Sketch} }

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
