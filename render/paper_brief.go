package render

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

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
	Tabs         []tab
}

// brief is the first screen: what is claimed, whether it holds, the worst problem and who judged.
type brief struct {
	Thesis    *claimView
	Verdict   badge
	Rationale template.HTML
	// Corrections are those of the verdict.
	Corrections []correctionView
	Measures    []measure
	// Worst is nil when the record has no issue.
	Worst       *issueView
	OtherIssues []issueView
	IssueCount  string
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

type judge struct {
	Kind, Name, Access, Caveat string
}

func (v *viewer) masthead(title string) masthead {
	paper := v.record.Bibliographic
	shown := min(len(paper.Authors), maxAuthors)
	return masthead{
		Title: shorten(title, maxHeadingLength), Imprint: v.imprint(), Tabs: v.tabs(IndexFile),
		Authors: shorten(strings.Join(paper.Authors[:shown], ", "), maxBylineLength), MoreAuthors: strings.Join(paper.Authors[shown:], ", "),
		MoreCount: len(paper.Authors) - shown, DOI: shorten(paper.DOI, maxPreviewLength), DOIHref: doiLink(paper.DOI),
	}
}

func (v *viewer) imprint() string {
	paper, licence := v.record.Bibliographic, ""
	if v.Audit.Paper != nil {
		licence = v.Audit.Paper.Metadata.ShownLicence()
	}
	return joinKnown(" · ", shorten(paper.Venue, maxTitleLength), optional(paper.Year), shorten(licence, maxSectionLength))
}

// tabs lead to the paper's pages from the one that is named.
func (v *viewer) tabs(current string) []tab {
	var tabs []tab
	add := func(there bool, name, file string) {
		if there {
			tabs = append(tabs, tab{Label: name, Href: file, Current: file == current})
		}
	}
	add(true, "Audit", IndexFile)
	add(current == fullMapFile, "Full map", fullMapFile)
	add(true, "Findings", findingsFile)
	add(v.Audit.Paper != nil && v.FullText, "Full text", sourceFile)
	add(v.Audit.Paper != nil && !v.FullText, "Quoted passages", sourceFile)
	add(v.PDF != nil, "PDF", pdfFile)
	return tabs
}

// description is for a link's preview, where a verdict must not travel without its judge.
func (v *viewer) description(summary Summary) string {
	text := fmt.Sprintf("Audit (analyst: %s): %s. %s. %s.", strings.ToLower(v.judge().Kind), words(summary.Results.Verdict),
		count(len(v.record.Issues), "issue"), checkTally(summary.Results))
	if notice := summary.gravestNotice(); notice.Label != "" {
		text = notice.Label + ". " + text
	}
	if summary.OCR {
		text += " Read by OCR."
	}
	return text + " An audit can be wrong."
}

func (v *viewer) brief(results *auditResults) brief {
	b := brief{
		Verdict: verdicts.badge(results.Verdict), Rationale: v.prose(v.record.Assessment.VerdictRationale),
		Corrections: v.verdictCorrections(), Measures: results.measures(), CheckTally: checkTally(results), Inconsistent: v.unreportedSlips(),
		Notices: mapSlice(v.Audit.Notices, noticeOf), NoticesChecked: v.Audit.NoticesChecked,
		Judge: v.judge(), Cautions: v.cautions(), IssueCount: count(len(v.record.Issues), "issue"),
	}
	if i := slices.IndexFunc(v.record.Claims, func(c schemas.Claim) bool { return c.Role == schemas.RoleThesis }); i >= 0 {
		b.Thesis = new(v.claim(v.record.Claims[i]))
	}
	if issues := worstFirst(v.record.Issues); len(issues) > 0 {
		b.Worst = new(v.issue(issues[0]))
		b.OtherIssues = mapSlice(issues[1:min(len(issues), 1+maxOtherIssues)], v.issue)
	}
	return b
}

func checkTally(results *auditResults) string {
	total := sum(results.Checks)
	switch {
	case total == 0 && !results.ChecksRun:
		return "No check was run"
	case total == 0 && results.Corrections > 0:
		return "No check stands"
	case total == 0:
		return "No statistic that could be checked was found"
	}
	var parts []string
	for _, status := range checkOrder {
		if n := results.Checks[status]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, words(status)))
		}
	}
	return count(total, "check") + ": " + strings.Join(parts, ", ")
}

func (v *viewer) judge() judge {
	provenance := v.record.Provenance
	j := judge{
		Kind: analystLabel(provenance.Analyst.Kind, v.Audit.RecordEdited), Name: provenance.Analyst.Name,
		Access: words(provenance.AccessMode),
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
	if note := unreadPagesNote(paper); note != "" {
		cautions = append(cautions, note)
	}
	if hasOCR(paper) {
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
		Questions:    mapSlice(summary.ResearchQuestions, v.restated),
		Outline:      v.proseList(summary.ArgumentOutline),
	}
	o.Empty = o.Abstract == "" && o.Contribution == "" && len(o.Questions)+len(o.Outline) == 0
	return o
}

type provenanceView struct {
	AccessNotes  template.HTML
	SourceSHA256 string
	QuoteTally   string
	Problems     []problem
}

func (v *viewer) provenance() provenanceView {
	verified := 0
	for _, anchor := range v.Audit.Anchors {
		if anchor.Match == schemas.MatchVerified {
			verified++
		}
	}
	return provenanceView{
		AccessNotes: v.prose(v.record.Provenance.AccessNotes), SourceSHA256: v.record.Provenance.SourceSHA256,
		QuoteTally: fmt.Sprintf("%d of %s verified against the paper's text", verified, count(len(v.Audit.Anchors), "quote")),
		Problems:   problemsOf(v.Audit.Diagnostics),
	}
}
