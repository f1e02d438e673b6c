package jats

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// floats are anchored in running text without being part of it.
var floats = []string{"table-wrap", "table-wrap-group", "fig", "fig-group", "supplementary-material", "boxed-text", "fn", "media"}

// textOf is an element's running text on one line.
func textOf(n *node) string {
	var text inline
	text.children(n)
	return text.clean()
}

// cellText is [textOf] a table's cell.
func cellText(cell *node) string {
	text := inline{inCell: true}
	text.children(cell)
	return text.clean()
}

// inline gathers running text.
type inline struct {
	bytes.Buffer
	// inCell writes an exponent as "m^2", as the cells of a PDF's tables have it.
	inCell bool
}

func (w *inline) clean() string {
	// Markup often raises each number of one citation by itself.
	return strings.NewReplacer("] [,] [", ",", "] [–] [", "–", "] [-] [", "-").Replace(words.Clean(w.String()))
}

// endSentence adds a stop, unless there is a mark already.
func (w *inline) endSentence() {
	w.Truncate(len(bytes.TrimRightFunc(w.Bytes(), unicode.IsSpace)))
	if last, size := utf8.DecodeLastRune(w.Bytes()); size > 0 && !strings.ContainsRune(".,;:?!", last) {
		w.WriteByte('.')
	}
	w.WriteByte(' ')
}

func (w *inline) children(n *node) {
	if n != nil {
		for _, child := range n.Children {
			w.node(child)
		}
	}
}

func (w *inline) node(n *node) {
	if slices.Contains(floats, n.Name) {
		return
	}
	switch n.Name {
	case "":
		w.WriteString(n.Text)
	case "object-id", "alt-text", "long-desc", "institution-id", "contrib-id", "index-term":
	case "sup":
		w.superscript(n)
	case "xref":
		w.crossReference(n)
	case "math":
		w.WriteString(mathText(n))
	case "tex-math":
		w.WriteString(document.TeXText(textOf(n)))
	case "alternatives":
		w.alternative(n)
	case "inline-graphic", "private-char", "mglyph":
		w.WriteRune(schemas.Unreadable)
	case "p", "title", "label", "break", "br", "list-item", "sec", "term", "def", "addr-line", "disp-formula":
		w.WriteByte(' ')
		w.children(n)
		w.WriteByte(' ')
	default:
		w.children(n)
	}
}

// alternative writes the most readable of several forms of one thing.
func (w *inline) alternative(n *node) {
	for _, name := range []string{"math", "textual-form", "tex-math", "inline-graphic"} {
		if form := n.Child(name); form != nil {
			w.node(form)
			return
		}
	}
}

var citationList = pattern.MustCompile(`^\d+(?: ?[,–−-] ?\d+)+$`)

func (w *inline) superscript(n *node) {
	var plain inline
	for _, child := range n.Children {
		if child.Name == "xref" {
			plain.children(child)
		} else {
			plain.node(child)
		}
	}
	text := plain.clean()
	cites := slices.ContainsFunc(n.All("xref"), func(link *node) bool { return link.Attr("ref-type") == "bibr" })
	between := len([]rune(text)) == 1 && strings.ContainsAny(text, ",–-") && bytes.HasSuffix(w.Bytes(), []byte("]"))
	if cites || between || citationList.MatchString(text) {
		w.cite(text)
		return
	}
	if w.inCell && strings.ContainsAny(text, "0123456789") {
		w.WriteString("^" + text)
		return
	}
	w.WriteString(words.Superscript(text))
}

func (w *inline) cite(numbers string) { w.WriteString(document.Citation(numbers)) }

// crossReference keeps the mark of a citation or a note from touching the word or number before it.
func (w *inline) crossReference(n *node) {
	raised := n.First("sup")
	text := textOf(n)
	before, _ := utf8.DecodeLastRune(w.Bytes())
	touches := unicode.IsLetter(before) || unicode.IsDigit(before) || strings.ContainsRune(".)%", before)
	switch kind := n.Attr("ref-type"); {
	case kind == "bibr" && raised != nil && len(words.Letters(text)) == 0:
		w.cite(textOf(raised))
	case kind == "bibr" && touches && text != "" && strings.Trim(text, "0123456789,–- ") == "":
		w.cite(text)
	case strings.HasSuffix(kind, "fn") && raised == nil && touches:
		w.WriteString(words.Superscript(text))
	default:
		w.children(n)
	}
}
