package typeset

import (
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/wording"
)

// FromLaTeX words a LaTeX draft as Markdown, so that a site can show it. It knows headings, lists, emphasis,
// figures, citations and claim marks. Of any other command it keeps the arguments, and it drops comments.
// include returns the LaTeX of another file of the draft, or else the path of a picture that shows it.
func FromLaTeX(source string, include func(name string) (latex, picture string)) string {
	source = comment.ReplaceAllString(source, "$1")
	title := ""
	if _, rest, found := strings.Cut(source, `\title{`); found {
		title = "# " + (&untexer{rest: "{" + rest, include: include}).argument() + "\n\n"
	}
	if _, body, found := strings.Cut(source, `\begin{document}`); found {
		source, _, _ = strings.Cut(body, `\end{document}`)
	}
	return title + (&untexer{rest: source, include: include}).until("")
}

var (
	comment     = pattern.MustCompile(`(?m)((?:^|[^\\])(?:\\\\)*)%.*`)
	commandName = pattern.MustCompile(`^(?:[A-Za-z]+\*?|(?s:.))`)
)

// maxNesting bounds groups and files within each other, and maxIncludes the files in all.
const (
	maxNesting  = 50
	maxIncludes = 500
)

type untexer struct {
	rest            string
	include         func(string) (latex, picture string)
	depth, includes int
}

// until converts up to the closing text, or to the end.
func (u *untexer) until(closing string) string {
	var out strings.Builder
	if u.depth++; u.depth > maxNesting {
		u.rest = ""
	}
	defer func() { u.depth-- }()
	for u.rest != "" && (closing == "" || !u.cut(closing)) {
		out.WriteString(u.next())
	}
	return out.String()
}

func (u *untexer) cut(prefix string) (found bool) {
	u.rest, found = strings.CutPrefix(u.rest, prefix)
	return found
}

func (u *untexer) next() string {
	for _, pair := range [][2]string{{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"`", "‘"}, {"~", " "}, {"$", ""}, {"&", " · "}, {"}", ""}} {
		if u.cut(pair[0]) {
			return pair[1]
		}
	}
	switch {
	case u.cut("\n"):
		u.rest = strings.TrimLeft(u.rest, " \t") // Indented lines would be code.
		return "\n"
	case u.cut("{"):
		return u.until("}")
	case u.cut(`\`):
		name := commandName.FindString(u.rest)
		u.rest = u.rest[len(name):]
		return u.command(strings.TrimSuffix(name, "*"))
	}
	character := u.rest[:1]
	u.rest = u.rest[1:]
	return escapedCharacter(character)
}

func escapedCharacter(character string) string {
	if strings.ContainsAny(character, "\\*_`[]#~|@$<>&") {
		return `\` + character
	}
	return character
}

func (u *untexer) argument() string {
	if u.cut("{") {
		return wording.OneLine(u.until("}"))
	}
	return ""
}

// raw reads a name or an option as it is written.
func (u *untexer) raw(opening, closing string) (text string) {
	if u.cut(opening) {
		text, u.rest, _ = strings.Cut(u.rest, closing)
	}
	return text
}

func (u *untexer) command(name string) string {
	switch name {
	case "section", "subsection", "subsubsection":
		u.raw("[", "]")
		return "\n\n" + strings.Repeat("#", 2+strings.Count(name, "sub")) + " " + u.argument() + "\n\n"
	case "item":
		return "- "
	case "emph", "textit":
		return "*" + u.argument() + "*"
	case "textbf", "paragraph":
		return "**" + u.argument() + "**"
	case "caption":
		return "\n\n*" + u.argument() + "*\n\n"
	case "claim":
		return "[" + u.raw("{", "}") + "]"
	case "cite", "citep", "citet", "parencite", "textcite", "autocite":
		return u.citation()
	case "input", "include", "includegraphics":
		return u.included()
	case "begin", "end":
		u.raw("{", "}")
		u.raw("[", "]")
		return "\n\n"
	case "ref", "autoref":
		return markdownText(u.raw("{", "}"))
	case "label", "bibliography", "bibliographystyle", "vspace", "hspace", "title", "author", "date":
		u.raw("{", "}")
		return ""
	case `\`:
		return "\\\n"
	}
	return symbolOf(name)
}

func symbolOf(command string) string {
	for character, name := range namedASCII {
		if command == "text"+name {
			return escapedCharacter(string(character))
		}
	}
	words := strings.Fields(mathematics)
	for i := 1; i < len(words); i += 2 {
		if words[i] == `\`+command {
			return words[i-1]
		}
	}
	if len(command) == 1 && strings.ContainsAny(command, "#$%&_{} ") {
		return escapedCharacter(command)
	}
	return ""
}

func (u *untexer) citation() string {
	page := u.raw("[", "]")
	if strings.HasPrefix(u.rest, "[") {
		page = u.raw("[", "]")
	}
	keys := each(strings.Split(u.raw("{", "}"), ","), "; ", func(key string) string { return "@" + strings.TrimSpace(key) })
	if page != "" {
		keys += ", " + strings.ReplaceAll(page, "~", " ")
	}
	return "[" + keys + "]"
}

func (u *untexer) included() string {
	u.raw("[", "]")
	latex, picture := u.include(u.raw("{", "}"))
	if picture != "" {
		return "\n\n![Figure](<" + picture + ">)\n\n"
	}
	if u.includes++; u.includes > maxIncludes {
		return ""
	}
	after := u.rest
	u.rest = comment.ReplaceAllString(latex, "$1")
	defer func() { u.rest = after }()
	return u.until("")
}
