package general

import (
	"iter"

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

func isAgreed(g schemas.GeneralEvidence) bool {
	return g.ConsensusLevel != schemas.ConsensusInsufficient && g.ConsensusLevel != schemas.ConsensusMixed &&
		g.Status == schemas.GroupActive && g.ConclusionStatus == schemas.GroupActive
}

// documents are the export: the groups that papers agree on, and then the accepted A and B projections.
func documents(groups []schemas.GeneralEvidence, projections []schemas.Projection) iter.Seq2[schemas.RAGDocument, error] {
	return func(yield func(schemas.RAGDocument, error) bool) {
		for _, g := range groups {
			if isAgreed(g) && !yield(documentOf("general_evidence", g.GeneralEvidenceID, g)) {
				return
			}
		}
		for _, p := range projections {
			if isStrong(p) && p.ProjectionStatus == schemas.ReviewAccepted && !yield(documentOf("evidence_support", p.ProjectionID, p)) {
				return
			}
		}
	}
}

func documentOf[T any](kind, id string, value T) (schemas.RAGDocument, error) {
	payload, err := schemas.Encode(&value)
	return schemas.RAGDocument{DocumentType: kind, ID: id, Payload: payload}, err
}
