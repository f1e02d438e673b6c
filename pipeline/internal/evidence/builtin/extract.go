package builtin

import (
	"context"

	"paperaudit/pipeline/internal/cue"
	"paperaudit/pipeline/internal/prose"
	"paperaudit/pipeline/internal/stance"
	"paperaudit/schemas"
)

type extractor struct{}

// Extract lists the sentences that report a test, for review.
func (extractor) Extract(_ context.Context, _ *schemas.Paper, packets []schemas.Packet) ([]schemas.Findings, error) {
	all := make([]schemas.Findings, len(packets))
	for i, packet := range packets {
		for b := range packet.Blocks {
			block := &packet.Blocks[b]
			for _, sentence := range prose.Sentences(block) {
				if block.SectionType == schemas.SectionResults && stance.ReadStatistics(cue.Split(sentence.Text)).Inferential() {
					all[i].CanonicalEvidence = append(all[i].CanonicalEvidence, schemas.Finding{
						EvidenceType: schemas.EvidenceUnclear, EvidenceRoleInPaper: schemas.AsUnclear, AssertionType: schemas.AssertsUnclear,
						EvidenceText: sentence.Text, Organism: schemas.OrganismUnclear, EffectDirection: schemas.DirectionUnclear,
						Observations:   []schemas.Observation{{SourceBlockID: block.BlockID, SourceQuote: sentence.Text, ObservationRole: schemas.ObservationPrimaryFinding}},
						SourceBlockIDs: []string{block.BlockID}, CanonicalEvidenceStatus: schemas.ReviewNeedsReview,
					})
				}
			}
		}
	}
	return all, nil
}
