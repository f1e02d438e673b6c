package render

import (
	"paperaudit/static"
	"paperaudit/templates"
)

// OwnCode is the markup, styles and scripts that every site has, whatever its papers.
func OwnCode() string { return templates.Source() + static.Style() + static.Script() + static.Icon() }
