package jats

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// metadata reads the header, except the abstract.
func metadata(front *node) schemas.Metadata {
	meta := front.child("article-meta")
	titles := meta.child("title-group")
	header := schemas.Metadata{
		Title:   titleText(titles.child("article-title")),
		Authors: authors(meta),
		Journal: textOf(front.child("journal-meta").first("journal-title")),
		Year:    year(meta),
	}
	if subtitle := titleText(titles.child("subtitle")); subtitle != "" {
		header.Title = strings.TrimSuffix(header.Title, ":") + ": " + subtitle
	}
	for _, id := range meta.elements() {
		if id.name == "article-id" && id.attr("pub-id-type") == "doi" {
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
	return textOf(&node{children: slices.DeleteFunc(slices.Clone(title.children), func(child *node) bool { return child.name == "xref" })})
}

func authors(meta *node) []string {
	var names []string
	for _, contributor := range meta.all("contrib") {
		if kind := contributor.attr("contrib-type"); kind != "" && kind != "author" {
			continue
		}
		name := contributor.first("name", "string-name", "collab")
		if name == nil {
			continue
		}
		text := joinText(name.child("given-names"), name.child("surname"), name.child("suffix"))
		if text == "" {
			// A group's name is followed by the list of its members.
			text = titleText(&node{children: slices.DeleteFunc(slices.Clone(name.children), func(child *node) bool { return child.name == "contrib-group" })})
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
	for _, date := range meta.all("pub-date") {
		if n, err := strconv.Atoi(textOf(date.child("year"))); err == nil && n > 0 && (earliest == 0 || n < earliest) {
			earliest = n
		}
	}
	return schemas.OptionalInt(earliest)
}

func joinText(nodes ...*node) string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = textOf(n)
	}
	return words.Clean(strings.Join(texts, " "))
}

// titlePage adds the title, byline, addresses and keywords.
func (r *reader) titlePage(meta *node, header schemas.Metadata) {
	texts := []string{header.Title, strings.Join(header.Authors, ", ")}
	for _, address := range meta.all("aff", "corresp") {
		texts = append(texts, fieldsText(address))
	}
	for _, group := range meta.all("kwd-group") {
		var keywords []string
		for _, keyword := range group.all("kwd") {
			keywords = append(keywords, textOf(keyword))
		}
		if len(keywords) > 0 {
			texts = append(texts, "Keywords: "+strings.Join(keywords, "; "))
		}
	}
	for _, text := range texts {
		r.blocks = append(r.blocks, document.FrontMatter(schemas.Block{ContentKind: schemas.KindMetadata, Text: text}))
	}
}

// abstracts adds the paper's own abstract first, then summaries and translations.
func (r *reader) abstracts(meta *node) {
	abstracts := meta.all("abstract", "trans-abstract")
	main := max(0, slices.IndexFunc(abstracts, func(n *node) bool { return n.name == "abstract" && n.attr("abstract-type") == "" }))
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
	meta := front.child("article-meta")
	for _, note := range meta.child("author-notes").all("fn") {
		r.footnote(note, 1)
	}
	for _, funding := range meta.all("funding-group") {
		r.outline.Open(1, "Funding")
		for _, part := range funding.all("award-group", "funding-statement") {
			r.add(schemas.KindParagraph, "", fieldsText(part))
		}
	}
	for _, custom := range meta.all("custom-meta") {
		if name := textOf(custom.child("meta-name")); document.IsStatement(document.StandardHeading(name)) {
			r.outline.Open(1, name)
			r.add(schemas.KindParagraph, "", textOf(custom.child("meta-value")))
		}
	}
	for _, notes := range front.elements() {
		if notes.name == "notes" {
			r.section(notes, 1, "Notes", schemas.SectionSupplementary)
		}
	}
}
