package model

import "paperaudit/schemas"

// description is the answer to the first step.
type description struct {
	ResearchQuestions []string `json:"research_questions"`
	Contribution      string   `json:"contribution"`
	ArgumentOutline   []string `json:"argument_outline"`
	Approach          string   `json:"approach"`
	Design            string   `json:"design"`
	Scope             string   `json:"scope" about:"Who or what was studied, where and when."`
	Methods           []string `json:"methods"`
	DataSources       []struct {
		Name        string `json:"name"`
		Description string `json:"description"`
	} `json:"data_sources"`
	Concepts []struct {
		Term       string                `json:"term"`
		Quote      string                `json:"quote"`
		Definition string                `json:"definition"`
		Origin     schemas.ConceptOrigin `json:"origin" enum:"record.schema.json#/$defs/concept/properties/origin"`
	} `json:"concepts"`
	TransparencyNotes       []string `json:"transparency_notes" about:"Data, code, registration, ethics, funding and conflicts."`
	AcknowledgedLimitations []string `json:"acknowledged_limitations" about:"Only those that the authors state."`
}

// argument is the answer to the second step.
type argument struct {
	Evidence []struct {
		ID          string `json:"id" about:"E1, E2 and so on."`
		Quote       string `json:"quote"`
		Kind        string `json:"kind" enum:"statistic table figure excerpt"`
		Description string `json:"description"`
	} `json:"evidence"`
	Claims []struct {
		Quote       string            `json:"quote"`
		Statement   string            `json:"statement"`
		Type        schemas.ClaimType `json:"type" enum:"record.schema.json#/$defs/claim/properties/type"`
		Role        schemas.ClaimRole `json:"role" enum:"record.schema.json#/$defs/claim/properties/role"`
		EvidenceIDs []string          `json:"evidence_ids"`
	} `json:"claims"`
}

// judgement is the answer to the third step.
type judgement struct {
	Ratings []struct {
		ClaimID     string              `json:"claim_id"`
		Role        schemas.ClaimRole   `json:"role" enum:"record.schema.json#/$defs/claim/properties/role"`
		EvidenceIDs []string            `json:"evidence_ids"`
		Rationale   string              `json:"rationale" about:"A sentence or two."`
		Rating      schemas.Rating      `json:"rating" enum:"record.schema.json#/$defs/claim/properties/support/properties/rating"`
		Obviousness schemas.Obviousness `json:"obviousness" enum:"record.schema.json#/$defs/claim/properties/support/properties/obviousness"`
	} `json:"ratings"`
	Relations []struct {
		From     string               `json:"from"`
		To       string               `json:"to"`
		Type     schemas.RelationType `json:"type" enum:"record.schema.json#/$defs/relation/properties/type"`
		Strength schemas.Strength     `json:"strength" enum:"record.schema.json#/$defs/relation/properties/strength"`
	} `json:"relations"`
	Issues []struct {
		Quote       string            `json:"quote"`
		Title       string            `json:"title"`
		Description string            `json:"description"`
		Category    string            `json:"category" enum:"statistical_reporting design measurement reasoning overreach transparency other"`
		ClaimIDs    []string          `json:"claim_ids"`
		CheckIDs    []string          `json:"check_ids"`
		Impact      string            `json:"impact"`
		Kind        schemas.IssueKind `json:"kind" enum:"error concern query" optional:"true"`
		Severity    schemas.Severity  `json:"severity" enum:"record.schema.json#/$defs/issue/properties/severity"`
	} `json:"issues"`
}

// assessment is the answer to the last step.
type assessment struct {
	EvaluationFrame string `json:"evaluation_frame" about:"The standard that suits this genre."`
	Scores          []struct {
		Dimension string `json:"dimension" enum:"conceptual_clarity logical_coherence evidential_support methodological_rigor transparency proportionality"`
		Rationale string `json:"rationale"`
		Score     int    `json:"score" about:"From 1 to 5, or 0 if you cannot judge."`
	} `json:"scores"`
	Strengths        []string        `json:"strengths"`
	Weaknesses       []string        `json:"weaknesses"`
	WouldStrengthen  []string        `json:"would_strengthen"`
	RobustClaimIDs   []string        `json:"robust_claim_ids"`
	FragileClaimIDs  []string        `json:"fragile_claim_ids"`
	VerdictRationale string          `json:"verdict_rationale"`
	Verdict          schemas.Verdict `json:"verdict" enum:"record.schema.json#/$defs/assessment/properties/verdict"`
}
