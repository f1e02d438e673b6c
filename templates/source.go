package templates

import (
	"io/fs"
	"strings"
)

// Source is the text of all the templates.
func Source() string {
	var source strings.Builder
	// Embedded files can always be read.
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		data, _ := files.ReadFile(name)
		source.Write(data)
		return nil
	})
	return source.String()
}
