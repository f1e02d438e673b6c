package schemas

import "cmp"

// RubricVersion names the scales and dimensions that analysts are given. It is raised when their meaning changes.
const RubricVersion = "1"

// Record is an analyst's audit of one paper: json/<id>.json.
// Titles, terms and quotes are plain text; other prose is Markdown.
type Record struct {
	SchemaVersion               Version          `json:"schema_version"`
	ID                          string           `json:"id"`
	Provenance                  Provenance       `json:"provenance"`
	Bibliographic               Bibliographic    `json:"bibliographic"`
	Summary                     Summary          `json:"summary"`
	Methodology                 Methodology      `json:"methodology"`
	Concepts                    []Concept        `json:"concepts"`
	Evidence                    []Evidence       `json:"evidence"`
	Claims                      []Claim          `json:"claims"`
	Relations                   []Relation       `json:"relations"`
	Issues                      []Issue          `json:"issues"`
	VerificationChecks          []Check          `json:"verification_checks"`
	ExternalSources             []ExternalSource `json:"external_sources"`
	CitationChecks              []CitationCheck  `json:"citation_checks"`
	AnalystNotes                []string         `json:"analyst_notes"`
	ExternalVerificationSummary string           `json:"external_verification_summary,omitempty"`
	Assessment                  Assessment       `json:"assessment"`
}

// Provenance says who judged, with what access, and on which text.
type Provenance struct {
	Analyst      Analyst    `json:"analyst"`
	AccessMode   AccessMode `json:"access_mode"`
	AccessNotes  string     `json:"access_notes"`
	SourceSHA256 string     `json:"source_sha256"`
	// TextSHA256 is the hash of the text/<id>.txt that the quotes were verified against.
	TextSHA256 string `json:"text_sha256"`
	// SupplementsSHA256 identifies the supplements that were at hand.
	SupplementsSHA256 string `json:"supplements_sha256,omitempty"`
	// Rubric names the scales that the analyst judged by. Empty means "1".
	Rubric string `json:"rubric,omitempty"`
	// Seal is the built-in analyst's hash of the rest of the record. Once the
	// two disagree the record has been edited, and is no longer replaced.
	Seal string `json:"seal,omitempty"`
}

// Analyst identifies the author of a record.
type Analyst struct {
	Kind    AnalystKind `json:"kind"`
	Name    string      `json:"name"`
	Version string      `json:"version"`
}

// Bibliographic identifies the paper.
type Bibliographic struct {
	Title   string      `json:"title"`
	Authors []string    `json:"authors"`
	Year    OptionalInt `json:"year"`
	Venue   string      `json:"venue"`
	DOI     string      `json:"doi"`
	// Pages is how many pages the source has.
	Pages   OptionalInt `json:"pages"`
	Licence string      `json:"licence"`
}

// Summary says what the paper sets out to do.
type Summary struct {
	Abstract          string   `json:"abstract"`
	ResearchQuestions []string `json:"research_questions"`
	Contribution      string   `json:"contribution"`
	ArgumentOutline   []string `json:"argument_outline"`
}

// Methodology says how the paper goes about it.
type Methodology struct {
	Approach                string       `json:"approach"`
	Design                  string       `json:"design"`
	DataSources             []DataSource `json:"data_sources"`
	Methods                 []string     `json:"methods"`
	Scope                   string       `json:"scope"`
	TransparencyNotes       []string     `json:"transparency_notes"`
	AcknowledgedLimitations []string     `json:"acknowledged_limitations"`
	Signals                 []Signal     `json:"signals,omitempty"`
}

// DataSource is a body of data that the paper draws on (D1, D2, …).
type DataSource struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
}

// Signal is something looked for in the paper, such as its sample size or an
// ethics statement, with the words that show it (M1, M2, …).
type Signal struct {
	ID    string      `json:"id"`
	Group SignalGroup `json:"group"`
	// Topic is a snake_case name such as "data_availability".
	Topic   string        `json:"topic"`
	Finding SignalFinding `json:"finding"`
	// Note says in a few words what was read from the quote, or why the topic does not apply.
	Note     string   `json:"note,omitempty"`
	Location Location `json:"location,omitzero"`
	Quote    string   `json:"quote,omitempty"`
}

// Location is a place in the paper. The page and the item's quote are the
// anchor; BlockID is only a hint, since it moves whenever the reader improves.
type Location struct {
	// File names a supplement. It is empty for a place in the paper itself.
	File    string      `json:"file,omitempty"`
	Page    OptionalInt `json:"page"`
	Section string      `json:"section"`
	BlockID string      `json:"block_id"`
	// Paragraph counts from 1 within the section, in a Word file.
	Paragraph int `json:"paragraph,omitempty"`
	// Table is "Table 2" for a place in a table. Row is its label, after those of the rows that head it, and Column its heading.
	Table  string `json:"table,omitempty"`
	Row    string `json:"row,omitempty"`
	Column string `json:"column,omitempty"`
}

// Mark is the start and the end of a stretch of a quote, in bytes from 0. The end is exclusive.
type Mark [2]int

// Place is a further passage that a check or an issue rests on.
type Place struct {
	Role     PlaceRole `json:"role"`
	Location Location  `json:"location"`
	Quote    string    `json:"quote,omitempty"`
	Marks    []Mark    `json:"marks,omitempty"`
}

// Concept is a key term (K1, K2, …).
type Concept struct {
	ID         string        `json:"id"`
	Term       string        `json:"term"`
	Definition string        `json:"definition"`
	Origin     ConceptOrigin `json:"origin"`
	Location   Location      `json:"location"`
	Quote      string        `json:"quote,omitempty"`
	Notes      string        `json:"notes"`
}

// Evidence is a table, statistic or excerpt that claims rest on (E1, E2, …).
type Evidence struct {
	ID string `json:"id"`
	// Kind is a snake_case name such as "statistic", "table", "figure" or "excerpt".
	Kind                 string     `json:"kind"`
	Description          string     `json:"description"`
	Location             Location   `json:"location"`
	Quote                string     `json:"quote"`
	KeyValues            []KeyValue `json:"key_values"`
	DataSourceIDs        []string   `json:"data_source_ids"`
	CanonicalEvidenceIDs []string   `json:"canonical_evidence_ids"`
}

// KeyValue is a labelled value, as printed.
type KeyValue struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Claim is something that the paper asserts (C1, C2, …).
type Claim struct {
	ID             string         `json:"id"`
	Statement      string         `json:"statement"`
	Type           ClaimType      `json:"type"`
	Role           ClaimRole      `json:"role"`
	Location       Location       `json:"location"`
	Quote          string         `json:"quote"`
	EvidenceIDs    []string       `json:"evidence_ids"`
	IssueIDs       []string       `json:"issue_ids"`
	Support        Support        `json:"support"`
	ExternalStatus ExternalStatus `json:"external_status,omitempty"`
}

// Support says whether the paper itself bears a claim out.
type Support struct {
	Rating      Rating      `json:"rating"`
	Rationale   string      `json:"rationale"`
	Obviousness Obviousness `json:"obviousness,omitempty"`
}

// Relation is an edge of the argument, read as "From <type> To".
type Relation struct {
	From     string       `json:"from"`
	To       string       `json:"to"`
	Type     RelationType `json:"type"`
	Strength Strength     `json:"strength"`
}

// Issue is a problem found in the paper (I1, I2, …).
type Issue struct {
	ID          string   `json:"id"`
	Title       string   `json:"title"`
	Description string   `json:"description"`
	Severity    Severity `json:"severity"`
	// Kind is empty where the record's writer gave none.
	Kind IssueKind `json:"kind,omitempty"`
	// Category is a snake_case name such as "statistical_reporting" or "overreach".
	Category string   `json:"category"`
	Location Location `json:"location"`
	Quote    string   `json:"quote,omitempty"`
	Places   []Place  `json:"places,omitempty"`
	ClaimIDs []string `json:"claim_ids"`
	CheckIDs []string `json:"check_ids"`
	Impact   string   `json:"impact"`
}

// Check is one recomputation of something that the paper reports (V1, V2, …).
type Check struct {
	ID string `json:"id"`
	// Check names the kind, such as "p_value".
	Check string     `json:"check"`
	Scope CheckScope `json:"scope"`
	// Reported is the statistic as printed, without its sentence.
	Reported string     `json:"reported"`
	Inputs   []KeyValue `json:"inputs"`
	// Assumption is what the arithmetic takes for granted, in plain text.
	Assumption string `json:"assumption,omitempty"`
	// Result gives the arithmetic, or why there is none, in plain text.
	Result     string   `json:"result"`
	Recomputed *float64 `json:"recomputed"`
	// Working has the steps and tolerances by name, so that a reader can redo the arithmetic.
	Working []KeyValue  `json:"working,omitempty"`
	Status  CheckStatus `json:"status"`
	// Query is set on a result that is not checkable, but is so far off that the authors should be asked.
	Query bool `json:"query,omitempty"`
	// Concern is set on one for which there is nothing to recompute, since what the paper says is itself the weakness.
	Concern bool `json:"concern,omitempty"`
	// Sanity is set on a consistent result for which nothing was recomputed, such as an estimate that lies within its interval.
	Sanity bool `json:"sanity,omitempty"`
	// DecisionError is set when the printed and the recomputed result fall on
	// opposite sides of the significance level.
	DecisionError bool `json:"decision_error"`
	// OppositeSides is set when an interval and its p fall on opposite sides of it.
	// That is no decision error, since either may be the right one.
	OppositeSides bool     `json:"opposite_sides,omitempty"`
	Location      Location `json:"location"`
	// Quote is the sentence or table row that holds the statistic, and Marks are where in it that stands.
	Quote  string  `json:"quote,omitempty"`
	Marks  []Mark  `json:"marks,omitempty"`
	Places []Place `json:"places,omitempty"`
	// Source is what an external check compares the paper with. Such a check reports what the source says, and quotes the paper.
	Source ExternalSource `json:"source,omitzero"`
	// Against is what a cross-paper or a replication check compares the paper with. No other field holds anything of another paper.
	Against Counterpart `json:"against,omitzero"`
}

// Counterpart is another paper of the workspace, or a supplement with raw data.
type Counterpart struct {
	PaperID string `json:"paper_id,omitempty"`
	Title   string `json:"title,omitempty"`
	// Page, Table and BlockID place the other paper's words, and Value is its number where that differs.
	Page    OptionalInt `json:"page,omitzero"`
	Table   string      `json:"table,omitempty"`
	BlockID string      `json:"block_id,omitempty"`
	Value   string      `json:"value,omitempty"`
	// File names the supplement.
	File string `json:"file,omitempty"`
}

// Name is another paper's title, or its id if it has none.
func (c Counterpart) Name() string { return cmp.Or(c.Title, c.PaperID) }

// CitedNumberCheck is the kind of check that looks for a number in the paper that is cited for it.
const CitedNumberCheck = "cited_number"

// ExternalSource is something consulted outside the paper (S1, S2, …).
type ExternalSource struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	URL   string `json:"url"`
	// Accessed is a date, YYYY-MM-DD.
	Accessed    string `json:"accessed"`
	Reliability string `json:"reliability"`
	Version     string `json:"version"`
}

// CitationCheck asks whether a cited work says what the paper attributes to it (R1, R2, …).
type CitationCheck struct {
	ID         string         `json:"id"`
	Reference  string         `json:"reference"`
	Attributed string         `json:"attributed"`
	Status     ExternalStatus `json:"status"`
	Note       string         `json:"note"`
	ClaimIDs   []string       `json:"claim_ids"`
	SourceIDs  []string       `json:"source_ids"`
}

// Assessment is the judgement of the paper as a whole.
type Assessment struct {
	EvaluationFrame  string   `json:"evaluation_frame"`
	Scores           Scores   `json:"scores"`
	Verdict          Verdict  `json:"verdict"`
	VerdictRationale string   `json:"verdict_rationale"`
	Strengths        []string `json:"strengths"`
	Weaknesses       []string `json:"weaknesses"`
	RobustClaimIDs   []string `json:"robust_claim_ids"`
	FragileClaimIDs  []string `json:"fragile_claim_ids"`
	WouldStrengthen  []string `json:"would_strengthen"`
	// PrimaryResult and Criteria are given by the built-in analyst, and may be by others.
	PrimaryResult *PrimaryResult `json:"primary_result,omitempty"`
	Criteria      []Criterion    `json:"criteria,omitempty"`
}

// PrimaryResult is the result that the study was built for or, where it names none, the one that its thesis rests on.
type PrimaryResult struct {
	EvidenceID string `json:"evidence_id"`
	// Declared is set when the paper calls the outcome primary.
	Declared bool `json:"declared"`
	// Null is set when no difference was found.
	Null bool `json:"null"`
	// CheckIDs are the checks that recomputed it, however they came out.
	CheckIDs []string `json:"check_ids"`
}

// Criterion is one item of the checklist behind a score.
type Criterion struct {
	// ID is in snake case, and Dimension is the name of a score.
	ID        string          `json:"id"`
	Dimension string          `json:"dimension"`
	Title     string          `json:"title"`
	Answer    CriterionAnswer `json:"answer"`
	// ItemIDs are the signals, claims, evidence, checks or issues that give the answer, each with its quote.
	ItemIDs []string `json:"item_ids"`
	// Remedy says what would meet a criterion that is not met.
	Remedy string `json:"remedy,omitempty"`
}

// Scores are the six dimensions of the rubric.
type Scores struct {
	ConceptualClarity   Score `json:"conceptual_clarity"`
	LogicalCoherence    Score `json:"logical_coherence"`
	EvidentialSupport   Score `json:"evidential_support"`
	MethodologicalRigor Score `json:"methodological_rigor"`
	Transparency        Score `json:"transparency"`
	Proportionality     Score `json:"proportionality"`
}

// Score runs from 1 to 5. It is zero when the analyst could not judge, and the rationale says why.
type Score struct {
	Score     OptionalInt `json:"score"`
	Rationale string      `json:"rationale"`
}
