package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// fileHash is that of the paper's file, or "" if neither that nor its excerpts are at hand.
func fileHash(audit *schemas.Audit) string {
	if audit.SourceFile == "" && !audit.Excerpted || audit.Paper == nil {
		return ""
	}
	return audit.Paper.Source.SHA256
}

// differ is false if either is unknown.
func differ(a, b string) bool { return a != "" && b != "" && a != b }

func analystOf(audit *schemas.Audit) string { return analystName(audit.Record.Provenance.Analyst) }

func analystName(analyst schemas.Analyst) string {
	return brief(strings.TrimSpace(analyst.Name+" "+analyst.Version)) + " (" + string(analyst.Kind) + ")"
}

func (c *comparison) cause(kind schemas.CauseKind, before, after string) {
	if before != after {
		c.Causes = append(c.Causes, schemas.Cause{Kind: kind, Before: before, After: after})
	}
}

func (c *comparison) causes() {
	was, now := c.base.record.Provenance, c.head.record.Provenance
	switch {
	case differ(fileHash(c.base.Audit), fileHash(c.head.Audit)):
		c.cause(schemas.CausePaper, fileHash(c.base.Audit), fileHash(c.head.Audit))
	case differ(was.SourceSHA256, now.SourceSHA256):
		c.cause(schemas.CausePaper, was.SourceSHA256, now.SourceSHA256)
	case was.SupplementsSHA256 != now.SupplementsSHA256:
		c.cause(schemas.CausePaper, was.SupplementsSHA256, now.SupplementsSHA256)
	case differ(was.TextSHA256, now.TextSHA256) && len(c.Changes) > 0:
		c.cause(schemas.CauseReading, was.TextSHA256, now.TextSHA256)
	}
	c.cause(schemas.CauseAnalyst, analystOf(c.base.Audit), analystOf(c.head.Audit))
	const firstRubric = "1"
	c.cause(schemas.CauseRubric, brief(cmp.Or(was.Rubric, firstRubric)), brief(cmp.Or(now.Rubric, firstRubric)))
	if was.AccessMode != now.AccessMode || len(c.Changes) > 0 {
		c.cause(schemas.CauseAccess, accessOf(c.base), accessOf(c.head))
	}

	corrected := !maps.Equal(correctionsOf(c.base), correctionsOf(c.head))
	if len(c.Causes) == 0 && slices.ContainsFunc(c.Changes, func(change schemas.Change) bool { return !corrected || !c.followsCorrection(change) }) {
		c.Causes = append(c.Causes, schemas.Cause{Kind: schemas.CauseRecord})
	}
	if corrected {
		c.Causes = append(c.Causes, schemas.Cause{Kind: schemas.CauseCorrection})
	}
}

func accessOf(a analysis) string {
	return strings.TrimSpace(string(a.record.Provenance.AccessMode) + " " + a.NoticesChecked)
}

func correctionsOf(a analysis) map[schemas.Correction]bool {
	return lists.Set(lists.Map(a.Corrections, func(applied schemas.AppliedCorrection) schemas.Correction { return applied.Correction }))
}

// followsCorrection reports whether a correction that came or went is enough to explain a change.
func (c *comparison) followsCorrection(change schemas.Change) bool {
	switch change.Kind {
	case schemas.ChangeIndex, schemas.ChangeCorrection, schemas.ChangeIssueDismissed:
		return true
	case schemas.ChangeIssueNew, schemas.ChangeCheck:
		return change.By != "" || c.base.dismissed[change.BaseID]
	default:
		isReconsidered := slices.Contains([]schemas.ChangeKind{schemas.ChangeRating, schemas.ChangeScore, schemas.ChangeVerdict}, change.Kind) &&
			c.base.IsByRules() && c.head.IsByRules()
		return isReconsidered || change.By != "" || c.base.inForce(schemas.CorrectionAction(change.Kind), change.BaseID, change.Name) != nil
	}
}
