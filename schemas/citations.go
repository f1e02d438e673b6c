package schemas

// CitedClaims say what the synthesis meant by each claim of one paper that it cites: data/registry/citations/<id>.json.
// The synthesis has only their numbers, which the next analysis gives out afresh.
type CitedClaims struct {
	SchemaVersion Version         `json:"schema_version"`
	PaperID       string          `json:"paper_id"`
	Findings      []CitedClaimsOf `json:"findings"`
}

// CitedClaimsOf are the claims that one finding cites.
type CitedClaimsOf struct {
	// Marks are hashes of the finding's title, of its description, and of its id with its citations.
	// Any one of them knows it again after an edit, and none gives its words away.
	Marks  []string     `json:"marks"`
	Claims []CitedClaim `json:"claims"`
}

// CitedClaim is a number as the synthesis writes it, and the claim that had it when the citation was first seen.
type CitedClaim struct {
	ID     string `json:"id"`
	Target Target `json:"target"`
}
