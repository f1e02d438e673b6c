// Package paths names the files of a workspace.
package paths

// The fixed names.
const (
	Settings = "paperaudit.toml"
	Papers   = "pdf"
	Texts    = "text"
	Records  = "json"
	Corpus   = Records + "/_corpus.json"
	Registry = "data/registry/papers.json"
	Cache    = ".cache"
	Lock     = Cache + "/lock"
	Stages   = Cache + "/stages"
)

// Text is a paper's page-tagged text.
func Text(id string) string { return Texts + "/" + id + ".txt" }

// Record is a paper's audit record.
func Record(id string) string { return Records + "/" + id + ".json" }

// KeptRecord is a record that was replaced on request, named by the start of its hash.
func KeptRecord(id, sha256 string) string {
	return Records + "/_replaced/" + id + "." + sha256[:12] + ".json"
}

// Processed is a paper's blocks.
func Processed(id string) string { return derived(id, "paper.processed.json") }

// ReadFailure says why a paper's source could not be read.
func ReadFailure(id string) string { return derived(id, "unreadable.json") }

// Checks holds our own checks of a paper.
func Checks(id string) string { return derived(id, "checks.json") }

// Quotes says where the quotes of a paper's record were found.
func Quotes(id string) string { return derived(id, "quotes.json") }

// Derived lists the files that only the stages write for a paper.
func Derived(id string) []string {
	return []string{Processed(id), ReadFailure(id), Checks(id), Quotes(id)}
}

func derived(id, name string) string { return "data/runtime/04-evidence/" + id + "/" + name }
