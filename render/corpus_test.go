package render

import (
	"encoding/json"
	"fmt"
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
	wantText(t, site.page(t, IndexFile), map[string]string{"#absent": "scan Could not be read", ".counts": "Papers audited1Claims8"})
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
	var corpus Corpus
	for i := range pageSize {
		corpus.Papers = append(corpus.Papers, summarise(unjudgedAudit(fmt.Sprint("paper-", i))))
	}
	if renderSite(t, corpus)["index-2.html"] != nil {
		t.Error("a list that fits was paged")
	}
	site := renderSite(t, corpus, Paper{Audit: cohortAudit(t)})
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
