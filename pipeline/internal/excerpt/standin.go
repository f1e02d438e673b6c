package excerpt

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/folder"
	"paperaudit/pipeline/internal/jsonfile"
	"paperaudit/pipeline/internal/paths"
	"paperaudit/pipeline/internal/quote"
	"paperaudit/schemas"
)

// StandIn is a paper as far as its excerpts know it.
type StandIn struct {
	*schemas.Excerpts
	// Paper has the excerpts for its blocks.
	Paper  *schemas.Paper
	quotes map[string][]schemas.ExcerptQuote
}

// Load reads a paper's excerpts. Both results are nil if it has none. An error says why they cannot be used.
func Load(files *folder.Folder, id string) (*StandIn, error) {
	data, err := files.Read(paths.Excerpts(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, folder.Cause(err)
	}
	file := jsonfile.Read[schemas.Excerpts](paths.Excerpts(id), data, schemas.ExcerptsSchema)
	switch {
	case file.Value != nil && file.Value.SchemaVersion > schemas.ExcerptsVersion:
		return nil, fmt.Errorf("they have version %d, and need a newer paperaudit", file.Value.SchemaVersion)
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

func isWithinBounds(excerpts *schemas.Excerpts) bool {
	return !slices.ContainsFunc(anchorsOf(excerpts), func(anchor schemas.Anchor) bool {
		return slices.ContainsFunc(anchor.Passages, func(p schemas.Passage) bool {
			return p.Block >= len(excerpts.Blocks) || p.Start > p.End || p.End > len(excerpts.Blocks[p.Block].Text)
		})
	})
}

// NewStandIn takes sound excerpts.
func NewStandIn(excerpts *schemas.Excerpts) *StandIn {
	s := &StandIn{Excerpts: excerpts, quotes: map[string][]schemas.ExcerptQuote{}}
	s.Paper = &schemas.Paper{SchemaVersion: schemas.PaperVersion, PaperID: excerpts.PaperID, Source: excerpts.Source, Metadata: excerpts.Metadata}
	for _, e := range excerpts.Blocks {
		block := schemas.Block{
			BlockID: e.BlockID, SectionPath: e.SectionPath, SectionTitle: e.SectionTitle, SectionType: e.SectionType, ContentKind: e.ContentKind,
			OCR: e.OCR, Text: e.Text, Page: e.Page, Regions: e.Regions, HeaderRows: e.HeaderRows,
		}
		if e.Table {
			for row := range strings.SplitSeq(e.Text, "\n") {
				block.Rows = append(block.Rows, strings.Split(row, "\t"))
			}
		}
		s.Paper.Blocks = append(s.Paper.Blocks, block)
	}
	for _, kept := range excerpts.Quotes {
		s.quotes[kept.SHA256] = append(s.quotes[kept.SHA256], kept)
	}
	return s
}

// Find returns what came of looking for these very words while the text was at hand.
func (s *StandIn) Find(text string, stated schemas.Location) quote.Finding {
	known := s.quotes[sum(text)]
	if len(known) == 0 {
		return quote.Finding{Anchor: schemas.Anchor{Match: schemas.MatchNotChecked}}
	}
	kept := known[max(0, slices.IndexFunc(known, func(kept schemas.ExcerptQuote) bool { return kept.Stated == stated }))]
	return quote.Finding{Anchor: kept.Anchor, LastPage: kept.LastPage, Nearest: kept.Nearest}
}

// CopiesAbstract reports whether the record's abstract is the paper's own, which is more than a short quote.
func (s *StandIn) CopiesAbstract(record *schemas.Record) bool {
	return record.Provenance.Analyst.Kind == schemas.AnalystBuiltin || sum(record.Summary.Abstract) == s.Hashes.Abstract
}

// HidesRow reports whether a check quotes a table row that is not shown, and says rightly where that stands.
func (s *StandIn) HidesRow(check schemas.Check) bool {
	anchor := s.Find(check.Quote, check.Location).Anchor
	return isWithheld(anchor) && anchor.Match == schemas.MatchVerified &&
		s.Paper.Blocks[anchor.Passages[0].Block].LocationAt(anchor.Passages[0].Start) == check.Location
}

// Withhold takes out of an audit, which was merged with this stand-in, the paper's words that are not shown.
func (s *StandIn) Withhold(audit *schemas.Audit) {
	if audit.Evidence != nil {
		for i, anchors := range audit.Evidence.Anchors {
			observations := audit.Evidence.Findings[i].Observations
			for j := range min(len(anchors), len(observations)) {
				if isWithheld(anchors[j]) {
					observations[j].SourceQuote = ""
				}
			}
		}
	}
	if audit.Record == nil {
		return
	}
	if s.CopiesAbstract(audit.Record) {
		audit.Record.Summary.Abstract = ""
	}
	audit.Pictures = s.pictures(audit)
	for id, text := range quotesOf(audit.Record) {
		if *text == "" || isWithheld(audit.Anchors[id]) {
			*text = ""
			delete(audit.Anchors, id)
		}
	}
}

func (s *StandIn) pictures(audit *schemas.Audit) map[string][]byte {
	byKey, byCheck := map[string]string{}, map[string][]byte{}
	for _, picture := range s.Pictures {
		byKey[picture.SHA256] = picture.PNG
	}
	for _, check := range slices.Concat(audit.Record.VerificationChecks, audit.Dismissed.Checks) {
		if png, err := base64.StdEncoding.DecodeString(byKey[pictureKey(check, audit.Anchors[check.ID].Page)]); err == nil && len(png) > 0 {
			byCheck[check.ID] = png
		}
	}
	return byCheck
}

// quotesOf points at each quote of a record, by its item's id.
func quotesOf(r *schemas.Record) map[string]*string {
	quotes := map[string]*string{}
	for i, signal := range r.Methodology.Signals {
		quotes[signal.ID] = &r.Methodology.Signals[i].Quote
	}
	for i, concept := range r.Concepts {
		quotes[concept.ID] = &r.Concepts[i].Quote
	}
	for i, evidence := range r.Evidence {
		quotes[evidence.ID] = &r.Evidence[i].Quote
	}
	for i, claim := range r.Claims {
		quotes[claim.ID] = &r.Claims[i].Quote
	}
	for i, check := range r.VerificationChecks {
		quotes[check.ID] = &r.VerificationChecks[i].Quote
	}
	return quotes
}
