package paper

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

var findingsTemplate = view.PageTemplate("aside/findings.html")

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
	Findings                       []view.Ref
}

type findingView struct {
	ID, Exposure, Outcomes string
	Direction              view.Badge
	// Text is empty when it only repeats a quote.
	Text   string
	Quotes []quote
	Effect string
	// Setting is the comparator, population and the like, where the paper gives them.
	Setting, Values []schemas.KeyValue
	Kind            string
	Ranks           []view.Grade
	Doubtful        bool
	Evidence        []view.Ref
}

// observationID names a finding's quote in the source. The first has the finding's own id.
func observationID(finding, observation int) string {
	if observation == 0 {
		return view.FindingID(finding)
	}
	return fmt.Sprintf("%s-%d", view.FindingID(finding), observation+1)
}

// addFindings makes the findings known as items, and anchors their quotes.
func (v *viewer) addFindings() {
	if v.Audit.Evidence == nil {
		return
	}
	for i, finding := range v.Audit.Evidence.Findings {
		title := wording.Shorten(v.permitted(finding.EvidenceText), view.PreviewLength)
		item := view.Ref{ID: view.FindingID(i), Href: view.FindingsFile + "#" + view.FindingID(i), Title: title}
		v.findings[finding.CanonicalEvidenceID] = item
		for j := range finding.Observations {
			id := observationID(i, j)
			v.anchors[id], v.owners[id] = v.anchorObservation(i, j), item
		}
	}
}

// addAnswers anchors the quotes that the pages of questions lead to.
func (v *viewer) addAnswers() {
	for number, answer := range v.Audit.Answers {
		question := answer.Question
		back := view.Ref{ID: fmt.Sprint("Question ", number+1), Href: "../../" + view.ReviewFile(question.ID) + "#" + view.TrialAnchor(v.Audit.ID), Title: question.Name}
		for i, anchor := range answer.Anchors {
			v.anchors[view.AnswerAnchor(question.ID, i)], v.owners[view.AnswerAnchor(question.ID, i)] = anchor, back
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
		anchor.Page = block.PageAt(start)
		anchor.Passages = []schemas.Passage{{Block: index, Start: start, End: start + len(observation.SourceQuote)}}
	} else if v.FullText {
		anchor.Passages = []schemas.Passage{{Block: index, End: len(block.Text)}}
	}
	return anchor
}

func (v *viewer) findingsPage() findingsPage {
	evidence := v.Audit.Evidence
	page := findingsPage{subpage: v.subpage(view.FindingsFile, "Findings"), Run: evidence != nil}
	if evidence == nil {
		return page
	}
	page.Foreign, page.CorpusHref = evidence.Foreign, view.EvidenceIndexFile+"?text="+url.QueryEscape(v.Audit.ID)
	if c := evidence.Classification; c != nil {
		page.Classification = &classificationView{
			Family: view.Label(c.PaperFamily), Type: view.Words(c.PaperType), Mode: view.Label(c.EvidenceGenerationMode),
			Reasoning:  c.ReasoningSummary,
			Confidence: fmt.Sprintf("%.0f%%", math.Round(100*c.ClassificationConfidence)), Words: lists.Map(c.RoutingEvidence, v.permitted),
			Qualities: view.Label(strings.Join(c.QualityFlags, ", ")), Risks: view.Label(strings.Join(c.RiskFlags, ", ")),
		}
	}
	if skipped := evidence.Skipped; skipped != nil {
		page.Skipped = cmp.Or(view.Words(skipped.PaperFamily), "unknown")
	}
	ranks, citing, inScope := map[string][]view.Grade{}, map[string][]view.Ref{}, map[string][]view.Ref{}
	for _, p := range evidence.Projections {
		rank := view.RankBadge(p.EvidenceRank).Means(p.RankReason)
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
		page.Findings = append(page.Findings, shown)
		inScope[finding.ExperimentScopeID] = append(inScope[finding.ExperimentScopeID], view.Ref{ID: shown.ID, Href: "#" + shown.ID})
	}
	page.Scopes = lists.Map(evidence.Scopes, func(scope schemas.Scope) scopeView {
		return scopeView{
			ID: view.Label(scope.ExperimentScopeID), Study: view.Words(scope.StudyID), Design: view.DesignLabel(scope.StudyDesign),
			Role: view.Words(scope.StudyRoleInPaper), Place: v.scopePlace(scope), Findings: inScope[scope.ExperimentScopeID],
		}
	})
	return page
}

func (v *viewer) finding(index int, f schemas.Finding) findingView {
	shown := findingView{
		ID: view.FindingID(index), Direction: view.DirectionBadge(f.EffectDirection),
		Text: v.permitted(f.EvidenceText), Effect: view.EffectText(f.Effect),
		Exposure: wording.Shorten(cmp.Or(view.Label(f.RawExposure), "Unnamed exposure"), view.TitleLength),
		Outcomes: wording.Shorten(cmp.Or(strings.Join(f.RawOutcomes, "; "), "unnamed outcome"), view.TitleLength),
		Kind: wording.Join(" · ", view.Label(f.EvidenceRoleInPaper),
			view.Words(f.AssertionType), view.Words(f.EvidenceType), view.Words(f.Organism)),
		Doubtful: f.CanonicalEvidenceStatus == schemas.ReviewNeedsReview,
	}
	for j, observation := range f.Observations {
		var location schemas.Location
		if block, atHand := v.blocks[observation.SourceBlockID]; atHand {
			location.Section = v.Audit.Paper.Blocks[block].SectionTitle
		}
		shown.Quotes = append(shown.Quotes, v.quote(observationID(index, j), v.permitted(observation.SourceQuote), location))
		if observation.SourceQuote == f.EvidenceText {
			shown.Text = ""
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
			shown.Setting = append(shown.Setting, schemas.KeyValue{Label: part.name, Value: v.permitted(string(part.value))})
		}
	}
	shown.Values = lists.Map(f.QuantitativeData.Values, func(q schemas.Quantity) schemas.KeyValue {
		return schemas.KeyValue{Label: q.Label, Value: wording.Join(" ", v.permitted(q.Value), string(q.Units))}
	})
	return shown
}

// scopePlace says how many passages a scope holds, and under which heading its first results stand.
func (v *viewer) scopePlace(scope schemas.Scope) string {
	passages := wording.Count(len(scope.SourceBlockIDs), "passage")
	for _, id := range scope.SourceBlockIDs {
		if index, atHand := v.blocks[id]; atHand && v.Audit.Paper.Blocks[index].SectionType == schemas.SectionResults {
			return wording.Join(", ", wording.Shorten(v.Audit.Paper.Blocks[index].SectionTitle, view.PreviewLength), passages)
		}
	}
	return passages
}
