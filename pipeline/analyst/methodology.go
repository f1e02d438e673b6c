package analyst

import (
	"slices"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stance"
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

func (r *review) concepts() (concepts []schemas.Concept) {
	const most = 8
	for i, definition := range lists.First(lists.Filter(r.paper.Definitions(), func(d study.Definition) bool { return isWhole(d.Shown) }), most) {
		origin := schemas.OriginOperational
		if definition.Coined {
			origin = schemas.OriginCoined
		} else if stance.Cites(definition.Shown.Text) {
			origin = schemas.OriginBorrowed
		}
		concepts = append(concepts, schemas.Concept{
			ID: idAt("K", i), Term: definition.Term, Definition: prose.Literal(definition.Shown.Raw), Origin: origin,
			Location: definition.Shown.Location(), Quote: definition.Shown.Raw,
		})
	}
	return concepts
}

// aims returns the abstract's statement of purpose or, failing that, the last ones in the introduction.
func (r *review) aims() []*study.Sentence {
	const most = 2
	isAim := func(s *study.Sentence) bool {
		return isWhole(s) && stance.IsAim(s.Text) && !stance.SpeaksOfOthers(s.Text) && !stance.IsFutureWork(s.Text)
	}
	if found := lists.Filter(r.paper.Abstract(study.Introduction|study.Unlabelled), isAim); len(found) > 0 {
		return lists.First(found, most)
	}
	found := lists.Filter(r.paper.Body(study.Introduction), isAim)
	return found[max(0, len(found)-most):]
}

func (r *review) summary() schemas.Summary {
	summary := schemas.Summary{
		Abstract:          prose.Literal(r.paper.Source.Metadata.Abstract),
		ResearchQuestions: lists.Map(r.aims(), func(s *study.Sentence) string { return quoted(s.Raw) }),
	}
	if len(r.claims) == 0 {
		return summary
	}
	summary.Contribution = quoted(r.claims[0].sentence.Raw) + " (" + r.claims[0].id + ")"
	const stepsOfAKind, words = 3, 30
	steps := slices.Concat(
		lists.First(r.inRole(schemas.RolePremise, schemas.RoleMain), stepsOfAKind), lists.First(r.inRole(schemas.RoleConclusion), stepsOfAKind), r.claims[:1])
	leads := map[schemas.ClaimRole]string{schemas.RolePremise: "Argues", schemas.RoleMain: "Finds", schemas.RoleConclusion: "Concludes", schemas.RoleThesis: "Thesis"}
	summary.ArgumentOutline = lists.Map(steps, func(c *claim) string {
		return leads[c.role] + ": " + quoted(shorten(c.sentence.Raw, words)) + " (" + c.id + ")"
	})
	return summary
}
