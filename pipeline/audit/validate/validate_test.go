package validate

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"testing"

	"paperaudit/schemas"
)

var (
	hashThen = strings.Repeat("a", 64)
	hashNow  = strings.Repeat("b", 64)
)

// fixture is a valid record of a fictional paper, for a test to spoil.
type fixture struct {
	Input
	*schemas.Record
}

func newFixture() fixture {
	score := schemas.Score{Score: 3, Rationale: "Fair."}
	claim := func(id string, role schemas.ClaimRole, page schemas.OptionalInt, quote string) schemas.Claim {
		return schemas.Claim{
			ID: id, Statement: quote, Type: schemas.ClaimEmpiricalCausal, Role: role, Location: schemas.Location{Page: page}, Quote: quote,
			EvidenceIDs: []string{"E1"}, Support: schemas.Support{Rating: schemas.RatingAdequate, Rationale: "Tested."},
		}
	}
	record := &schemas.Record{
		SchemaVersion: 1, ID: "mulch",
		Provenance: schemas.Provenance{
			Analyst: schemas.Analyst{Kind: schemas.AnalystModel, Name: "test"}, AccessMode: schemas.DocumentOnly, SourceSHA256: hashThen, TextSHA256: hashThen,
		},
		Bibliographic: schemas.Bibliographic{Title: "Mulch"},
		Evidence:      []schemas.Evidence{{ID: "E1", Kind: "statistic", Description: "The test."}},
		Claims: []schemas.Claim{
			claim("C1", schemas.RoleThesis, 1, "Mulch saves work in the garden."),
			claim("C2", schemas.RoleMain, 2, "Weeding took less time in the mulched plots, p < .05."),
		},
		Relations: []schemas.Relation{relation("C2", "C1", schemas.RelationSupports)},
		Issues:    []schemas.Issue{{ID: "I1", Title: "Small", Description: "Few plots.", Severity: schemas.SeverityMinor, Category: "design"}},
		Assessment: schemas.Assessment{Verdict: schemas.VerdictMostlySupported, VerdictRationale: "It holds.", Scores: schemas.Scores{
			ConceptualClarity: score, LogicalCoherence: score, EvidentialSupport: score, MethodologicalRigor: score, Transparency: score, Proportionality: score,
		}},
	}
	paper := &schemas.Paper{Source: schemas.Source{Pages: 3}, Blocks: []schemas.Block{
		{Page: 1, Text: record.Claims[0].Quote},
		{Page: 2, Text: record.Claims[1].Quote, Regions: []schemas.Region{{Page: 2}, {Start: 13, Page: 3}}},
	}}
	return fixture{Input{PaperID: "mulch", File: "json/mulch.json", Paper: paper, SourceSHA256: hashThen, TextSHA256: hashThen}, record}
}

func relation(from, to string, kind schemas.RelationType) schemas.Relation {
	return schemas.Relation{From: from, To: to, Type: kind, Strength: schemas.StrengthStrong}
}

func (f fixture) validate(t *testing.T) Result {
	t.Helper()
	var err error
	if f.Data, err = schemas.Encode(f.Record); err != nil {
		t.Fatal(err)
	}
	return Record(f.Input)
}

func checked(check schemas.Check) func(*fixture) {
	check.ID, check.Check, check.Scope, check.Reported = "V1", "p_value", schemas.ScopeInternal, "p < .05"
	check.Status = cmp.Or(check.Status, schemas.Consistent)
	return func(f *fixture) { f.VerificationChecks = []schemas.Check{check} }
}

func placed(quote string, marks ...schemas.Mark) func(*fixture) {
	return func(f *fixture) {
		f.Issues[0].Places = []schemas.Place{{Role: schemas.PlaceInput, Quote: quote, Marks: marks}}
	}
}

var ruleCases = []struct {
	name  string
	spoil func(*fixture)
	// want is the rule and the pointer of the only diagnostic, or "" for a near miss.
	want string
}{
	{"as it is", func(*fixture) {}, ""},
	{"other id", func(f *fixture) { f.ID = "straw" }, "id_mismatch /id"},
	{"id twice", func(f *fixture) { f.Evidence = append(f.Evidence, f.Evidence[0]) }, "duplicate_id /evidence/1/id"},
	{"unknown evidence", func(f *fixture) { f.Claims[1].EvidenceIDs = []string{"E1", "E2"} }, "unknown_reference /claims/1/evidence_ids/1"},
	{"unknown data source", func(f *fixture) { f.Evidence[0].DataSourceIDs = []string{"D1"} }, "unknown_reference /evidence/0/data_source_ids/0"},
	{"unknown check", func(f *fixture) { f.Issues[0].CheckIDs = []string{"V1"} }, "unknown_reference /issues/0/check_ids/0"},
	{"unknown fragile claim", func(f *fixture) { f.Assessment.FragileClaimIDs = []string{"C3"} }, "unknown_reference /assessment/fragile_claim_ids/0"},
	{"unknown concept", func(f *fixture) { f.Relations = append(f.Relations, relation("K1", "C1", schemas.RelationDefines)) }, "unknown_reference /relations/1/from"},
	{"stale hints", func(f *fixture) {
		f.Claims[0].Location.BlockID, f.Evidence[0].CanonicalEvidenceIDs = "gone", []string{"gone"}
	}, ""},
	{"loop", func(f *fixture) { f.Relations = append(f.Relations, relation("C1", "C1", schemas.RelationSupports)) }, "self_relation /relations/1"},
	{"no thesis", func(f *fixture) { f.Claims[0].Role = schemas.RoleMain }, "no_thesis /claims"},
	{"no thesis and no verdict", func(f *fixture) {
		f.Claims[0].Role, f.Assessment.Verdict = schemas.RoleMain, schemas.VerdictNotAssessed
	}, ""},
	{"rated without evidence", func(f *fixture) { f.Claims[1].EvidenceIDs = nil }, "missing_evidence /claims/1/evidence_ids"},
	{"theory without evidence", func(f *fixture) { f.Claims[1].EvidenceIDs, f.Claims[1].Type = nil, schemas.ClaimTheoretical }, ""},
	{"external status", func(f *fixture) { f.Claims[0].ExternalStatus = schemas.ExternalCorroborated }, "external_in_document_only /claims/0/external_status"},
	{"external status not checked", func(f *fixture) { f.Claims[0].ExternalStatus = schemas.ExternalNotChecked }, ""},
	{"external status on the web", func(f *fixture) {
		f.Claims[0].ExternalStatus, f.Provenance.AccessMode = schemas.ExternalCorroborated, schemas.WebVerified
	}, ""},
	{"query that is an error", checked(schemas.Check{Status: schemas.Inconsistent, Query: true}), "outcome_mismatch /verification_checks/0/query"},
	{"query", checked(schemas.Check{Status: schemas.NotCheckable, Query: true}), ""},
	{"sanity test that did not run", checked(schemas.Check{Status: schemas.NotCheckable, Sanity: true}), "outcome_mismatch /verification_checks/0/sanity"},
	{"sanity test", checked(schemas.Check{Sanity: true}), ""},
	{"mark past the quote", checked(schemas.Check{Quote: "p < .05", Marks: []schemas.Mark{{4, 8}}}), "mark_outside_quote /verification_checks/0/marks/0"},
	{"mark to the quote's end", checked(schemas.Check{Quote: "p < .05", Marks: []schemas.Mark{{4, 7}}}), ""},
	{"mark of a withheld quote", checked(schemas.Check{Marks: []schemas.Mark{{4, 7}}}), ""},
	{"mark that runs backwards", placed("p < .05", schemas.Mark{4, 2}), "mark_outside_quote /issues/0/places/0/marks/0"},
	{"place that is not in the paper", placed("p < .01"), "quote_not_found /issues/0/places/0/quote"},
	{"place", placed("p < .05"), ""},
	{"kind verdict beside a query", func(f *fixture) {
		f.Issues[0].Severity, f.Issues[0].Kind = schemas.SeverityCritical, schemas.IssueQuery
	}, ""},
	{"page past the end", func(f *fixture) { f.Issues[0].Location.Page = 4 }, "page_beyond_paper /issues/0/location/page"},
	{"last page", func(f *fixture) { f.Issues[0].Location.Page = 3 }, ""},
	{"operator turned", func(f *fixture) { f.Claims[1].Quote = strings.Replace(f.Claims[1].Quote, "<", ">", 1) }, "quote_not_found /claims/1/quote"},
	{"word changed", func(f *fixture) { f.Claims[1].Quote = strings.Replace(f.Claims[1].Quote, "plots", "beds", 1) }, "quote_approximate /claims/1/quote"},
	{"other page", func(f *fixture) { f.Claims[0].Location.Page = 2 }, "quote_wrong_page /claims/0/location/page"},
	{"page where the quote ends", func(f *fixture) { f.Claims[1].Location.Page = 3 }, ""},
	{"same file read anew", func(f *fixture) { f.Paper.Blocks[0].Text, f.TextSHA256 = "Garbled.", hashNow }, "quote_lost /claims/0/quote"},
	{"no text", func(f *fixture) { f.Paper = nil }, "quote_unchecked /claims/0/quote"},
	{"year with a digit too many", func(f *fixture) { f.Bibliographic.Year = 20200 }, "impossible_detail /bibliographic/year"},
	{"year of two digits", func(f *fixture) { f.Bibliographic.Year = 20 }, "impossible_detail /bibliographic/year"},
	{"words for a DOI", func(f *fixture) { f.Bibliographic.DOI = "not a doi" }, "impossible_detail /bibliographic/doi"},
	{"address for a DOI", func(f *fixture) { f.Bibliographic.DOI = "https://example.org/10.5555/a" }, "impossible_detail /bibliographic/doi"},
	{"DOI with its resolver", func(f *fixture) { f.Bibliographic.DOI, f.Bibliographic.Year = "https://doi.org/10.5555/a<1>", 1908 }, ""},
	{"new file", func(f *fixture) { f.SourceSHA256 = hashNow }, "source_changed /provenance/source_sha256"},
	{"circle", func(f *fixture) { f.Relations = append(f.Relations, relation("C1", "C2", schemas.RelationSupports)) }, "circular_support /relations/1"},
	{"thesis explains its support", func(f *fixture) { f.Relations = append(f.Relations, relation("C1", "C2", schemas.RelationExplains)) }, ""},
	{"main claim adrift", func(f *fixture) { f.Relations = nil }, "unconnected_claim /claims/1"},
	{"premise adrift", func(f *fixture) { f.Relations, f.Claims[1].Role = nil, schemas.RolePremise }, ""},
	{"issue lists claim", func(f *fixture) { f.Issues[0].ClaimIDs = []string{"C1"} }, "one_way_link /issues/0/claim_ids/0"},
	{"claim lists issue", func(f *fixture) { f.Claims[0].IssueIDs = []string{"I1"} }, "one_way_link /claims/0/issue_ids/0"},
	{"both list each other", func(f *fixture) { f.Claims[0].IssueIDs, f.Issues[0].ClaimIDs = []string{"I1"}, []string{"C1"} }, ""},
	{"harsh verdict", func(f *fixture) { f.Assessment.Verdict = schemas.VerdictUnsupported }, "verdict_mismatch /assessment/verdict"},
	{"kind verdict", func(f *fixture) { f.Issues[0].Severity = schemas.SeverityCritical }, "verdict_mismatch /assessment/verdict"},
	{"harsh verdict with grounds", func(f *fixture) {
		f.Assessment.Verdict, f.Issues[0].Severity = schemas.VerdictUnsupported, schemas.SeverityCritical
	}, ""},
}

func TestRules(t *testing.T) {
	fired := map[string]bool{}
	for _, c := range ruleCases {
		f := newFixture()
		c.spoil(&f)
		var got []string
		for _, d := range f.validate(t).Diagnostics {
			got, fired[d.Rule] = append(got, d.Rule+" "+d.Pointer), true
			if d.Line < 2 || d.Column < 1 || d.Remedy == "" || d.File != f.File {
				t.Errorf("%s: incomplete diagnostic %+v", c.name, d)
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	for _, rule := range recordRules {
		if !fired[rule.ID] {
			t.Errorf("no case fires %s", rule.ID)
		}
	}
}

func TestSchemaErrorsDoNotHideTheOthers(t *testing.T) {
	f := newFixture()
	f.Claims[0].Quote, f.Claims[1].EvidenceIDs = "Compost cures everything.", []string{"E9"}
	data, _ := schemas.Encode(f.Record)
	f.Data = bytes.Replace(data, []byte(`"score": 3`), []byte(`"score": "good"`), 1)
	var got []string
	for _, d := range Record(f.Input).Diagnostics {
		got = append(got, d.Rule)
	}
	if want := []string{"quote_not_found", "unknown_reference", "schema"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestRuleThatCouldNotRunHasNotPassed(t *testing.T) {
	f := newFixture()
	f.Paper = nil
	if rules := f.validate(t).Rules; !slices.Contains(rules, NotRun("quote_not_found", "the paper's text is not at hand")) {
		t.Errorf("got %v", rules)
	}
	f.Data = []byte("{")
	for _, outcome := range Record(f.Input).Rules {
		if outcome.Status == schemas.RulePassed {
			t.Errorf("%s passed on a file that is not JSON", outcome.Rule)
		}
	}
}

func TestCorpusCitesOnlyWhatExists(t *testing.T) {
	synthesis := []byte(`{"schema_version": 1, "analyst": {"kind": "model", "name": "test"}, "summary": "They agree.", "findings": [
		{"id": "F1", "kind": "agreement", "title": "Mulch", "description": "It helps.",
		 "papers": [{"paper_id": "mulch", "claim_ids": ["C1", "C2"]}, {"paper_id": "straw"}]}]}`)
	corpus, problems, _ := Corpus("c.json", synthesis, map[string]Cited{"mulch": {ClaimIDs: []string{"C1", "C2"}}, "straw": {}})
	if corpus == nil || problems != nil {
		t.Errorf("a sound synthesis gives %v", problems)
	}
	corpus, problems, outcome := Corpus("c.json", synthesis, map[string]Cited{"mulch": {ClaimIDs: []string{"C1"}}})
	if corpus != nil || outcome.Status != schemas.RuleFailed || len(problems) != 2 ||
		problems[0].Pointer != "/findings/0/papers/0/claim_ids/1" || problems[1].Pointer != "/findings/0/papers/1/paper_id" {
		t.Errorf("got %+v", problems)
	}
}

func TestPlainShapesAreRead(t *testing.T) {
	f := newFixture()
	f.VerificationChecks = []schemas.Check{{ID: "V1", Check: "p_value", Scope: schemas.ScopeInternal, Reported: "p < .05", Status: schemas.Consistent}}
	data, _ := schemas.Encode(f.Record)
	for _, inputs := range []string{`"t = 2.5"`, `["t = 2.5"]`, `{"t": 2.5}`, `[{"label": "t", "value": 2.5}]`} {
		f.Data = []byte(strings.NewReplacer(`"inputs": []`, `"inputs": `+inputs, `"recomputed": null`, `"recomputed": "p = .02"`,
			`"score": 3`, `"score": 3.0`, `"pages": null`, `"pages": "12-19"`).Replace(string(data)))
		record, err := DecodeRecord(f.Data)
		if problems := Record(f.Input).Diagnostics; err != nil || problems != nil {
			t.Fatalf("%s: %v, %v", inputs, err, problems)
		}
		if got := record.VerificationChecks[0].Inputs; !strings.HasSuffix(got[0].Value, "2.5") || got[1].Value != "p = .02" || record.RubricScore().Value != 3 {
			t.Errorf("%s: read as %+v", inputs, record)
		}
	}
}
