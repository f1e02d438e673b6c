package render

import (
	"html/template"
	"slices"

	"paperaudit/render/internal/prose"
	"paperaudit/schemas"
)

type assessmentView struct {
	Frame           template.HTML
	Scores          []scoreView
	Tally           []ratingTally
	Robust, Fragile []ref
	Lists           []proseList
}

type scoreView struct {
	dimension
	Score       badge
	Scored      bool
	Rationale   template.HTML
	Anchor      string
	Corrections []correctionView
}

// ratingTally is one term of the indices' sums.
type ratingTally struct {
	Rating       badge
	Points       string
	Core, Others []ref
}

// proseList is a list under a heading. One without entries is not shown.
type proseList struct {
	Heading string
	Entries []template.HTML
}

func (v *viewer) assessment() assessmentView {
	assessment := v.record.Assessment
	view := assessmentView{
		Frame: v.prose(assessment.EvaluationFrame), Tally: v.ratingTallies(),
		Robust: v.refs(assessment.RobustClaimIDs), Fragile: v.refs(assessment.FragileClaimIDs),
		Lists: []proseList{
			{"Strengths", v.proseList(assessment.Strengths)},
			{"Weaknesses", v.proseList(assessment.Weaknesses)},
			{"What would strengthen it", v.proseList(assessment.WouldStrengthen)},
		},
	}
	for _, d := range assessment.Scores.Dimensions() {
		view.Scores = append(view.Scores, scoreView{
			dimension: describeDimension(d), Score: scoreBadge(d.Score.Score), Scored: d.Score.Score != 0,
			Rationale: v.prose(d.Score.Rationale), Anchor: scoreAnchor(d.Name), Corrections: v.corrected[scoreAnchor(d.Name)],
		})
	}
	return view
}

func (v *viewer) ratingTallies() []ratingTally {
	var tallies []ratingTally
	for _, rating := range schemas.Ratings() {
		tally := ratingTally{Rating: ratings.badge(rating), Points: pointsOf(rating)}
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
	Lists                   []proseList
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
	ID, Topic string
	Finding   badge
	Note      template.HTML
	Quote     quote
}

func (v *viewer) methodology() methodologyView {
	methodology := v.record.Methodology
	view := methodologyView{
		Approach: v.prose(methodology.Approach), Design: v.prose(methodology.Design), Scope: v.prose(methodology.Scope),
		Sources: mapSlice(methodology.DataSources, func(source schemas.DataSource) dataSourceView {
			return dataSourceView{source.ID, source.Name, v.restated(source.Description)}
		}),
		Lists: []proseList{
			{"Methods", mapSlice(methodology.Methods, v.restated)},
			{"Notes on transparency", v.proseList(methodology.TransparencyNotes)},
			{"Limitations that the authors acknowledge", mapSlice(v.unsignalled(methodology.AcknowledgedLimitations), v.restated)},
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
					ID: signal.ID, Topic: label(signal.Topic), Finding: findings.badge(signal.Finding),
					Note: v.prose(signal.Note), Quote: v.quote(signal.ID, signal.Quote, signal.Location),
				})
			}
		}
		if len(signals) > 0 {
			view.Signals = append(view.Signals, signalGroup{group.heading, signals})
		}
	}
	return view
}

// unsignalled drops the entries that only repeat a signal's quote, which is shown with its place.
func (v *viewer) unsignalled(entries []string) []string {
	quoted := map[string]bool{}
	for _, signal := range v.record.Methodology.Signals {
		quoted[signal.Quote] = true
	}
	var rest []string
	for _, entry := range entries {
		if !quoted[prose.Plain(entry)] {
			rest = append(rest, entry)
		}
	}
	return rest
}

type externalView struct {
	Consulted   bool
	Summary     template.HTML
	Citations   []citationView
	Folded      []citationGroup
	Sources     []externalSourceView
	ManySources bool
}

type citationGroup struct {
	Status    badge
	Count     string
	Citations []citationView
}

// maxOpenCitations is how many citations of an unremarkable status are shown before they are folded.
const maxOpenCitations = 5

type citationView struct {
	ID, Reference    string
	Status           badge
	Attributed, Note template.HTML
	Claims, Sources  []ref
}

type externalSourceView struct {
	schemas.ExternalSource
	Linkable bool
}

func (v *viewer) webVerified() bool { return v.record.Provenance.AccessMode == schemas.WebVerified }

func (v *viewer) external() externalView {
	view := externalView{
		Consulted: v.webVerified(), Summary: v.prose(v.record.ExternalVerificationSummary),
		Sources: mapSlice(v.record.ExternalSources, func(source schemas.ExternalSource) externalSourceView {
			return externalSourceView{source, prose.IsWebAddress(source.URL)}
		}),
	}
	view.ManySources = len(view.Sources) > maxOpenCitations
	byStatus := map[schemas.ExternalStatus][]citationView{}
	for _, check := range v.record.CitationChecks {
		byStatus[check.Status] = append(byStatus[check.Status], citationView{
			ID: check.ID, Reference: check.Reference, Status: externalStatuses.badge(check.Status),
			Attributed: v.prose(check.Attributed), Note: v.prose(check.Note),
			Claims: v.refs(check.ClaimIDs), Sources: v.refs(check.SourceIDs),
		})
	}
	view.Citations = slices.Concat(byStatus[schemas.ExternalContradicted], byStatus[schemas.ExternalPartiallyCorroborated], byStatus[schemas.ExternalNotFound])
	for _, status := range []schemas.ExternalStatus{schemas.ExternalNotChecked, schemas.ExternalCorroborated} {
		if citations := byStatus[status]; len(citations) > maxOpenCitations {
			view.Folded = append(view.Folded, citationGroup{externalStatuses.badge(status), count(len(citations), "citation"), citations})
		} else {
			view.Citations = append(view.Citations, citations...)
		}
	}
	return view
}
