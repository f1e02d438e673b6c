package schemas

import "fmt"

// Corrections are what people have changed in one paper's audit, or added to it: corrections/<id>.json.
// Of two that change the same judgement, the later in the list counts.
type Corrections struct {
	SchemaVersion Version `json:"schema_version"`
	PaperID       string  `json:"paper_id"`
	// Paper and SourceSHA256 are those of the paper that they were made for, so that no other inherits them with its id.
	Paper        *Header      `json:"paper,omitempty"`
	SourceSHA256 string       `json:"source_sha256,omitempty"`
	Corrections  []Correction `json:"corrections"`
}

// Correction is one person's word on one thing.
type Correction struct {
	Action CorrectionAction `json:"action"`
	Target Target           `json:"target"`
	// Value is the new rating, score, severity or verdict, or the reply in Markdown. A score is "1" to "5", or "not_assessed".
	Value string `json:"value,omitempty"`
	// By is the person's name, and Date is YYYY-MM-DD.
	By   string `json:"by"`
	Date string `json:"date"`
	// Reason is Markdown. Only a reply may go without.
	Reason string `json:"reason,omitempty"`
}

// CorrectionAction is what a correction does.
type CorrectionAction string

// The actions. A reply is the authors', and changes no judgement.
const (
	ActionRating   CorrectionAction = "rating"
	ActionScore    CorrectionAction = "score"
	ActionSeverity CorrectionAction = "severity"
	ActionVerdict  CorrectionAction = "verdict"
	ActionDismiss  CorrectionAction = "dismiss"
	ActionReply    CorrectionAction = "reply"
	// ActionNumber and ActionExclude are of the paper's answer to a question.
	ActionNumber  CorrectionAction = "number"
	ActionExclude CorrectionAction = "exclude"
)

// Target describes what is corrected. It holds no id, since each analysis numbers its items afresh.
type Target struct {
	Kind TargetKind `json:"kind"`
	// Name is a score's dimension, an issue's category or the kind of a check.
	Name string `json:"name,omitempty"`
	// Scope is a check's.
	Scope CheckScope `json:"scope,omitempty"`
	// Text is a claim's statement, an issue's title or the statistic that a check reports.
	// In a correction of a score or of the whole paper it is the paper's title, which may be left out.
	Text  string      `json:"text,omitempty"`
	Quote string      `json:"quote,omitempty"`
	Page  OptionalInt `json:"page,omitempty"`
	// Checks has a line, "kind: statistic", for each inconsistent check that an issue reports.
	Checks string `json:"checks,omitempty"`
	// Inputs has a line, "label: value", for each number that went into a check, or into an issue's first.
	Inputs string `json:"inputs,omitempty"`
	// SharesPlace is set when another item of the kind had the same quote, so that the quote alone does not identify it.
	SharesPlace bool `json:"shares_place,omitempty"`
	// HasTwin is set when another sentence had the same numbers, so that those alone do not identify it.
	HasTwin bool `json:"has_twin,omitempty"`
	// Repeat counts the earlier items that read exactly alike.
	Repeat int `json:"repeat,omitempty"`
}

// TargetKind is the kind of thing that is corrected.
type TargetKind string

// The kinds of target. TargetPaper is the audit as a whole, and its verdict.
const (
	TargetPaper TargetKind = "paper"
	TargetScore TargetKind = "score"
	TargetClaim TargetKind = "claim"
	TargetIssue TargetKind = "issue"
	TargetCheck TargetKind = "check"
	// TargetAnswer has a question's id for its name, one of [AnswerFields] or nothing for its text, and what was asked for its inputs.
	TargetAnswer TargetKind = "answer"
)

// AppliedCorrection is a correction as it stands in today's audit.
type AppliedCorrection struct {
	Correction
	State CorrectionState
	// ItemID is the id that its claim, issue or check has now; empty for other targets, and when unmatched.
	ItemID string
	// Merged has the checks of an issue that is now part of another finding. ItemID is then the first of them.
	Merged []string
	// Original is the analyst's own rating, score, severity or verdict, written as [Correction.Value] is.
	Original string
}

// ChangesJudgement reports whether the correction bears on the audit's figures.
func (c AppliedCorrection) ChangesJudgement() bool {
	return c.State == CorrectionInForce && c.Action != ActionReply && c.Target.Kind != TargetAnswer
}

// OfAnswer puts a correction of an answer into words.
func (c AppliedCorrection) OfAnswer() string {
	switch {
	case c.Action == ActionExclude:
		return "the paper excluded from " + c.Target.Name
	case c.Original == "":
		return fmt.Sprintf("%s in %s to %s", c.Target.Text, c.Target.Name, c.Value)
	}
	return fmt.Sprintf("%s in %s from %s to %s", c.Target.Text, c.Target.Name, c.Original, c.Value)
}

// CorrectionState says whether a correction counts.
type CorrectionState string

// The states. A correction in any of them is kept and shown.
const (
	CorrectionInForce CorrectionState = "in_force"
	// CorrectionSuperseded was followed by another of the same judgement.
	CorrectionSuperseded CorrectionState = "superseded"
	// CorrectionUnmatched has a target that is not in the audit, or that cannot be told from another.
	CorrectionUnmatched CorrectionState = "unmatched"
)

// Dismissed are the issues and checks that corrections took out of a record. They keep their ids, and count nowhere.
type Dismissed struct {
	// Issues include those that rested on dismissed checks alone.
	Issues []Issue
	Checks []Check
	// CitedBy has, by the id of a claim or an issue that still stands, the dismissed items that it cited.
	CitedBy map[string][]string
	// Passages are what the verdict's rationale, the weaknesses and the summary said of them, in Markdown.
	Passages []string
}

// One of these marks follows the id of a dismissed finding wherever the analyst's prose still names it.
const (
	DismissedMark = " (dismissed)"
	// DismissedMarkInBrackets is for an id that has brackets to itself.
	DismissedMarkInBrackets = ", dismissed"
)
