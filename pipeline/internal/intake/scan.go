// Package intake finds the papers in a workspace and gives each its id.
//
// A new file's id comes from its name. The registry remembers ids by hash and
// by DOI, so that a paper keeps its id, its record and its address on the site
// when its file is renamed or replaced.
package intake

import (
	"path"
	"regexp"
	"strings"

	"paperaudit/pipeline/internal/folder"
	"paperaudit/pipeline/internal/jats"
	"paperaudit/pipeline/internal/paths"
	"paperaudit/pipeline/internal/plaintext"
	"paperaudit/schemas"
)

// headSize is how much of a file it takes to tell what it is.
const headSize = 16 << 10

// housekeeping matches the ids of text files that stand beside papers without being one.
var housekeeping = regexp.MustCompile(`^(read-?me|licen[cs]e|changelog)(-|$)|` +
	`^(copying|notices?|changes|contributing|code-of-conduct|security|authors|todo|notes|requirements|robots|cmakelists|generation-plan)$`)

// FormatOf tells a format from a file's extension. It is "" for any other file.
func FormatOf(file string) schemas.SourceFormat {
	switch strings.ToLower(path.Ext(file)) {
	case ".pdf":
		return schemas.FormatPDF
	case ".xml", ".nxml":
		return schemas.FormatJATS
	case ".txt":
		return schemas.FormatText
	case ".md", ".markdown":
		return schemas.FormatMarkdown
	}
	return ""
}

// Scan lists the files that are papers, without their hashes.
func Scan(workspace *folder.Folder) ([]schemas.Source, error) {
	var sources []schemas.Source
	for _, dir := range []string{".", paths.Papers, paths.Texts} {
		files, err := workspace.List(dir)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if format := FormatOf(file); isPaper(workspace, file, format) {
				sources = append(sources, schemas.Source{File: file, Format: format})
			}
		}
	}
	return sources, nil
}

func isPaper(workspace *folder.Folder, file string, format schemas.SourceFormat) bool {
	if format == "" || format == schemas.FormatPDF {
		return format != ""
	}
	if format != schemas.FormatJATS && housekeeping.MatchString(IDOf(file)) {
		return false
	}
	head, err := workspace.Head(file, headSize)
	switch {
	case err != nil:
		return true // Extraction will say why it cannot be read.
	case format == schemas.FormatJATS:
		return jats.Is(head) || len(head) == 0
	}
	return !plaintext.IsOurs(head)
}
