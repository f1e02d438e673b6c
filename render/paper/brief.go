package paper

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// maxAuthors is how many names fit above the fold. The rest are a click away.
const maxAuthors = 10

// Past these lengths, in characters, text would push the verdict off the first screen. The record's download has all of it.
const (
	maxHeadingLength = 320
	maxBylineLength  = 600
)

// maxOtherIssues is how many issues the first screen lists after the worst.
const maxOtherIssues = 2

type masthead struct {
	Title                string
	Authors, MoreAuthors string
	MoreCount            int
	// Imprint is the venue, year and licence.
	Imprint      string
	DOI, DOIHref string
	Tabs         []view.Tab
}

// brief is the first screen: what is claimed, whether it holds, the worst problem and who judged.
type brief struct {
	Thesis    *claimView
	Verdict   view.Badge
	Rationale template.HTML
	// Corrections are those of the verdict.
	Corrections []correctionView
	Measures    []view.Measure
	// Worst is nil when the record has no issue, or only queries.
	Worst       *issueView
	OtherIssues []issueView
	IssueCount  string
	// QueryCount is empty for none.
	QueryCount string
	// CheckTally says what the checks came to, even if there were none.
	CheckTally   string
	Inconsistent int
	Judge        judge
	// Cautions are limits on what could be read or verified.
	Cautions []string
	Notices  []noticeView
	// NoticesChecked is the date of the search for notices, if there was one.
	NoticesChecked string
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
}

func (v *viewer) masthead() masthead {
	paper := v.record.Bibliographic
	shown := min(len(paper.Authors), maxAuthors)
	return masthead{
		Title: wording.Shorten(v.summary.Title, maxHeadingLength), Imprint: v.imprint(), Tabs: v.tabs(view.IndexFile),
		Authors:     wording.Shorten(strings.Join(paper.Authors[:shown], ", "), maxBylineLength),
		MoreAuthors: strings.Join(paper.Authors[shown:], ", "), MoreCount: len(paper.Authors) - shown,
		DOI: wording.Shorten(paper.DOI, view.PreviewLength), DOIHref: view.DOILink(paper.DOI),
	}
}

func (v *viewer) imprint() string {
	paper, licence := v.record.Bibliographic, ""
	if v.Audit.Paper != nil {
		licence = v.Audit.Paper.Metadata.ShownLicence()
	}
	venue := wording.Shorten(paper.Venue, view.TitleLength)
	return wording.Join(" · ", venue, view.Optional(paper.Year), wording.Shorten(licence, view.SectionLength))
}

// tabs lead to the paper's pages from the one that is named.
func (v *viewer) tabs(current string) []view.Tab {
	var tabs []view.Tab
	add := func(there bool, name, file string) {
		if there {
			tabs = append(tabs, view.Tab{Label: name, Href: file, Current: file == current})
		}
	}
	add(true, "Audit", view.IndexFile)
	add(current == fullMapFile, "Full map", fullMapFile)
	add(true, "Findings", view.FindingsFile)
	add(v.Audit.Paper != nil && v.FullText, "Full text", view.SourceFile)
	add(v.Audit.Paper != nil && !v.FullText, "Quoted passages", view.SourceFile)
	add(v.PDF != nil, "PDF", view.PDFFile)
	return tabs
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
		CheckTally: checkTally(results), Inconsistent: v.unreportedSlips(),
		Notices: lists.Map(v.Audit.Notices, noticeOf), NoticesChecked: v.Audit.NoticesChecked,
		Judge: v.judge(), Cautions: v.cautions(), IssueCount: wording.Count(lists.Sum(results.Issues), "issue"),
	}
	if i := slices.IndexFunc(v.record.Claims, func(c schemas.Claim) bool { return c.Role == schemas.RoleThesis }); i >= 0 {
		b.Thesis = new(v.claim(v.record.Claims[i]))
	}
	if results.Queries > 0 {
		b.QueryCount = wording.Count(results.Queries, "query")
	}
	if issues := v.issues(false); len(issues) > 0 {
		b.Worst = &issues[0]
		b.OtherIssues = lists.First(issues[1:], maxOtherIssues)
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
		Access: view.Words(provenance.AccessMode),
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
