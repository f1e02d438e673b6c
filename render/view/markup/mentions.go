package markup

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

var mentionOrQuoteMark = regexp.MustCompile(`\b[A-Z][0-9]+\b|[“”]`)

// mayMention is a quick look for a capital before a digit.
func mayMention(text string) bool {
	for i := 1; i < len(text); i++ {
		if '0' <= text[i] && text[i] <= '9' && 'A' <= text[i-1] && text[i-1] <= 'Z' {
			return true
		}
	}
	return false
}

// mentionLinker walks a document in reading order. Text between curly quotation
// marks is the paper's own, where D3 is a vitamin and V1 a part of the brain.
type mentionLinker struct {
	source  []byte
	items   Items
	quoting bool
}

func linkMentions(document ast.Node, source []byte, items Items) {
	(&mentionLinker{source: source, items: items}).walk(document)
}

func (l *mentionLinker) walk(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Link, *ast.CodeSpan:
		case *ast.Text:
			l.split(parent, node)
		default:
			l.walk(node)
		}
	}
}

// split moves each mention, and the text before it, out of node into siblings ahead of it.
func (l *mentionLinker) split(parent ast.Node, node *ast.Text) {
	offset := node.Segment.Start
	for _, match := range mentionOrQuoteMark.FindAllIndex(l.source[offset:node.Segment.Stop], -1) {
		start, end := offset+match[0], offset+match[1]
		word := string(l.source[start:end])
		if word == "“" || word == "”" {
			l.quoting = word == "“"
		}
		title, isItem := l.items[word]
		if !isItem || l.quoting {
			continue
		}
		link := ast.NewLink()
		link.Destination = []byte("#" + word)
		link.Title = []byte(title)
		link.SetAttributeString("class", "ref")
		link.AppendChild(link, ast.NewTextSegment(text.NewSegment(start, end)))
		parent.InsertBefore(parent, node, ast.NewTextSegment(text.NewSegment(node.Segment.Start, start)))
		parent.InsertBefore(parent, node, link)
		node.Segment.Start = end
	}
}
