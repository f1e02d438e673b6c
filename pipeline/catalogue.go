package pipeline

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

// catalogue is the library's side of a workspace.
type catalogue struct {
	*library.Catalogue
	library *library.Library
	index   *match.Index
	// linkedHashes has the hash of each promoted PDF that is at hand, by its name.
	linkedHashes map[string]string
}

func (c *contents) readCatalogue() (err error) {
	if c.catalogue.library, err = library.Open(c.files.Path("."), library.Options{}); err != nil {
		return err
	}
	if c.catalogue.Catalogue, err = library.ReadCatalogue(c.catalogue.library); err != nil {
		return err
	}
	c.catalogue.index, c.catalogue.linkedHashes = match.NewIndex(c.catalogue.Entries), map[string]string{}
	return nil
}

// linkPapers gives each paper the citekey that its file was linked to. The registry remembers it for when the file is not at hand.
func (c *contents) linkPapers() {
	linkedTo := map[string]string{}
	for _, entry := range slices.Backward(c.catalogue.Entries) {
		linkedTo[c.catalogue.linkedHashes[entry.LinkedPDF]] = entry.Citekey
	}
	delete(linkedTo, "")
	for id, paper := range c.registry {
		if entry := c.catalogue.Find(paper.Citekey); entry != nil && c.catalogue.linkedHashes[entry.LinkedPDF] != "" {
			paper.Citekey = "" // The entry may have been given another file since.
		}
		for _, hash := range append(slices.Clone(paper.Copies), paper.SHA256) {
			paper.Citekey = cmp.Or(linkedTo[hash], paper.Citekey)
		}
		c.registry[id] = paper
	}
}

// entryFor returns the catalogue's entry for a paper with this header, or nil.
func (c *contents) entryFor(id string, header schemas.Header) *schemas.CatalogueEntry {
	if len(c.catalogue.Entries) == 0 {
		return nil
	}
	return cmp.Or(c.catalogue.Find(c.registry[id].Citekey), c.catalogue.index.Recognise(header))
}

// entryOf is [contents.entryFor] a paper that has been read.
func (c *contents) entryOf(id string) *schemas.CatalogueEntry {
	return c.entryFor(id, c.registry[id].Header())
}

// listed is what the catalogue says of a paper. It wins over what was read from the file, wherever it is not empty.
type listed struct {
	title, doi, venue string
	authors           []string
	year              schemas.OptionalInt
	// partial is set for a list of authors that ends in "and others".
	partial bool
}

// listing is empty for a wrong attachment, which would put one paper's faults under another's authors.
func (c *contents) listing(id string, header schemas.Header) listed {
	entry := c.entryFor(id, header)
	if entry == nil || contradicts(header, entry) {
		return listed{}
	}
	return listed{entry.Title, entry.RegisteredDOI(), entry.Venue, entry.Bylines(), entry.Year, entry.MoreAuthors}
}

// contradicts reports whether a file has none of the DOI, the title and the authors of its entry.
func contradicts(header schemas.Header, entry *schemas.CatalogueEntry) bool {
	return header.Title != "" && (header.DOI == "" || header.DOI != entry.RegisteredDOI()) && !match.TitlesAgree(header.Title, entry.Title) &&
		!match.AuthorsAgree(header.Authors, entry.Bylines())
}

// fingerprint changes whenever the listing does.
func (l listed) fingerprint() string { return folder.Sum(fmt.Appendf(nil, "%#v", l)) }

func (l listed) override(title, doi, venue *string, authors *[]string, year *schemas.OptionalInt) {
	*title, *doi, *venue, *year = cmp.Or(l.title, *title), cmp.Or(l.doi, *doi), cmp.Or(l.venue, *venue), cmp.Or(l.year, *year)
	if len(l.authors) > 0 && (!l.partial || len(l.authors) >= len(*authors)) {
		*authors = l.authors
	}
}

func (l listed) overrideHeader(m *schemas.Metadata) {
	l.override(&m.Title, &m.DOI, &m.Journal, &m.Authors, &m.Year)
}

func (l listed) overrideRecord(b *schemas.Bibliographic) {
	l.override(&b.Title, &b.DOI, &b.Venue, &b.Authors, &b.Year)
}

func (c *contents) validateListing(id string, found *findings) {
	paper, entry := c.registry[id], c.entryOf(id)
	switch {
	case entry == nil:
		found.Rules = append(found.Rules, validate.NotRun(validate.CatalogueMismatch.ID, "the paper is not in a catalogue"))
		return
	case paper.Title == "":
		found.Rules = append(found.Rules, validate.NotRun(validate.CatalogueMismatch.ID, "no title was read from the file"))
		return
	case contradicts(paper.Header(), entry):
		found.Diagnostics = append(found.Diagnostics, validate.About(validate.CatalogueMismatch, cmp.Or(paper.File, paths.Record(id)),
			fmt.Sprintf("the library lists this file as another paper, so it is shown under its own title, %.200q", paper.Title),
			fmt.Sprintf("If it is the wrong file: paperaudit library intake --replace --citekey %q FILE", entry.Citekey)))
	}
	found.Rules = append(found.Rules, validate.Outcome(validate.CatalogueMismatch.ID, found.Diagnostics))
}

// publicCatalogue has only the papers that stand in the workspace, and of each only what identifies it.
func (c *contents) publicCatalogue() (public schemas.Catalogue) {
	papers := c.papersByCitekey()
	for _, e := range c.catalogue.Entries {
		if id := papers[e.Citekey]; c.Stands(id) && !contradicts(c.registry[id].Header(), &e) {
			public.Entries = append(public.Entries, schemas.CatalogueEntry{
				Citekey: e.Citekey, ItemType: e.ItemType, Title: e.Title, Authors: e.Authors, MoreAuthors: e.MoreAuthors, Editors: e.Editors,
				Year: e.Year, DOI: e.DOI, LongDOI: e.LongDOI, Venue: e.Venue, Volume: e.Volume, Pages: e.Pages, LinkedPDF: e.LinkedPDF,
			})
		}
	}
	return public
}
