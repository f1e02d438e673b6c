package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
	"paperaudit/site/diff/edits"
)

// published is an audit as it is compared word by word. Pages are made of nothing else, so no change to them can be missed.
type published struct {
	schemas.Audit
	// Unverified stands for the anchors, and AnalystsChecks for our own checks' ids, without their numbering.
	Unverified, AnalystsChecks []string
}

func publishedOf(audit *schemas.Audit) published {
	p := published{Audit: *audit}
	p.Anchors, p.OwnCheckIDs, p.Pictures, p.RecordEdited = nil, nil, nil, false
	if audit.Record == nil {
		return p
	}
	record := analysisOf(audit).record
	record.Provenance.Seal = ""
	p.Record, p.Dismissed = &record, schemas.Dismissed{Passages: audit.Dismissed.Passages}
	for _, id := range slices.Sorted(maps.Keys(audit.Anchors)) {
		if match := audit.Anchors[id].Match; match != schemas.MatchVerified {
			p.Unverified = append(p.Unverified, id+" "+string(match))
		}
	}
	own := lists.Set(slices.Concat(audit.OwnCheckIDs, lists.Map(audit.Dismissed.Checks, func(c schemas.Check) string { return c.ID })))
	for _, check := range record.VerificationChecks {
		if !own[check.ID] && !audit.IsByRules() {
			p.AnalystsChecks = append(p.AnalystsChecks, check.ID)
		}
	}
	return p
}

// levelWith drops what differs only because one side lacks a file that the other has at hand. A note says so.
func (p *published) levelWith(other *schemas.Audit) {
	if (p.SourceFile == "") != (other.SourceFile == "") {
		p.SourceFile, p.Rules, p.Diagnostics = "", nil, nil
	}
	if p.Evidence == nil || other.Evidence == nil {
		p.Evidence = nil
		lists.Edit(&p.Record.Evidence, func(e *schemas.Evidence) { e.CanonicalEvidenceIDs = nil })
	}
	if p.ChecksRun != other.ChecksRun {
		p.Record.VerificationChecks = slices.DeleteFunc(p.Record.VerificationChecks, func(c schemas.Check) bool { return !slices.Contains(p.AnalystsChecks, c.ID) })
		*p = published{Audit: schemas.Audit{Record: p.Record, Corrections: p.Corrections, Notices: p.Notices, NoticesChecked: p.NoticesChecked}}
	}
}

// words lists every edit between two audits that hold equally much of the paper.
func (c *comparison) words(base, head *schemas.Audit) {
	was, now := publishedOf(base), publishedOf(head)
	if base.Record != nil && head.Record != nil {
		was.levelWith(head)
		now.levelWith(base)
	} else {
		was, now = published{Audit: schemas.Audit{Diagnostics: was.Diagnostics}}, published{Audit: schemas.Audit{Diagnostics: now.Diagnostics}}
	}
	found := edits.Between(was, now, c.headID)
	// Renumbering breaks a seal, and excerpts renew it.
	if len(found)+len(c.Changes) == 0 && base.Record != nil && head.Record != nil && base.SourceFile == head.SourceFile {
		found = edits.Between(base.Record.Provenance, head.Record.Provenance, nil)
	}
	isRoutine := base.Record != nil && head.Record != nil && base.IsByRules() && head.IsByRules()
	for _, edit := range found {
		isShown := func(change schemas.Change) bool {
			return change.Before == edit.Before && change.After == edit.After && strings.Contains(edit.Part+" ", change.HeadID+" ")
		}
		// With the paper at hand, our check of a statistic takes the place of the analyst's.
		isReplaced := head.ChecksRun && !base.ChecksRun && edit.After == "" && wholeCheck.MatchString(edit.Part)
		if !isReplaced && !slices.ContainsFunc(c.Changes, isShown) {
			edit.Part, edit.Weight = partOf(edit.Part), weightOf(edit, isRoutine, len(c.Changes)+len(c.Causes) > 0)
			c.Edits = append(c.Edits, edit)
		}
	}
	c.Reworded = partsOf(c.Edits)
}

// holders only group other parts, and so are left out of their names.
var holders = strings.NewReplacer("record assessment ", "", "record summary ", "", "record ", "", " support rationale", " rationale",
	"claims C", "C", "issues I", "I", "evidence E", "E", "verification checks V", "V")

func partOf(path string) string {
	for range 2 {
		path = holders.Replace(path)
	}
	return cmp.Or(path, "record")
}

var (
	wholeItem  = pattern.MustCompile(`^record (?:issues|claims) \w+$`)
	wholeCheck = pattern.MustCompile(`^record verification checks \w+$`)
)

// weightOf takes for detail what the rules have written on both sides, and what only spells out a change that is listed.
func weightOf(edit schemas.Edit, isRoutine, hasChanges bool) schemas.EditWeight {
	is := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.HasPrefix(edit.Part, part) })
	}
	isListed := is("corrections", "notices", "record provenance source", "record provenance analyst", "record relations", "record assessment primary") ||
		strings.HasSuffix(edit.Part, " score") || edit.After == "" && wholeItem.MatchString(edit.Part)
	switch {
	case isListed && hasChanges:
		return schemas.EditDerived
	case is("record assessment weaknesses", "record assessment verdict", "record analyst notes"), is("record issues") && !isRoutine:
		return schemas.EditAccusing
	case is("record") && !isRoutine, is("corrections", "notices", "answers"):
		return schemas.EditWritten
	}
	return schemas.EditDerived
}

func partsOf(all []schemas.Edit) []string {
	return lists.Map(lists.Groups(all, func(edit schemas.Edit) string { return edit.Part }), func(alike []schemas.Edit) string { return alike[0].Part })
}
