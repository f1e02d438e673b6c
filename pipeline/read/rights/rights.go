// Package rights decides whether a paper is open: whether it states an open
// licence for itself, in force now, and says nothing to the contrary.
//
// Opening takes positive evidence. A sentence grants a licence only if every word
// before the licence's name, and the name itself, is understood (grant.go), so an
// unknown subject, tense, term or language leaves the paper closed. One restriction
// outweighs every grant (restriction.go).
package rights

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/cover"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// Place is where a passage stands, which decides what its words may be taken for.
type Place int

const (
	// Imprint is where a paper speaks of itself: title page, running heads, notes and the file's own fields.
	Imprint Place = iota
	// sheet is a repository's cover, where only a sentence that names the paper can open it.
	sheet
	// form is a submission system's cover or a letter, which closes the paper by being there.
	form
	// Aside is in the file but no part of the paper, like a watermark or a comment. It can only close.
	Aside
	// backMatter is the declarations after the text.
	backMatter
	inProse
	// references may have the last page's notice among them.
	references
	// credit is a caption, a table or the like, whose terms are those of what it shows.
	credit
)

// Passage is a paragraph, or a line that stands alone.
type Passage struct {
	Text  string
	Place Place
	// Heading is what introduces the text, and so may say what it is about.
	Heading string
	// IsLicence is set where markup says that the text is the terms of a licence.
	IsLicence bool
}

// At makes a passage of each text.
func At(place Place, texts ...string) []Passage {
	passages := make([]Passage, len(texts))
	for i, text := range texts {
		passages[i] = Passage{Text: text, Place: place}
	}
	return passages
}

// Heading makes a passage of a heading, since a stamp in large type reads as one.
func Heading(text string) Passage { return Passage{Text: text, Place: inProse} }

// OnCover makes passages of the lines of a cover.
func OnCover(kind cover.Kind, lines []string) []Passage {
	if kind == cover.Submission {
		return At(form, lines...)
	}
	return At(sheet, lines...)
}

// Settle fills in a header's licence and rights, from the paper's blocks and from what its file holds besides.
func Settle(header *schemas.Metadata, blocks []schemas.Block, besides []Passage) {
	header.Licence, header.Rights = judge(slices.Concat(passagesOf(blocks), besides))
}

// Review judges a stored reading whose header has no rights. Its blocks lack the margins, which may
// have closed it, so it is open only if its header agrees. The licence stays, being part of the text's hash.
func Review(header *schemas.Metadata, blocks []schemas.Block) {
	if header.Rights.Status != "" {
		return
	}
	_, header.Rights = judge(passagesOf(blocks))
	named := schemas.IsOpenLicence(header.Licence)
	if status := header.Rights.Status; status == schemas.RightsOpen && !named || status == schemas.RightsUnstated && named {
		header.Rights = schemas.Rights{Status: schemas.RightsUnclear}
	}
}

// NamesLicence reports whether text names a Creative Commons licence, whatever for.
func NamesLicence(text string) bool { return ccName.MatchString(newSentence(mend(text)).folded) }

func judge(passages []Passage) (licence string, rights schemas.Rights) {
	if slices.ContainsFunc(passages, func(p Passage) bool { return p.Place == form }) {
		return "", schemas.Rights{Status: schemas.RightsSubmitted}
	}
	var granted, limited, restricted, named finding
	for _, passage := range joined(passages) {
		for _, s := range sentencesOf(passage) {
			mention := s.mention()
			switch restriction := s.restriction(mention); {
			case mention.limits(s):
				limited = cmp.Or(limited, finding{mention.name, s.quote(mention.span)})
			case restriction != nil:
				restricted = cmp.Or(restricted, finding{statement: s.quote(restriction)})
			case mention.grants(s):
				granted = cmp.Or(granted, finding{mention.name, s.quote(mention.span)})
				if strings.HasPrefix(mention.name, granted.licence+" ") {
					granted.licence = mention.name // An address often adds the version.
				}
			case mention.span != nil && s.Place <= backMatter:
				named = cmp.Or(named, finding{statement: s.quote(mention.span)})
			}
		}
	}
	switch closing := cmp.Or(limited, restricted); {
	case closing.statement != "":
		return closing.licence, schemas.Rights{Status: schemas.RightsRestricted, Statement: closing.statement}
	case granted.statement != "":
		return granted.licence, schemas.Rights{Status: schemas.RightsOpen, Statement: granted.statement}
	case named.statement != "":
		return "", schemas.Rights{Status: schemas.RightsUnclear, Statement: named.statement}
	}
	return "", schemas.Rights{Status: schemas.RightsUnstated}
}

type finding struct{ licence, statement string }

func passagesOf(blocks []schemas.Block) []Passage {
	var passages, headings []Passage
	for i, block := range blocks {
		passages = append(passages, Passage{Text: block.Text, Place: placeOf(block, blocks[0].Page), Heading: strings.Join(block.SectionPath, " ")})
		if i == 0 || !slices.Equal(block.SectionPath, blocks[i-1].SectionPath) {
			for _, title := range block.SectionPath {
				headings = append(headings, Heading(title))
			}
		}
	}
	return append(passages, headings...)
}

func placeOf(block schemas.Block, firstPage schemas.OptionalInt) Place {
	switch kind := block.ContentKind; {
	case kind == schemas.KindReference:
		return references
	case kind != schemas.KindParagraph && kind != schemas.KindMetadata, block.Role == schemas.BlockFigureText, document.IsKeywords(block.Text):
		return credit
	case block.SectionType == schemas.SectionFrontMatter, kind == schemas.KindMetadata && block.Page != 0 && block.Page == firstPage,
		slices.ContainsFunc(block.SectionPath, isRightsHeading):
		return Imprint
	case kind == schemas.KindParagraph && (document.IsBody(block.SectionType) || block.SectionType == schemas.SectionAbstract):
		return inProse
	}
	return backMatter
}

var rightsHeading = phrases(`^(?:(?:copyright|licen[cs](?:e|ing)|open access|rights|permissions|and|statement|information|notice) )+$`)

func isRightsHeading(title string) bool { return rightsHeading.MatchString(words.Fold(title)) }
