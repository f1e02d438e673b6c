package pairing

import (
	"fmt"
	"strings"

	"paperaudit/schemas"
)

// labelEnd follows the label in each line of a target's checks and inputs.
const labelEnd = ": "

// list is a record's items of one kind, each with its id.
type list struct {
	items []Item
	ids   []string
}

func (l *list) add(id string, target schemas.Target, details ...string) {
	l.items, l.ids = append(l.items, Item{target, strings.Join(details, " ")}), append(l.ids, id)
}

func claimsOf(record *schemas.Record) (claims list) {
	for _, c := range record.Claims {
		claims.add(c.ID, schemas.Target{Kind: schemas.TargetClaim, Text: c.Statement, Quote: c.Quote, Page: c.Location.Page},
			string(c.Role), string(c.Type), string(c.Support.Rating), c.Location.BlockID)
	}
	return claims
}

// evidenceOf describes evidence as it would claims: each is a sentence of the paper, with the analyst's words for it.
func evidenceOf(record *schemas.Record) (evidence list) {
	for _, e := range record.Evidence {
		evidence.add(e.ID, schemas.Target{Kind: schemas.TargetClaim, Text: e.Description, Quote: e.Quote, Page: e.Location.Page},
			e.Kind, e.Location.BlockID)
	}
	return evidence
}

func checksOf(record *schemas.Record) (checks list) {
	for _, c := range record.VerificationChecks {
		checks.add(c.ID, schemas.Target{
			Kind: schemas.TargetCheck, Name: c.Check, Scope: c.Scope, Text: c.Reported, Quote: c.Quote, Page: c.Location.Page, Inputs: inputsOf(c),
		}, string(c.Status), c.Location.BlockID)
	}
	return checks
}

func issuesOf(record *schemas.Record) (issues list) {
	failed := map[string]schemas.Check{}
	for _, check := range record.VerificationChecks {
		if check.IsFlagged() {
			failed[check.ID] = check
		}
	}
	for _, i := range record.Issues {
		target := schemas.Target{Kind: schemas.TargetIssue, Name: i.Category, Text: i.Title, Quote: i.Quote, Page: i.Location.Page}
		var lines []string
		for _, id := range i.CheckIDs {
			if check, reports := failed[id]; reports {
				if lines = append(lines, line(check.Check, check.Reported)); len(lines) == 1 {
					target.Inputs = inputsOf(check)
				}
			}
		}
		target.Checks = strings.Join(lines, "\n")
		issues.add(i.ID, target, string(i.Severity), i.Location.BlockID)
	}
	return issues
}

func line(label, value string) string { return strings.Join(strings.Fields(label+labelEnd+value), " ") }

func inputsOf(check schemas.Check) string {
	var lines []string
	for _, input := range check.Inputs {
		// What an analyst recomputed is its result, which another may round otherwise.
		if strings.ContainsAny(input.Value, "0123456789") && input.Label != "recomputed" {
			lines = append(lines, line(input.Label, input.Value))
		}
	}
	return strings.Join(lines, "\n")
}

// Statistic is the same for two checks of the same numbers, however each wrote them down.
func Statistic(check schemas.Check) string {
	return fmt.Sprint(figuresOf(fold(check.Reported)), check.Check, " ", check.Scope)
}

// Records gives, by the id that a claim, a piece of evidence, an issue or a check has before, the id that it has after.
func Records(before, after *schemas.Record) map[string]string {
	ids := map[string]string{}
	for _, listOf := range []func(*schemas.Record) list{claimsOf, evidenceOf, issuesOf, checksOf} {
		was, now := listOf(before), listOf(after)
		for i, j := range partners(was.items, now.items) {
			if j != none {
				ids[was.ids[i]] = now.ids[j]
			}
		}
	}
	return ids
}
