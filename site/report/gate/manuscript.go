package gate

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/folder"
	"paperaudit/schemas"
	"paperaudit/site/report"
)

// manuscript is a draft or an export.
type manuscript struct {
	name, text string
	// live is the text with blanks for its comments, code and escaped characters.
	live     string
	problems []schemas.Diagnostic
}

// mark is something that a manuscript names, and where.
type mark struct {
	name  string
	where place
}

type patterns struct {
	inertLaTeX, inertMarkdown                                       *regexp.Regexp
	cite, bracket, key, claim, reference, embed, environment, group *regexp.Regexp
}

var syntax = sync.OnceValue(func() patterns {
	const options = `(?:\s*\[[^\]]*\])*\s*`
	return patterns{
		inertLaTeX:    regexp.MustCompile(`\\[\\%]|%.*|\\verb\|[^|\n]*\||(?s:\\begin\{verbatim\}.*?\\end\{verbatim\}|\\begin\{lstlisting\}.*?\\end\{lstlisting\})`),
		inertMarkdown: regexp.MustCompile("\\\\[[:punct:]]|(?s:```.*?```|<!--.*?-->)|`[^`\n]*`"),
		cite: regexp.MustCompile(`\\(?:[A-Za-z]*[cC]ites((?:` + options + `\{[^{}]*\})+)|` +
			`[A-Za-z]*[cC]ite(?:[tpN]|al[tp]|author|year|yearpar|title|date|url|num)?\*?` + options + `(\{[^{}]*\}))`),
		group:       regexp.MustCompile(`\{([^{}]*)\}`),
		bracket:     regexp.MustCompile(`\[([^\[\]]*@[^\[\]]*)\](\(?)`),
		key:         regexp.MustCompile(`(?:^|[\s;-])@([\pL\pN_](?:[\pL\pN_:./+-]*[\pL\pN_])?)`),
		claim:       regexp.MustCompile(`\\claim\{([^{}#]*)\}|\[(C\d+(?:, *C\d+)*)\]`),
		reference:   regexp.MustCompile(`\\(?:auto|page|[cCv])?ref\*?\{([^{}]*)\}`),
		embed:       regexp.MustCompile(`\\(?:includegraphics\*?|includepdf|includesvg|input|include|lstinputlisting|verbatiminput)` + options + `\{([^{}#]*)\}|!\[[^\]]*\]\(\s*(?:<([^>]*)>|([^)\s]*))|<img\s[^>]*src="([^"]*)"`),
		environment: regexp.MustCompile(`\\((?:begin|end)\s*\{[^{}]*)\}`),
	}
})

func readManuscripts(files *folder.Folder) (manuscripts []manuscript) {
	for _, dir := range []string{report.Drafts, report.Exports} {
		names, err := files.Walk(dir)
		if err != nil {
			manuscripts = append(manuscripts, manuscript{name: dir, problems: []schemas.Diagnostic{unreadable(files, dir, err)}})
		}
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return !report.IsManuscript(name) }) {
			m := manuscript{name: name}
			if m.text, _, err = report.ReadText(files, name); err != nil {
				m.problems = append(m.problems, unreadable(files, name, err))
			}
			inert := syntax().inertMarkdown
			if m.isLaTeX() {
				inert = syntax().inertLaTeX
			}
			m.live = inert.ReplaceAllStringFunc(m.text, func(found string) string { return strings.Repeat(" ", len(found)) })
			manuscripts = append(manuscripts, m)
		}
	}
	return manuscripts
}

func (m manuscript) isLaTeX() bool { return strings.EqualFold(path.Ext(m.name), ".tex") }

// inMode picks the manuscripts that a mode publishes.
func (s *subject) inMode() []manuscript {
	return slices.DeleteFunc(slices.Clone(s.manuscripts), func(m manuscript) bool {
		return s.mode != schemas.ModeHybrid && m.isLaTeX() != (s.mode == schemas.ModeResearchPaper)
	})
}

// marks gives each match of a pattern to names, as its groups joined, and places what that returns.
func (m manuscript) marks(pattern *regexp.Regexp, names func(string) []string) (marks []mark) {
	places := report.NewPlaces(m.text)
	for _, match := range pattern.FindAllStringSubmatchIndex(m.live, -1) {
		where := whole(m.name)
		where.Line, where.Column = places.Of(match[0])
		for _, name := range names(string(pattern.ExpandString(nil, "$1$2$3$4", m.live, match))) {
			marks = append(marks, mark{name, where})
		}
	}
	return marks
}

func one(name string) []string { return []string{strings.TrimSpace(name)} }

func commaList(list string) (names []string) {
	for name := range strings.SplitSeq(list, ",") {
		// "*" cites everything, and "#1" stands in a macro's definition.
		if name = strings.TrimSpace(name); name != "" && name != "*" && name[0] != '#' {
			names = append(names, name)
		}
	}
	return names
}

func (m manuscript) citations() []mark {
	marks := m.marks(syntax().cite, func(groups string) (keys []string) {
		for _, group := range syntax().group.FindAllStringSubmatch(groups, -1) {
			keys = append(keys, commaList(group[1])...)
		}
		return keys
	})
	if m.isLaTeX() {
		return marks
	}
	return append(marks, m.marks(syntax().bracket, func(inside string) (keys []string) {
		if isLink := strings.HasSuffix(inside, "("); !isLink {
			for _, key := range syntax().key.FindAllStringSubmatch(inside, -1) {
				keys = append(keys, key[1])
			}
		}
		return keys
	})...)
}

// embedded lists the files of the workspace that a manuscript takes in. One that is missing has the name that was tried first.
func (m manuscript) embedded(files *folder.Folder) []mark {
	return m.marks(syntax().embed, func(target string) []string {
		if target = strings.TrimSpace(target); target == "" || strings.Contains(target, "://") || strings.HasPrefix(target, "data:") {
			return nil
		}
		target = strings.ReplaceAll(target, "%20", " ")
		for _, dir := range append([]string{path.Dir(m.name)}, report.EmbedFolders()...) {
			for _, extension := range []string{"", ".tex", ".pdf", ".png", ".jpg", ".jpeg", ".eps", ".svg"} {
				if name := path.Join(dir, target+extension); files.Hash(name) != "" {
					return one(name)
				}
			}
		}
		return one(path.Join(path.Dir(m.name), target))
	})
}
