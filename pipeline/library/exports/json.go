package exports

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"paperaudit/internal/jsonfile"
)

var (
	jsonStart = regexp.MustCompile(`^\s*(?:\[\s*(?:[\[\]{"\d]|null|$)|\{\s*["}])`)
	// A comma before a closing bracket is the commonest slip of editing by hand. Strings are matched only to be kept.
	trailingComma = regexp.MustCompile(`("(?:[^"\\\n]|\\.)*")|,(\s*[\]}])`)
)

type placedObject struct {
	object
	line int
}

// jsonReader walks a file's outer brackets itself, so that a syntax error costs only the item that has it.
type jsonReader struct {
	*Export
	text  string
	at    int
	items []placedObject
	// listed is set once a list of items has been found.
	listed bool
	// overrun is how far the decoder got in a broken item. Items before there are cut out first, so that time stays linear.
	overrun int
	// line is that of the offset counted.
	line, counted int
}

func (e *Export) readJSON(text string) error {
	r := &jsonReader{Export: e, text: text, line: 1}
	root := object{}
	// Files pasted together, and JSON Lines, have several values.
	for r.skip(","); r.at < len(text); r.skip(",") {
		start, line := r.at, r.lineNumber()
		members := object{}
		if text[r.at] == '[' {
			r.readItems()
		} else if err := r.readMembers(members); err != nil {
			if len(r.items) == 0 {
				return fmt.Errorf("line %d is not valid JSON: %w", r.lineNumber(), err)
			}
			e.lose(r.lineNumber(), "", "the JSON cannot be read from here on: "+err.Error(), "Export the library again.")
			break
		}
		if members["title"] != nil || members["itemType"] != nil {
			r.items = append(r.items, placedObject{members, line})
		} else if text[start] == '{' {
			root = members
		}
	}
	if !r.listed && len(r.items) == 0 {
		return errors.New("it is JSON, but holds no list of references; " + formats)
	}
	if root["config"] != nil || slices.ContainsFunc(r.items, isZoteroItem) {
		e.readZotero(r.items, root)
	} else {
		e.readCSL(r.items)
	}
	return nil
}

func (r *jsonReader) lineNumber() int {
	r.line, r.counted = r.line+strings.Count(r.text[r.counted:r.at], "\n"), r.at
	return r.line
}

// skip passes over white space and the given characters.
func (r *jsonReader) skip(characters string) {
	r.at = len(r.text) - len(strings.TrimLeft(r.text[r.at:], " \t\n"+characters))
}

func (r *jsonReader) next(character string) bool { return strings.HasPrefix(r.text[r.at:], character) }

// decode reads the value at the start of text, and returns its length.
func decode[T any](text string) (value T, length int, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, int(decoder.InputOffset()), err
}

func (r *jsonReader) readMembers(members object) error {
	if !r.next("{") {
		return errors.New("expected an object")
	}
	r.at++
	for r.skip(","); !r.next("}"); r.skip(",") {
		key, length, err := decode[string](r.text[r.at:])
		if err != nil {
			return err
		}
		r.at += length
		if r.skip(":"); (key == "items" || key == "references") && r.next("[") {
			if r.readItems(); r.at == len(r.text) && len(r.Problems) > 0 {
				return nil // The file is cut short, which has been reported.
			}
			continue
		}
		if members[key], length, err = decode[any](r.text[r.at:]); err != nil {
			return err
		}
		r.at += length
	}
	r.at++
	return nil
}

func (r *jsonReader) readItems() {
	r.listed = true
	r.at++
	for r.skip(","); !r.next("]"); r.skip(",") {
		line := r.lineNumber()
		if r.at == len(r.text) {
			r.lose(line, "", "the file ends before its list does", "Export the library again.")
			return
		}
		if !r.readItem(line) && r.at == len(r.text) {
			return
		}
	}
	r.at++
}

// readItem reports whether the item was valid JSON.
func (r *jsonReader) readItem(line int) bool {
	rest := r.text[r.at:]
	if r.at < r.overrun {
		rest = r.text[r.at:r.itemEnd()]
	}
	item, length, err := decode[any](rest)
	if err != nil {
		reached := len(rest)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			reached = int(syntax.Offset)
		}
		r.overrun = max(r.overrun, r.at+reached)
		length = r.itemEnd() - r.at
		if mended, _, stillErr := decode[any](trailingComma.ReplaceAllString(rest[:length], "$1$2")); stillErr == nil {
			item, err = mended, nil
		}
	}
	if members, isObject := item.(jsonfile.Object); isObject && err == nil {
		r.items = append(r.items, placedObject{members, line})
	} else {
		r.lose(line, "", "it is no valid JSON object"+cause(err, rest, line), "Mend it, or export the library again.")
	}
	r.at += length
	return err == nil
}

func cause(err error, text string, line int) string {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf(" (line %d: %v)", line+strings.Count(text[:min(len(text), max(0, int(syntax.Offset)-1))], "\n"), err)
	} else if err != nil {
		return " (it is never closed)"
	}
	return ""
}

// itemEnd finds where the item here ends without trusting it to be valid: where its
// brackets close, or where the next item opens.
func (r *jsonReader) itemEnd() int {
	var open []byte
	inString := false
	for at := r.at; at < len(r.text); at++ {
		switch c := r.text[at]; {
		case c == '\n':
			inString = false
		case inString && c == '\\':
			at++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{' && len(open) > 0 && r.opensSibling(at, open):
			return at
		case c == '{' || c == '[':
			open = append(open, c)
		case len(open) == 0 && (c == ',' || c == ']'), len(open) == 1 && open[0] == '{' && c == ']':
			return at
		case c == '}' || c == ']':
			if open = open[:max(0, len(open)-1)]; len(open) == 0 {
				return at + 1
			}
		}
	}
	return len(r.text)
}

// opensSibling reports whether a brace opens the next item: it stands in place of a field's name, or is indented as this item is.
func (r *jsonReader) opensSibling(at int, open []byte) bool {
	before := strings.TrimRight(r.text[:at], " \t\n")
	if open[len(open)-1] == '{' && !strings.HasSuffix(before, ":") {
		return len(open) == 1 || indentBefore(r.text, at) == indentBefore(r.text, r.at)
	}
	indent := indentBefore(r.text, at)
	return indent > 0 && indent == indentBefore(r.text, r.at)
}

// indentBefore is how much white space starts the line before an offset, or -1 when other text stands there.
func indentBefore(text string, at int) int {
	start := len(strings.TrimRight(text[:at], " \t"))
	if start > 0 && text[start-1] != '\n' {
		return -1
	}
	return at - start
}
