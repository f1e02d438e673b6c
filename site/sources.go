package site

import (
	"fmt"
	"regexp"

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

// openLicence leaves out the NC and ND licences: whether a site meets their
// terms is for its publisher to say.
var openLicence = regexp.MustCompile(`(?i)^(CC[ -]BY(-SA)?|CC0|public domain)( [0-9]|$)`)

func (s Sources) orDefault() (Sources, error) {
	switch s {
	case "":
		return SourcesAuto, nil
	case SourcesAuto, SourcesAll, SourcesNone:
		return s, nil
	default:
		return "", fmt.Errorf("unknown choice of sources %q: use auto, all or none", s)
	}
}

// publishes goes by the licence that the paper itself states, never by a record's word.
func (s Sources) publishes(paper *schemas.Paper) bool {
	return s == SourcesAll || s == SourcesAuto && openLicence.MatchString(paper.Metadata.Licence)
}
