package schemas

import "slices"

// Diff is how the audits of two states of a workspace differ. Its text comes from records, and is untrusted.
type Diff struct {
	SchemaVersion Version `json:"schema_version"`
	// Base and Head name the two states.
	Base string `json:"base"`
	Head string `json:"head"`
	// Revision is set when they are two files of one paper. Only its numbers and its issues are then compared.
	Revision bool `json:"revision,omitempty"`
	// Changed is false when nothing differs but order and numbering.
	Changed bool `json:"changed"`
	// Papers are those that differ at all, by id. Unchanged counts the others.
	Papers    []PaperDiff       `json:"papers"`
	Unchanged int               `json:"unchanged"`
	Consensus []ConsensusChange `json:"consensus"`
	// Corpus is nil when the synthesis and the settings say the same.
	Corpus *CorpusDiff `json:"corpus,omitempty"`
	// Notes say what could not be compared.
	Notes []string `json:"notes"`
}

// PaperDiff is how one paper's audit differs.
type PaperDiff struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// BaseState and HeadState are empty on a side that does not have the paper.
	BaseState AuditState `json:"base_state,omitempty"`
	HeadState AuditState `json:"head_state,omitempty"`
	Causes    []Cause    `json:"causes"`
	// Changes are in the order of their kinds. A paper that is audited only in the head has its judgements and issues here.
	Changes []Change `json:"changes"`
	// Edits are all the differences that Changes do not give in full, and Reworded names their parts.
	Edits    []Edit   `json:"edits,omitempty"`
	Reworded []string `json:"reworded"`
	// Errors are the first of those that keep the paper from being audited in the head.
	Errors []string `json:"errors"`
}

// Changed is false for a revision in which issues only remain.
func (p PaperDiff) Changed() bool {
	isNews := func(change Change) bool { return change.Kind != ChangeIssueRemaining }
	return p.BaseState != p.HeadState || len(p.Causes)+len(p.Edits) > 0 || slices.ContainsFunc(p.Changes, isNews)
}

// Edit is one part that has other words. Whether they mean the same is not known.
type Edit struct {
	// Part is such as "C3 rationale", with the head's ids.
	Part string `json:"part"`
	// Before and After are empty on a side that lacks the part. What a long text keeps at either end is cut.
	Before string     `json:"before"`
	After  string     `json:"after"`
	Weight EditWeight `json:"weight"`
}

// EditWeight says how much an edit needs reading.
type EditWeight string

// The weights. An accusing edit is in a part that may find fault with the authors, and a derived one in what the program worked out or read.
const (
	EditAccusing EditWeight = "accusing"
	EditWritten  EditWeight = "written"
	EditDerived  EditWeight = "derived"
)

// Cause is something that an audit depends on, and that differs.
type Cause struct {
	Kind CauseKind `json:"kind"`
	// Before and After are hashes, names or versions, where the kind has them.
	Before string `json:"before"`
	After  string `json:"after"`
}

// CauseKind names what an audit depends on.
type CauseKind string

// The causes.
const (
	// CausePaper is another file of the paper, and CauseReading another text read from the same file.
	CausePaper   CauseKind = "paper"
	CauseReading CauseKind = "reading"
	CauseAnalyst CauseKind = "analyst"
	CauseRubric  CauseKind = "rubric"
	// CauseAccess is a change of what could be consulted, or a later web check.
	CauseAccess     CauseKind = "access"
	CauseCorrection CauseKind = "correction"
	// CauseRecord is given when no other explains a change: the record was edited, or the same analyst judged otherwise.
	CauseRecord CauseKind = "record"
)

// Change is one difference of meaning in an audit.
type Change struct {
	Kind ChangeKind `json:"kind"`
	// Name is the dimension of a score, the name of an index, the topic of a signal, the action of a correction, or whose size a number is.
	Name string `json:"name,omitempty"`
	// BaseID and HeadID are the item's ids on the sides that have it.
	BaseID string `json:"base_id,omitempty"`
	HeadID string `json:"head_id,omitempty"`
	// Text is the start of the claim, the issue's title, the statistic or the reply.
	Text string `json:"text,omitempty"`
	// File names the supplement that the item is in, if any.
	File string      `json:"file,omitempty"`
	Page OptionalInt `json:"page"`
	// Before and After are values as a record writes them, and empty on a side that has none.
	Before string `json:"before"`
	After  string `json:"after"`
	// Reason is the start of the correction's reason, or of the analyst's if that is new. For an index it is what the figure rests on.
	Reason string `json:"reason,omitempty"`
	// By and Date are those of the correction that made the change, if one did.
	By   string `json:"by,omitempty"`
	Date string `json:"date,omitempty"`
	// Was and Now are the words around numbers that changed.
	Was *Wording `json:"was,omitempty"`
	Now *Wording `json:"now,omitempty"`
}

// Wording is some words of one version of a paper, and where they stand.
type Wording struct {
	Quote    string   `json:"quote"`
	Location Location `json:"location"`
}

// ChangeKind says what changed.
type ChangeKind string

// The kinds of change, weightiest first.
const (
	// ChangePublished goes between "excerpts" and "whole", of the paper or of a supplement.
	ChangePublished ChangeKind = "published"
	// ChangeNumber is a passage of the paper in which numbers changed.
	ChangeNumber        ChangeKind = "number"
	ChangeNotice        ChangeKind = "notice"
	ChangeVerdict       ChangeKind = "verdict"
	ChangeScore         ChangeKind = "score"
	ChangeIndex         ChangeKind = "index"
	ChangePrimaryResult ChangeKind = "primary_result"
	ChangeRating        ChangeKind = "rating"
	ChangeSeverity      ChangeKind = "severity"
	ChangeIssueNew      ChangeKind = "issue_new"
	ChangeIssueResolved ChangeKind = "issue_resolved"
	// ChangeIssueUnconfirmed is an issue that is no longer raised, though nothing shows that it was mended.
	ChangeIssueUnconfirmed ChangeKind = "issue_unconfirmed"
	// ChangeIssueRemaining is listed only for a revision.
	ChangeIssueRemaining ChangeKind = "issue_remaining"
	ChangeIssueMerged    ChangeKind = "issue_merged"
	ChangeIssueDismissed ChangeKind = "issue_dismissed"
	ChangeCheck          ChangeKind = "check"
	ChangeCorrection     ChangeKind = "correction"
	ChangeClaimAdded     ChangeKind = "claim_added"
	ChangeClaimRemoved   ChangeKind = "claim_removed"
	ChangeRole           ChangeKind = "role"
	ChangeClaimType      ChangeKind = "claim_type"
	ChangeExternal       ChangeKind = "external_status"
	ChangeRelation       ChangeKind = "relation"
	ChangeSignal         ChangeKind = "signal"
	ChangeCriterion      ChangeKind = "criterion"
)

// ConsensusChange is a question on which the corpus now says something else.
type ConsensusChange struct {
	GroupKey string `json:"group_key"`
	Question string `json:"question"`
	// Before and After are nil on a side where no paper reports on the question.
	Before *Answer `json:"before"`
	After  *Answer `json:"after"`
}

// Answer is what a corpus says on one question.
type Answer struct {
	Direction Direction `json:"direction"`
	Consensus Consensus `json:"consensus"`
	Papers    int       `json:"papers"`
	// Pooled is the exploratory pooled estimate with its 95% interval, in words; empty if there is none.
	Pooled string `json:"pooled"`
}
