package bibtex

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/wording"
)

// maxNesting is deeper than anyone nests commands. Beyond it they lose their effect, and the stack stays small.
const maxNesting = 32

// Text returns what a field's TeX would print, on one line. A command that we do not
// know is dropped if it has an argument, which stays, and otherwise stands as its name.
func Text(tex string) string { return oneLine(newTypesetter(tex, false).all()) }

// Stand-ins, from Unicode's private use area, for the separators that braces protect.
const (
	guardedSpace     = "\ue000"
	guardedComma     = "\ue001"
	guardedSemicolon = "\ue002"
)

// Guarded is [Text] for a list, such as of names. Spaces, commas and semicolons
// within braces become other characters, so that splitting passes them over.
func Guarded(tex string) string { return oneLine(newTypesetter(tex, true).all()) }

var unguard = strings.NewReplacer(guardedSpace, " ", guardedComma, ",", guardedSemicolon, ";")

// Unguarded restores a piece of what [Guarded] returned.
func Unguarded(text string) string { return oneLine(unguard.Replace(text)) }

var verbatimEscape = pattern.MustCompile(`\\([_%&#$~])|\\(?:url|doi|href|path|relax)\b|[{}]`)

// Verbatim returns an address or a DOI, in which only escapes are TeX: "--" and "~" stand for themselves.
func Verbatim(tex string) string {
	tex = strings.NewReplacer(`\textunderscore `, "_", `\textunderscore`, "_", `\textasciitilde`, "~", `\textless`, "<", `\textgreater`, ">",
		`$<$`, "<", `$>$`, ">", `$\backslash$`, "", `\\_`, "_").Replace(tex)
	return oneLine(verbatimEscape.ReplaceAllString(tex, "$1"))
}

func oneLine(text string) string { return norm.NFC.String(wording.OneLine(text)) }

type typesetter struct {
	rest    string
	guard   bool
	math    bool
	quoting bool
	braces  int
	nesting int
}

func newTypesetter(tex string, guard bool) *typesetter { return &typesetter{rest: tex, guard: guard} }

func (t *typesetter) all() string { return t.until(-1) }

// until sets text up to the brace that leaves so many open.
func (t *typesetter) until(braces int) string {
	var out strings.Builder
	for t.rest != "" && t.braces > braces {
		out.WriteString(t.next())
	}
	return out.String()
}

// argument sets a command's argument: a group, another command or one character.
func (t *typesetter) argument() string {
	t.rest = strings.TrimLeft(t.rest, " \t\n")
	if t.rest == "" || t.rest[0] == '}' || t.nesting == maxNesting {
		return ""
	}
	t.nesting++
	defer func() { t.nesting-- }()
	outside := t.braces
	return t.next() + t.until(outside)
}

func (t *typesetter) cut(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

var ligatures = [][2]string{
	{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"?`", "¿"}, {"!`", "¡"},
	{" ~", " ~"}, {"(~", "(~"}, // A tie makes no sense here, so it was typed for "about".
}

func (t *typesetter) next() string {
	for _, ligature := range ligatures {
		if !t.math && t.cut(ligature[0]) {
			return ligature[1]
		}
	}
	r, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	guarded := t.guard && t.braces > 0
	switch {
	case r == '\\':
		return t.command()
	case r == '{':
		t.braces++
	case r == '}':
		t.braces = max(0, t.braces-1)
	case r == '$' && (t.math || opensMath(t.rest)):
		t.math = !t.math
	case r == '^' && (t.math || strings.HasPrefix(t.rest, "{")):
		return raised(t.argument())
	case r == '_' && (t.math || strings.HasPrefix(t.rest, "{")):
		return words.Subscript(t.argument())
	case r == '~' || unicode.IsSpace(r):
		if guarded {
			return guardedSpace
		}
		return " "
	case r == ',' && guarded:
		return guardedComma
	case r == ';' && guarded:
		return guardedSemicolon
	default:
		return t.character(r)
	}
	return ""
}

// character curls the single quotation marks that come in pairs, and leaves apostrophes straight.
func (t *typesetter) character(r rune) string {
	following, _ := utf8.DecodeRuneInString(t.rest)
	switch {
	case r == '`':
		t.quoting = true
		return "‘"
	case r == '\'' && t.quoting && !unicode.IsLetter(following):
		t.quoting = false
		return "’"
	}
	return string(r)
}

// maxFormula is longer than any formula in a title or an abstract.
const maxFormula = 300

var prose = pattern.MustCompile(`^\d.*(?:[ (-]|[A-Z]{2})$|^\d.* [a-z]{2,} `)

// opensMath tells a formula from a price that its writer did not escape, as in "$5 or $10".
func opensMath(rest string) bool {
	formula, _, closed := strings.Cut(rest[:min(len(rest), maxFormula)], "$")
	return closed && !strings.HasSuffix(formula, `\`) && (strings.ContainsAny(formula, `\^_`) || !prose.MatchString(formula))
}

func raised(text string) string {
	if text == "∘" {
		return "°"
	}
	return words.Superscript(text)
}

func (t *typesetter) commandName() string {
	length := strings.IndexFunc(t.rest, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) })
	if length < 0 {
		length = len(t.rest)
	} else if length == 0 {
		_, length = utf8.DecodeRuneInString(t.rest)
	}
	name := t.rest[:length]
	t.rest = t.rest[length:]
	return name
}

func (t *typesetter) command() string {
	name := t.commandName()
	if mark, isAccent := accents[name]; isAccent {
		return accented(t.argument(), name, mark)
	}
	if symbol, known := symbolFor(name); known {
		// TeX swallows the space after a name. People who write "\alpha decay" in prose mean to keep it.
		if letters[name] != "" || strings.HasPrefix(name, "text") {
			t.cut(" ")
		}
		return symbol
	}
	switch name {
	case "(", "[", ")", "]":
		t.math = name == "(" || name == "["
		return ""
	case "ensuremath":
		outside := t.math
		t.math = true
		defer func() { t.math = outside }()
		return t.argument()
	case "textsuperscript", "sp", "mkbibsuperscript":
		return raised(t.argument())
	case "textsubscript", "sb", "mkbibsubscript":
		return words.Subscript(t.argument())
	case "enquote", "mkbibquote":
		return "“" + t.argument() + "”"
	case "frac", "nicefrac", "sfrac", "tfrac", "dfrac":
		return t.argument() + "/" + t.argument()
	case "url", "path":
		return t.verbatimArgument()
	case "href":
		t.verbatimArgument()
		return ""
	case "noopsort", "noop", "sortnoop", "vphantom", "hphantom", "phantom", "hspace", "vspace", "label", "index", "color", "textcolor",
		"foreignlanguage", "selectlanguage", "fontencoding", "begin", "end", "setbox":
		t.argument()
		return ""
	case "char":
		return t.numbered()
	}
	return t.unknown(name)
}

func (t *typesetter) unknown(name string) string {
	switch {
	case strings.Contains(silent, " "+name+" "):
		t.cut(" ")
	case len(name) > 1 && strings.HasPrefix(t.rest, "{") && !strings.HasPrefix(t.rest, "{}"):
	default:
		return name // Escaped punctuation, or a logo such as \LaTeX.
	}
	return ""
}

func (t *typesetter) verbatimArgument() string {
	if !t.cut("{") {
		return ""
	}
	var address string
	address, t.rest, _ = strings.Cut(t.rest, "}")
	return Verbatim(address)
}

var characterCode = pattern.MustCompile(`^(?:"([0-9A-F]{1,6})|(\d{1,7})) ?`)

func (t *typesetter) numbered() string {
	match := characterCode.FindStringSubmatch(t.rest)
	if match == nil {
		return ""
	}
	t.cut(match[0])
	base := 10
	if match[1] != "" {
		base = 16
	}
	code, _ := strconv.ParseInt(match[1]+match[2], base, 32)
	return string(rune(code))
}

// accented puts a mark on the first letter of text. With no letter, as in \~{}, the accent is the character itself.
func accented(text, name string, mark rune) string {
	if text == "" {
		return strings.Trim(name, "bcdkrtuvH")
	}
	letter, size := utf8.DecodeRuneInString(text)
	marks := len(text) - len(strings.TrimLeftFunc(text[size:], unicode.IsMark))
	dotted := map[rune]rune{'ı': 'i', 'ȷ': 'j'}
	return string(cmp.Or(dotted[letter], letter)) + text[size:marks] + string(mark) + text[marks:]
}
