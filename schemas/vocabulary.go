package schemas

// AnalystKind says what wrote a record.
type AnalystKind string

// The kinds of analyst.
const (
	AnalystBuiltin AnalystKind = "builtin"
	AnalystModel   AnalystKind = "model"
	AnalystPerson  AnalystKind = "person"
)

// AccessMode says what the analyst could consult.
type AccessMode string

// The access modes.
const (
	DocumentOnly AccessMode = "document_only"
	WebVerified  AccessMode = "web_verified"
)

// SignalGroup is the question that a signal bears on.
type SignalGroup string

// The signal groups.
const (
	GroupDesign       SignalGroup = "design"
	GroupTransparency SignalGroup = "transparency"
	GroupLimitation   SignalGroup = "limitation"
)

// SignalFinding is what looking for a signal came to. FindingNotFound is a
// statement about the search, not proof that the paper lacks the thing.
type SignalFinding string

// The signal findings. A restricted one is stated with a catch, such as data on request.
const (
	FindingStated        SignalFinding = "stated"
	FindingRestricted    SignalFinding = "restricted"
	FindingNotFound      SignalFinding = "not_found"
	FindingNotApplicable SignalFinding = "not_applicable"
)

// ConceptOrigin is where a term's meaning comes from.
type ConceptOrigin string

// The concept origins.
const (
	OriginCoined      ConceptOrigin = "coined"
	OriginAdapted     ConceptOrigin = "adapted"
	OriginBorrowed    ConceptOrigin = "borrowed"
	OriginLegal       ConceptOrigin = "legal"
	OriginOperational ConceptOrigin = "operational"
)

// ClaimType is the kind of assertion that a claim makes.
type ClaimType string

// The claim types.
const (
	ClaimDefinitional         ClaimType = "definitional"
	ClaimTheoretical          ClaimType = "theoretical"
	ClaimAnalytical           ClaimType = "analytical"
	ClaimEmpiricalDescriptive ClaimType = "empirical_descriptive"
	ClaimEmpiricalComparative ClaimType = "empirical_comparative"
	ClaimEmpiricalCausal      ClaimType = "empirical_causal"
	ClaimInterpretive         ClaimType = "interpretive"
	ClaimNormative            ClaimType = "normative"
	ClaimPredictive           ClaimType = "predictive"
	ClaimMethodological       ClaimType = "methodological"
	ClaimBackground           ClaimType = "background"
)

// ClaimRole is a claim's place in the argument.
type ClaimRole string

// The claim roles.
const (
	RoleThesis     ClaimRole = "thesis"
	RoleMain       ClaimRole = "main"
	RoleConclusion ClaimRole = "conclusion"
	RoleSupporting ClaimRole = "supporting"
	RolePremise    ClaimRole = "premise"
)

// Rating is how well the paper itself supports a claim.
type Rating string

// The ratings, best first.
const (
	RatingStrong        Rating = "strong"
	RatingAdequate      Rating = "adequate"
	RatingPartial       Rating = "partial"
	RatingWeak          Rating = "weak"
	RatingUnsupported   Rating = "unsupported"
	RatingNotApplicable Rating = "not_applicable"
	RatingNotAssessed   Rating = "not_assessed"
)

// Obviousness is how much evidence a claim needs.
type Obviousness string

// The degrees of obviousness.
const (
	SelfEvident     Obviousness = "self_evident"
	CommonKnowledge Obviousness = "common_knowledge"
	NonTrivial      Obviousness = "non_trivial"
	Contested       Obviousness = "contested"
)

// ExternalStatus is how a claim or citation fares against outside sources.
type ExternalStatus string

// The external statuses.
const (
	ExternalCorroborated          ExternalStatus = "corroborated"
	ExternalPartiallyCorroborated ExternalStatus = "partially_corroborated"
	ExternalContradicted          ExternalStatus = "contradicted"
	ExternalNotFound              ExternalStatus = "not_found"
	ExternalNotChecked            ExternalStatus = "not_checked"
)

// RelationType is how one claim or concept bears on another.
type RelationType string

// The relation types.
const (
	RelationSupports    RelationType = "supports"
	RelationExplains    RelationType = "explains"
	RelationEnables     RelationType = "enables"
	RelationMotivates   RelationType = "motivates"
	RelationDefines     RelationType = "defines"
	RelationQualifies   RelationType = "qualifies"
	RelationIllustrates RelationType = "illustrates"
	RelationGeneralizes RelationType = "generalizes"
	RelationContradicts RelationType = "contradicts"
)

// Strength is how firmly a relation holds.
type Strength string

// The strengths.
const (
	StrengthStrong   Strength = "strong"
	StrengthModerate Strength = "moderate"
	StrengthWeak     Strength = "weak"
)

// Severity is what an issue does to the paper's conclusions.
type Severity string

// The severities, worst first.
const (
	SeverityCritical Severity = "critical"
	SeverityMajor    Severity = "major"
	SeverityModerate Severity = "moderate"
	SeverityMinor    Severity = "minor"
)

// CheckScope is what a check compares the paper with.
type CheckScope string

// The check scopes.
const (
	ScopeInternal    CheckScope = "internal"
	ScopeCrossPaper  CheckScope = "cross_paper"
	ScopeExternal    CheckScope = "external"
	ScopeReplication CheckScope = "replication"
)

// CheckStatus is the outcome of a check.
type CheckStatus string

// The check statuses.
const (
	Consistent   CheckStatus = "consistent"
	Inconsistent CheckStatus = "inconsistent"
	NotCheckable CheckStatus = "not_checkable"
)

// IssueKind says how sure an issue is, and of what.
type IssueKind string

// The kinds of issue.
const (
	// IssueError means that the paper's own numbers or words contradict each other.
	IssueError IssueKind = "error"
	// IssueConcern means that the paper says something that weakens a claim.
	IssueConcern IssueKind = "concern"
	// IssueQuery means that something does not fit, and an innocent reason is possible. It lowers nothing.
	IssueQuery IssueKind = "query"
)

// PlaceRole says why a further place is listed.
type PlaceRole string

// The roles of a place.
const (
	// PlaceRepeat prints the same result, and PlaceSameCause another that fails for the same cause.
	PlaceRepeat    PlaceRole = "repeat"
	PlaceSameCause PlaceRole = "same_cause"
	// PlaceInput gives a number that the arithmetic uses, and PlaceMethod says how the result was found.
	PlaceInput  PlaceRole = "input"
	PlaceMethod PlaceRole = "method"
	// PlaceConflict says otherwise, and PlaceContext is any other passage that the finding follows from.
	PlaceConflict PlaceRole = "conflict"
	PlaceContext  PlaceRole = "context"
)

// CriterionAnswer is how a paper stands on a criterion.
type CriterionAnswer string

// The answers. Not found reports a search, and never an absence.
const (
	CriterionMet           CriterionAnswer = "met"
	CriterionConcern       CriterionAnswer = "concern"
	CriterionNotFound      CriterionAnswer = "not_found"
	CriterionNotApplicable CriterionAnswer = "not_applicable"
)

// Verdict is the judgement of a whole paper.
type Verdict string

// The verdicts, best first.
const (
	VerdictWellSupported      Verdict = "well_supported"
	VerdictMostlySupported    Verdict = "mostly_supported"
	VerdictPartiallySupported Verdict = "partially_supported"
	VerdictWeaklySupported    Verdict = "weakly_supported"
	VerdictUnsupported        Verdict = "unsupported"
	VerdictNotAssessed        Verdict = "not_assessed"
)

// IsEmpirical reports whether a claim of this type needs evidence.
func (t ClaimType) IsEmpirical() bool {
	return t == ClaimEmpiricalDescriptive || t == ClaimEmpiricalComparative || t == ClaimEmpiricalCausal
}

// IsCore reports whether claims in this role count towards the core index.
func (r ClaimRole) IsCore() bool {
	return r == RoleThesis || r == RoleMain || r == RoleConclusion
}

// Ratings lists the ratings, best first.
func Ratings() []Rating {
	return []Rating{RatingStrong, RatingAdequate, RatingPartial, RatingWeak, RatingUnsupported, RatingNotApplicable, RatingNotAssessed}
}

// Severities lists the severities, worst first.
func Severities() []Severity {
	return []Severity{SeverityCritical, SeverityMajor, SeverityModerate, SeverityMinor}
}

// Verdicts lists the verdicts, best first.
func Verdicts() []Verdict {
	return []Verdict{VerdictWellSupported, VerdictMostlySupported, VerdictPartiallySupported, VerdictWeaklySupported, VerdictUnsupported, VerdictNotAssessed}
}

// IsChecked is false until someone has held the claim against other sources.
func (s ExternalStatus) IsChecked() bool { return s != "" && s != ExternalNotChecked }
