package report

import (
	"context"
	"slices"

	"paperaudit/pipeline"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// Audits is what a workspace knows today, with corrections applied.
type Audits struct {
	// Papers are in the order of their ids.
	Papers []Paper
	// Synthesis and Evidence are nil when there is none, or it has errors.
	Synthesis *schemas.Corpus
	Evidence  *schemas.Bundle
	// Tallies are the counts over all papers, by name. One that is absent is zero.
	Tallies map[string]int

	papers      map[string]*Paper
	groups      map[string]*schemas.GeneralEvidence
	groupPapers map[string][]string
}

// Paper is an audit without the paper's text. Its source file has its public name, since the report goes out.
type Paper struct {
	schemas.Audit
	// Place is where that file really is.
	Place string
	// Read is set when this program has read the paper itself, though perhaps only its excerpts are left.
	Read bool
	// Open is set if the paper's own licence lets anyone publish it whole.
	Open bool
	// PartlyRead is set when some pages hold only pictures.
	PartlyRead bool
}

// ReadAudits brings validation up to date, and reads every audit. It takes only what may be shown of a
// withheld paper, so a report says the same with or without the full texts, and never discloses one.
func ReadAudits(ctx context.Context, ws *pipeline.Workspace) (*Audits, error) {
	papers, err := pipeline.EachAudit(ctx, ws, pipeline.AuditStage[Paper]{
		Name: "report", Withholds: func(string, *schemas.Paper) bool { return true },
		Run: func(_ context.Context, audit *schemas.Audit) (Paper, error) { return paperOf(*audit), nil },
	})
	if err != nil {
		return nil, err
	}
	validation, err := ws.Validate(ctx)
	if err != nil {
		return nil, err
	}
	evidence, err := ws.CorpusEvidence()
	return NewAudits(papers, validation.Corpus, evidence), err
}

func paperOf(audit schemas.Audit) Paper {
	paper := Paper{Read: audit.Paper != nil, Place: audit.SourceFile}
	if paper.Read {
		paper.PartlyRead = len(audit.Paper.Source.UnreadPages) > 0 || audit.Paper.Source.AbstractOnly
		paper.Open = audit.Paper.IsOpen()
	}
	audit.Paper, audit.Pictures, audit.Evidence, audit.Diagnostics, audit.Rules = nil, nil, nil, nil, nil
	audit.Outline, audit.SourceFile = nil, intake.PublicName(audit.ID, audit.SourceFile)
	paper.Audit = audit
	return paper
}

// NewAudits indexes and counts what it is given.
func NewAudits(papers []Paper, synthesis *schemas.Corpus, evidence *schemas.Bundle) *Audits {
	a := &Audits{
		Papers: papers, Synthesis: synthesis, Evidence: evidence, Tallies: tally(papers),
		papers: map[string]*Paper{}, groups: map[string]*schemas.GeneralEvidence{}, groupPapers: map[string][]string{},
	}
	for i := range papers {
		a.papers[papers[i].ID] = &papers[i]
	}
	if evidence == nil {
		return a
	}
	for i, group := range evidence.GeneralEvidence {
		a.groups[group.GroupKey] = &evidence.GeneralEvidence[i]
		if a.Tallies[TallyQuestions]++; group.PaperCount > 1 {
			a.Tallies[TallySharedQuestions]++
		}
	}
	for _, p := range evidence.EvidenceProjections {
		if ids := a.groupPapers[p.GroupKey]; p.EvidenceRank != schemas.RankReject && !slices.Contains(ids, p.PaperID) {
			a.groupPapers[p.GroupKey] = append(ids, p.PaperID)
		}
	}
	return a
}

// Paper returns the paper with the id, or nil.
func (a *Audits) Paper(id string) *Paper { return a.papers[id] }

// Group returns the group of general evidence with the key, or nil, and the ids of its papers.
func (a *Audits) Group(key string) (group *schemas.GeneralEvidence, paperIDs []string) {
	return a.groups[key], a.groupPapers[key]
}

// Verification says how the paper is known to exist, or is empty.
func (p *Paper) Verification() string {
	switch {
	case p.SourceFile != "":
		return "The paper is at hand: " + p.SourceFile
	case p.InCatalogue:
		return "webcheck found it in a catalogue on " + p.NoticesChecked
	default:
		return ""
	}
}

// UnderConcern reports whether the journal has published an expression of concern.
func (p *Paper) UnderConcern() bool {
	return slices.ContainsFunc(p.Notices, func(n schemas.Notice) bool { return n.Type == "expression_of_concern" })
}

// Claim returns the record's claim with the id, which must be there.
func (p *Paper) Claim(id string) schemas.Claim {
	return p.Record.Claims[slices.IndexFunc(p.Record.Claims, func(c schemas.Claim) bool { return c.ID == id })]
}

// Issue returns the record's issue with the id, which must be there.
func (p *Paper) Issue(id string) schemas.Issue {
	return p.Record.Issues[slices.IndexFunc(p.Record.Issues, func(i schemas.Issue) bool { return i.ID == id })]
}

// Check returns the record's check with the id, which must be there.
func (p *Paper) Check(id string) schemas.Check {
	return p.Record.VerificationChecks[slices.IndexFunc(p.Record.VerificationChecks, func(c schemas.Check) bool { return c.ID == id })]
}
