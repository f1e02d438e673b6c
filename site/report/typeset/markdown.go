package typeset

import (
	"fmt"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

var (
	// markupSign leaves alone the "<" of "p < .05" and the "&" of "A & B", which open nothing.
	markupSign = pattern.MustCompile("[\\\\*_`\\[\\]#~|@$]|<[A-Za-z/!?]|&[A-Za-z]+[0-9]*;")
	// blockOpening is the start of a list item or a quotation, up to the character to escape.
	blockOpening = pattern.MustCompile(`^(\d+)([.)](?: |$))|^()([-+>=])`)
)

// markdownText makes text stand for itself.
func markdownText(text string) string {
	return blockOpening.ReplaceAllString(markupSign.ReplaceAllString(oneLine(text), `\$0`), `$1$3\$2$4`)
}

// Markdown cites as Pandoc does, and marks a ledger claim as [C1]. Each statement has a line of its own, which keeps diffs small.
func (d Document) Markdown() string {
	parts := []string{"# " + markdownText(d.Title), markdownText(d.Preface)}
	for _, section := range d.Sections {
		parts = append(parts, "## "+markdownText(section.Title))
		for _, block := range section.Blocks {
			parts = append(parts, block.markdown())
		}
	}
	if works := d.cited(); len(works) > 0 {
		parts = append(parts, "## References", each(works, "\n", markdownReference))
	}
	return paragraphs(parts...) + "\n"
}

func (b Block) markdown() string {
	var heading, figure string
	if b.Heading != "" {
		heading = "### " + markdownText(b.Heading)
	}
	if b.Figure != nil {
		figure = fmt.Sprintf("![%s](../%s)\n\n*%s*", markdownText(b.Figure.Description()), b.Figure.File("svg"), markdownText(b.Figure.Caption))
	}
	list := each(b.List, "\n", func(s Statement) string { return "- " + s.markdown() })
	return paragraphs(heading, each(b.Paragraph, "\n", Statement.markdown), list, figure)
}

func (s Statement) markdown() string {
	text := markdownText(s.Text)
	if len(s.Cites) > 0 {
		text += " [" + each(s.Cites, "; ", func(c Cite) string {
			if c.Page > 0 {
				return fmt.Sprintf("@%s, p. %d", c.Key, c.Page)
			}
			return "@" + c.Key
		}) + "]"
	}
	if s.Claim != "" {
		text += " [" + s.Claim + "]"
	}
	return text
}

// listedAuthors is how many authors a reference names before "et al."
const listedAuthors = 6

func markdownReference(work schemas.PoolCitation) string {
	who := strings.Join(lists.First(work.Authors, listedAuthors), ", ")
	if len(work.Authors) > listedAuthors {
		who += " et al."
	}
	if work.Year != 0 {
		who += fmt.Sprintf(" (%d)", work.Year)
	}
	parts := []string{FullStop(who), FullStop(work.Title), FullStop(work.Venue), doiNote(work)}
	return fmt.Sprintf("- [@%s] %s", work.Key, markdownText(strings.Join(parts, " ")))
}

func doiNote(work schemas.PoolCitation) string {
	if work.DOI == "" {
		return ""
	}
	return "doi:" + work.DOI
}
