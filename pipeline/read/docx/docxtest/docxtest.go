// Package docxtest makes Word files for tests.
package docxtest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// File packs the XML of a body. parts are others, by names such as "styles" and "footnotes", each without its root element.
func File(body string, parts map[string]string) []byte {
	const relation = `<Relationship Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/%s" Target="%s.xml"/>`
	entries := map[string]string{
		"_rels/.rels":       "<Relationships>" + fmt.Sprintf(relation, "officeDocument", "word/document") + "</Relationships>",
		"word/document.xml": "<w:document><w:body>" + body + "</w:body></w:document>",
	}
	var relations strings.Builder
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		entries["word/"+name+".xml"] = fmt.Sprintf("<w:%s>%s</w:%[1]s>", name, parts[name])
		fmt.Fprintf(&relations, relation, name, name)
	}
	entries["word/_rels/document.xml.rels"] = "<Relationships>" + relations.String() + "</Relationships>"
	return Zip(entries)
}

// Zip packs files by their names.
func Zip(entries map[string]string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		entry, _ := archive.Create(name) // Writing to memory cannot fail.
		_, _ = entry.Write([]byte(entries[name]))
	}
	_ = archive.Close()
	return data.Bytes()
}

// Run is text, which must be escaped for XML, with run properties such as "<w:b/>".
func Run(text string, properties ...string) string {
	return "<w:r><w:rPr>" + strings.Join(properties, "") + "</w:rPr><w:t>" + text + "</w:t></w:r>"
}

// Paragraph is a paragraph of one [Run].
func Paragraph(text string, properties ...string) string {
	return "<w:p>" + Run(text, properties...) + "</w:p>"
}
