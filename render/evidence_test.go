package render

import (
	"bytes"
	"strings"
	"testing"

	"paperaudit/internal/lists"
	"paperaudit/render/paper"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

const walkKey = "walk|sleep"

var walkPage = view.QuestionFile(walkKey)

// addFinding gives the paper a block, and a finding on walking and sleep that quotes all of it.
func addFinding(audit *schemas.Audit, text string, direction schemas.Direction) {
	block := audit.Paper.Blocks[addBlock(audit, schemas.Block{Text: text, Page: 9})]
	id := "finding of " + audit.ID
	audit.Evidence = &schemas.PaperEvidence{
		Findings: []schemas.Finding{{
			CanonicalEvidenceID: id, EvidenceText: text, EffectDirection: direction, RawExposure: "walk", RawOutcomes: []string{"sleep"},
			Observations: []schemas.Observation{{SourceBlockID: block.BlockID, SourceQuote: text}},
		}},
		Projections: []schemas.Projection{{
			ProjectionID: "projection of " + audit.ID, CanonicalEvidenceID: id, PaperID: audit.ID, EvidenceText: text, EffectDirection: direction,
			Question: schemas.Question{GroupKey: walkKey, ExposureID: "exposure.walk", OutcomeID: "outcome.sleep"},
			Standing: schemas.Standing{EvidenceRank: schemas.RankB, RankReason: "It is secondary."},
		}},
	}
}

func trial(id string, direction schemas.Direction) *schemas.Audit {
	audit := unjudgedAudit(id)
	addFinding(audit, "Sleep changed in "+id+".", direction)
	return audit
}

// bundleOf groups the papers' findings into one question, which the first paper's direction leads.
func bundleOf(audits ...*schemas.Audit) *schemas.Bundle {
	bundle := &schemas.Bundle{
		ExposureRegistry: []schemas.Exposure{{ExposureID: "exposure.walk", Term: schemas.Term{Aliases: []string{"walk"}}}},
		OutcomeRegistry:  []schemas.Outcome{{OutcomeID: "outcome.sleep", Term: schemas.Term{Aliases: []string{"pH of sleep"}}}},
	}
	for _, audit := range audits {
		bundle.EvidenceProjections = append(bundle.EvidenceProjections, audit.Evidence.Projections...)
	}
	first := bundle.EvidenceProjections[0]
	bundle.GeneralEvidence = []schemas.GeneralEvidence{{
		Question: first.Question, PaperCount: len(audits), DominantDirection: first.EffectDirection, ConsensusLevel: schemas.ConsensusWeak,
	}}
	return bundle
}

func papersOf(audits ...*schemas.Audit) []paper.Input {
	return lists.Map(audits, func(audit *schemas.Audit) paper.Input { return paper.Input{Audit: audit} })
}

func TestFindingLeadsToItsQuoteAndToTheRecord(t *testing.T) {
	audit := cohortAudit(t)
	addFinding(audit, "A walk helped.", schemas.DirectionDecrease)
	audit.Record.Evidence[0].CanonicalEvidenceIDs = []string{"gone", audit.Evidence.Findings[0].CanonicalEvidenceID}
	site := renderOpen(t, audit)
	page := site.page(t, view.PaperFile(cohortID, view.FindingsFile))
	wantText(t, page, map[string]string{".notice": "Machine-read", "#F1 header": "Lower", "#F1 .facts": "Rank B It is secondary."})
	wantCount(t, page, map[string]int{`#F1 a[href="source.html#F1"] + .verified`: 1, `#F1 a[href="index.html#E1"]`: 1})
	wantText(t, site.page(t, cohortSource), map[string]string{"mark #F1": "A walk helped.", `#page-9 a[href="evidence.html#F1"]`: "F1"})
	wantCount(t, site.page(t, cohortPage), map[string]int{`#E1 a[href^="evidence.html"]`: 1})
}

func TestPaperWithoutFindingsSaysWhy(t *testing.T) {
	for want, evidence := range map[string]*schemas.PaperEvidence{
		"have not run":                    nil,
		"classed as “evidence synthesis”": {Skipped: &schemas.EvidenceSkipped{PaperFamily: schemas.FamilyEvidenceSynthesis}},
		"may still report some":           {},
	} {
		audit := unjudgedAudit("essay")
		audit.Evidence = evidence
		wantText(t, renderOpen(t, audit).page(t, view.PaperFile("essay", view.FindingsFile)), map[string]string{"main": want})
	}
}

func TestQuestionShowsWhoAgreesAndTheForestPlot(t *testing.T) {
	audits := []*schemas.Audit{trial("a", schemas.DirectionDecrease), trial("b", schemas.DirectionNoEffect), trial("c", schemas.DirectionDecrease)}
	bundle := bundleOf(audits...)
	bundle.GeneralEvidence[0].PooledEstimate = &schemas.PooledEstimate{
		Label: "Automatic and exploratory", Measure: schemas.MeasureOddsRatio, Estimate: 0.5, Lower: 0.3, Upper: 0.8,
		Studies: []schemas.PooledStudy{{ProjectionID: "projection of a", Estimate: 0.5, Lower: 0.25, Upper: 1, Weight: 100}},
	}
	site := renderEvidence(t, bundle, papersOf(audits...)...)
	page := site.page(t, walkPage)
	wantText(t, page, map[string]string{
		"h1": "Walk → pH of sleep", "#forest .notice": "Automatic and exploratory", ".pooled": "0.50 (0.30 to 0.80)", "#forest .note": "of this kind: b; c.",
		`section:has(h2:contains("do not agree")) .prose`: "changed in b", `section:has(h2:contains("that agree")) .prose`: "in a.Sleep changed in c.",
	})
	lines := page.Find(".forest tbody line")
	if null, upper := lines.First().AttrOr("x1", "none"), lines.Last().AttrOr("x2", ""); null != upper {
		t.Errorf("an interval that ends at 1 ends at %s, and the line of no effect is at %s", upper, null)
	}
	wantCount(t, site.page(t, view.EvidenceIndexFile), map[string]int{`.grid a[href="../` + walkPage + `"]`: 1, "#questions .absent": 0})

	bundle.GeneralEvidence[0].ConsensusLevel = schemas.ConsensusMixed
	page = renderEvidence(t, bundle, papersOf(audits...)...).page(t, walkPage)
	wantText(t, page, map[string]string{"#conclusion .tags": "Mixed No consensus", `section:has(h2:contains("it lower")) .prose`: "changed in a"})
}

func TestFindingsOfOnePaperAreListedWhenNoneIsShared(t *testing.T) {
	audit := trial("a", schemas.DirectionIncrease)
	site := renderEvidence(t, bundleOf(audit), paper.Input{Audit: audit})
	wantCount(t, site.page(t, view.EvidenceIndexFile), map[string]int{`.questions a[href="../papers/a/evidence.html#F1"]`: 1, ".grid": 0})
	if site[walkPage] != nil {
		t.Error("it has a page of its own")
	}
}

func TestEvidenceOfAWithdrawnPaperIsNotPublished(t *testing.T) {
	kept, withdrawn := trial("kept", schemas.DirectionIncrease), trial("withdrawn", schemas.DirectionIncrease)
	site := renderEvidence(t, bundleOf(kept, withdrawn), paper.Input{Audit: kept})
	wantText(t, site.page(t, view.EvidenceIndexFile), map[string]string{".notice": "changed or gone: 1 question"})
	wantCount(t, site.page(t, view.EvidenceIndexFile), map[string]int{".questions": 0})
}

func TestLongQuoteOfAWithheldPaperIsCutEverywhere(t *testing.T) {
	const end = "Lastword"
	for _, long := range []string{strings.Repeat("Word after word. ", 50) + end, strings.Repeat("Row\t1\n", schemas.ShortQuoteRows) + end} {
		audit, other := cohortAudit(t), trial("other", schemas.DirectionIncrease)
		addFinding(audit, long, schemas.DirectionIncrease)
		audit.Evidence.Classification = &schemas.Classification{RoutingEvidence: []string{long}}
		audit.Record.Provenance.Analyst.Kind = schemas.AnalystBuiltin
		audit.Record.Claims[0].Quote, audit.Record.Claims[0].Statement = long, long
		block := len(audit.Paper.Blocks) - 1
		quoteFrom(audit, "C1", block, long)
		if strings.Contains(long, "\t") {
			audit.Paper.Blocks[block].Rows = lists.Map(strings.Split(long, "\n"), func(row string) []string { return strings.Split(row, "\t") })
		}
		for _, fullText := range []bool{false, true} {
			var holding []string
			for name, data := range renderEvidence(t, bundleOf(audit, other), paper.Input{Audit: audit, FullText: fullText}, paper.Input{Audit: other}) {
				if bytes.Contains(bytes.ToLower(data), bytes.ToLower([]byte(end))) {
					holding = append(holding, name)
				}
			}
			if len(holding) > 0 != fullText {
				t.Errorf("with full text %t, the end of %.20q is in %v", fullText, long, holding)
			}
		}
	}
}
