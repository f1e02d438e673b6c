package render

import (
	"io/fs"
	"strings"

	"paperaudit/templates"
)

// OwnCode is the markup, styles and scripts that every site has, whatever its papers.
func OwnCode() string {
	var markup strings.Builder
	// Embedded files can always be read.
	_ = fs.WalkDir(templates.Files(), ".", func(name string, _ fs.DirEntry, _ error) error {
		data, _ := fs.ReadFile(templates.Files(), name)
		markup.Write(data)
		return nil
	})
	return markup.String() + siteStyle() + siteScript() + siteIcon()
}
