package validate

import (
	"fmt"

	"paperaudit/internal/lang/quote"
	"paperaudit/schemas"
)

// item is anything in a record that has an id, or a further place of one.
type item struct {
	id, pointer string
	location    schemas.Location
	quote       string
	finding     quote.Finding
}

func itemsOf(record *schemas.Record) []item {
	var items []item
	for _, found := range record.Items() {
		next := item{id: found.ID, pointer: found.Pointer, quote: found.Quote}
		if found.Location != nil {
			next.location = *found.Location
		}
		items = append(items, next)
	}
	for _, q := range record.Quotations() {
		if q.IsPlace {
			items = append(items, item{id: q.ID, pointer: q.Pointer, location: *q.Location, quote: *q.Quote})
		}
	}
	return items
}

// reference is a use of an id.
type reference struct{ id, pointer string }

func referencesOf(record *schemas.Record) []reference {
	var references []reference
	add := func(ids []string, format string, args ...any) {
		for i, id := range ids {
			references = append(references, reference{id, fmt.Sprintf(format+"/%d", append(args, i)...)})
		}
	}
	for i, evidence := range record.Evidence {
		add(evidence.DataSourceIDs, "/evidence/%d/data_source_ids", i)
	}
	for i, claim := range record.Claims {
		add(claim.EvidenceIDs, "/claims/%d/evidence_ids", i)
		add(claim.IssueIDs, "/claims/%d/issue_ids", i)
	}
	for i, relation := range record.Relations {
		references = append(references,
			reference{relation.From, fmt.Sprintf("/relations/%d/from", i)},
			reference{relation.To, fmt.Sprintf("/relations/%d/to", i)})
	}
	for i, issue := range record.Issues {
		add(issue.ClaimIDs, "/issues/%d/claim_ids", i)
		add(issue.CheckIDs, "/issues/%d/check_ids", i)
	}
	for i, citation := range record.CitationChecks {
		add(citation.ClaimIDs, "/citation_checks/%d/claim_ids", i)
		add(citation.SourceIDs, "/citation_checks/%d/source_ids", i)
	}
	add(record.Assessment.RobustClaimIDs, "/assessment/robust_claim_ids")
	add(record.Assessment.FragileClaimIDs, "/assessment/fragile_claim_ids")
	if primary := record.Assessment.PrimaryResult; primary != nil {
		references = append(references, reference{primary.EvidenceID, "/assessment/primary_result/evidence_id"})
		add(primary.CheckIDs, "/assessment/primary_result/check_ids")
	}
	for i, criterion := range record.Assessment.Criteria {
		add(criterion.ItemIDs, "/assessment/criteria/%d/item_ids", i)
	}
	return references
}
