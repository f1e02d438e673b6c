package render

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

// IndexFile is the site's front page.
const IndexFile = "index.html"

const (
	validationFile = "validation.html"
	methodFile     = "method.html"
	// These two stand beside a paper's own index.html.
	sourceFile = "source.html"
	pdfFile    = "paper.pdf"
)

func paperFile(id, name string) string { return "papers/" + id + "/" + name }

func mapFile(id, extension string) string { return "data/maps/" + id + "." + extension }

// PaperFiles names every file that a paper may have.
func PaperFiles(id string) []string {
	return []string{
		paperFile(id, IndexFile), paperFile(id, sourceFile), paperFile(id, pdfFile), mapFile(id, "svg"), mapFile(id, "dot"),
	}
}

// link turns a file's name into a relative URL.
func link(name string) string { return (&url.URL{Path: name}).EscapedPath() }

// paperLink leads from the site's root to a paper's page.
func paperLink(id string) string { return link(paperFile(id, IndexFile)) }

func rootFrom(name string) string { return strings.Repeat("../", strings.Count(name, "/")) }

// pageSize is how many papers a list shows on one page: a table that a browser still sorts at once.
const pageSize = 500

// pager is one page of a long list, with links to the others.
type pager struct {
	File string
	// First and Last count from 1.
	First, Last, Total int
	// Links is empty when the list fits on one page.
	Links []pagerLink
}

type pagerLink struct {
	Number  int
	Href    string
	Current bool
}

// paginate splits a list into pages, named like index.html, index-2.html. An empty list has one.
func paginate(firstFile string, total int) []pager {
	pages := make([]pager, max(1, (total+pageSize-1)/pageSize))
	for i := range pages {
		pages[i] = pager{File: firstFile, First: i*pageSize + 1, Last: min(total, (i+1)*pageSize), Total: total}
		if i > 0 {
			pages[i].File = strings.TrimSuffix(firstFile, ".html") + "-" + strconv.Itoa(i+1) + ".html"
		}
	}
	if len(pages) > 1 {
		for i := range pages {
			for j, other := range pages {
				pages[i].Links = append(pages[i].Links, pagerLink{Number: j + 1, Href: other.File, Current: i == j})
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
