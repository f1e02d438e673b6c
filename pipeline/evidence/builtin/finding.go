package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/result"
	"paperaudit/schemas"
)

// finding writes a record out.
func (s *setting) finding(r *record, packet *schemas.Packet) schemas.Finding {
	main := r.main()
	finding := schemas.Finding{
		EvidenceType:            evidenceTypes[main.Kind],
		EvidenceText:            main.In.Text,
		Organism:                s.organism,
		Population:              schemas.OptionalString(s.population),
		RawExposure:             schemas.OptionalString(main.Exposure),
		Comparator:              schemas.OptionalString(main.Comparator),
		RawOutcomes:             main.Outcomes,
		EffectDirection:         main.Direction,
		Timepoint:               schemas.OptionalString(main.Timepoint),
		Dose:                    schemas.OptionalString(main.Dose),
		Effect:                  main.Effect,
		CanonicalEvidenceStatus: schemas.ReviewAccepted,
	}
	if s.isSubgroup(main) {
		finding.Subgroup = schemas.OptionalString(main.Subgroup)
	}
	// Only the improvement is known to have gone up or down.
	if main.ByWorth {
		finding.RawOutcomes = lists.Map(main.Outcomes, func(name string) string { return result.ImprovementIn + strings.TrimPrefix(name, result.ImprovementIn) })
	}
	if main.AtBaseline {
		finding.Timepoint, finding.Effect = "baseline", nil
	}
	if main.OfArms {
		finding.Duration = schemas.OptionalString(s.duration)
	}
	if len(main.Outcomes) == 1 {
		finding.MeasurementMethod = schemas.OptionalString(s.instruments.Of(r.stems[0]).Name)
	}
	if main.In.Block.ContentKind == schemas.KindTable {
		finding.EvidenceText = describe(main.Result)
	}
	if main.Doubtful {
		finding.CanonicalEvidenceStatus = schemas.ReviewNeedsReview
	}
	finding.EvidenceRoleInPaper = s.roleOf(r, packet.StudyRoleInPaper, finding.Subgroup != "")
	finding.AssertionType = s.assertionOf(main.Result, packet.StudyDesign, finding.EvidenceRoleInPaper)
	quote(&finding, r.passages)
	return finding
}

var singlesOut = cue.Of(`subgroup*|subset|only|among|amongst|stratified, sub group*`)

// isSubgroup tells a part of the sample from the whole under another name, as a discussion words it anew.
func (s *setting) isSubgroup(p *result.Passage) bool {
	if p.Subgroup == p.Exposure || phrase.Within(phrase.Stems(p.Subgroup), s.populationStems) {
		return false
	}
	restates := standing(p.In.Block) > 1 && strings.Contains(p.Subgroup, " with ") && !singlesOut.In(cue.Split(p.In.Text))
	return !restates || !phrase.Within(phrase.Stems(words.Last(p.Subgroup)), s.populationStems)
}

var evidenceTypes = map[result.Kind]schemas.EvidenceType{
	result.BetweenGroups: schemas.EvidenceBetweenGroupResult,
	result.WithinGroup:   schemas.EvidenceWithinGroupChange,
	result.Association:   schemas.EvidenceOther,
	result.DoseResponse:  schemas.EvidenceDoseResponse,
}

// quote adds the passages as observations, with their numbers.
func quote(finding *schemas.Finding, passages []result.Passage) {
	values := []schemas.Quantity{}
	for i, p := range passages {
		role := schemas.ObservationContextSupport
		if i == 0 {
			role = schemas.ObservationPrimaryFinding
		} else if len(p.Quantities) > 0 {
			role = schemas.ObservationQuantitativeSupport
		}
		finding.Observations = append(finding.Observations, schemas.Observation{SourceBlockID: p.In.Block.BlockID, SourceQuote: p.In.Text, ObservationRole: role})
		finding.SourceBlockIDs = lists.AppendNew(finding.SourceBlockIDs, p.In.Block.BlockID)
		for _, quantity := range p.Quantities {
			quantity.Value = wording.Bracketed(quantity.Value, p.In.Text)
			if quantity.SourceBlockID = p.In.Block.BlockID; len(finding.RawOutcomes) > 1 && p.In.Block.ContentKind == schemas.KindTable {
				quantity.Label = p.Outcomes[0] + ": " + quantity.Label
			}
			values = lists.AppendNew(values, quantity)
		}
	}
	finding.QuantitativeData.Values = values
}

// describe puts a table's row into a sentence.
func describe(r result.Result) string {
	outcomes := strings.Join(r.Outcomes, "; ")
	switch r.Direction {
	case schemas.DirectionIncrease:
		return fmt.Sprintf("A table gives a higher value with %s than with %s for: %s.", r.Exposure, r.Comparator, outcomes)
	case schemas.DirectionDecrease:
		return fmt.Sprintf("A table gives a lower value with %s than with %s for: %s.", r.Exposure, r.Comparator, outcomes)
	case schemas.DirectionNoEffect:
		return fmt.Sprintf("A table gives no significant difference between %s and %s for: %s.", r.Exposure, r.Comparator, outcomes)
	default:
		return fmt.Sprintf("A table gives a significant difference between %s and %s for: %s.", r.Exposure, r.Comparator, outcomes)
	}
}

var (
	harms       = cue.Of(`adverse|toxicit*|reactogenicity|tolerability|complication|complications, side effect*`)
	sensitivity = cue.Of(`sensitivity analys*, per protocol, pp population|analysis, after ~6 excluded|excluding|exclusion, when ~6 excluded, complete case*, imputation|imputed`)
	subgroups   = cue.Of(`subgroup*, sub group*, stratified`)
	calledFirst = cue.Of(`primary ~1 outcome|endpoint|end`)
)

func (s *setting) roleOf(r *record, scope schemas.StudyRole, ofSubgroup bool) schemas.EvidenceRole {
	main := r.main()
	words := cue.Split(main.In.Text)
	switch {
	case main.AtBaseline:
		return schemas.AsMethodDetail
	case scope == schemas.StudySensitivityAnalysis || sensitivity.In(words):
		return schemas.AsSensitivityResult
	case scope == schemas.StudySubgroupAnalysis || ofSubgroup || subgroups.In(words):
		return schemas.AsSubgroupResult
	case scope == schemas.StudyMechanisticSubstudy:
		return schemas.AsMechanisticResult
	case s.intervenes && !main.OfArms || !main.Tested && len(r.passages) == 1 && main.Direction != schemas.DirectionNoEffect:
		return schemas.AsDescriptiveResult
	case scope != schemas.StudySecondaryAnalysis && main.Kind != result.WithinGroup && (calledFirst.In(words) || slices.ContainsFunc(r.stems, s.isPrimary)):
		return schemas.AsPrimaryResult
	case harms.In(cue.Split(strings.Join(main.Outcomes, ", ") + ", " + cmp.Or(main.In.Block.Caption, main.In.Block.SectionTitle))):
		return schemas.AsAdverseEvent
	}
	return schemas.AsSecondaryResult
}

// assertionOf allows a causal reading only of the arms of a randomised or laboratory experiment.
func (s *setting) assertionOf(r result.Result, design schemas.StudyDesign, role schemas.EvidenceRole) schemas.AssertionType {
	assigned := s.intervenes && r.OfArms && !design.IsObservational()
	controlled := design == schemas.DesignRCT || design == schemas.DesignAnimalExperiment || design == schemas.DesignInVitro
	switch {
	case r.AtBaseline:
		return schemas.AssertsMethodological
	case r.Direction == schemas.DirectionNoEffect:
		return schemas.AssertsNoAssociation
	case r.Kind == result.WithinGroup || !r.Tested && r.Kind != result.Association:
		return schemas.AssertsDescriptiveComparison
	case !assigned:
		return schemas.AssertsAssociation
	case role == schemas.AsAdverseEvent && r.Direction == schemas.DirectionIncrease:
		return schemas.AssertsSafetySignal
	case controlled && r.Transitive:
		return schemas.AssertsCausalEffect
	}
	return schemas.AssertsComparativeEffect
}
