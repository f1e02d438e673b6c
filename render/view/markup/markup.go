// Package markup turns the Markdown of a record into HTML that is safe to publish.
//
// A record is untrusted, so its Markdown is a subset: markup stays text, there
// are no headings to disturb the page's outline, a picture becomes its
// description, and a link survives only if it leads to the web.
package markup

import (
	"bufio"
	"html"
	"html/template"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"paperaudit/internal/wording"
)

// Items gives the title of every item on the page, such as a claim, by its id.
type Items map[string]string

var markdown = goldmark.New(goldmark.WithParser(parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(paragraphParser{parser.NewParagraphParser()}, 1000),
	),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(parser.NewLinkParser(), 200),
		util.Prioritized(productParser{}, 400),
		util.Prioritized(parser.NewEmphasisParser(), 500),
	),
)), goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))))

// paragraphParser also takes indented lines, which would otherwise be dropped
// for want of a parser of indented code.
type paragraphParser struct{ parser.BlockParser }

func (paragraphParser) CanAcceptIndentedLine() bool { return true }

// HTML renders Markdown, linking each mention of an item to its anchor. A lone
// paragraph comes without its <p>, so the result belongs in a block container.
func HTML(source string, items Items) template.HTML {
	if isPlain(source) && (len(items) == 0 || !mayMention(source)) {
		return template.HTML(util.EscapeHTML([]byte(source)))
	}
	raw := []byte(source)
	document := markdown.Parser().Parse(text.NewReader(raw))
	Prune(document, func(node ast.Node) bool { return node.Kind() != ast.KindImage })
	if len(items) > 0 && mayMention(source) {
		linkMentions(document, raw, items)
	}
	var out strings.Builder
	// Left to itself, the renderer takes a buffer of 4 KB for each sentence.
	if err := markdown.Renderer().Render(bufio.NewWriterSize(&out, len(source)+len("<p></p>\n")), raw, document); err != nil {
		return template.HTML(html.EscapeString(source))
	}
	rendered := strings.TrimSpace(out.String())
	if document.ChildCount() == 1 && document.FirstChild().Kind() == ast.KindParagraph {
		rendered = strings.TrimSuffix(strings.TrimPrefix(rendered, "<p>"), "</p>")
	}
	return template.HTML(rendered)
}

// Plain returns the words of Markdown, on one line and without their formatting.
func Plain(source string) string {
	if !isPlain(source) {
		var words strings.Builder
		for rest := string(HTML(source, nil)); rest != ""; {
			text, tagged, _ := strings.Cut(rest, "<")
			words.WriteString(text)
			_, rest, _ = strings.Cut(tagged, ">")
		}
		source = html.UnescapeString(words.String())
	}
	return wording.OneLine(source)
}

// isPlain reports whether a text is surely one paragraph without markup. Most are, and parsing one takes a hundred times as long.
func isPlain(source string) bool {
	first, _ := utf8.DecodeRuneInString(source)
	return source == "" || unicode.IsLetter(first) && !strings.ContainsAny(source, "\\`*_[&\t\r\n\v\f\x00") &&
		utf8.ValidString(source) && strings.TrimSpace(source) == source
}

// IsWebAddress reports whether a link to address is safe to offer.
func IsWebAddress(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Scheme == "https" || parsed.Scheme == "http") && parsed.Host != ""
}

// Prune replaces by their text the links that do not lead to the web, and the other nodes that may not stand.
func Prune(parent ast.Node, stands func(ast.Node) bool) {
	for node := parent.FirstChild(); node != nil; {
		next := node.NextSibling()
		Prune(node, stands)
		if link, isLink := node.(*ast.Link); isLink && !IsWebAddress(string(link.Destination)) || !stands(node) {
			for node.HasChildren() {
				parent.InsertBefore(parent, node, node.FirstChild())
			}
			parent.RemoveChild(parent, node)
		}
		node = next
	}
}
