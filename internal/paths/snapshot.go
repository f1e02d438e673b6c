package paths

// Snapshot describes the snapshot that a workspace was restored from.
const Snapshot = "data/registry/snapshot.json"

// Excerpts holds what is quoted of a paper, which stands in for its text.
func Excerpts(id string) string { return Of(id, "excerpts.json") }
