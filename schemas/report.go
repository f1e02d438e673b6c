package schemas

// The nine manifests of a report, relative to the workspace. Their layout is shared with
// other tools, so they may hold fields that are not declared here.
const (
	IntentFile            = "report/intent.json"
	RouteFile             = "report/route.json"
	IPPolicyFile          = "report/ip_policy.json"
	MaterialsManifestFile = "report/inputs/materials_manifest.json"
	MaterialsPassportFile = "report/inputs/materials_passport.json"
	FiguresManifestFile   = "report/inputs/figures_manifest.json"
	ClaimLedgerFile       = "report/planning/claim_ledger.json"
	CitationPoolFile      = "report/citations/citation_pool.json"
	ScorecardFile         = "report/reviews/scorecard.json"
)

// ManifestSchemas gives the file name of each manifest's schema, by the name of the manifest.
func ManifestSchemas() map[string]string {
	return map[string]string{
		IntentFile:            "intent.schema.json",
		RouteFile:             "route.schema.json",
		IPPolicyFile:          "ip_policy.schema.json",
		MaterialsManifestFile: "materials_manifest.schema.json",
		MaterialsPassportFile: "materials_passport.schema.json",
		FiguresManifestFile:   "figures_manifest.schema.json",
		ClaimLedgerFile:       "claim_ledger.schema.json",
		CitationPoolFile:      "citation_pool.schema.json",
		ScorecardFile:         "scorecard.schema.json",
	}
}

// ReportMode is the kind of document that a report is.
type ReportMode string

// The modes: a briefing in Markdown, a manuscript in LaTeX, or both.
const (
	ModeWhitePaper    ReportMode = "white_paper"
	ModeResearchPaper ReportMode = "research_paper"
	ModeHybrid        ReportMode = "hybrid"
)

// Intent says whom a report is for, and what it sets out to say.
type Intent struct {
	SchemaVersion Version `json:"schema_version"`
	// PaperID names the report, not an audited paper.
	PaperID         string     `json:"paper_id"`
	Audience        string     `json:"audience"`
	DocType         ReportMode `json:"doc_type"`
	Thesis          string     `json:"thesis"`
	Constraints     string     `json:"constraints,omitempty"`
	ForbiddenTopics []string   `json:"forbidden_topics,omitempty"`
	PreferredMode   ReportMode `json:"preferred_mode,omitempty"`
	OutputBundle    string     `json:"output_bundle,omitempty"`
}

// Route is the mode that a report is written in, and why. UserOverride, if set, counts instead of SelectedMode.
type Route struct {
	SchemaVersion Version    `json:"schema_version"`
	SelectedMode  ReportMode `json:"selected_mode"`
	// Confidence runs from 0 to 1.
	Confidence   float64    `json:"confidence"`
	Reasons      []string   `json:"reasons"`
	UserOverride ReportMode `json:"user_override,omitempty"`
}

// IPPolicy says what must not be published.
type IPPolicy struct {
	SchemaVersion  Version  `json:"schema_version"`
	ForbiddenTerms []string `json:"forbidden_terms,omitempty"`
	// CodeNames are approved public stand-ins.
	CodeNames               []string `json:"code_names,omitempty"`
	SensitiveMetricPatterns []string `json:"sensitive_metric_patterns,omitempty"`
	RedlineExceptions       []string `json:"redline_exceptions,omitempty"`
}

// Scorecard is a reviewer's judgement of one round of a report.
type Scorecard struct {
	SchemaVersion  Version      `json:"schema_version"`
	Round          int          `json:"round"`
	Scores         ReviewScores `json:"scores"`
	BlockingIssues []string     `json:"blocking_issues,omitempty"`
	Suggestions    []string     `json:"suggestions,omitempty"`
}

// ReviewScores run from 1 to 10. No formula gives Overall: the reviewer does.
type ReviewScores struct {
	ArgumentCoherence float64 `json:"argument_coherence"`
	EvidenceSupport   float64 `json:"evidence_support"`
	CitationQuality   float64 `json:"citation_quality"`
	WritingClarity    float64 `json:"writing_clarity"`
	VenueFit          float64 `json:"venue_fit"`
	Overall           float64 `json:"overall"`
}
