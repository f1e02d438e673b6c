package excerpt

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lang/quote"
	"paperaudit/internal/paths"
	"paperaudit/schemas"
)

// StandIn is a paper as far as its excerpts know it.
type StandIn struct {
	*schemas.Excerpts
	// Paper has the excerpts for its blocks.
	Paper  *schemas.Paper
	quotes map[string][]schemas.ExcerptQuote
	// rest finds what an abridgement has whole. Its quotes are then only those of the supplements that are withheld.
	rest *quote.Index
}

// Load reads a paper's excerpts. Both results are nil if it has none. An error says why they cannot be used.
func Load(files *folder.Folder, id string) (*StandIn, error) {
	file, err := jsonfile.Open[schemas.Excerpts](files, paths.Excerpts(id), schemas.ExcerptsSchema)
	switch {
	case err != nil:
		return nil, folder.Cause(err)
	case file.Missing:
		return nil, nil
	case file.Unread:
		return nil, errors.New(file.Problems[0].Message)
	case len(file.Problems) > 0:
		return nil, fmt.Errorf("line %d is damaged: %s", file.Problems[0].Line, file.Problems[0].Message)
	case file.Value.PaperID != id:
		return nil, errors.New("they are those of another paper")
	}
	if seal, _ := sealOf(*file.Value); seal != file.Value.Seal || !isWithinBounds(file.Value) {
		return nil, errors.New("they have been edited")
	}
	return NewStandIn(file.Value), nil
}

// DropChecks takes some checks out of the excerpts, and out of their file.
func (s *StandIn) DropChecks(files *folder.Folder, unwanted func(schemas.Check) bool) error {
	if !slices.ContainsFunc(s.Checks, unwanted) {
		return nil
	}
	s.Checks = slices.DeleteFunc(s.Checks, unwanted)
	data, err := s.Resealed()
	if err == nil {
		_, err = files.Write(paths.Excerpts(s.PaperID), data)
	}
	return err
}

// Resealed is the file of excerpts that this program has changed.
func (s *StandIn) Resealed() (_ []byte, err error) {
	if s.Seal, err = sealOf(*s.Excerpts); err != nil {
		return nil, err
	}
	return schemas.Encode(s.Excerpts)
}

func isWithinBounds(excerpts *schemas.Excerpts) bool {
	if outline := excerpts.Outline; outline != nil && len(outline.Anchors) != len(outline.Sources()) {
		return false
	}
	if slices.ContainsFunc(excerpts.Replies, func(reply schemas.Reply) bool { return !isSound(reply) }) {
		return false
	}
	return !slices.ContainsFunc(anchorsOf(excerpts), func(anchor schemas.Anchor) bool {
		return slices.ContainsFunc(anchor.Passages, func(p schemas.Passage) bool {
			return p.Block >= len(excerpts.Blocks) || p.Start > p.End || p.End > len(excerpts.Blocks[p.Block].Text)
		})
	})
}

// NewStandIn takes sound excerpts.
func NewStandIn(excerpts *schemas.Excerpts) *StandIn {
	s := &StandIn{Excerpts: excerpts, quotes: map[string][]schemas.ExcerptQuote{}}
	s.Paper = &schemas.Paper{PaperID: excerpts.PaperID, Source: excerpts.Source, Metadata: excerpts.Metadata, Supplements: excerpts.Supplements}
	for _, e := range excerpts.Blocks {
		block := schemas.Block{
			BlockID: e.BlockID, File: e.File, SectionPath: e.SectionPath, SectionTitle: e.SectionTitle, SectionType: e.SectionType, ContentKind: e.ContentKind,
			OCR: e.OCR, Text: e.Text, Page: e.Page, Regions: e.Regions, HeaderRows: e.HeaderRows, Paragraph: e.Paragraph,
		}
		if e.Table {
			for row := range strings.SplitSeq(e.Text, "\n") {
				block.Rows = append(block.Rows, strings.Split(row, "\t"))
			}
		}
		s.Paper.Blocks = append(s.Paper.Blocks, block)
	}
	for _, kept := range excerpts.Quotes {
		s.remember(kept)
	}
	return s
}

func (s *StandIn) remember(kept schemas.ExcerptQuote) {
	s.quotes[kept.SHA256] = append(s.quotes[kept.SHA256], kept)
	if kept.ShortSHA256 != "" {
		s.quotes[kept.ShortSHA256] = append(s.quotes[kept.ShortSHA256], kept)
	}
}

// isWhole reports whether a quote is from the part of an abridgement that goes out whole.
func (s *StandIn) isWhole(text string, stated schemas.Location) bool {
	return s.IsAbridgement() && !slices.ContainsFunc(s.quotes[sum(text)], func(kept schemas.ExcerptQuote) bool { return kept.Stated == stated.Bare() })
}

// Find returns what came of looking for these very words while the text was at hand.
func (s *StandIn) Find(text string, stated schemas.Location) quote.Finding {
	if s.isWhole(text, stated) {
		return s.rest.Find(text, stated)
	}
	kept := s.recall(text, stated)
	return quote.Finding{Anchor: kept.Anchor, LastPage: kept.LastPage, Nearest: kept.Nearest}
}

func (s *StandIn) recall(text string, stated schemas.Location) schemas.ExcerptQuote {
	known := s.quotes[sum(text)]
	if len(known) == 0 {
		return schemas.ExcerptQuote{Anchor: schemas.Anchor{Match: schemas.MatchNotChecked}}
	}
	return known[max(0, slices.IndexFunc(known, func(kept schemas.ExcerptQuote) bool { return kept.Stated == stated.Bare() }))]
}
