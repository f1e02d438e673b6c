package render

import (
	"path"
	"strings"
)

// PictureFile is the site's name for the picture of a check.
func PictureFile(paperID, checkID string) string { return paperFile(paperID, spotFile(checkID)) }

// RecordFile is the site's name for a paper's record.
func RecordFile(id string) string { return recordFile(id) }

// PaperOf returns the id of the paper that a file of the site belongs to, or "".
func PaperOf(name string) string {
	if inner, found := strings.CutPrefix(name, "papers/"); found {
		id, _, _ := strings.Cut(inner, "/")
		return id
	}
	if id := strings.TrimSuffix(path.Base(name), path.Ext(name)); name == recordFile(id) || name == mapFile(id, "svg") || name == mapFile(id, "dot") {
		return id
	}
	return ""
}

// IsFullText reports whether a file of the site may hold the whole of a paper.
func IsFullText(name string) bool {
	return name == paperFile(PaperOf(name), pdfFile) || name == paperFile(PaperOf(name), sourceFile)
}

// IsSearchIndex reports whether a file of the site is part of its search index.
func IsSearchIndex(name string) bool { return strings.HasPrefix(name, searchFolder) }
