package paper

import (
	"cmp"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// changeMark says how a claim or an issue differs from the base: in a word or two, and in full.
type changeMark struct {
	Brief, Full string
}

// paperChanges is what a paper's own page shows of a diff.
type paperChanges struct {
	// Notice is empty if the paper is as it was.
	Notice string
	marks  map[string]changeMark
}

func changesOf(paper *schemas.PaperDiff) paperChanges {
	if paper == nil || !paper.Changed() {
		return paperChanges{}
	}
	if paper.BaseState != schemas.StateAudited {
		return paperChanges{Notice: "This audit is new in this preview."}
	}
	changes := paperChanges{marks: map[string]changeMark{}}
	changes.Notice = wording.Join(" ", "This preview has "+wording.Count(len(paper.Changes), "change")+" to this audit.", view.Causes(paper))
	for _, change := range paper.Changes {
		var mark changeMark
		switch was := view.Words(change.Before); change.Kind {
		case schemas.ChangeClaimAdded, schemas.ChangeIssueNew:
			mark = changeMark{"New", "New"}
		case schemas.ChangeRating, schemas.ChangeSeverity:
			mark = changeMark{"Changed: was " + was, "Changed: was " + was}
		case schemas.ChangeRole, schemas.ChangeClaimType, schemas.ChangeExternal:
			kind := view.Words(change.Kind)
			mark = changeMark{"Changed " + strings.TrimPrefix(kind, "claim "), "Changed " + kind + ": was " + was}
		default:
			continue
		}
		earlier := changes.marks[change.HeadID]
		changes.marks[change.HeadID] = changeMark{cmp.Or(earlier.Brief, mark.Brief), wording.Join(" · ", earlier.Full, mark.Full)}
	}
	return changes
}
