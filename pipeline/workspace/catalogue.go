package workspace

import (
	"cmp"
	"fmt"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/library"
	"paperaudit/pipeline/workspace/match"
	"paperaudit/schemas"
)

// Catalogue is the library's side of a workspace.
type Catalogue struct {
	*library.Catalogue
	Library *library.Library
	Index   *match.Index
	// LinkedHashes has the hash of each promoted PDF that is at hand, by its name.
	LinkedHashes map[string]string
}

// ReadCatalogue does without a library.
func (c *Contents) ReadCatalogue() (err error) {
	if c.Catalogue.Library, err = library.Open(c.files.Path("."), library.Options{}); err != nil {
		return err
	}
	if c.Catalogue.Catalogue, err = c.Catalogue.Library.ReadCatalogue(); err != nil {
		return err
	}
	c.Catalogue.Index, c.Catalogue.LinkedHashes = match.NewIndex(c.Catalogue.Entries), map[string]string{}
	return nil
}

// linkPapers gives each paper the citekey that its file was linked to. The registry remembers it for when the file is not at hand.
func (c *Contents) linkPapers() {
	linkedTo := map[string]string{}
	for _, entry := range slices.Backward(c.Catalogue.Entries) {
		linkedTo[c.Catalogue.LinkedHashes[entry.LinkedPDF]] = entry.Citekey
	}
	delete(linkedTo, "")
	for id, paper := range c.Registry {
		if entry := c.Catalogue.Find(paper.Citekey); entry != nil && c.Catalogue.LinkedHashes[entry.LinkedPDF] != "" {
			paper.Citekey = "" // The entry may have been given another file since.
		}
		for _, hash := range append(slices.Clone(paper.Copies), paper.SHA256) {
			paper.Citekey = cmp.Or(linkedTo[hash], paper.Citekey)
		}
		c.Registry[id] = paper
	}
}

// entryFor returns the catalogue's entry for a paper with this header, or nil.
func (c *Contents) entryFor(id string, header schemas.Header) *schemas.CatalogueEntry {
	if len(c.Catalogue.Entries) == 0 {
		return nil
	}
	return cmp.Or(c.Catalogue.Find(c.Registry[id].Citekey), c.Catalogue.Index.Recognise(header))
}

// entryOf is [Contents.entryFor] a paper that has been read.
func (c *Contents) entryOf(id string) *schemas.CatalogueEntry {
	return c.entryFor(id, c.Registry[id].Header())
}

// Listed is what the catalogue says of a paper. It wins over what was read from the file, wherever it is not empty.
type Listed struct {
	title, doi, venue string
	authors           []string
	year              schemas.OptionalInt
	// partial is set for a list of authors that ends in "and others".
	partial bool
}

// Listing is empty for a wrong attachment, which would put one paper's faults under another's authors.
func (c *Contents) Listing(id string, header schemas.Header) Listed {
	entry := c.entryFor(id, header)
	if entry == nil || contradicts(header, entry) {
		return Listed{}
	}
	return Listed{entry.Title, entry.RegisteredDOI(), entry.Venue, entry.Bylines(), entry.Year, entry.MoreAuthors}
}

// contradicts reports whether a file has none of the DOI, the title and the authors of its entry.
func contradicts(header schemas.Header, entry *schemas.CatalogueEntry) bool {
	return header.Title != "" && (header.DOI == "" || header.DOI != entry.RegisteredDOI()) && !match.TitlesAgree(header.Title, entry.Title) &&
		!match.AuthorsAgree(header.Authors, entry.Bylines())
}

// Fingerprint changes whenever the listing does.
func (l Listed) Fingerprint() string { return folder.Sum(fmt.Appendf(nil, "%#v", l)) }

func (l Listed) override(title, doi, venue *string, authors *[]string, year *schemas.OptionalInt) {
	*title, *doi, *venue, *year = cmp.Or(l.title, *title), cmp.Or(l.doi, *doi), cmp.Or(l.venue, *venue), cmp.Or(l.year, *year)
	if len(l.authors) > 0 && (!l.partial || len(l.authors) >= len(*authors)) {
		*authors = l.authors
	}
}

// OverrideHeader puts the listing over what was read.
func (l Listed) OverrideHeader(m *schemas.Metadata) {
	l.override(&m.Title, &m.DOI, &m.Journal, &m.Authors, &m.Year)
}

// OverrideRecord puts it over what an analyst wrote.
func (l Listed) OverrideRecord(b *schemas.Bibliographic) {
	l.override(&b.Title, &b.DOI, &b.Venue, &b.Authors, &b.Year)
}

// ValidateListing holds a paper to its entry in the catalogue.
func (c *Contents) ValidateListing(id string) (problems []schemas.Diagnostic, _ schemas.RuleOutcome) {
	paper, entry := c.Registry[id], c.entryOf(id)
	switch {
	case entry == nil:
		return nil, validate.NotRun(validate.CatalogueMismatch.ID, "the paper is not in a catalogue")
	case paper.Title == "":
		return nil, validate.NotRun(validate.CatalogueMismatch.ID, "no title was read from the file")
	case contradicts(paper.Header(), entry):
		problems = append(problems, validate.About(validate.CatalogueMismatch, cmp.Or(paper.File, paths.Record(id)),
			fmt.Sprintf("the library lists this file as another paper, so it is shown under its own title, %.200q", paper.Title),
			fmt.Sprintf("If it is the wrong file: paperaudit library intake --replace --citekey %q FILE", entry.Citekey)))
	}
	return problems, validate.Outcome(validate.CatalogueMismatch.ID, problems)
}
