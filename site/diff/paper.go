package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/audit/pairing"
	"paperaudit/pipeline/audit/revision"
	"paperaudit/schemas"
)

// maxErrors is enough to say what kind of thing is wrong. Validation lists them all.
const maxErrors = 3

// order is that of [schemas.PaperDiff.Changes].
var order = []schemas.ChangeKind{
	schemas.ChangePublished, schemas.ChangeNumber, schemas.ChangeNotice, schemas.ChangeVerdict, schemas.ChangeScore, schemas.ChangeIndex, schemas.ChangePrimaryResult,
	schemas.ChangeRating, schemas.ChangeSeverity,
	schemas.ChangeIssueNew, schemas.ChangeIssueResolved, schemas.ChangeIssueUnconfirmed, schemas.ChangeIssueRemaining,
	schemas.ChangeIssueMerged, schemas.ChangeIssueDismissed,
	schemas.ChangeCheck, schemas.ChangeCorrection,
	schemas.ChangeClaimAdded, schemas.ChangeClaimRemoved, schemas.ChangeRole, schemas.ChangeClaimType, schemas.ChangeExternal,
	schemas.ChangeRelation, schemas.ChangeSignal, schemas.ChangeCriterion,
}

// comparison is the work on one paper.
type comparison struct {
	schemas.PaperDiff
	base, head analysis
	// headID has, by an item's id in the base, its id in the head.
	headID map[string]string
	// shown has the corrections that a change already names.
	shown map[schemas.Correction]bool
	// revision is nil unless the paper has another file or other supplements, and both texts are at hand.
	revision *revision.Revision
	// listsAll is set for two files, whose diff has every changed number and the issues that remain.
	listsAll bool
}

func (c *comparison) sort() {
	slices.SortStableFunc(c.Changes, func(a, b schemas.Change) int { return slices.Index(order, a.Kind) - slices.Index(order, b.Kind) })
}

// analysis is an audit whose record holds the dismissed items too, so that they pair like any other.
type analysis struct {
	*schemas.Audit
	record    schemas.Record
	dismissed map[string]bool
}

func analysisOf(audit *schemas.Audit) analysis {
	a := analysis{Audit: audit, record: *audit.Record, dismissed: map[string]bool{}}
	a.record.Issues = slices.Concat(a.record.Issues, audit.Dismissed.Issues)
	a.record.VerificationChecks = slices.Concat(a.record.VerificationChecks, audit.Dismissed.Checks)
	if a.record.Provenance.Analyst.Kind == schemas.AnalystBuiltin {
		a.record.VerificationChecks = asRecorded(a.record.VerificationChecks, audit.OwnCheckIDs)
	}
	for _, issue := range audit.Dismissed.Issues {
		a.dismissed[issue.ID] = true
	}
	for _, check := range audit.Dismissed.Checks {
		a.dismissed[check.ID] = true
	}
	return a
}

// asRecorded drops today's check of a statistic that the rules of an earlier version judged otherwise, so that the change of outcome shows.
func asRecorded(checks []schemas.Check, ownIDs []string) []schemas.Check {
	own, earlier := lists.Set(ownIDs), map[string]bool{}
	key := func(check schemas.Check) string { return check.Location.BlockID + " " + pairing.Statistic(check) }
	for _, check := range checks {
		if !own[check.ID] {
			earlier[key(check)] = true
		}
	}
	return slices.DeleteFunc(checks, func(check schemas.Check) bool { return own[check.ID] && len(earlier) > 0 && earlier[key(check)] })
}

// compareAudits compares the judgements in two audits of one paper. One of them is nil if that side does not have the paper.
// It pairs their items, unless headID does.
func compareAudits(base, head *schemas.Audit, headID map[string]string) *comparison {
	c := &comparison{headID: headID, shown: map[schemas.Correction]bool{}}
	c.ID = cmp.Or(head, base).ID
	base, head = cmp.Or(base, &schemas.Audit{}), cmp.Or(head, &schemas.Audit{})
	c.Title, c.BaseState, c.HeadState = brief(cmp.Or(titleOf(head), titleOf(base), c.ID)), base.State, head.State
	if head.Record == nil {
		// What the base said of the paper no longer stands, and is not repeated.
		if base.State != head.State {
			c.Errors = errorsOf(head)
		}
		if differ(fileHash(base), fileHash(head)) {
			c.cause(schemas.CausePaper, fileHash(base), fileHash(head))
		}
		return c
	}

	first := base.Record == nil
	if first {
		base = &schemas.Audit{Record: &schemas.Record{}, ChecksRun: head.ChecksRun}
	}
	c.base, c.head = analysisOf(base), analysisOf(head)
	if c.headID == nil {
		c.headID = pairing.Records(&c.base.record, &c.head.record)
	}
	isRevised := differ(fileHash(base), fileHash(head)) || base.Record.Provenance.SupplementsSHA256 != head.Record.Provenance.SupplementsSHA256
	if isRevised && base.Paper != nil && head.Paper != nil && !base.Excerpted && !head.Excerpted {
		c.revision = revision.Compare(base.Paper, head.Paper)
	}
	c.numbers()
	c.notices()
	c.assessment(first)
	c.issues()
	c.checks()
	c.citations()
	if !first {
		c.claims()
		c.relations()
		c.signals()
		c.criteria()
		c.primaryResult()
	}
	c.corrections()
	c.sort()
	if first {
		c.cause(schemas.CauseAnalyst, "", analystOf(head))
	} else {
		c.causes()
	}
	return c
}

func titleOf(audit *schemas.Audit) string {
	switch {
	case audit.Record != nil:
		return audit.Record.Bibliographic.Title
	case audit.Paper != nil:
		return audit.Paper.Metadata.Title
	}
	return ""
}

func errorsOf(audit *schemas.Audit) (messages []string) {
	for _, d := range audit.Diagnostics {
		if d.Severity == schemas.LevelError && len(messages) < maxErrors {
			messages = append(messages, brief(d.Message))
		}
	}
	return messages
}

// add notes a change if there is one.
func (c *comparison) add(change schemas.Change) {
	if change.Before != change.After {
		change.Text, change.Reason, change.By = brief(change.Text), brief(change.Reason), brief(change.By)
		c.Changes = append(c.Changes, change)
	}
}

// judge notes a change of a judgement, with its reason if that is new.
func (c *comparison) judge(change schemas.Change, action schemas.CorrectionAction, oldReason, newReason string) {
	if !sameWords(oldReason, newReason) {
		change.Reason = newReason
	}
	c.add(c.credited(change, action))
}

func (c *comparison) notices() {
	describe := func(notices []schemas.Notice) string {
		return brief(strings.Join(lists.Map(notices, func(n schemas.Notice) string { return strings.TrimSpace(n.Type + " " + n.Date) }), ", "))
	}
	change := schemas.Change{Kind: schemas.ChangeNotice, Before: describe(c.base.Notices), After: describe(c.head.Notices)}
	if c.head.NoticesChecked == "" {
		change.Reason = "Notices were not looked for in the head."
	}
	c.add(change)
}

func (c *comparison) assessment(first bool) {
	was, now := c.base.Record, c.head.Record
	verdict := schemas.Change{Kind: schemas.ChangeVerdict, Before: string(was.Assessment.Verdict), After: string(now.Assessment.Verdict)}
	c.judge(verdict, schemas.ActionVerdict, was.Assessment.VerdictRationale, now.Assessment.VerdictRationale)
	for i, dimension := range now.Assessment.Scores.Dimensions() {
		if old := was.Assessment.Scores.Dimensions()[i].Score; !first {
			score := schemas.Change{Kind: schemas.ChangeScore, Name: dimension.Name, Before: scoreOf(old), After: scoreOf(dimension.Score)}
			c.judge(score, schemas.ActionScore, old.Rationale, dimension.Score.Rationale)
		}
	}
	c.index("rubric_score", was.RubricScore(), now.RubricScore(), 1, "dimensions scored")
	c.index("core_index", was.CoreIndex(), now.CoreIndex(), 0, "core claims rated")
	c.index("support_index", was.SupportIndex(), now.SupportIndex(), 0, "claims rated")
}

func scoreOf(score schemas.Score) string {
	if score.Score == 0 {
		return string(schemas.RatingNotAssessed)
	}
	return strconv.Itoa(int(score.Score))
}

// index rounds as the site does, and keeps more decimals only where that would hide the change.
func (c *comparison) index(name string, was, now schemas.Mean, decimals int, basis string) {
	const mostDecimals = 6
	format := func(mean schemas.Mean) string {
		if !mean.Known() {
			return ""
		}
		scale := math.Pow10(decimals)
		return strconv.FormatFloat(math.Round(mean.Value*scale)/scale, 'f', decimals, 64)
	}
	for decimals < mostDecimals && format(was) == format(now) {
		decimals++
	}
	c.add(schemas.Change{
		Kind: schemas.ChangeIndex, Name: name, Before: format(was), After: format(now), Reason: fmt.Sprintf("%d of %d %s", now.Counted, now.Total, basis),
	})
}
