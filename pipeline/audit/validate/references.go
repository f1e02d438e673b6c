package validate

import (
	"fmt"
	"slices"

	"paperaudit/schemas"
)

func idMismatch(p *pass) {
	if p.record.ID != "" && p.record.ID != p.PaperID {
		p.report("/id", fmt.Sprintf("If this is the right paper, set the id to %q.", p.PaperID), "the id %.60q is not that of the paper that the record is filed under", p.record.ID)
	}
}

func duplicateIDs(p *pass) {
	firstUse := map[string]string{}
	for _, item := range p.items {
		if first, used := firstUse[item.id]; used && item.id != "" {
			p.report(item.pointer+"/id", "Give one of them an unused number, and update what refers to it.", "%.20s is also the id of %s", item.id, first)
		} else {
			firstUse[item.id] = item.pointer
		}
	}
}

func unknownReferences(p *pass) {
	exists := map[string]bool{"": true} // The schema has reported an id that is missing.
	for _, item := range p.items {
		exists[item.id] = true
	}
	for _, reference := range referencesOf(p.record) {
		if !exists[reference.id] {
			p.report(reference.pointer, "Correct the id, add the item, or delete the reference.", "the record has no %.20s", reference.id)
		}
	}
}

func oneWayLinks(p *pass) {
	issuesOf, claimsOf := map[string][]string{}, map[string][]string{}
	for _, claim := range p.record.Claims {
		issuesOf[claim.ID] = claim.IssueIDs
	}
	for _, issue := range p.record.Issues {
		claimsOf[issue.ID] = issue.ClaimIDs
	}
	check := func(from, list string, targets []string, linksOf map[string][]string, backList string) {
		for i, to := range targets {
			if back, exists := linksOf[to]; exists && !slices.Contains(back, from) {
				p.report(fmt.Sprintf("%s/%d", list, i), fmt.Sprintf("Add %s to the %s of %s, or delete this link.", from, backList, to),
					"%s lists %s, but %[2]s does not list %[1]s", from, to)
			}
		}
	}
	for i, claim := range p.record.Claims {
		check(claim.ID, fmt.Sprintf("/claims/%d/issue_ids", i), claim.IssueIDs, claimsOf, "claim_ids")
	}
	for i, issue := range p.record.Issues {
		check(issue.ID, fmt.Sprintf("/issues/%d/claim_ids", i), issue.ClaimIDs, issuesOf, "issue_ids")
	}
}

func externalFindings(p *pass) {
	if p.record.Provenance.AccessMode != schemas.DocumentOnly {
		return
	}
	report := func(found bool, pointer, what string) {
		if found {
			p.report(pointer, `Set provenance.access_mode to "web_verified" if outside sources were consulted; otherwise delete it.`,
				"a document-only record has %s", what)
		}
	}
	report(len(p.record.ExternalSources) > 0, "/external_sources", "external sources")
	report(len(p.record.CitationChecks) > 0, "/citation_checks", "citation checks")
	report(p.record.ExternalVerificationSummary != "", "/external_verification_summary", "a summary of external verification")
	for i, claim := range p.record.Claims {
		report(claim.ExternalStatus.IsChecked(), fmt.Sprintf("/claims/%d/external_status", i), "an external status for "+claim.ID)
	}
	for i, check := range p.record.VerificationChecks {
		outside := check.Scope == schemas.ScopeExternal || check.Scope == schemas.ScopeReplication
		report(outside, fmt.Sprintf("/verification_checks/%d/scope", i), fmt.Sprintf("the %s check %s", check.Scope, check.ID))
	}
}
