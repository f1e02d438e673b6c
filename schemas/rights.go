package schemas

import "regexp"

// openLicence leaves out the NC and ND licences: whether a site meets their
// terms is for its publisher to say.
var openLicence = regexp.MustCompile(`(?i)^(CC[ -]BY(-SA)?|CC0|public domain)( [0-9]|$)`)

// IsOpen reports whether the paper's own licence lets anyone publish it whole.
func (p *Paper) IsOpen() bool { return openLicence.MatchString(p.Metadata.Licence) }
