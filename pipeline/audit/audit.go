// Package audit merges a record with what this program found out for itself.
// It is the only place where the two meet, so every page and report shows the same audit.
package audit

import (
	"slices"

	"paperaudit/internal/lang/quote"
	"paperaudit/pipeline/audit/corrections"
	"paperaudit/pipeline/audit/pairing"
	"paperaudit/pipeline/evidence"
	"paperaudit/schemas"
)

// Parts are the files that an audit is made of.
type Parts struct {
	Record *schemas.Record
	// Quotes is nil when there was no text to look for them in.
	Quotes *schemas.QuoteResults
	// Excerpts, if set, place every quote, and Quotes is not used.
	Excerpts quote.Finder
	// Checks is nil when there was no text to check.
	Checks *schemas.CheckResults
	// Question heads the query that a check against another source raises.
	Question func(schemas.Check) string
	// Web is nil when there is no sound web check.
	Web         *schemas.WebResults
	Corrections []schemas.Correction
	// Reconsider is nil unless the record's judgements follow from rules.
	Reconsider corrections.Reconsider
}

// Merge fills in the audit's record, checks, anchors, outside findings and corrections. It changes the record, but never its file.
func Merge(audit *schemas.Audit, parts Parts) {
	audit.Record, audit.Anchors = parts.Record, map[string]schemas.Anchor{}
	if audit.Paper != nil {
		audit.Record.Bibliographic.Licence = audit.Paper.Metadata.ShownLicence() // A record's word is no licence.
	}
	if parts.Excerpts == nil && parts.Quotes != nil {
		for _, result := range parts.Quotes.Quotes {
			audit.Anchors[result.ID] = result.Anchor
		}
	} else {
		for _, q := range audit.Record.Quotations() {
			if *q.Quote != "" && parts.Excerpts != nil {
				audit.Anchors[q.ID] = parts.Excerpts.Find(*q.Quote, *q.Location).Anchor
			} else if *q.Quote != "" {
				audit.Anchors[q.ID] = schemas.Anchor{Match: schemas.MatchNotChecked}
			}
		}
	}
	if parts.Checks != nil && audit.Paper != nil {
		audit.ChecksRun = true
		mergeChecks(audit, parts.Checks.Checks, parts.Excerpts)
	}
	for _, q := range audit.Record.Quotations() {
		if passages := audit.Anchors[q.ID].Passages; len(passages) > 0 {
			q.Location.MoveTo(audit.Paper, passages[0])
		}
	}
	// The ids in a record are only hints, since they change whenever a finding does.
	var findings []schemas.Finding
	if audit.Evidence != nil {
		findings = audit.Evidence.Findings
	}
	evidence.Link(audit.Record, findings)
	mergeOutside(audit, parts.Question)
	if MergeNotices(audit, parts.Web); parts.Web != nil {
		mergeWeb(audit.Record, parts.Web)
	}
	corrections.Apply(audit, parts.Corrections, parts.Reconsider)
}

// mergeChecks adds our checks to the record's. Where the analyst made the same
// check with the same outcome, ours takes its id; where the outcomes differ, both are shown.
func mergeChecks(audit *schemas.Audit, ours []schemas.Check, index quote.Finder) {
	record := audit.Record
	unconfirmed, nextID := map[string][]int{}, idsAfter("V", record.VerificationChecks, func(c schemas.Check) string { return c.ID })
	for i, check := range record.VerificationChecks {
		unconfirmed[identity(check)] = append(unconfirmed[identity(check)], i)
	}
	find := func(id, text string, stated schemas.Location) {
		if index == nil {
			index = quote.NewIndex(audit.Paper)
		}
		audit.Anchors[id] = index.Find(text, stated).Anchor
	}
	for _, check := range ours {
		var theirs schemas.Check
		key := identity(check)
		if same := unconfirmed[key]; len(same) > 0 {
			theirs, unconfirmed[key] = record.VerificationChecks[same[0]], same[1:]
			check.ID = theirs.ID
			record.VerificationChecks[same[0]] = check
		} else {
			check.ID = nextID()
			record.VerificationChecks = append(record.VerificationChecks, check)
		}
		audit.OwnCheckIDs = append(audit.OwnCheckIDs, check.ID)
		if theirs.ID == "" || theirs.Quote != check.Quote {
			find(check.ID, check.Quote, check.Location)
		}
		if slices.EqualFunc(theirs.Places, check.Places, func(a, b schemas.Place) bool { return a.Quote == b.Quote && a.Location == b.Location }) {
			continue
		}
		for i := range theirs.Places {
			delete(audit.Anchors, schemas.PlaceID(check.ID, i))
		}
		for i, place := range check.Places {
			if place.Quote != "" {
				find(schemas.PlaceID(check.ID, i), place.Quote, place.Location)
			}
		}
	}
}

// SameStatistic reports whether two checks are of the same kind and the same printed numbers.
func SameStatistic(a, b schemas.Check) bool { return pairing.Statistic(a) == pairing.Statistic(b) }

// identity is the same for two checks of one statistic that agree.
func identity(check schemas.Check) string {
	return pairing.Statistic(check) + " " + string(check.Status)
}
