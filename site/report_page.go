package site

import (
	"cmp"
	"context"
	"errors"
	"path"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/pipeline"
	reportpage "paperaudit/render/report"
	"paperaudit/render/view"
	"paperaudit/schemas"
	"paperaudit/site/guard"
	"paperaudit/site/report"
	"paperaudit/site/report/gate"
	"paperaudit/site/report/picture"
	"paperaudit/site/report/typeset"
)

func (b *builder) buildReport(ctx context.Context) (view.ReportState, error) {
	page, err := ReportOf(ctx, b.workspace)
	if page == nil {
		return view.NoReport, err
	}
	return reportpage.Write(b.site.To(b.output.newBatch()), *page)
}

// ReportOf is what a site shows of the workspace's report, or nil if there is none. A policy alone is no report.
func ReportOf(ctx context.Context, ws *pipeline.Workspace) (*reportpage.Input, error) {
	files := ws.Folder()
	if !files.Exists(schemas.IntentFile) && !files.Exists(report.MarkdownDraft) && !files.Exists(report.LaTeXDraft) {
		return nil, nil //nolint:nilnil // Most workspaces have none.
	}
	audits, err := report.ReadAudits(ctx, ws)
	if err != nil {
		return nil, err
	}
	var page reportpage.Input
	if page.Gates, err = gate.Judge(ctx, ws, audits); err == nil && page.Gates.Passed {
		err = readReport(ws, audits, &page)
	}
	if err != nil {
		return nil, err
	}
	// A report that draws on a withdrawn paper fails for its words, which the gates' messages repeat.
	if !page.Gates.Passed && len(ws.Withdrawn()) > 0 {
		for i := range page.Gates.Gates {
			page.Gates.Gates[i].Diagnostics = nil
		}
	}
	return &page, nil
}

// readReport reads a report that has passed its gates.
func readReport(ws *pipeline.Workspace, audits *report.Audits, page *reportpage.Input) error {
	policy, guardErr := guard.Open(ws)
	ledger, ledgerErr := report.Load[schemas.ClaimLedger](ws.Folder(), schemas.ClaimLedgerFile)
	pool, poolErr := report.Load[schemas.CitationPool](ws.Folder(), schemas.CitationPoolFile)
	if err := errors.Join(guardErr, ledgerErr, poolErr); err != nil {
		return err
	}
	for _, claim := range cmp.Or(ledger.Valid(), &schemas.ClaimLedger{}).Claims {
		page.Claims = append(page.Claims, reportpage.Claim{LedgerClaim: claim, Sources: sourcesOf(claim, audits)})
	}
	for _, work := range cmp.Or(pool.Valid(), &schemas.CitationPool{}).Citations {
		if paper := audits.Paper(work.AuditedPaper); paper == nil || paper.Record == nil {
			work.AuditedPaper = "" // It has no page to link to.
		}
		page.Works = append(page.Works, work)
	}
	drafts := draftFiles{ws.Folder(), policy}
	page.Picture = drafts.picture
	return drafts.read(page)
}

func sourcesOf(claim schemas.LedgerClaim, audits *report.Audits) (sources []reportpage.Source) {
	for _, source := range claim.AuditedSources {
		standing := audits.StandingOf(source)
		looked := reportpage.Source{AuditedSource: source, ItemID: standing.ItemID, Name: source.PaperID, Standing: standing.Reason}
		if group, _ := audits.Group(source.GroupKey); source.Kind == schemas.SourceGroup && group != nil {
			looked.Name, looked.Standing = group.QuestionText, "the consensus is "+string(group.ConsensusLevel)
			looked.Shared = group.PaperCount > 1
		} else if paper := audits.Paper(source.PaperID); paper != nil && paper.Record != nil {
			looked.Name = cmp.Or(paper.Record.Bibliographic.Title, paper.ID)
		}
		sources = append(sources, looked)
	}
	return sources
}

// draftFiles reads what a draft names, as far as the passport lets it be embedded.
type draftFiles struct {
	files  *folder.Folder
	policy *guard.Guard
}

// read takes the draft that the gates have checked: in a research paper, a paper.md is none of their business.
func (d draftFiles) read(page *reportpage.Input) (err error) {
	var found bool
	if page.Gates.Mode != schemas.ModeResearchPaper {
		if page.Markdown, found, err = report.ReadText(d.files, report.MarkdownDraft); found {
			return err
		}
	}
	latex, _, err := report.ReadText(d.files, report.LaTeXDraft)
	page.Markdown, page.FromLaTeX = typeset.FromLaTeX(latex, d.include), true
	return err
}

// find looks for a name where Gate E does. It is "" for any file outside report/.
func (d draftFiles) find(name string) string {
	for _, folder := range report.EmbedFolders() {
		if file := path.Join(folder, name); strings.HasPrefix(file, report.Root+"/") && d.files.Exists(file) && d.policy.Embeds(file) {
			return file
		}
	}
	return ""
}

func (d draftFiles) picture(name string) []byte {
	data, err := d.files.Read(d.find(name))
	if err != nil || !picture.IsInert(name, data) {
		return nil
	}
	return data
}

// include prefers a picture of the same name, as each of our own charts has.
func (d draftFiles) include(name string) (latex, image string) {
	stem := strings.TrimSuffix(strings.TrimSuffix(name, ".tex"), ".pdf")
	for _, candidate := range []string{name, stem + ".svg", stem + ".png", stem + ".jpg", stem + ".jpeg"} {
		if d.picture(candidate) != nil {
			return "", candidate
		}
	}
	latex, _, _ = report.ReadText(d.files, d.find(stem+".tex")) // What cannot be read is not shown.
	return latex, ""
}
