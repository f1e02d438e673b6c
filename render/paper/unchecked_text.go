package paper

import (
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// Unchecked is what the first screen of an audited paper says was not read or checked, in plain sentences. It takes the [Input.ShownRecord].
func (p Input) Unchecked(record *schemas.Record) []string {
	v := &viewer{Input: p, record: record, summary: view.Summarise(p.Audit, record)} // Neither list has links to items, so their indexes are not made.
	sentences := v.cautions()
	for _, g := range v.gaps() {
		sentences = append(sentences, g.What+": "+g.Why+".")
	}
	return sentences
}
