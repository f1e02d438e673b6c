package prose

import (
	"slices"
	"strings"
)

// List joins items as "a, b and c".
func List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Paragraph joins the sentences that are not empty.
func Paragraph(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(sentences), func(sentence string) bool { return sentence == "" }), " ")
}
