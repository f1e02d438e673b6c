package render

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"paperaudit/render/corpus"
	"paperaudit/render/paper"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

func TestRulesAndReadersAreNeverAveragedTogether(t *testing.T) {
	byRules := unjudgedAudit("by-rules")
	byRules.Record.Assessment.Scores.Transparency.Score = 5
	site := renderSite(t, corpus.Input{}, paper.Input{Audit: cohortAudit(t)}, paper.Input{Audit: byRules}, paper.Input{Audit: unjudgedAudit("essay")})
	wantText(t, site.page(t, view.IndexFile), map[string]string{
		".cohort:nth-child(1) .measures > :last-child":  "3.0 / 5mean of 1 paper",
		".cohort:nth-child(2) .measures > :last-child":  "5.0 / 5mean of 1 paper",
		".cohort:nth-child(2) .measures > :first-child": "n/a",
		`tr[data-id="essay"] td:last-child`:             "n/a none recomputed",
	})
}

func TestPapersWithoutAnAuditAreNamedButNotCounted(t *testing.T) {
	broken := schemas.Diagnostic{Severity: schemas.LevelError, File: "json/broken.json", Line: 3, Column: 7, Message: "C9 does not exist"}
	scanned := schemas.Diagnostic{Severity: schemas.LevelError, File: "pdf/scan.pdf", Message: "only pictures"}
	stray := schemas.Diagnostic{Severity: schemas.LevelError, File: "json/_corpus.json", Message: "no such paper"}
	site := renderAt(t, view.Site{Rules: []schemas.RuleDoc{{ID: "quotes"}}},
		corpus.Input{Validation: schemas.Validation{Diagnostics: []schemas.Diagnostic{broken, scanned, stray}}},
		paper.Input{Audit: cohortAudit(t)},
		paper.Input{Audit: &schemas.Audit{
			ID: "broken", State: schemas.StateInvalid, Diagnostics: []schemas.Diagnostic{broken},
			Rules: []schemas.RuleOutcome{{Rule: "quotes", Status: schemas.RuleFailed}},
		}},
		paper.Input{Audit: &schemas.Audit{
			ID: "scan", State: schemas.StateUnreadable, Diagnostics: []schemas.Diagnostic{scanned},
			Rules: []schemas.RuleOutcome{{Rule: "quotes", Status: schemas.RuleNotRun, Reason: "no text"}},
		}})
	if site["papers/scan/index.html"] != nil {
		t.Error("an unreadable paper has a page")
	}
	wantText(t, site.page(t, "papers/broken/index.html"), map[string]string{".problems": "json/broken.json:3:7", ".message": "C9"})
	wantText(t, site.page(t, view.IndexFile), map[string]string{"#absent": "scan Could not be read", ".counts": "Paper audited1Claims8"})
	wantCount(t, site.page(t, view.IndexFile), map[string]int{"#matrix tbody tr": 1})
	validation := site.page(t, view.ValidationFile)
	wantText(t, validation, map[string]string{
		"#paper-scan .problems": "only pictures", "#paper-scan .outcome": "Not run no text", "#by-rule .number": "011", "#workspace": "no such paper",
	})
	wantCount(t, validation, map[string]int{"#workspace li": 1})
}

func TestDataIndexHasNullForWhatIsUnknown(t *testing.T) {
	site := renderSite(t, corpus.Input{}, paper.Input{Audit: cohortAudit(t)}, paper.Input{Audit: unjudgedAudit("essay")},
		paper.Input{Audit: &schemas.Audit{ID: "broken", State: schemas.StateInvalid}})
	var index struct{ Papers []map[string]json.RawMessage }
	if err := json.Unmarshal(site["data/index.json"], &index); err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, p := range index.Papers {
		fmt.Fprintf(&got, "%s %s %s %s %s\n", p["url"], p["verdict"], p["rubric_score"], p["support_index"], p["core_index"])
	}
	want := `"` + cohortPage + `" "partially_supported" 3 72.14 58.33` + "\n" + `"papers/essay/index.html" "not_assessed" null null null` + "\n"
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}

func TestLongListsArePaged(t *testing.T) {
	var papers []paper.Input
	for i := range view.RowsPerPage {
		papers = append(papers, paper.Input{Audit: unjudgedAudit(fmt.Sprint("paper-", i))})
	}
	site := renderSite(t, corpus.Input{}, append(papers, paper.Input{Audit: cohortAudit(t)})...)
	wantCount(t, site.page(t, view.IndexFile), map[string]int{"#matrix tbody tr": view.RowsPerPage, `.pager a[href="index-2.html"]`: 2})
	wantCount(t, site.page(t, "index-2.html"), map[string]int{"#matrix tbody tr": 1})
	wantCount(t, site.page(t, "validation-2.html"), map[string]int{".validated": 1})
}

func TestSynthesisLinksOnlyToClaimsThatAreShown(t *testing.T) {
	cite := func(id string) schemas.CorpusCitation {
		return schemas.CorpusCitation{PaperID: id, ClaimIDs: []string{"C2"}}
	}
	synthesis := &schemas.Corpus{Findings: []schemas.CorpusFinding{{ID: "F1", Papers: []schemas.CorpusCitation{cite(cohortID), cite("broken")}}}}
	site := renderSite(t, corpus.Input{Validation: schemas.Validation{Corpus: synthesis}},
		paper.Input{Audit: cohortAudit(t)}, paper.Input{Audit: &schemas.Audit{ID: "broken", State: schemas.StateInvalid}})
	wantCount(t, site.page(t, view.IndexFile), map[string]int{`#F1 a[href="` + cohortPage + `#C2"]`: 1, "#F1 .ref": 1})
}

func TestOCRIsLabelledWhereverThePaperIsNamed(t *testing.T) {
	for _, ocr := range []bool{true, false} {
		audit := cohortAudit(t)
		addFinding(audit, "A walk helped.", schemas.DirectionDecrease)
		for i := range audit.Paper.Blocks {
			audit.Paper.Blocks[i].OCR = ocr
		}
		site := renderEvidence(t, bundleOf(audit), paper.Input{Audit: audit})
		for name, label := range map[string]string{
			view.IndexFile: ">OCR<", view.ValidationFile: ">OCR<", view.IssuesFile: ">OCR<", view.EvidenceIndexFile: ">OCR<", view.PaperFile(cohortID, view.FindingsFile): ">OCR<",
			"data/index.json": `"ocr": true`, view.SearchFolder + "entries-0.js": `"ocr":true`, "data/claims.csv": `"true"`,
			view.MapFile(cohortID, "svg"): "[OCR]", view.MapFile(cohortID, "dot"): "[OCR]",
		} {
			if strings.Contains(string(site[name]), label) != ocr {
				t.Errorf("with OCR %t, %s is wrong about %s", ocr, name, label)
			}
		}
	}
}

func TestOnlyARuleThatIsAnErrorCanFail(t *testing.T) {
	audit := cohortAudit(t)
	var rules []schemas.RuleDoc
	for _, level := range []schemas.Level{schemas.LevelNote, schemas.LevelWarning, schemas.LevelError} {
		rules = append(rules, schemas.RuleDoc{ID: string(level), Level: level})
		audit.Rules = append(audit.Rules, schemas.RuleOutcome{Rule: string(level), Status: schemas.RuleFailed})
	}
	page := renderAt(t, view.Site{Rules: rules}, corpus.Input{}, paper.Input{Audit: audit}).page(t, view.ValidationFile)
	wantText(t, page, map[string]string{".validated summary": "1 failed, 1 warned, 1 noted", ".outcome:has(.worst) code": "error"})
	wantCount(t, page, map[string]int{".outcome .worst": 1})
}

func TestIssuesAreListedWorstFirstAcrossPapersAndPages(t *testing.T) {
	busy := unjudgedAudit("busy")
	for i := range view.RowsPerPage {
		busy.Record.Issues = append(busy.Record.Issues, schemas.Issue{ID: fmt.Sprint("I", i+1), Title: "Slip", Severity: schemas.SeverityMinor})
	}
	site := renderSite(t, corpus.Input{}, paper.Input{Audit: busy}, paper.Input{Audit: cohortAudit(t)})
	wantText(t, site.page(t, view.IssuesFile), map[string]string{`.results li:first-child:has(a[href="` + cohortPage + `#I1"])`: "Major"})
	wantCount(t, site.page(t, "issues-2.html"), map[string]int{".results li": 4, `.results li[data-severity="Minor"]`: 4})
}

func TestTablesHaveARowForEachItem(t *testing.T) {
	site := renderSite(t, corpus.Input{}, paper.Input{Audit: cohortAudit(t)}, paper.Input{Audit: unjudgedAudit("essay")})
	for name, want := range map[string]int{"papers": 2, "claims": 8, "issues": 4, "checks": 4} {
		if rows := site.table(t, "data/"+name+".csv"); len(rows)-1 != want {
			t.Errorf("%s.csv has %d rows, want %d", name, len(rows)-1, want)
		}
	}
	papers := site.table(t, "data/papers.csv")
	if column := slices.Index(papers[0], "core_index"); papers[1][column] != "58.33" || papers[2][column] != "" {
		t.Errorf("the core indices are %q and %q", papers[1][column], papers[2][column])
	}
}

func TestAddressesAppearOnlyWithABaseURL(t *testing.T) {
	const base = "https://example.org/audits/"
	site := renderAt(t, view.Site{BaseURL: base}, corpus.Input{}, paper.Input{Audit: cohortAudit(t)})
	wantCount(t, site.page(t, cohortPage), map[string]int{
		`link[rel="canonical"][href="` + base + cohortPage + `"]`: 1, `meta[property="og:description"][content*="model): partially supported"]`: 1,
	})
	wantCount(t, site.page(t, "404.html"), map[string]int{`link, script, a:not([href^="` + base + `"], .skip)`: 0})
	if !strings.Contains(string(site["sitemap.xml"]), "<loc>"+base+cohortPage+"</loc>") {
		t.Errorf("the sitemap is %s", site["sitemap.xml"])
	}
	site = renderOpen(t, cohortAudit(t))
	wantCount(t, site.page(t, cohortPage), map[string]int{`link[rel="canonical"], meta[property]`: 0})
	if site["sitemap.xml"] != nil {
		t.Error("there is a sitemap without an address")
	}
}

func TestComputedSynthesisNeedsTwoPapers(t *testing.T) {
	audit, twin := cohortAudit(t), cohortAudit(t)
	twin.ID = "twin"
	wantCount(t, renderOpen(t, audit).page(t, view.IndexFile), map[string]int{"#synthesis": 0})
	addFinding(audit, "A walk helped.", schemas.DirectionDecrease)
	addFinding(twin, "A walk helped too.", schemas.DirectionDecrease)
	page := renderEvidence(t, bundleOf(audit, twin), paper.Input{Audit: audit}, paper.Input{Audit: twin}).page(t, view.IndexFile)
	wantText(t, page, map[string]string{"#synthesis .note": "Computed", "#F1": "Agreement", "#problems": "2 of 2 papers"})
}

func TestAStatementThatWasFoundOutweighsASearchThatFoundNone(t *testing.T) {
	audit := cohortAudit(t)
	signal := func(finding schemas.SignalFinding) schemas.Signal {
		return schemas.Signal{Group: schemas.GroupTransparency, Topic: "funding", Finding: finding}
	}
	audit.Record.Methodology.Signals = []schemas.Signal{signal(schemas.FindingNotFound), signal(schemas.FindingStated), signal(schemas.FindingNotFound)}
	if got := view.Summarise(audit, audit.Record).Results.Transparency["funding"]; got != schemas.FindingStated {
		t.Errorf("got %q", got)
	}
}
