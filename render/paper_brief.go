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

// maxOtherIssues is how many issues the first screen lists after the worst.
const maxOtherIssues = 2

type masthead struct {
	Title                string
	Authors, MoreAuthors string
	MoreCount            int
	// Imprint is the venue, year and licence.
	Imprint      string
	DOI, DOIHref string
	// SourceLabel is empty when the text is not at hand.
	SourceLabel string
	HasPDF      bool
}

// brief is the first screen: what is claimed, whether it holds, the worst problem and who judged.
type brief struct {
	Thesis    *claimView
	Verdict   badge
	Rationale template.HTML
	Measures  []measure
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
}

type judge struct {
	Kind, Name, Access, Caveat string
}

func (v *viewer) masthead(title string) masthead {
	paper := v.record.Bibliographic
	shown := min(len(paper.Authors), maxAuthors)
	head := masthead{
		Title:   title,
		Authors: strings.Join(paper.Authors[:shown], ", "), MoreAuthors: strings.Join(paper.Authors[shown:], ", "),
		MoreCount: len(paper.Authors) - shown,
		Imprint:   joinKnown(" · ", paper.Venue, optional(paper.Year), paper.Licence),
		DOI:       paper.DOI, DOIHref: "https://doi.org/" + link(paper.DOI),
		HasPDF: v.PDF != nil,
	}
	switch {
	case v.Audit.Paper == nil:
	case v.FullText:
		head.SourceLabel = "Full text"
	default:
		head.SourceLabel = "Quoted passages"
	}
	return head
}

func (v *viewer) brief(results *Results) brief {
	b := brief{
		Verdict: verdicts.badge(results.Verdict), Rationale: v.prose(v.record.Assessment.VerdictRationale),
		Measures: results.measures(), CheckTally: checkTally(results), Inconsistent: results.Checks[schemas.Inconsistent],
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

func checkTally(results *Results) string {
	total := sum(results.Checks)
	switch {
	case total == 0 && !results.ChecksRun:
		return "No check was run"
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
		Copied:       v.ruleBased(),
		Contribution: v.prose(summary.Contribution),
		Questions:    mapSlice(summary.ResearchQuestions, v.restated),
		Outline:      v.proseList(summary.ArgumentOutline),
	}
	// The built-in analyst cannot paraphrase, and a whole abstract is more than a short quote.
	if v.FullText || !v.ruleBased() {
		o.Abstract = v.restated(summary.Abstract)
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
