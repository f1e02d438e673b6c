package paths

// AllCorrections is the directory of people's corrections.
const AllCorrections = "corrections"

// Corrections is what people have changed in a paper's audit.
func Corrections(id string) string { return AllCorrections + "/" + id + ".json" }

// AllCitations is the directory of [Citations].
const AllCitations = "data/registry/citations"

// Citations says which of a paper's claims the synthesis means by each number.
func Citations(id string) string { return AllCitations + "/" + id + ".json" }
