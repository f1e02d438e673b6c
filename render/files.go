package render

import (
	"io/fs"
	"path"
	"strings"

	"paperaudit/render/view"
	"paperaudit/static"
	"paperaudit/templates"
)

// PictureFile is the site's name for the picture of a check.
func PictureFile(paperID, checkID string) string {
	return view.PaperFile(paperID, view.SpotFile(checkID))
}

// PaperOf returns the id of the paper that a file of the site belongs to, or "".
func PaperOf(name string) string {
	if inner, found := strings.CutPrefix(name, "papers/"); found {
		id, _, _ := strings.Cut(inner, "/")
		return id
	}
	id := strings.TrimSuffix(path.Base(name), path.Ext(name))
	if name == view.RecordFile(id) || name == view.MapFile(id, "svg") || name == view.MapFile(id, "dot") {
		return id
	}
	return ""
}

// IsFullText reports whether a file of the site may hold the whole of a paper.
func IsFullText(name string) bool {
	return name == view.PaperFile(PaperOf(name), view.PDFFile) || name == view.PaperFile(PaperOf(name), view.SourceFile) || view.IsSupplementFile(name)
}

// IsSearchIndex reports whether a file of the site is part of the index of its search, or of a list.
func IsSearchIndex(name string) bool { return strings.HasPrefix(name, view.SearchFolder) }

// OwnCode is the markup, styles and scripts that every site has, whatever its papers.
func OwnCode() string {
	var code strings.Builder
	for _, files := range []fs.FS{templates.Files(), static.Files()} {
		// Embedded files can always be read.
		_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
			data, _ := fs.ReadFile(files, name)
			code.Write(data)
			return nil
		})
	}
	return code.String()
}
