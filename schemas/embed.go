package schemas

import (
	"embed"
	"io/fs"
)

//go:embed *.schema.json
var files embed.FS

// Files holds the JSON Schemas, under the names below. They refer to each other by file name.
func Files() fs.FS { return files }

// The file names of the schemas.
const (
	RecordSchema       = "record.schema.json"
	CorpusSchema       = "corpus.schema.json"
	PaperSchema        = "paper.schema.json"
	CheckResultsSchema = "checks.schema.json"
	QuoteResultsSchema = "quotes.schema.json"
	ReadFailureSchema  = "unreadable.schema.json"
	RegistrySchema     = "registry.schema.json"
)
