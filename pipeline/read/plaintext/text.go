package plaintext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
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
	hashHeading = pattern.MustCompile(`^(#{1,6}) +(.*?)[ #]*$`)
	// cutStatistic matches the break between two lines that parts a statistic from its value.
	cutStatistic = pattern.MustCompile(`[=<>]\n|\n[=<>]`)
	listItem     = pattern.MustCompile(`^\s*(?:[-*•]|\[\d{1,3}\]|\d{1,3}[.)])\s+\S`)
	fieldLine    = pattern.MustCompile(`^(?i:title|authors?|doi|journal|year|licen[cs]e|key ?words|abstract|citation|received|copyright):|` +
		`^(?:Key ?words|KEY ?WORDS) |^(?:Copyright )?©`)
)

// scanner cuts unmarked text into parts.
type scanner struct {
	lines []line
	words document.Vocabulary
	// width is the length at which lines were wrapped, in characters.
	width int
}

func textParts(lines []line) []Part {
	s := scanner{lines: lines, words: vocabulary(lines), width: wrapWidth(lines)}
	var parts []Part
	for i := 0; i < len(lines); {
		if lines[i].blank() || isRule(lines[i].text) {
			i++
			continue
		}
		if output, length := readOutput(lines[i:]); length > 0 {
			for _, block := range output {
				parts = append(parts, Part{Block: block, Alone: true})
			}
			i += length
			continue
		}
		table, length := readTable(lines[i:])
		if length == 0 && len(parts) > 0 && document.IsCaption(parts[len(parts)-1].Text) {
			table, length = readSpacedTable(lines[i:])
		}
		if length > 0 {
			parts = append(parts, Part{Block: table})
			i += length
			continue
		}
		if level, title := s.heading(i); level > 0 {
			parts = append(parts, Part{Block: paragraph([]line{{title, lines[i].page}}, spaced), Level: level})
			if i = s.nextPrinted(i); document.StandardHeading(title) == schemas.SectionReferences {
				var references []Part
				references, i = s.references(i)
				parts = append(parts, references...)
			}
			continue
		}
		var own []line
		own, i = s.paragraphLines(i)
		parts = append(parts, Part{Block: paragraph(own, s.words.Joint)})
	}
	return parts
}

// wrapWidth is the length of the line that holds the text's middle character, when lines are
// sorted by length. Neither a wide abstract nor the cells of a flattened table move it.
func wrapWidth(lines []line) int {
	lengths, total := make([]int, len(lines)), 0
	for i, l := range lines {
		lengths[i] = utf8.RuneCountInString(strings.TrimSpace(l.text))
		total += lengths[i]
	}
	slices.Sort(lengths)
	for _, length := range lengths {
		if total -= 2 * length; total <= 0 {
			return length
		}
	}
	return 0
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
	text = words.Clean(s.lines[i].text)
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
	afterBreak := s.blankAt(i-1) || prose.EndsSentence(s.lines[i-1].text)
	depth := document.NumberingDepth(number)
	switch {
	case document.StandardHeading(text) != schemas.SectionUnknown && (afterBreak || !strings.HasSuffix(text, ".")):
		return max(1, depth), text
	case afterBreak && document.HeadsAnnex(text) && !strings.HasSuffix(text, ".") && !words.StartsLower(strings.TrimSpace(s.lines[next].text)):
		return 1, text
	case !afterBreak || strings.ContainsAny(text[len(text)-1:], ".,;:") || words.StartsLower(strings.TrimSpace(s.lines[next].text)):
		return 0, ""
	case depth > 1, depth == 1 && s.blankAt(i-1) && !listItem.MatchString(s.lines[i+1].text) && !strings.Contains(title, ". "):
		return depth, text
	case isRule(s.lines[i+1].text):
		return 1, text
	case i > 0 && !s.headsProse(next):
		return 0, ""
	case words.IsCapitals(text) && s.blankAt(i-1):
		return 1, text
	case s.blankAt(i-1) && s.blankAt(i+1) && !strings.ContainsAny(text, ",:0123456789"):
		return 2, text
	}
	return 0, ""
}

// headsProse reports whether the line at i is what follows a heading, and not the next cell of a flattened table.
func (s *scanner) headsProse(i int) bool {
	const fewestWords = 6
	text := words.Clean(s.lines[i].text)
	_, rows := readTable(s.lines[i:])
	return len(strings.Fields(words.Fold(text))) >= fewestWords && len(words.Letters(text))*2 > len(text) || prose.EndsSentence(text) ||
		rows > 0 || document.StandardHeading(text) != schemas.SectionUnknown
}

// rejoined mends the paragraphs that a footnote, a caption or a table cut in two.
func rejoined(parts []Part) []Part {
	const shortestProse = 150 // bytes; what is shorter may be a label
	var whole []Part
	cut := -1
	for _, p := range parts {
		isProse := p.Level == 0 && !p.Alone && p.ContentKind == schemas.KindParagraph && !document.IsCaption(p.Text)
		switch {
		case isProse && cut >= 0 && words.StartsLower(p.Text) && strings.Count(p.Text, " ") > 2:
			first := &whole[cut]
			drop, glue := document.Vocabulary(nil).Joint(first.Text, p.Text)
			first.Text = first.Text[:len(first.Text)-drop] + glue
			for _, region := range p.Regions {
				first.Regions = append(first.Regions, schemas.Region{Start: len(first.Text) + region.Start, Page: region.Page})
			}
			if first.Text += p.Text; prose.EndsSentence(p.Text) {
				cut = -1
			}
			continue
		case p.Level > 0:
			cut = -1
		case isProse && len(p.Text) >= shortestProse && !prose.EndsSentence(p.Text) && !strings.HasSuffix(p.Text, ":"):
			cut = len(whole)
		}
		whole = append(whole, p)
	}
	return whole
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
	before, after := words.Clean(s.lines[i].text), s.lines[next].text
	ended := prose.EndsSentence(before)
	full := float64(utf8.RuneCountInString(before)) >= fullLine*float64(s.width)
	goesOn := words.StartsLower(strings.TrimSpace(after)) || cutStatistic.MatchString(before+"\n"+strings.TrimSpace(after))
	if next > i+1 && (ended || s.lines[i].page == s.lines[next].page && (!full || !goesOn)) {
		return false
	}
	if level, _ := s.heading(next); level > 0 || isRule(after) || fieldLine.MatchString(after) || fieldLine.MatchString(before) && !full {
		return false
	}
	if _, length := readTable(s.lines[next:]); length > 0 {
		return false
	}
	if _, length := readOutput(s.lines[next:]); length > 0 {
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
