package audit

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// mergeOutside gives our checks against other sources their queries, their sources and their bearing on claims. No rating, score or verdict changes.
func mergeOutside(audit *schemas.Audit, question func(schemas.Check) string) {
	record := audit.Record
	outside := slices.DeleteFunc(slices.Clone(record.VerificationChecks), func(check schemas.Check) bool {
		return check.Scope == schemas.ScopeInternal || !slices.Contains(audit.OwnCheckIDs, check.ID)
	})
	nextSource := idsAfter("S", record.ExternalSources, func(s schemas.ExternalSource) string { return s.ID })
	for _, check := range outside {
		if check.Source.URL == "" || slices.ContainsFunc(record.ExternalSources, func(s schemas.ExternalSource) bool { return s.URL == check.Source.URL }) {
			continue
		}
		source := check.Source
		source.ID = nextSource()
		record.ExternalSources, record.Provenance.AccessMode = append(record.ExternalSources, source), schemas.WebVerified
		record.Provenance.AccessNotes = paragraphs(record.Provenance.AccessNotes, "This program compared the paper with "+prose.Literal(source.Title)+".")
	}
	nextIssue := idsAfter("I", record.Issues, func(issue schemas.Issue) string { return issue.ID })
	queries := slices.DeleteFunc(slices.Clone(outside), func(check schemas.Check) bool { return !check.Query })
	for _, alike := range lists.Groups(queries, func(check schemas.Check) string { return check.Check + " " + check.Against.PaperID }) {
		issue := queryOf(alike, question(alike[0]))
		issue.ID = nextIssue()
		record.Issues, audit.Anchors[issue.ID] = append(record.Issues, issue), audit.Anchors[alike[0].ID]
	}
	for i, claim := range record.Claims {
		if !claim.ExternalStatus.IsChecked() {
			record.Claims[i].ExternalStatus = outsideStatus(claim, record.Evidence, outside)
		}
	}
	noteAccess(record, outside)
}

// noteAccess takes a record out of the document-only mode, which allows for other documents but for no data and no external status.
func noteAccess(record *schemas.Record, outside []schemas.Check) {
	note := func(applies bool, what string) {
		if applies {
			record.Provenance.AccessMode, record.Provenance.AccessNotes = schemas.WebVerified, paragraphs(record.Provenance.AccessNotes, what)
		}
	}
	note(slices.ContainsFunc(outside, func(check schemas.Check) bool { return check.Scope == schemas.ScopeReplication }),
		"This program recomputed values from the raw data in the paper's supplements.")
	isChecked := func(claim schemas.Claim) bool { return claim.ExternalStatus.IsChecked() }
	note(record.Provenance.AccessMode == schemas.DocumentOnly && slices.ContainsFunc(record.Claims, isChecked),
		"This program looked for a number in the paper that is cited for it.")
}

func queryOf(alike []schemas.Check, title string) schemas.Issue {
	const mostListed, longestSubject = 8, 80
	first := alike[0]
	issue := schemas.Issue{
		Title: title, Kind: schemas.IssueQuery, Severity: schemas.SeverityMinor, Category: string(first.Scope) + "_check", Location: first.Location, Quote: first.Quote,
		CheckIDs: lists.Map(alike, func(check schemas.Check) string { return check.ID }),
		Impact:   "It comes from outside the paper, and so changes no rating, score or verdict.",
	}
	if issue.Description = prose.Literal(first.Result); len(alike) > 1 {
		lines := lists.Map(lists.First(alike, mostListed), func(check schemas.Check) string { return "- " + check.ID + ": " + prose.Literal(check.Result) })
		issue.Description = strings.Join(lines, "\n")
	} else if first.Check == schemas.RegisteredOutcomeCheck {
		issue.Title = strings.TrimSuffix(title, "?") + ": " + wording.Shorten(first.Reported, longestSubject) + "?"
	}
	return issue
}

// outsideStatus goes by the checks of the claim's own passages. The registry bears on the thesis, and can only show that its outcome was planned.
// A second report of the same numbers is no evidence for them or against them.
func outsideStatus(claim schemas.Claim, evidence []schemas.Evidence, outside []schemas.Check) schemas.ExternalStatus {
	quotes := []string{claim.Quote}
	for _, item := range evidence {
		if slices.Contains(claim.EvidenceIDs, item.ID) {
			quotes = append(quotes, item.Quote)
		}
	}
	var statuses []schemas.ExternalStatus
	for _, check := range outside {
		agrees, differs := schemas.ExternalCorroborated, schemas.ExternalContradicted
		if check.Check == schemas.RegisteredOutcomeCheck && claim.Role == schemas.RoleThesis {
			agrees, differs = schemas.ExternalPartiallyCorroborated, schemas.ExternalNotFound
		} else if check.Scope != schemas.ScopeReplication && check.Check != schemas.CitedNumberCheck || check.Quote == "" || !slices.Contains(quotes, check.Quote) {
			continue
		}
		if check.Status == schemas.Consistent {
			statuses = append(statuses, agrees)
		} else if check.Query {
			statuses = append(statuses, differs)
		}
	}
	if len(statuses) == 0 {
		return claim.ExternalStatus
	}
	return overall(statuses)
}
