package paths

// Conclusions holds the conclusions that a model has worded.
const Conclusions = Evidence + "/conclusions.json"

// Batches is a directory of a model's raw answers on a paper's structure.
func Batches(id string) string { return Of(id, "batches") }
