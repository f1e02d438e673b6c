package plaintext

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// line is a line of the file, on its page. The page is 0 in a file without pages.
type line struct {
	text string
	page int
}

func (l line) blank() bool { return strings.TrimSpace(l.text) == "" }

// pageWord matches "page 3", "PDF page 3 of 9", "page n='3'" and their kin.
const pageWord = `(?:(?:start|begin)(?: of)?(?: ocr for)? |pdf[ _-])?(?:page|pg\.?|p\.?|pb)[\s_:-]*(?:(?:n|no|num|number|id)\s*)?=?\s*["']?(\d{1,5})["']?(?:\s*(?:of|/)\s*\d+)?`

var (
	// pageTag matches "=== PAGE 3 ===", "[Page 3]", "<page n="3">", "<!-- page 3 -->" and their kin.
	pageTag = pattern.MustCompile(`(?i)^\s*[-=#*_\[<({!~@%]+[-\s=#*_\[<({!~@%]*` + pageWord + `(?: \([^()]{1,40}\))?[-\s=#*_\]>)}/~@%]*$`)
	// openingTags may be a printed footer or a reference, so they count only in a file that starts with one.
	openingTags = []*pattern.Pattern{
		pattern.MustCompile(`(?i)^\s*` + pageWord + `:?\s*$`),
		pattern.MustCompile(`(?i)^\s*\[+` + pageWord + `\]+ *`),
		pattern.MustCompile(`^\{(\d{1,5})\}-{3,}\s*$`),
	}
	// closingTag ends the page that it numbers.
	closingTag = pattern.MustCompile(`(?m)^-- \d+ of \d+ --$`)
)

// tagStyle returns the pattern of a file's page tags, or nil if it has none.
func tagStyle(raw []string, hasFormFeeds bool) *pattern.Pattern {
	first := raw[max(0, slices.IndexFunc(raw, func(text string) bool { return strings.TrimSpace(text) != "" }))]
	for _, style := range append([]*pattern.Pattern{pageTag}, openingTags...) {
		if style.MatchString(first) && (style == pageTag || !hasFormFeeds) {
			return style
		}
	}
	// Among form feeds, "- Page 3 -" is a printed footer.
	if !hasFormFeeds && slices.ContainsFunc(raw, pageTag.MatchString) {
		return pageTag
	}
	return nil
}

var pageEnd = pattern.MustCompile(`(?i)^\s*(?:</page[\s_\d]*>|[-=\[ ]+end (?:of )?page[\s\d]*[-=\] ]+)\s*$`)

// splitPages cuts text into lines, without the tags or form feeds that mark its pages.
func splitPages(text string) (lines []line, pages int) {
	if !strings.Contains(text, "\f") && !hasMarker(text) {
		text = closingTag.ReplaceAllString(text, "\f")
	}
	raw, hasFormFeeds := strings.Split(strings.TrimRight(text, "\n\f"), "\n"), strings.Contains(text, "\f")
	style := tagStyle(raw, hasFormFeeds)
	tagged := style != nil
	page, shift := 0, 0
	if !tagged && hasFormFeeds {
		page = 1
	}
	for _, text := range raw {
		if tagged && style.MatchString(text) {
			match := style.FindStringSubmatch(text)
			number, _ := strconv.Atoi(match[1]) // The pattern admits only digits.
			if number == 0 {
				shift = 1 // The tool counts from 0.
			}
			page = number + shift
			pages = max(pages, page)
			if text = text[len(match[0]):]; text == "" {
				continue
			}
		}
		if tagged && pageEnd.MatchString(text) {
			continue
		}
		for i, piece := range strings.Split(text, "\f") {
			if i > 0 && !tagged {
				page++
			}
			lines = append(lines, line{piece, page})
		}
		pages = max(pages, page)
	}
	return lines, pages
}

const (
	// edgeLines is how many lines at the top and at the foot of a page may be furniture.
	edgeLines = 2
	// furnitureRepeats is on how many pages a line must recur to be a running head.
	furnitureRepeats = 3
)

// withoutFurniture drops running heads and page numbers, and returns their text.
func withoutFurniture(lines []line, pages int) (kept []line, furniture []string) {
	if pages < 2 {
		return lines, nil
	}
	printed := map[int][]int{}
	for i, l := range lines {
		if !l.blank() {
			printed[l.page] = append(printed[l.page], i)
		}
	}
	atEdge, repeats := map[int]bool{}, map[string]int{}
	for _, page := range printed {
		for n, i := range page {
			if n < edgeLines || n >= len(page)-edgeLines {
				atEdge[i] = true
				repeats[words.Letters(lines[i].text)]++
			}
		}
	}
	for i, l := range lines {
		if atEdge[i] {
			letters := words.Letters(l.text)
			_, err := strconv.Atoi(strings.Trim(l.text, " \t-–"))
			if err == nil || letters != "" && repeats[letters] >= furnitureRepeats && !strings.ContainsAny(l.text, "=<") && len(kept) > 0 {
				furniture = append(furniture, l.text)
				continue
			}
		}
		kept = append(kept, l)
	}
	return kept, furniture
}

// joint has the contract of [document.Vocabulary.Joint].
type joint func(first, second string) (drop int, glue string)

// spaced is the joint of lines that were never broken inside a word.
func spaced(first, _ string) (drop int, glue string) {
	if first == "" {
		return 0, ""
	}
	return 0, " "
}

// paragraph joins lines into a block that knows where each page begins.
func paragraph(lines []line, join joint) schemas.Block {
	block := schemas.Block{ContentKind: schemas.KindParagraph, Page: schemas.OptionalInt(lines[0].page)}
	var text []byte
	previous := line{}
	for _, l := range lines {
		l.text = words.Clean(l.text)
		drop, glue := join(previous.text, l.text)
		text = append(text[:len(text)-drop], glue...)
		if l.page != previous.page {
			block.Regions = append(block.Regions, schemas.Region{Start: len(text), Page: l.page})
		}
		text, previous = append(text, l.text...), l
	}
	block.Text = string(text)
	return block
}

func vocabulary(lines []line) document.Vocabulary {
	return document.NewVocabulary(lists.Map(lines, func(l line) string { return strings.TrimSpace(l.text) }))
}
