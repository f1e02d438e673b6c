package layout

import (
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/cover"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/header"
	"paperaudit/pipeline/read/rights"
	"paperaudit/schemas"
)

// Read lays out a file whose glyphs have been repaired. Cover sheets are left out, and the other pages keep their numbers.
func Read(file *glyph.File) document.Document {
	texts := lists.Map(file.Pages, func(page glyph.Page) cover.Page { return glyph.Lines(page.Glyphs) })
	kinds := cover.Find(texts)

	// The steps count pages from the paper's first.
	own, besides := *file, header.Terms(file.XMP)
	own.Pages = nil
	var numbers, covers []int
	for i, page := range file.Pages {
		if besides = append(besides, overlays(page, texts[i])...); kinds[i] != cover.None {
			covers, besides = append(covers, page.Number), append(besides, rights.OnCover(kinds[i], texts[i])...)
			continue
		}
		numbers = append(numbers, page.Number)
		page.Number -= len(covers)
		own.Pages = append(own.Pages, page)
	}
	own.Bookmarks = slices.Clone(file.Bookmarks)
	for i, mark := range own.Bookmarks {
		before, _ := slices.BinarySearch(covers, mark.Page)
		own.Bookmarks[i].Page -= before
	}
	embedded := header.Embedded(file.Info, file.XMP)
	if len(kinds) > 0 && kinds[0] != cover.None {
		embedded.Title, embedded.Authors, embedded.DOI = "", nil, "" // They may be the cover's.
	}
	doc, furniture := readPaper(&own, embedded)
	rights.Settle(&doc.Metadata, doc.Blocks, slices.Concat(rights.At(rights.Imprint, furniture...), besides))
	if doc.Pages, doc.CoverPages = len(file.Pages), covers; covers != nil {
		renumber(doc.Blocks, numbers)
	}
	return doc
}

// overlays returns the text of a page that blocks may lack or garble: watermarks, stamps in capitals, and what is hidden.
func overlays(page glyph.Page, lines []string) []rights.Passage {
	slanted := lists.Filter(page.Glyphs, func(g glyph.Glyph) bool { return g.Turns == glyph.Slanted })
	stamps := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line != strings.ToUpper(line) })
	return rights.At(rights.Aside, slices.Concat(glyph.Lines(slanted), stamps, []string{page.Unseen})...)
}

func renumber(blocks []schemas.Block, numbers []int) {
	for i := range blocks {
		block := &blocks[i]
		if block.Page > 0 {
			block.Page = schemas.OptionalInt(numbers[block.Page-1])
		}
		block.Regions = slices.Clone(block.Regions)
		for n, region := range block.Regions {
			block.Regions[n].Page = numbers[region.Page-1]
		}
	}
}
