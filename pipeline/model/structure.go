package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"paperaudit/internal/lang/quote"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// StructureStep is the one step whose answers repeat a paper's whole text.
const StructureStep = "structure"

const structureTask = "You structure a batch of a research paper's text into blocks: paragraphs, tables, captions, equations, single references and metadata. Give each its " +
	"path of headings and its section type; the headings marked with # are a first guess, and may be wrong. Copy the text exactly and completely, in order, " +
	"joining pieces of one paragraph and parting those that were run together. A heading is no block. Keep the registry of sections up to date."

// structuring is the work on one paper. The model only ever labels and regroups the paper's own
// text: a block that it misquotes is ignored, and text that it leaves out stays as it was.
type structuring struct {
	client   *llm.Client
	doc      document.Document
	registry []wireSection
	// carried is what the next batch is told of the last.
	carried string
	raw     [][]byte
}

// Structure has a model regroup and label a paper's blocks, batch by batch. It also returns each batch's raw answer.
func Structure(ctx context.Context, client *llm.Client, paper *schemas.Paper) (*schemas.Paper, [][]byte, error) {
	s := &structuring{client: client, doc: document.Document{
		Metadata: paper.Metadata, Pages: int(paper.Source.Pages), UnreadPages: paper.Source.UnreadPages, UnseenText: paper.Source.UnseenText,
		CoverPages: paper.Source.CoverPages, AbstractOnly: paper.Source.AbstractOnly,
	}}
	for i, next := range batchesOf(paper.Blocks) {
		if err := s.read(ctx, i, next); err != nil {
			return nil, nil, fmt.Errorf("batch %d: %w", i, err)
		}
	}
	s.doc.Metadata.Abstract = cmp.Or(document.AbstractText(s.doc.Blocks), s.doc.Metadata.Abstract)
	source := paper.Source
	source.StructuredBy = client.Analyst().Name
	return s.doc.Paper(paper.PaperID, source), s.raw, nil
}

func (s *structuring) read(ctx context.Context, number int, b batch) error {
	index := quote.NewIndex(&schemas.Paper{Blocks: b.blocks})
	var answer laterBatch
	if number == 0 {
		first, err := askBatch(ctx, s, number, b, func(f *firstBatch) []string { return misquoted(index, f.Blocks) })
		if err != nil {
			return err
		}
		s.takeHeader(first, index)
		answer = laterBatch{UpdatedSectionRegistry: first.SectionRegistry, Blocks: first.Blocks, BatchEnd: first.BatchEnd}
	} else {
		later, err := askBatch(ctx, s, number, b, func(l *laterBatch) []string { return misquoted(index, l.Blocks) })
		if err != nil {
			return err
		}
		answer = *later
	}
	for _, section := range answer.UpdatedSectionRegistry {
		s.registry = lists.AppendNew(s.registry, section)
	}
	s.carried = fmt.Sprintf("Sections so far: %q\nThe last batch ended under %q, with: %q\n\n", s.registry, answer.BatchEnd.LastSectionPath, b.tail())
	for _, block := range regroup(b.blocks, index, answer.Blocks) {
		s.append(block)
	}
	return nil
}

func askBatch[T any](ctx context.Context, s *structuring, number int, b batch, check func(*T) []string) (*T, error) {
	material := fmt.Sprintf("This is batch %d.\n%s", number, asData(s.carried+b.text))
	answer, err := llm.Ask(ctx, s.client, llm.Question[T]{Step: StructureStep, Instructions: structureTask, Material: material, Check: check})
	if err != nil {
		return nil, err
	}
	raw, err := schemas.Encode(&rawBatch[T]{number, b.start, b.start + utf8.RuneCountInString(b.text), answer})
	s.raw = append(s.raw, raw)
	return answer, err
}

func misquoted(index *quote.Index, blocks []wireBlock) (problems []string) {
	for i, block := range blocks {
		if !index.Has(block.Text) {
			problems = append(problems, fmt.Sprintf("/blocks/%d/text: this is not the batch's text, word for word", i))
		}
	}
	return problems
}

// takeHeader fills what the reader did not find, with values that the batch prints.
func (s *structuring) takeHeader(first *firstBatch, index *quote.Index) {
	printed := func(text string) string {
		if !index.Has(text) {
			return ""
		}
		return text
	}
	header, given := &s.doc.Metadata, first.Metadata
	header.Title, header.Journal = cmp.Or(header.Title, printed(given.Title)), cmp.Or(header.Journal, printed(given.Journal))
	header.DOI = cmp.Or(header.DOI, document.NormaliseDOI(printed(given.DOI)))
	if len(header.Authors) == 0 {
		header.Authors = slices.DeleteFunc(given.Authors, func(name string) bool { return printed(name) == "" })
	}
}

// regroup cuts the source blocks where the model's begin and end, and gives the pieces its labels.
func regroup(source []schemas.Block, index *quote.Index, given []wireBlock) (blocks []schemas.Block) {
	type claim struct {
		schemas.Passage
		by int
	}
	var claims []claim
	for i, block := range given {
		if found := index.Find(block.Text, schemas.Location{}); found.Match == schemas.MatchVerified && block.SectionType != "" && block.ContentKind != "" {
			for _, passage := range found.Passages {
				claims = append(claims, claim{passage, i})
			}
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Or(a.Block-b.Block, a.Start-b.Start) })
	lastBy := -1
	add := func(block schemas.Block, by int) {
		if last := len(blocks) - 1; by >= 0 && by == lastBy && block.Rows == nil && blocks[last].Rows == nil {
			blocks[last] = document.Joined(blocks[last], block)
		} else if block.Text != "" {
			blocks = append(blocks, block)
		}
		if block.Text != "" {
			lastBy = by
		}
	}
	for i, block := range source {
		done := 0
		for _, c := range claims {
			if c.Block != i || c.Start < done {
				continue
			}
			if block.Rows != nil { // A table keeps its rows, and so is never cut.
				c.Start, c.End = 0, len(block.Text)
			}
			add(piece(block, done, c.Start), -1)
			add(relabelled(piece(block, c.Start, c.End), given[c.by]), c.by)
			done = c.End
		}
		add(piece(block, done, len(block.Text)), -1)
	}
	return blocks
}

// piece is a stretch of a block, on the pages where that stands.
func piece(block schemas.Block, start, end int) schemas.Block {
	if start == 0 && end == len(block.Text) {
		return block
	}
	text := strings.TrimLeft(block.Text[start:end], " ")
	start = end - len(text)
	var regions []schemas.Region
	for _, region := range block.Regions {
		if region.Start <= start {
			regions = regions[:0]
		}
		if region.Start < end {
			region.Start = max(region.Start-start, 0)
			regions = append(regions, region)
		}
	}
	block.Page, block.Regions, block.Text, block.Shape = block.PageAt(start), regions, strings.TrimSpace(text), nil
	return block
}

func relabelled(block schemas.Block, by wireBlock) schemas.Block {
	var path []string
	for _, heading := range by.SectionPath {
		if _, title := document.SplitNumbering(words.Clean(heading)); title != "" {
			path = append(path, title)
		}
	}
	if block.SectionType = by.SectionType; path != nil {
		block.SectionPath = path
	}
	if block.Rows == nil && by.ContentKind != block.ContentKind && by.ContentKind != schemas.KindTable {
		block.ContentKind, block.Role = by.ContentKind, ""
	}
	return block
}

// append joins a paragraph to one that breaks off before it, as at the end of a batch.
func (s *structuring) append(block schemas.Block) {
	if last := len(s.doc.Blocks) - 1; last >= 0 && document.Continues(s.doc.Blocks[last], block) {
		s.doc.Blocks[last] = document.Joined(s.doc.Blocks[last], block)
	} else {
		s.doc.Blocks = append(s.doc.Blocks, block)
	}
}
