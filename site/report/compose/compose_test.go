package compose

import (
	"strings"
	"testing"

	"paperaudit/internal/folder"
	"paperaudit/schemas"
	"paperaudit/site/report"
)

func TestTheDraftReliesOnNoRetractedPaperAndCitesOnlyWhatIsVerified(t *testing.T) {
	paper := func(id string, audit schemas.Audit) report.Paper {
		audit.ID, audit.Record = id, &schemas.Record{
			Provenance:    schemas.Provenance{Analyst: schemas.Analyst{Kind: schemas.AnalystBuiltin}},
			Bibliographic: schemas.Bibliographic{Title: "On " + id},
			Claims: []schemas.Claim{{
				ID: "C1", Role: schemas.RoleThesis, Statement: "Mulch helps " + id, Quote: "Mulch helps " + id, Support: schemas.Support{Rating: schemas.RatingStrong},
			}},
		}
		return report.Paper{Audit: audit}
	}
	audits := report.NewAudits([]report.Paper{
		paper("beans", schemas.Audit{InCatalogue: true, NoticesChecked: "2026-01-02", Notices: []schemas.Notice{{Type: "retraction", Retracts: true, Source: "Crossref"}}}),
		paper("leeks", schemas.Audit{}),
		paper("peas", schemas.Audit{InCatalogue: true, NoticesChecked: "2026-01-02"}),
	}, nil, nil)
	files, err := folder.Create(t.TempDir())
	if err == nil {
		defer func() { _ = files.Close() }()
		_, err = Init(files, audits, Options{})
	}
	if err != nil {
		t.Fatal(err)
	}
	draft, _, _ := report.ReadText(files, report.MarkdownDraft)
	for words, want := range map[string]bool{
		"“On beans” has a notice of retraction": true, "Mulch helps beans": false, "Mulch helps leeks": true, "@leeks": false, "[@peas]": true,
		"says: “Mulch": false, // No quote was verified.
	} {
		if strings.Contains(draft, words) != want {
			t.Errorf("%q should be in the draft: %t\n%s", words, want, draft)
		}
	}
}

func TestTheRouteIsConfidentOnlyWhenTheSignalsAgree(t *testing.T) {
	data := []schemas.Material{{Path: "inputs/raw_materials/a.csv", Type: schemas.MaterialData}}
	audits := []schemas.Material{{Path: "../json/a.json", Type: schemas.MaterialData}}
	for _, c := range []struct {
		intent     schemas.Intent
		materials  []schemas.Material
		mode       schemas.ReportMode
		confidence float64
	}{
		{schemas.Intent{DocType: "white_paper", Audience: "Executives"}, audits, "white_paper", 0.86},
		{schemas.Intent{DocType: "white_paper", Audience: "executives", Thesis: "Our results"}, data, "white_paper", 0.57},
		{schemas.Intent{DocType: "research_paper", Audience: "specialists", Thesis: "An experiment"}, data, "research_paper", 0.89},
		{schemas.Intent{DocType: "research_paper", Audience: "executives"}, data, "hybrid", 0.2},
		{schemas.Intent{DocType: "research_paper", Audience: "specialists", PreferredMode: "white_paper"}, data, "white_paper", 0.95},
	} {
		if route := routeFor(&c.intent, c.materials); route.SelectedMode != c.mode || route.Confidence != c.confidence {
			t.Errorf("%+v gives %+v, want %s at %v", c.intent, route, c.mode, c.confidence)
		}
	}
}

func TestAnAuditsNumberingStaysOutOfTheDraft(t *testing.T) {
	record := &schemas.Record{Claims: []schemas.Claim{{ID: "C1"}, {ID: "C2"}}, Evidence: []schemas.Evidence{{ID: "E1"}}}
	for prose, want := range map[string]string{
		"It is **weak** (C1, E1).":                   "It is weak.",
		"C1 says “C2 fell”. So do C1 and C2.":        "One of the paper's claims says “C2 fell”. So do 2 of the paper's claims.",
		"The result is E1: “it fell”.":               "The result is this: “it fell”.",
		"Vitamin B12 (B12) and complement C3 stayed": "Vitamin B12 (B12) and complement C3 stayed",
		"E1 shows nothing.":                          "",
	} {
		if got := withoutIDs(record, prose); got != want {
			t.Errorf("%q became %q, want %q", prose, got, want)
		}
	}
}

func TestAPersonsTextMakesAClaimByItsMarkOrItsWords(t *testing.T) {
	claim := schemas.LedgerClaim{ID: "C2", Statement: "Walking helps (p < .05)."}
	for text, want := range map[string]bool{
		"It helps [C1, C2].": true, `It helps \claim{C2}`: true, "Walking\nhelps (p \\textless{} .05). [C1]": true, "No marks at all.": true,
		"Something else [C21].": false,
	} {
		if readPersonsText(text).makes(claim) != want {
			t.Errorf("%q: makes should be %t", text, want)
		}
	}
}

func TestTwoChecksBehindOneIssueAreToldApart(t *testing.T) {
	record := &schemas.Record{
		Issues: []schemas.Issue{{ID: "I1", Title: "Two sums are off", Severity: schemas.SeverityModerate, CheckIDs: []string{"V1", "V2"}}},
		VerificationChecks: []schemas.Check{
			{ID: "V1", Status: schemas.Inconsistent, Quote: "1 and 2 make 4", Result: "1 + 2 = 3"},
			{ID: "V2", Status: schemas.Inconsistent, Quote: "2 and 2 make 5", Result: "2 + 2 = 4"},
		},
	}
	audits := report.NewAudits([]report.Paper{{Audit: schemas.Audit{ID: "sums", Record: record}}}, nil, nil)
	w := newWriter(&composer{audits: audits}, nil)
	w.fault(w.faults(false)[0])
	if want := "1 + 2 = 3. A second check: 2 + 2 = 4."; len(w.claims) != 1 || !strings.HasSuffix(w.claims[0].claim.Statement, want) {
		t.Errorf("got %+v, want one claim that ends in %q", w.claims, want)
	}
}
