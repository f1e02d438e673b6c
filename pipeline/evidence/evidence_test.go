package evidence

import (
	"context"
	"slices"
	"testing"

	"paperaudit/pipeline/evidence/identity"
	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

var cherries = &schemas.Paper{Blocks: []schemas.Block{
	{BlockID: "p:b0", SectionType: schemas.SectionAbstract, Text: "Cherries helped."},
	{BlockID: "p:b1", SectionType: schemas.SectionMethods, Text: "We gave cherries."},
	{BlockID: "p:b2", SectionType: schemas.SectionResults, Text: "Pain fell by 12·5 points (95% CI 10 to 15)."},
	{BlockID: "p:b3", SectionType: schemas.SectionFunding, Text: "Orchards paid."},
}}

func TestMapKeepsOnlyTrimmedBlocksAndNumbersItsScopes(t *testing.T) {
	m := NewMap("p", []schemas.Scope{
		{SourceBlockIDs: []string{"p:b2", "p:b2", "p:b0"}, StudyID: "s"}, {SourceBlockIDs: []string{"p:b3"}}, {SourceBlockIDs: []string{"p:b2"}, StudyID: "s"},
	}, Trim(cherries))
	scopes := m.ExperimentScopes
	if len(scopes) != 2 || scopes[0].ExperimentScopeID == scopes[1].ExperimentScopeID || !slices.Equal(scopes[0].SourceBlockIDs, []string{"p:b2"}) ||
		scopes[1].StudyDesign != schemas.DesignUnclear || !slices.Equal(m.UnmappedBlockIDs, []string{"p:b1"}) {
		t.Errorf("got %+v", m)
	}
	if blocks := ClassifierInput(cherries).Blocks; len(blocks) != 3 {
		t.Errorf("the classifier gets %v", blocks)
	}
}

type fixedExtractor []schemas.Finding

func (f fixedExtractor) Extract(context.Context, *paper.Study, []schemas.Packet) ([]schemas.Findings, error) {
	return []schemas.Findings{{CanonicalEvidence: f}}, nil
}

func TestBadFindingCostsOnlyItself(t *testing.T) {
	finding := func(block, quote, value, estimate string) schemas.Finding {
		return schemas.Finding{
			SourceBlockIDs: []string{block}, Observations: []schemas.Observation{{SourceBlockID: block, SourceQuote: quote}},
			QuantitativeData: schemas.QuantitativeData{Values: []schemas.Quantity{{Value: value, SourceBlockID: block}}},
			Effect:           &schemas.Effect{Estimate: estimate, Lower: "-15", Upper: "-10"},
		}
	}
	packets := Packets(NewMap("p", []schemas.Scope{{SourceBlockIDs: []string{"p:b2"}}}, Trim(cherries)), Trim(cherries))
	got, err := Extract(t.Context(), fixedExtractor{
		finding("p:b2", "Pain rose by 12·5 points", "12.5", "-12.5"),
		finding("p:b2", "Pain fell by 1", "12.5", "-12.5"),
		finding("p:b2", "Pain fell", "2", "-12.5"),
		finding("p:b1", "We gave cherries.", "", "-12.5"),
		finding("p:b2", "Pain fell", "12.5 points", "-12.5"),
		finding("p:b2", "Pain fell", "12·5", "-13"),
	}, paper.Read(cherries), packets)
	kept := got.CanonicalEvidence
	if err != nil || len(kept) != 2 || len(got.UnextractedPacketItems) != 4 || kept[0].Effect == nil || kept[1].Effect != nil {
		t.Fatalf("got %+v, %v", got, err)
	}
	if want := identity.Finding("p", "study_1", 1, identity.Tree(kept[1])); kept[1].CanonicalEvidenceID != want {
		t.Errorf("the id is not that of the finding as stored")
	}

	record := &schemas.Record{Evidence: []schemas.Evidence{
		{Quote: cherries.Blocks[2].Text, Location: schemas.Location{BlockID: "p:b2"}},
		{Quote: "Pain fell", Location: schemas.Location{BlockID: "p:b0"}, CanonicalEvidenceIDs: []string{"stale"}},
	}}
	if Link(record, kept); len(record.Evidence[0].CanonicalEvidenceIDs) != 2 || record.Evidence[1].CanonicalEvidenceIDs != nil {
		t.Errorf("linked as %+v", record.Evidence)
	}
}
