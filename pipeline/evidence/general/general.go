// Package general derives, from findings, what papers agree on:
//
//	finding → a projection for each outcome, ranked → groups by question → votes, consensus, pooled estimate → export
//
// A [Builder] takes one paper's findings for its own bundle, or the bundles of
// many papers for a corpus build. Nothing here needs judgement or a file.
package general

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"paperaudit/pipeline/evidence"
	"paperaudit/pipeline/evidence/identity"
	"paperaudit/schemas"
)

// Builder gathers projections and their names.
type Builder struct {
	exposures, outcomes registry
	projections         []schemas.Projection
	// Trials has, by paper id, the same number for the reports of one trial.
	Trials trials
	// Conclude, if set, may reword each group before it is exported.
	Conclude func(*schemas.GeneralEvidence) error
}

// NewBuilder returns an empty builder.
func NewBuilder() *Builder { return &Builder{exposures: registry{}, outcomes: registry{}} }

// Paper is one paper's verified findings, and what it takes to read them.
type Paper struct {
	ID       string
	Findings []schemas.Finding
	Scopes   []schemas.Scope
	Names    Names
	// AssumedRole has the ids of findings that are primary only because their producer gave no role.
	AssumedRole map[string]bool
}

// AddPaper projects each finding onto each of its outcomes.
func (b *Builder) AddPaper(paper Paper) {
	for _, finding := range paper.Findings {
		base := project(paper, finding)
		exposure := paper.Names.Of(string(finding.RawExposure))
		b.exposures.add(exposure, string(finding.RawExposure))
		var outcomes []string
		for _, wording := range finding.RawOutcomes {
			outcome := paper.Names.Of(wording)
			if b.outcomes.add(outcome, wording); outcome != "" && !slices.Contains(outcomes, outcome) {
				outcomes = append(outcomes, outcome)
			}
		}
		if len(outcomes) != 1 {
			base.Effect = nil
		}
		if len(outcomes) == 0 {
			outcomes = []string{""}
		}
		for _, outcome := range outcomes {
			projection := base
			projection.ExposureID, projection.OutcomeID = termID("exposure", exposure), termID("outcome", outcome)
			contrast := projection.ContextIdentity
			projection.GroupKey = strings.Join([]string{
				exposure, outcome, string(projection.Organism), paper.Names.population(string(finding.Population)), contrast.Comparator, contrast.Kind, contrast.Subgroup,
			}, "|")
			projection.Standing = rank(projection, finding, paper.AssumedRole[finding.CanonicalEvidenceID])
			b.projections = append(b.projections, projection)
		}
	}
}

func termID(kind, name string) schemas.OptionalString {
	if name == "" {
		return ""
	}
	return schemas.OptionalString(kind + "." + name)
}

// project fills in what is the same for all of a finding's outcomes.
func project(paper Paper, f schemas.Finding) schemas.Projection {
	scope, _ := evidence.ScopeOf(f, paper.Scopes)
	organism := map[schemas.StudyDesign]schemas.Organism{schemas.DesignAnimalExperiment: schemas.OrganismAnimal, schemas.DesignInVitro: schemas.OrganismInVitro}
	contrast := schemas.Contrast{Comparator: paper.Names.comparator(string(f.Comparator)), Subgroup: paper.Names.population(string(f.Subgroup))}
	if f.EvidenceType == schemas.EvidenceWithinGroupChange || f.EvidenceType == schemas.EvidenceTimeCourse {
		contrast.Kind, contrast.Comparator = withinGroup, ""
	}
	return schemas.Projection{
		CanonicalEvidenceID: f.CanonicalEvidenceID, PaperID: paper.ID, StudyID: f.StudyID,
		Question: schemas.Question{
			Organism: cmp.Or(f.Organism, organism[scope.StudyDesign], schemas.OrganismUnclear), PopulationScope: f.Population, ContextIdentity: contrast,
		},
		ContextDescriptors: schemas.Descriptors{
			Subgroup: f.Subgroup, Timepoint: f.Timepoint, Duration: f.Duration, Dose: f.Dose,
			MeasurementMethod: f.MeasurementMethod,
		},
		EffectDirection: f.EffectDirection, Effect: f.Effect, EvidenceRoleInPaper: f.EvidenceRoleInPaper, AssertionType: f.AssertionType,
		EvidenceType: f.EvidenceType, EvidenceText: schemas.ShortQuote(f.EvidenceText), SourceQuoteCount: len(f.Observations),
		StudyDesign: cmp.Or(scope.StudyDesign, schemas.DesignUnclear), StudyRoleInPaper: schemas.OptionalString(scope.StudyRoleInPaper),
	}
}

const withinGroup = "within_group"

// AddBundle takes in the bundle of one paper.
func (b *Builder) AddBundle(bundle *schemas.Bundle) {
	for _, exposure := range bundle.ExposureRegistry {
		b.exposures.add(exposure.CanonicalName, exposure.Aliases...)
	}
	for _, outcome := range bundle.OutcomeRegistry {
		b.outcomes.add(outcome.CanonicalName, outcome.Aliases...)
	}
	b.projections = append(b.projections, bundle.EvidenceProjections...)
}

// Bundle groups what was added. The build's id is empty for the bundle of one paper.
func (b *Builder) Bundle(buildID, createdAt string) (*schemas.Bundle, error) {
	b.identify(buildID, createdAt)
	bundle := &schemas.Bundle{
		BuildID: schemas.OptionalString(buildID), ExposureRegistry: b.exposures.exposures(), OutcomeRegistry: b.outcomes.outcomes(),
		EvidenceProjections: slices.Clone(b.projections),
	}
	for group, err := range b.groups(buildID, createdAt) {
		if err != nil {
			return nil, err
		}
		bundle.GeneralEvidence = append(bundle.GeneralEvidence, group)
		bundle.GeneralEvidenceSupport = append(bundle.GeneralEvidenceSupport, supportLinks(group)...)
	}
	for document, err := range documents(bundle.GeneralEvidence, b.projections) {
		if err != nil {
			return nil, err
		}
		bundle.RAGExport.Documents = append(bundle.RAGExport.Documents, document)
	}
	return bundle, nil
}

// identify gives each projection its id in the build.
func (b *Builder) identify(buildID, createdAt string) {
	taken := map[string]bool{}
	for i := range b.projections {
		projection := &b.projections[i]
		projection.ProjectionID = identity.Projection(buildID, projection.CanonicalEvidenceID, projection.Question)
		if taken[projection.ProjectionID] { // Another producer numbered each paper's findings from 1.
			projection.ProjectionID = identity.Projection(buildID, projection.PaperID+":"+projection.CanonicalEvidenceID, projection.Question)
		}
		projection.BuildID, projection.CreatedAt, taken[projection.ProjectionID] = schemas.OptionalString(buildID), createdAt, true
	}
}

// groups come in the order of their keys.
func (b *Builder) groups(buildID, createdAt string) iter.Seq2[schemas.GeneralEvidence, error] {
	members := map[string][]int{}
	for i, projection := range b.projections {
		if projection.EvidenceRank != schemas.RankReject {
			members[projection.GroupKey] = append(members[projection.GroupKey], i)
		}
	}
	return func(yield func(schemas.GeneralEvidence, error) bool) {
		for _, key := range slices.Sorted(maps.Keys(members)) {
			var projections []schemas.Projection
			for _, i := range members[key] {
				projections = append(projections, b.projections[i])
			}
			group := summarise(projections, b.Trials)
			group.GeneralEvidenceID, group.BuildID, group.CreatedAt = identity.Group(buildID, group.Question), schemas.OptionalString(buildID), createdAt
			var err error
			if b.Conclude != nil {
				err = b.Conclude(&group)
			}
			if !yield(group, err) {
				return
			}
		}
	}
}
