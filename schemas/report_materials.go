package schemas

// MaterialsManifest lists the files that a report draws on.
type MaterialsManifest struct {
	SchemaVersion Version          `json:"schema_version"`
	Files         []Material       `json:"files"`
	Summary       MaterialsSummary `json:"summary"`
	Gaps          []string         `json:"gaps"`
}

// Material is one file.
type Material struct {
	// Path is relative to report/, so that of an audited paper starts with "../".
	Path        string       `json:"path"`
	Type        MaterialType `json:"type"`
	Extension   string       `json:"extension,omitempty"`
	SizeBytes   int          `json:"size_bytes,omitempty"`
	Description string       `json:"description,omitempty"`
	Relevance   Relevance    `json:"relevance,omitempty"`
}

// MaterialsSummary counts the materials.
type MaterialsSummary struct {
	TotalFiles int                  `json:"total_files"`
	ByType     map[MaterialType]int `json:"by_type"`
}

// MaterialType is the kind of file that a material is.
type MaterialType string

// The material types.
const (
	MaterialMarkdown MaterialType = "markdown"
	MaterialText     MaterialType = "text"
	MaterialPDF      MaterialType = "pdf"
	MaterialLaTeX    MaterialType = "latex"
	MaterialBibTeX   MaterialType = "bibtex"
	MaterialData     MaterialType = "data"
	MaterialCode     MaterialType = "code"
	MaterialNotebook MaterialType = "notebook"
	MaterialImage    MaterialType = "image"
	MaterialOther    MaterialType = "other"
)

// Relevance is how much a material matters to a report.
type Relevance string

// The degrees of relevance.
const (
	RelevanceHigh    Relevance = "high"
	RelevanceMedium  Relevance = "medium"
	RelevanceLow     Relevance = "low"
	RelevanceUnknown Relevance = "unknown"
)

// MaterialsPassport says what a report may do with each material.
type MaterialsPassport struct {
	SchemaVersion Version         `json:"schema_version"`
	Materials     []PassportEntry `json:"materials"`
}

// PassportEntry is the origin and the allowed use of one material.
type PassportEntry struct {
	// MaterialID is the material's path, as in the manifest.
	MaterialID        string          `json:"material_id"`
	SourceType        MaterialOrigin  `json:"source_type"`
	Classification    Confidentiality `json:"classification"`
	AllowedUse        AllowedUse      `json:"allowed_use"`
	Summary           string          `json:"summary,omitempty"`
	RedactionRequired bool            `json:"redaction_required,omitempty"`
}

// MaterialOrigin is where a material comes from.
type MaterialOrigin string

// The origins of a material.
const (
	FromInternalData   MaterialOrigin = "internal_data"
	FromPublicData     MaterialOrigin = "public_data"
	FromLiterature     MaterialOrigin = "literature"
	FromProprietaryDoc MaterialOrigin = "proprietary_doc"
	FromCode           MaterialOrigin = "code"
)

// Confidentiality is who may see a material.
type Confidentiality string

// The classifications of a material.
const (
	ClassifiedPublic       Confidentiality = "public"
	ClassifiedInternal     Confidentiality = "internal"
	ClassifiedConfidential Confidentiality = "confidential"
)

// AllowedUse is the most that a report may do with a material.
type AllowedUse string

// The allowed uses.
const (
	MayCite               AllowedUse = "cite"
	MayReference          AllowedUse = "reference"
	MayEmbed              AllowedUse = "embed"
	MayRedactAndReference AllowedUse = "redact_and_reference"
)

// FiguresManifest lists the figures that a report has, and those still to be made.
type FiguresManifest struct {
	SchemaVersion Version         `json:"schema_version"`
	Figures       []ReportFigure  `json:"figures"`
	Planned       []PlannedFigure `json:"planned"`
}

// ReportFigure is a figure's file.
type ReportFigure struct {
	// Path is relative to report/.
	Path              string     `json:"path"`
	Description       string     `json:"description,omitempty"`
	Type              FigureType `json:"type"`
	Format            string     `json:"format,omitempty"`
	NeedsRegeneration bool       `json:"needs_regeneration"`
}

// FigureType is the kind of thing that a figure shows.
type FigureType string

// The figure types.
const (
	FigureChart      FigureType = "chart"
	FigureDiagram    FigureType = "diagram"
	FigureTable      FigureType = "table"
	FigurePhoto      FigureType = "photo"
	FigureScreenshot FigureType = "screenshot"
	FigureOther      FigureType = "other"
)

// PlannedFigure is a figure that does not exist yet.
type PlannedFigure struct {
	Description string         `json:"description"`
	Type        string         `json:"type"`
	DataSource  string         `json:"data_source,omitempty"`
	Priority    FigurePriority `json:"priority,omitempty"`
}

// FigurePriority says whether a report can do without a planned figure.
type FigurePriority string

// The priorities.
const (
	FigureRequired   FigurePriority = "required"
	FigureNiceToHave FigurePriority = "nice-to-have"
)
