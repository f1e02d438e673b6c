package report

import "paperaudit/schemas"

// The files below have no agreed schema. These are the shapes that we write; another tool's may differ.

// Captions are those of figures/captions.json.
type Captions struct {
	SchemaVersion schemas.Version `json:"schema_version"`
	Captions      []Caption       `json:"captions"`
}

// Caption is one figure's. A draft in LaTeX refers to it as fig:<FigureID>.
type Caption struct {
	FigureID string `json:"figure_id"`
	// Path is relative to report/.
	Path    string `json:"path"`
	Caption string `json:"caption"`
	// Exists is false for a figure that is deferred, and nil if nothing is said.
	Exists *bool `json:"exists,omitempty"`
}

// Outline is planning/outline.json.
type Outline struct {
	SchemaVersion schemas.Version  `json:"schema_version"`
	Title         string           `json:"title"`
	Sections      []OutlineSection `json:"sections"`
}

// OutlineSection names a section of the draft, with the ids of its ledger claims and its figures.
type OutlineSection struct {
	Title   string   `json:"title"`
	Claims  []string `json:"claims"`
	Figures []string `json:"figures"`
}

// FigurePlan is planning/figure_plan.json.
type FigurePlan struct {
	SchemaVersion schemas.Version `json:"schema_version"`
	Figures       []PlannedFigure `json:"figures"`
	Gaps          []string        `json:"gaps"`
}

// PlannedFigure says where a figure goes and what it is drawn from.
type PlannedFigure struct {
	FigureID   string `json:"figure_id"`
	Section    string `json:"section"`
	DataSource string `json:"data_source"`
}

// LiteraturePlan is planning/literature_plan.json.
type LiteraturePlan struct {
	SchemaVersion schemas.Version  `json:"schema_version"`
	Areas         []LiteratureArea `json:"areas"`
	Gaps          []string         `json:"gaps"`
}

// LiteratureArea lists the citation keys that serve one purpose.
type LiteratureArea struct {
	Area      string   `json:"area"`
	Citations []string `json:"citations"`
}

// ResultsInventory is planning/results_inventory.json.
type ResultsInventory struct {
	SchemaVersion schemas.Version `json:"schema_version"`
	Results       []Result        `json:"results"`
}

// Result is one of [Audits.Tallies].
type Result struct {
	ID    string `json:"id"`
	Value int    `json:"value"`
}

// RequiredSections is the heading in the venue profile under which a list names the sections that an outline must have.
const RequiredSections = "Required sections"
