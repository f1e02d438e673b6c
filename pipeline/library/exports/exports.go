// Package exports reads what reference managers and literature databases export.
//
// Each format has a reader that says which of its fields means what, and hands
// the values over as they are. All that does not depend on the format happens
// once, afterwards: markup, names, years and DOIs. An entry that cannot be read
// becomes a diagnostic with its line, and the others are read.
package exports

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"paperaudit/internal/textenc"
	"paperaudit/pipeline/library/bibtex"
	"paperaudit/schemas"
)

// The rules of an import's diagnostics.
const (
	ruleBroken = "broken_entry"
	ruleUntidy = "untidy_entry"
)

// Export is one file's content.
type Export struct {
	// Name is what diagnostics call the file.
	Name string
	// Format is the name by which users know it.
	Format string
	Items  []Item
	// Collections are all that the file names, even those that hold nothing.
	Collections []schemas.CollectionPath
	Problems    []schemas.Diagnostic
}

// Item is an entry as the export has it: its citekey may be empty or repeated, and its attachments have no base.
type Item struct {
	schemas.CatalogueEntry
	// Line counts from 1.
	Line int
}

const formats = "export it as Better BibTeX JSON, CSL JSON, BibTeX, BibLaTeX or RIS"

// Read tells a file's format from its content, and reads it.
func Read(name string, data []byte) (*Export, error) {
	export := &Export{Name: name}
	if err := export.read(data); err != nil {
		return nil, fmt.Errorf("cannot import %s: %w", name, err)
	}
	schemas.SortDiagnostics(export.Problems)
	return export, nil
}

func (e *Export) read(data []byte) error {
	text, err := textenc.Decode(data)
	if bytes.HasPrefix(data, []byte("%PDF-")) {
		return errors.New("it is not a text file; in your reference manager, " + formats)
	}
	if err != nil {
		return fmt.Errorf("%w. Save it as UTF-8; or, in your reference manager, %s", err, formats)
	}
	dialect, isTagged := taggedDialectOf(text)
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("it is empty")
	case isTagged:
		e.readTagged(text, dialect)
	case jsonStart.MatchString(text):
		if text, err = textenc.DecodeJSON(data); err != nil {
			return err
		}
		return e.readJSON(text)
	case bibtex.Is(text):
		e.readBibTeX(text)
	default:
		return errors.New("it is in no format that paperaudit knows; " + formats)
	}
	return nil
}

// Report adds a diagnostic.
func (e *Export) Report(level schemas.Level, rule string, line int, message, remedy string) {
	e.Problems = append(e.Problems, schemas.Diagnostic{
		Severity: level, Rule: rule, File: e.Name, Line: line, Column: 1, Message: message, Remedy: remedy,
	})
}

// lose reports an entry that is left out.
func (e *Export) lose(line int, key, reason, remedy string) {
	e.Report(schemas.LevelError, ruleBroken, line, called(key)+" was not imported: "+reason, remedy)
}

func (e *Export) warn(line int, key, reason, remedy string) {
	e.Report(schemas.LevelWarning, ruleUntidy, line, "in "+called(key)+", "+reason, remedy)
}

func called(key string) string {
	if key == "" {
		return "an entry"
	}
	return fmt.Sprintf("the entry %.80q", key)
}

// record is what a reader found, free of its format's own syntax but not yet tidied.
type record struct {
	line                                  int
	key, itemKey, itemType                string
	title, venue, volume, pages, abstract string
	authors, editors, otherCreators       []schemas.Creator
	// dates, dois and urls are in order of preference.
	dates, dois, urls []string
	// notes may hold lines such as "DOI: …" and "Citation Key: …".
	notes       []string
	tags, files []string
	collections []schemas.CollectionPath
}

// add tidies a record into an item.
func (e *Export) add(r record) {
	notes := strings.Join(r.notes, "\n")
	item := Item{Line: r.line, CatalogueEntry: schemas.CatalogueEntry{
		Citekey: cmp.Or(tidyKey(r.key), noted(notes, "citation key", "citekey", "bibtex")), ItemKey: r.itemKey, ItemType: cmp.Or(r.itemType, "document"),
		Title: plain(r.title), Venue: plain(r.venue), Volume: plain(r.volume), Pages: plain(r.pages), Abstract: plain(r.abstract),
		URL: strings.TrimSpace(cmp.Or(r.urls...)), Year: firstYear(append(r.dates, noted(notes, "issued"))),
		Tags: tidyTags(r.tags), Collections: SortedCollections(r.collections), Attachments: pdfAttachments(r.files),
	}}
	item.DOI, item.LongDOI = findDOI(r.dois, notes, r.urls)
	item.Editors, _ = tidyCreators(r.editors)
	for _, creators := range [][]schemas.Creator{r.authors, r.editors, r.otherCreators} {
		if len(item.Authors) == 0 {
			item.Authors, item.MoreAuthors = tidyCreators(creators)
		}
	}
	if item.Title == "" {
		if item.Citekey+item.DOI+item.URL == "" && len(item.Authors) == 0 {
			e.lose(r.line, "", "it has no key, title, author, DOI or address", "Give it a title, or delete it.")
			return
		}
		e.warn(r.line, item.Citekey, "there is no title", "Add one in the reference manager, and import again.")
	}
	e.Items = append(e.Items, item)
}
