package prose

import "strings"

var markdownEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "<", `\<`, "&", `\&`, "#", `\#`, "~", `\~`, "|", `\|`)

// Literal makes a paper's words safe to put in a Markdown field.
func Literal(text string) string {
	text = markdownEscaper.Replace(text)
	// A sentence that opens like a list item or a block quote would be set as one.
	rest := strings.TrimLeft(text, "0123456789")
	if numbered := rest != text; numbered && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ")) || !numbered && strings.IndexAny(rest, "-+>") == 0 {
		return text[:len(text)-len(rest)] + `\` + rest
	}
	return text
}
