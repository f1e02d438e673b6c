package report

import (
	"bytes"
	"fmt"
	"html"
	"html/template"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"paperaudit/render/view"
	"paperaudit/render/view/markup"
)

// draftLinks resolve what a draft refers to. What they do not know stays text.
type draftLinks struct {
	Works, Claims map[string]view.Ref
	// Picture returns the address of the picture that the draft names, or "".
	Picture func(name string) string
}

// draftPage is a rendered draft.
type draftPage struct {
	// Title is the draft's opening heading, which Body then lacks.
	Title string
	Body  template.HTML
	// Cited has the keys of the works in the order of their numbers.
	Cited []string
}

// renderDraft turns a report's Markdown into HTML that is safe to publish. Raw HTML stays text. Citations, written as Pandoc's are,
// and claim marks such as [C1] become links. A link survives only if it leads to the web, and a picture only if the site has it.
func renderDraft(source string, links draftLinks) (draftPage, error) {
	marks := &markParser{links: links, numbers: map[string]int{}}
	markdown := goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(
				util.Prioritized(parser.NewSetextHeadingParser(), 100), util.Prioritized(parser.NewThematicBreakParser(), 200),
				util.Prioritized(parser.NewListParser(), 300), util.Prioritized(parser.NewListItemParser(), 400),
				util.Prioritized(parser.NewCodeBlockParser(), 500), util.Prioritized(parser.NewATXHeadingParser(), 600),
				util.Prioritized(parser.NewFencedCodeBlockParser(), 700), util.Prioritized(parser.NewBlockquoteParser(), 800),
				util.Prioritized(parser.NewParagraphParser(), 1000),
			),
			parser.WithInlineParsers(
				util.Prioritized(parser.NewCodeSpanParser(), 100), util.Prioritized(marks, 150), util.Prioritized(parser.NewLinkParser(), 200),
				util.Prioritized(parser.NewEmphasisParser(), 500),
			),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		// Alignment would need a style attribute, which the pages' content policy forbids.
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignNone))),
	)
	raw := []byte(comment.ReplaceAllString(source, ""))
	document := markdown.Parser().Parse(text.NewReader(raw))
	var page draftPage
	if heading, opens := document.FirstChild().(*ast.Heading); opens && heading.Level == 1 {
		page.Title = markup.Plain(string(heading.Lines().Value(raw)))
		document.RemoveChild(document, heading)
	}
	markup.Prune(document, links.fit)
	var out bytes.Buffer
	if err := markdown.Renderer().Render(&out, raw, document); err != nil {
		return draftPage{}, fmt.Errorf("rendering the draft: %w", err)
	}
	page.Body, page.Cited = template.HTML(out.String()), marks.cited
	return page, nil
}

// comment is a note that its writer expects no reader to see.
var comment = regexp.MustCompile(`(?s)\B<!--.*?-->`)

// fit leaves the page one h1, and gives a picture its address. It reports whether the node may stand.
func (l draftLinks) fit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.Heading:
		node.Level = max(node.Level, 2)
	case *ast.Image:
		node.Destination = []byte(l.Picture(string(node.Destination)))
		return len(node.Destination) > 0
	}
	return true
}

// markParser reads citations and claim marks. It numbers works as they are first cited.
type markParser struct {
	links   draftLinks
	numbers map[string]int
	cited   []string
}

var (
	mark    = regexp.MustCompile(`^\[((?:[^\[\]@\\]{0,40} )?-?@[^\[\]]*|C\d[C\d,; ]*)\]([^(]|$)`)
	key     = regexp.MustCompile(`-?@[\pL\pN_]+(?:[:./+-]+[\pL\pN_]+)*`)
	claimID = regexp.MustCompile(`C\d+`)
)

func (*markParser) Trigger() []byte { return []byte{'['} }

func (p *markParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	found := mark.FindSubmatch(line)
	if found == nil {
		return nil
	}
	block.Advance(len(found[1]) + len("[]"))
	inner := html.EscapeString(string(found[1]))
	if strings.Contains(inner, "@") {
		inner = `<span class="citation">[` + key.ReplaceAllStringFunc(inner, p.work) + "]</span>"
	} else {
		inner = claimID.ReplaceAllStringFunc(inner, func(id string) string { return anchor(p.links.Claims[id], "ref", id) })
	}
	node := ast.NewString([]byte(inner))
	node.SetCode(true) // It is written as it is.
	return node
}

func (p *markParser) work(cited string) string {
	_, key, _ := strings.Cut(cited, "@")
	link, known := p.links.Works[key]
	if !known {
		return cited
	}
	if p.numbers[key] == 0 {
		p.cited = append(p.cited, key)
		p.numbers[key] = len(p.cited)
	}
	return anchor(link, "work", strconv.Itoa(p.numbers[key]))
}

func anchor(link view.Ref, class, label string) string {
	if link.Href == "" {
		return label
	}
	return fmt.Sprintf(`<a class="%s" href="%s" title="%s">%s</a>`, class, html.EscapeString(link.Href), html.EscapeString(link.Title), label)
}
