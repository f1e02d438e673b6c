package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/quote"
	"paperaudit/pipeline/evidence"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

// EvidenceSteps has a model classify, map and extract.
func EvidenceSteps(client *llm.Client) evidence.Steps {
	steps := evidenceSteps{client}
	return evidence.Steps{Classifier: steps, Mapper: steps, Extractor: steps, Paid: true}
}

type evidenceSteps struct{ client *llm.Client }

const (
	classifyTask = "You classify a research paper. Take the first family that fits: primary_research if it reports data that its authors generated or analysed; " +
		"evidence_synthesis for a review or meta-analysis; then methodological, case_based, opinion_or_theory. A protocol without results is methodological. " +
		"As routing evidence, copy one to three sentences exactly."
	mapTask = "You group the blocks of a research paper into scopes. Start from its result paragraphs, tables and captions, with one scope for each subsection or family of " +
		"measurements. Add only the methods blocks that a scope needs, and leave general discussion out. Scopes of one study share a study_id. Extract no findings."
	extractTask = "You extract a paper's own findings from the blocks of one scope, null results included, and no result of other work. Give one finding for each exposure, " +
		"outcome and result. The direction is that of the outcome's measured value with the exposure against its comparator, whichever the sentence names first; a " +
		"difference that is not significant is no_effect. Name exposures and outcomes in full, without abbreviations or labels such as \"group A\". " +
		"Copy each quote exactly from one block, and each number as printed. Leave a field empty where the text does not say."
)

// labelled writes each block under its id, in parts that fit the model. A block is cut only if it alone is too long.
func labelled(blocks []schemas.Block, room int) []string {
	var text strings.Builder
	for _, block := range blocks {
		label := fmt.Sprintf("[%s] (%s: %s, %s)\n", block.BlockID, block.SectionType, block.SectionTitle, block.ContentKind)
		for _, piece := range split(block.Text, room/3) {
			text.WriteString(label + piece + "\n\n")
		}
	}
	return split(text.String(), room)
}

// heading gives a part of a paper the context that its blocks lack.
func heading(paper *paper.Study) string {
	return fmt.Sprintf("Title: %.300s\nAbstract: %.2500s\n\n", paper.Source.Metadata.Title, paper.Source.Metadata.Abstract)
}

type classification struct {
	RoutingEvidence        []string               `json:"routing_evidence"`
	ReasoningSummary       string                 `json:"summary" about:"One sentence."`
	PaperFamily            schemas.PaperFamily    `json:"paper_family" enum:"classification.schema.json#/properties/paper_family"`
	EvidenceGenerationMode schemas.GenerationMode `json:"evidence_generation_mode" enum:"classification.schema.json#/properties/evidence_generation_mode"`
	PaperType              string                 `json:"paper_type" about:"In snake_case, such as randomized_controlled_trial, cohort_study or narrative_review."`
	HasOriginalExperiments bool                   `json:"has_original_experiments"`
	HasSystematicSearch    bool                   `json:"has_systematic_search"`
	HasMetaAnalysis        bool                   `json:"has_meta_analysis"`
	Confidence             int                    `json:"confidence" about:"From 0 to 100."`
	QualityFlags           []string               `json:"quality_flags" about:"In snake_case, such as randomization_reported or registered_protocol."`
	RiskFlags              []string               `json:"risk_flags" about:"In snake_case, such as unclear_design or no_methods_section."`
}

func (s evidenceSteps) Classify(ctx context.Context, paper *paper.Study, input schemas.BlockSet) (schemas.Classification, error) {
	parts, index := labelled(input.Blocks, s.client.Room(classifyTask+heading(paper))), quote.NewIndex(paper.Source)
	unquoted := func(text string) bool { return !index.Has(text) }
	c, err := llm.Ask(ctx, s.client, llm.Question[classification]{
		Step: "classify", Instructions: classifyTask, Material: asData(heading(paper) + parts[0]),
		Check: func(c *classification) []string {
			if slices.ContainsFunc(c.RoutingEvidence, unquoted) {
				return []string{"/routing_evidence: each item must be copied exactly from the paper"}
			}
			return nil
		},
	})
	if err != nil {
		return schemas.Classification{}, err
	}
	if len(parts) > 1 {
		c.RiskFlags = append(c.RiskFlags, "classified_from_first_part")
	}
	if slices.ContainsFunc(c.RoutingEvidence, unquoted) {
		c.RiskFlags = append(c.RiskFlags, "quoted_words_not_in_the_paper")
	}
	return schemas.Classification{
		PaperFamily:            cmp.Or(c.PaperFamily, schemas.FamilyUnknown),
		EvidenceGenerationMode: cmp.Or(c.EvidenceGenerationMode, schemas.ModeUnclear), PaperType: cmp.Or(c.PaperType, "unknown"),
		HasOriginalExperiments: c.HasOriginalExperiments, HasSystematicSearch: c.HasSystematicSearch, HasMetaAnalysis: c.HasMetaAnalysis,
		ClassificationConfidence: float64(min(max(c.Confidence, 0), 100)) / 100, QualityFlags: c.QualityFlags, RiskFlags: c.RiskFlags,
		RoutingEvidence: slices.DeleteFunc(c.RoutingEvidence, unquoted), ReasoningSummary: c.ReasoningSummary,
	}, nil
}

type mapping struct {
	Scopes []wireScope `json:"experiment_scopes"`
}

type wireScope struct {
	StudyID        string              `json:"study_id" about:"study_001, study_002 and so on."`
	SourceBlockIDs []string            `json:"source_block_ids"`
	Design         schemas.StudyDesign `json:"study_design" enum:"experiment-map.schema.json#/properties/experiment_scopes/items/properties/study_design"`
	Role           schemas.StudyRole   `json:"study_role_in_paper" enum:"experiment-map.schema.json#/properties/experiment_scopes/items/properties/study_role_in_paper"`
}

func (s evidenceSteps) MapScopes(
	ctx context.Context, paper *paper.Study, _ schemas.Classification, trimmed schemas.BlockSet,
) (scopes []schemas.Scope, err error) {
	if len(trimmed.Blocks) == 0 {
		return nil, nil
	}
	verifier := evidence.NewVerifier(trimmed.Blocks)
	for _, part := range labelled(trimmed.Blocks, s.client.Room(mapTask+heading(paper))) {
		m, err := llm.Ask(ctx, s.client, llm.Question[mapping]{
			Step: "map_scopes", Instructions: mapTask, Material: asData(heading(paper) + part),
			Check: func(m *mapping) (problems []string) {
				for i, scope := range m.Scopes {
					problems = append(problems, inWords(fmt.Sprintf("/experiment_scopes/%d", i), verifier.Faults(schemas.Finding{SourceBlockIDs: scope.SourceBlockIDs}))...)
				}
				return problems
			},
		})
		if err != nil {
			return nil, err
		}
		for _, scope := range m.Scopes {
			scopes = append(scopes, schemas.Scope{
				ExperimentScopeID: fmt.Sprintf("scope_%03d", len(scopes)+1), StudyID: cmp.Or(scope.StudyID, "study_001"),
				SourceBlockIDs: scope.SourceBlockIDs, StudyDesign: scope.Design, StudyRoleInPaper: scope.Role,
			})
		}
	}
	return scopes, nil
}

func inWords(pointer string, faults []evidence.Fault) (problems []string) {
	for _, fault := range faults {
		problems = append(problems, pointer+fault.Pointer+": "+fault.Message)
	}
	return problems
}

type extraction struct {
	Findings []wireFinding `json:"findings"`
}

type wireFinding struct {
	BlockID    string                `json:"block_id"`
	Quote      string                `json:"quote" about:"The sentence or table row that states the result."`
	Exposure   string                `json:"exposure"`
	Comparator string                `json:"comparator"`
	Outcome    string                `json:"outcome"`
	Population string                `json:"population" about:"A short phrase, such as: adults with asthma."`
	Subgroup   string                `json:"subgroup"`
	Timepoint  string                `json:"timepoint"`
	Dose       string                `json:"dose"`
	Organism   schemas.Organism      `json:"organism" enum:"canonical-evidence.schema.json#/$defs/finding/properties/organism"`
	Direction  schemas.Direction     `json:"direction" enum:"canonical-evidence.schema.json#/$defs/finding/properties/effect_direction"`
	Type       schemas.EvidenceType  `json:"evidence_type" enum:"canonical-evidence.schema.json#/$defs/finding/properties/evidence_type"`
	Role       schemas.EvidenceRole  `json:"role" enum:"canonical-evidence.schema.json#/$defs/finding/properties/evidence_role_in_paper"`
	Assertion  schemas.AssertionType `json:"assertion" enum:"canonical-evidence.schema.json#/$defs/finding/properties/assertion_type"`
	Measure    schemas.EffectMeasure `json:"measure" enum:"none mean_difference standardised_mean_difference risk_difference odds_ratio risk_ratio hazard_ratio rate_ratio" about:"none, unless an effect of the exposure against its comparator is printed with its interval."`
	Estimate   string                `json:"estimate" about:"In the form -9.6, as are the next three."`
	Lower      string                `json:"lower"`
	Upper      string                `json:"upper"`
	Level      string                `json:"level"`
	Units      string                `json:"units"`
	Sure       bool                  `json:"sure" about:"False if any of this is a guess."`
}

var plainDecimal = pattern.MustCompile(`^-?[0-9]*\.?[0-9]+$`)

// finding takes the quote itself as the finding's text, so that no wording of the model's can carry a number.
func (w wireFinding) finding(design schemas.StudyDesign) schemas.Finding {
	type text = schemas.OptionalString
	f := schemas.Finding{
		EvidenceType: cmp.Or(w.Type, schemas.EvidenceUnclear), EvidenceRoleInPaper: cmp.Or(w.Role, schemas.AsUnclear),
		AssertionType: cmp.Or(w.Assertion, schemas.AssertsUnclear),
		EvidenceText:  w.Quote, Organism: cmp.Or(w.Organism, schemas.OrganismUnclear), EffectDirection: cmp.Or(w.Direction, schemas.DirectionUnclear),
		Population: text(w.Population), Subgroup: text(w.Subgroup), RawExposure: text(w.Exposure), Comparator: text(w.Comparator),
		Timepoint: text(w.Timepoint), Dose: text(w.Dose),
		Observations:   []schemas.Observation{{SourceBlockID: w.BlockID, SourceQuote: w.Quote, ObservationRole: schemas.ObservationPrimaryFinding}},
		SourceBlockIDs: []string{w.BlockID}, CanonicalEvidenceStatus: schemas.ReviewNeedsReview,
	}
	if w.Outcome != "" {
		f.RawOutcomes = []string{w.Outcome}
	}
	if w.Sure {
		f.CanonicalEvidenceStatus = schemas.ReviewAccepted
	}
	if design.IsObservational() && f.AssertionType == schemas.AssertsCausalEffect {
		f.AssertionType = schemas.AssertsAssociation
	}
	numbers := []string{w.Estimate, w.Lower, w.Upper, w.Level}
	if w.Measure != "" && w.Measure != "none" && !slices.ContainsFunc(numbers, func(number string) bool { return !plainDecimal.MatchString(number) }) {
		f.Effect = &schemas.Effect{Measure: w.Measure, Estimate: w.Estimate, Lower: w.Lower, Upper: w.Upper, Level: w.Level, Units: text(w.Units)}
		for i, label := range []string{"estimate", "lower bound", "upper bound"} {
			f.QuantitativeData.Values = append(f.QuantitativeData.Values, schemas.Quantity{
				Label: label, Value: numbers[i], Units: text(w.Units), SourceBlockID: w.BlockID,
			})
		}
	}
	return f
}

func (s evidenceSteps) Extract(ctx context.Context, paper *paper.Study, packets []schemas.Packet) ([]schemas.Findings, error) {
	all := make([]schemas.Findings, len(packets))
	for i, packet := range packets {
		verifier := evidence.NewVerifier(packet.Blocks)
		for _, part := range labelled(packet.Blocks, s.client.Room(extractTask+heading(paper))) {
			e, err := llm.Ask(ctx, s.client, llm.Question[extraction]{
				Step: "extract", Instructions: extractTask, Material: asData(heading(paper) + part),
				Check: func(e *extraction) (problems []string) {
					for j, found := range e.Findings {
						for _, fault := range verifier.Faults(found.finding(packet.StudyDesign)) {
							problems = append(problems, fmt.Sprintf("/findings/%d: %s", j, fault.Message))
						}
					}
					return slices.Compact(problems)
				},
			})
			if err != nil {
				return nil, err
			}
			for _, found := range e.Findings {
				all[i].CanonicalEvidence = append(all[i].CanonicalEvidence, found.finding(packet.StudyDesign))
			}
		}
	}
	return all, nil
}
