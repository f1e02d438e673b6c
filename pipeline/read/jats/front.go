package jats

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// metadata reads the header, except the abstract.
func metadata(front *node) schemas.Metadata {
	meta := front.Child("article-meta")
	titles := meta.Child("title-group")
	header := schemas.Metadata{
		Title:   titleText(titles.Child("article-title")),
		Authors: authors(meta),
		Journal: textOf(front.Child("journal-meta").First("journal-title")),
		Year:    year(meta),
	}
	if subtitle := titleText(titles.Child("subtitle")); subtitle != "" {
		header.Title = strings.TrimSuffix(header.Title, ":") + ": " + subtitle
	}
	for _, id := range meta.Elements() {
		if id.Name == "article-id" && id.Attr("pub-id-type") == "doi" {
			header.DOI = cmp.Or(header.DOI, document.NormaliseDOI(textOf(id)))
		}
	}
	return header
}

// titleText leaves out the marks of footnotes.
func titleText(title *node) string {
	if title == nil {
		return ""
	}
	return textOf(&node{Children: slices.DeleteFunc(slices.Clone(title.Children), func(child *node) bool { return child.Name == "xref" })})
}

func authors(meta *node) []string {
	var names []string
	for _, contributor := range meta.All("contrib") {
		if kind := contributor.Attr("contrib-type"); kind != "" && kind != "author" {
			continue
		}
		name := contributor.First("name", "string-name", "collab")
		if name == nil {
			continue
		}
		text := joinText(name.Child("given-names"), name.Child("surname"), name.Child("suffix"))
		if text == "" {
			// A group's name is followed by the list of its members.
			text = titleText(&node{Children: slices.DeleteFunc(slices.Clone(name.Children), func(child *node) bool { return child.Name == "contrib-group" })})
		}
		if text != "" {
			names = append(names, text)
		}
	}
	return names
}

// year is that of the earliest publication.
func year(meta *node) schemas.OptionalInt {
	earliest := 0
	for _, date := range meta.All("pub-date") {
		if n, err := strconv.Atoi(textOf(date.Child("year"))); err == nil && n > 0 && (earliest == 0 || n < earliest) {
			earliest = n
		}
	}
	return schemas.OptionalInt(earliest)
}

func joinText(nodes ...*node) string {
	return words.Clean(strings.Join(lists.Map(nodes, textOf), " "))
}

// titlePage adds the title, byline, addresses and keywords.
func (r *reader) titlePage(meta *node, header schemas.Metadata) {
	texts := []string{header.Title, strings.Join(header.Authors, ", ")}
	for _, address := range meta.All("aff", "corresp") {
		texts = append(texts, fieldsText(address))
	}
	for _, group := range meta.All("kwd-group") {
		if keywords := lists.Map(group.All("kwd"), textOf); len(keywords) > 0 {
			texts = append(texts, "Keywords: "+strings.Join(keywords, "; "))
		}
	}
	for _, text := range texts {
		r.blocks = append(r.blocks, document.FrontMatter(schemas.Block{ContentKind: schemas.KindMetadata, Text: text}))
	}
}

// abstracts adds the paper's own abstract first, then summaries and translations.
func (r *reader) abstracts(meta *node) {
	abstracts := meta.All("abstract", "trans-abstract")
	main := max(0, slices.IndexFunc(abstracts, func(n *node) bool { return n.Name == "abstract" && n.Attr("abstract-type") == "" }))
	if len(abstracts) == 0 {
		return
	}
	r.section(abstracts[main], 1, document.AbstractTitle, schemas.SectionAbstract)
	r.abstract = document.AbstractText(r.blocks)
	for _, other := range slices.Delete(abstracts, main, main+1) {
		r.section(other, 1, "Summary", schemas.SectionAbstract)
	}
}

// statements adds the declarations that the markup keeps in the front matter.
func (r *reader) statements(front *node) {
	meta := front.Child("article-meta")
	for _, note := range meta.Child("author-notes").All("fn") {
		r.footnote(note, 1)
	}
	for _, funding := range meta.All("funding-group") {
		r.outline.Open(1, "Funding")
		for _, part := range funding.All("award-group", "funding-statement") {
			r.add(schemas.KindParagraph, "", fieldsText(part))
		}
	}
	for _, custom := range meta.All("custom-meta") {
		if name := textOf(custom.Child("meta-name")); document.IsStatement(document.StandardHeading(name)) {
			r.outline.Open(1, name)
			r.add(schemas.KindParagraph, "", textOf(custom.Child("meta-value")))
		}
	}
	for _, notes := range front.Elements() {
		if notes.Name == "notes" {
			r.section(notes, 1, "Notes", schemas.SectionSupplementary)
		}
	}
}
