package paper

import (
	"fmt"
	"html/template"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// maxListed is how many the first screen lists of issues, of the program's own findings, and of the primary result's checks.
const maxListed = 3

// brief is the first screen: what is claimed, the verdict and its judge, the primary result, the worst problems, and what was not checked.
type brief struct {
	Thesis    *claimView
	Verdict   view.Badge
	Rationale template.HTML
	// Corrections are those of the verdict.
	Corrections []correctionView
	Measures    []view.Measure
	Primary     *primaryView
	// Worst is nil when the record has no issue, or only queries.
	Worst       *issueView
	OtherIssues []issueView
	IssueCount  string
	// QueryCount is empty for none.
	QueryCount string
	// CheckTally says what the checks came to, even if there were none.
	CheckTally string
	// Own are the first of the program's findings, and MoreOwn counts the rest.
	Own     []ownFinding
	MoreOwn int
	Gaps    []gap
	Judge   judge
	// Cautions are limits on what could be read or verified.
	Cautions []string
	Notices  []noticeView
	// NoticesSearchedIn says where and when notices were looked for, if they were.
	NoticesSearchedIn string
}

// noticeView is a retraction, correction or the like of the paper itself.
type noticeView struct {
	Kind         view.Badge
	Date, Source string
	// Href is empty for a notice without a DOI.
	Href string
}

func noticeOf(notice schemas.Notice) noticeView {
	shown := noticeView{Kind: view.NoticeBadge(notice), Date: notice.Date, Source: notice.Source}
	if notice.DOI != "" {
		shown.Href = view.DOILink(notice.DOI)
	}
	return shown
}

type judge struct {
	Kind, Name, Access, Caveat string
	RuleBased                  bool
}

// description is for a link's preview, where a verdict must not travel without its judge.
func (v *viewer) description() string {
	summary := v.summary
	text := fmt.Sprintf("Audit (analyst: %s): %s. %s. %s.", strings.ToLower(v.judge().Kind), view.Words(summary.Results.Verdict),
		issueTally(summary.Results), checkTally(summary.Results))
	if notice := summary.Ref().Notice; notice.Label != "" {
		text = notice.Label + ". " + text
	}
	if summary.OCR {
		text += " Read by OCR."
	}
	return text + " An audit can be wrong."
}

func (v *viewer) brief() brief {
	results := v.summary.Results
	b := brief{
		Verdict: view.Verdicts.Badge(results.Verdict), Rationale: v.prose(v.record.Assessment.VerdictRationale),
		Corrections: v.verdictCorrections(), Measures: view.Measures(results.Core, results.Support, results.Rubric),
		CheckTally: checkTally(results), Primary: v.primary(), Gaps: v.gaps(),
		Notices: lists.Map(v.Audit.Notices, noticeOf), NoticesSearchedIn: v.Audit.NoticesSearchedIn,
		Judge: v.judge(), Cautions: v.cautions(), IssueCount: wording.Count(lists.Sum(results.Issues), "issue"),
	}
	if thesis, found := v.record.Thesis(); found {
		b.Thesis = new(v.claim(thesis))
		b.Thesis.Quote.placeBriefly()
	}
	lists.Edit(&b.Measures, func(m *view.Measure) { m.Href = view.RootFrom(v.file(view.IndexFile)) + m.Href })
	own := v.ownFindings()
	b.Own, b.MoreOwn = lists.First(own, maxListed), max(0, len(own)-maxListed)
	if results.Queries > 0 {
		b.QueryCount = wording.Count(results.Queries, "query")
	}
	if issues := v.issues(false); len(issues) > 0 {
		lists.Edit(&issues, func(issue *issueView) {
			issue.Severity.Label = wording.Join(" ", issue.Severity.Label, strings.ToLower(issue.Kind))
		})
		b.Worst = &issues[0]
		b.OtherIssues = lists.First(issues, maxListed)[1:]
	}
	return b
}

func checkTally(results *view.Results) string {
	total := lists.Sum(results.Checks)
	switch {
	case total == 0 && !results.ChecksRun:
		return "No check was run"
	case total == 0 && results.Corrections > 0:
		return "No check stands"
	case total == 0:
		return "No statistic that could be checked was found"
	}
	return wording.Count(total, "check") + ": " + results.Checks.String()
}

func issueTally(results *view.Results) string {
	tally := wording.Count(lists.Sum(results.Issues), "issue")
	if results.Queries > 0 {
		tally += " and " + wording.Count(results.Queries, "query")
	}
	return tally
}

func (v *viewer) judge() judge {
	provenance := v.record.Provenance
	j := judge{
		Kind: view.AnalystLabel(provenance.Analyst.Kind, v.Audit.RecordEdited), Name: provenance.Analyst.Name,
		Access: accessWords[provenance.AccessMode], RuleBased: v.ruleBased(),
	}
	if provenance.Analyst.Version != "" {
		j.Name += " (version " + provenance.Analyst.Version + ")"
	}
	switch {
	case v.ruleBased() && v.Audit.RecordEdited:
		j.Caveat = "Fixed rules wrote this record, and someone has changed it since."
	case v.ruleBased():
		j.Caveat = "Fixed rules matched wording and redid arithmetic. They do not understand the science."
	case provenance.Analyst.Kind == schemas.AnalystModel:
		j.Caveat = "A language model can misread. Follow the quotes before you rely on it."
	default:
		j.Caveat = "The ratings are one reader's judgement."
	}
	return j
}

func (v *viewer) cautions() []string {
	paper := v.Audit.Paper
	if paper == nil {
		return []string{"The paper was not at hand when this page was built, so no quote could be verified and no statistic recomputed."}
	}
	var cautions []string
	if paper.Source.AbstractOnly {
		cautions = append(cautions, "Abstract only: the file lacks the paper's text. Its methods, results and statements were not checked.")
	}
	if pages := paper.Source.UnreadPages; len(pages) > 0 {
		cautions = append(cautions, pagesNote(pages,
			"holds only pictures and was not read. Nothing on it was checked.", "hold only pictures and were not read. Nothing on them was checked."))
	}
	if v.summary.OCR {
		cautions = append(cautions, ocrNote)
	}
	return cautions
}

type overview struct {
	Abstract, Contribution template.HTML
	Questions, Outline     []template.HTML
	// Copied is set when the abstract is the paper's own, and not a paraphrase.
	Copied, Empty bool
}

func (v *viewer) overview() overview {
	summary := v.record.Summary
	o := overview{
		Copied: v.ruleBased(), Abstract: v.restated(summary.Abstract),
		Contribution: v.prose(summary.Contribution),
		Questions:    lists.Map(summary.ResearchQuestions, v.restated),
		Outline:      v.proseList(summary.ArgumentOutline),
	}
	o.Empty = o.Abstract == "" && o.Contribution == "" && len(o.Questions)+len(o.Outline) == 0
	return o
}

type provenanceView struct {
	AccessNotes  template.HTML
	SourceSHA256 string
	QuoteTally   string
	Problems     []view.Problem
}

func (v *viewer) provenance() provenanceView {
	verified := 0
	for _, anchor := range v.Audit.Anchors {
		verified += lists.OneIf(anchor.Match == schemas.MatchVerified)
	}
	return provenanceView{
		AccessNotes: v.prose(v.record.Provenance.AccessNotes), SourceSHA256: v.record.Provenance.SourceSHA256,
		QuoteTally: fmt.Sprintf("%d of %s verified against the paper's text", verified, wording.Count(len(v.Audit.Anchors), "quote")),
		Problems:   view.ProblemsOf(v.Audit.Diagnostics),
	}
}

// accessWords avoids "web verified", which would praise a paper that was only set beside a file or looked up in a list.
var accessWords = map[schemas.AccessMode]string{schemas.DocumentOnly: "document only", schemas.WebVerified: "other sources consulted"}
