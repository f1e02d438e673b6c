package evidence

import (
	"cmp"
	"fmt"
	"slices"

	"paperaudit/pipeline/evidence/identity"
	"paperaudit/schemas"
)

var (
	notForClassifier = []schemas.SectionType{
		schemas.SectionFrontMatter, schemas.SectionReferences, schemas.SectionAcknowledgements, schemas.SectionFunding,
		schemas.SectionDisclosure, schemas.SectionEthics, schemas.SectionAppendix, schemas.SectionSupplementary,
	}
	keptByTrimming = []schemas.SectionType{schemas.SectionMethods, schemas.SectionResults, schemas.SectionDiscussion, schemas.SectionConclusion}
)

// ClassifierInput is the paper without its front and back matter.
func ClassifierInput(paper *schemas.Paper) schemas.BlockSet {
	return without(paper, func(block schemas.Block) bool { return slices.Contains(notForClassifier, block.SectionType) })
}

// Trim keeps the methods, results, discussion and conclusion.
func Trim(paper *schemas.Paper) schemas.BlockSet {
	return without(paper, func(block schemas.Block) bool { return !slices.Contains(keptByTrimming, block.SectionType) })
}

func without(paper *schemas.Paper, unwanted func(schemas.Block) bool) schemas.BlockSet {
	return schemas.BlockSet{Metadata: paper.Metadata, Blocks: slices.DeleteFunc(slices.Clone(paper.Blocks), unwanted)}
}

// Skip says why a paper goes no further, or returns nil for primary research.
func Skip(paperID string, class schemas.Classification) *schemas.EvidenceSkipped {
	if class.PaperFamily == schemas.FamilyPrimaryResearch {
		return nil
	}
	return &schemas.EvidenceSkipped{
		PaperID: paperID, Reason: "non_primary_research",
		PaperFamily: class.PaperFamily, PaperType: class.PaperType, EvidenceGenerationMode: class.EvidenceGenerationMode,
	}
}

// NewMap makes a map of a mapper's scopes. It keeps only blocks that exist and
// scopes that have one, and gives each scope an id of its own, whatever the mapper wrote.
func NewMap(paperID string, scopes []schemas.Scope, trimmed schemas.BlockSet) schemas.ExperimentMap {
	m := schemas.ExperimentMap{PaperID: paperID}
	blocks, mapped, used := byID(trimmed.Blocks), map[string]bool{}, map[string]bool{}
	for _, scope := range scopes {
		inScope := map[string]bool{}
		scope.SourceBlockIDs = slices.DeleteFunc(slices.Clone(scope.SourceBlockIDs), func(id string) bool {
			unwanted := blocks[id] == nil || inScope[id]
			inScope[id], mapped[id] = true, true
			return unwanted
		})
		if len(scope.SourceBlockIDs) == 0 {
			continue
		}
		position := len(m.ExperimentScopes) + 1
		scope.StudyID = cmp.Or(scope.StudyID, scope.ExperimentScopeID, fmt.Sprintf("study_%d", position))
		for scope.ExperimentScopeID = cmp.Or(scope.ExperimentScopeID, scope.StudyID); used[scope.ExperimentScopeID]; {
			scope.ExperimentScopeID += fmt.Sprintf("_%d", position)
		}
		scope.StudyDesign, scope.StudyRoleInPaper = cmp.Or(scope.StudyDesign, schemas.DesignUnclear), cmp.Or(scope.StudyRoleInPaper, schemas.StudyUnclear)
		m.ExperimentScopes, used[scope.ExperimentScopeID] = append(m.ExperimentScopes, scope), true
	}
	for _, block := range trimmed.Blocks {
		if !mapped[block.BlockID] {
			m.UnmappedBlockIDs = append(m.UnmappedBlockIDs, block.BlockID)
		}
	}
	m.ExperimentMapID = identity.Map(m)
	return m
}

// Packets gives each scope its blocks. A scope that names a block which is not among the trimmed ones gets no packet.
func Packets(m schemas.ExperimentMap, trimmed schemas.BlockSet) (packets []schemas.Packet) {
	blocks := byID(trimmed.Blocks)
	for i, scope := range m.ExperimentScopes {
		packet := schemas.Packet{
			ScopeIndex: i, PaperID: m.PaperID, ExperimentMapID: m.ExperimentMapID, ExperimentScopeID: scope.ExperimentScopeID,
			StudyID: scope.StudyID, StudyDesign: scope.StudyDesign, StudyRoleInPaper: scope.StudyRoleInPaper, SourceBlockIDs: scope.SourceBlockIDs,
		}
		for _, id := range scope.SourceBlockIDs {
			if block := blocks[id]; block != nil {
				packet.Blocks = append(packet.Blocks, *block)
			}
		}
		if len(packet.Blocks) > 0 && len(packet.Blocks) == len(scope.SourceBlockIDs) {
			packets = append(packets, packet)
		}
	}
	return packets
}

func byID(blocks []schemas.Block) map[string]*schemas.Block {
	index := make(map[string]*schemas.Block, len(blocks))
	for i := range blocks {
		index[blocks[i].BlockID] = &blocks[i]
	}
	return index
}

// ScopeOf returns the scope that a finding came from: by its own id, or else the last of its study.
func ScopeOf(finding schemas.Finding, scopes []schemas.Scope) (schemas.Scope, bool) {
	for _, matches := range []func(schemas.Scope) bool{
		func(s schemas.Scope) bool { return s.ExperimentScopeID == finding.ExperimentScopeID },
		func(s schemas.Scope) bool { return s.StudyID == finding.StudyID },
	} {
		for _, scope := range slices.Backward(scopes) {
			if matches(scope) {
				return scope, true
			}
		}
	}
	return schemas.Scope{}, false
}
