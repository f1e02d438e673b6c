// Package jats reads an article in the publishers' XML format, JATS, and its
// NLM forerunners. The file is parsed into a small tree, which is walked in
// reading order. Nothing outside the file is ever opened.
package jats

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/textenc"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/rights"
	"paperaudit/pipeline/read/xmltree"
	"paperaudit/schemas"
)

var articleStart = regexp.MustCompile(`(?s)<!DOCTYPE\s+article\s[^>]*(?:NLM|JATS)|<(?:\w+:)?article[\s>].*?<(?:\w+:)?(?:front|processing-meta)[\s>]`)

// Is reports whether a file that starts with head is a JATS article, bare or wrapped.
// A damaged article counts, so that its owner hears what is wrong with it.
func Is(head []byte) bool {
	return articleStart.MatchString(textenc.Skim(head))
}

// Read reads the article in data. Reviews and translations attached to it are left out. A set must be [Split] first.
func Read(data []byte) (document.Document, error) {
	text, err := textenc.Decode(asDeclared(data))
	if err != nil {
		return document.Document{}, err
	}
	if strings.TrimSpace(text) == "" {
		return document.Document{}, &document.UnreadableError{Cause: "it is empty", Remedy: "Download the file again."}
	}
	if set := split(text); set != nil {
		return document.Document{}, &document.UnreadableError{
			Cause:  fmt.Sprintf("it is a set of %d articles, from %s to %s", len(set), set[0].Name, set[len(set)-1].Name),
			Remedy: "Put it in a folder and run `paperaudit build` on that, which audits each.",
		}
	}
	root, err := xmltree.Parse(text, entities(text))
	if err != nil {
		return document.Document{}, &document.UnreadableError{Cause: "its XML " + err.Error(), Remedy: "Download the file again, or mend it at that place."}
	}
	article := root.First("article")
	front := article.Child("front")
	if front == nil && article.Child("body") == nil {
		return document.Document{}, &document.UnreadableError{Cause: "it holds no JATS article", Remedy: "Download the article's full-text XML, or use its PDF."}
	}
	header := metadata(front)
	var r reader
	r.titlePage(front.Child("article-meta"), header)
	r.abstracts(front.Child("article-meta"))
	header.Abstract = r.abstract
	r.outline.Close(1)
	r.loose = slices.Concat(article.Child("floats-group").Elements(), article.Child("floats-wrap").Elements())
	opening := len(r.blocks)
	r.contents(article.Child("body"), 0)
	// The body of a scanned article has only links to the pictures of its pages.
	hasBody := slices.ContainsFunc(r.blocks[opening:], func(b schemas.Block) bool {
		return b.ContentKind != schemas.KindCaption && !noFullText.MatchString(b.Text)
	})
	r.contents(article.Child("back"), 0)
	r.statements(front)
	r.outline.OpenAs(1, document.FloatsTitle, schemas.SectionSupplementary)
	for len(r.loose) > 0 {
		r.placeLoose(0, 1)
	}
	if !hasBody && header.Abstract == "" && !slices.ContainsFunc(r.blocks, func(b schemas.Block) bool { return b.Rows != nil }) {
		return document.Document{}, &document.UnreadableError{Cause: "it has neither the article's text nor its abstract", Remedy: "Use the article's PDF."}
	}
	rights.Settle(&header, r.blocks, terms(front.Child("article-meta")))
	return document.Document{Metadata: header, Blocks: r.blocks, AbstractOnly: !hasBody}, nil
}

// noFullText matches what PubMed Central puts in the place of a body.
var noFullText = regexp.MustCompile(`^(?:The )?Full [Tt]ext (?:of this article )?is available as a `)

type node = xmltree.Node

type reader struct {
	outline  document.Outline
	blocks   []schemas.Block
	abstract string
	// loose are the floats kept apart from the text, which wait for their first mention.
	loose []*node
}

func (r *reader) add(kind schemas.ContentKind, role schemas.BlockRole, text string) {
	if text != "" {
		r.blocks = append(r.blocks, r.outline.Place(schemas.Block{ContentKind: kind, Role: role, Text: text}))
	}
}

// section reads a titled part. The fallback title and the declared type serve where its own title does not.
func (r *reader) section(n *node, level int, fallback string, declared schemas.SectionType) {
	r.outline.OpenAs(level, cmp.Or(titleText(n.Child("title")), fallback), declared)
	r.contents(n, level)
	r.outline.Close(level)
}

// contents reads the children of an element that stands in a section of that level.
func (r *reader) contents(n *node, level int) {
	for _, child := range n.Elements() {
		r.element(child, level)
	}
}

func (r *reader) element(n *node, level int) {
	switch n.Name {
	case "title", "label", "object-id", "sec-meta", "permissions", "graphic", "alt-text":
	case "sec":
		r.section(n, level+1, "", declaredType(n.Attr("sec-type"), level))
	case "ack":
		r.section(n, level+1, "Acknowledgements", schemas.SectionAcknowledgements)
	case "app":
		r.section(n, level+1, "Appendix", schemas.SectionAppendix)
	case "notes", "glossary", "bio":
		r.section(n, level+1, "", schemas.SectionSupplementary)
	case "ref-list":
		r.section(n, level+1, document.ReferencesTitle, schemas.SectionReferences)
	case "ref":
		r.reference(n)
	case "p", "attrib", "preformat", "code", "verse-group":
		r.paragraph(n, level)
	case "def-item":
		r.add(schemas.KindParagraph, "", textOf(n))
	case "disp-formula":
		r.add(schemas.KindEquation, "", strings.Trim(textOf(n), string(schemas.Unreadable)))
	case "fig", "supplementary-material", "media":
		r.add(schemas.KindCaption, "", joinText(n.Child("label"), n.First("caption"), n.Child("p")))
	case "table-wrap", "array":
		r.table(n)
	case "boxed-text":
		r.sidebar(n, level)
	case "fn":
		r.footnote(n, level+1)
	default:
		r.contents(n, level)
	}
}

// reference adds each work under one label. Citations of another kind than the first give the same works in another form.
func (r *reader) reference(ref *node) {
	kinds := []string{"mixed-citation", "element-citation", "citation", "nlm-citation", "note"}
	citations, label := ref.All(append(kinds, "citation-alternatives")...), textOf(ref.Child("label"))
	works := slices.DeleteFunc(slices.Clone(citations), func(citation *node) bool { return citation.Name != citations[0].Name })
	for _, work := range works {
		printed := work
		if work.Name == "citation-alternatives" {
			printed = work.First(kinds...)
		}
		if len(works) == 1 {
			work = ref
		}
		r.add(schemas.KindReference, "", document.WithDOI(words.Clean(label+" "+fieldsText(printed)), linkedDOI(work)))
		label = ""
	}
}

// linkedDOI is the first DOI that a citation holds as a field, or links to.
func linkedDOI(n *node) string {
	for _, child := range n.Elements() {
		held := child.Attr("href")
		if child.Attr("pub-id-type") == "doi" {
			held = textOf(child)
		} else if unescaped, err := url.PathUnescape(held); err == nil {
			held = unescaped
		}
		// A publisher's own address may go on after the DOI.
		if dois := document.FindDOIs(held); len(dois) > 0 && strings.HasPrefix(document.NormaliseDOI(held), "10.") {
			return dois[0]
		}
		if doi := linkedDOI(child); doi != "" {
			return doi
		}
	}
	return ""
}

// declaredType reads a sec-type attribute, such as "materials|methods".
func declaredType(attribute string, level int) schemas.SectionType {
	if level > 0 {
		return schemas.SectionUnknown
	}
	first, _, _ := strings.Cut(attribute, "|")
	return document.StandardHeading(strings.NewReplacer("intro", "introduction", "materials", "methods", "COI", "conflict of interest").Replace(first))
}

// paragraph adds running text, cut where a list or a formula is displayed, and then the floats it holds or mentions.
func (r *reader) paragraph(n *node, level int) {
	var text inline
	flush := func() {
		r.add(schemas.KindParagraph, "", text.clean())
		text.Reset()
	}
	for _, child := range n.Children {
		switch child.Name {
		case "list", "def-list", "disp-formula", "disp-quote", "array":
			flush()
			r.element(child, level)
		default:
			text.node(child)
		}
	}
	flush()
	for _, float := range n.All(append([]string{"list", "def-list", "disp-quote"}, floats...)...) {
		if slices.Contains(floats, float.Name) {
			r.element(float, level)
		}
	}
	for _, link := range n.All("xref") {
		for id := range strings.FieldsSeq(link.Attr("rid")) {
			if at := slices.IndexFunc(r.loose, func(float *node) bool { return float.Attr("id") == id }); at >= 0 {
				r.placeLoose(at, level)
			}
		}
	}
}

func (r *reader) placeLoose(at, level int) {
	float := r.loose[at]
	r.loose = slices.Delete(r.loose, at, at+1)
	r.element(float, level)
}

func (r *reader) table(wrap *node) {
	caption := joinText(wrap.Child("label"), wrap.Child("caption"))
	r.add(schemas.KindCaption, schemas.BlockTableCaption, caption)
	tables := wrap.All("table")
	if wrap.Name == "array" {
		tables = []*node{wrap}
	}
	for _, table := range grids(tables) {
		block := tableBlock(table)
		block.Caption = caption
		r.blocks = append(r.blocks, r.outline.Place(block))
	}
	for _, note := range wrap.Child("table-wrap-foot").All("fn", "p", "attrib") {
		r.add(schemas.KindCaption, schemas.BlockTableNote, textOf(note))
	}
}

// sidebar reads a box, whose headings are not the paper's.
func (r *reader) sidebar(box *node, level int) {
	for _, part := range box.All("title", "p", "table-wrap", "fig") {
		if part.Name == "title" || part.Name == "p" {
			r.add(schemas.KindMetadata, schemas.BlockSidebar, textOf(part))
		}
	}
	for _, float := range box.All("table-wrap", "fig") {
		r.element(float, level)
	}
}

// footnoteHeadings name the footnote types that are declarations.
var footnoteHeadings = map[string]string{
	"conflict": "Competing interests", "coi-statement": "Competing interests", "con": "Author contributions",
	"financial-disclosure": "Funding", "supported-by": "Funding",
}

// footnote adds a note. A declaration gets a section of its own, at that level.
func (r *reader) footnote(note *node, level int) {
	text := textOf(note)
	heading := footnoteHeadings[strings.ToLower(note.Attr("fn-type"))]
	if label := strings.TrimRight(textOf(note.First("bold", "label", "title")), ":. "); document.IsStatement(document.StandardHeading(label)) {
		heading = label
	}
	switch {
	case heading != "":
		r.outline.Open(level, heading)
		r.add(schemas.KindParagraph, "", text)
		r.outline.Close(level)
	case level == 1:
		r.outline.Open(level, "Notes")
		r.add(schemas.KindMetadata, schemas.BlockFootnote, text)
		r.outline.Close(level)
	default:
		r.add(schemas.KindMetadata, schemas.BlockFootnote, text)
	}
}

// fieldsText is the text of a citation or an address, whose fields may have nothing between them.
func fieldsText(n *node) string {
	var text inline
	var write func(n *node)
	write = func(n *node) {
		previous := &node{}
		for i, child := range n.Children {
			// A title is told from the rest of a reference by the stops around it, which markup may leave to whoever prints it.
			if child.Name != "" && previous.Name != "" && (isTitle(child) || isTitle(previous)) {
				text.endSentence()
			}
			mayRunIntoDOI := child.Name == "pub-id" && child.Attr("pub-id-type") != "doi"
			if i > 0 && child.Name != "" && (n.Children[i-1].Name != "" || mayRunIntoDOI) {
				text.WriteByte(' ')
			}
			if child.Name != "" || strings.TrimSpace(child.Text) != "" {
				previous = child
			}
			switch child.Name {
			case "person-group", "name", "string-name", "institution-wrap", "funding-source", "principal-award-recipient":
				write(child)
			default:
				text.node(child)
			}
		}
	}
	if n != nil {
		write(n)
	}
	return text.clean()
}

func isTitle(field *node) bool { return field.Name == "article-title" || field.Name == "chapter-title" }

var declaration = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)`)

// asDeclared goes by the encoding that the XML names. Valid UTF-8 is left alone, since editors save it under any declaration.
func asDeclared(data []byte) []byte {
	name := declaration.FindSubmatch(data)
	if name == nil || utf8.Valid(data) {
		return data
	}
	// A declaration that could be read as ASCII is not in UTF-16.
	declared, canonical := charset.Lookup(string(name[1]))
	if declared == nil || strings.HasPrefix(canonical, "utf-") {
		return data
	}
	decoded, _ := declared.NewDecoder().Bytes(data) // It replaces what it cannot read.
	return decoded
}
