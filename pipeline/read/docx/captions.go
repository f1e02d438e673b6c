package docx

import (
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

var (
	captionStyle = pattern.MustCompile(`caption|legend|(?:table|figure)title`)
	noteStyle    = pattern.MustCompile(`table(?:foot|note|legend)`)
)

// withCaptions marks the captions and table notes that only Word's styles and sizes show. Package plaintext knows the others by their words.
func withCaptions(paragraphs []paragraph) (marked []paragraph) {
	body, inBackMatter := bodyLook(paragraphs), false
	for _, p := range paragraphs {
		if section := p.section(); section != schemas.SectionUnknown || p.Level > 0 {
			inBackMatter = document.IsStatement(section) && section != schemas.SectionEthics
		}
		last := len(marked) - 1
		afterTable := last >= 0 && (marked[last].Rows != nil || marked[last].Role == schemas.BlockTableNote)
		switch text := words.Clean(p.Text); {
		case p.Rows != nil && last >= 0:
			p.Caption = marked[last].captionOfNext()
		case p.ContentKind != schemas.KindParagraph:
		case document.IsCaption(text):
			p.Level = 0
		case last >= 0 && isBareLabel(marked[last].Text) && !isStandard(text):
			// The APA sets a table's number and its title on two lines.
			marked[last].Text, marked[last].aside = strings.TrimRight(words.Clean(marked[last].Text), ".:")+". "+text, append(marked[last].aside, p.aside...)
			continue
		case afterTable && p.Level == 0 && !isStandard(text) && (inBackMatter || noteStyle.MatchString(p.style) || 0 < p.look.size && p.look.size < body.size):
			p.ContentKind, p.Role = schemas.KindCaption, schemas.BlockTableNote
		case captionStyle.MatchString(p.style) && !isStandard(text):
			p.ContentKind, p.Level = schemas.KindCaption, 0
		}
		marked = append(marked, p)
	}
	return marked
}

func isBareLabel(text string) bool {
	const longest = 40 // bytes
	if len(text) > longest {
		return false
	}
	rest, _, found := document.CaptionLabel(words.Clean(text))
	return found && strings.Trim(rest, ".: ") == ""
}

// captionOfNext makes a caption of the paragraph just before a table, if it has no label and is styled as one or is one sentence.
func (p *paragraph) captionOfNext() string {
	const longest = 400 // bytes
	text := words.Clean(p.Text)
	isStyled := p.ContentKind == schemas.KindCaption && p.Role == ""
	isTitle := (p.isProse() || p.Role == schemas.BlockTableNote) && len(text) <= longest && !isStandard(text) && !strings.ContainsAny(text, "<>") &&
		len(prose.Sentences(&schemas.Block{Text: text})) == 1 && !namesTable.MatchString(text)
	if document.IsCaption(text) || !isStyled && !isTitle {
		return ""
	}
	p.ContentKind, p.Role = schemas.KindCaption, schemas.BlockTableCaption
	return text
}

// namesTable matches a sentence of the text that introduces a table.
var namesTable = pattern.MustCompile(`(?i)\btables?\b|:$`)
