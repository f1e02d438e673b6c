package plaintext

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/pipeline/internal/document"
	"paperaudit/schemas"
)

const (
	// longestHeading is in words.
	longestHeading = 12
	// widestWrap, in characters, is more than any editor or converter wraps at.
	widestWrap = 200
	// fullLine is the share of the wrapping width from which a line may have been broken by it.
	fullLine = 0.75
)

var (
	hashHeading = regexp.MustCompile(`^(#{1,6}) +(.*?)[ #]*$`)
	listItem    = regexp.MustCompile(`^\s*(?:[-*•]|\[\d{1,3}\]|\d{1,3}[.)])\s+\S`)
	fieldLine   = regexp.MustCompile(`^(?i:title|authors?|doi|journal|year|licen[cs]e|keywords|abstract):`)
)

// scanner cuts unmarked text into parts.
type scanner struct {
	lines []line
	words document.Vocabulary
	// width is the length at which lines were wrapped, in characters.
	width int
}

func textParts(lines []line) []part {
	s := scanner{lines: lines, words: vocabulary(lines), width: wrapWidth(lines)}
	var parts []part
	for i := 0; i < len(lines); {
		if lines[i].blank() || isRule(lines[i].text) {
			i++
			continue
		}
		if table, length := readTable(lines[i:]); length > 0 {
			parts = append(parts, part{Block: table})
			i += length
			continue
		}
		if level, title := s.heading(i); level > 0 {
			parts = append(parts, part{paragraph([]line{{title, lines[i].page}}, spaced), level})
			i++
			continue
		}
		var own []line
		own, i = s.paragraphLines(i)
		parts = append(parts, part{Block: paragraph(own, s.words.Joint)})
	}
	return parts
}

// wrapWidth is the length that nine lines in ten keep within.
func wrapWidth(lines []line) int {
	lengths := []int{0}
	for _, l := range lines {
		if !l.blank() {
			lengths = append(lengths, utf8.RuneCountInString(document.Clean(l.text)))
		}
	}
	slices.Sort(lengths)
	return lengths[len(lengths)*9/10]
}

func (s *scanner) blankAt(i int) bool { return i < 0 || i >= len(s.lines) || s.lines[i].blank() }

// nextPrinted returns the index of the first line after i that is not blank, or the number of lines.
func (s *scanner) nextPrinted(i int) int {
	for i++; i < len(s.lines) && s.lines[i].blank(); {
		i++
	}
	return i
}

// heading returns the level and text of the line at i, or level 0 if it is no heading.
func (s *scanner) heading(i int) (level int, text string) {
	text = document.Clean(s.lines[i].text)
	if match := hashHeading.FindStringSubmatch(text); match != nil {
		return len(match[1]), match[2]
	}
	number, title := document.SplitNumbering(text)
	next := s.nextPrinted(i)
	first, _ := utf8.DecodeRuneInString(title)
	if len(strings.Fields(title)) > longestHeading || !unicode.IsUpper(first) || strings.ContainsAny(title, "=<>%") || document.IsCaption(text) ||
		fieldLine.MatchString(text) && !strings.HasSuffix(text, ":") || next == len(s.lines) {
		return 0, ""
	}
	afterBreak := s.blankAt(i-1) || document.EndsSentence(s.lines[i-1].text)
	depth := document.NumberingDepth(number)
	switch {
	case document.StandardHeading(text) != schemas.SectionUnknown && (afterBreak || !strings.HasSuffix(text, ".")):
		return max(1, depth), text
	case !afterBreak || strings.ContainsAny(text[len(text)-1:], ".,;:") || document.StartsLower(strings.TrimSpace(s.lines[next].text)):
		return 0, ""
	case depth > 1, depth == 1 && s.blankAt(i-1) && !listItem.MatchString(s.lines[i+1].text) && !strings.Contains(title, ". "):
		return depth, text
	case isRule(s.lines[i+1].text), document.IsCapitals(text) && s.blankAt(i-1):
		return 1, text
	case s.blankAt(i-1) && s.blankAt(i+1) && !strings.ContainsAny(text, ",:0123456789"):
		return 2, text
	}
	return 0, ""
}

// paragraphLines returns the lines of the paragraph that starts at i, and the index after it.
func (s *scanner) paragraphLines(i int) (own []line, end int) {
	for {
		own = append(own, s.lines[i])
		next := s.nextPrinted(i)
		if next == len(s.lines) || !s.continues(i, next) {
			return own, i + 1
		}
		i = next
	}
}

// continues reports whether the printed line next belongs to the paragraph of line i.
func (s *scanner) continues(i, next int) bool {
	before, after := document.Clean(s.lines[i].text), s.lines[next].text
	ended := document.EndsSentence(before)
	full := float64(utf8.RuneCountInString(before)) >= fullLine*float64(s.width)
	if next > i+1 && (ended || s.lines[i].page == s.lines[next].page && !(full && document.StartsLower(strings.TrimSpace(after)))) {
		return false
	}
	if level, _ := s.heading(next); level > 0 || isRule(after) || fieldLine.MatchString(after) || fieldLine.MatchString(before) && !full {
		return false
	}
	if _, length := readTable(s.lines[next:]); length > 0 {
		return false
	}
	if listItem.MatchString(after) || document.IsCaption(after) {
		return !ended && full && !listItem.MatchString(before)
	}
	if ended {
		return full && s.width <= widestWrap && indent(after) <= indent(s.lines[i].text) || listItem.MatchString(before) && indent(after) > 0
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(after))
	return !unicode.IsUpper(first) || strings.HasSuffix(before, ",") || i > 0 && full && s.width <= widestWrap
}

func indent(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }
