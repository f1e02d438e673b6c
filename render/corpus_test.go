package render

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"paperaudit/schemas"
)

func TestRulesAndReadersAreNeverAveragedTogether(t *testing.T) {
	byRules := unjudgedAudit("by-rules")
	byRules.Record.Assessment.Scores.Transparency.Score = 5
	site := renderSite(t, Corpus{}, Paper{Audit: cohortAudit(t)}, Paper{Audit: byRules}, Paper{Audit: unjudgedAudit("essay")})
	wantText(t, site.page(t, IndexFile), map[string]string{
		".cohort:nth-child(1) .measures > :last-child":  "3.0 / 5mean of 1 paper",
		".cohort:nth-child(2) .measures > :last-child":  "5.0 / 5mean of 1 paper",
		".cohort:nth-child(2) .measures > :first-child": "n/a",
		`tr[data-id="essay"] td:last-child`:             "n/a no checks",
	})
}

func TestPapersWithoutAnAuditAreNamedButNotCounted(t *testing.T) {
	broken := schemas.Diagnostic{Severity: schemas.LevelError, File: "json/broken.json", Line: 3, Column: 7, Message: "C9 does not exist"}
	scanned := schemas.Diagnostic{Severity: schemas.LevelError, File: "pdf/scan.pdf", Message: "only pictures"}
	stray := schemas.Diagnostic{Severity: schemas.LevelError, File: "json/_corpus.json", Message: "no such paper"}
	site := renderSite(t,
		Corpus{Rules: []schemas.RuleDoc{{ID: "quotes"}}, Validation: schemas.Validation{Diagnostics: []schemas.Diagnostic{broken, scanned, stray}}},
		Paper{Audit: cohortAudit(t)},
		Paper{Audit: &schemas.Audit{
			ID: "broken", State: schemas.StateInvalid, Diagnostics: []schemas.Diagnostic{broken},
			Rules: []schemas.RuleOutcome{{Rule: "quotes", Status: schemas.RuleFailed}},
		}},
		Paper{Audit: &schemas.Audit{
			ID: "scan", State: schemas.StateUnreadable, Diagnostics: []schemas.Diagnostic{scanned},
			Rules: []schemas.RuleOutcome{{Rule: "quotes", Status: schemas.RuleNotRun, Reason: "no text"}},
		}})
	if site["papers/scan/index.html"] != nil {
		t.Error("an unreadable paper has a page")
	}
	wantText(t, site.page(t, "papers/broken/index.html"), map[string]string{".problems": "json/broken.json:3:7", ".message": "C9"})
	wantText(t, site.page(t, IndexFile), map[string]string{"#absent": "scan Could not be read", ".counts": "Paper audited1Claims8"})
	wantCount(t, site.page(t, IndexFile), map[string]int{"#matrix tbody tr": 1})
	validation := site.page(t, validationFile)
	wantText(t, validation, map[string]string{
		"#paper-scan .problems": "only pictures", "#paper-scan .outcome": "Not run no text", "#by-rule .number": "011", "#workspace": "no such paper",
	})
	wantCount(t, validation, map[string]int{"#workspace li": 1})
}

func TestDataIndexHasNullForWhatIsUnknown(t *testing.T) {
	site := renderSite(t, Corpus{}, Paper{Audit: cohortAudit(t)}, Paper{Audit: unjudgedAudit("essay")},
		Paper{Audit: &schemas.Audit{ID: "broken", State: schemas.StateInvalid}})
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
	var papers []Paper
	for i := range pageSize {
		papers = append(papers, Paper{Audit: unjudgedAudit(fmt.Sprint("paper-", i))})
	}
	if renderSite(t, Corpus{}, papers...)["index-2.html"] != nil {
		t.Error("a list that fits was paged")
	}
	site := renderSite(t, Corpus{}, append(papers, Paper{Audit: cohortAudit(t)})...)
	wantCount(t, site.page(t, IndexFile), map[string]int{"#matrix tbody tr": pageSize, `.pager a[href="index-2.html"]`: 1})
	wantCount(t, site.page(t, "index-2.html"), map[string]int{"#matrix tbody tr": 1})
	wantCount(t, site.page(t, "validation-2.html"), map[string]int{".validated": 1})
}

func TestSynthesisLinksOnlyToClaimsThatAreShown(t *testing.T) {
	cite := func(id string) schemas.CorpusCitation {
		return schemas.CorpusCitation{PaperID: id, ClaimIDs: []string{"C2"}}
	}
	synthesis := &schemas.Corpus{Findings: []schemas.CorpusFinding{{ID: "F1", Papers: []schemas.CorpusCitation{cite(cohortID), cite("broken")}}}}
	site := renderSite(t, Corpus{Validation: schemas.Validation{Corpus: synthesis}},
		Paper{Audit: cohortAudit(t)}, Paper{Audit: &schemas.Audit{ID: "broken", State: schemas.StateInvalid}})
	wantCount(t, site.page(t, IndexFile), map[string]int{`#F1 a[href="` + cohortPage + `#C2"]`: 1, "#F1 .ref": 1})
}

func TestOCRIsLabelledWhereverThePaperIsNamed(t *testing.T) {
	for _, ocr := range []bool{true, false} {
		audit := cohortAudit(t)
		addFinding(audit, "A walk helped.", schemas.DirectionDecrease)
		for i := range audit.Paper.Blocks {
			audit.Paper.Blocks[i].OCR = ocr
		}
		site := renderEvidence(t, bundleOf(audit), Paper{Audit: audit})
		for name, label := range map[string]string{
			IndexFile: ">OCR<", validationFile: ">OCR<", issuesFile: ">OCR<", evidenceIndexFile: ">OCR<", paperFile(cohortID, findingsFile): ">OCR<",
			"data/index.json": `"ocr": true`, searchFolder + "entries-0.js": `"ocr":true`, "data/claims.csv": `"true"`,
			mapFile(cohortID, "svg"): "[OCR]", mapFile(cohortID, "dot"): "[OCR]",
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
	page := renderSite(t, Corpus{Rules: rules}, Paper{Audit: audit}).page(t, validationFile)
	wantText(t, page, map[string]string{".validated summary": "1 failed, 1 warned, 1 noted", ".outcome:has(.worst) code": "error"})
	wantCount(t, page, map[string]int{".outcome .worst": 1})
}

func TestIssuesAreListedWorstFirstAcrossPapersAndPages(t *testing.T) {
	busy := unjudgedAudit("busy")
	for i := range pageSize {
		busy.Record.Issues = append(busy.Record.Issues, schemas.Issue{ID: fmt.Sprint("I", i+1), Title: "Slip", Severity: schemas.SeverityMinor})
	}
	site := renderSite(t, Corpus{}, Paper{Audit: busy}, Paper{Audit: cohortAudit(t)})
	wantText(t, site.page(t, issuesFile), map[string]string{`.results li:first-child:has(a[href="` + cohortPage + `#I1"])`: "Major"})
	wantCount(t, site.page(t, "issues-2.html"), map[string]int{".results li": 4, `.results li[data-severity="Minor"]`: 4})
}

func TestEveryPageOfAVeryLongListIsAFewClicksAway(t *testing.T) {
	pages := paginate(evidenceIndexFile, 400, 1)
	reached := map[string]bool{"index.html": true}
	for range 6 {
		from := maps.Clone(reached)
		for _, page := range pages {
			for _, link := range page.Links {
				if from[path.Base(page.File)] {
					reached[link.Href] = true
				}
			}
		}
	}
	if links := len(pages[200].Links); len(reached) != len(pages) || links > 16 {
		t.Errorf("six clicks reach %d of %d pages, with %d links on one", len(reached), len(pages), links)
	}
}

func TestTablesHaveARowForEachItem(t *testing.T) {
	site := renderSite(t, Corpus{}, Paper{Audit: cohortAudit(t)}, Paper{Audit: unjudgedAudit("essay")})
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

func TestNoCellStartsAFormula(t *testing.T) {
	var table csvTable
	table.row("=1+1", " \t+1", "\u202e-1", "@x", "＝1", `a "b"; =1`, "1-1")
	if want := `"'=1+1","'+1","'-1","'@x","'＝1","a ""b""; =1","1-1"` + "\n"; table.String() != want {
		t.Errorf("got %s", &table)
	}
}

func TestAddressesAppearOnlyWithABaseURL(t *testing.T) {
	const base = "https://example.org/audits/"
	site := renderAt(t, Site{BaseURL: base}, Corpus{}, Paper{Audit: cohortAudit(t)})
	wantCount(t, site.page(t, cohortPage), map[string]int{
		`link[rel="canonical"][href="` + base + cohortPage + `"]`: 1, `meta[property="og:description"][content*="model): partially supported"]`: 1,
	})
	wantCount(t, site.page(t, notFoundFile), map[string]int{`link, script, a:not([href^="` + base + `"], .skip)`: 0})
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
	wantCount(t, renderOpen(t, audit).page(t, IndexFile), map[string]int{"#synthesis": 0})
	addFinding(audit, "A walk helped.", schemas.DirectionDecrease)
	addFinding(twin, "A walk helped too.", schemas.DirectionDecrease)
	page := renderEvidence(t, bundleOf(audit, twin), Paper{Audit: audit}, Paper{Audit: twin}).page(t, IndexFile)
	wantText(t, page, map[string]string{"#synthesis .note": "Computed", "#F1": "Agreement", "#F2": "raised in 2 of 2 papers"})
}

func TestAStatementThatWasFoundOutweighsASearchThatFoundNone(t *testing.T) {
	audit := cohortAudit(t)
	signal := func(finding schemas.SignalFinding) schemas.Signal {
		return schemas.Signal{Group: schemas.GroupTransparency, Topic: "funding", Finding: finding}
	}
	audit.Record.Methodology.Signals = []schemas.Signal{signal(schemas.FindingNotFound), signal(schemas.FindingStated), signal(schemas.FindingNotFound)}
	if got := summarise(audit, audit.Record).Results.Transparency["funding"]; got != schemas.FindingStated {
		t.Errorf("got %q", got)
	}
}
