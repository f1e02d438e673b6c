package pipeline

import (
	"cmp"
	"context"
	"errors"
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
func (w *Workspace) AddPictures(ctx context.Context, audit *schemas.Audit) (err error) {
	if audit.Excerpted || audit.Record == nil || audit.Paper == nil || w.Sources[audit.ID].Format != schemas.FormatPDF && len(audit.Paper.Supplements) == 0 {
		return nil
	}
	// The excerpts, which validation has just brought up to date, hold most pictures already.
	kept := sync.OnceValue(func() []schemas.ExcerptPicture {
		excerpts, _ := jsonfile.Load[schemas.Excerpts](w.files, paths.Excerpts(audit.ID))
		return cmp.Or(excerpts, &schemas.Excerpts{}).Pictures
	})
	audit.Pictures = map[string][]byte{}
	for _, check := range audit.Record.VerificationChecks {
		if !check.IsFlagged() {
			continue
		}
		png := excerpt.Picture(kept(), check, audit.Anchors[check.ID])
		if png == nil {
			if png, err = w.picture(ctx, audit.ID, audit.Paper, check, audit.Anchors[check.ID]); err != nil && !errors.Is(err, errNotDrawn) {
				return err
			}
		}
		audit.Pictures[check.ID] = png
	}
	return nil
}

// errNotDrawn is for a picture that cost its worker. The check stands without it.
var errNotDrawn = errors.New("the picture could not be drawn")

func (w *Workspace) picture(ctx context.Context, id string, paper *schemas.Paper, check schemas.Check, anchor schemas.Anchor) ([]byte, error) {
	if paper == nil || len(anchor.Passages) == 0 {
		return nil, nil
	}
	source, name := w.Sources[id], paper.Blocks[anchor.Passages[0].Block].File
	if name != "" {
		source = w.SupplementFile(id, paper.Supplement(name)).Source
	}
	if source.Format != schemas.FormatPDF || paper.Part(name).Source.SHA256 != source.SHA256 || paper.Supplement(name).Abridged {
		return nil, nil
	}
	spot := spotOf(paper, check, anchor)
	data, err := w.files.Read(source.File)
	if err != nil {
		return nil, err
	}
	response, err := w.Readers.Do(ctx, read.Request{Format: source.Format, Data: data, Spot: &spot})
	if err != nil {
		return nil, cmp.Or(ctx.Err(), errNotDrawn)
	}
	return response.Picture, nil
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
