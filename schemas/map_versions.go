package schemas

// MapDecisions say which versions of a paper's experiment map were promoted or deprecated: <id>/map_decisions.json.
type MapDecisions struct {
	SchemaVersion Version `json:"schema_version"`
	// Decisions are in the order in which they were made.
	Decisions []MapDecision `json:"decisions"`
}

// MapDecision is one promotion or deprecation.
type MapDecision struct {
	ExperimentMapID string    `json:"experiment_map_id"`
	Status          MapStatus `json:"status"`
	Reason          string    `json:"reason"`
	Date            string    `json:"date"`
}

// MapStatus is what was last decided of a version. It is empty where nothing was.
type MapStatus string

// The statuses. At most one version is promoted.
const (
	MapPromoted   MapStatus = "promoted"
	MapDeprecated MapStatus = "deprecated"
)

// MapVersion is one line of `maps list`.
type MapVersion struct {
	PaperID string `json:"paper_id"`
	MapDecision
	InUse  bool `json:"in_use"`
	Scopes int  `json:"scopes"`
	// FitsText is false where the map names blocks that the paper no longer has.
	FitsText bool `json:"fits_text"`
}
