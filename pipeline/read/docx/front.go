package docx

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
)

const (
	// longestFrontLine, in bytes, is the length at which a paragraph is no title.
	longestFrontLine = 350
	// titlePageLength is in paragraphs.
	titlePageLength = 60
)

var (
	titleStyle = pattern.MustCompile(`^(?:mdpi|article|paper|manuscript|document)?title$`)
	titleLabel = pattern.MustCompile(`^(?i:(?:full |manuscript |article |paper )?title(?: of (?:the )?(?:manuscript|article|paper))?)(?: ?[:.] ?|$)`)
	// frontLabel matches the other lines that authors put above a title.
	frontLabel = pattern.MustCompile(`^(?i:(?:running|short) (?:head|title)|title page|(?:article|manuscript) type|type of (?:article|manuscript)|` +
		`word count|(?:main |blinded |anonymi[sz]ed |revised )?(?:manuscript|document|text)$|submitted to|for submission|target journal|journal:|authors?:)`)
)

// titlePage finds the title, by its style, its label or its size, and the authors under it.
func titlePage(paragraphs []paragraph) (header schemas.Metadata) {
	opening := paragraphs[:min(len(paragraphs), titlePageLength)]
	if end := slices.IndexFunc(opening, func(p paragraph) bool { return p.isMain() || strings.Contains(p.style, "abstract") }); end >= 0 {
		opening = opening[:end]
	} else if len(opening) > 0 && !opening[0].look.standsOut(bodyLook(paragraphs)) && !titleStyle.MatchString(opening[0].style) {
		return header // It may be a snippet.
	}
	at := titleAt(opening)
	if at < 0 {
		return header
	}
	header.Title = titleLabel.ReplaceAllString(words.Clean(opening[at].Text), "")
	for _, p := range opening[at+1:] {
		text := words.Clean(p.Text)
		names, others := document.SplitNames(text)
		isStyled := strings.Contains(p.style, "author") && !strings.Contains(p.style, "note")
		if len(names) > others && !frontLabel.MatchString(strings.TrimPrefix(words.Fold(text), "author")) || isStyled {
			header.Authors = append(header.Authors, names...)
		} else if header.Authors != nil {
			break
		}
		if !isStyled && (len(names) > 1 || strings.ContainsAny(text, ",")) && header.Authors != nil && !strings.HasSuffix(text, ",") {
			break // The byline is whole, and an address may read as names.
		}
	}
	return header
}

func titleAt(opening []paragraph) int {
	const fewestWords = 3
	best := -1
	for i, p := range opening {
		text := words.Clean(p.Text)
		switch label := titleLabel.FindString(text); {
		case p.ContentKind != schemas.KindParagraph, frontLabel.MatchString(text), document.IsArticleType(text):
		case label == text && i+1 < len(opening):
			return i + 1
		case label != "", titleStyle.MatchString(p.style):
			return i
		case len(text) > longestFrontLine, len(strings.Fields(text)) < fewestWords, document.IsImprint(text), document.IsCaption(text):
		case best < 0, p.look.size > opening[best].look.size && i < best+fewestWords:
			best = i
		}
	}
	return best
}

func headsAbstract(p paragraph) bool { return p.Level > 0 && p.section() == schemas.SectionAbstract }

// withStyledAbstract puts the paragraphs in an abstract's style, and the headings among them, under one heading.
func withStyledAbstract(paragraphs []paragraph) []paragraph {
	isAbstract := func(i int) bool {
		return i < len(paragraphs) && paragraphs[i].isProse() && strings.Contains(paragraphs[i].style, "abstract")
	}
	first := 0
	for first < min(len(paragraphs), 2*titlePageLength) && !isAbstract(first) {
		first++
	}
	if !isAbstract(first) || strings.HasPrefix(words.Letters(paragraphs[first].Text), "abstract") {
		return paragraphs
	}
	if first > 0 && paragraphs[first-1].Level > 0 && !headsAbstract(paragraphs[first-1]) {
		first--
	}
	end := first
	for ; isAbstract(end) || isAbstract(end+1) && paragraphs[end].Level > 0; end++ {
		if paragraphs[end].Level > 0 {
			paragraphs[end].Level = plaintext.LabelLevel
		}
	}
	var opening []paragraph
	if !slices.ContainsFunc(paragraphs[:first], headsAbstract) {
		opening = append(opening, heading(document.AbstractTitle))
	}
	// A heading without text ends the abstract.
	return slices.Concat(paragraphs[:first], opening, paragraphs[first:end], []paragraph{heading("")}, paragraphs[end:])
}

// withAbstractLabels lowers the headings of a structured abstract that look like the paper's own. Each has one paragraph, and the last concludes.
func withAbstractLabels(paragraphs []paragraph) []paragraph {
	const mostLabels = 12
	at := slices.IndexFunc(paragraphs, headsAbstract)
	for i := at + 1; at >= 0 && i < at+2*mostLabels && i+1 < len(paragraphs) && paragraphs[i].Level > 0 && paragraphs[i+1].isProse(); i += 2 {
		if i == at+1 || !concluding.MatchString(words.Fold(paragraphs[i].Text)) {
			continue
		}
		for label := at + 1; label <= i; label += 2 {
			paragraphs[label].Level = plaintext.LabelLevel
		}
		if rest := paragraphs[i+2:]; len(rest) > 0 && rest[0].isProse() && len(rest[0].Text) > longestFrontLine && !document.FollowsAbstract(rest[0].Text) {
			return slices.Insert(paragraphs, i+2, heading("")) // The paper begins without a heading.
		}
		break
	}
	return paragraphs
}

var concluding = pattern.MustCompile(`\b(?:conclusions?|interpretation|discussion)\b`)
