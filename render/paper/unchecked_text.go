package paper

import "paperaudit/render/view"

// Unchecked is what the first screen of an audited paper says was not read or checked, in plain sentences.
func (p Input) Unchecked() []string {
	record := p.ShownRecord()
	v := &viewer{Input: p, record: record, summary: view.Summarise(p.Audit, record)} // Neither list has links to items, so their indexes are not made.
	sentences := v.cautions()
	for _, g := range v.gaps() {
		sentences = append(sentences, g.What+": "+g.Why+".")
	}
	return sentences
}
