package diff

import "paperaudit/schemas"

// inForce finds the correction of an item, of a score by its name, or of the verdict.
func (a analysis) inForce(action schemas.CorrectionAction, id, name string) *schemas.AppliedCorrection {
	for i, c := range a.Corrections {
		if c.State == schemas.CorrectionInForce && c.Action == action && c.ItemID == id && (id != "" || c.Target.Name == name) {
			return &a.Corrections[i]
		}
	}
	return nil
}

// credited names the person whose correction made a change, if one did.
func (c *comparison) credited(change schemas.Change, action schemas.CorrectionAction) schemas.Change {
	if made := c.head.inForce(action, change.HeadID, change.Name); made != nil && change.Before != change.After {
		change.By, change.Date, change.Reason = made.By, made.Date, made.Reason
		c.shown[made.Correction] = true
	}
	return change
}

// corrections reports those that came, went or lost their target without being named by another change. Replies are among them.
func (c *comparison) corrections() {
	states := func(a analysis) map[schemas.Correction]schemas.AppliedCorrection {
		all := map[schemas.Correction]schemas.AppliedCorrection{}
		for _, applied := range a.Corrections {
			all[applied.Correction] = applied
		}
		return all
	}
	base, head := states(c.base), states(c.head)
	for _, list := range [][]schemas.AppliedCorrection{c.head.Corrections, c.base.Corrections} {
		for _, applied := range list {
			was, now := base[applied.Correction], head[applied.Correction]
			if c.shown[applied.Correction] || was.State != "" && now.State == schemas.CorrectionSuperseded {
				continue
			}
			c.shown[applied.Correction] = true
			item := schemas.Change{
				Name: string(applied.Action), BaseID: was.ItemID, HeadID: now.ItemID, Text: subjectOf(applied.Correction),
				Page: applied.Target.Page, Reason: applied.Reason, By: applied.By, Date: applied.Date,
			}
			c.add(as(item, schemas.ChangeCorrection, was.State, now.State))
		}
	}
}

func subjectOf(correction schemas.Correction) string {
	switch {
	case correction.Action == schemas.ActionReply:
		return correction.Value
	case correction.Target.Kind == schemas.TargetAnswer:
		return schemas.AppliedCorrection{Correction: correction}.OfAnswer()
	case correction.Target.Text != "" && correction.Target.Kind != schemas.TargetScore:
		return correction.Target.Text
	}
	return correction.Target.Name
}
