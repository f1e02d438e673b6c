package paper

import (
	"html/template"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

type assessmentView struct {
	Frame           template.HTML
	Scores          []scoreView
	Bias            []biasView
	HasCriteria     bool
	Tally           []ratingTally
	Robust, Fragile []view.Ref
	Lists           []view.ProseList
}

type scoreView struct {
	view.Dimension
	Score       view.Badge
	Scored      bool
	Rationale   template.HTML
	Anchor      string
	Criteria    []criterionView
	Corrections []correctionView
}

// ratingTally is one term of the indices' sums.
type ratingTally struct {
	Rating       view.Badge
	Points       string
	Core, Others []view.Ref
}

func (v *viewer) assessment() assessmentView {
	assessment, checklists := v.record.Assessment, v.checklists()
	shown := assessmentView{
		Bias: v.bias(checklists), HasCriteria: len(checklists) > 0,
		Frame: v.prose(assessment.EvaluationFrame), Tally: v.ratingTallies(),
		Robust: v.refs(assessment.RobustClaimIDs), Fragile: v.refs(assessment.FragileClaimIDs),
		Lists: []view.ProseList{
			{Heading: "Strengths", Entries: v.proseList(assessment.Strengths)},
			{Heading: "Weaknesses", Entries: v.proseList(assessment.Weaknesses)},
			{Heading: "What would strengthen it", Entries: v.proseList(assessment.WouldStrengthen)},
		},
	}
	for _, d := range assessment.Scores.Dimensions() {
		shown.Scores = append(shown.Scores, scoreView{
			Dimension: view.DescribeDimension(d), Score: view.ScoreBadge(d.Score.Score), Scored: d.Score.Score != 0,
			Rationale: v.prose(d.Score.Rationale), Anchor: scoreAnchor(d.Name), Corrections: v.corrected[scoreAnchor(d.Name)],
			Criteria: checklists[d.Name],
		})
	}
	return shown
}

func (v *viewer) ratingTallies() []ratingTally {
	var tallies []ratingTally
	for _, rating := range schemas.Ratings() {
		tally := ratingTally{Rating: view.Ratings.Badge(rating), Points: view.PointsOf(rating)}
		for _, claim := range v.record.Claims {
			switch {
			case claim.Support.Rating != rating:
			case claim.Role.IsCore():
				tally.Core = append(tally.Core, v.ref(claim.ID))
			default:
				tally.Others = append(tally.Others, v.ref(claim.ID))
			}
		}
		if len(tally.Core)+len(tally.Others) > 0 {
			tallies = append(tallies, tally)
		}
	}
	return tallies
}

type methodologyView struct {
	Approach, Design, Scope template.HTML
	Sources                 []dataSourceView
	Signals                 []signalGroup
	Lists                   []view.ProseList
}

type dataSourceView struct {
	ID, Name    string
	Description template.HTML
}

type signalGroup struct {
	Heading string
	Signals []signalView
}

type signalView struct {
	item
	Topic   string
	Finding view.Badge
	Note    template.HTML
}

func (v *viewer) methodology() methodologyView {
	methodology := v.record.Methodology
	shown := methodologyView{
		Approach: v.prose(methodology.Approach), Design: v.prose(methodology.Design), Scope: v.prose(methodology.Scope),
		Sources: lists.Map(methodology.DataSources, func(source schemas.DataSource) dataSourceView {
			return dataSourceView{source.ID, source.Name, v.restated(source.Description)}
		}),
		Lists: []view.ProseList{
			{Heading: "Methods", Entries: lists.Map(methodology.Methods, v.restated)},
			{Heading: "Notes on transparency", Entries: v.proseList(methodology.TransparencyNotes)},
			{Heading: "Limitations that the authors acknowledge", Entries: lists.Map(v.unsignalled(methodology.AcknowledgedLimitations), v.restated)},
		},
	}
	for _, group := range []struct {
		name    schemas.SignalGroup
		heading string
	}{
		{schemas.GroupDesign, "Design signals"},
		{schemas.GroupTransparency, "Transparency signals"},
		{schemas.GroupLimitation, "Limitations in the authors' words"},
	} {
		var signals []signalView
		for _, signal := range methodology.Signals {
			if signal.Group == group.name {
				signals = append(signals, signalView{
					Topic: view.Label(signal.Topic), Finding: view.Signals.Badge(signal.Finding),
					Note: v.prose(signal.Note), item: v.item(signal.ID, signal.Quote, signal.Location),
				})
			}
		}
		if len(signals) > 0 {
			shown.Signals = append(shown.Signals, signalGroup{group.heading, signals})
		}
	}
	return shown
}

// unsignalled drops the entries that only repeat a signal's quote, which is shown with its place.
func (v *viewer) unsignalled(entries []string) []string {
	return slices.DeleteFunc(slices.Clone(entries), func(entry string) bool {
		plain := markup.Plain(entry)
		return slices.ContainsFunc(v.record.Methodology.Signals, func(signal schemas.Signal) bool { return signal.Quote == plain })
	})
}

type externalView struct {
	Registered  []registeredRow
	Compared    []comparison
	Consulted   bool
	Summary     template.HTML
	Citations   []citationView
	Folded      []folded[citationView]
	Sources     []externalSourceView
	ManySources bool
}

// maxOpenCitations is how many citations of an unremarkable status are shown before they are folded.
const maxOpenCitations = 5

type citationView struct {
	ID, Reference    string
	Status           view.Badge
	Attributed, Note template.HTML
	Claims, Sources  []view.Ref
}

type externalSourceView struct {
	schemas.ExternalSource
	Linkable bool
}

func (v *viewer) webVerified() bool { return v.record.Provenance.AccessMode == schemas.WebVerified }

func (v *viewer) external() externalView {
	shown := externalView{
		Registered: v.registered(), Compared: v.comparisons(), Consulted: v.webVerified(), Summary: v.prose(v.record.ExternalVerificationSummary),
		Sources: lists.Map(v.record.ExternalSources, func(source schemas.ExternalSource) externalSourceView {
			return externalSourceView{source, markup.IsWebAddress(source.URL)}
		}),
	}
	shown.ManySources = len(shown.Sources) > maxOpenCitations
	byStatus := map[schemas.ExternalStatus][]citationView{}
	for _, check := range v.record.CitationChecks {
		byStatus[check.Status] = append(byStatus[check.Status], citationView{
			ID: check.ID, Reference: check.Reference, Status: view.ExternalStatuses.Badge(check.Status),
			Attributed: v.prose(check.Attributed), Note: v.prose(check.Note),
			Claims: v.refs(check.ClaimIDs), Sources: v.refs(check.SourceIDs),
		})
	}
	shown.Citations = slices.Concat(byStatus[schemas.ExternalContradicted],
		byStatus[schemas.ExternalPartiallyCorroborated], byStatus[schemas.ExternalNotFound])
	for _, status := range []schemas.ExternalStatus{schemas.ExternalNotChecked, schemas.ExternalCorroborated} {
		if citations := byStatus[status]; len(citations) > maxOpenCitations {
			count := wording.Count(len(citations), "citation")
			shown.Folded = append(shown.Folded, folded[citationView]{citations[0].Status, count, citations})
		} else {
			shown.Citations = append(shown.Citations, citations...)
		}
	}
	return shown
}
