// Package excerpt cuts a paper down to what its audit quotes, and lets that stand in for it.
//
// [Make] looks for every quote in the whole text, and keeps the outcome under the
// quote's hash, with the sentences around it. A [StandIn] answers from those outcomes
// alone: it never searches the excerpts, so a quote that was written after the text
// left is not checked, however well it agrees with them.
//
// The pages of a paper whose text is withheld are always made from its excerpts.
// That is why a workspace without the text builds the same site.
package excerpt

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/abbreviation"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/quote"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/audit/pairing"
	"paperaudit/schemas"
)

// Input is a paper's text and everything that quotes it.
type Input struct {
	PaperID string
	Paper   *schemas.Paper
	// FileSHA256 is empty when the paper's file is not at hand.
	FileSHA256, TextSHA256 string
	// Record is empty when there is none that can be read.
	Record      schemas.Record
	Checks      []schemas.Check
	Corrections []schemas.Correction
	Replies     []schemas.Reply
	// MissingSupplements are those that the paper mentions, and that are not at hand.
	MissingSupplements []string
	// Study is nil when none was read.
	Study *schemas.Study
	// Evidence is nil when no finding could be held to the text.
	Evidence *Evidence
	// Draw returns, for each flag, a PNG of the place where its numbers are printed, or nil.
	Draw func([]Flag) ([][]byte, error)
	// Earlier, unless nil, was made of the same file. It serves where Draw has no picture, and places stubs.
	Earlier *StandIn
}

// Flag is a flagged check, and where its quote was found.
type Flag struct {
	Check  schemas.Check
	Anchor schemas.Anchor
}

// Evidence is a paper's findings as they were verified.
type Evidence struct {
	SHA256   string
	Scopes   []schemas.Scope
	Findings []schemas.Finding
	Problems []schemas.Diagnostic
}

// maker is one run of [Make].
type maker struct {
	Input
	index  quote.Finder
	cutter *cutter
	made   schemas.Excerpts
	// asked has the place in made.Quotes of each quote that has been looked for.
	asked map[question]int
}

type question struct {
	quote  string
	stated schemas.Location
}

// Make returns a paper's sealed excerpts.
func Make(input Input) (*schemas.Excerpts, error) {
	paper := input.Paper
	m := &maker{Input: input, index: NewFinder(paper, input.Earlier), cutter: newCutter(paper), asked: map[question]int{}}
	m.made = schemas.Excerpts{
		PaperID: input.PaperID, Source: paper.Source, Metadata: paper.Metadata, Supplements: paper.Supplements, MissingSupplements: input.MissingSupplements,
		Hashes: schemas.ExcerptBasis{
			File: input.FileSHA256, Text: input.TextSHA256, Abstract: sum(prose.Literal(paper.Metadata.Abstract)), Analysed: input.Record.Provenance.TextSHA256,
		},
	}
	lists.Edit(&m.made.Supplements, func(s *schemas.Supplement) { s.Abridged = true })
	m.made.Source.UnseenText, m.made.Metadata.Abstract = nil, ""
	if first := slices.IndexFunc(paper.Blocks, func(block schemas.Block) bool { return block.OCR }); first >= 0 {
		m.cutter.keepPlace(first)
	}

	// The order decides who gets the few rows that are shown of each table.
	if err := m.addAccusations(); err != nil {
		return nil, err
	}
	m.addCorrected()
	m.addPrimaryResult()
	m.askAll(schemas.Record{Issues: input.Record.Issues, VerificationChecks: m.flagged()})
	m.addReplies()
	record := input.Record
	record.VerificationChecks = nil
	m.askAll(schemas.Record{Claims: record.Claims})
	m.askAll(record)
	m.addFindings()
	m.askAll(input.Record)
	m.addChecks()
	m.addOutline()
	m.addStubs(input.Record)
	m.addStubs(schemas.Record{VerificationChecks: input.Checks})

	m.made.Blocks = m.cutter.cut(anchorsOf(&m.made))
	var err error
	m.made.Seal, err = sealOf(m.made)
	return &m.made, err
}

// addAccusations keeps what an issue or a flagged check quotes, which a reader must always be able to see. Their further places have no such right.
func (m *maker) addAccusations() error {
	for _, issue := range m.Record.Issues {
		m.ask(issue.Quote, issue.Location, true)
	}
	var flags []Flag
	pictured := map[string]bool{}
	for _, check := range m.flagged() {
		if check.Quote == "" {
			continue
		}
		m.ask(check.Quote, check.Location, true)
		anchor := m.index.Find(check.Quote, check.Location).Anchor
		if key := pictureKey(check, anchor.Page); !pictured[key] {
			pictured[key], flags = true, append(flags, Flag{check, anchor})
		}
	}
	if len(flags) == 0 {
		return nil
	}
	drawn, err := m.Draw(flags)
	if err != nil {
		return err
	}
	var earlier []schemas.ExcerptPicture
	if m.Earlier != nil {
		earlier = m.Earlier.Pictures
	}
	for i, png := range drawn {
		if key := pictureKey(flags[i].Check, flags[i].Anchor.Page); png != nil {
			m.made.Pictures = append(m.made.Pictures, schemas.ExcerptPicture{SHA256: key, PNG: base64.StdEncoding.EncodeToString(png)})
		} else if i := slices.IndexFunc(earlier, func(p schemas.ExcerptPicture) bool { return p.SHA256 == key }); i >= 0 {
			m.made.Pictures = append(m.made.Pictures, earlier[i])
		}
	}
	return nil
}

// addCorrected keeps the words by which a correction finds its target.
func (m *maker) addCorrected() {
	for _, correction := range m.Corrections {
		target := correction.Target
		if target.Kind == schemas.TargetAnswer {
			continue
		}
		if target.Kind == schemas.TargetClaim {
			id := pairing.NewFinder(&schemas.Record{Claims: m.Record.Claims}).Find(target)
			if i := slices.IndexFunc(m.Record.Claims, func(claim schemas.Claim) bool { return claim.ID == id }); i >= 0 {
				m.ask(m.Record.Claims[i].Quote, m.Record.Claims[i].Location, true)
			}
		}
		for _, check := range slices.Concat(m.Checks, m.Record.VerificationChecks) {
			if check.Quote == target.Quote || check.Reported == target.Text {
				m.ask(check.Quote, check.Location, true)
			}
		}
	}
}

func (m *maker) addPrimaryResult() {
	for _, evidence := range m.Record.Evidence {
		if primary := m.Record.Assessment.PrimaryResult; primary != nil && primary.EvidenceID == evidence.ID {
			m.ask(evidence.Quote, evidence.Location, false)
		}
	}
}

func (m *maker) flagged() []schemas.Check {
	return slices.DeleteFunc(slices.Concat(m.Checks, m.Record.VerificationChecks), func(check schemas.Check) bool { return !check.IsFlagged() })
}

// addChecks keeps our own checks, less the words of the rows that are not shown.
func (m *maker) addChecks() {
	ours := recordOf(m.Checks)
	for _, q := range ours.Quotations() {
		hidden := m.ask(*q.Quote, *q.Location, false).IsWithheld()
		if hidden {
			*q.Quote = ""
		} else if m.isCut(*q.Quote) {
			*q.Quote = schemas.ShortQuote(*q.Quote)
		}
		q.CutLabels(hidden, assign)
	}
	m.made.Checks = ours.VerificationChecks
}

// recordOf has copies of some checks, which may be trimmed.
func recordOf(checks []schemas.Check) schemas.Record {
	lists.Edit(&checks, func(c *schemas.Check) {
		c.Places, c.Working, c.Inputs = slices.Clone(c.Places), slices.Clone(c.Working), slices.Clone(c.Inputs)
	})
	return schemas.Record{VerificationChecks: checks}
}

func assign(_ string, field *string, value string) { *field = value }

func (m *maker) askAll(record schemas.Record) {
	for _, q := range record.Quotations() {
		m.ask(*q.Quote, *q.Location, false)
	}
}

// ask looks for a quote, once, and returns as much of its anchor as is shown.
func (m *maker) ask(text string, stated schemas.Location, essential bool) schemas.Anchor {
	if text == "" {
		return schemas.Anchor{}
	}
	stated = stated.Bare()
	if at, asked := m.asked[question{text, stated}]; asked {
		return m.made.Quotes[at].Anchor
	}
	found := m.index.Find(text, stated)
	kept := schemas.ExcerptQuote{SHA256: sum(text), Stated: stated, Anchor: m.cutter.keep(found.Anchor, essential), LastPage: found.LastPage}
	if !found.IsNearRow() {
		kept.Nearest = found.Nearest
	}
	if m.isCut(text) {
		kept.ShortSHA256 = sum(schemas.ShortQuote(text))
	}
	m.asked[question{text, stated}], m.made.Quotes = len(m.made.Quotes), append(m.made.Quotes, kept)
	return kept.Anchor
}

// isCut reports whether a quote is too long to be kept whole. One by which a correction finds its target never is.
func (m *maker) isCut(text string) bool {
	short := schemas.ShortQuote(text)
	return short != text && !slices.ContainsFunc(m.Corrections, func(c schemas.Correction) bool { return schemas.ShortQuote(c.Target.Quote) == short })
}

func (m *maker) addFindings() {
	if m.Evidence == nil {
		return
	}
	blocks := blocksByID(m.Paper)
	m.made.Abbreviations = abbreviationsIn(m.Evidence.Findings, m.Paper)
	m.made.Findings = &schemas.ExcerptFindings{SHA256: m.Evidence.SHA256, Problems: m.Evidence.Problems}
	for _, finding := range m.Evidence.Findings {
		verified := schemas.ExcerptFinding{ID: finding.CanonicalEvidenceID}
		for _, observation := range finding.Observations {
			anchor := anchorIn(m.Paper, blocks[observation.SourceBlockID], observation.SourceQuote)
			verified.Anchors = append(verified.Anchors, m.cutter.keep(anchor, false))
		}
		m.made.Findings.Verified = append(m.made.Findings.Verified, verified)
	}
	// A scope is named by the heading of its first results.
	for _, scope := range m.Evidence.Scopes {
		for _, id := range scope.SourceBlockIDs {
			if index, known := blocks[id]; known && m.Paper.Blocks[index].SectionType == schemas.SectionResults {
				m.cutter.keepPlace(index)
				break
			}
		}
	}
}

// abbreviationsIn keeps those by which findings are named. All of them together could be a table's whole note.
func abbreviationsIn(findings []schemas.Finding, paper *schemas.Paper) map[string]string {
	var names []string
	for _, f := range findings {
		names = append(append(names, f.RawOutcomes...), string(f.RawExposure), string(f.Comparator), string(f.Population), string(f.Subgroup))
	}
	used, defined := strings.Join(names, "\n"), abbreviation.Find(paper.Main())
	maps.DeleteFunc(defined, func(short, _ string) bool { return !strings.Contains(used, short) })
	return defined
}

// anchorIn places a quote that has been verified in one block.
func anchorIn(paper *schemas.Paper, index int, text string) schemas.Anchor {
	block := &paper.Blocks[index]
	if start := strings.Index(block.Text, text); start >= 0 {
		return schemas.Anchor{
			Match: schemas.MatchVerified, Page: block.PageAt(start), Passages: []schemas.Passage{{Block: index, Start: start, End: start + len(text)}},
		}
	}
	anchor := quote.NewIndex(&schemas.Paper{Blocks: paper.Blocks[index : index+1]}).Find(text, schemas.Location{}).Anchor
	for i := range anchor.Passages {
		anchor.Passages[i].Block = index
	}
	return anchor
}

// anchorsOf lists every anchor of the excerpts. Each shares its passages with the original.
func anchorsOf(excerpts *schemas.Excerpts) (anchors []schemas.Anchor) {
	for _, kept := range excerpts.Quotes {
		anchors = append(anchors, kept.Anchor)
	}
	for _, reply := range excerpts.Replies {
		anchors = append(anchors, reply.Anchors...)
	}
	if excerpts.Outline != nil {
		anchors = append(anchors, excerpts.Outline.Anchors...)
	}
	if excerpts.Findings != nil {
		for _, finding := range excerpts.Findings.Verified {
			anchors = append(anchors, finding.Anchors...)
		}
	}
	return anchors
}

func pictureKey(check schemas.Check, page schemas.OptionalInt) string {
	key := fmt.Sprintf("%d\x00%s\x00%s", page, check.Reported, schemas.ShortQuote(check.Quote))
	if len(check.Marks) > 0 {
		key += fmt.Sprint(check.Marks)
	}
	return sum(key + check.Location.File)
}

func sum(text string) string { return folder.Sum([]byte(text)) }

func sealOf(excerpts schemas.Excerpts) (string, error) {
	excerpts.Seal = ""
	data, err := schemas.Encode(&excerpts)
	return folder.Sum(data), err
}
