package bibtex

import (
	"cmp"
	"strings"
	"time"

	"paperaudit/internal/lang/pattern"
)

// Macros may expand to this multiple of the file's size, plus the allowance.
// A few that each repeat the one before would otherwise fill any memory.
const (
	expansionFactor    = 16
	expansionAllowance = 1 << 20
)

var (
	fieldStart = pattern.MustCompile(`^([^\s=,{}"#%@][^\n=,{}"#%@]*?)\s*=`)
	// strayField after an entry's end shows that a brace too many closed it early.
	strayField = pattern.MustCompile(`^[^\n@%]*,\s*[A-Za-z-]+\s*=\s*[{"\d]`)
	// listSeparators join the values of a field that is given twice. Of any other, the first counts.
	listSeparators = map[string]string{"author": " and ", "editor": " and ", "keywords": "; ", "keyword": "; ", "file": ";", "note": "\n"}
)

// body is one attempt to read what stands between an entry's brackets.
type body struct {
	text   string
	at     int
	closer byte
	// escapes says that a backslash hides the brace after it.
	escapes bool
	macros  map[string]string
	budget  int

	key    string
	fields map[string]string
	// slips are faults that did not stop the reading.
	slips   []fault
	failure *fault
}

func (b *body) fail(remedy, format string, args ...any) {
	b.failure = cmp.Or(b.failure, new(faultf(remedy, format, args...)))
}

func (b *body) read(keyed bool) {
	separated := !keyed || b.readKey()
	values := map[string][]string{}
	for b.failure == nil {
		for b.take(',') {
			separated = true
		}
		if b.take(b.closer) {
			break
		}
		name := b.fieldName()
		if !separated {
			b.slips = append(b.slips, faultf("Add it.", "a comma is missing before the field %q", name))
		}
		values[name], separated = append(values[name], b.value(name)), false
	}
	if strayField.MatchString(b.text[b.at:min(len(b.text), b.at+maxLookahead)]) {
		b.fail("Delete the brace.", "a closing brace too many ends the entry early")
	}
	b.fields = map[string]string{}
	for name, given := range values {
		if b.fields[name] = given[0]; listSeparators[name] != "" {
			b.fields[name] = strings.Join(given, listSeparators[name])
		}
	}
}

// maxLookahead is more than the rest of any line that a stray brace cuts short.
const maxLookahead = 400

// readKey reports whether the first field may follow at once, as it may when there is no key.
func (b *body) readKey() (separated bool) {
	b.skipSpace()
	rest := b.text[b.at:]
	end := strings.IndexAny(rest, ",\n")
	if end < 0 {
		end = len(rest)
	}
	if closed := closing(rest[:end], 0, b.closer, false); closed >= 0 && b.closer == '}' {
		end = closed
	}
	if before, _, isField := strings.Cut(rest[:end], "="); isField {
		end = max(0, strings.LastIndexAny(strings.TrimSpace(before), " \t"))
	}
	b.key, b.at = strings.TrimSpace(rest[:end]), b.at+end
	return b.key == ""
}

func (b *body) fieldName() string {
	match := fieldStart.FindStringSubmatch(b.text[b.at:])
	switch {
	case match != nil:
		b.at += len(match[0])
		return strings.ToLower(match[1])
	case b.at == len(b.text):
		b.fail("Look for a missing closing brace, here or in one of its fields.", "the entry is never closed")
	default:
		b.fail("Write each field as name = {value}, and look for a missing brace or quotation mark.",
			"expected a field, but found %.30q", b.text[b.at:lineEnd(b.text, b.at)])
	}
	return ""
}

// value reads pieces that "#" joins.
func (b *body) value(field string) string {
	var value strings.Builder
	for more := b.failure == nil; more; more = b.failure == nil && b.take('#') {
		switch {
		case b.take('{'):
			value.WriteString(b.delimited(field, '}'))
		case b.take('"'):
			value.WriteString(b.delimited(field, '"'))
		default:
			value.WriteString(b.bare(field))
		}
	}
	return value.String()
}

func (b *body) delimited(field string, closer byte) string {
	end := closing(b.text, b.at, closer, b.escapes)
	if end < 0 {
		b.fail("Add the missing brace or quotation mark.", "the value of %q is never closed", field)
		return ""
	}
	value := b.text[b.at:end]
	b.at = end + 1
	return value
}

// bare reads a number or a macro.
func (b *body) bare(field string) string {
	start := b.at
	for b.at < len(b.text) && !strings.ContainsRune(" \t\n,#{}\"%", rune(b.text[b.at])) && b.text[b.at] != b.closer {
		b.at++
	}
	word := b.text[start:b.at]
	expansion, defined := b.macros[strings.ToLower(word)]
	if !defined {
		if word != "" && !strings.ContainsAny(word[:1], "0123456789") && !isMonth(word) {
			b.slips = append(b.slips, faultf("Define it before this entry, or put the text in braces.",
				"no @string defines %.40q, so it stands as the text of %q", word, field))
		}
		return word
	}
	if b.budget -= len(expansion); b.budget < 0 {
		b.fail("Look for @string definitions that repeat each other.", "the macros in %q expand to too much text", field)
		return ""
	}
	return expansion
}

func isMonth(word string) bool {
	word = strings.ToLower(strings.TrimSuffix(word, "."))
	for month := time.January; month <= time.December; month++ {
		if len(word) >= 3 && strings.HasPrefix(strings.ToLower(month.String()), word) {
			return true
		}
	}
	return false
}

// take consumes the next character that is neither space nor comment, if it is the one wanted.
func (b *body) take(wanted byte) bool {
	if b.skipSpace(); b.at == len(b.text) || b.text[b.at] != wanted {
		return false
	}
	b.at++
	return true
}

func (b *body) skipSpace() {
	for b.at < len(b.text) {
		switch c := b.text[b.at]; {
		case c == '%':
			b.at = lineEnd(b.text, b.at)
		case c <= ' ':
			b.at++
		default:
			return
		}
	}
}

// closing finds the first closer outside braces from an offset on, or returns -1.
// The accent \" never closes a quoted value: BibTeX says otherwise, but nobody means that.
func closing(text string, from int, closer byte, escapes bool) int {
	depth := 0
	for at := from; at < len(text) && depth >= 0; at++ {
		switch c := text[at]; {
		case c == '\\' && (escapes || strings.HasPrefix(text[at+1:], `"`)):
			at++
		case c == closer && depth == 0:
			return at
		case c == '{':
			depth++
		case c == '}':
			depth--
		}
	}
	return -1
}
