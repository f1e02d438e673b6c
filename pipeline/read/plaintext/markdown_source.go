package plaintext

import (
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/read/document"
)

var codeFence = pattern.MustCompile("^\\s*(?:```|~~~)")

// prepared does what the Markdown parser cannot. It spells out mathematics, and puts a fence around
// output and tabbed tables that were pasted without one, whose lines would be run together.
func prepared(lines []line) (fenced []line) {
	inFence := false
	for i := 0; i < len(lines); {
		length := 0
		if codeFence.MatchString(lines[i].text) {
			inFence = !inFence
		} else if !inFence && !lines[i].blank() && !strings.HasPrefix(lines[i].text, "|") {
			if _, length = readOutput(lines[i:]); length == 0 && strings.Contains(lines[i].text, "\t") && !strings.Contains(lines[i].text, "|") {
				_, length = readTable(lines[i:])
			}
		}
		if length == 0 {
			l := lines[i]
			if !inFence {
				l.text = withoutTeX(l.text)
			}
			fenced, i = append(fenced, l), i+1
			continue
		}
		fence := line{"~~~~", lines[i].page}
		fenced, i = append(append(append(fenced, fence), lines[i:i+length]...), fence), i+length
	}
	return fenced
}

var (
	// inlineTeX follows Pandoc, so that "$5 and $6" are prices. The first and the last group are its neighbours.
	inlineTeX = pattern.MustCompile(`(^|[^\w$\\])(?:\$([^\s$](?:[^$]*[^\s$\\])?)\$|\\\(([^$]*?[=<>\\][^$]*?)\\\))([^\d$]|$)`)
	escaped   = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "<", `\<`, "[", `\[`)
)

func withoutTeX(text string) string {
	var plain strings.Builder
	for at := inlineTeX.FindStringSubmatchIndex(text); at != nil; at = inlineTeX.FindStringSubmatchIndex(text) {
		plain.WriteString(text[:at[3]] + escaped.Replace(document.TeXText(text[max(at[4], at[6]):max(at[5], at[7])])))
		text = text[at[8]:]
	}
	return plain.String() + text
}
