package audit

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/schemas"
)

const citing = "Lichen broth shortens the common cold by a day [1]."

var (
	retraction = schemas.Notice{Type: "retraction", Retracts: true, Date: "2023-02", Source: "Crossref"}
	correction = schemas.Notice{Type: "correction", Source: "Crossref"}
)

func found(notices ...schemas.Notice) schemas.WorkCheck {
	return schemas.WorkCheck{Printed: "1. Quill A.", Outcome: schemas.LookupMatched, Notices: notices, NoticesChecked: "2030-01-02", SourceIDs: []string{"S1"}}
}

func mergedWith(paper schemas.WorkCheck, references ...schemas.WorkCheck) *schemas.Audit {
	web := &schemas.WebResults{Paper: paper, References: references}
	if len(paper.SourceIDs) > 0 {
		web.Sources = []schemas.ExternalSource{{ID: "S1"}}
	}
	merged := &schemas.Audit{}
	Merge(merged, Parts{Quotes: &schemas.QuoteResults{}, Web: web, Record: &schemas.Record{
		Provenance:      schemas.Provenance{AccessMode: schemas.DocumentOnly},
		Claims:          []schemas.Claim{{ID: "C1", Quote: citing, Support: schemas.Support{Rating: schemas.RatingStrong}}, {ID: "C2", Quote: "cold"}},
		ExternalSources: []schemas.ExternalSource{{ID: "S4"}}, CitationChecks: []schemas.CitationCheck{{ID: "R2"}},
		Assessment: schemas.Assessment{Verdict: schemas.VerdictWellSupported, Scores: schemas.Scores{EvidentialSupport: schemas.Score{Score: 4}}},
	}})
	return merged
}

func mustSay(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("missing %q in %q", phrase, text)
		}
	}
}

func TestARetractionSetsAsideTheVerdictAndOneScoreButNoRating(t *testing.T) {
	merged := mergedWith(found(retraction))
	record := merged.Record
	if record.Assessment.Verdict != schemas.VerdictNotAssessed || record.Assessment.Scores.EvidentialSupport.Score != 0 ||
		record.Claims[0].Support.Rating != schemas.RatingStrong || merged.Notices[0] != retraction || merged.NoticesChecked != "2030-01-02" {
		t.Errorf("got %+v", record)
	}
	mustSay(t, record.ExternalVerificationSummary, "was *well supported* and is now *not assessed*", "was *4 of 5* and is now *not scored*", "dated 2023-02", "See S5.")
}

func TestACorrectionOrACitedRetractionIsShownAndChangesNoJudgement(t *testing.T) {
	record := mergedWith(found(correction), found(), found(retraction)).Record
	if record.Assessment.Verdict != schemas.VerdictWellSupported || record.Assessment.Scores.EvidentialSupport.Score != 4 || record.Provenance.AccessMode != schemas.WebVerified {
		t.Errorf("got %+v", record)
	}
	mustSay(t, record.ExternalVerificationSummary, "correction, undated", "**Cited works that are retracted:** R4.")
	mustSay(t, record.CitationChecks[1].Note, "No notice found in Crossref or OpenAlex on 2030-01-02", "does not show that it says")
	mustSay(t, record.CitationChecks[2].Note, "**This work is retracted.**")
}

func TestOnlyAModelsReadingCorroborates(t *testing.T) {
	exists, read := found(), found()
	exists.Citations = []schemas.Citation{{Sentence: citing, Status: schemas.ExternalNotChecked}}
	read.Citations = []schemas.Citation{{Sentence: citing, Status: schemas.ExternalCorroborated, Model: "tiny", AbstractQuote: "It *did* <b>."}}
	checks := mergedWith(found(), exists, read, schemas.WorkCheck{Outcome: schemas.LookupNotFound}, schemas.WorkCheck{Outcome: schemas.LookupNotChecked}).Record.CitationChecks
	var got []string
	for _, check := range checks[1:] {
		got = append(got, strings.Join(slices.Concat([]string{check.ID, string(check.Status)}, check.ClaimIDs, check.SourceIDs), " "))
	}
	if want := []string{"R3 not_checked C1 S5", "R4 corroborated C1 S5", "R5 not_found", "R6 not_checked"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	mustSay(t, checks[2].Note, `It \*did\* \<b>.`, "The full text was not read")
	mustSay(t, checks[4].Note, "Not checked for retractions")
}

func TestAWebCheckWithoutAnyAnswerVerifiesNothing(t *testing.T) {
	merged := mergedWith(schemas.WorkCheck{Outcome: schemas.LookupNotChecked, Note: "Crossref gave no answer."})
	if merged.Record.Provenance.AccessMode != schemas.DocumentOnly || merged.NoticesChecked != "" {
		t.Errorf("got %+v", merged.Record)
	}
	mustSay(t, merged.Record.Provenance.AccessNotes, "checked nothing. Crossref gave no answer.")
}

func TestAClaimThatRestsOnItsCitationsTakesTheirStatus(t *testing.T) {
	const agrees, differs, unread = schemas.ExternalCorroborated, schemas.ExternalContradicted, schemas.ExternalNotChecked
	read := func(status schemas.ExternalStatus, notices ...schemas.Notice) schemas.WorkCheck {
		work := found(notices...)
		work.Citations = []schemas.Citation{{Sentence: citing, Status: status, Model: "tiny"}}
		return work
	}
	missing := schemas.WorkCheck{Outcome: schemas.LookupNotFound, Citations: []schemas.Citation{{Sentence: citing, Status: unread}}}
	premise := schemas.Claim{Quote: citing, Role: schemas.RolePremise}
	type works = []schemas.WorkCheck
	for name, c := range map[string]struct {
		claim schemas.Claim
		cited works
		want  schemas.ExternalStatus
	}{
		"one work agrees":         {premise, works{read(agrees), read(unread)}, agrees},
		"the works differ":        {premise, works{read(agrees), read(differs)}, schemas.ExternalPartiallyCorroborated},
		"all say otherwise":       {premise, works{read(differs), read(differs)}, differs},
		"another was not read":    {premise, works{read(differs), read(unread)}, ""},
		"none was found":          {premise, works{missing}, schemas.ExternalNotFound},
		"the work is retracted":   {premise, works{read(agrees, retraction)}, ""},
		"background":              {schemas.Claim{Quote: citing, Type: schemas.ClaimBackground, Role: schemas.RoleMain}, works{read(agrees)}, agrees},
		"the thesis":              {schemas.Claim{Quote: citing, Role: schemas.RoleThesis}, works{read(differs)}, ""},
		"it has its own evidence": {schemas.Claim{Quote: citing, EvidenceIDs: []string{"E1"}}, works{read(differs)}, ""},
		"the authors' own voice":  {schemas.Claim{Quote: citing + " We saw no such thing."}, works{read(agrees)}, ""},
		"the analyst has judged":  {schemas.Claim{Quote: citing, ExternalStatus: differs}, works{read(agrees)}, differs},
	} {
		c.claim.ID = "C1"
		record := &schemas.Record{Claims: []schemas.Claim{c.claim}}
		mergeWeb(record, &schemas.WebResults{Paper: found(), References: c.cited, Sources: []schemas.ExternalSource{{ID: "S1"}}})
		explained := strings.Contains(record.ExternalVerificationSummary, "citation checks: C1 ")
		if got := record.Claims[0].ExternalStatus; got != c.want || explained != (got != c.claim.ExternalStatus) {
			t.Errorf("%s: got %q, want %q, in: %s", name, got, c.want, record.ExternalVerificationSummary)
		}
	}
}
