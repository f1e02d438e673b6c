package render

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"paperaudit/render/corpus"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

func auditWith(id string, issues ...schemas.Issue) *schemas.Audit {
	audit := unjudgedAudit(id)
	for i, issue := range issues {
		issue.ID = fmt.Sprint("I", i+1)
		audit.Record.Issues = append(audit.Record.Issues, issue)
	}
	return audit
}

func withOwnCheck(audit *schemas.Audit, check schemas.Check) *schemas.Audit {
	check.ID = "V1"
	audit.Record.VerificationChecks, audit.OwnCheckIDs = []schemas.Check{check}, []string{"V1"}
	return audit
}

func TestTheFrontPageSaysWhichPapersNeedALookAndWhy(t *testing.T) {
	minor := schemas.Issue{Title: "A slip", Severity: schemas.SeverityMinor, Kind: schemas.IssueError}
	major := schemas.Issue{Title: "Not random", Severity: schemas.SeverityMajor, Kind: schemas.IssueConcern}
	crossing := schemas.Check{Status: schemas.Inconsistent, DecisionError: true, Result: "It gives p = .2."}
	retracted, corrected, weak := auditWith("retracted"), auditWith("corrected"), auditWith("weak", minor)
	retracted.Notices = []schemas.Notice{{Type: "retraction", Retracts: true, Date: "2024-05-06", Source: "Crossref"}}
	corrected.Notices = []schemas.Notice{{Type: "correction"}}
	weak.Record.Assessment.Verdict = schemas.VerdictUnsupported
	dismissed := withOwnCheck(auditWith("dismissed"), crossing)
	dismissed.Dismissed.Issues = []schemas.Issue{{ID: "I1", CheckIDs: []string{"V1"}}}
	page := renderSite(t, corpus.Input{}, papersOf(
		withOwnCheck(auditWith("sound"), schemas.Check{Status: schemas.Consistent, Recomputed: new(0.5)}), corrected, dismissed,
		auditWith("asked", schemas.Issue{Title: "Why?", Severity: schemas.SeverityCritical, Kind: schemas.IssueQuery}),
		auditWith("slips", minor, minor, minor), withOwnCheck(auditWith("missed", minor), crossing), auditWith("grave", minor, major), weak, retracted,
	)...).page(t, view.IndexFile)

	ids := func(selector string) string {
		return strings.Join(page.Find(selector).Map(func(_ int, row *goquery.Selection) string { return row.AttrOr("data-id", "") }), " ")
	}
	const flagged = "retracted weak grave missed slips"
	if lines, rows := ids("ol.triage li"), ids("#matrix tbody tr"); lines != flagged || rows != flagged+" asked corrected dismissed sound" {
		t.Errorf("the triage has %q, and the table %q", lines, rows)
	}
	wantText(t, page, map[string]string{
		`li[data-id="retracted"]`: "Retraction A notice of 2024-05-06", `li[data-id="weak"]`: "Unsupported The verdict",
		`li[data-id="grave"]:has([href$="grave/index.html#I2"])`: "Major concern Not random", `li[data-id="grave"] .tags`: "Rule-based · 2 issues",
		`li[data-id="missed"]:has([href$="#V1"])`: "Inconsistent It gives p = .2.", `li[data-id="missed"] .tags`: "The program's own check · 1 issue",
		".rest li:has(.asking)": "1 paper", ".rest li:has(.unknown)": "1 paper. No issue was raised, but no result was recomputed either. That is not a pass.",
		"#problems dl": "A slip4 of 9 papers",
	})
	wantCount(t, page, map[string]int{"#triage .best, #triage .good": 0, "#problems dt": 1, "main > section:first-of-type#triage": 1})
}

func TestCategoriesStandInWhereNoProblemRecurs(t *testing.T) {
	of := func(id, title string) *schemas.Audit {
		return auditWith(id, schemas.Issue{Title: title, Severity: schemas.SeverityMinor, Category: "design"})
	}
	page := renderSite(t, corpus.Input{}, papersOf(of("a", "Small"), of("b", "Short"))...).page(t, view.IndexFile)
	wantText(t, page, map[string]string{`#problems div:has([href="issues.html?category=Design"])`: "Design2 of 2 papers"})
}

func TestARecordIsNotGreenBesideARuleThatFailedOrWarned(t *testing.T) {
	for level, want := range map[schemas.Level]string{
		schemas.LevelError: ".poor", schemas.LevelWarning: ".middling", schemas.LevelNote: ".best",
	} {
		audit := unjudgedAudit("essay")
		audit.Rules = []schemas.RuleOutcome{{Rule: "rule", Status: schemas.RuleFailed}}
		site := renderAt(t, view.Site{Rules: []schemas.RuleDoc{{ID: "rule", Level: level}}}, corpus.Input{}, papersOf(audit)...)
		wantCount(t, site.page(t, view.ValidationFile), map[string]int{"summary .badge": 1, "summary " + want: 1})
	}
}

func TestANewIssueRewritesOneScriptOfRowsInEachList(t *testing.T) {
	var audits []*schemas.Audit
	for n := range 50 {
		audits = append(audits, auditWith(fmt.Sprintf("p%02d", n), schemas.Issue{Severity: schemas.SeverityMinor}))
	}
	before := renderSite(t, corpus.Input{}, papersOf(audits...)...)
	audits[25].Record.Issues = append(audits[25].Record.Issues, schemas.Issue{ID: "I2", Severity: schemas.SeverityCritical})
	after := renderSite(t, corpus.Input{}, papersOf(audits...)...)
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(after)), func(name string) bool {
		return !strings.Contains(name, "entries-") || strings.Count(name, "-") < 2 || bytes.Equal(before[name], after[name])
	})
	if want := []string{view.SearchFolder + "entries-issues-1.js", view.SearchFolder + "entries-papers-1.js"}; !slices.Equal(changed, want) {
		t.Errorf("these changed: %v", changed)
	}
}

func TestEveryTableSaysThatItIsUTF8AndKeepsANegativeNumberANumber(t *testing.T) {
	site := renderOpen(t, withOwnCheck(unjudgedAudit("essay"), schemas.Check{Status: schemas.Consistent, Recomputed: new(-0.25)}))
	for name, id := range map[string]string{"papers": "id", "claims": "paper_id", "issues": "paper_id", "checks": "paper_id", "evidence": "paper_id"} {
		// This reader, like some of R and Python, keeps the byte-order mark in the first name.
		if heading := site.table(t, "data/"+name+".csv")[0]; heading[0] != "\ufeffpaper" || !slices.Contains(heading, id) {
			t.Errorf("%s.csv has the heading %q", name, heading)
		}
	}
	if checks := site.table(t, "data/checks.csv"); checks[1][0] != "essay" ||
		checks[1][slices.Index(checks[0], "paper_id")] != "essay" || checks[1][slices.Index(checks[0], "recomputed")] != "-0.25" {
		t.Errorf("got %q", checks)
	}
}
