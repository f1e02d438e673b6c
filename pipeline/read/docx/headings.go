package docx

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// longestHeading is in words. What is longer is a paragraph, even in a heading's style.
const longestHeading = 30

// byLookLevel is the first level for headings that only look like one, below those that Word knows.
const byLookLevel = 10

func isStandard(text string) bool {
	return document.StandardHeading(strings.TrimSpace(text)) != schemas.SectionUnknown
}

// section is the type of a standard heading.
func (p paragraph) section() schemas.SectionType {
	const longest = 200 // bytes
	if len(p.Text) > longest {
		return schemas.SectionUnknown
	}
	return document.StandardHeading(words.Clean(p.Text))
}

// isMain reports whether a heading is one that nearly always stands at the top level.
func (p paragraph) isMain() bool {
	switch p.section() {
	case schemas.SectionAbstract, schemas.SectionReferences, schemas.SectionIntroduction, schemas.SectionMethods, schemas.SectionResults, schemas.SectionDiscussion:
		return true
	default:
		return false
	}
}

// bodyLook is the look of most of the running text.
func bodyLook(paragraphs []paragraph) (body look) {
	amounts := map[look]int{}
	for _, p := range paragraphs {
		if p.isProse() {
			if amounts[p.look] += len(p.Text); amounts[p.look] > amounts[body] {
				body = p.look
			}
		}
	}
	return body
}

// standsOut reports whether the look is stronger than the body's.
func (l look) standsOut(body look) bool {
	return l.size > body.size || l.bold && !body.bold || l.italic && !body.italic || l.underlined && !body.underlined || l.capitals && !body.capitals
}

// weight ranks the looks of headings, the weightiest highest. No two looks of a heading have the same.
func (p paragraph) weight() int {
	weight := p.look.size
	for _, has := range []bool{p.centred, p.look.capitals || words.IsCapitals(p.Text), p.look.bold, p.look.underlined, !p.look.italic} {
		if weight *= 2; has {
			weight++
		}
	}
	return weight
}

// markHeadings gives a level to the headings that have no style.
func markHeadings(paragraphs []paragraph, title string) {
	styled, top := map[schemas.SectionType]bool{}, byLookLevel
	for i := range paragraphs {
		switch p := &paragraphs[i]; {
		case p.Level == 0:
		case p.ContentKind != schemas.KindParagraph && !isStandard(p.Text), strings.Count(p.Text, " ") >= longestHeading, words.Clean(p.Text) == title:
			p.Level = 0
		case p.isMain():
			styled[p.section()], top = true, min(top, p.Level)
		}
	}
	found := headingsByLook(paragraphs, title)
	weights, main := map[int]bool{}, 0
	for _, p := range found {
		if weights[p.weight()] = true; p.isMain() && p.section() != schemas.SectionAbstract {
			main = max(main, p.weight())
		}
	}
	ranked := slices.Sorted(maps.Keys(weights))
	for _, p := range found {
		text := words.Clean(p.Text)
		number, _ := document.SplitNumbering(text)
		section, depth := document.StandardHeading(text), cmp.Or(document.NumberingDepth(number), p.listLevel)
		rank, _ := slices.BinarySearch(ranked, p.weight())
		// Where all headings look alike, only their words tell the main ones.
		isTop := p.weight() >= main && (section != schemas.SectionUnknown || main > ranked[0] || document.HeadsAnnex(text))
		switch {
		case len(styled) > 0 && (p.isMain() && !styled[section] || document.HeadsAnnex(text)):
			p.Level = top
		case len(styled) > 0:
			p.Level = byLookLevel + len(ranked) - rank
		case depth > 0:
			p.Level = depth
		case isTop, section == schemas.SectionAbstract, section == schemas.SectionReferences:
			p.Level = 1
		default:
			p.Level = byLookLevel + len(ranked) - rank
		}
		p.ContentKind, p.Level = schemas.KindParagraph, min(p.Level, 4*byLookLevel)
	}
}

// headingsByLook finds the short lines that stand out, or that only a heading says.
// In a paper where no heading stands out, one is a short line without a full stop above a paragraph.
func headingsByLook(paragraphs []paragraph, title string) (found []*paragraph) {
	const longestPlain, shortestProse = 12, 100 // words, bytes
	body := bodyLook(paragraphs)
	standsOut := func(p paragraph) bool { return p.look.standsOut(body) || words.IsCapitals(p.Text) }
	isPlain := !slices.ContainsFunc(paragraphs, func(p paragraph) bool { return p.isMain() && (p.Level > 0 || p.look.standsOut(body)) })
	// The lines of a title page stand out too.
	start := max(0, slices.IndexFunc(paragraphs, func(p paragraph) bool { return p.isMain() || p.isProse() && len(p.Text) > longestFrontLine }))
	for i := range paragraphs[:len(paragraphs)-1] {
		p, next := &paragraphs[i], paragraphs[i+1]
		if p.Level > 0 || p.Rows != nil || p.Role != "" || p.bulleted || strings.Count(p.Text, " ") >= longestHeading {
			continue
		}
		text := words.Clean(p.Text)
		switch {
		case isStandard(text) && (standsOut(*p) || !words.StartsLower(text) && !strings.HasSuffix(text, ".")):
		case !p.isProse(), text == title, !mayHead(text):
			continue
		case i < start && (!standsOut(*p) || len(next.Text) <= longestFrontLine || document.IsByline(text)):
			continue
		case standsOut(*p) && (p.look.bold || !prose.EndsSentence(text)):
		case !isPlain, prose.EndsSentence(text), strings.Count(text, " ") >= longestPlain, strings.HasSuffix(text, ":"),
			len(next.Text) < shortestProse && !isStandard(next.Text), p.Alone && next.Alone:
			continue
		}
		found = append(found, p)
	}
	return found
}

// mayHead is false of a caption, a result, a labelled line and a note such as "[Table 1 about here]".
func mayHead(text string) bool {
	_, _, isLabelled := document.CaptionLabel(text)
	return words.Letters(text) != "" && !isLabelled && !words.StartsLower(text) && !strings.ContainsAny(text, "=<>[@") && !strings.HasSuffix(text, ",") &&
		!document.IsImprint(text) && 3*len(words.Letters(text)) > len(text) && !strings.HasSuffix(strings.TrimRight(words.Fold(text), " "), " here")
}

// withBibliography puts a heading over a reference manager's list that has none.
func withBibliography(paragraphs []paragraph) []paragraph {
	first := slices.IndexFunc(paragraphs, func(p paragraph) bool { return p.ContentKind == schemas.KindReference })
	if first < 0 || slices.ContainsFunc(paragraphs[:first], func(p paragraph) bool { return p.Level > 0 && p.section() == schemas.SectionReferences }) {
		return paragraphs
	}
	return slices.Insert(paragraphs, first, heading(document.ReferencesTitle))
}
