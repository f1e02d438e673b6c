package schemas

// BlockSet is some of a paper's blocks: paper.classifier_input.json and trimmed.json.
type BlockSet struct {
	Metadata Metadata `json:"metadata"`
	Blocks   []Block  `json:"blocks"`
}

// Classification says what kind of paper this is: paper.classification.json.
type Classification struct {
	SchemaVersion          Version        `json:"schema_version"`
	PaperFamily            PaperFamily    `json:"paper_family"`
	EvidenceGenerationMode GenerationMode `json:"evidence_generation_mode"`
	// PaperType is a snake_case name such as "randomized_controlled_trial".
	PaperType              string `json:"paper_type"`
	HasOriginalExperiments bool   `json:"has_original_experiments"`
	HasSystematicSearch    bool   `json:"has_systematic_search"`
	HasMetaAnalysis        bool   `json:"has_meta_analysis"`
	// ClassificationConfidence runs from 0 to 1.
	ClassificationConfidence float64  `json:"classification_confidence"`
	QualityFlags             []string `json:"quality_flags"`
	RiskFlags                []string `json:"risk_flags"`
	// RoutingEvidence is the paper's own words that decided the family.
	RoutingEvidence  []string `json:"routing_evidence"`
	ReasoningSummary string   `json:"reasoning_summary"`
}

// EvidenceSkipped says why no evidence was extracted: evidence_skipped.json.
type EvidenceSkipped struct {
	SchemaVersion          Version        `json:"schema_version"`
	PaperID                string         `json:"paper_id"`
	Reason                 string         `json:"reason"`
	PaperFamily            PaperFamily    `json:"paper_family"`
	PaperType              string         `json:"paper_type"`
	EvidenceGenerationMode GenerationMode `json:"evidence_generation_mode"`
}

// ExperimentMap groups a paper's trimmed blocks around its results: experiment_map.json.
type ExperimentMap struct {
	SchemaVersion    Version  `json:"schema_version"`
	ExperimentMapID  string   `json:"experiment_map_id"`
	PaperID          string   `json:"paper_id"`
	ExperimentScopes []Scope  `json:"experiment_scopes"`
	UnmappedBlockIDs []string `json:"unmapped_block_ids"`
}

// Scope is the blocks that one set of results needs.
type Scope struct {
	ExperimentScopeID string `json:"experiment_scope_id"`
	// StudyID is shared by the scopes of one study, which casts one vote.
	StudyID          string      `json:"study_id"`
	SourceBlockIDs   []string    `json:"source_block_ids"`
	StudyDesign      StudyDesign `json:"study_design"`
	StudyRoleInPaper StudyRole   `json:"study_role_in_paper"`
}

// Packets is experiment_packets.json.
type Packets struct {
	SchemaVersion     Version  `json:"schema_version"`
	ExperimentPackets []Packet `json:"experiment_packets"`
}

// Packet is a scope with its blocks: the input of one extraction.
type Packet struct {
	ScopeIndex        int         `json:"scope_index"`
	PaperID           string      `json:"paper_id"`
	ExperimentMapID   string      `json:"experiment_map_id"`
	ExperimentScopeID string      `json:"experiment_scope_id"`
	StudyID           string      `json:"study_id"`
	StudyDesign       StudyDesign `json:"study_design"`
	StudyRoleInPaper  StudyRole   `json:"study_role_in_paper"`
	SourceBlockIDs    []string    `json:"source_block_ids"`
	Blocks            []Block     `json:"blocks"`
}

// Findings is canonical_evidence.json.
type Findings struct {
	SchemaVersion          Version           `json:"schema_version"`
	CanonicalEvidence      []Finding         `json:"canonical_evidence"`
	UnextractedPacketItems []UnextractedItem `json:"unextracted_packet_items"`
}

// Finding is one record of canonical evidence: what one exposure did to some outcomes.
type Finding struct {
	// The pipeline fills in these five, not the extractor.
	CanonicalEvidenceID string `json:"canonical_evidence_id"`
	PaperID             string `json:"paper_id"`
	StudyID             string `json:"study_id"`
	ExperimentMapID     string `json:"experiment_map_id"`
	ExperimentScopeID   string `json:"experiment_scope_id"`

	EvidenceType        EvidenceType  `json:"evidence_type"`
	EvidenceRoleInPaper EvidenceRole  `json:"evidence_role_in_paper"`
	AssertionType       AssertionType `json:"assertion_type"`
	// EvidenceText is one sentence.
	EvidenceText      string         `json:"evidence_text"`
	Organism          Organism       `json:"organism"`
	Population        OptionalString `json:"population"`
	Subgroup          OptionalString `json:"subgroup"`
	RawExposure       OptionalString `json:"raw_exposure"`
	Comparator        OptionalString `json:"comparator"`
	RawOutcomes       []string       `json:"raw_outcomes"`
	EffectDirection   Direction      `json:"effect_direction"`
	Timepoint         OptionalString `json:"timepoint"`
	Duration          OptionalString `json:"duration"`
	Dose              OptionalString `json:"dose"`
	MeasurementMethod OptionalString `json:"measurement_method"`
	// Observations has at least one primary finding.
	Observations     []Observation    `json:"observations"`
	QuantitativeData QuantitativeData `json:"quantitative_data"`
	// Effect is given only for a finding with one outcome.
	Effect                  *Effect      `json:"effect,omitempty"`
	SourceBlockIDs          []string     `json:"source_block_ids"`
	CanonicalEvidenceStatus ReviewStatus `json:"canonical_evidence_status"`
}

// Observation is a quote that a finding rests on, verbatim from one block.
type Observation struct {
	SourceBlockID   string          `json:"source_block_id"`
	SourceQuote     string          `json:"source_quote"`
	ObservationRole ObservationRole `json:"observation_role"`
}

// QuantitativeData is a finding's numbers.
type QuantitativeData struct {
	Summary OptionalString `json:"summary"`
	Values  []Quantity     `json:"values"`
}

// Quantity is a number as its block prints it.
type Quantity struct {
	Label         string         `json:"label"`
	Value         string         `json:"value"`
	Units         OptionalString `json:"units"`
	SourceBlockID string         `json:"source_block_id"`
}

// Effect is an estimate of the exposure against its comparator, with its interval.
// The numbers are text in the form "-9.60", so that they keep their printed digits.
type Effect struct {
	Measure  EffectMeasure `json:"measure"`
	Estimate string        `json:"estimate"`
	Lower    string        `json:"lower"`
	Upper    string        `json:"upper"`
	// Level is the interval's, in per cent.
	Level string `json:"level"`
	// Units are those of a difference. Differences pool only in the same units.
	Units OptionalString `json:"units"`
}

// UnextractedItem is some blocks of a packet that gave no finding.
type UnextractedItem struct {
	SourceBlockIDs []string          `json:"source_block_ids"`
	Reason         UnextractedReason `json:"reason"`
}
