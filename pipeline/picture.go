package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/read/pdf"
	"paperaudit/schemas"
)

// AddPictures gives an audit a PNG of each place where the PDF prints a flagged check's numbers, so that a reader
// can tell the authors' slip from our misreading. A check whose place cannot be drawn has none. It is safe for concurrent use.
func (w *Workspace) AddPictures(ctx context.Context, audit *schemas.Audit) error {
	if audit.Excerpted || audit.Record == nil || audit.Paper == nil || w.Sources[audit.ID].Format != schemas.FormatPDF && len(audit.Paper.Supplements) == 0 {
		return nil
	}
	// The excerpts, which validation has just brought up to date, hold most pictures already.
	kept := sync.OnceValue(func() []schemas.ExcerptPicture {
		excerpts, _ := jsonfile.Load[schemas.Excerpts](w.files, paths.Excerpts(audit.ID))
		return cmp.Or(excerpts, &schemas.Excerpts{}).Pictures
	})
	audit.Pictures = map[string][]byte{}
	var lacking []excerpt.Flag
	for _, check := range audit.Record.VerificationChecks {
		if !check.IsFlagged() {
			continue
		}
		anchor := audit.Anchors[check.ID]
		if audit.Pictures[check.ID] = excerpt.Picture(kept(), check, anchor); audit.Pictures[check.ID] == nil {
			lacking = append(lacking, excerpt.Flag{Check: check, Anchor: anchor})
		}
	}
	pngs, _, err := w.draw(ctx, audit.ID, audit.Paper, lacking)
	for i, png := range pngs {
		audit.Pictures[lacking[i].Check.ID] = png
	}
	return err
}

// draw opens each PDF once. It is not complete if one cost its worker; the checks stand without their pictures.
func (w *Workspace) draw(ctx context.Context, id string, paper *schemas.Paper, flags []excerpt.Flag) (pngs [][]byte, complete bool, err error) {
	flagsIn := map[string][]int{}
	for i, flag := range flags {
		if file := w.pdfOf(id, paper, flag.Anchor); file != "" {
			if _, inVain := w.undrawn.Load(w.spotKey(file, spotOf(paper, flag.Check, flag.Anchor))); !inVain {
				flagsIn[file] = append(flagsIn[file], i)
			}
		}
	}
	pngs, complete = make([][]byte, len(flags)), true
	for file, indexes := range flagsIn {
		request := read.Request{Format: schemas.FormatPDF}
		for _, i := range indexes {
			request.Spots = append(request.Spots, spotOf(paper, flags[i].Check, flags[i].Anchor))
		}
		if request.Data, err = w.files.Read(file); err != nil {
			return nil, false, err
		}
		response, err := w.Readers.Do(ctx, request)
		complete = complete && err == nil
		for n, png := range response.Pictures {
			if pngs[indexes[n]] = png; len(png) == 0 {
				w.undrawn.Store(w.spotKey(file, request.Spots[n]), true)
			}
		}
	}
	return pngs, complete, ctx.Err()
}

func (w *Workspace) spotKey(file string, spot pdf.Spot) string {
	return fmt.Sprintf("%s %#v", w.files.Hash(file), spot)
}

// pdfOf names the PDF that a passage was read from, if that very file is at hand.
func (w *Workspace) pdfOf(id string, paper *schemas.Paper, anchor schemas.Anchor) string {
	if paper == nil || len(anchor.Passages) == 0 {
		return ""
	}
	source, name := w.Sources[id], paper.Blocks[anchor.Passages[0].Block].File
	if name != "" {
		source = w.SupplementFile(id, paper.Supplement(name)).Source
	}
	if source.Format != schemas.FormatPDF || paper.Part(name).Source.SHA256 != source.SHA256 || paper.Supplement(name).Abridged {
		return ""
	}
	return source.File
}

// spotOf goes by a check's marks. One that has none is looked for by its numbers.
func spotOf(paper *schemas.Paper, check schemas.Check, anchor schemas.Anchor) pdf.Spot {
	line := anchor.Passages[0]
	block := &paper.Blocks[line.Block]
	// A table may repeat a row's numbers on another page.
	spot := pdf.Spot{Regions: slices.DeleteFunc(slices.Clone(block.Regions), func(region schemas.Region) bool {
		return region.Page < int(block.PageAt(line.Start)) || region.Page > int(block.PageAt(line.End-1))
	})}
	marked := anchor.Marked(paper, check.Quote, check.Marks)
	slices.SortFunc(marked, func(a, b schemas.Passage) int { return a.Start - b.Start })
	for _, mark := range marked {
		if mark.Start >= line.Start {
			// No paper has this fence, which tells a cell from another that reads the same.
			part := "\x00" + block.Text[mark.Start:mark.End] + "\x00"
			spot.Line, spot.Parts, line.Start = spot.Line+block.Text[line.Start:mark.Start]+part, append(spot.Parts, part), mark.End
		}
	}
	if spot.Line += block.Text[line.Start:line.End]; len(marked) > 0 {
		return spot
	}
	if spot.Parts = []string{check.Reported}; block.ContentKind == schemas.KindTable && !strings.Contains(spot.Line, check.Reported) {
		spot.Parts = cellsOf(check.Reported, spot.Line)
	}
	return spot
}

// cellsOf finds the cells of a row that a check lists with semicolons, which a cell may hold too.
func cellsOf(reported, row string) (cells []string) {
	for piece := range strings.SplitSeq(reported, "; ") {
		if last := len(cells) - 1; last >= 0 && strings.Contains(row, cells[last]+"; "+piece) {
			cells[last] += "; " + piece
		} else {
			cells = append(cells, piece)
		}
	}
	// With its tab, "7" is a cell and not the end of "17".
	for i, cell := range cells {
		if strings.Contains(row, "\t"+cell) {
			cells[i] = "\t" + cell
		}
	}
	return cells
}
