package docx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"path"
	"strings"

	"paperaudit/internal/textenc"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/xmltree"
)

// maxUnpacked bounds the parts that are read, taken together. A long thesis has a tenth of it. Pictures are not unpacked.
const maxUnpacked = 64 << 20

const resave = "Open it in Word or LibreOffice, and save it as .docx or PDF."

var (
	zipSign = []byte("PK\x03\x04")
	// compoundSign opens both a .doc and an encrypted .docx.
	compoundSign = []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
	rtfSign      = []byte(`{\rtf`)
	// encryptedStream is the name of the stream that holds an encrypted file, in UTF-16.
	encryptedStream = []byte(strings.Join(strings.Split("EncryptedPackage", ""), "\x00"))
)

// Is reports whether data is a word processor's file. Those that are not read count, so that their owner hears what to do.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, zipSign) || bytes.HasPrefix(data, compoundSign) || bytes.HasPrefix(data, rtfSign)
}

// file is the parts of a Word file that are read.
type file struct {
	body, styles, numbering *node
	notes, margins          []*node
}

func open(data []byte) (file, error) {
	packed, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if packed == nil || bytes.HasPrefix(data, compoundSign) { // A .doc holds its theme as a zip file.
		return file{}, notZip(data, err)
	}
	a := archive{entries: map[string]*zip.File{}, room: maxUnpacked}
	for _, entry := range packed.File {
		a.entries[partName(entry.Name)] = entry
	}
	main := append(a.related("")["officeDocument"], "word/document.xml")[0]
	related := a.related(main)
	f := file{body: a.parse(main).Child("document").Child("body")}
	if f.body != nil {
		f.styles, f.numbering = &node{Children: a.parseAll(related["styles"])}, &node{Children: a.parseAll(related["numbering"])}
		f.notes = a.parseAll(append(related["footnotes"], related["endnotes"]...))
		f.margins = a.parseAll(append(related["header"], related["footer"]...))
	}
	switch {
	case a.err != nil:
		return f, a.err
	case f.body == nil && a.entries["content.xml"] != nil:
		return f, &document.UnreadableError{Cause: "it is an OpenDocument file", Remedy: resave}
	case f.body == nil:
		return f, &document.UnreadableError{Cause: "it is a zip archive with no Word document in it", Remedy: "Unpack it, or give it the extension of its real format."}
	case f.body.First("altChunk") != nil:
		return f, &document.UnreadableError{Cause: "some of its text is in an embedded file that Word has yet to convert", Remedy: resave}
	}
	return f, nil
}

func notZip(data []byte, err error) error {
	failure := &document.UnreadableError{Cause: "it is not a Word file", Remedy: "Give it the extension of its real format. " + resave}
	switch {
	case len(data) == 0:
		failure.Cause, failure.Remedy = "it is empty", "Copy or download the file again."
	case bytes.HasPrefix(data, compoundSign) && bytes.Contains(data, encryptedStream):
		failure.Cause, failure.Remedy = "it is protected by a password", "Open it in Word, and save a copy without the password."
	case bytes.HasPrefix(data, compoundSign):
		failure.Cause, failure.Remedy = "it is in the old format of Word 97 to 2003", resave
	case bytes.HasPrefix(data, rtfSign):
		failure.Cause, failure.Remedy = "it is in Rich Text Format", resave
	case bytes.HasPrefix(data, []byte("%PDF-")):
		failure.Cause, failure.Remedy = "it is a PDF", "Give it the extension .pdf."
	case bytes.HasPrefix(data, zipSign):
		failure.Cause, failure.Remedy = fmt.Sprintf("it is damaged or cut short (%v)", err), "Copy or download the file again."
	}
	return failure
}

// archive reads parts until one fails.
type archive struct {
	entries map[string]*zip.File
	// room is how many more bytes may be unpacked.
	room uint64
	err  error
}

// partName is the same however a writer spells it: names ignore case, and some tools on Windows write backslashes.
func partName(name string) string {
	return strings.ToLower(path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:])
}

// related names the parts that a part refers to, by the last word of their relation, which is all that the strict format shares.
func (a *archive) related(part string) map[string][]string {
	dir, name := path.Split(part)
	found := map[string][]string{}
	for _, relation := range a.parse(dir + "_rels/" + name + ".rels").All("Relationship") {
		kind, target := path.Base(relation.Attr("Type")), relation.Attr("Target")
		if !path.IsAbs(target) {
			target = dir + target
		}
		found[kind] = append(found[kind], partName(target))
	}
	return found
}

func (a *archive) parseAll(names []string) (roots []*node) {
	for _, name := range names {
		roots = append(roots, a.parse(name).Elements()...)
	}
	return roots
}

// parse returns nil for a part that is absent, or was read before.
func (a *archive) parse(name string) *node {
	entry := a.entries[name]
	if entry == nil || a.err != nil {
		return nil
	}
	delete(a.entries, name)
	// Package zip fails on an entry that is longer than it claims.
	if entry.UncompressedSize64 > a.room {
		a.err = &document.UnreadableError{
			Cause: fmt.Sprintf("its text unpacks to more than the limit of %d MB", maxUnpacked>>20), Remedy: "Move long tables of data to a file of their own.",
		}
		return nil
	}
	a.room -= entry.UncompressedSize64
	text, err := unpack(entry)
	if err != nil {
		a.err = &document.UnreadableError{Cause: fmt.Sprintf("its part %s is damaged (%v)", name, err), Remedy: "Copy or download the file again."}
		return nil
	}
	root, err := xmltree.Parse(text, nil)
	if err != nil {
		a.err = &document.UnreadableError{Cause: fmt.Sprintf("its part %s %v", name, err), Remedy: resave}
	}
	return root
}

func unpack(entry *zip.File) (string, error) {
	stream, err := entry.Open()
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(stream)
	if err != nil {
		return "", err
	}
	return textenc.Decode(data)
}
