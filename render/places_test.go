package render

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/schemas"
)

// queriedAudit has one query, on the second of two like cells in a row on a table's second page, and one sanity test.
func queriedAudit(t *testing.T) *schemas.Audit {
	t.Helper()
	audit := cohortAudit(t)
	rows := [][]string{{"Crop", "Mulch", "Bare"}, {"Beans", "7 (20%)", "8 (30%)"}, {"Leeks", "5 (10%)", "5 (10%)"}}
	text, beans, leeks := schemas.TableText(rows), schemas.TableText(rows[1:2]), schemas.TableText(rows[2:])
	table := addBlock(audit, schemas.Block{
		Text: text, Rows: rows, HeaderRows: 1, Page: 15, Regions: []schemas.Region{{Page: 15}, {Start: strings.Index(text, "Leeks"), Page: 16}},
	})
	at := schemas.Location{Section: "Discussion", Table: "Table 2", Row: "Leeks", Column: "Bare"}
	places := []schemas.Place{{Role: schemas.PlaceSameCause, Quote: beans, Marks: []schemas.Mark{{6, 13}}}}
	places = append(places, schemas.Place{Role: schemas.PlaceSameCause, Quote: beans, Marks: []schemas.Mark{{14, 21}}})
	record := audit.Record
	record.VerificationChecks = []schemas.Check{
		{
			ID: "V1", Status: schemas.NotCheckable, Query: true, Reported: "5 (10%)", Location: at, Quote: leeks, Marks: []schemas.Mark{{14, 21}},
			Working: []schemas.KeyValue{{Label: "base", Value: "20"}}, Places: places,
		},
		{ID: "V2", Status: schemas.Consistent, Sanity: true, Reported: "71 (69 to 73)"},
	}
	record.Issues = []schemas.Issue{{
		ID: "I1", Title: "How so?", Kind: schemas.IssueQuery, Severity: schemas.SeverityMajor, Category: "design",
		Location: at, Quote: leeks, CheckIDs: []string{"V1"}, Places: places,
	}}
	for i := range record.Claims {
		record.Claims[i].IssueIDs = []string{"I1"}
	}
	for id, quoted := range map[string]string{"V1": leeks, "I1": leeks, "V1-1": beans, "I1-1": beans} {
		quoteFrom(audit, id, table, quoted)
	}
	return audit
}

func TestAQueryIsNoIssueAndASanityTestNoPass(t *testing.T) {
	site := renderOpen(t, queriedAudit(t))
	page := site.page(t, cohortPage)
	wantText(t, page, map[string]string{
		"#worst": "No issue was recorded", "#worst .tags": "1 query to the authors · 2 checks: 1 queried, 1 sanity only",
		"#queries #I1 .badge": "Query", "#V1 .working": "base20", "#C1 .facts": "QueriesI1",
	})
	wantCount(t, page, map[string]int{"#issues .item": 0, "#checks .best, #checks .worst": 0})
	if strings.Contains(textOf(page.Find("#map svg")), "Issue I1") {
		t.Error("the map flags a query")
	}
	index := site.page(t, "index.html")
	wantText(t, index, map[string]string{"#matrix tbody tr": "0 raised and 1 query", "#matrix td:last-child": "n/a none recomputed", ".counts": "Issues0"})
	wantText(t, site.page(t, "issues.html"), map[string]string{".results .badge": "Query"})
	for name, want := range map[string]map[string]string{
		"data/papers.csv": {"major_issues": "0", "queries": "1", "consistent_checks": "0", "sanity_only_checks": "1", "query_checks": "1"},
		"data/issues.csv": {"severity": "query", "kind": "query"},
		"data/checks.csv": {"status": "not_checkable", "outcome": "query", "working": "base: 20", "column": "Bare"},
	} {
		rows := site.table(t, name)
		for column, value := range want {
			if got := rows[1][slices.Index(rows[0], column)]; got != value {
				t.Errorf("%s has %s %q, want %q", name, column, got, value)
			}
		}
	}
}

func TestEachPlaceLeadsToItsCellOnItsPage(t *testing.T) {
	site := renderOpen(t, queriedAudit(t))
	wantText(t, site.page(t, cohortPage), map[string]string{
		"#V1 > .quote figcaption": "p. 16, Table 2 row “Leeks”, column “Bare” Quote verified", "#I1 > .quote mark": "5 (10%)",
		`#I1 .places a[href="source.html#I1-1"]`: "p. 15", "#V1 .places dd:first-of-type mark": "7 (20%)8 (30%)",
		"#V1 .places .verified": "Quote verified",
	})
	wantCount(t, site.page(t, cohortSource), map[string]int{
		"#page-16 td:nth-child(3) #V1": 1, "#page-16 td:nth-child(3) #I1": 1, "#page-16 thead th": 3,
		"#page-15 td:nth-child(2) #V1-1": 1, "#page-15 tbody tr": 1,
	})
}

func TestStudyLeadsToItsWordsAndSaysWhatWasNotFound(t *testing.T) {
	audit := cohortAudit(t)
	wantText(t, renderOpen(t, audit).page(t, cohortPage), map[string]string{"#study": "Not read"})

	const sentence = "We gave <b>mulch</b> to half of 90 plots."
	block := addBlock(audit, schemas.Block{Text: sentence})
	anchor := schemas.Anchor{Match: schemas.MatchVerified, Passages: []schemas.Passage{{Block: block, End: len(sentence)}}}
	size := schemas.GroupSize{Stage: schemas.StageRandomised, N: 45, Source: schemas.StudySource{Basis: schemas.BasisInferred}}
	audit.Outline = &schemas.Outline{Anchors: []schemas.Anchor{anchor, anchor}, Study: schemas.Study{
		Design: schemas.Design{Kind: "randomised_trial", Name: "a randomised trial", Source: &schemas.StudySource{Basis: schemas.BasisStated}},
		Arms:   []schemas.Arm{{Name: "<b>mulch</b>", Sizes: []schemas.GroupSize{size}}, {Name: "bare soil"}},
	}}
	site := renderOpen(t, audit)
	page := site.page(t, cohortPage)
	wantText(t, page, map[string]string{
		"#study dd:nth-of-type(2)": "<b>mulch</b> · 45 randomised (inferred)bare soil · size not found", "#study dd:last-child": "Allocation, concealment",
	})
	wantCount(t, page, map[string]int{`#study a[href="source.html#study-1"]`: 2, "#study i": 1})
	wantText(t, site.page(t, cohortSource), map[string]string{"#study-1": sentence})
}
