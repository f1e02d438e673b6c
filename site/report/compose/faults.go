package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/typeset"
)

const (
	maxIssues = 20
	// maxMinorIssues is how many may be listed. Beyond it none is: a sample would name some authors and spare others.
	maxMinorIssues = 8
	// maxChecks is how much arithmetic is shown for one issue.
	maxChecks = 2
)

// fault is an issue and its paper.
type fault struct {
	paper *report.Paper
	issue schemas.Issue
}

// faults lists the minor issues, or else all others, gravest first. A query is none.
func (w *writer) faults(minor bool) (found []fault) {
	for _, paper := range w.audited() {
		for _, issue := range paper.Record.Issues {
			if !issue.IsQuery() && minor == (issue.Severity == schemas.SeverityMinor) {
				found = append(found, fault{paper, issue})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b fault) int {
		return cmp.Compare(slices.Index(schemas.Severities(), a.issue.Severity), slices.Index(schemas.Severities(), b.issue.Severity))
	})
	return found
}

func (w *writer) issueLists() []typeset.Block {
	grave, minor := w.faults(false), w.faults(true)
	introduction := "The gravest come first."
	if len(grave) > maxIssues {
		introduction += " Only the first few are listed; the audits have the rest."
	}
	blocks := []typeset.Block{listed("Issues above minor", introduction, firstFew(grave, maxIssues, w.fault))}
	if len(minor) > maxMinorIssues {
		return append(blocks, paragraph(text("The minor issues are not listed here. Each is in its paper's audit, with the paper's words.")))
	}
	return append(blocks, listed("Minor issues", "These are listed for completeness.", firstFew(minor, maxMinorIssues, w.fault)))
}

func (w *writer) fault(f fault) typeset.Statement {
	paper, issue := f.paper, f.issue
	source := itemSource(paper, issue.ID, issue.Severity)
	claim := schemas.LedgerClaim{Type: schemas.LedgerQualitative, AuditedSources: []schemas.AuditedSource{source}}
	parts := []string{fmt.Sprintf("%s, a %s issue as judged by %s", nameOf(paper), issue.Severity, judgeOfItem(paper, issue.ID)), issue.Title}
	var arithmetic, assumptions []string
	for _, check := range paper.Record.VerificationChecks {
		if slices.Contains(issue.CheckIDs, check.ID) && check.Status == schemas.Inconsistent && len(claim.AuditedSources) <= maxChecks {
			claim.Type, claim.AuditedSources = schemas.LedgerQuantitative, append(claim.AuditedSources, itemSource(paper, check.ID, check.Status))
			if arithmetic = append(arithmetic, typeset.FullStop(check.Result)); check.Assumption != "" {
				assumptions = append(assumptions, "Assumption: "+check.Assumption)
			}
		}
	}
	if len(arithmetic) == 0 {
		description := withoutIDs(paper.Record, issue.Description)
		if isQuotable(paper, issue.ID, issue.Quote) && !strings.Contains(description, issue.Quote) {
			parts = append(parts, "The paper says: "+quoted(issue.Quote))
		}
		parts = append(parts, description)
	}
	parts = slices.Concat(parts, []string{strings.Join(slices.Compact(arithmetic), " A second check: ")}, slices.Compact(assumptions))
	if impact := withoutIDs(paper.Record, issue.Impact); issue.Severity != schemas.SeverityMinor {
		parts = append(parts, impact)
	}
	if f.hasReply() {
		parts = append(parts, "The authors have replied; their reply is in the audit")
	}
	claim.Statement = sentences(parts...)
	return w.say(subjectOf(source), claim)
}

func (f fault) hasReply() bool {
	return slices.ContainsFunc(f.paper.Corrections, func(c schemas.AppliedCorrection) bool {
		onIssue := slices.Contains(slices.Concat([]string{f.issue.ID}, f.issue.CheckIDs, f.issue.ClaimIDs), c.ItemID)
		return c.Action == schemas.ActionReply && c.State == schemas.CorrectionInForce && (onIssue || c.Target.Kind == schemas.TargetPaper)
	})
}

func (w *writer) retractions(enough int) []typeset.Statement {
	var retracted []*report.Paper
	for i := range w.audits.Papers {
		if paper := &w.audits.Papers[i]; paper.Record != nil && paper.Retracted() {
			retracted = append(retracted, paper)
		}
	}
	return firstFew(retracted, enough, func(paper *report.Paper) typeset.Statement {
		notice, _ := schemas.Retraction(paper.Notices)
		return w.say("retraction\n"+paper.ID, schemas.LedgerClaim{
			Statement: fmt.Sprintf("%s has a notice of %s, according to %s. It is in this report's counts, but no finding here relies on it.", nameOf(paper), wording.Spaced(notice.Type), notice.Source),
			Type:      schemas.LedgerFact, AuditedSources: []schemas.AuditedSource{paperSource(paper.ID, report.FoundRetracted)},
		})
	})
}
