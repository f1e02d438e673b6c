package pairing

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"paperaudit/schemas"
)

// Claim is what a claim is recognised by.
func Claim(claim schemas.Claim) Item {
	return Item{
		Page: int(claim.Location.Page), Quote: claim.Quote, Text: claim.Statement,
		Detail: fmt.Sprint(claim.Role, claim.Type, claim.Support.Rating, claim.Location.BlockID),
	}
}

// Issue is what an issue is recognised by.
func Issue(issue schemas.Issue) Item {
	return Item{
		Kind: issue.Category, Page: int(issue.Location.Page), Quote: issue.Quote, Text: issue.Title,
		Detail: fmt.Sprint(issue.Severity, issue.Location.BlockID),
	}
}

// Check is what a check is recognised by: its kind and its numbers must be the same.
func Check(check schemas.Check) Item {
	return Item{
		Key: Statistic(check), Kind: check.Check, Page: int(check.Location.Page), Quote: check.Quote, Text: check.Reported,
		Detail: fmt.Sprint(check.Status, check.Location.BlockID),
	}
}

func evidence(evidence schemas.Evidence) Item {
	return Item{Page: int(evidence.Location.Page), Quote: evidence.Quote, Text: evidence.Description, Detail: evidence.Kind + evidence.Location.BlockID}
}

var printedNumber = regexp.MustCompile(`[0-9]+`)

// Statistic is the same for two checks of the same numbers, however each wrote them down.
func Statistic(check schemas.Check) string {
	numbers := slices.DeleteFunc(printedNumber.FindAllString(check.Reported, -1), func(digits string) bool { return digits == "0" })
	return strings.Join(append(numbers, check.Check, string(check.Scope)), " ")
}

// itemsOf describes each of a list.
func itemsOf[T any](list []T, describe func(T) Item) []Item {
	items := make([]Item, len(list))
	for i := range list {
		items[i] = describe(list[i])
	}
	return items
}

// Records gives, by the id that a claim, a piece of evidence, an issue or a check has before, the id that it has after.
func Records(before, after *schemas.Record) map[string]string {
	ids := map[string]string{}
	pairIDs(ids, before.Claims, after.Claims, Claim, func(c schemas.Claim) string { return c.ID })
	pairIDs(ids, before.Evidence, after.Evidence, evidence, func(e schemas.Evidence) string { return e.ID })
	pairIDs(ids, before.Issues, after.Issues, Issue, func(i schemas.Issue) string { return i.ID })
	pairIDs(ids, before.VerificationChecks, after.VerificationChecks, Check, func(c schemas.Check) string { return c.ID })
	return ids
}

func pairIDs[T any](ids map[string]string, before, after []T, describe func(T) Item, idOf func(T) string) {
	for i, j := range partners(itemsOf(before, describe), itemsOf(after, describe)) {
		if j != None {
			ids[idOf(before[i])] = idOf(after[j])
		}
	}
}
