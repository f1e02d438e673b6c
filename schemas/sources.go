package schemas

import "slices"

// Sources says which papers have their full text and PDF published. Of the others, only what the audit quotes goes out.
type Sources string

// The choices. SourcesAuto publishes a paper that states an open licence.
const (
	SourcesNone Sources = "none"
	SourcesAuto Sources = "auto"
	SourcesAll  Sources = "all"
)

var narrowestFirst = []Sources{SourcesNone, SourcesAuto, SourcesAll, ""}

// Known reports whether s is one of the choices, or empty for none made.
func (s Sources) Known() bool { return slices.Contains(narrowestFirst, s) }

// Within returns whichever of s and the limit publishes less. An empty limit is none.
func (s Sources) Within(limit Sources) Sources {
	if slices.Index(narrowestFirst, limit) < slices.Index(narrowestFirst, s) {
		return limit
	}
	return s
}
