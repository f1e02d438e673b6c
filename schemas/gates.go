package schemas

// GateResults is what a report's gates came to. None of its text repeats a forbidden term.
type GateResults struct {
	SchemaVersion Version    `json:"schema_version"`
	Mode          ReportMode `json:"mode"`
	// Passed is set when no gate failed. One that was not run does not fail.
	Passed bool         `json:"passed"`
	Gates  []GateResult `json:"gates"`
}

// GateResult is what one gate came to.
type GateResult struct {
	// ID is a letter from A to H, "routing" or "IP".
	ID     string     `json:"id"`
	Title  string     `json:"title"`
	Status RuleStatus `json:"status"`
	// Reason says why the gate was not run, or what its passing rests on.
	Reason string `json:"reason,omitempty"`
	// Diagnostics are sorted. An error among them fails the gate.
	Diagnostics []Diagnostic `json:"diagnostics"`
}

// GateDoc documents a gate.
type GateDoc struct {
	ID, Title string
	// Fails and Warns say, in Markdown, what makes an error and what a warning.
	Fails, Warns string
}

// Acknowledgements are the sensitive metrics that someone has cleared for publication.
type Acknowledgements struct {
	SchemaVersion Version           `json:"schema_version"`
	Metrics       []Acknowledgement `json:"metrics"`
}

// Acknowledgement clears one metric wherever it stands, for as long as it reads the same.
type Acknowledgement struct {
	// Text is what a pattern of the policy matched, with single spaces.
	Text   string `json:"text"`
	By     string `json:"by,omitempty"`
	Reason string `json:"reason"`
}

// ReviewHistory has the rounds of a report's review, in order.
type ReviewHistory struct {
	SchemaVersion Version       `json:"schema_version"`
	Rounds        []ReviewRound `json:"rounds"`
}

// ReviewRound is one recorded round. Its scorecard and draft are kept in report/reviews/rounds/<round>/.
type ReviewRound struct {
	Round   int     `json:"round"`
	Overall float64 `json:"overall"`
	// RevertedTo is the earlier round whose draft was restored because this one scored lower.
	RevertedTo int `json:"reverted_to,omitempty"`
}
