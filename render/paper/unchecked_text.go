package paper

import "paperaudit/render/view"

// Unchecked is what the first screen of an audited paper says was not read or checked, in plain sentences.
func (p Input) Unchecked() []string {
	v := newViewer(view.Site{}, p, view.Summarise(p.Audit, p.ShownRecord()))
	sentences := v.cautions()
	for _, g := range v.gaps() {
		sentences = append(sentences, g.What+": "+g.Why+".")
	}
	return sentences
}
