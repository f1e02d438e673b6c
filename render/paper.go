package render

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"strings"

	"paperaudit/schemas"
)

// Paper is one paper to render, with what may be published of it.
type Paper struct {
	Audit *schemas.Audit
	// FullText allows the whole text to be shown, and not only the quoted sentences.
	FullText bool
	// PDF is published beside the text, unless it is nil.
	PDF []byte
	// Checks documents the kinds of check that the method page describes.
	Checks []schemas.CheckDoc
	// Rules documents the validation rules.
	Rules []schemas.RuleDoc
}

// Paper renders the files of one paper. A paper without a record has none, and
// one whose record has errors has only a page that lists them.
func (r *Renderer) Paper(ctx context.Context, paper Paper, layout Layout, sink Sink) (Summary, Rows, error) {
	audit := paper.Audit
	summary, rows, err := r.list(paper)
	if err != nil || !summary.hasPage() {
		return summary, rows, err
	}
	if !fs.ValidPath(audit.ID) || audit.ID == "." || strings.ContainsAny(audit.ID, `/\`) {
		return Summary{}, nil, fmt.Errorf("the paper id %q cannot name a folder of the site", audit.ID)
	}
	if audit.Record == nil {
		name := paperFile(audit.ID, IndexFile)
		view := invalidPage{frame: r.frame(name, summary.Title), Paper: summary.ref(), Problems: problemsOf(audit.Diagnostics)}
		return summary, rows, r.writePage(sink, name, invalidTemplate(), view)
	}
	v := newViewer(paper)
	v.changes = paperChangesOf(r.ChangesOf(audit.ID))
	summary.ToolFailed, err = r.writeAudit(ctx, v, summary, layout, sink)
	return summary, rows, err
}

func (r *Renderer) writeAudit(ctx context.Context, v *viewer, summary Summary, layout Layout, sink Sink) (toolFailed bool, err error) {
	id := v.Audit.ID
	record, err := schemas.Encode(v.record)
	if err != nil {
		return false, err
	}
	record = escapeHidden(record)
	if toolFailed, err = v.writeSpots(sink); err != nil {
		return false, err
	}
	view := v.page(r.frame(paperFile(id, IndexFile), summary.Title), summary)
	view.Citation, view.RecordHref = v.cite(view.frame, record), link(recordFile(id))
	view.Rights = v.rights()
	if view.Map, err = r.writeMap(ctx, v, layout, sink); err != nil {
		return false, err
	}
	findings := v.findingsPage(r.subpage(v, findingsFile, "Findings"))
	return toolFailed || view.Map.FellBack, errors.Join(
		sink(recordFile(id), record), r.writeSource(v, sink), v.writeCorrections(sink),
		r.writePage(sink, paperFile(id, findingsFile), findingsTemplate(), findings),
		r.writePage(sink, paperFile(id, IndexFile), paperTemplate(), view),
	)
}

var invalidTemplate = pageTemplate("invalid.html")

type invalidPage struct {
	frame
	Paper    paperRef
	Problems []problem
}

// subpage is one of the pages that stand beside a paper's audit.
type subpage struct {
	frame
	Eyebrow, Heading string
	Tabs             []tab
	// Cautions are limits on what could be read or verified.
	Cautions []string
}

func (r *Renderer) subpage(v *viewer, file, subject string) subpage {
	title := titleOf(v.Audit)
	return subpage{
		frame: r.frame(paperFile(v.Audit.ID, file), subject+": "+title), Eyebrow: joinKnown(" · ", subject, v.imprint()),
		Heading: shorten(title, maxHeadingLength), Tabs: v.tabs(file), Cautions: v.cautions(),
	}
}

var paperTemplate = pageTemplate("paper/*.html", "drawing.html")

type paperPage struct {
	frame
	Masthead    masthead
	Brief       brief
	Overview    overview
	Map         argumentMap
	Claims      []claimView
	Evidence    []evidenceView
	Checks      checksView
	Issues      []issueView
	Assessment  assessmentView
	Corrections correctionsView
	Changes     paperChanges
	Methodology methodologyView
	Concepts    []conceptView
	Notes       []template.HTML
	External    externalView
	Provenance  provenanceView
	Rights      rightsView
	Citation    citation
	// RecordHref leads from the site's root.
	RecordHref string
}
