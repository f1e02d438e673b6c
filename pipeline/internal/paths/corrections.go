package paths

// AllCorrections is the directory of people's corrections.
const AllCorrections = "corrections"

// Corrections is what people have changed in a paper's audit.
func Corrections(id string) string { return AllCorrections + "/" + id + ".json" }
