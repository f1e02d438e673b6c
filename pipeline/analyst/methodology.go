package analyst

import (
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

func (r *review) methodology() schemas.Methodology {
	if !r.paper.English {
		return schemas.Methodology{TransparencyNotes: []string{"Design and statements were not searched for. " + r.whyNotJudged()}}
	}
	m := schemas.Methodology{
		Approach: approachOf(r.paper.Design), Design: wording.Capitalised(r.paper.Design.Name),
		Signals:                 lists.Map(r.signals, func(s signal) schemas.Signal { return s.Signal }),
		TransparencyNotes:       r.transparencyNotes(),
		AcknowledgedLimitations: lists.Map(r.limitations(), func(s signal) string { return prose.Literal(s.Quote) }),
	}
	if r.paper.Design.Shown != nil {
		m.Design += " (" + r.signalOn(topicDesign).ID + ")"
	}
	m.Design += "."
	if r.sample.Words != "" {
		m.Design += " Its sample is given as " + quoted(r.sample.Words) + " (" + r.signalOn(topicSampleSize).ID + ")."
	}
	if r.paper.Design.Kind == study.Essay {
		return m
	}
	if eligible := r.paper.Eligibility(); eligible != nil && isWhole(eligible) {
		m.Scope = quoted(eligible.Raw)
	}
	m.Methods = lists.Map(r.paper.Techniques(), func(t study.Mention) string { return t.Name + ": " + quoted(shorten(t.Shown.Raw, 3*shortQuoteWords)) })
	for i, source := range r.paper.Sources() {
		m.DataSources = append(m.DataSources, schemas.DataSource{ID: idAt("D", i), Name: source.Name, Description: quoted(source.Shown.Raw)})
	}
	return m
}

func approachOf(design study.Design) string {
	switch kind := design.Kind; {
	case kind.Synthesises():
		return "Synthesis of published studies."
	case kind.Intervenes():
		return "Experimental: the researchers set the conditions."
	case design.Observational:
		return "Observational: the researchers did not set the conditions."
	case design.Name == study.AbstractOnly:
		return "Not known from the abstract alone."
	case kind == study.Essay:
		return "Argument or review. No results of the paper's own were found."
	case kind == study.Protocol:
		return "A plan for a study."
	}
	return "Empirical."
}

// transparencyNotes sum up the signals: a line for what is stated, one for each catch, and one for what was not found.
func (r *review) transparencyNotes() (notes []string) {
	signals := r.inGroup(schemas.GroupTransparency)
	add := func(lead string, finding schemas.SignalFinding) {
		if names := lists.Map(lists.Filter(signals, func(s signal) bool { return s.Finding == finding }), signal.named); len(names) > 0 {
			notes = append(notes, lead+wording.List(names...)+".")
		}
	}
	add("The paper has statements on ", schemas.FindingStated)
	for _, s := range signals {
		if s.Finding == schemas.FindingRestricted {
			notes = append(notes, wording.Capitalised(s.named())+": "+s.Note)
		}
	}
	add("The search found no statement on ", schemas.FindingNotFound)
	return notes
}
