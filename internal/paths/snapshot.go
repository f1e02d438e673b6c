package paths

// Snapshot describes the snapshot that a workspace was restored from.
const Snapshot = "data/registry/snapshot.json"

// Excerpts holds what is quoted of a paper, which stands in for its text.
func Excerpts(id string) string { return Of(id, "excerpts.json") }

// Site is the site's folder unless --out names another, and Manifest lists the files that were written to one.
const (
	Site     = "public"
	Manifest = ".paperaudit-files"
)
