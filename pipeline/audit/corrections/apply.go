package corrections

import (
	"cmp"
	"slices"
	"strconv"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/audit/pairing"
	"paperaudit/schemas"
)

// Reconsider brings a record's judgements in line with what has been dismissed from it.
type Reconsider func(*schemas.Record, schemas.Dismissed)

// Apply changes the audit's record as the corrections say, and notes in the audit what each came to.
// A person's own judgement prevails over reconsider, which may be nil.
func Apply(audit *schemas.Audit, list []schemas.Correction, reconsider Reconsider) {
	if len(list) == 0 {
		return
	}
	record := audit.Record
	audit.Corrections = findTargets(record, audit.Answers, list)
	correctAnswers(audit)
	dismissed := map[string]bool{}
	var last []schemas.AppliedCorrection
	for _, c := range audit.Corrections {
		switch {
		case !c.ChangesJudgement():
		case c.Action == schemas.ActionDismiss:
			for _, id := range append([]string{c.ItemID}, c.Merged...) {
				dismissed[id] = true
			}
		case c.Action == schemas.ActionSeverity:
			judgementOf(record, c).set(c.Value)
		default:
			last = append(last, c)
		}
	}
	if audit.Dismissed = dismiss(record, audit.Anchors, dismissed); reconsider != nil {
		reconsider(record, audit.Dismissed)
	}
	for _, c := range last {
		judgementOf(record, c).set(c.Value)
	}
}

// findTargets finds each correction's target in a record that none has changed yet.
func findTargets(record *schemas.Record, answers []schemas.PaperAnswer, list []schemas.Correction) []schemas.AppliedCorrection {
	type subject struct {
		action   schemas.CorrectionAction
		id, name string
	}
	applied, latest, items := make([]schemas.AppliedCorrection, len(list)), map[subject]int{}, pairing.NewFinder(record)
	for i, correction := range list {
		c := &applied[i]
		c.Correction, c.State = correction, schemas.CorrectionInForce
		about := subject{action: c.Action, name: c.Target.Name}
		found := true
		switch {
		case c.Target.Kind == schemas.TargetAnswer:
			found, about.id = hasAnswer(answers, c.Target), c.Target.Text
		case IsItem(c.Target):
			findItem(items, c)
			found, about = c.ItemID != "", subject{action: c.Action, id: c.ItemID}
		case c.Target.Text != "":
			found = pairing.SameTitle(c.Target.Text, record.Bibliographic.Title)
		}
		if !found {
			c.State = schemas.CorrectionUnmatched
			continue
		}
		if c.Action == schemas.ActionReply {
			continue
		}
		if earlier, there := latest[about]; there {
			applied[earlier].State = schemas.CorrectionSuperseded
		}
		if latest[about] = i; c.Action != schemas.ActionDismiss && c.ChangesJudgement() {
			c.Original = judgementOf(record, *c).value
		}
	}
	return applied
}

func findItem(items pairing.Finder, c *schemas.AppliedCorrection) {
	// A severity was that of the part, and says nothing of the finding that it has joined.
	if c.ItemID = items.Find(c.Target); c.ItemID == "" && c.Action != schemas.ActionSeverity {
		if c.Merged = items.Merged(c.Target); len(c.Merged) > 0 {
			c.ItemID = c.Merged[0]
		}
	}
}

// judgement is a rating, a score, a severity or the verdict.
type judgement struct {
	value string
	set   func(string)
}

func field[S ~string](at *S) judgement {
	return judgement{string(*at), func(value string) { *at = S(value) }}
}

func judgementOf(record *schemas.Record, c schemas.AppliedCorrection) judgement {
	switch c.Action {
	case schemas.ActionRating:
		rating := &record.Claims[slices.IndexFunc(record.Claims, func(claim schemas.Claim) bool { return claim.ID == c.ItemID })].Support.Rating
		return judgement{string(*rating), func(value string) {
			unlist(&record.Assessment, c.ItemID, *rating, schemas.Rating(value))
			*rating = schemas.Rating(value)
		}}
	case schemas.ActionSeverity:
		return field(&record.Issues[slices.IndexFunc(record.Issues, func(issue schemas.Issue) bool { return issue.ID == c.ItemID })].Severity)
	case schemas.ActionScore:
		score := &record.Assessment.Scores.All()[slices.Index(dimensions(), c.Target.Name)].Score
		value := notScored
		if *score != 0 {
			value = strconv.Itoa(int(*score))
		}
		return judgement{value, func(value string) {
			number, _ := strconv.Atoi(value) // Zero stands for notScored.
			*score = schemas.OptionalInt(number)
		}}
	default:
		return field(&record.Assessment.Verdict)
	}
}

// unlist keeps a claim from being called robust after it was marked down, or fragile after it was marked up.
func unlist(assessment *schemas.Assessment, id string, was, now schemas.Rating) {
	before, _ := was.Points()
	after, rated := now.Points()
	isClaim := func(listed string) bool { return listed == id }
	if !rated || cmp.Less(after, before) {
		assessment.RobustClaimIDs = slices.DeleteFunc(assessment.RobustClaimIDs, isClaim)
	}
	if !rated || cmp.Less(before, after) {
		assessment.FragileClaimIDs = slices.DeleteFunc(assessment.FragileClaimIDs, isClaim)
	}
}

// dismiss takes issues and checks out of a record, with every reference to them.
func dismiss(record *schemas.Record, anchors map[string]schemas.Anchor, gone map[string]bool) (dismissed schemas.Dismissed) {
	isGone := func(id string) bool { return gone[id] }
	for _, issue := range record.Issues {
		// An issue that only reports checks has nothing left to stand on once they are all dismissed.
		if len(issue.CheckIDs) > 0 && !slices.ContainsFunc(issue.CheckIDs, func(id string) bool { return !gone[id] }) {
			gone[issue.ID] = true
		}
	}
	dismissed.Issues, record.Issues = lists.Split(record.Issues, func(issue schemas.Issue) bool { return gone[issue.ID] })
	dismissed.Checks, record.VerificationChecks = lists.Split(record.VerificationChecks, func(check schemas.Check) bool { return gone[check.ID] })
	record.Relations = slices.DeleteFunc(record.Relations, func(r schemas.Relation) bool { return gone[r.From] || gone[r.To] })

	dismissed.CitedBy = record.Assessment.Unlink(isGone)
	if primary := record.Assessment.PrimaryResult; primary != nil {
		// The checks of a dismissed issue stay on the page, but are no longer held against the result.
		primary.CheckIDs = slices.DeleteFunc(primary.CheckIDs, func(id string) bool {
			return slices.ContainsFunc(dismissed.Issues, func(issue schemas.Issue) bool { return slices.Contains(issue.CheckIDs, id) })
		})
	}
	unlink := func(id string, cited *[]string) {
		var lost []string
		if lost, *cited = lists.Split(*cited, isGone); len(lost) > 0 {
			dismissed.CitedBy[id] = lost
		}
	}
	for i := range record.Claims {
		unlink(record.Claims[i].ID, &record.Claims[i].IssueIDs)
	}
	isOfDismissed := func(place schemas.Place) bool { return slices.ContainsFunc(dismissed.Checks, place.IsOf) }
	for i := range record.Issues {
		issue := &record.Issues[i]
		unlink(issue.ID, &issue.CheckIDs)
		issue.Places = dropPlaces(issue.ID, issue.Places, anchors, isOfDismissed)
	}
	for i := range record.VerificationChecks {
		check := &record.VerificationChecks[i]
		check.Places = dropPlaces(check.ID, check.Places, anchors, isOfDismissed)
	}
	if len(gone) > 0 {
		retract(record, &dismissed, gone)
	}
	return dismissed
}

// dropPlaces takes places out of an item's list. The anchors of the others move up with them.
func dropPlaces(id string, places []schemas.Place, anchors map[string]schemas.Anchor, isGone func(schemas.Place) bool) (kept []schemas.Place) {
	for i, place := range places {
		anchor, anchored := anchors[schemas.PlaceID(id, i)]
		if delete(anchors, schemas.PlaceID(id, i)); isGone(place) {
			continue
		}
		if anchored {
			anchors[schemas.PlaceID(id, len(kept))] = anchor
		}
		kept = append(kept, place)
	}
	return kept
}
