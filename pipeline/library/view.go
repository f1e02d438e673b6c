package library

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/suggest"
	"paperaudit/schemas"
)

// View is the catalogue, the batches and the plan as they were at one time.
type View struct {
	*Catalogue
	// Batches are the plan's, in its order, and then the others by id.
	Batches []Batch
	// Problems are the plan's.
	Problems []schemas.Diagnostic
	// AllowNew lets a change make a batch whose id is close to another's, and store keys that the catalogue lacks.
	AllowNew bool

	library *Library
}

// Batch is a batch's papers with what the plan, if any, says of it.
type Batch struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Slug is a safe name for the batch's folder, and no other batch's.
	Slug string `json:"slug"`
	schemas.Batch
	// Pending are the papers that are still to be uploaded.
	Pending []string `json:"pending"`
	// Unknown and WithoutPDF are the papers of which the catalogue has no entry, and no PDF.
	Unknown    []string `json:"unknown"`
	WithoutPDF []string `json:"without_pdf"`

	plan outlined
}

// View reads the library.
func (l *Library) View() (*View, error) {
	catalogue, err := l.ReadCatalogue()
	if err != nil {
		return nil, err
	}
	assigned, err := l.assigned()
	if err != nil {
		return nil, err
	}
	outline, err := l.outline()
	if err != nil {
		return nil, err
	}
	v, slugs := &View{Catalogue: catalogue, Problems: outline.problems, library: l}, fileNames{}
	for _, plan := range outline.batches {
		v.add(*plan, assigned[plan.id], slugs)
		delete(assigned, plan.id)
	}
	for _, id := range slices.Sorted(maps.Keys(assigned)) {
		v.add(outlined{id: id}, assigned[id], slugs)
	}
	return v, nil
}

func (v *View) add(plan outlined, assigned schemas.Batch, slugs fileNames) {
	batch := Batch{ID: plan.id, Title: cmp.Or(plan.title, plan.id), Slug: slugs.of(cmp.Or(plan.slug, plan.id), plan.id), Batch: assigned, plan: plan}
	_, batch.Pending = partition(assigned.Papers, assigned.UploadedPapers)
	for _, key := range assigned.Papers {
		if entry := v.Find(key); entry == nil {
			batch.Unknown = append(batch.Unknown, key)
		} else if namedPDF(entry) == "" {
			batch.WithoutPDF = append(batch.WithoutPDF, key)
		}
	}
	v.Batches = append(v.Batches, batch)
}

// Batch returns the batch with this id, which the plan or the assignments must have.
func (v *View) Batch(id string) (Batch, error) {
	for _, batch := range v.Batches {
		if batch.ID == id {
			return batch, nil
		}
	}
	return Batch{}, fmt.Errorf("there is no batch %q. %s", id, suggest.Remedy(id, v.batchIDs(), "`paperaudit batch add` makes one."))
}

func (v *View) batchIDs() []string {
	return lists.Map(v.Batches, func(batch Batch) string { return batch.ID })
}

// Comparison says which papers two batches share, in the order of their assignment.
type Comparison struct {
	Both  []string `json:"both"`
	OnlyA []string `json:"only_a"`
	OnlyB []string `json:"only_b"`
}

// Compare compares two batches.
func (v *View) Compare(a, b string) (c Comparison, err error) {
	first, firstErr := v.Batch(a)
	second, secondErr := v.Batch(b)
	c.Both, c.OnlyA = v.partition(first.Papers, second.Papers)
	_, c.OnlyB = v.partition(second.Papers, first.Papers)
	return c, cmp.Or(firstErr, secondErr)
}

// Papers lists a batch's papers in their order, leaving out those that the catalogue lacks.
func (v *View) Papers(batch Batch) (papers []schemas.LibraryPaper) {
	batches := v.batchesByKey()
	for _, key := range v.distinct(batch.Papers) {
		if entry := v.Find(key); entry != nil {
			papers = append(papers, listed(entry, batches))
		}
	}
	return papers
}

func (v *View) batchesByKey() map[string][]string {
	batches := map[string][]string{}
	for _, batch := range v.Batches {
		for _, key := range v.distinct(batch.Papers) {
			batches[v.current(key)] = append(batches[v.current(key)], batch.ID)
		}
	}
	return batches
}

func listed(entry *Entry, batches map[string][]string) schemas.LibraryPaper {
	paper := schemas.LibraryPaper{
		Citekey: entry.Citekey, Title: entry.Title, Authors: inverted(entry.Authors), Editors: inverted(entry.Editors), Year: entry.Year,
		DOI: entry.DOI, LongDOI: entry.LongDOI, Venue: entry.Venue, URL: entry.URL, ItemType: entry.ItemType, Abstract: entry.Abstract,
		Tags: entry.Tags, CollectionPaths: entry.Collections, PDFPath: namedPDF(entry), Batches: batches[entry.Citekey],
	}
	for _, path := range entry.Collections {
		paper.Collections = append(paper.Collections, path[len(path)-1])
	}
	paper.Collections, paper.HasPDF = distinct(paper.Collections), paper.PDFPath != ""
	return paper
}

func inverted(creators []schemas.Creator) (names []string) {
	for _, creator := range creators {
		names = append(names, creator.Inverted())
	}
	return names
}
