package schemas

import (
	"slices"
	"strings"
)

// WebResults is what outside catalogues hold on a paper and on its references: web.json. All its text is plain.
type WebResults struct {
	SchemaVersion Version `json:"schema_version"`
	PaperID       string  `json:"paper_id"`
	// SourceSHA256 is the hash of the paper's file at the time.
	SourceSHA256 string           `json:"source_sha256"`
	Paper        WorkCheck        `json:"paper"`
	References   []WorkCheck      `json:"references"`
	Sources      []ExternalSource `json:"sources"`
}

// WorkCheck is the look-up of one work: the paper itself, or one that it cites.
type WorkCheck struct {
	// Printed is the reference as printed, or the paper's own title.
	Printed string        `json:"printed"`
	Outcome LookupOutcome `json:"outcome"`
	// DOI is that of the work identified; empty if none was, or it has none.
	DOI string `json:"doi"`
	// Note says what was found, what differs and what could not be asked.
	Note string `json:"note"`
	// Notices stand gravest first.
	Notices []Notice `json:"notices"`
	// NoticesChecked is a date, YYYY-MM-DD. It is empty when a lack of notices shows nothing.
	NoticesChecked string     `json:"notices_checked"`
	SourceIDs      []string   `json:"source_ids"`
	Citations      []Citation `json:"citations"`
	// List is set once Retraction Watch's list has been read for this work.
	List *ListSearch `json:"list,omitempty"`
}

// ListName is the source of the notices that come from a file of Retraction Watch's.
const ListName = "the Retraction Watch list"

// ListSearch is the search for one work in Retraction Watch's list.
type ListSearch struct {
	// Until is the date of the list's latest notice. It is empty when a lack of notices shows nothing, and Note then says why.
	Until string `json:"until"`
	Note  string `json:"note"`
	// Alone is set when no catalogue was searched for notices on the work too.
	Alone bool `json:"alone"`
}

// SearchedIn names where notices were looked for, each with its date. It is empty when a lack of them shows nothing.
func (c WorkCheck) SearchedIn() string {
	var places []string
	if c.NoticesChecked != "" && (c.List == nil || !c.List.Alone) {
		places = append(places, "Crossref or OpenAlex on "+c.NoticesChecked)
	}
	if c.List != nil && c.List.Until != "" {
		places = append(places, ListName+", which runs to "+c.List.Until)
	}
	return strings.Join(places, ", or in ")
}

// Notes is [WorkCheck.Note] with the list's.
func (c WorkCheck) Notes() string {
	if c.List == nil {
		return c.Note
	}
	return strings.TrimSpace(c.Note + " " + c.List.Note)
}

// IsListOnly reports whether Retraction Watch's list is all that was consulted.
func (r *WebResults) IsListOnly() bool { return r.Paper.List != nil && len(r.Sources) == 1 }

// Retraction returns the notice that retracts the work, if there is one.
func (c WorkCheck) Retraction() (Notice, bool) { return Retraction(c.Notices) }

// Retraction finds the first of the notices that retracts the whole work.
func Retraction(notices []Notice) (Notice, bool) {
	if i := slices.IndexFunc(notices, func(n Notice) bool { return n.Retracts }); i >= 0 {
		return notices[i], true
	}
	return Notice{}, false
}

// LookupOutcome is what looking a work up came to.
type LookupOutcome string

// The outcomes of a look-up. LookupNotFound is a statement about two catalogues, not proof that there is no such work.
const (
	LookupMatched LookupOutcome = "matched"
	LookupDiffers LookupOutcome = "differs"
	// LookupElsewhere is a DOI that another agency, such as DataCite, has registered.
	LookupElsewhere  LookupOutcome = "registered_elsewhere"
	LookupNotFound   LookupOutcome = "not_found"
	LookupNotChecked LookupOutcome = "not_checked"
)

// Citation is a sentence of the paper that cites a work.
type Citation struct {
	Sentence string      `json:"sentence"`
	Page     OptionalInt `json:"page"`
	// Status is not_checked unless a model has compared the sentence with the work's abstract, and its quote is there.
	Status ExternalStatus `json:"status"`
	// Model names the model that was asked, if one was.
	Model string `json:"model"`
	// AbstractQuote is the abstract's own words that the status rests on.
	AbstractQuote string `json:"abstract_quote"`
	// Note says why a sentence that was to be compared has no status.
	Note string `json:"note"`
}

// KeptLookup is a catalogue's answer, reduced to the fields that are used.
type KeptLookup struct {
	SchemaVersion Version `json:"schema_version"`
	// URL is the request, without a key or a mail address.
	URL string `json:"url"`
	// Accessed is a date, YYYY-MM-DD.
	Accessed string `json:"accessed"`
	// Agency answers the question of who registered a DOI.
	Agency string `json:"agency,omitempty"`
	// SHA256 is that of an answer that is kept whole in a file of its own.
	SHA256 string `json:"sha256,omitempty"`
	// Works is empty when the catalogue knows of none.
	Works []Work `json:"works"`
}

// Work is a catalogue's entry.
type Work struct {
	DOI      string `json:"doi"`
	Title    string `json:"title"`
	Subtitle string `json:"subtitle"`
	// Authors are family names where the catalogue tells them apart, and else whole names.
	Authors []string `json:"authors"`
	// GivenNames are those of all the authors.
	GivenNames []string `json:"given_names"`
	// Years are those of publication, in print and online.
	Years    []int  `json:"years"`
	Preprint bool   `json:"preprint"`
	Abstract string `json:"abstract"`
	// Revised is the date on which the entry last changed, if the catalogue says.
	Revised string `json:"revised"`
	// UpdatedBy are the notices on this work. Updates are those that this work gives of others, each under the other's DOI.
	UpdatedBy []Notice `json:"updated_by"`
	Updates   []Notice `json:"updates"`
}
