package render

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"path"
	"slices"
	"strings"

	"paperaudit/render/internal/draft"
	"paperaudit/render/internal/prose"
	"paperaudit/schemas"
)

const (
	reportFile    = "report.html"
	gatesFile     = "gates.html"
	reportFigures = "assets/report/"
)

// Report is a corpus report and what its gates came to. Unless they passed, only Gates is read.
type Report struct {
	Gates *schemas.GateResults
	// Markdown is the draft. FromLaTeX is set if it was converted.
	Markdown  string
	FromLaTeX bool
	Claims    []ReportClaim
	Works     []schemas.PoolCitation
	// Picture returns the file that the draft names, or nil if it may not be published.
	Picture func(name string) []byte
}

// ReportClaim is a claim of the ledger, with what each of its audited sources is today.
type ReportClaim struct {
	schemas.LedgerClaim
	Sources []ReportSource
}

// ReportSource is an audited source that was looked up.
type ReportSource struct {
	schemas.AuditedSource
	// ItemID is the id that its claim, issue or check has now.
	ItemID string
	// Name is its paper's title, or its group's question. Standing says what the audit finds.
	Name, Standing string
	// Shared is set for a group of several papers, which has a page of its own.
	Shared bool
}

// ReportState is whether a site has a report.
type ReportState int

// The states. A report that fails its gates is held back, and only their results are published.
const (
	NoReport ReportState = iota
	ReportHeldBack
	ReportPublished
)

// Report renders the page of gate results, and the report itself if they passed.
func (r *Renderer) Report(report Report, sink Sink) (ReportState, error) {
	if !report.Gates.Passed {
		return ReportHeldBack, r.writeGates(report.Gates, sink)
	}
	return ReportPublished, errors.Join(r.writeReport(report, sink), r.writeGates(report.Gates, sink))
}

var reportTemplate = pageTemplate("report.html")

type reportPage struct {
	frame
	Heading   string
	Body      template.HTML
	FromLaTeX bool
	// Works are listed only if the draft has no list of its own.
	Works  []ledgerSource
	Claims []ledgerEntry
}

type ledgerEntry struct {
	ID, Statement, Type, Evidence string
	Support                       badge
	Sources                       []ledgerSource
}

type ledgerSource struct{ Href, Name, Detail string }

var supportLevels = palette[schemas.SupportLevel]{
	schemas.SupportStrong: toneBest, schemas.SupportModerate: toneGood, schemas.SupportWeak: toneMiddling, schemas.SupportUnsupported: toneWorst,
}

func (r *Renderer) writeReport(report Report, sink Sink) error {
	var errs []error
	links := draft.Links{Works: map[string]draft.Link{}, Claims: map[string]draft.Link{}, Picture: func(name string) string {
		data := report.Picture(name)
		if data == nil {
			return ""
		}
		// A figure's own name could clash with another's, or tell what it should not.
		file := reportFigures + fingerprint(data) + strings.ToLower(path.Ext(name))
		errs = append(errs, sink(file, data))
		return link(file)
	}}
	for _, work := range report.Works {
		links.Works[work.Key] = draft.Link{Href: workLink(work), Title: work.Title}
	}
	for _, claim := range report.Claims {
		links.Claims[claim.ID] = draft.Link{Href: "#" + claim.ID, Title: label(claim.SupportLevel) + " support"}
	}
	page, err := draft.Render(report.Markdown, links)
	if err = errors.Join(append(errs, err)...); err != nil {
		return err
	}
	view := reportPage{Heading: cmp.Or(page.Title, "Report"), Body: page.Body, FromLaTeX: report.FromLaTeX, Claims: mapSlice(report.Claims, ledgerEntryOf)}
	view.frame = r.frame(reportFile, view.Heading)
	if !strings.Contains(report.Markdown, "\n- [@") {
		view.Works = mapSlice(page.Cited, func(key string) ledgerSource {
			return ledgerSource{Href: links.Works[key].Href, Name: links.Works[key].Title}
		})
	}
	return r.writePage(sink, reportFile, reportTemplate(), view)
}

func workLink(work schemas.PoolCitation) string {
	switch {
	case work.AuditedPaper != "":
		return paperLink(work.AuditedPaper)
	case work.DOI != "":
		return doiLink(work.DOI)
	case prose.IsWebAddress(work.URL):
		return work.URL
	default:
		return ""
	}
}

// ledgerEntryOf leaves out a claim's notes, which are its author's own.
func ledgerEntryOf(claim ReportClaim) ledgerEntry {
	entry := ledgerEntry{ID: claim.ID, Statement: claim.Statement, Type: label(claim.Type), Support: supportLevels.badge(claim.SupportLevel)}
	if entry.Support.Label += " support"; len(claim.Sources) == 0 {
		entry.Evidence = "The report's author gives this level. No audit was checked for it."
	}
	for _, source := range claim.Sources {
		view := ledgerSource{Name: source.Name, Detail: capitalised(source.Standing) + "."}
		switch {
		case source.Kind == schemas.SourceTally:
			view = ledgerSource{Href: IndexFile + "#papers", Name: "Counted over the audits"}
		case source.Shared:
			view.Href = link(questionFile(source.GroupKey))
		case source.Kind == schemas.SourceGroup:
			view.Href = evidenceIndexFile
		case source.ItemID != "":
			view.Href = itemLink(source.PaperID, source.ItemID)
		default:
			view.Href = paperLink(source.PaperID)
		}
		if source.Target.Page > 0 {
			view.Name += fmt.Sprintf(", page %d", source.Target.Page)
		}
		if !slices.ContainsFunc(entry.Sources, func(s ledgerSource) bool { return s.Href == view.Href }) {
			entry.Sources = append(entry.Sources, view)
		}
	}
	return entry
}

var gatesTemplate = pageTemplate("gates.html")

type gatesPage struct {
	frame
	Passed bool
	Mode   string
	Gates  []gateRow
}

type gateRow struct {
	Name, Title string
	Reason      template.HTML
	Status      badge
	Problems    []problem
}

var gateStatuses = palette[schemas.RuleStatus]{schemas.RulePassed: toneBest, schemas.RuleFailed: toneWorst}

func (r *Renderer) writeGates(results *schemas.GateResults, sink Sink) error {
	return r.writePage(sink, gatesFile, gatesTemplate(), gatesPage{
		frame: r.frame(gatesFile, "The report's gates"), Passed: results.Passed, Mode: words(results.Mode),
		Gates: mapSlice(results.Gates, func(g schemas.GateResult) gateRow {
			return gateRow{Name: capitalised(g.ID), Title: g.Title, Reason: prose.HTML(g.Reason, nil), Status: gateStatuses.badge(g.Status), Problems: problemsOf(g.Diagnostics)}
		}),
	})
}
