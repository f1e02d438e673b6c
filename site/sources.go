package site

import (
	"cmp"
	"fmt"

	"paperaudit/pipeline"
	"paperaudit/schemas"
)

// Sources says which papers have their full text and PDF published. Of the
// others, a site shows only the sentences that the audit quotes.
type Sources string

// The choices. SourcesAuto publishes a paper that states an open licence.
const (
	SourcesAuto Sources = "auto"
	SourcesAll  Sources = "all"
	SourcesNone Sources = "none"
)

// Validate refuses anything but one of the choices, or none at all.
func (s Sources) Validate() error {
	switch s {
	case "", SourcesAuto, SourcesAll, SourcesNone:
		return nil
	default:
		return fmt.Errorf("the choice of sources must be one of auto, all and none, not %q", s)
	}
}

func (s Sources) orDefault(ws *pipeline.Workspace) (Sources, error) {
	s = cmp.Or(s, Sources(ws.RestoredSources()), SourcesAuto)
	return s, s.Validate()
}

// withholds goes by the licence that the paper itself states, never by a record's word.
func (s Sources) withholds(paper *schemas.Paper) bool {
	return s == SourcesNone || s == SourcesAuto && !paper.IsOpen()
}
