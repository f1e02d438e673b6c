package paths

// The files of the library. The environment can move all but the catalogue.
const (
	Library   = "library"
	Catalogue = Library + "/catalogue.json"
	Staged    = Library + "/staged"
	Plans     = Library + "/plans"
)
