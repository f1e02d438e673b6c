// Package xmltree parses XML into a small tree, for the readers that walk one. Names lose their namespaces.
package xmltree

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Node is an element, or a run of text if it has no name. Its methods accept nil.
type Node struct {
	Name     string
	Text     string
	Attrs    []xml.Attr
	Children []*Node
}

// These are far beyond any paper. They keep the recursive walks off the stack's limit, and the tree within a worker's memory.
const (
	maxDepth    = 200
	maxElements = 2_000_000
)

// Parse reads text that is already decoded, whatever its declaration says. It opens no DTD: entities has the named ones.
// An error completes "its XML ".
func Parse(text string, entities map[string]string) (*Node, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Entity = entities
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	if strings.Count(text, "<")-strings.Count(text, "</") > maxElements {
		return nil, fmt.Errorf("has more elements than the limit of %d million", maxElements/1_000_000)
	}
	open := []*Node{{}}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		}
		if len(open)-1 > maxDepth {
			err = fmt.Errorf("elements are nested more than %d deep, which is the limit", maxDepth)
		}
		if err != nil {
			return nil, malformed(decoder, err)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			child := &Node{Name: token.Name.Local, Attrs: token.Attr}
			parent.Children = append(parent.Children, child)
			open = append(open, child)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.Children = append(parent.Children, &Node{Text: string(token)})
		}
	}
}

func malformed(decoder *xml.Decoder, err error) error {
	reason := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		reason = syntax.Msg
	}
	line, column := decoder.InputPos()
	return fmt.Errorf("is malformed at line %d, column %d: %s", line, column, reason)
}

// Attr returns the value of an attribute, or "".
func (n *Node) Attr(name string) string { return n.AttrOr(name, "") }

// AttrOr is [Node.Attr] for an attribute that means something else when it is absent than when it is empty.
func (n *Node) AttrOr(name, absent string) string {
	if n != nil {
		for _, attr := range n.Attrs {
			if attr.Name.Local == name {
				return attr.Value
			}
		}
	}
	return absent
}

// Elements returns the children that are not text.
func (n *Node) Elements() []*Node {
	if n == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.Children), func(child *Node) bool { return child.Name == "" })
}

// Child returns the first child of that name, or nil.
func (n *Node) Child(name string) *Node {
	if n != nil {
		for _, child := range n.Children {
			if child.Name == name {
				return child
			}
		}
	}
	return nil
}

// All returns the outermost descendants that have one of the names.
func (n *Node) All(names ...string) []*Node { return n.appendAll(nil, names) }

func (n *Node) appendAll(found []*Node, names []string) []*Node {
	if n != nil {
		for _, child := range n.Children {
			if slices.Contains(names, child.Name) {
				found = append(found, child)
			} else {
				found = child.appendAll(found, names)
			}
		}
	}
	return found
}

// First returns the first descendant that has one of the names, or nil.
func (n *Node) First(names ...string) *Node {
	if n != nil {
		for _, child := range n.Children {
			if slices.Contains(names, child.Name) {
				return child
			}
			if found := child.First(names...); found != nil {
				return found
			}
		}
	}
	return nil
}

// Content is all the text within the element, as it is.
func (n *Node) Content() string {
	var text strings.Builder
	for _, run := range n.All("") {
		text.WriteString(run.Text)
	}
	return text.String()
}
