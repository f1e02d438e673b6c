package render

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"strconv"
	"strings"

	"paperaudit/schemas"
)

var findingsTemplate = pageTemplate("aside/findings.html")

// findingsPage is what the evidence stages came to for one paper.
type findingsPage struct {
	subpage
	// Run is false when the stages have not run, and then nothing else is set.
	Run, Foreign   bool
	Classification *classificationView
	// Skipped is the kind of paper, if it is not one that findings are read from.
	Skipped  string
	Scopes   []scopeView
	Findings []findingView
	// CorpusHref leads from the site's root to this paper's rows among all the questions.
	CorpusHref string
}

type classificationView struct {
	Family, Type, Mode, Confidence, Reasoning string
	Qualities, Risks                          string
	Words                                     []string
}

type scopeView struct {
	ID, Study, Design, Role, Place string
	Findings                       []ref
}

type findingView struct {
	ID, Exposure, Outcomes string
	Direction              badge
	// Text is empty when it only repeats a quote.
	Text   string
	Quotes []quote
	Effect string
	// Setting is the comparator, population and the like, where the paper gives them.
	Setting, Values []schemas.KeyValue
	Kind            string
	Ranks           []rankView
	Doubtful        bool
	Evidence        []ref
}

type rankView struct {
	Rank   badge
	Reason string
}

// findingID names a finding by its place in the paper's list, from 0.
func findingID(index int) string { return "F" + strconv.Itoa(index+1) }

// observationID names a finding's quote in the source. The first has the finding's own id.
func observationID(finding, observation int) string {
	if observation == 0 {
		return findingID(finding)
	}
	return fmt.Sprintf("%s-%d", findingID(finding), observation+1)
}

// addFindings makes the findings known as items, and anchors their quotes.
func (v *viewer) addFindings() {
	if v.Audit.Evidence == nil {
		return
	}
	for i, finding := range v.Audit.Evidence.Findings {
		item := ref{ID: findingID(i), Href: findingsFile + "#" + findingID(i), Title: shorten(v.permitted(finding.EvidenceText), maxPreviewLength)}
		v.findings[finding.CanonicalEvidenceID] = item
		for j := range finding.Observations {
			id := observationID(i, j)
			v.anchors[id], v.owners[id] = v.anchorObservation(i, j), item
		}
	}
}

func (v *viewer) anchorObservation(finding, number int) schemas.Anchor {
	evidence := v.Audit.Evidence
	if finding < len(evidence.Anchors) && number < len(evidence.Anchors[finding]) {
		return evidence.Anchors[finding][number]
	}
	observation := evidence.Findings[finding].Observations[number]
	index, atHand := v.blocks[observation.SourceBlockID]
	if !atHand || v.Audit.Excerpted {
		return schemas.Anchor{Match: schemas.MatchNotChecked}
	}
	block := &v.Audit.Paper.Blocks[index]
	// Findings come verified. One that spells a hyphen or a space otherwise leads to its whole block.
	anchor := schemas.Anchor{Match: schemas.MatchVerified, Page: block.Page}
	if start := strings.Index(block.Text, observation.SourceQuote); start >= 0 {
		anchor.Page, anchor.Passages = block.PageAt(start), []schemas.Passage{{Block: index, Start: start, End: start + len(observation.SourceQuote)}}
	} else if v.FullText {
		anchor.Passages = []schemas.Passage{{Block: index, End: len(block.Text)}}
	}
	return anchor
}

func (v *viewer) findingsPage(page subpage) findingsPage {
	evidence := v.Audit.Evidence
	view := findingsPage{subpage: page, Run: evidence != nil}
	if evidence == nil {
		return view
	}
	view.Foreign, view.CorpusHref = evidence.Foreign, evidenceIndexFile+"?text="+url.QueryEscape(v.Audit.ID)
	if c := evidence.Classification; c != nil {
		view.Classification = &classificationView{
			Family: label(c.PaperFamily), Type: words(c.PaperType), Mode: label(c.EvidenceGenerationMode), Reasoning: c.ReasoningSummary,
			Confidence: fmt.Sprintf("%.0f%%", math.Round(100*c.ClassificationConfidence)), Words: mapSlice(c.RoutingEvidence, v.permitted),
			Qualities: label(strings.Join(c.QualityFlags, ", ")), Risks: label(strings.Join(c.RiskFlags, ", ")),
		}
	}
	if skipped := evidence.Skipped; skipped != nil {
		view.Skipped = cmp.Or(words(skipped.PaperFamily), "unknown")
	}
	ranks, citing, inScope := map[string][]rankView{}, map[string][]ref{}, map[string][]ref{}
	for _, p := range evidence.Projections {
		rank := rankView{rankBadge(p.EvidenceRank), p.RankReason}
		if known := ranks[p.CanonicalEvidenceID]; len(known) == 0 || known[len(known)-1] != rank {
			ranks[p.CanonicalEvidenceID] = append(known, rank)
		}
	}
	for _, item := range v.record.Evidence {
		for _, id := range item.CanonicalEvidenceIDs {
			citing[id] = append(citing[id], v.refFromAside(item.ID))
		}
	}
	for i, finding := range evidence.Findings {
		shown := v.finding(i, finding)
		shown.Ranks, shown.Evidence = ranks[finding.CanonicalEvidenceID], citing[finding.CanonicalEvidenceID]
		view.Findings = append(view.Findings, shown)
		inScope[finding.ExperimentScopeID] = append(inScope[finding.ExperimentScopeID], ref{ID: shown.ID, Href: "#" + shown.ID})
	}
	view.Scopes = mapSlice(evidence.Scopes, func(scope schemas.Scope) scopeView {
		return scopeView{
			ID: label(scope.ExperimentScopeID), Study: words(scope.StudyID), Design: designLabel(scope.StudyDesign),
			Role: words(scope.StudyRoleInPaper), Place: v.scopePlace(scope), Findings: inScope[scope.ExperimentScopeID],
		}
	})
	return view
}

func (v *viewer) finding(index int, f schemas.Finding) findingView {
	view := findingView{
		ID: findingID(index), Direction: directionBadge(f.EffectDirection), Text: v.permitted(f.EvidenceText), Effect: effectText(f.Effect),
		Exposure: shorten(cmp.Or(label(f.RawExposure), "Unnamed exposure"), maxTitleLength),
		Outcomes: shorten(cmp.Or(strings.Join(f.RawOutcomes, "; "), "unnamed outcome"), maxTitleLength),
		Kind:     joinKnown(" · ", label(f.EvidenceRoleInPaper), words(f.AssertionType), words(f.EvidenceType), words(f.Organism)),
		Doubtful: f.CanonicalEvidenceStatus == schemas.ReviewNeedsReview,
	}
	for j, observation := range f.Observations {
		var location schemas.Location
		if block, atHand := v.blocks[observation.SourceBlockID]; atHand {
			location.Section = v.Audit.Paper.Blocks[block].SectionTitle
		}
		view.Quotes = append(view.Quotes, v.quote(observationID(index, j), v.permitted(observation.SourceQuote), location))
		if observation.SourceQuote == f.EvidenceText {
			view.Text = ""
		}
	}
	for _, part := range []struct {
		name  string
		value schemas.OptionalString
	}{
		{"Compared with", f.Comparator}, {"Population", f.Population}, {"Subgroup", f.Subgroup}, {"Dose", f.Dose}, {"Duration", f.Duration},
		{"Time point", f.Timepoint}, {"Measured by", f.MeasurementMethod}, {"In numbers", f.QuantitativeData.Summary},
	} {
		if part.value != "" {
			view.Setting = append(view.Setting, schemas.KeyValue{Label: part.name, Value: v.permitted(string(part.value))})
		}
	}
	view.Values = mapSlice(f.QuantitativeData.Values, func(q schemas.Quantity) schemas.KeyValue {
		return schemas.KeyValue{Label: q.Label, Value: joinKnown(" ", v.permitted(q.Value), string(q.Units))}
	})
	return view
}

// scopePlace says how many passages a scope holds, and under which heading its first results stand.
func (v *viewer) scopePlace(scope schemas.Scope) string {
	passages := count(len(scope.SourceBlockIDs), "passage")
	for _, id := range scope.SourceBlockIDs {
		if index, atHand := v.blocks[id]; atHand && v.Audit.Paper.Blocks[index].SectionType == schemas.SectionResults {
			return joinKnown(", ", shorten(v.Audit.Paper.Blocks[index].SectionTitle, maxPreviewLength), passages)
		}
	}
	return passages
}

// effectText keeps the digits that the paper printed.
func effectText(effect *schemas.Effect) string {
	if effect == nil {
		return ""
	}
	signed := strings.NewReplacer("-", "−").Replace
	return fmt.Sprintf("%s %s (%s%% CI %s to %s)", label(effect.Measure), joinKnown(" ", signed(effect.Estimate), string(effect.Units)),
		effect.Level, signed(effect.Lower), signed(effect.Upper))
}

func designLabel(design schemas.StudyDesign) string {
	switch design {
	case schemas.DesignRCT:
		return "Randomised trial"
	case schemas.DesignUnclear:
		return "Design unclear"
	default:
		return label(design)
	}
}
