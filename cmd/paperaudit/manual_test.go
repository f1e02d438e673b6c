package main

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var repository = os.DirFS("../..")

// manualPage is what the tests need of one Markdown page.
type manualPage struct {
	source  string
	anchors map[string]bool
	links   []string
	blocks  map[string][]string // Fenced code, by language.
}

// readManual parses every page of the manual, by path from the repository's root.
func readManual(t *testing.T) map[string]manualPage {
	t.Helper()
	pages := map[string]manualPage{}
	for _, root := range []string{"README.md", "CHANGELOG.md", "CONTRIBUTING.md", "docs"} {
		err := fs.WalkDir(repository, root, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".md" {
				return err
			}
			source, err := fs.ReadFile(repository, name)
			pages[name] = parsePage(source)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return pages
}

func parsePage(source []byte) manualPage {
	page := manualPage{source: string(source), anchors: map[string]bool{}, blocks: map[string][]string{}}
	document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			page.anchors[anchorOf(string(node.Lines().Value(source)))] = true
		case *ast.Link:
			page.links = append(page.links, string(node.Destination))
		case *ast.Image:
			page.links = append(page.links, string(node.Destination))
		case *ast.FencedCodeBlock:
			language := string(node.Language(source))
			page.blocks[language] = append(page.blocks[language], string(node.Lines().Value(source)))
		}
		return ast.WalkContinue, nil
	})
	return page
}

var notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)

// anchorOf names a heading as GitHub does.
func anchorOf(heading string) string {
	return strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}

func TestDocsLinksLeadSomewhereAndReachEveryPage(t *testing.T) {
	pages := readManual(t)
	inContents := map[string]bool{"README.md": true}
	for name, page := range pages {
		for _, link := range page.links {
			address, err := url.Parse(link)
			if err != nil {
				t.Errorf("%s: %v", name, err)
				continue
			}
			if address.IsAbs() {
				continue
			}
			target := name
			if address.Path != "" {
				target = path.Join(path.Dir(name), address.Path)
			}
			if _, err := fs.Stat(repository, target); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, link)
			} else if address.Fragment != "" && !pages[target].anchors[address.Fragment] {
				t.Errorf("%s links to %s, which has no such heading", name, link)
			}
			if name == "README.md" {
				inContents[target] = true
			}
		}
	}
	for name := range pages {
		if !inContents[name] {
			t.Errorf("the README does not list %s", name)
		}
	}
}

// Words are counted as `wc -w` counts them.
func TestDocsStayShort(t *testing.T) {
	const limit = 20_000
	words, notWritten := 0, generatedPages(t)
	for name, page := range readManual(t) {
		if notWritten[name] == "" {
			words += len(strings.Fields(page.source))
		}
	}
	if words >= limit {
		t.Errorf("the written pages have %d words, and must stay under %d; rule-by-rule detail belongs in its package's comment", words, limit)
	}
}
