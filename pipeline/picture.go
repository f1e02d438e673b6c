package pipeline

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/read/pdf"
	"paperaudit/schemas"
)

// Picture returns a PNG of the place where the PDF prints a check's statistic, with
// its numbers marked, so that a reader can tell the authors' slip from our misreading.
// It is nil if the paper's PDF is not at hand or the place cannot be found. It is safe for concurrent use.
func (w *Workspace) Picture(ctx context.Context, audit *schemas.Audit, check schemas.Check) (png []byte, err error) {
	if audit.Excerpted {
		return audit.Pictures[check.ID], nil
	}
	// The excerpts, which validation has just brought up to date, hold most pictures already.
	if w.sources[audit.ID].Format == schemas.FormatPDF {
		if png := excerpt.Picture(w.keptPictures(audit.ID), check, audit.Anchors[check.ID]); png != nil {
			return png, nil
		}
	}
	if png, err = w.picture(ctx, audit.ID, audit.Paper, check, audit.Anchors[check.ID]); errors.Is(err, errNotDrawn) {
		return nil, nil
	}
	return png, err
}

// recentPictures has the pictures of the papers under way, by the hash of their excerpts, which would otherwise be read for each check.
type recentPictures struct {
	mutex  sync.Mutex
	byHash map[string]func() []schemas.ExcerptPicture
}

func (w *Workspace) keptPictures(id string) []schemas.ExcerptPicture {
	hash, recent := w.files.Hash(paths.Excerpts(id)), &w.recentPictures
	recent.mutex.Lock()
	read := recent.byHash[hash]
	if read == nil {
		if recent.byHash == nil || len(recent.byHash) > 2*w.options.Jobs {
			recent.byHash = map[string]func() []schemas.ExcerptPicture{}
		}
		read = sync.OnceValue(func() []schemas.ExcerptPicture {
			if kept, err := readJSON[schemas.Excerpts](w.files, paths.Excerpts(id)); err == nil {
				return kept.Pictures
			}
			return nil
		})
		recent.byHash[hash] = read
	}
	recent.mutex.Unlock()
	return read()
}

// errNotDrawn is for a picture that cost its worker. The check stands without it.
var errNotDrawn = errors.New("the picture could not be drawn")

func (w *Workspace) picture(ctx context.Context, id string, paper *schemas.Paper, check schemas.Check, anchor schemas.Anchor) ([]byte, error) {
	source, passages := w.sources[id], anchor.Passages
	if source.Format != schemas.FormatPDF || paper == nil || paper.Source.SHA256 != source.SHA256 || len(passages) == 0 {
		return nil, nil
	}
	block := paper.Blocks[passages[0].Block]
	spot := pdf.Spot{Regions: block.Regions, Line: block.Text[passages[0].Start:passages[0].End], Parts: []string{check.Reported}}
	if block.ContentKind == schemas.KindTable && !strings.Contains(spot.Line, check.Reported) {
		spot.Parts = cellsOf(check.Reported, spot.Line)
	}
	data, err := w.files.Read(source.File)
	if err != nil {
		return nil, err
	}
	response, err := w.workers.readers.Do(ctx, read.Request{Format: source.Format, Data: data, Spot: &spot})
	if err != nil {
		return nil, cmp.Or(ctx.Err(), errNotDrawn)
	}
	return response.Picture, nil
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
