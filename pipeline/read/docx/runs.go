package docx

import (
	"strconv"
	"strings"

	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// inline reads the runs within an element of a paragraph, whose style has that format.
func (r *reader) inline(n *node, base format, t *text) {
	for _, child := range contents(n) {
		switch child.Name {
		case "r":
			r.run(child, r.styles.ofRun(base, child.Child("rPr")), t)
		case "oMath":
			r.write(span{text: mathText(child), math: true}, base, t)
		case "fldSimple":
			r.inField(child.Attr("instr"), func() { r.inline(child, base, t) })
		case "sdt":
			r.inControl(child, func() { r.inline(child, base, t) })
		default:
			r.inline(child, base, t)
		}
	}
}

// signs are the elements that stand for a character.
var signs = map[string]string{"tab": "\t", "ptab": "\t", "cr": "\n", "br": "\n", "noBreakHyphen": "-"}

func (r *reader) run(run *node, f format, t *text) {
	for _, child := range contents(run) {
		switch child.Name {
		case "t":
			r.write(span{text: inFont(strings.ReplaceAll(child.Content(), "\n", " "), f)}, f, t)
		case "sym":
			code, _ := strconv.ParseUint(child.Attr("char"), 16, 16) // A broken code is no character.
			symbol := f
			symbol.font = child.Attr("font")
			r.write(span{text: inFont(string(rune(code)), symbol)}, f, t)
		case "tab", "ptab", "cr", "br", "noBreakHyphen":
			r.write(span{text: signs[child.Name]}, f, t)
			r.newSheet = r.newSheet || child.Attr("type") == "page"
		case "fldChar", "instrText":
			r.fieldMark(child)
		case "footnoteReference", "endnoteReference":
			if !f.hidden {
				r.note(child, t)
			}
		case "drawing", "pict", "object":
			r.drawing(child, f, t)
		case "AlternateContent":
			r.run(child, f, t)
		case "ruby":
			r.inline(child.Child("rubyBase"), f, t)
		}
	}
}

// write adds text, unless a reader of the page would not see it, or would take it for deleted.
func (r *reader) write(s span, f format, t *text) {
	const smallestSeen = 5 // half points
	kind, shown := r.fieldKind()
	switch {
	case !shown, f.struck, s.text == "":
	case f.hidden, r.framed == 0 && (f.white && !f.shaded || f.size > 0 && f.size < smallestSeen):
		r.unseen.WriteString(s.text)
		if !f.hidden { // It still takes room.
			t.add(span{text: " "})
		}
	default:
		s.look, s.raised, s.cites = f.look, f.raised, kind == citation
		if strings.TrimSpace(s.text) != "" {
			s.newSheet, r.newSheet = r.newSheet, false
			t.inBibliography, t.inContents = t.inBibliography || kind == bibliography, t.inContents || kind == tableOfContents
		}
		t.add(s)
	}
}

// drawing reads a drawing's text boxes. A picture the size of a word, or an old equation, may be a symbol or a number, so its place is marked.
func (r *reader) drawing(drawing *node, f format, t *text) {
	const tallestWord = 30 * 12700 // Word measures 12,700 to the point.
	if f.hidden {
		return
	}
	boxes := drawing.All("txbxContent")
	for _, content := range boxes {
		r.box(content, t)
	}
	height, err := strconv.Atoi(drawing.Child("inline").Child("extent").Attr("cy"))
	if len(boxes) == 0 && (drawing.Name == "object" || err == nil && height <= tallestWord) {
		r.write(span{text: string(schemas.Unreadable)}, f, t)
	}
}

// underlinedSigns are how typists make the signs that their keyboard lacks.
var underlinedSigns = map[string]string{"+": "±", "<": "≤", ">": "≥"}

// inFont gives the characters that a font shows. Word stores those of a symbol font as their codes, plain or in the private range.
func inFont(stored string, f format) string {
	const privateBase, codes = 0xF000, 0x100
	isSymbol := strings.HasPrefix(f.font, "Symbol")
	isPictures := strings.HasPrefix(f.font, "Wingdings") || f.font == "Webdings" || f.font == "MT Extra"
	shown := strings.Map(func(r rune) rune {
		code, isPrivate := r, privateBase <= r && r < privateBase+codes
		if isPrivate {
			code -= privateBase
		}
		switch {
		case code >= codes, !isPrivate && !isSymbol && !isPictures:
			return r
		case code <= ' ':
			return code
		case isSymbol && document.InSymbolFont(code) != 0:
			return document.InSymbolFont(code)
		}
		return schemas.Unreadable
	}, stored)
	if sign := strings.TrimSpace(shown); f.underlined && underlinedSigns[sign] != "" {
		return strings.Replace(shown, sign, underlinedSigns[sign], 1)
	}
	return shown
}
