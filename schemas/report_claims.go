package schemas

// ClaimLedger lists what a report claims, and what each claim rests on.
type ClaimLedger struct {
	SchemaVersion Version       `json:"schema_version"`
	Claims        []LedgerClaim `json:"claims"`
}

// LedgerClaim is one claim of a report (C1, C2, …). Its text is plain.
type LedgerClaim struct {
	ID        string          `json:"id"`
	Statement string          `json:"statement"`
	Type      LedgerClaimType `json:"type"`
	// EvidenceSource has citation keys, or paths relative to report/, separated by semicolons.
	EvidenceSource     string          `json:"evidence_source,omitempty"`
	SupportLevel       SupportLevel    `json:"support_level"`
	DependsOnFigures   []string        `json:"depends_on_figures,omitempty"`
	DependsOnCitations []string        `json:"depends_on_citations,omitempty"`
	Notes              string          `json:"notes,omitempty"`
	AuditedSources     []AuditedSource `json:"audited_sources,omitempty"`
}

// LedgerClaimType is the kind of assertion that a ledger claim makes.
type LedgerClaimType string

// The types of ledger claim. Each is valid in every mode.
const (
	LedgerQuantitative   LedgerClaimType = "quantitative"
	LedgerQualitative    LedgerClaimType = "qualitative"
	LedgerMethodological LedgerClaimType = "methodological"
	LedgerFact           LedgerClaimType = "fact"
	LedgerInterpretation LedgerClaimType = "interpretation"
	LedgerOpinion        LedgerClaimType = "opinion"
	LedgerForecast       LedgerClaimType = "forecast"
)

// SupportLevel is how well a ledger claim is borne out.
type SupportLevel string

// The support levels, best first.
const (
	SupportStrong      SupportLevel = "strong"
	SupportModerate    SupportLevel = "moderate"
	SupportWeak        SupportLevel = "weak"
	SupportUnsupported SupportLevel = "unsupported"
)

// AuditedSource is something in the audits that a ledger claim rests on.
// It holds no id that a new analysis or a new build of evidence could change.
type AuditedSource struct {
	Kind AuditedSourceKind `json:"kind"`
	// PaperID and Target are those of a [SourceAudit].
	PaperID string `json:"paper_id,omitempty"`
	Target  Target `json:"target,omitzero"`
	// GroupKey is that of a [SourceGroup].
	GroupKey string `json:"group_key,omitempty"`
	// Tally names the count of a [SourceTally]. For a group it is "votes", "pooled_estimate", or empty for the direction.
	Tally string `json:"tally,omitempty"`
	// Found is what the audit found when the ledger claim was written: a claim's rating, an issue's severity,
	// a check's status, a paper's verdict or "retracted", a group's direction or a count. If it is set,
	// the ledger claim holds only while the audit finds the same, or rates the claim no lower.
	Found string `json:"found,omitempty"`
}

// AuditedSourceKind is the kind of thing that a ledger claim rests on.
type AuditedSourceKind string

// The kinds of source: part of one paper's audit, a group of general evidence, and a count over all audits.
const (
	SourceAudit AuditedSourceKind = "audit"
	SourceGroup AuditedSourceKind = "group"
	SourceTally AuditedSourceKind = "tally"
)

// CitationPool lists the works that a report may cite.
type CitationPool struct {
	SchemaVersion Version        `json:"schema_version"`
	Citations     []PoolCitation `json:"citations"`
}

// PoolCitation is one work. Its text is plain.
type PoolCitation struct {
	Key      string   `json:"key"`
	Title    string   `json:"title"`
	Authors  []string `json:"authors,omitempty"`
	Year     int      `json:"year,omitempty"`
	Venue    string   `json:"venue,omitempty"`
	DOI      string   `json:"doi,omitempty"`
	URL      string   `json:"url,omitempty"`
	Verified bool     `json:"verified"`
	// VerifiedBecause says how the work is known to exist.
	VerifiedBecause string `json:"verified_because,omitempty"`
	// AuditedPaper is the id of the work's audit in this workspace, if it has one.
	AuditedPaper   string  `json:"audited_paper,omitempty"`
	RelevanceArea  string  `json:"relevance_area,omitempty"`
	RelevanceScore float64 `json:"relevance_score,omitempty"`
}
