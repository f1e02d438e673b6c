// Package crate describes a snapshot as an RO-Crate 1.2.
package crate

import (
	"net/url"
	"path"
	"strconv"
	"strings"

	"paperaudit/schemas"
)

// MetadataFile stands in the crate's root, which is the bag's payload folder.
const MetadataFile = "ro-crate-metadata.json"

const specification = "https://w3id.org/ro/crate/1.2"

// NoLicence is the statement for a snapshot whose maker gave none.
const NoLicence = "No licence was given for this snapshot. Ask its maker before you reuse it. The papers' own words stay under their own terms."

// Crate is what is described.
type Crate struct {
	Name, Description string
	// Licence is an address, a name or a statement; empty if none was given.
	Licence  string
	Snapshot *schemas.Snapshot
	Folders  []Folder
	Files    []File
}

// Folder is one of the folders in the root.
type Folder struct{ Name, Description string }

// File is one file, by its name from the root.
type File struct {
	Name, SHA256 string
	Size         int
}

type document struct {
	Context string   `json:"@context"`
	Graph   []entity `json:"@graph"`
}

type reference struct {
	ID string `json:"@id"`
}

// entity has the properties that any entity of the graph uses.
type entity struct {
	ID             string      `json:"@id"`
	Type           string      `json:"@type"`
	Name           string      `json:"name,omitempty"`
	Description    string      `json:"description,omitempty"`
	ConformsTo     reference   `json:"conformsTo,omitzero"`
	About          reference   `json:"about,omitzero"`
	DatePublished  string      `json:"datePublished,omitempty"`
	License        reference   `json:"license,omitzero"`
	Identifier     string      `json:"identifier,omitempty"`
	Version        string      `json:"version,omitempty"`
	EncodingFormat string      `json:"encodingFormat,omitempty"`
	ContentSize    string      `json:"contentSize,omitempty"`
	SHA256         string      `json:"sha256,omitempty"`
	EndTime        string      `json:"endTime,omitempty"`
	Instrument     reference   `json:"instrument,omitzero"`
	Object         reference   `json:"object,omitzero"`
	Result         reference   `json:"result,omitzero"`
	IsBasedOn      []reference `json:"isBasedOn,omitempty"`
	Mentions       []reference `json:"mentions,omitempty"`
	HasPart        []reference `json:"hasPart,omitempty"`
}

// mediaTypes is a table of our own, since the system's differs between machines.
var mediaTypes = map[string]string{
	".css": "text/css", ".csv": "text/csv", ".dot": "text/vnd.graphviz", ".html": "text/html", ".js": "text/javascript",
	".json": "application/json", ".md": "text/markdown", ".pdf": "application/pdf", ".png": "image/png", ".svg": "image/svg+xml",
	".toml": "application/toml", ".txt": "text/plain", ".xml": "application/xml",
}

// Encode returns the content of [MetadataFile].
func (c Crate) Encode() ([]byte, error) {
	licence, made := c.licence(), c.Snapshot
	program := entity{ID: "#paperaudit", Type: "SoftwareApplication", Name: "paperaudit", Version: made.Program}
	build := entity{
		ID: "#build", Type: "CreateAction", Name: "paperaudit build --sources " + string(made.Sources), EndTime: made.CreatedAt,
		Instrument: reference{program.ID}, Object: reference{"workspace/"}, Result: reference{"site/"},
	}
	root := entity{
		ID: "./", Type: "Dataset", Name: c.Name, Description: c.Description, DatePublished: made.CreatedAt,
		License: reference{licence.ID}, Mentions: []reference{{build.ID}},
	}
	rest := []entity{licence, program, build}
	for _, paper := range made.Papers {
		described := describePaper(paper)
		root.IsBasedOn, rest = append(root.IsBasedOn, reference{described.ID}), append(rest, described)
	}

	parts := map[string][]reference{}
	var files []entity
	for _, file := range c.Files {
		described := entity{
			ID: (&url.URL{Path: file.Name}).EscapedPath(), Type: "File", Name: path.Base(file.Name),
			EncodingFormat: mediaTypes[strings.ToLower(path.Ext(file.Name))], ContentSize: strconv.Itoa(file.Size), SHA256: file.SHA256,
		}
		folder, _, nested := strings.Cut(file.Name, "/")
		if files = append(files, described); nested {
			parts[folder] = append(parts[folder], reference{described.ID})
		} else {
			root.HasPart = append(root.HasPart, reference{described.ID})
		}
	}
	for _, folder := range c.Folders {
		root.HasPart = append(root.HasPart, reference{folder.Name + "/"})
		rest = append(rest, entity{ID: folder.Name + "/", Type: "Dataset", Name: folder.Name, Description: folder.Description, HasPart: parts[folder.Name]})
	}
	descriptor := entity{ID: MetadataFile, Type: "CreativeWork", ConformsTo: reference{specification}, About: reference{root.ID}}
	return schemas.Encode(&document{specification + "/context", append(append([]entity{descriptor, root}, rest...), files...)})
}

func (c Crate) licence() entity {
	licence := entity{ID: "#licence", Type: "CreativeWork", Name: c.Licence, Description: c.Licence}
	if address, err := url.Parse(c.Licence); c.Licence == "" {
		licence.Name, licence.Description = "No licence was given", NoLicence
	} else if err == nil && address.Host != "" && !strings.Contains(c.Licence, " ") {
		licence.ID = c.Licence
	}
	return licence
}

func describePaper(paper schemas.SnapshotPaper) entity {
	described := entity{ID: "#paper-" + paper.ID, Type: "ScholarlyArticle", Name: paper.Title, SHA256: paper.SHA256, Description: "Only quotes from it are included."}
	if paper.FullText {
		described.Description = "Its full text is included."
	}
	if paper.Licence != "" {
		described.Description += " It states the licence " + paper.Licence + "."
	}
	if paper.Title == "" {
		described.Name = paper.ID
	}
	if paper.DOI != "" {
		described.Identifier = (&url.URL{Scheme: "https", Host: "doi.org", Path: "/" + paper.DOI}).String()
	}
	return described
}
