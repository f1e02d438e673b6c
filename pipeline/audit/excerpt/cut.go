package excerpt

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/schemas"
)

// maxContext is how far, in bytes, an excerpt reaches on either side of a quote for the ends of its sentence.
const maxContext = 200

// span is a stretch of a block's text, in bytes; end is exclusive. An empty one only marks a place.
type span struct{ start, end int }

// cutter gathers the stretches of a paper that are shown.
type cutter struct {
	paper *schemas.Paper
	// kept and rows are by the block's index. rows has the starts of a table's shown rows, without its headings.
	kept map[int][]span
	rows map[int]map[int]bool
}

func newCutter(paper *schemas.Paper) *cutter {
	return &cutter{paper: paper, kept: map[int][]span{}, rows: map[int]map[int]bool{}}
}

func (c *cutter) keepPlace(block int) { c.kept[block] = slices.Clip(c.kept[block]) }

// keep cuts an anchor down to a short quote, and keeps the sentences or rows that it stands in.
// Unless it is essential, one that would show too much of a table keeps only its place.
func (c *cutter) keep(anchor schemas.Anchor, essential bool) schemas.Anchor {
	if len(anchor.Passages) == 0 {
		return anchor
	}
	first, short := anchor.Passages[0], c.shorten(anchor.Passages)
	if len(short) == 0 || !essential && !c.hasRoomFor(short) {
		c.kept[first.Block] = append(c.kept[first.Block], span{first.Start, first.Start})
		anchor.Passages = []schemas.Passage{{Block: first.Block, Start: first.Start, End: first.Start}}
		return anchor
	}
	for _, passage := range short {
		block := &c.paper.Blocks[passage.Block]
		if len(block.Rows) == 0 {
			c.kept[passage.Block] = append(c.kept[passage.Block], sentenceAround(block, span{passage.Start, passage.End}))
			continue
		}
		if c.rows[passage.Block] == nil {
			c.rows[passage.Block], c.kept[passage.Block] = map[int]bool{}, append(c.kept[passage.Block], headings(block))
		}
		for _, row := range bodyRows(block, passage) {
			c.rows[passage.Block][row.start], c.kept[passage.Block] = true, append(c.kept[passage.Block], row)
		}
	}
	anchor.Passages = short
	return anchor
}

// shorten drops the white space at the ends of passages, which in a table belongs to no cell, and all beyond a short quote.
func (c *cutter) shorten(passages []schemas.Passage) (short []schemas.Passage) {
	const space = " \t\n"
	room := schemas.ShortQuoteBytes
	for _, passage := range passages {
		whole := c.paper.Blocks[passage.Block].Text[passage.Start:passage.End]
		text := strings.TrimLeft(whole, space)
		passage.Start += len(whole) - len(text)
		text, room = text[:schemas.ShortLength(text, room)], max(0, room-len(text))
		if passage.End = passage.Start + len(strings.TrimRight(text, space)); passage.Start < passage.End {
			short = append(short, passage)
		}
	}
	return short
}

// hasRoomFor reports whether all that is shown of each table would still be a short quote.
func (c *cutter) hasRoomFor(passages []schemas.Passage) bool {
	added := map[int]int{}
	for _, passage := range passages {
		shown := c.rows[passage.Block]
		for _, row := range bodyRows(&c.paper.Blocks[passage.Block], passage) {
			if shown[row.start] {
				continue
			}
			if added[passage.Block]++; len(shown)+added[passage.Block] > schemas.ShortQuoteRows {
				return false
			}
		}
	}
	return true
}

func headings(table *schemas.Block) span {
	return span{0, min(len(table.Text), len(schemas.TableText(table.Rows[:min(table.HeaderRows, len(table.Rows))])))}
}

// bodyRows are the rows under a table's headings that a passage touches. Any other block has none.
func bodyRows(block *schemas.Block, passage schemas.Passage) (rows []span) {
	if len(block.Rows) == 0 {
		return nil
	}
	body := headings(block).end
	for start := strings.LastIndexByte(block.Text[:passage.Start], '\n') + 1; start < passage.End; {
		row, _, _ := strings.Cut(block.Text[start:], "\n")
		if start+len(row) > body {
			rows = append(rows, span{start, start + len(row)})
		}
		start += len(row) + 1
	}
	return rows
}

// sentenceAround leaves alone an end of the quote whose sentence runs on beyond maxContext.
func sentenceAround(block *schemas.Block, quote span) span {
	around := quote
	for _, sentence := range prose.Sentences(block) {
		start, end := sentence.Start, sentence.Start+len(sentence.Text)
		if start < quote.start && quote.start < end && quote.start-start <= maxContext {
			around.start = start
		}
		if start < quote.end && quote.end < end && end-quote.end <= maxContext {
			around.end = end
		}
	}
	return around
}

// stretch is a span of a block, and where it stands in the excerpt.
type stretch struct {
	span
	at int
}

// cut returns the excerpts in reading order, and makes the anchors' passages point into them.
func (c *cutter) cut(anchors []schemas.Anchor) (excerpts []schemas.Excerpt) {
	position, stretches := map[int]int{}, map[int][]stretch{}
	for i, index := range slices.Sorted(maps.Keys(c.kept)) {
		var excerpt schemas.Excerpt
		excerpt, stretches[index] = excerptOf(&c.paper.Blocks[index], joined(c.kept[index]))
		if c.rows[index] != nil {
			excerpt.Table, excerpt.HeaderRows = true, c.paper.Blocks[index].HeaderRows
		}
		position[index], excerpts = i, append(excerpts, excerpt)
	}
	for _, anchor := range anchors {
		for i, passage := range anchor.Passages {
			within := stretches[passage.Block]
			next, _ := slices.BinarySearchFunc(within, passage.Start+1, func(s stretch, start int) int { return cmp.Compare(s.start, start) })
			shift := within[next-1].at - within[next-1].start
			anchor.Passages[i] = schemas.Passage{Block: position[passage.Block], Start: passage.Start + shift, End: passage.End + shift}
		}
	}
	return excerpts
}

// joined sorts spans, and joins those that meet.
func joined(spans []span) (all []span) {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	for _, s := range spans {
		if last := len(all) - 1; last >= 0 && s.start <= all[last].end+1 {
			all[last].end = max(all[last].end, s.end)
		} else {
			all = append(all, s)
		}
	}
	return all
}

func excerptOf(block *schemas.Block, spans []span) (excerpt schemas.Excerpt, stretches []stretch) {
	excerpt = schemas.Excerpt{
		BlockID: block.BlockID, File: block.File, SectionPath: block.SectionPath, SectionTitle: block.SectionTitle, SectionType: block.SectionType,
		ContentKind: block.ContentKind, OCR: block.OCR, Page: block.Page, Paragraph: block.Paragraph,
	}
	page := block.Page
	turnTo := func(next schemas.OptionalInt, at int) {
		if next != page {
			page, excerpt.Regions = next, append(excerpt.Regions, schemas.Region{Start: at, Page: int(next)})
		}
	}
	lines, at := make([]string, len(spans)), 0
	for i, s := range spans {
		turnTo(block.PageAt(s.start), at)
		for _, region := range block.Regions {
			if s.start < region.Start && region.Start <= s.end {
				turnTo(schemas.OptionalInt(region.Page), at+region.Start-s.start)
			}
		}
		lines[i], stretches = block.Text[s.start:s.end], append(stretches, stretch{s, at})
		at += len(lines[i]) + 1
	}
	excerpt.Text = strings.Join(lines, "\n")
	return excerpt, stretches
}
