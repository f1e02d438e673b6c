package schemas

import "strconv"

// Item is anything in a record that has an id.
type Item struct {
	ID string
	// Pointer is the item's JSON pointer.
	Pointer string
	// Location points into the record. It is nil for an item that has no place in the paper.
	Location *Location
	Quote    string
}

// Items lists everything that has an id, in the order of the file.
func (r *Record) Items() []Item {
	var items []Item
	add := func(list string, index int, id string, location *Location, quote string) {
		items = append(items, Item{id, list + "/" + strconv.Itoa(index), location, quote})
	}
	for i, source := range r.Methodology.DataSources {
		add("/methodology/data_sources", i, source.ID, nil, "")
	}
	for i, signal := range r.Methodology.Signals {
		add("/methodology/signals", i, signal.ID, &r.Methodology.Signals[i].Location, signal.Quote)
	}
	for i, concept := range r.Concepts {
		add("/concepts", i, concept.ID, &r.Concepts[i].Location, concept.Quote)
	}
	for i, evidence := range r.Evidence {
		add("/evidence", i, evidence.ID, &r.Evidence[i].Location, evidence.Quote)
	}
	for i, claim := range r.Claims {
		add("/claims", i, claim.ID, &r.Claims[i].Location, claim.Quote)
	}
	for i, issue := range r.Issues {
		add("/issues", i, issue.ID, &r.Issues[i].Location, issue.Quote)
	}
	for i, check := range r.VerificationChecks {
		add("/verification_checks", i, check.ID, &r.VerificationChecks[i].Location, check.Quote)
	}
	for i, source := range r.ExternalSources {
		add("/external_sources", i, source.ID, nil, "")
	}
	for i, citation := range r.CitationChecks {
		add("/citation_checks", i, citation.ID, nil, "")
	}
	return items
}
