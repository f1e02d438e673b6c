package schemas

import "regexp"

// Rights is what a paper itself says about who may publish it.
type Rights struct {
	Status RightsStatus `json:"status"`
	// Statement is a short quote of the words that decided. It is empty if there are none.
	Statement string `json:"statement,omitempty"`
}

// RightsStatus says whether a paper is open, and why not.
type RightsStatus string

// Every status but the first is that of a closed paper.
const (
	RightsOpen RightsStatus = "open"
	// RightsRestricted is for a paper that reserves rights, limits its use or is not yet public.
	RightsRestricted RightsStatus = "restricted"
	// RightsSubmitted is for a file that holds a submission system's cover sheet or a cover letter.
	RightsSubmitted RightsStatus = "submitted"
	// RightsUnclear is for a licence that is named, but not plainly as this article's and in force.
	RightsUnclear  RightsStatus = "unclear"
	RightsUnstated RightsStatus = "unstated"
)

// openLicence leaves out the NC and ND licences: whether a site meets their terms is for its publisher to say.
var openLicence = regexp.MustCompile(`(?i)^(CC[ -]BY(-SA)?|CC0|public domain)( [0-9]|$)`)

// IsOpenLicence reports whether a short name, such as "CC BY 4.0", is that of a licence without limits on use.
func IsOpenLicence(name string) bool { return openLicence.MatchString(name) }

// IsOpen reports whether the paper's own licence lets anyone publish it whole.
func (p *Paper) IsOpen() bool { return p.Metadata.Rights.Status == RightsOpen }

// ShownLicence is the name to show. A stored header may name an open licence that the paper's words do not bear out.
func (m Metadata) ShownLicence() string {
	if m.Rights.Status != RightsOpen && IsOpenLicence(m.Licence) {
		return ""
	}
	return m.Licence
}
