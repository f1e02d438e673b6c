package diff

import (
	"maps"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/audit/revision"
	"paperaudit/schemas"
)

func (a analysis) checksOf(issue *schemas.Issue) []schemas.Check {
	return slices.DeleteFunc(slices.Clone(a.record.VerificationChecks), func(check schemas.Check) bool {
		return !check.IsFlagged() || !slices.Contains(issue.CheckIDs, check.ID)
	})
}

// passagesOf lists every passage that an issue rests on, its own first.
func (a analysis) passagesOf(issue *schemas.Issue) (all []schemas.Wording) {
	places := append([]schemas.Place{{Quote: issue.Quote, Location: issue.Location}}, issue.Places...)
	for _, check := range a.checksOf(issue) {
		places = append(append(places, schemas.Place{Quote: check.Quote, Location: check.Location}), check.Places...)
	}
	for _, place := range places {
		if place.Quote != "" {
			all = append(all, schemas.Wording{Quote: place.Quote, Location: place.Location})
		}
	}
	return all
}

// fateOf is the least that is known of any of the passages.
func fateOf(r *revision.Revision, passages []schemas.Wording) (fate revision.Fate) {
	for _, passage := range passages {
		fate = max(fate, r.FateOf(passage.Quote, passage.Location))
	}
	return fate
}

// pairByPassage pairs the issues that make the same complaint of the same passage, although its numbers or its reading differ.
func (c *comparison) pairByPassage() {
	taken := lists.Set(slices.Collect(maps.Values(c.headID)))
	for _, was := range c.base.record.Issues {
		for _, now := range c.head.record.Issues {
			if c.headID[was.ID] == "" && !taken[now.ID] && c.isSameComplaint(&was, &now) {
				c.headID[was.ID], taken[now.ID] = now.ID, true
			}
		}
	}
}

func (c *comparison) isSameComplaint(was, now *schemas.Issue) bool {
	olds, news := c.base.checksOf(was), c.head.checksOf(now)
	if was.Title == now.Title && c.base.hasNoNamesake(was) && c.head.hasNoNamesake(now) {
		return true
	}
	isOfAKind := was.Title == now.Title || len(olds) > 0 && len(news) > 0 && olds[0].Check == news[0].Check
	own := schemas.Wording{Quote: was.Quote, Location: was.Location}
	// Of two passages that conflict, either may be the one that an issue stands on.
	return isOfAKind && slices.ContainsFunc(c.head.passagesOf(now), func(later schemas.Wording) bool { return c.revision.Became(own, later) })
}

func (a analysis) hasNoNamesake(issue *schemas.Issue) bool {
	return !slices.ContainsFunc(a.record.Issues, func(other schemas.Issue) bool { return other.Title == issue.Title && other.ID != issue.ID })
}

// successors are the checks of the same kind on what a check's passage has become.
func (c *comparison) successors(old schemas.Check, checks []schemas.Check) []schemas.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(check schemas.Check) bool {
		return check.Check != old.Check ||
			!c.revision.Became(schemas.Wording{Quote: old.Quote, Location: old.Location}, schemas.Wording{Quote: check.Quote, Location: check.Location})
	})
}

// isMended reports whether each of an issue's checks was made again on the revised passage, and now agrees.
// The passage must have as many that agree as it had checks, since one statistic may have been dropped from among sound ones.
func (c *comparison) isMended(issue *schemas.Issue) bool {
	olds := c.base.checksOf(issue)
	return len(olds) > 0 && !slices.ContainsFunc(olds, func(old schemas.Check) bool {
		had := slices.DeleteFunc(slices.Clone(c.base.record.VerificationChecks), func(check schemas.Check) bool {
			return check.Check != old.Check || check.Quote != old.Quote || check.Status != schemas.Consistent
		})
		again := c.successors(old, c.head.record.VerificationChecks)
		sound := slices.DeleteFunc(slices.Clone(again), func(check schemas.Check) bool { return check.Status != schemas.Consistent })
		return len(sound) <= len(had) || slices.ContainsFunc(again, schemas.Check.IsFlagged)
	})
}

// isRetyped reports whether only the format can explain why one version alone raises an issue.
func (c *comparison) isRetyped(r *revision.Revision, passages []schemas.Wording) bool {
	return c.listsAll && c.base.Paper.Source.Format != c.head.Paper.Source.Format && len(passages) > 0 && fateOf(r, passages) == revision.Unchanged
}

// wasSound reports whether a statistic that is now flagged agreed before, so that a change elsewhere has broken it.
func (c *comparison) wasSound(now *schemas.Issue) bool {
	flagged := c.head.checksOf(now)
	return len(c.revision.Changes) > 0 && slices.ContainsFunc(c.base.record.VerificationChecks, func(old schemas.Check) bool {
		return old.Status == schemas.Consistent && len(c.successors(old, flagged)) > 0
	})
}

// isLeftUncompared reports whether a check against another paper, a registry or raw data has ended without the two coming to agree.
func (c *comparison) isLeftUncompared(old schemas.Check) bool {
	return old.Scope != schemas.ScopeInternal && slices.Contains(c.base.OwnCheckIDs, old.ID) &&
		!slices.ContainsFunc(c.head.record.VerificationChecks, func(check schemas.Check) bool {
			isAgain := check.ID == c.headID[old.ID] || check.Check == old.Check && check.Quote == old.Quote && check.Reported == old.Reported
			return isAgain && check.Status == schemas.Consistent
		})
}

// dropped says what became of an issue that the head does not raise. In another version of the paper, it is resolved only if the numbers now agree.
func (c *comparison) dropped(was *schemas.Issue) (kind schemas.ChangeKind, reason string) {
	if c.revision == nil && slices.ContainsFunc(c.base.checksOf(was), c.isLeftUncompared) {
		return schemas.ChangeIssueUnconfirmed, "What it was held against is gone, or is no longer compared with it."
	} else if c.revision == nil {
		return schemas.ChangeIssueResolved, ""
	}
	passages := c.base.passagesOf(was)
	switch fate := fateOf(c.revision, passages); {
	case len(passages) == 0:
		reason = "It quoted no passage, so there is nothing to compare."
	case c.isRetyped(c.revision, passages):
		return schemas.ChangeIssueRemaining, "Its words are unchanged, although only the old file raises it."
	case len(c.revision.Changes) > 0 && c.isMended(was), fate == revision.Reworded && c.isMended(was):
		return schemas.ChangeIssueResolved, "The revised numbers were recomputed, and agree."
	case fate == revision.Gone:
		reason = "Its passage was removed or rewritten, or could not be read."
	case fate == revision.Reworded:
		reason = "Its passage was reworded, and nothing was recomputed that would confirm it."
	default:
		reason = "Its passage is unchanged."
	}
	return schemas.ChangeIssueUnconfirmed, reason
}

// remaining lists an issue that both versions have. Only a revision's diff does.
func (c *comparison) remaining(item schemas.Change, issue *schemas.Issue, reason string) {
	item.Reason = reason
	c.add(as(item, schemas.ChangeIssueRemaining, "", issue.Standing()))
}
