package view

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/render/view/search"
)

// RowsPerPage is how many rows a [Listing] shows at once. A sorted page may need a script for each.
const RowsPerPage = 100

// NoKey is the key of a row that has no value in a column. It sorts last in either direction.
const NoKey = -1

// Listing is a long list that can be sorted, filtered and searched as a whole. It is written twice:
// as pages, which need no script, and as an index, from which static/lists.js draws any other view.
type Listing[T any] struct {
	// Name is that of its index, and Anchor the id of its section.
	Name, File, Title, Anchor string
	// Hint says what Find takes.
	Hint string
	// Rows have the worst first.
	Rows []T
	// Row gives one's HTML, and all that finds it. It is called once for each.
	Row func(T) (html []byte, terms []search.Terms)
	// Paper is the id by which the index stores a row. That stays put when the row moves in the list.
	Paper   func(T) string
	Menus   []Menu[T]
	Columns []Column[T]
}

// Menu filters a listing. It offers the values that occur, and is left out if there are none.
type Menu[T any] struct {
	// Name stands in the page's address.
	Name, Label string
	Values      func(T) []string
	// Scale orders the values. Those that it lacks follow alphabetically.
	Scale []string
}

// MenuOf is a menu in which a row has one value, or "" for none.
func MenuOf[T any](name, label string, value func(T) string, scale ...string) Menu[T] {
	return Menu[T]{name, label, func(row T) []string { return []string{value(row)} }, scale}
}

// Column sorts a listing, by its Key or else alphabetically by its Text. The page names it in a heading's data-sort.
type Column[T any] struct {
	Name string
	Key  func(T) int
	Text func(T) string
	// Label puts it in a menu instead, for a list without headings.
	Label string
}

// filters are the controls above a listing.
type filters struct {
	Name, Hint string
	Size       int
	Menus      []menuView
	Orders     []orderView
}

type menuView struct {
	Name, Label string
	Choices     []string
}

type orderView struct{ Name, Label string }

// Write writes the index, and then each page with its rows in the template's slot.
func (l Listing[T]) Write(site Site, t Template, pageOf func(List) Page) error {
	controls := &filters{Name: l.Name, Hint: l.Hint, Size: RowsPerPage}
	options := make([]map[string]search.Terms, len(l.Menus))
	for i, menu := range l.Menus {
		choices := menu.choices(l.Rows)
		options[i] = map[string]search.Terms{}
		for n, choice := range choices {
			options[i][choice] = search.Choice(menu.Name, n+1)
		}
		if len(choices) > 0 {
			controls.Menus = append(controls.Menus, menuView{menu.Name, menu.Label, choices})
		}
	}
	for _, column := range l.Columns {
		if column.Label != "" {
			controls.Orders = append(controls.Orders, orderView{column.Name, column.Label})
		}
	}
	html, err := l.writeIndex(site, options)
	return errors.Join(err, WriteList(site, l.File, l.Title, html, RowsPerPage, func(list List, rows [][]byte) error {
		if list.Filters = controls; len(list.Pager.Links) > 0 {
			list.Pager.Links[0].Href += "#" + l.Anchor // The first page has other things above the list.
		}
		return site.WritePage(t, pageOf(list), rows...)
	}))
}

// writeIndex returns the HTML of the rows, in their order.
func (l Listing[T]) writeIndex(site Site, options []map[string]search.Terms) ([][]byte, error) {
	if len(l.Rows) == 0 {
		return nil, nil
	}
	papers, places := lists.Map(l.Rows, l.Paper), make([]int, len(l.Rows))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Or(strings.Compare(papers[a], papers[b]), a-b) })
	index, html := site.NewIndex(l.Name), make([][]byte, len(l.Rows))
	orders := search.Orders{Order: make([]int, len(l.Rows)), Keys: map[string][]int{}}
	for entry, place := range places {
		if entry > 0 && papers[place] != papers[places[entry-1]] {
			index.EndPaper()
		}
		row, terms := l.Row(l.Rows[place])
		for i, menu := range l.Menus {
			for _, value := range menu.Values(l.Rows[place]) {
				terms = append(terms, options[i][value])
			}
		}
		index.AddRow(row, terms...)
		html[place], orders.Order[place] = row, entry
	}
	for _, column := range l.Columns {
		keys := column.keys(l.Rows)
		orders.Keys[column.Name] = lists.Map(places, func(place int) int { return keys[place] })
	}
	return html, index.Close(orders)
}

// NewIndex starts the index of a listing or, without a name, that of the site's search.
func (s Site) NewIndex(name string) *search.Writer {
	return search.NewWriter(name, func(file string, script []byte) error { return s.Write(SearchFolder+file, script) })
}

func (m Menu[T]) choices(rows []T) []string {
	met := map[string]bool{}
	for _, row := range rows {
		for _, value := range m.Values(row) {
			met[value] = true
		}
	}
	delete(met, "")
	place := func(value string) int { return cmp.Or(slices.Index(m.Scale, value)+1, len(m.Scale)+1) }
	return slices.SortedFunc(maps.Keys(met), func(a, b string) int { return cmp.Or(place(a)-place(b), strings.Compare(a, b)) })
}

func (c Column[T]) keys(rows []T) []int {
	if c.Key != nil {
		return lists.Map(rows, c.Key)
	}
	texts, folded := lists.Map(rows, c.Text), map[string]string{}
	for _, text := range texts {
		if _, known := folded[text]; !known { // Many rows share a paper, or a category.
			folded[text] = words.Fold(words.Unaccented(text))
		}
	}
	sorted := slices.Compact(slices.Sorted(maps.Values(folded)))
	return lists.Map(texts, func(text string) int {
		place, _ := slices.BinarySearch(sorted, folded[text])
		return place
	})
}
