package schemas

// Generated remembers what this program wrote under report/, so that it can tell a person's work from its own: report/generated.json.
type Generated struct {
	SchemaVersion Version `json:"schema_version"`
	// Files has a hash of each file that is written whole, by its name in the workspace.
	Files map[string]string `json:"files"`
	// Entries has, for each file that is merged, a hash of each entry by its key.
	Entries map[string]map[string]string `json:"entries"`
	// ClaimIDs has each ledger id that was ever given out, by a hash of what its claim is about.
	ClaimIDs map[string]string `json:"claim_ids"`
}
