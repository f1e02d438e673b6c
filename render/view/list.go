package view

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
)

// PageSize is how many entries a list shows on one page, unless it is a [Listing].
const PageSize = 500

// List is the frame of one page of a long list.
type List struct {
	Frame
	Pager pager
	// Filters are set on the pages of a [Listing].
	Filters *filters
}

type pager struct {
	// First and Last count from 1.
	First, Last, Total int
	// Links is empty when the list fits on one page.
	Links []Tab
}

// IsFirst reports whether the list opens on this page.
func (l List) IsFirst() bool { return l.Pager.First == 1 }

// WriteList splits items into pages, named like index.html, index-2.html, and has write render each. An empty list has one.
// The first comes last, so that it never links to a page that is not there yet.
func WriteList[T any](site Site, firstFile, title string, items []T, size int, write func(List, []T) error) error {
	fileOf := func(page int) string {
		if page == 0 {
			return firstFile
		}
		return fmt.Sprintf("%s-%d.html", strings.TrimSuffix(firstFile, ".html"), page+1)
	}
	pages := max(1, (len(items)+size-1)/size)
	for i := pages - 1; i >= 0; i-- {
		p, heading := pager{First: i*size + 1, Last: min(len(items), (i+1)*size), Total: len(items)}, title
		if i > 0 {
			heading = fmt.Sprintf("%s, %d to %d", title, p.First, p.Last)
		}
		for _, j := range linkedPages(i, pages) {
			p.Links = append(p.Links, Tab{Label: strconv.Itoa(j + 1), Href: path.Base(fileOf(j)), Current: i == j})
		}
		if err := write(List{Frame: site.Frame(fileOf(i), heading), Pager: p}, items[p.First-1:p.Last]); err != nil {
			return err
		}
	}
	return nil
}

// linkedPages are the ends, the neighbours, and ever longer strides, which reach any page in a few clicks. static/lists.js does likewise.
func linkedPages(from, pages int) []int {
	near := []int{0, pages - 1, from, from - 1, from + 1}
	for stride := 2; stride < pages; stride *= 3 {
		near = append(near, from-stride, from+stride)
	}
	slices.Sort(near)
	return slices.DeleteFunc(slices.Compact(near), func(page int) bool { return pages == 1 || page < 0 || page >= pages })
}
