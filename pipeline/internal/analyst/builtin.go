package analyst

import (
	"cmp"
	"context"

	"paperaudit/schemas"
)

// Builtin is the rule-based analyst.
type Builtin struct {
	// Version is the program's, and goes into each record.
	Version string
}

const notJudged = "The built-in analyst has no rule that could judge this."

// Analyse implements [Analyst].
func (b Builtin) Analyse(_ context.Context, paper *schemas.Paper, checks []schemas.Check) (*schemas.Record, error) {
	header := paper.Metadata
	record := &schemas.Record{
		SchemaVersion: schemas.RecordVersion,
		ID:            paper.PaperID,
		Provenance: schemas.Provenance{
			Analyst:     schemas.Analyst{Kind: schemas.AnalystBuiltin, Name: "paperaudit", Version: b.Version},
			AccessMode:  schemas.DocumentOnly,
			AccessNotes: "Only the paper's text was read. Figures and supplements were not.",
		},
		Bibliographic: schemas.Bibliographic{
			Title: cmp.Or(header.Title, paper.PaperID), Authors: header.Authors, Year: header.Year,
			Venue: header.Journal, DOI: header.DOI, Pages: paper.Source.Pages, Licence: header.Licence,
		},
		Summary:            schemas.Summary{Abstract: literal(header.Abstract)},
		VerificationChecks: checks,
	}
	addArgument(record, paper)
	addCheckIssues(record)
	unscored := schemas.Score{Rationale: notJudged}
	record.Assessment = schemas.Assessment{
		Scores: schemas.Scores{
			ConceptualClarity: unscored, LogicalCoherence: unscored, EvidentialSupport: unscored,
			MethodologicalRigor: unscored, Transparency: unscored, Proportionality: unscored,
		},
		Verdict:          schemas.VerdictNotAssessed,
		VerdictRationale: "The built-in analyst finds claims and recomputes statistics, but does not judge whether the evidence bears the claims out.",
	}
	return record, nil
}
