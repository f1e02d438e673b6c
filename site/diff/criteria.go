package diff

import "paperaudit/schemas"

// criteria reports the answers that differ. One that only a side has, or that a dismissal changed, goes without saying.
func (c *comparison) criteria() {
	for _, now := range c.head.record.Assessment.Criteria {
		anchor := schemas.CriterionAnchor(now.ID)
		if was := c.base.record.Assessment.Criterion(now.ID); was != nil && len(c.base.Dismissed.CitedBy[anchor])+len(c.head.Dismissed.CitedBy[anchor]) == 0 {
			c.add(schemas.Change{Kind: schemas.ChangeCriterion, Name: brief(now.ID), Text: now.Title, Before: string(was.Answer), After: string(now.Answer)})
		}
	}
}

// primaryResult leaves its checks to the comparison of checks.
func (c *comparison) primaryResult() {
	was, now := c.base.record.Assessment.PrimaryResult, c.head.record.Assessment.PrimaryResult
	if was == nil || now == nil {
		return
	}
	change := schemas.Change{Kind: schemas.ChangePrimaryResult, Before: readingOf(was), After: readingOf(now)}
	// A row that only one side withholds cannot be paired.
	if c.base.Excerpted == c.head.Excerpted && c.headID[was.EvidenceID] != now.EvidenceID {
		change.HeadID, change.After = now.EvidenceID, "another result, "+change.After
	}
	c.add(change)
}

func readingOf(primary *schemas.PrimaryResult) string {
	reading := "inferred"
	if primary.Declared {
		reading = "declared"
	}
	if primary.Null {
		reading += " and null"
	}
	return reading
}
