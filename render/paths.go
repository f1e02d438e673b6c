package render

import (
	"net/url"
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
