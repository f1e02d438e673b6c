package plaintext

import (
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/textenc"
)

// markdownSign matches a heading, a fence, the rule of a pipe table, emphasis, mathematics, a raised text, an escape or a link.
var markdownSign = pattern.MustCompile(`(?m)^(?:#{1,6} +\S|` + "```" + `|~~~|\|? *:?-{3,}:? *\| *:?-)|` +
	`(?:^|[\s(])(?:\*{1,3}\pL(?:[^*\n]*[^*\s,;])?\*|_{1,2}\pL(?:[^_\n]*[^_\s])?_+(?:\PL|$))|` +
	`\B\$[\pL\\][^$\n]*\$|\\\(|<su[bp]>|<table|\^\w\^|\\[<>*\[]|&[lg]t;|\]\(http`)

// IsMarkdown reports whether text that has no file name is marked up as Markdown.
func IsMarkdown(data []byte) bool {
	text := textenc.Skim(data)
	header, _ := yamlLines(text)
	return !hasMarker(text) && (len(header) > 0 || markdownSign.MatchString(text))
}
