package jats

import (
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// node is an element, or a run of text if it has no name. Its methods accept nil.
type node struct {
	name     string
	text     string
	attrs    []xml.Attr
	children []*node
}

// maxDepth is far beyond any article, and keeps the recursive walks off the stack's limit.
const maxDepth = 200

func newDecoder(text string) *xml.Decoder {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Entity = entities(text)
	// The text is already decoded, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	return decoder
}

func parse(text string) (*node, error) {
	decoder := newDecoder(text)
	open := []*node{{}}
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
			child := &node{name: token.Name.Local, attrs: token.Attr}
			parent.children = append(parent.children, child)
			open = append(open, child)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.children = append(parent.children, &node{text: string(token)})
		}
	}
}

func malformed(decoder *xml.Decoder, err error) error {
	reason := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		reason = syntax.Msg
	}
	line, column := decoder.InputPos()
	return &document.UnreadableError{
		Cause:  fmt.Sprintf("its XML is malformed at line %d, column %d: %s", line, column, reason),
		Remedy: "Download the file again, or mend it at that place.",
	}
}

var (
	entityUse         = regexp.MustCompile(`&([A-Za-z][\w.-]*);`)
	entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([\w.-]+)\s+(?:"([^"]{0,200})"|'([^']{0,200})')`)
)

// entities resolves the named entities that text uses, without opening its DTD
// or any other file. A declared one is expanded once, and an unknown one is unreadable.
func entities(text string) map[string]string {
	// The DTDs' Greek letters, in alphabetical order, are the only ones that HTML lacks.
	greek := strings.Fields("agr bgr ggr dgr egr zgr eegr thgr igr kgr lgr mgr ngr xgr ogr pgr rgr sfgr sgr tgr ugr phgr khgr psgr ohgr")
	values := map[string]string{}
	for _, use := range entityUse.FindAllStringSubmatch(text, -1) {
		value := html.UnescapeString(use[0])
		if at := slices.Index(greek, strings.ToLower(use[1])); at >= 0 {
			if value = string('α' + rune(at)); !words.StartsLower(use[1]) {
				value = strings.ToUpper(value)
			}
		} else if len(value) > 1 && strings.HasSuffix(value, ";") {
			value = string(schemas.Unreadable)
		}
		values[use[1]] = value
	}
	for _, declared := range entityDeclaration.FindAllStringSubmatch(text, -1) {
		values[declared[1]] = html.UnescapeString(declared[2] + declared[3])
	}
	return values
}

func (n *node) attr(name string) string {
	if n != nil {
		for _, attr := range n.attrs {
			if attr.Name.Local == name {
				return attr.Value
			}
		}
	}
	return ""
}

// elements returns the children that are not text.
func (n *node) elements() []*node {
	if n == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.children), func(child *node) bool { return child.name == "" })
}

// child returns the first child of that name, or nil.
func (n *node) child(name string) *node {
	if n != nil {
		for _, child := range n.children {
			if child.name == name {
				return child
			}
		}
	}
	return nil
}

// all returns the outermost descendants that have one of the names.
func (n *node) all(names ...string) []*node {
	var found []*node
	for _, child := range n.elements() {
		if slices.Contains(names, child.name) {
			found = append(found, child)
		} else {
			found = append(found, child.all(names...)...)
		}
	}
	return found
}

// first returns the first descendant that has one of the names, or nil.
func (n *node) first(names ...string) *node {
	if found := n.all(names...); len(found) > 0 {
		return found[0]
	}
	return nil
}
