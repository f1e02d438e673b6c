package schemas

// PaperFamily is the broad kind of a paper. Only primary research goes on to evidence extraction.
type PaperFamily string

// The paper families.
const (
	FamilyPrimaryResearch   PaperFamily = "primary_research"
	FamilyEvidenceSynthesis PaperFamily = "evidence_synthesis"
	FamilyMethodological    PaperFamily = "methodological"
	FamilyCaseBased         PaperFamily = "case_based"
	FamilyOpinionOrTheory   PaperFamily = "opinion_or_theory"
	FamilyUnknown           PaperFamily = "unknown"
)

// GenerationMode is what a paper does to get its evidence.
type GenerationMode string

// The generation modes, in the order of the families.
const (
	ModeGeneratesOriginalData       GenerationMode = "generates_original_data"
	ModeSynthesizesExistingEvidence GenerationMode = "synthesizes_existing_evidence"
	ModeProposesMethod              GenerationMode = "proposes_method"
	ModeReportsCases                GenerationMode = "reports_cases"
	ModeArguesOrInterprets          GenerationMode = "argues_or_interprets"
	ModeUnclear                     GenerationMode = "unclear"
)

// StudyDesign is the design behind a scope's results.
type StudyDesign string

// The study designs.
const (
	DesignRCT                   StudyDesign = "rct"
	DesignProspectiveCohort     StudyDesign = "prospective_cohort"
	DesignRetrospectiveCohort   StudyDesign = "retrospective_cohort"
	DesignCaseControl           StudyDesign = "case_control"
	DesignCrossSectional        StudyDesign = "cross_sectional"
	DesignMetaAnalysis          StudyDesign = "meta_analysis"
	DesignSystematicReview      StudyDesign = "systematic_review"
	DesignAnimalExperiment      StudyDesign = "animal_experiment"
	DesignInVitro               StudyDesign = "in_vitro"
	DesignMechanisticExperiment StudyDesign = "mechanistic_experiment"
	DesignDescriptiveMicrobiome StudyDesign = "descriptive_microbiome"
	DesignMethodValidation      StudyDesign = "method_validation"
	DesignUnclear               StudyDesign = "unclear"
)

// StudyRole is a scope's place in its paper.
type StudyRole string

// The study roles.
const (
	StudyMainStudy            StudyRole = "main_study"
	StudySecondaryAnalysis    StudyRole = "secondary_analysis"
	StudySubgroupAnalysis     StudyRole = "subgroup_analysis"
	StudySensitivityAnalysis  StudyRole = "sensitivity_analysis"
	StudyMechanisticSubstudy  StudyRole = "mechanistic_substudy"
	StudyExternalMetaAnalysis StudyRole = "external_meta_analysis"
	StudyMethodValidation     StudyRole = "method_validation"
	StudyUnclear              StudyRole = "unclear"
)

// EvidenceType is the shape of a finding.
type EvidenceType string

// The evidence types.
const (
	EvidenceBetweenGroupResult             EvidenceType = "between_group_result"
	EvidenceWithinGroupChange              EvidenceType = "within_group_change"
	EvidenceDoseResponse                   EvidenceType = "dose_response"
	EvidenceTimeCourse                     EvidenceType = "time_course"
	EvidenceFeasibilityResult              EvidenceType = "feasibility_result"
	EvidenceSpecificityOrSelectivityResult EvidenceType = "specificity_or_selectivity_result"
	EvidenceOther                          EvidenceType = "other"
	EvidenceUnclear                        EvidenceType = "unclear"
)

// EvidenceRole is a finding's place in its paper.
type EvidenceRole string

// The evidence roles.
const (
	AsPrimaryResult     EvidenceRole = "primary_result"
	AsSecondaryResult   EvidenceRole = "secondary_result"
	AsSubgroupResult    EvidenceRole = "subgroup_result"
	AsSensitivityResult EvidenceRole = "sensitivity_result"
	AsMechanisticResult EvidenceRole = "mechanistic_result"
	AsDescriptiveResult EvidenceRole = "descriptive_result"
	AsAdverseEvent      EvidenceRole = "adverse_event"
	AsLimitation        EvidenceRole = "limitation"
	AsMethodDetail      EvidenceRole = "method_detail"
	AsBackgroundContext EvidenceRole = "background_context"
	AsUnclear           EvidenceRole = "unclear"
)

// AssertionType is what a finding asserts.
type AssertionType string

// The assertion types.
const (
	AssertsCausalEffect          AssertionType = "causal_effect"
	AssertsComparativeEffect     AssertionType = "comparative_effect"
	AssertsAssociation           AssertionType = "association"
	AssertsNoAssociation         AssertionType = "no_association"
	AssertsDescriptiveComparison AssertionType = "descriptive_comparison"
	AssertsMechanisticLink       AssertionType = "mechanistic_link"
	AssertsMethodological        AssertionType = "methodological"
	AssertsSafetySignal          AssertionType = "safety_signal"
	AssertsUnclear               AssertionType = "unclear"
)

// Organism is what was studied.
type Organism string

// The organisms.
const (
	OrganismHuman   Organism = "human"
	OrganismAnimal  Organism = "animal"
	OrganismInVitro Organism = "in_vitro"
	OrganismMixed   Organism = "mixed"
	OrganismUnclear Organism = "unclear"
)

// Direction is how the outcome's value differs with the exposure, against its comparator.
type Direction string

// The directions.
const (
	DirectionIncrease      Direction = "increase"
	DirectionDecrease      Direction = "decrease"
	DirectionNoEffect      Direction = "no_effect"
	DirectionMixed         Direction = "mixed"
	DirectionNotApplicable Direction = "not_applicable"
	DirectionUnclear       Direction = "unclear"
)

// ObservationRole is what a quote does for its finding.
type ObservationRole string

// The observation roles.
const (
	ObservationPrimaryFinding      ObservationRole = "primary_finding"
	ObservationQuantitativeSupport ObservationRole = "quantitative_support"
	ObservationContextSupport      ObservationRole = "context_support"
	ObservationLimitationOrCaution ObservationRole = "limitation_or_caution"
)

// ReviewStatus is whether a finding may be relied on.
type ReviewStatus string

// The review statuses.
const (
	ReviewAccepted    ReviewStatus = "accepted"
	ReviewNeedsReview ReviewStatus = "needs_review"
	ReviewRejected    ReviewStatus = "rejected"
)

// UnextractedReason is why some blocks of a packet gave no finding.
type UnextractedReason string

// The reasons.
const (
	UnextractedBackgroundOnly            UnextractedReason = "background_only"
	UnextractedMethodOnly                UnextractedReason = "method_only"
	UnextractedUnsupportedInterpretation UnextractedReason = "unsupported_interpretation"
	UnextractedInsufficientContext       UnextractedReason = "insufficient_context"
	UnextractedDuplicateFindingPattern   UnextractedReason = "duplicate_finding_pattern"
	UnextractedNotScientificFinding      UnextractedReason = "not_scientific_finding"
	UnextractedUnknown                   UnextractedReason = "unknown"
)

// EffectMeasure is the kind of an effect.
type EffectMeasure string

// The effect measures.
const (
	MeasureMeanDifference             EffectMeasure = "mean_difference"
	MeasureStandardisedMeanDifference EffectMeasure = "standardised_mean_difference"
	MeasureRiskDifference             EffectMeasure = "risk_difference"
	MeasureOddsRatio                  EffectMeasure = "odds_ratio"
	MeasureRiskRatio                  EffectMeasure = "risk_ratio"
	MeasureHazardRatio                EffectMeasure = "hazard_ratio"
	MeasureRateRatio                  EffectMeasure = "rate_ratio"
)

// Rank is how much a projection counts.
type Rank string

// The ranks, best first.
const (
	RankA      Rank = "A"
	RankB      Rank = "B"
	RankC      Rank = "C"
	RankD      Rank = "D"
	RankReject Rank = "Reject"
)

// RetrievalUse is what a retrieval system may do with a projection.
type RetrievalUse string

// The retrieval uses.
const (
	RetrievePrimary         RetrievalUse = "primary"
	RetrieveSupporting      RetrievalUse = "supporting"
	RetrieveMechanisticOnly RetrievalUse = "mechanistic_only"
	RetrieveAuditOnly       RetrievalUse = "audit_only"
	RetrieveReject          RetrievalUse = "reject"
)

// Consensus is how far the studies of a group agree.
type Consensus string

// The consensus levels.
const (
	ConsensusStrong       Consensus = "strong"
	ConsensusModerate     Consensus = "moderate"
	ConsensusWeak         Consensus = "weak"
	ConsensusMixed        Consensus = "mixed"
	ConsensusInsufficient Consensus = "insufficient"
)

// RecommendationUse is what advice a group's evidence can carry.
type RecommendationUse string

// The recommendation uses.
const (
	UseDirectlyUsable   RecommendationUse = "directly_usable"
	UseUsableWithCaveat RecommendationUse = "usable_with_caveat"
	UseMechanisticOnly  RecommendationUse = "mechanistic_only"
	UseNotRecommendable RecommendationUse = "not_recommendable"
	UseNeedsReview      RecommendationUse = "needs_review"
)

// IsObservational reports whether the design watches an exposure rather than assigning it.
func (d StudyDesign) IsObservational() bool {
	return d == DesignProspectiveCohort || d == DesignRetrospectiveCohort || d == DesignCaseControl ||
		d == DesignCrossSectional || d == DesignDescriptiveMicrobiome
}

// IsRatio reports whether the measure's null value is 1, and its scale logarithmic.
func (m EffectMeasure) IsRatio() bool {
	return m == MeasureOddsRatio || m == MeasureRiskRatio || m == MeasureHazardRatio || m == MeasureRateRatio
}
