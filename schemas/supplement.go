package schemas

import (
	"slices"
	"strconv"
)

// Supplements is the text of a paper's supplements: supplements.json.
type Supplements struct {
	SchemaVersion Version      `json:"schema_version"`
	PaperID       string       `json:"paper_id"`
	Supplements   []Supplement `json:"supplements"`
	// Blocks are in the order of their supplements, and each names its own.
	Blocks []Block `json:"blocks"`
	// Checks are those that were made of the abridged supplements while they were whole.
	Checks []Check `json:"checks,omitempty"`
}

// Supplement is one file that comes with a paper.
type Supplement struct {
	// Name is the file's, without the folders above the paper's supplements. No two of a paper have the same.
	Name string `json:"name"`
	// Format and SHA256 are empty for a kind of file that is not read.
	Format      string      `json:"format,omitempty"`
	SHA256      string      `json:"sha256,omitempty"`
	Pages       OptionalInt `json:"pages"`
	UnreadPages []int       `json:"unread_pages,omitempty"`
	// Licence and Rights are what this file says of itself. The paper's do not cover it.
	Licence string `json:"licence,omitempty"`
	Rights  Rights `json:"rights,omitzero"`
	// Holds names its numbered parts, such as "table 2".
	Holds []string `json:"holds,omitempty"`
	// DataTables counts those that were set apart as raw data. They are in no block.
	DataTables int `json:"data_tables,omitempty"`
	// Unreadable says why nothing was read, and Remedy what to do about it.
	Unreadable string `json:"unreadable,omitempty"`
	Remedy     string `json:"remedy,omitempty"`
	// Abridged is set when its blocks hold only what the audit quotes.
	Abridged bool `json:"abridged,omitempty"`
}

// Part returns the paper's own text for an empty name, and otherwise that supplement as if it were a paper. It shares the blocks.
func (p *Paper) Part(name string) *Paper {
	if p == nil || len(p.Supplements) == 0 {
		return p
	}
	part := *p
	part.Supplements, part.KeptChecks, part.Blocks = nil, nil, nil
	if name != "" {
		s := p.Supplement(name)
		part.Source = Source{File: s.Name, Format: SourceFormat(s.Format), SHA256: s.SHA256, Pages: s.Pages, UnreadPages: s.UnreadPages}
		part.Metadata, part.Sections = Metadata{Licence: s.Licence, Rights: s.Rights}, nil
	}
	if start := slices.IndexFunc(p.Blocks, func(block Block) bool { return block.File == name }); start >= 0 {
		end := start
		for end < len(p.Blocks) && p.Blocks[end].File == name {
			end++
		}
		part.Blocks = p.Blocks[start:end:end]
	}
	return &part
}

// Main is the paper without its supplements. A block has the same index in both.
func (p *Paper) Main() *Paper { return p.Part("") }

// Supplement is the zero value for a name that the paper does not have.
func (p *Paper) Supplement(name string) (found Supplement) {
	if i := slices.IndexFunc(p.Supplements, func(s Supplement) bool { return s.Name == name }); i >= 0 {
		found = p.Supplements[i]
	}
	return found
}

// SupplementData is the raw data in a paper's supplements: supplement_data.json. It never leaves the workspace.
type SupplementData struct {
	SchemaVersion Version     `json:"schema_version"`
	PaperID       string      `json:"paper_id"`
	Tables        []DataTable `json:"tables"`
}

// DataTable has a row for each participant or other unit, and so states no result.
type DataTable struct {
	// File is the name of the supplement, and Title that of the sheet, or the table's caption.
	File    string       `json:"file"`
	Title   string       `json:"title"`
	Columns []DataColumn `json:"columns"`
}

// DataColumn is one variable. All of a table's have the same number of cells.
type DataColumn struct {
	Heading string `json:"heading"`
	// Cells hold numbers in full, whatever a spreadsheet displays, and with a decimal point.
	Cells []string `json:"cells"`
}

// Number is false for a cell that is empty or holds anything else, such as "NA" or the ambiguous "1,234".
func (c DataColumn) Number(row int) (float64, bool) {
	value, err := strconv.ParseFloat(c.Cells[row], 64)
	return value, err == nil && value-value == 0 // "NaN" and "Inf" parse too.
}
