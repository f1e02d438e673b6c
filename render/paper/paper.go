// Package paper renders the files of one paper: its audit, argument map, findings, source text and record.
package paper

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// Input is one paper to render, with what may be published of it.
type Input struct {
	Audit *schemas.Audit
	// FullText allows the whole text to be shown, and not only the quoted sentences.
	FullText bool
	// PDF is published beside the text, unless it is nil.
	PDF []byte
	// SupplementPDFs are published too, by the supplements' names.
	SupplementPDFs map[string][]byte
	// Graphviz runs the dot layout.
	Graphviz func(ctx context.Context, dot []byte) (svg []byte, err error)
}

// Write writes the files of a paper that has a page, from its [Input.ShownRecord]. One whose record has errors has only a page that lists them.
func Write(ctx context.Context, site view.Site, in Input, shown *schemas.Record, summary view.Summary) (layoutFailed bool, err error) {
	id := in.Audit.ID
	if !fs.ValidPath(id) || id == "." || strings.ContainsAny(id, `/\`) {
		return false, fmt.Errorf("the paper id %q cannot name a folder of the site", id)
	}
	frame := site.Frame(view.PaperFile(id, view.IndexFile), summary.Title)
	if in.Audit.Record == nil {
		return false, site.WritePage(invalidTemplate, invalidPage{frame, summary.Ref(), view.ProblemsOf(in.Audit.Diagnostics)})
	}
	v := newViewer(site, in, shown, summary)
	whole, core := v.startMap(ctx)
	defer whole.end()
	defer core.end()
	record, err := view.JSON(v.record)
	if err == nil {
		err = errors.Join(site.Write(view.RecordFile(id), record), v.writeSpots())
	}
	if err != nil {
		return false, err
	}
	page := v.page(frame, record)
	if err := errors.Join(v.writeSource(), v.writeCorrections(), site.WritePage(findingsTemplate, v.findingsPage())); err != nil {
		return false, err
	}
	if page.Map, err = v.writeMap(ctx, whole, core); err != nil {
		return false, err
	}
	page.Folds = foldsOf(&page)
	lists.Edit(&page.Claims, func(claim *claimView) { claim.NodeHref = page.Map.nodeLink(claim.ID) })
	return page.Map.FellBack, site.WritePage(paperTemplate, page)
}

var invalidTemplate = view.PageTemplate("invalid.html")

type invalidPage struct {
	view.Frame
	Paper    view.PaperRef
	Problems []view.Problem
}

// subpage is one of the pages that stand beside a paper's audit.
type subpage struct {
	view.Frame
	Eyebrow, Heading string
	Tabs             []view.Tab
	// Cautions are limits on what could be read or verified.
	Cautions []string
}

func (v *viewer) subpage(file, subject string) subpage {
	return subpage{
		Frame: v.site.Frame(v.file(file), subject+": "+v.summary.Title), Eyebrow: wording.Join(" · ", subject, v.imprint()),
		Heading: wording.Shorten(v.summary.Title, maxHeadingLength), Tabs: v.tabs(file), Cautions: v.cautions(),
	}
}

// file is the site's name for a file in the paper's folder.
func (v *viewer) file(name string) string { return view.PaperFile(v.Audit.ID, name) }

var paperTemplate = view.PageTemplate("paper/*.html", "drawing.html")

type paperPage struct {
	view.Frame
	Masthead masthead
	Brief    brief
	Overview overview
	// Study is nil when none was read.
	Study       *studyView
	Map         argumentMap
	Claims      []claimView
	Evidence    []evidenceView
	Checks      checksView
	Issues      []issueView
	Queries     []issueView
	Assessment  assessmentView
	Corrections correctionsView
	Changes     paperChanges
	Methodology methodologyView
	Supplements *supplementsView
	Concepts    []conceptView
	Notes       []template.HTML
	External    externalView
	Provenance  provenanceView
	Rights      rightsView
	Citation    citation
	Folds       folds
	// RecordHref leads from the site's root.
	RecordHref string
}
