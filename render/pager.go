package render

import (
	"fmt"
	"path"
	"slices"
	"strconv"
)

// pageSize is how many entries a list shows on one page: a table that a browser still sorts at once.
const pageSize = 500

// pager is one page of a long list, with links to the others.
type pager struct {
	File string
	// First and Last count from 1.
	First, Last, Total int
	// Links is empty when the list fits on one page.
	Links []tab
}

// paginate splits a list into pages, named like index.html, index-2.html. An empty list has one.
func paginate(firstFile string, total, size int) []pager {
	pages := make([]pager, max(1, (total+size-1)/size))
	for i := range pages {
		pages[i] = pager{File: firstFile, First: i*size + 1, Last: min(total, (i+1)*size), Total: total}
		if i > 0 {
			pages[i].File = laterPage(firstFile, strconv.Itoa(i+1))
		}
	}
	for i := 0; i < len(pages) && len(pages) > 1; i++ {
		// Links to the ends, the neighbours, and ever longer strides reach any page in a few clicks.
		near := []int{0, len(pages) - 1, i, i - 1, i + 1}
		for stride := 2; stride < len(pages); stride *= 3 {
			near = append(near, max(i-stride, 0), i+stride)
		}
		slices.Sort(near)
		for _, j := range slices.Compact(near) {
			if 0 <= j && j < len(pages) {
				pages[i].Links = append(pages[i].Links, tab{Label: strconv.Itoa(j + 1), Href: path.Base(pages[j].File), Current: i == j})
			}
		}
	}
	return pages
}

// title tells later pages of a list from the first.
func (p pager) title(base string) string {
	if p.First == 1 {
		return base
	}
	return fmt.Sprintf("%s, %d to %d", base, p.First, p.Last)
}
