package report

import (
	"path"
	"slices"
	"strings"
)

// IsManuscript tells a draft's own text from what a typesetter leaves beside it.
func IsManuscript(name string) bool {
	return slices.Contains([]string{".md", ".tex", ".txt"}, strings.ToLower(path.Ext(name)))
}

// EmbedFolders are where a draft's figures and parts are looked for, in order.
func EmbedFolders() []string {
	return []string{Drafts, Root, Figures, Figures + "/generated", Figures + "/supplied"}
}
