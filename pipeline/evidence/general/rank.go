package general

import (
	"slices"

	"paperaudit/schemas"
)

var (
	weights = map[schemas.Rank]float64{schemas.RankA: 1, schemas.RankB: 0.6, schemas.RankC: 0.25}

	contextRoles     = []schemas.EvidenceRole{schemas.AsMethodDetail, schemas.AsBackgroundContext, schemas.AsLimitation}
	mechanisticRoles = []schemas.EvidenceRole{schemas.AsMechanisticResult, schemas.AsDescriptiveResult}
	strongDesigns    = []schemas.StudyDesign{schemas.DesignRCT, schemas.DesignMetaAnalysis, schemas.DesignSystematicReview, schemas.DesignProspectiveCohort}
)

// rank takes the first case that applies.
func rank(p schemas.Projection, f schemas.Finding, roleAssumed bool) schemas.Standing {
	standing := func(rank schemas.Rank, use schemas.RetrievalUse, status schemas.ReviewStatus, reason string) schemas.Standing {
		if status == schemas.ReviewAccepted && f.CanonicalEvidenceStatus == schemas.ReviewNeedsReview {
			status = schemas.ReviewNeedsReview
		}
		return schemas.Standing{EvidenceRank: rank, AggregationWeight: weights[rank], RAGUse: use, ProjectionStatus: status, RankReason: reason, RequiresCaveat: true}
	}
	if reason := whyRejected(p, f); reason != "" {
		return standing(schemas.RankReject, schemas.RetrieveReject, schemas.ReviewRejected, reason)
	}
	supporting := func(reason string) schemas.Standing {
		return standing(schemas.RankB, schemas.RetrieveSupporting, schemas.ReviewAccepted, reason)
	}
	switch {
	case slices.Contains(contextRoles, p.EvidenceRoleInPaper) || p.AssertionType == schemas.AssertsMethodological:
		return standing(schemas.RankD, schemas.RetrieveAuditOnly, schemas.ReviewAccepted, "It gives method, background or a limitation, not a result.")
	case p.Organism == schemas.OrganismAnimal || p.Organism == schemas.OrganismInVitro:
		return standing(schemas.RankC, schemas.RetrieveMechanisticOnly, schemas.ReviewAccepted, "It is from animals or cells.")
	case slices.Contains(mechanisticRoles, p.EvidenceRoleInPaper) || p.AssertionType == schemas.AssertsMechanisticLink:
		return standing(schemas.RankC, schemas.RetrieveMechanisticOnly, schemas.ReviewAccepted, "It is a mechanistic or descriptive result.")
	case f.CanonicalEvidenceStatus == schemas.ReviewNeedsReview:
		return standing(schemas.RankC, schemas.RetrieveSupporting, schemas.ReviewNeedsReview, "Its reading is uncertain, and needs review.")
	case p.Organism != schemas.OrganismHuman:
		return standing(schemas.RankC, schemas.RetrieveSupporting, schemas.ReviewNeedsReview, "It is not clear that it is from people.")
	case p.EvidenceRoleInPaper != schemas.AsPrimaryResult:
		return supporting("It is from people, but is not the paper's primary result.")
	case roleAssumed:
		return supporting("It is from people, but its role in the paper was not given.")
	case !slices.Contains(strongDesigns, p.StudyDesign):
		return supporting("It is a primary result in people, from a design other than a randomised trial, a prospective cohort or a synthesis.")
	case f.Comparator == "" && f.QuantitativeData.Summary == "" && len(f.QuantitativeData.Values) == 0:
		return supporting("It is a primary result in people, with neither a comparator nor numbers.")
	}
	top := standing(schemas.RankA, schemas.RetrievePrimary, schemas.ReviewAccepted, "It is a primary result in people, from a strong design, with a comparator or numbers.")
	// A change within one arm is not what was randomised.
	isExperimental := !p.StudyDesign.IsObservational() && p.ContextIdentity.Kind != withinGroup
	top.CausalLanguageAllowed = isExperimental && (p.AssertionType == schemas.AssertsCausalEffect || p.AssertionType == schemas.AssertsComparativeEffect)
	top.RequiresCaveat = !isExperimental || isAssociation(p)
	return top
}

func whyRejected(p schemas.Projection, f schemas.Finding) string {
	switch {
	case f.CanonicalEvidenceStatus == schemas.ReviewRejected:
		return "The finding was rejected."
	case len(f.Observations) == 0 && len(f.SourceBlockIDs) == 0:
		return "It cites nothing in the paper."
	case p.ExposureID == "":
		return "It names no exposure."
	case p.OutcomeID == "":
		return "It names no outcome."
	case p.EffectDirection == schemas.DirectionUnclear || p.EffectDirection == schemas.DirectionNotApplicable:
		return "It has no direction."
	}
	return ""
}

func isAssociation(p schemas.Projection) bool {
	return p.AssertionType == schemas.AssertsAssociation || p.AssertionType == schemas.AssertsNoAssociation
}

func isStrong(p schemas.Projection) bool {
	return p.EvidenceRank == schemas.RankA || p.EvidenceRank == schemas.RankB
}
