package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// eachPair visits the head's items in their order, and then those that only the base has. A missing partner is nil.
func eachPair[T any](headID map[string]string, base, head []T, idOf func(*T) string, visit func(was, now *T)) {
	partners := map[string]*T{}
	for i := range base {
		partners[headID[idOf(&base[i])]] = &base[i]
	}
	for i := range head {
		visit(partners[idOf(&head[i])], &head[i])
	}
	for i := range base {
		if headID[idOf(&base[i])] == "" {
			visit(&base[i], nil)
		}
	}
}

// as fills in what changed about an item.
func as[S ~string](item schemas.Change, kind schemas.ChangeKind, before, after S) schemas.Change {
	item.Kind, item.Before, item.After = kind, string(before), string(after)
	return item
}

func (c *comparison) claims() {
	eachPair(c.headID, c.base.record.Claims, c.head.record.Claims, func(claim *schemas.Claim) string { return claim.ID }, func(was, now *schemas.Claim) {
		latest := cmp.Or(now, was)
		item := schemas.Change{Text: latest.Statement, File: latest.Location.File, Page: latest.Location.Page}
		switch {
		case was == nil:
			item.HeadID = now.ID
			c.add(as(item, schemas.ChangeClaimAdded, "", now.Support.Rating))
		case now == nil:
			item.BaseID = was.ID
			c.add(as(item, schemas.ChangeClaimRemoved, was.Support.Rating, ""))
		default:
			item.BaseID, item.HeadID = was.ID, now.ID
			rating := as(item, schemas.ChangeRating, was.Support.Rating, now.Support.Rating)
			c.judge(rating, schemas.ActionRating, was.Support.Rationale, now.Support.Rationale)
			c.add(as(item, schemas.ChangeRole, was.Role, now.Role))
			c.add(as(item, schemas.ChangeClaimType, was.Type, now.Type))
			c.add(as(item, schemas.ChangeExternal, cmp.Or(was.ExternalStatus, schemas.ExternalNotChecked), cmp.Or(now.ExternalStatus, schemas.ExternalNotChecked)))
		}
	})
}

func (c *comparison) issues() {
	if c.revision != nil {
		c.pairByPassage()
	}
	eachPair(c.headID, c.base.record.Issues, c.head.record.Issues, func(issue *schemas.Issue) string { return issue.ID }, func(was, now *schemas.Issue) {
		latest := cmp.Or(now, was)
		item := schemas.Change{Text: latest.Title, File: latest.Location.File, Page: latest.Location.Page}
		item.BaseID, item.HeadID = cmp.Or(was, &schemas.Issue{}).ID, cmp.Or(now, &schemas.Issue{}).ID
		stood, stands := was != nil && !c.base.dismissed[was.ID], now != nil && !c.head.dismissed[now.ID]
		switch {
		case stood && stands && c.listsAll:
			c.remaining(item, now, now.Description)
		case was == nil && c.listsAll && c.isRetyped(c.revision.Reversed(), c.head.passagesOf(now)) && !c.wasSound(now):
			c.remaining(item, now, "Its words were in the old file too, although only the new one raises it. "+now.Description)
		case stood && stands:
			severity := as(item, schemas.ChangeSeverity, was.Standing(), now.Standing())
			c.judge(severity, schemas.ActionSeverity, was.Description, now.Description)
		case stands:
			if item.Reason = now.Description; was != nil {
				item.Reason = "It is no longer dismissed. " + item.Reason
			}
			c.add(as(item, schemas.ChangeIssueNew, "", now.Standing()))
		case stood && now != nil:
			item.Reason = "Every check that it rested on was dismissed."
			c.add(c.credited(as(item, schemas.ChangeIssueDismissed, was.Standing(), ""), schemas.ActionDismiss))
		case stood:
			var kind schemas.ChangeKind
			kind, item.Reason = c.dropped(was)
			if host := c.hostOf(was); host != "" {
				kind, item.HeadID, item.Reason = schemas.ChangeIssueMerged, host, "It has the same cause as "+host+", which now lists it as a further place."
			}
			c.add(as(item, kind, was.Standing(), ""))
		}
	})
}

// hostOf is the id of the head's issue, or else check, that has taken in a check of one of the base's issues.
func (c *comparison) hostOf(was *schemas.Issue) string {
	checks := c.head.record.VerificationChecks
	for _, part := range checks {
		if !slices.ContainsFunc(was.CheckIDs, func(id string) bool { return c.headID[id] == part.ID }) {
			continue
		}
		if at := slices.IndexFunc(checks, func(check schemas.Check) bool { return check.Covers(part) }); at >= 0 {
			for _, issue := range c.head.record.Issues {
				if slices.Contains(issue.CheckIDs, checks[at].ID) {
					return issue.ID
				}
			}
			return checks[at].ID
		}
	}
	return ""
}

// checks reports each change of outcome, and the flagged checks that come or go. The others are many, and accuse nobody.
func (c *comparison) checks() {
	const dismissed = "dismissed"
	statusIn := func(a analysis, check *schemas.Check) (id string, status schemas.CheckOutcome) {
		switch {
		case check == nil:
			return "", ""
		case a.dismissed[check.ID]:
			return check.ID, dismissed
		}
		return check.ID, check.Outcome()
	}
	idOf := func(check *schemas.Check) string { return check.ID }
	eachPair(c.headID, c.base.record.VerificationChecks, c.head.record.VerificationChecks, idOf, func(was, now *schemas.Check) {
		latest := cmp.Or(now, was)
		item := schemas.Change{Text: latest.Reported, File: latest.Location.File, Page: latest.Location.Page}
		var before, after schemas.CheckOutcome
		item.BaseID, before = statusIn(c.base, was)
		if item.HeadID, after = statusIn(c.head, now); now != nil {
			item.Reason = now.Result
		}
		switch paired := was != nil && now != nil; {
		case !paired && c.base.ChecksRun != c.head.ChecksRun: // Our own checks are on one side only.
		case paired || latest.IsFlagged() && before != dismissed && after != dismissed:
			c.add(c.credited(as(item, schemas.ChangeCheck, before, after), schemas.ActionDismiss))
		}
	})
}

// citations reports each change of outcome, and the contradicted citations that come or go.
// They have no place in the paper, so they are paired by the work and by what is attributed to it.
func (c *comparison) citations() {
	key := func(check schemas.CitationCheck) string { return essence(check.Reference + " " + check.Attributed) }
	unpaired, headID := map[string][]string{}, map[string]string{}
	for _, check := range c.base.record.CitationChecks {
		unpaired[key(check)] = append(unpaired[key(check)], check.ID)
	}
	for _, check := range c.head.record.CitationChecks {
		if ids := unpaired[key(check)]; len(ids) > 0 {
			headID[ids[0]], unpaired[key(check)] = check.ID, ids[1:]
		}
	}
	idOf := func(check *schemas.CitationCheck) string { return check.ID }
	eachPair(headID, c.base.record.CitationChecks, c.head.record.CitationChecks, idOf, func(was, now *schemas.CitationCheck) {
		before, after := cmp.Or(was, &schemas.CitationCheck{}), cmp.Or(now, &schemas.CitationCheck{})
		if was != nil && now != nil || before.Status == schemas.ExternalContradicted || after.Status == schemas.ExternalContradicted {
			item := schemas.Change{BaseID: before.ID, HeadID: after.ID, Text: cmp.Or(now, was).Reference, Reason: after.Note}
			c.add(as(item, schemas.ChangeExternal, before.Status, after.Status))
		}
	})
}

// signals are paired by topic, of which each may have several.
func (c *comparison) signals() {
	findings := func(record schemas.Record) map[string]string {
		all := map[string][]string{}
		for _, signal := range record.Methodology.Signals {
			all[signal.Topic] = append(all[signal.Topic], string(signal.Finding))
		}
		joined := map[string]string{}
		for topic, found := range all {
			joined[topic] = strings.Join(lists.SortedSet(found), ", ")
		}
		return joined
	}
	was, now := findings(c.base.record), findings(c.head.record)
	for _, topic := range slices.Sorted(maps.Keys(now)) {
		if was[topic] != "" {
			c.add(schemas.Change{Kind: schemas.ChangeSignal, Name: brief(topic), Before: was[topic], After: now[topic]})
		}
	}
}
