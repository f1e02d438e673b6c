package screen

import (
	"bytes"
	"strings"
)

// finder looks ahead for a closing mark. Once there is none, it does not look again, which keeps a scan linear.
type finder struct {
	text []byte
	gone map[string]bool
}

// after returns the offset just past the next mark, or -1.
func (f *finder) after(from int, mark string) int {
	if !f.gone[mark] {
		if at := bytes.Index(f.text[from:], []byte(mark)); at >= 0 {
			return from + at + len(mark)
		}
		f.gone[mark] = true
	}
	return -1
}

func hasWord(list string, word []byte) bool { return strings.Contains(list, " "+string(word)+" ") }

func endOfWord(text []byte, at int) int {
	for at < len(text) && isASCIILetter(text[at]) {
		at++
	}
	return at
}

// blockTags always part the words on either side.
const blockTags = " p div li ul ol dt dd td th tr h br hr text title section article header footer nav main option caption figcaption summary blockquote "

// dropTags removes the tags, comments, styles and scripts of HTML and XML.
func dropTags(text []byte) {
	ahead := finder{text, map[string]bool{}}
	for at := 0; at+2 < len(text); at++ {
		if text[at] != '<' {
			continue
		}
		start := at + 1
		if text[start] == '/' {
			start++
		}
		name, end, with := text[start:endOfWord(text, start)], -1, byte(seam)
		switch {
		case bytes.HasPrefix(text[at:], []byte("<!--")):
			end = ahead.after(at, "-->")
		case start == at+1 && hasWord(" style script ", name):
			end = ahead.after(at, "</"+string(name)+">")
		case len(name) > 0 || text[start] == '?' || bytes.HasPrefix(bytes.ToLower(text[start:min(len(text), start+4)]), []byte("!doc")):
			end = endOfTag(text, start)
		}
		if hasWord(blockTags, name) {
			with = ' '
		}
		if end > 0 {
			fill(text[at:end], with)
			at = end - 1
		}
	}
}

// endOfTag is -1 where another "<" comes first, as it does after "a<b".
func endOfTag(text []byte, from int) int {
	if at := bytes.IndexAny(text[from:], "<>"); at >= 0 && text[from+at] == '>' {
		return from + at + 1
	}
	return -1
}

// dropComments removes LaTeX's comments, which join their line to the next.
func dropComments(text []byte) {
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '%':
			line, _, _ := bytes.Cut(text[at:], []byte("\n"))
			fill(text[at:min(len(text), at+len(line)+1)], seam)
		}
	}
}

const (
	// letterCommands are spelt as the letter that they print.
	letterCommands = " ss o O l L ae AE oe OE i j "
	// silentCommands print nothing, and take no argument.
	silentCommands = " allowbreak linebreak nolinebreak newline par relax bf it em tt sc rm bfseries itshape small large xspace protect noindent item c v u H k r "
	// unshownArguments are the commands whose first argument is not printed.
	unshownArguments = " begin end label ref index hspace vspace color textcolor colorbox href cite citep citet claim input includegraphics usepackage documentclass phantom "
	// longestArgument bounds the look-ahead for its end.
	longestArgument = 300
)

// dropCommands removes LaTeX's commands and accents, and the backslashes that escape punctuation.
func dropCommands(text []byte) {
	for at := 0; at+1 < len(text); at++ {
		if text[at] != '\\' {
			continue
		}
		end := endOfWord(text, at+1)
		switch name := text[at+1 : end]; {
		case len(name) == 0 && strings.IndexByte("-/'\"`^~=", text[end]) >= 0:
			fill(text[at:end+1], seam)
		case len(name) == 0 && text[end] == '\\':
			fill(text[at:end+1], ' ')
		case len(name) == 0 || hasWord(letterCommands, name):
			text[at] = nothing
		case hasWord(unshownArguments, name):
			fill(text[at:endWithin(text, end, '}')], seam)
		case hasWord(silentCommands, name) || end < len(text) && (text[end] == '{' || text[end] == '*'):
			fill(text[at:end], seam)
		}
	}
}

// endWithin returns the offset just past a closing mark that is near, or else from.
func endWithin(text []byte, from int, mark byte) int {
	return from + bytes.IndexByte(text[from:min(len(text), from+longestArgument)], mark) + 1
}

// dropEmphasis removes the marks of Markdown, the targets of its links, and LaTeX's braces and ties.
func dropEmphasis(text []byte) {
	for at, b := range text {
		switch b {
		case ']':
			if text[at] = seam; at+1 < len(text) && text[at+1] == '(' {
				fill(text[at+1:endWithin(text, at+1, ')')], seam)
			}
		case '*', '_', '`', '[', '{', '}':
			text[at] = seam
		case '~':
			text[at] = ' '
		}
	}
}
