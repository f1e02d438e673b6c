package schemas

import "strings"

// Catalogue is library/catalogue.json: what reference managers' exports say of each paper.
type Catalogue struct {
	SchemaVersion Version `json:"schema_version"`
	// Entries are sorted by citekey.
	Entries []CatalogueEntry `json:"entries"`
}

// CatalogueEntry is one work. Its text is plain Unicode, whatever markup the export had.
type CatalogueEntry struct {
	Citekey string `json:"citekey"`
	// KeyMade is set when the export had no key, or one that was taken.
	KeyMade bool `json:"key_made,omitempty"`
	// FormerKeys are the keys that the entry had before. They still name it.
	FormerKeys []string `json:"former_keys,omitempty"`
	// ItemKey is Zotero's own key for the item.
	ItemKey string `json:"item_key,omitempty"`
	// ItemType is one of Zotero's, such as "journalArticle", for every format.
	ItemType string `json:"item_type"`
	Title    string `json:"title"`
	// Authors are the editors, or other creators, of a work that has no author.
	Authors []Creator `json:"authors"`
	// MoreAuthors is set when the export ends its list with "and others".
	MoreAuthors bool        `json:"more_authors,omitempty"`
	Editors     []Creator   `json:"editors,omitempty"`
	Year        OptionalInt `json:"year"`
	// DOI is the export's, normalised. It may be a short one, such as "10/abc123".
	DOI string `json:"doi"`
	// LongDOI is what a short DOI stands for, where the export shows that.
	LongDOI  string   `json:"long_doi,omitempty"`
	Venue    string   `json:"venue"`
	Volume   string   `json:"volume,omitempty"`
	Pages    string   `json:"pages,omitempty"`
	URL      string   `json:"url,omitempty"`
	Abstract string   `json:"abstract"`
	Tags     []string `json:"tags"`
	// Collections are those that hold the entry itself.
	Collections []CollectionPath `json:"collections"`
	// Attachments are the entry's PDFs, in the export's order.
	Attachments []Attachment `json:"attachments"`
	// LinkedPDF is a PDF in the workspace that was matched to the entry. No import changes it.
	LinkedPDF string `json:"linked_pdf,omitempty"`
}

// RegisteredDOI is the DOI as a paper prints it: never a short one. It is "" when that is unknown.
func (e *CatalogueEntry) RegisteredDOI() string {
	if strings.HasPrefix(e.DOI, "10/") {
		return e.LongDOI
	}
	return e.DOI
}

// Creator is a person, or an organisation, which has only a Family.
type Creator struct {
	// Family includes particles such as "van".
	Family string `json:"family"`
	Given  string `json:"given,omitempty"`
	Suffix string `json:"suffix,omitempty"`
}

// Byline is the name as a paper prints it: "Ada van Dijk Jr.".
func (c Creator) Byline() string { return joinPresent(" ", c.Given, c.Family, c.Suffix) }

// Inverted is the name as a catalogue files it: "van Dijk, Ada, Jr.".
func (c Creator) Inverted() string { return joinPresent(", ", c.Family, c.Given, c.Suffix) }

func joinPresent(separator string, parts ...string) (joined string) {
	for _, part := range parts {
		if joined != "" && part != "" {
			joined += separator
		}
		joined += part
	}
	return joined
}

// CollectionPath names a collection's parents, outermost first, and then the collection. It is never empty.
type CollectionPath []string

// String joins the names with slashes.
func (p CollectionPath) String() string { return strings.Join(p, "/") }

// Attachment is a file that an export names. It may lie outside the workspace, or on another machine.
type Attachment struct {
	Path string `json:"path"`
	// Base is the folder in which Path is looked for: absolute, or relative to the workspace.
	Base string `json:"base"`
}

// LibraryPaper is a catalogue entry as listings give it.
type LibraryPaper struct {
	Citekey string `json:"citekey"`
	Title   string `json:"title"`
	// Authors and Editors are in the form of [Creator.Inverted].
	Authors  []string    `json:"authors"`
	Year     OptionalInt `json:"year"`
	DOI      string      `json:"doi"`
	LongDOI  string      `json:"long_doi,omitempty"`
	Editors  []string    `json:"editors"`
	Venue    string      `json:"venue"`
	URL      string      `json:"url"`
	ItemType string      `json:"item_type"`
	Abstract string      `json:"abstract"`
	Tags     []string    `json:"tags"`
	// Collections has the last name of each of CollectionPaths.
	Collections     []string         `json:"collections"`
	CollectionPaths []CollectionPath `json:"collection_paths"`
	// HasPDF says that the catalogue names a PDF, not that the file is there.
	HasPDF  bool     `json:"has_pdf"`
	PDFPath string   `json:"pdf_path"`
	Batches []string `json:"batches"`
	// Score is how well the paper suits the batch of [FilterSpec.SuggestFor], for the words in Matched.
	Score   float64  `json:"score,omitempty"`
	Matched []string `json:"matched,omitempty"`
}
