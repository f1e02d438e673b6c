// Package render turns audits into the files of a static site: contracts in, bytes out, no file system.
//
// It has the table of pages, and joins their families, which know nothing of each other and share only package view.
// [Paper] renders one paper and returns its summary and rows, which are all that [Corpus] needs of it,
// so a corpus of any size can stream through. The pages of the evidence and the report are written by their own packages,
// since they are rebuilt at other times.
package render

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"paperaudit/internal/wording"
	"paperaudit/render/corpus"
	"paperaudit/render/evidence"
	"paperaudit/render/paper"
	"paperaudit/render/view"
)

// NewSite gives a site its tabs, and a title if it has none.
func NewSite(site view.Site) view.Site {
	site.Title = wording.Shorten(cmp.Or(strings.TrimSpace(site.Title), "Paper audits"), view.TitleLength)
	if site.Changes != nil {
		site.Tabs = []view.Tab{{Label: "Changes", Href: view.ChangesFile}}
	}
	for _, page := range pages {
		if page.tab != "" {
			site.Tabs = append(site.Tabs, view.Tab{Label: page.tab, Href: page.file})
		}
	}
	return site
}

// Paper writes the files of one paper, and returns what [Corpus] needs of it.
func Paper(ctx context.Context, site view.Site, in paper.Input) (summary view.Summary, rows []byte, err error) {
	record := in.ShownRecord()
	summary = view.Summarise(in.Audit, record)
	if rows, err = corpus.RowsOf(site, summary, in.Audit, record); err == nil && summary.HasPage() {
		summary.LayoutFailed, err = paper.Write(ctx, site, in, record, summary)
	}
	return summary, rows, err
}

// Corpus writes the files in the table of pages. The front page comes last, so that it never links to one that is not there yet.
func Corpus(site view.Site, in corpus.Input) error {
	c, err := corpus.Read(in)
	if err != nil {
		return err
	}
	if c.Reviews, err = evidence.WriteReviews(site, c.Papers); err != nil {
		return err
	}
	later := &frontLast{Output: site.Output}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, page := range slices.Backward(pages) { // The search index takes longest, and the lists free their rows before the tables gather theirs.
		if page.write != nil {
			group.Go(func() error { return page.write(site.To(later), c) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return site.Write(view.IndexFile, later.front)
}

// frontLast holds back the front page, while the later pages of its list go through.
type frontLast struct {
	view.Output
	front []byte
}

func (o *frontLast) Write(name string, data []byte) error {
	if name != view.IndexFile {
		return o.Output.Write(name, data)
	}
	o.front = slices.Clone(data)
	return nil
}
