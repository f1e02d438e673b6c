package schemas

import (
	"slices"
)

// Audit is everything known about one paper. It is never stored.
type Audit struct {
	ID    string
	State AuditState
	// SourceFile is the paper's file, relative to the workspace; empty when it is not at hand.
	SourceFile string
	// Paper is nil when neither the text nor its [Excerpts] are at hand.
	Paper *Paper
	// Excerpted is set when Paper holds only the excerpts, because the text is withheld or gone. The record
	// then lacks a copied abstract, and the quotes of table rows that are not shown.
	Excerpted bool
	// MissingSupplements are the supplementary tables, figures and files that the paper mentions, and that are not at hand.
	MissingSupplements []string
	// Pictures has, by the id of a check, the PNG that the excerpts keep of it.
	Pictures map[string][]byte
	// Outline is what was understood of the study. It is nil when none was read, or none was asked for.
	Outline *Outline
	// Record is nil unless the state is StateAudited. Its checks include our
	// own, whoever wrote it, and its locations are where the quotes were found.
	Record *Record
	// Corrections are in the order of their file. Those in force have already changed the record.
	Corrections []AppliedCorrection
	Dismissed   Dismissed
	// RecordEdited is set for a built-in record that someone has changed since.
	RecordEdited bool
	// OwnCheckIDs are the record's checks that this program computed or
	// confirmed. The others rest on the analyst's word.
	OwnCheckIDs []string
	// ChecksRun is false when there was no text to run our checks on.
	ChecksRun bool
	// Notices are the retractions, corrections and the like that webcheck found on the paper itself, gravest first.
	Notices []Notice
	// NoticesChecked is the date, YYYY-MM-DD, on which they were looked for; empty if they never were.
	NoticesChecked string
	// NoticesSearchedIn is [WorkCheck.SearchedIn].
	NoticesSearchedIn string
	// InCatalogue is set if a catalogue has the paper, and ListOnly if none was asked and only a list of retractions was read.
	InCatalogue, ListOnly bool
	// Evidence is nil when the evidence stages have not run, or their files have errors.
	Evidence *PaperEvidence
	// Answers has one for each question of the settings, unless Record is nil.
	Answers []PaperAnswer
	// Anchors has an entry, by id, for each of the record's items and places that has a quote.
	Anchors     map[string]Anchor
	Diagnostics []Diagnostic
	// Rules has an outcome for each rule that applies to a single paper.
	Rules []RuleOutcome
}

// HidesQuotes reports whether the paper or any of its supplements has only excerpts.
func (a *Audit) HidesQuotes() bool {
	return a.Excerpted || a.Paper != nil && slices.ContainsFunc(a.Paper.Supplements, func(s Supplement) bool { return s.Abridged })
}

// AuditState is how far a paper got.
type AuditState string

// The audit states. Only an audited paper counts in scores and summaries.
const (
	// StateAudited has a record without errors.
	StateAudited AuditState = "audited"
	// StateInvalid has a record, or corrections, with errors.
	StateInvalid AuditState = "invalid"
	// StateUnreadable has no record, and a source that could not be read.
	StateUnreadable AuditState = "unreadable"
	// StatePending has no record yet.
	StatePending AuditState = "pending"
)

// Notice is a published change to a work's standing.
type Notice struct {
	// Type is as the source gives it, such as "retraction", "correction" or "expression_of_concern".
	Type string `json:"type"`
	// Retracts is set for a retraction, a withdrawal or a removal of the whole work.
	Retracts bool `json:"retracts"`
	// Date is YYYY-MM-DD, or as much of it as is known; empty if the source gives none.
	Date string `json:"date"`
	// DOI is that of the notice itself, if it has one.
	DOI string `json:"doi"`
	// Source says who reports it, such as "Crossref (Retraction Watch)".
	Source string `json:"source"`
}

// Anchor is where a quote stands in the paper.
type Anchor struct {
	Match Match `json:"match"`
	// Page is where the quote starts; zero when it was not found or the source has no pages.
	Page OptionalInt `json:"page"`
	// Passages are the stretches of text that the quote covers, in order.
	Passages []Passage `json:"passages"`
}

// Passage is a stretch of one block's text, in bytes from 0; End is exclusive.
type Passage struct {
	// Block is an index into [Paper.Blocks].
	Block int `json:"block"`
	Start int `json:"start"`
	End   int `json:"end"`
}

// Match is how well a quote agrees with the paper.
type Match string

// The matches. Only MatchVerified may be shown as verified.
const (
	MatchVerified    Match = "verified"
	MatchApproximate Match = "approximate"
	MatchNotFound    Match = "not_found"
	// MatchNotChecked means that the text was not at hand.
	MatchNotChecked Match = "not_checked"
)

// Validation is the outcome of validating a whole workspace.
type Validation struct {
	// Records is how many records were validated.
	Records int
	// Diagnostics are those of every paper and of the workspace itself, sorted.
	Diagnostics []Diagnostic
	// WorkspaceDiagnostics are those among them that belong to no single paper.
	WorkspaceDiagnostics []Diagnostic
	// Private are those among them that concern the library, a withdrawn paper or a file of no paper.
	Private []Diagnostic
	// PublicNames has what a site calls each file whose folder is private.
	PublicNames map[string]string
	// WorkspaceRules has an outcome for each rule that is not about a single paper.
	WorkspaceRules []RuleOutcome
	// Corpus is nil when there is no synthesis, or it has errors.
	Corpus *Corpus
}

// Public is the validation as a site may show it.
func (v Validation) Public() Validation {
	without := func(list []Diagnostic) []Diagnostic {
		return Outgoing(slices.DeleteFunc(slices.Clone(list), func(d Diagnostic) bool { return slices.Contains(v.Private, d) }), v.PublicNames)
	}
	v.Diagnostics, v.WorkspaceDiagnostics, v.Private = without(v.Diagnostics), without(v.WorkspaceDiagnostics), nil
	v.PublicNames = nil
	return v
}

// IsByRules reports whether the audit's record is the built-in analyst's, as that wrote it.
func (a *Audit) IsByRules() bool {
	return a.Record.Provenance.Analyst.Kind == AnalystBuiltin && !a.RecordEdited
}

// Retracted reports whether a notice retracts the whole paper.
func (a *Audit) Retracted() bool {
	_, retracted := Retraction(a.Notices)
	return retracted
}
