// Package bibtex reads BibTeX and BibLaTeX files as reference managers and people write them.
//
// [Parse] gives entries with their lines, and fields that are still TeX, with
// macros expanded. [Text] turns such a field into plain text. What the fields
// mean is left to the caller.
//
// An entry ends where the next line opens one, at the latest, so a broken entry
// costs only itself. That, and taking the keys and field names with spaces that
// Scopus and Web of Science write, is why this is not a strict grammar.
package bibtex

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"paperaudit/internal/lang/pattern"
)

// File is what a .bib file holds.
type File struct {
	Entries []Entry
	// Comments are the bodies of @comment blocks, where JabRef keeps its groups.
	Comments []string
	Problems []Problem
}

// Entry is one reference. Its type and its fields' names are in lower case.
type Entry struct {
	Type string
	// Key may be empty, or the same as another entry's.
	Key string
	// Line, counted from 1, is that of the "@".
	Line   int
	Fields map[string]string
}

// Problem is a fault in the entry that starts on Line.
type Problem struct {
	Line            int
	Key             string
	Message, Remedy string
	// Lost is set when the entry could not be read. Otherwise it was read as well as could be.
	Lost bool
}

// quotedOpenings is how many lines that seem to open an entry one value may hold. The limit keeps the time linear.
const quotedOpenings = 4

var (
	// An entry opens at the start of a line or, as IEEE Xplore writes them, straight after the one before.
	lineOpening = pattern.MustCompile(`(?m)(?:^|\})[ \t,]*(@)[ \t]*[A-Za-z][\w -]*\s*[{(]`)
	opening     = pattern.MustCompile(`^@[ \t]*([A-Za-z][\w-]*(?: [A-Z][a-z]+)*)\s*([{(])`)
	unopened    = pattern.MustCompile(`^@[A-Za-z]+[^\n=]*,\s*[A-Za-z]+\s*=`)
)

// Is reports whether a line of the text opens an entry.
func Is(text string) bool { return lineOpening.MatchString(text) }

type parser struct {
	text string
	file File
	// openings has the offset of each "@" that lineOpening matches, and then the text's length.
	openings []int
	macros   map[string]string
	// budget is how many more bytes macros may expand to.
	budget int
	// line is that of the offset counted.
	line, counted int
}

// Parse reads text, which has LF line endings.
func Parse(text string) File {
	p := parser{text: text, macros: map[string]string{}, budget: expansionFactor*len(text) + expansionAllowance, line: 1}
	for _, match := range lineOpening.FindAllStringSubmatchIndex(text, -1) {
		p.openings = append(p.openings, match[2])
	}
	p.openings = append(p.openings, len(text))
	for at := 0; at < len(text); {
		switch {
		case text[at] == '%':
			at = lineEnd(text, at)
		case text[at] == '@' && (at == 0 || !unicode.IsLetter(rune(text[at-1]))): // Not a mail address.
			at = p.block(at)
		default:
			at++
		}
	}
	return p.file
}

func lineEnd(text string, at int) int {
	if length := strings.IndexByte(text[at:], '\n'); length >= 0 {
		return at + length
	}
	return len(text)
}

// block reads what starts with the "@" at an offset, and returns where to go on.
func (p *parser) block(at int) int {
	p.line, p.counted = p.line+strings.Count(p.text[p.counted:at], "\n"), at
	next, _ := slices.BinarySearch(p.openings, at+1)
	limits := p.openings[next:min(len(p.openings), next+1+quotedOpenings)]
	match := opening.FindStringSubmatch(p.text[at:limits[0]])
	if match == nil {
		if (at == 0 || p.text[at-1] == '\n') && unopened.MatchString(p.text[at:limits[0]]) {
			p.report("", fault{"the entry has no opening brace", "Write it as @type{key, field = {value}}."}, true)
		}
		return at + 1
	}
	kind, closer := strings.ToLower(match[1]), map[string]byte{"{": '}', "(": ')'}[match[2]]
	start := at + len(match[0])
	if kind == "comment" || kind == "preamble" {
		return p.comment(kind, start, limits)
	}
	body := p.readBody(kind, start, closer, limits)
	if body.failure != nil {
		p.report(body.key, *body.failure, true)
		return limits[0]
	}
	for _, slip := range body.slips {
		p.report(body.key, slip, false)
	}
	p.budget = body.budget
	if kind != "string" {
		p.file.Entries = append(p.file.Entries, Entry{Type: kind, Key: body.key, Line: p.line, Fields: body.fields})
		return body.at
	}
	maps.Copy(p.macros, body.fields)
	return body.at
}

// readBody counts braces as BibTeX does, and failing that as TeX does, where "\{" is no brace.
// Only then does it let a value run over a line that seems to open an entry.
func (p *parser) readBody(kind string, start int, closer byte, limits []int) (first *body) {
	for _, limit := range limits {
		for _, escapes := range []bool{false, true} {
			attempt := &body{text: p.text[:limit], at: start, closer: closer, escapes: escapes, macros: p.macros, budget: p.budget}
			if attempt.read(kind != "string"); attempt.failure == nil {
				return attempt
			}
			if first == nil {
				first = attempt
			}
		}
	}
	return first
}

// comment skips a block with the entries that it holds. One that is never closed ends at the next entry.
func (p *parser) comment(kind string, start int, limits []int) int {
	limit := limits[len(limits)-1]
	if p.text[start-1] != '{' {
		return limits[0]
	}
	end := closing(p.text[:limit], start, '}', false)
	if end < 0 {
		return limits[0]
	}
	if kind == "comment" {
		p.file.Comments = append(p.file.Comments, p.text[start:end])
	}
	return end + 1
}

type fault struct{ message, remedy string }

func faultf(remedy, format string, args ...any) fault {
	return fault{fmt.Sprintf(format, args...), remedy}
}

func (p *parser) report(key string, f fault, lost bool) {
	p.file.Problems = append(p.file.Problems, Problem{Line: p.line, Key: key, Message: f.message, Remedy: f.remedy, Lost: lost})
}
