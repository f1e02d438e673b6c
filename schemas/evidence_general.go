package schemas

import "encoding/json"

// Bundle is what is derived from canonical evidence, for one paper or for the
// corpus: general_evidence_artifacts.json.
type Bundle struct {
	SchemaVersion Version `json:"schema_version"`
	// BuildID is empty in the bundle of one paper.
	BuildID                OptionalString    `json:"build_id"`
	ExposureRegistry       []Exposure        `json:"exposure_registry"`
	OutcomeRegistry        []Outcome         `json:"outcome_registry"`
	EvidenceProjections    []Projection      `json:"evidence_projections"`
	GeneralEvidence        []GeneralEvidence `json:"general_evidence"`
	GeneralEvidenceSupport []SupportLink     `json:"general_evidence_support"`
	RAGExport              RAGExport         `json:"rag_export"`
}

// Term is what exposures and outcomes have in common.
type Term struct {
	CanonicalName string `json:"canonical_name"`
	DisplayName   string `json:"display_name"`
	// Aliases are the spellings that were met, in that order.
	Aliases    []string       `json:"aliases"`
	Definition OptionalString `json:"definition"`
	Status     string         `json:"status"`
	CreatedBy  string         `json:"created_by"`
	Confidence string         `json:"confidence"`
}

// Exposure is an entry of the exposure registry.
type Exposure struct {
	ExposureID       string         `json:"exposure_id"`
	ExposureType     string         `json:"exposure_type"`
	ParentExposureID OptionalString `json:"parent_exposure_id"`
	Term
}

// Outcome is an entry of the outcome registry.
type Outcome struct {
	OutcomeID       string         `json:"outcome_id"`
	OutcomeType     string         `json:"outcome_type"`
	ParentOutcomeID OptionalString `json:"parent_outcome_id"`
	Term
}

// Question is what a projection or a group is about.
type Question struct {
	ExposureID OptionalString `json:"exposure_id"`
	OutcomeID  OptionalString `json:"outcome_id"`
	Organism   Organism       `json:"organism"`
	// PopulationScope is a projection's own wording, and a group's commonest.
	PopulationScope OptionalString `json:"population_scope"`
	ContextIdentity Contrast       `json:"context_identity"`
	// GroupKey names the question in a way that outlasts builds, whose ids change whenever any paper does.
	GroupKey string `json:"group_key"`
}

// Contrast is what the exposure was set against, and in whom. Unlike contrasts never pool.
type Contrast struct {
	// Comparator is a canonical name; "control" stands for every inactive one.
	Comparator string `json:"comparator,omitempty"`
	// Kind is "within_group" for a change over time, and otherwise empty.
	Kind     string `json:"kind,omitempty"`
	Subgroup string `json:"subgroup,omitempty"`
}

// Projection is one finding as it bears on one outcome.
type Projection struct {
	ProjectionID        string         `json:"projection_id"`
	BuildID             OptionalString `json:"build_id"`
	CanonicalEvidenceID string         `json:"canonical_evidence_id"`
	PaperID             string         `json:"paper_id"`
	StudyID             string         `json:"study_id"`
	Question
	ContextDescriptors  Descriptors   `json:"context_descriptors"`
	EffectDirection     Direction     `json:"effect_direction"`
	Effect              *Effect       `json:"effect,omitempty"`
	EvidenceRoleInPaper EvidenceRole  `json:"evidence_role_in_paper"`
	AssertionType       AssertionType `json:"assertion_type"`
	EvidenceType        EvidenceType  `json:"evidence_type"`
	// EvidenceText is no longer than a short quote, since a bundle goes out whoever's text is withheld.
	EvidenceText     string         `json:"evidence_text"`
	StudyDesign      StudyDesign    `json:"study_design"`
	StudyRoleInPaper OptionalString `json:"study_role_in_paper"`
	SourceQuoteCount int            `json:"source_quote_count"`
	Standing
	CreatedAt string `json:"created_at"`
}

// Descriptors are circumstances that do not keep projections apart.
type Descriptors struct {
	Subgroup          OptionalString `json:"subgroup"`
	Timepoint         OptionalString `json:"timepoint"`
	Duration          OptionalString `json:"duration"`
	Dose              OptionalString `json:"dose"`
	MeasurementMethod OptionalString `json:"measurement_method"`
}

// Standing is how much a projection counts, and why.
type Standing struct {
	EvidenceRank          Rank         `json:"evidence_rank"`
	AggregationWeight     float64      `json:"aggregation_weight"`
	RAGUse                RetrievalUse `json:"rag_use"`
	ProjectionStatus      ReviewStatus `json:"projection_status"`
	RankReason            string       `json:"rank_reason"`
	CausalLanguageAllowed bool         `json:"causal_language_allowed"`
	RequiresCaveat        bool         `json:"requires_caveat"`
}

// GeneralEvidence is what the studies of one question agree on.
type GeneralEvidence struct {
	GeneralEvidenceID string         `json:"general_evidence_id"`
	BuildID           OptionalString `json:"build_id"`
	Question
	QuestionText string `json:"question"`

	DominantDirection Direction `json:"dominant_direction"`
	ConsensusLevel    Consensus `json:"consensus_level"`
	PaperCount        int       `json:"paper_count"`
	// StudyCount is the number of votes.
	StudyCount            int               `json:"study_count"`
	EvidenceCount         int               `json:"evidence_count"`
	PooledEstimate        *PooledEstimate   `json:"pooled_estimate"`
	RecommendationUse     RecommendationUse `json:"recommendation_use"`
	CausalLanguageAllowed bool              `json:"causal_language_allowed"`
	RequiresCaveat        bool              `json:"requires_caveat"`
	Caveats               []string          `json:"caveats"`

	StudyDirectionDistribution    map[Direction]int     `json:"study_direction_distribution"`
	EvidenceDirectionDistribution map[Direction]int     `json:"evidence_direction_distribution"`
	WeightedSupport               map[Direction]float64 `json:"weighted_support"`
	RankDistribution              map[Rank]int          `json:"rank_distribution"`
	StudyDesignDistribution       map[StudyDesign]int   `json:"study_design_distribution"`
	AssertionTypeDistribution     map[AssertionType]int `json:"assertion_type_distribution"`

	SupportingProjectionIDs     []string `json:"supporting_projection_ids"`
	NullProjectionIDs           []string `json:"null_projection_ids"`
	MixedProjectionIDs          []string `json:"mixed_projection_ids"`
	OpposingProjectionIDs       []string `json:"opposing_projection_ids"`
	RepresentativeProjectionIDs []string `json:"representative_projection_ids"`

	ConclusionClaim              string         `json:"conclusion_claim"`
	PlainLanguageConclusion      string         `json:"plain_language_conclusion"`
	EvidenceBalanceSummary       string         `json:"evidence_balance_summary"`
	RecommendationInterpretation OptionalString `json:"recommendation_interpretation"`
	ConclusionGenerationMethod   string         `json:"conclusion_generation_method"`
	ConclusionPromptVersion      OptionalString `json:"conclusion_prompt_version"`
	ConclusionStatus             GroupStatus    `json:"conclusion_status"`
	Status                       GroupStatus    `json:"status"`
	CreatedAt                    string         `json:"created_at"`
}

// Conclusions are those that a model has worded, by a hash of the facts that each was written for: conclusions.json.
type Conclusions struct {
	SchemaVersion Version               `json:"schema_version"`
	Conclusions   map[string]Conclusion `json:"conclusions"`
}

// Conclusion is a model's wording of what a group shows.
type Conclusion struct {
	Model         string `json:"model"`
	Claim         string `json:"claim"`
	PlainLanguage string `json:"plain_language"`
}

// GroupStatus is whether a group, or its conclusion, may be relied on.
type GroupStatus string

// The group statuses.
const (
	GroupActive      GroupStatus = "active"
	GroupNeedsReview GroupStatus = "needs_review"
	GroupRejected    GroupStatus = "rejected"
)

// PooledEstimate is a random-effects mean of one effect from each of three or more papers.
// A ratio and its bounds are on the ratio scale; TauSquared is on the log scale for it.
type PooledEstimate struct {
	// Label says that the estimate is automatic and exploratory. Show it wherever the estimate is shown.
	Label    string         `json:"label"`
	Method   string         `json:"method"`
	Measure  EffectMeasure  `json:"measure"`
	Units    OptionalString `json:"units"`
	Estimate float64        `json:"estimate"`
	// Lower and Upper bound a 95% interval.
	Lower float64 `json:"lower"`
	Upper float64 `json:"upper"`
	// ISquared is in per cent.
	ISquared   float64       `json:"i_squared"`
	TauSquared float64       `json:"tau_squared"`
	Studies    []PooledStudy `json:"studies"`
}

// PooledStudy is one paper's part in a pooled estimate. Its interval is at 95%, whatever the paper's level.
type PooledStudy struct {
	PaperID      string  `json:"paper_id"`
	ProjectionID string  `json:"projection_id"`
	Estimate     float64 `json:"estimate"`
	Lower        float64 `json:"lower"`
	Upper        float64 `json:"upper"`
	// Weight is in per cent.
	Weight float64 `json:"weight"`
}

// SupportLink says how a projection stands to its group.
type SupportLink struct {
	GeneralEvidenceID string `json:"general_evidence_id"`
	ProjectionID      string `json:"projection_id"`
	// SupportRole is "supporting", "null", "opposing", "mixed" or "representative".
	SupportRole string `json:"support_role"`
}

// RAGExport is the hand-off to a retrieval system: rag_export.json.
type RAGExport struct {
	Documents []RAGDocument `json:"documents"`
}

// RAGDocument is a group of general evidence, or a projection.
type RAGDocument struct {
	// DocumentType is "general_evidence" or "evidence_support".
	DocumentType string `json:"document_type"`
	ID           string `json:"id"`
	// Payload is a [GeneralEvidence] or a [Projection].
	Payload json.RawMessage `json:"payload"`
}

// CurrentBuild names the corpus build to read: builds/current.json.
type CurrentBuild struct {
	SchemaVersion Version `json:"schema_version"`
	BuildID       string  `json:"build_id"`
	// Files has the hashes of the build's files, by name.
	Files map[string]string `json:"files"`
	// KeptBuildIDs are earlier builds that were kept on request.
	KeptBuildIDs []string `json:"kept_build_ids"`
}

// EvidenceManifest says which of a paper's evidence files are this program's own: evidence_manifest.json.
type EvidenceManifest struct {
	SchemaVersion Version `json:"schema_version"`
	// Files has, by name, the hashes of the blocks that were read and the files that were written.
	Files map[string]string `json:"files"`
	// Judgements has hashes of the content of the classification, map and findings that the
	// built-in steps wrote. Any other content is someone's work, and is never replaced.
	Judgements map[string]string `json:"judgements"`
}

// ProcessingStatus is one line of processing_status.jsonl.
type ProcessingStatus struct {
	SchemaVersion Version `json:"schema_version"`
	PaperID       string  `json:"paper_id"`
	// Status is "done" or "failed".
	Status           string         `json:"status"`
	Error            OptionalString `json:"error"`
	ErrorDescription string         `json:"error_description,omitempty"`
}

// PaperEvidence is what the evidence stages came to for one paper. It is never stored.
type PaperEvidence struct {
	// Classification is nil when only another producer's findings are at hand.
	Classification *Classification
	// Skipped is set for a paper that is not primary research.
	Skipped *EvidenceSkipped
	Scopes  []Scope
	// Findings are those that passed verification, and Projections their ranks within this paper.
	Findings    []Finding
	Projections []Projection
	// Anchors place each finding's observations in an excerpted paper. They are nil if the findings have changed since the text left.
	Anchors [][]Anchor
	// Foreign is set when someone other than the built-in extractor wrote or edited the findings.
	Foreign bool
}
