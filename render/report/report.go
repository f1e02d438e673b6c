// Package report renders the corpus report with its claim ledger, and what its gates came to.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"path"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

const figureFolder = "assets/report/"

// Input is a corpus report and what its gates came to. Unless they passed, only Gates is read.
type Input struct {
	Gates *schemas.GateResults
	// Markdown is the draft. FromLaTeX is set if it was converted.
	Markdown  string
	FromLaTeX bool
	Claims    []Claim
	Works     []schemas.PoolCitation
	// Picture returns the file that the draft names, or nil if it may not be published.
	Picture func(name string) []byte
}

// Claim is a claim of the ledger, with what each of its audited sources is today.
type Claim struct {
	schemas.LedgerClaim
	Sources []Source
}

// Source is an audited source that was looked up.
type Source struct {
	schemas.AuditedSource
	// ItemID is the id that its claim, issue or check has now.
	ItemID string
	// Name is its paper's title, or its group's question. Standing says what the audit finds.
	Name, Standing string
	// Shared is set for a group of several papers, which has a page of its own.
	Shared bool
}

// Write writes the page of gate results, and the report itself if they passed.
func Write(site view.Site, report Input) (view.ReportState, error) {
	if !report.Gates.Passed {
		return view.ReportHeldBack, writeGates(site, report.Gates)
	}
	return view.ReportPublished, errors.Join(writeReport(site, report), writeGates(site, report.Gates))
}

var reportTemplate = view.PageTemplate("report.html")

type reportPage struct {
	view.Frame
	Heading   string
	Body      template.HTML
	FromLaTeX bool
	// Works are listed only if the draft has no list of its own.
	Works  []view.Ref
	Claims []ledgerEntry
}

type ledgerEntry struct {
	ID, Statement, Type, Evidence string
	Support                       view.Badge
	Sources                       []ledgerSource
}

type ledgerSource struct{ Href, Name, Detail string }

var supportLevels = view.Palette[schemas.SupportLevel]{
	schemas.SupportStrong: view.Best, schemas.SupportModerate: view.Good,
	schemas.SupportWeak: view.Middling, schemas.SupportUnsupported: view.Worst,
}

func writeReport(site view.Site, report Input) error {
	var errs []error
	links := draftLinks{Works: map[string]view.Ref{}, Claims: map[string]view.Ref{}, Picture: func(name string) string {
		data := report.Picture(name)
		if data == nil {
			return ""
		}
		// A figure's own name could clash with another's, or tell what it should not.
		file := figureFolder + view.Fingerprint(data) + strings.ToLower(path.Ext(name))
		errs = append(errs, site.Write(file, data))
		return view.Link(file)
	}}
	for _, work := range report.Works {
		links.Works[work.Key] = view.Ref{Href: workLink(work), Title: work.Title}
	}
	for _, claim := range report.Claims {
		links.Claims[claim.ID] = view.Ref{Href: "#" + claim.ID, Title: view.Label(claim.SupportLevel) + " support"}
	}
	text, err := renderDraft(report.Markdown, links)
	if err = errors.Join(append(errs, err)...); err != nil {
		return err
	}
	page := reportPage{Heading: cmp.Or(text.Title, "Report"), Body: text.Body, FromLaTeX: report.FromLaTeX}
	page.Claims = lists.Map(report.Claims, ledgerEntryOf)
	page.Frame = site.Frame(view.ReportFile, page.Heading)
	if !strings.Contains(report.Markdown, "\n- [@") {
		page.Works = lists.Map(text.Cited, func(key string) view.Ref { return links.Works[key] })
	}
	return site.WritePage(reportTemplate, page)
}

func workLink(work schemas.PoolCitation) string {
	switch {
	case work.AuditedPaper != "":
		return view.PaperLink(work.AuditedPaper)
	case work.DOI != "":
		return view.DOILink(work.DOI)
	case markup.IsWebAddress(work.URL):
		return work.URL
	default:
		return ""
	}
}

// ledgerEntryOf leaves out a claim's notes, which are its author's own.
func ledgerEntryOf(claim Claim) ledgerEntry {
	entry := ledgerEntry{ID: claim.ID, Statement: claim.Statement, Type: view.Label(claim.Type), Support: supportLevels.Badge(claim.SupportLevel)}
	if entry.Support.Label += " support"; len(claim.Sources) == 0 {
		entry.Evidence = "The report's author gives this level. No audit was checked for it."
	}
	for _, source := range claim.Sources {
		shown := ledgerSource{Name: source.Name, Detail: wording.Capitalised(source.Standing) + "."}
		switch {
		case source.Kind == schemas.SourceTally:
			shown = ledgerSource{Href: view.IndexFile + "#papers", Name: "Counted over the audits"}
		case source.Shared:
			shown.Href = view.Link(view.QuestionFile(source.GroupKey))
		case source.Kind == schemas.SourceGroup:
			shown.Href = view.EvidenceIndexFile
		case source.ItemID != "":
			shown.Href = view.ItemLink(source.PaperID, source.ItemID)
		default:
			shown.Href = view.PaperLink(source.PaperID)
		}
		if source.Target.Page > 0 {
			shown.Name += fmt.Sprintf(", page %d", source.Target.Page)
		}
		if !slices.ContainsFunc(entry.Sources, func(s ledgerSource) bool { return s.Href == shown.Href }) {
			entry.Sources = append(entry.Sources, shown)
		}
	}
	return entry
}
