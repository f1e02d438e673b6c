package render

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
)

// IndexFile is the site's front page.
const IndexFile = "index.html"

const (
	issuesFile        = "issues.html"
	validationFile    = "validation.html"
	methodFile        = "method.html"
	searchFile        = "search.html"
	notFoundFile      = "404.html"
	searchFolder      = "assets/search/"
	evidenceFolder    = "evidence/"
	evidenceIndexFile = evidenceFolder + IndexFile
	// These stand beside a paper's own index.html.
	sourceFile      = "source.html"
	findingsFile    = "evidence.html"
	fullMapFile     = "map.html"
	pdfFile         = "paper.pdf"
	correctionsFile = "corrections.json"
)

func paperFile(id, name string) string { return "papers/" + id + "/" + name }

// spotFile is the picture of a check, from its paper's folder.
func spotFile(checkID string) string { return "printed/" + checkID + ".png" }

func mapFile(id, extension string) string { return "data/maps/" + id + "." + extension }

func recordFile(id string) string { return "data/records/" + id + ".json" }

// Patterns match, as [path.Match] does, every file that may name or quote one of the papers and that a later build may not write again.
func Patterns(ids []string) []string {
	patterns := []string{evidenceFolder + "question-*.html", searchFolder + "*.js", changesFile, libraryFile, reportFile, gatesFile, reportFigures + "*"}
	for _, list := range []string{IndexFile, issuesFile, validationFile, evidenceIndexFile, changesFile, libraryFile} {
		patterns = append(patterns, laterPage(list, "[0-9]*"))
	}
	for _, id := range ids {
		for _, name := range []string{IndexFile, sourceFile, findingsFile, fullMapFile, pdfFile, correctionsFile, spotFile("*")} {
			patterns = append(patterns, paperFile(id, name))
		}
		patterns = append(patterns, mapFile(id, "svg"), mapFile(id, "dot"), recordFile(id))
	}
	return patterns
}

// link turns a file's name into a relative URL.
func link(name string) string { return (&url.URL{Path: name}).EscapedPath() }

// paperLink leads from the site's root to a paper's page.
func paperLink(id string) string { return link(paperFile(id, IndexFile)) }

func doiLink(doi string) string { return "https://doi.org/" + link(doi) }

func itemLink(paperID, itemID string) string { return paperLink(paperID) + "#" + itemID }

func laterPage(firstFile, number string) string {
	return strings.TrimSuffix(firstFile, ".html") + "-" + number + ".html"
}

func rootFrom(name string) string { return strings.Repeat("../", strings.Count(name, "/")) }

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
