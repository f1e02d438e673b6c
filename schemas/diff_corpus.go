package schemas

// CorpusDiff is how the parts that belong to no one paper differ: the synthesis and the settings.
type CorpusDiff struct {
	Changes []CorpusChange `json:"changes"`
	// Edits are all the differences that Changes do not give in full, those of the report too. Reworded names their parts.
	Edits    []Edit   `json:"edits,omitempty"`
	Reworded []string `json:"reworded"`
}

// CorpusChange is one difference of meaning in the synthesis or the settings.
type CorpusChange struct {
	Kind CorpusChangeKind `json:"kind"`
	// BaseID and HeadID are a finding's ids on the sides that have it.
	BaseID string `json:"base_id,omitempty"`
	HeadID string `json:"head_id,omitempty"`
	// Text is the start of a finding's title, or the preferred name of some synonyms.
	Text string `json:"text,omitempty"`
	// Before and After are empty on a side that has no value.
	Before string `json:"before"`
	After  string `json:"after"`
	// Added and Removed are the ids of the papers that a finding cites, or the synonyms of a name.
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
}

// CorpusChangeKind says what changed in the synthesis or the settings.
type CorpusChangeKind string

// The kinds of corpus change.
const (
	// CorpusChangeSynthesis goes between "none", "valid" and "invalid". Only a valid synthesis is on the site.
	CorpusChangeSynthesis CorpusChangeKind = "synthesis"
	CorpusChangeAnalyst   CorpusChangeKind = "analyst"
	// For these three, the values are the finding's kind. The last is a finding of another kind, or about other papers.
	CorpusChangeFindingAdded   CorpusChangeKind = "finding_added"
	CorpusChangeFindingRemoved CorpusChangeKind = "finding_removed"
	CorpusChangeFinding        CorpusChangeKind = "finding"
	// CorpusChangePooled is the estimate of a question of the settings, in words.
	CorpusChangePooled   CorpusChangeKind = "pooled"
	CorpusChangeSynonyms CorpusChangeKind = "synonyms"
)
