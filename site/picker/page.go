package picker

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/library"
	"paperaudit/schemas"
)

// pageSize keeps the page of a large catalogue quick to draw.
const pageSize = 100

// page is what the template shows.
type page struct {
	request
	Style template.CSS
	// Done says what a form did, unless there is a Failure.
	Done    []string
	Failure error

	*library.View
	Queries []library.Query
	// Open is nil unless the address names a batch.
	Open       *library.Batch
	OpenPapers []schemas.LibraryPaper
	// Offered and Types are what can be filtered by.
	Offered, Types []string

	Found library.Found
	// Shown is one page of what was found, and Previous and Next are the addresses of its neighbours.
	Shown          []schemas.LibraryPaper
	Previous, Next string
}

func (p *page) read(lib *library.Library) (err error) {
	if p.View, err = lib.View(); err != nil {
		return err
	}
	p.Offered = choices(lists.Map(p.Collections(), func(c library.Collection) string { return c.Path.String() }), p.Address["collection"])
	p.Types = choices(lists.Map(p.Entries, func(e library.Entry) string { return e.ItemType }), p.Address["item_type"])
	var lacking error
	if p.BatchID() != "" {
		var batch library.Batch
		if batch, lacking = p.Batch(p.BatchID()); lacking == nil {
			p.Open, p.OpenPapers = &batch, p.Papers(batch)
		}
	}
	p.Queries, err = lib.Queries()
	return cmp.Or(p.search(), lacking, err)
}

// choices includes what is chosen, since a saved query may name it otherwise than the catalogue does.
func choices(known, chosen []string) []string {
	return slices.DeleteFunc(lists.SortedSet(slices.Concat(known, chosen)), func(name string) bool { return name == "" })
}

func (p *page) search() error {
	filter, err := p.filter()
	if err != nil {
		return err
	}
	if p.Found, err = p.Search(filter); p.Found.Scored {
		p.Found.Papers = p.Found.Suggestions(p.BatchID())
	}
	last := max(1, (len(p.Found.Papers)+pageSize-1)/pageSize)
	number, _ := strconv.Atoi(p.Address.Get("page")) // Anything else is the first.
	number = min(max(number, 1), last)
	if p.Shown = lists.First(p.Found.Papers[(number-1)*pageSize:], pageSize); number > 1 {
		p.Previous = p.With("page", strconv.Itoa(number-1))
	}
	if number < last {
		p.Next = p.With("page", strconv.Itoa(number+1))
	}
	return err
}

// Kept is what was posted in a field of a form that failed, so that nothing has to be ticked or typed again.
func (p *page) Kept(form, field string) []string {
	if p.Failure == nil || p.Posted.Get("form") != form {
		return nil
	}
	return p.Posted[field]
}

// listing is a table of papers to tick.
type listing struct {
	Papers []schemas.LibraryPaper
	Ticked []string
	Page   *page
}

// Listing is the table of one form.
func (p *page) Listing(form string, papers []schemas.LibraryPaper) listing {
	return listing{papers, p.Kept(form, "key"), p}
}
