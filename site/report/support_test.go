package report

import (
	"testing"

	"paperaudit/schemas"
)

const quote = "Walking shortened the time that it took to fall asleep."

func sample() (Paper, *schemas.Bundle) {
	paper := Paper{Audit: schemas.Audit{ID: "p", OwnCheckIDs: []string{"V1"}, Record: &schemas.Record{
		Claims:             []schemas.Claim{{ID: "C1", Statement: quote, Quote: quote, Support: schemas.Support{Rating: schemas.RatingStrong}}},
		VerificationChecks: []schemas.Check{{ID: "V1", Check: "percentage", Scope: schemas.ScopeInternal, Reported: "1 of 2 (60%)", Status: schemas.Inconsistent}},
		Assessment:         schemas.Assessment{Verdict: schemas.VerdictWellSupported},
	}}}
	question := schemas.Question{GroupKey: "walk|sleep"}
	return paper, &schemas.Bundle{
		GeneralEvidence:     []schemas.GeneralEvidence{{Question: question, DominantDirection: schemas.DirectionDecrease, ConsensusLevel: schemas.ConsensusModerate}},
		EvidenceProjections: []schemas.Projection{{Question: question, PaperID: "p"}},
	}
}

func TestASourceAllowsWhatTheAuditFindsToday(t *testing.T) {
	of := func(target schemas.Target, found string) schemas.AuditedSource {
		return schemas.AuditedSource{Kind: schemas.SourceAudit, PaperID: "p", Target: target, Found: found}
	}
	claimTarget := schemas.Target{Kind: schemas.TargetClaim, Text: quote, Quote: quote}
	claim, whole := of(claimTarget, "strong"), of(schemas.Target{Kind: schemas.TargetPaper}, "")
	check := of(schemas.Target{Kind: schemas.TargetCheck, Name: "percentage", Scope: schemas.ScopeInternal, Text: "1 of 2 (60%)"}, "inconsistent")
	group := schemas.AuditedSource{Kind: schemas.SourceGroup, GroupKey: "walk|sleep", Found: "decrease"}
	count := schemas.AuditedSource{Kind: schemas.SourceTally, Tally: TallyAudited, Found: "1"}

	type change func(*Paper, *schemas.Bundle)
	rate := func(rating schemas.Rating) change {
		return func(p *Paper, _ *schemas.Bundle) { p.Record.Claims[0].Support.Rating = rating }
	}
	notice := func(n schemas.Notice) change {
		return func(p *Paper, _ *schemas.Bundle) { p.Notices = []schemas.Notice{n} }
	}
	nothing, retract := func(*Paper, *schemas.Bundle) {}, notice(schemas.Notice{Retracts: true})
	for name, c := range map[string]struct {
		source schemas.AuditedSource
		change change
		want   schemas.SupportLevel
	}{
		"a renumbered claim":       {claim, func(p *Paper, _ *schemas.Bundle) { p.Record.Claims[0].ID = "C9" }, "strong"},
		"a lower rating":           {claim, rate(schemas.RatingAdequate), "moderate"},
		"a fall among weak ones":   {of(claimTarget, "partial"), rate(schemas.RatingWeak), "unsupported"},
		"a rise among weak ones":   {of(claimTarget, "weak"), rate(schemas.RatingPartial), "weak"},
		"a claim that is gone":     {claim, func(p *Paper, _ *schemas.Bundle) { p.Record.Claims = nil }, "unsupported"},
		"a retracted claim":        {claim, retract, "unsupported"},
		"a corrected paper":        {claim, notice(schemas.Notice{Type: "correction"}), "strong"},
		"a concern":                {claim, notice(schemas.Notice{Type: "expression_of_concern"}), "weak"},
		"a whole paper":            {whole, nothing, "moderate"},
		"a whole retracted paper":  {whole, retract, "unsupported"},
		"a retraction reported":    {of(whole.Target, FoundRetracted), retract, "strong"},
		"a retraction made up":     {of(whole.Target, FoundRetracted), nothing, "unsupported"},
		"our own check":            {check, nothing, "strong"},
		"an analyst's check":       {check, func(p *Paper, _ *schemas.Bundle) { p.OwnCheckIDs = nil }, "weak"},
		"a check that now agrees":  {check, func(p *Paper, _ *schemas.Bundle) { p.Record.VerificationChecks[0].Status = schemas.Consistent }, "unsupported"},
		"a group":                  {group, nothing, "moderate"},
		"a group now in conflict":  {group, func(_ *Paper, b *schemas.Bundle) { b.GeneralEvidence[0].ConsensusLevel = schemas.ConsensusMixed }, "unsupported"},
		"a group with a retracted": {group, retract, "unsupported"},
		"a count":                  {count, nothing, "strong"},
		"a count that moved":       {count, func(p *Paper, _ *schemas.Bundle) { p.Record = nil }, "unsupported"},
	} {
		paper, evidence := sample()
		c.change(&paper, evidence)
		if got, reason, _ := NewAudits([]Paper{paper}, nil, evidence).Allowed(schemas.LedgerClaim{AuditedSources: []schemas.AuditedSource{c.source}}); got != c.want {
			t.Errorf("%s allows %s (%s), want %s", name, got, reason, c.want)
		}
	}
}

func TestVotesAreNotedFromTheCounts(t *testing.T) {
	for want, counts := range map[string]map[schemas.Direction]int{
		"1 of 3 found an increase; 2 of 3 found no difference": {schemas.DirectionNoEffect: 2, schemas.DirectionIncrease: 1},
		"No study reports a result":                            nil,
	} {
		group := schemas.GeneralEvidence{StudyCount: 3, StudyDirectionDistribution: counts, EvidenceBalanceSummary: "Other words."}
		if got := GroupFinding(&group, GroupVotes); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
