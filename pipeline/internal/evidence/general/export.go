package general

import (
	"paperaudit/schemas"
)

func supportLinks(g schemas.GeneralEvidence) (links []schemas.SupportLink) {
	for _, list := range []struct {
		role string
		ids  []string
	}{
		{"supporting", g.SupportingProjectionIDs}, {"null", g.NullProjectionIDs}, {"opposing", g.OpposingProjectionIDs},
		{"mixed", g.MixedProjectionIDs}, {"representative", g.RepresentativeProjectionIDs},
	} {
		for _, id := range list.ids {
			links = append(links, schemas.SupportLink{GeneralEvidenceID: g.GeneralEvidenceID, ProjectionID: id, SupportRole: list.role})
		}
	}
	return links
}

// export lists the groups that papers agree on, and then the accepted A and B projections.
func export(bundle *schemas.Bundle) (exported schemas.RAGExport, err error) {
	for i, g := range bundle.GeneralEvidence {
		agreed := g.ConsensusLevel != schemas.ConsensusInsufficient && g.ConsensusLevel != schemas.ConsensusMixed
		if agreed && g.Status == schemas.GroupActive && g.ConclusionStatus == schemas.GroupActive {
			if err := addDocument(&exported, "general_evidence", g.GeneralEvidenceID, &bundle.GeneralEvidence[i]); err != nil {
				return exported, err
			}
		}
	}
	for i, p := range bundle.EvidenceProjections {
		if isStrong(p) && p.ProjectionStatus == schemas.ReviewAccepted {
			if err := addDocument(&exported, "evidence_support", p.ProjectionID, &bundle.EvidenceProjections[i]); err != nil {
				return exported, err
			}
		}
	}
	return exported, nil
}

func addDocument[T any](to *schemas.RAGExport, kind, id string, value *T) error {
	payload, err := schemas.Encode(value)
	to.Documents = append(to.Documents, schemas.RAGDocument{DocumentType: kind, ID: id, Payload: payload})
	return err
}
