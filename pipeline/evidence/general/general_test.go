package general

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"paperaudit/schemas"
)

// study is one paper with one finding, which starts as a trial's primary result.
type study struct {
	schemas.Finding
	design        schemas.StudyDesign
	abbreviations map[string]string
	// registered is set where other papers report the trial too.
	registered string
}

func trial(direction schemas.Direction, changes ...func(*study)) study {
	s := study{design: schemas.DesignRCT, Finding: schemas.Finding{
		StudyID: "s", EvidenceType: schemas.EvidenceBetweenGroupResult, EvidenceRoleInPaper: schemas.AsPrimaryResult, AssertionType: schemas.AssertsComparativeEffect,
		Organism: schemas.OrganismHuman, Population: "adults with gout", RawExposure: "Cherry intake", Comparator: "placebo", RawOutcomes: []string{"pain"},
		EffectDirection: direction, SourceBlockIDs: []string{"b"}, CanonicalEvidenceStatus: schemas.ReviewAccepted,
	}}
	for _, change := range changes {
		change(&s)
	}
	return s
}

var synonyms = map[string][]string{"pain": {"ache", "VAS"}}

func bundleOf(t *testing.T, studies ...study) *schemas.Bundle {
	t.Helper()
	builder := NewBuilder()
	builder.Trials = trials{}
	for i, s := range studies {
		builder.Trials["p"+strconv.Itoa(i)] = s.registered
		s.CanonicalEvidenceID = "same in every paper"
		builder.AddPaper(Paper{
			ID: "p" + strconv.Itoa(i), Findings: []schemas.Finding{s.Finding}, Scopes: []schemas.Scope{{StudyID: "s", ExperimentScopeID: "x", StudyDesign: s.design}},
			Names: NewNames(s.abbreviations, synonyms),
		})
	}
	bundle, err := builder.Bundle("build", "1970-01-01T00:00:00Z")
	// Every case holds the streamed files to the bundle.
	var whole, export bytes.Buffer
	err = errors.Join(err, builder.Write(&whole, &export, "build", "1970-01-01T00:00:00Z"))
	wantWhole, _ := schemas.Encode(bundle)
	wantExport, _ := schemas.Encode(&bundle.RAGExport)
	if whole.String() != string(wantWhole) || export.String() != string(wantExport) {
		t.Errorf("streamed as\n%s\nwant\n%s", &whole, wantWhole)
	}
	if err != nil {
		t.Fatal(err)
	}
	if ids := distinct(bundle.EvidenceProjections, func(p schemas.Projection) string { return p.ProjectionID }); ids != len(bundle.EvidenceProjections) {
		t.Errorf("%d projections share %d ids", len(bundle.EvidenceProjections), ids)
	}
	return bundle
}

const (
	down = schemas.DirectionDecrease
	up   = schemas.DirectionIncrease
)

func TestRanks(t *testing.T) {
	for want, change := range map[string]func(*study){
		"A accepted primary causal": func(*study) {},
		"A accepted primary": func(s *study) {
			s.design, s.AssertionType = schemas.DesignProspectiveCohort, schemas.AssertsCausalEffect
		},
		"B accepted supporting":       func(s *study) { s.EvidenceRoleInPaper = schemas.AsSecondaryResult },
		"B accepted supporting ":      func(s *study) { s.design = schemas.DesignCrossSectional },
		"B accepted supporting  ":     func(s *study) { s.Comparator = "" },
		"C needs_review supporting":   func(s *study) { s.CanonicalEvidenceStatus = schemas.ReviewNeedsReview },
		"C needs_review supporting ":  func(s *study) { s.Organism, s.EvidenceRoleInPaper = "", schemas.AsSecondaryResult },
		"C accepted mechanistic_only": func(s *study) { s.Organism, s.design = "", schemas.DesignAnimalExperiment },
		"D accepted audit_only":       func(s *study) { s.EvidenceRoleInPaper = schemas.AsLimitation },
		"Reject rejected reject":      func(s *study) { s.RawOutcomes = nil },
		"Reject rejected reject ":     func(s *study) { s.EffectDirection = schemas.DirectionUnclear },
	} {
		p := bundleOf(t, trial(down, change)).EvidenceProjections[0]
		got := fmt.Sprintf("%s %s %s", p.EvidenceRank, p.ProjectionStatus, p.RAGUse)
		if p.CausalLanguageAllowed {
			got += " causal"
		}
		if got != strings.TrimSpace(want) {
			t.Errorf("got %s (%s), want %s", got, p.RankReason, want)
		}
	}
}

func TestLikePoolsWithLike(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*study)
		pools  bool
	}{
		"case and suffix":     {func(s *study) { s.RawExposure = "cherry consumption" }, true},
		"own abbreviation":    {func(s *study) { s.RawExposure, s.abbreviations = "CH", map[string]string{"CH": "cherry"} }, true},
		"abbreviation given":  {func(s *study) { s.RawExposure, s.abbreviations = "cherry (CH)", map[string]string{"CH": "cherry"} }, true},
		"synonym":             {func(s *study) { s.RawOutcomes = []string{"Ache", "VAS"} }, true},
		"population reworded": {func(s *study) { s.Population = "120 gout patients" }, true},
		"another control":     {func(s *study) { s.Comparator = "the usual care group" }, true},
		"other time point":    {func(s *study) { s.Timepoint = "12 weeks" }, true},
		"other population":    {func(s *study) { s.Population = "children with gout" }, false},
		"opposite population": {func(s *study) { s.Population = "adults without gout" }, false},
		"active comparator":   {func(s *study) { s.Comparator = "colchicine" }, false},
		"change from start":   {func(s *study) { s.EvidenceType = schemas.EvidenceWithinGroupChange }, false},
		"subgroup":            {func(s *study) { s.Subgroup = "women" }, false},
		"animals":             {func(s *study) { s.Organism = schemas.OrganismAnimal }, false},
	} {
		bundle := bundleOf(t, trial(down), trial(down, c.change))
		if pools := len(bundle.GeneralEvidence) == 1; pools != c.pools || len(bundle.EvidenceProjections) != 2 {
			t.Errorf("%s: %d groups of %d projections", name, len(bundle.GeneralEvidence), len(bundle.EvidenceProjections))
		}
	}
}

func TestNamesKeepTheirGreekLetters(t *testing.T) {
	outcomes := bundleOf(t, trial(down, func(s *study) { s.RawOutcomes = []string{"TNF-α", "TNF-β", "tnf alpha"} })).OutcomeRegistry
	if len(outcomes) != 2 || outcomes[0].OutcomeID != "outcome.tnf_α" || outcomes[0].DisplayName != "Tnf α" || !slices.Equal(outcomes[0].Aliases, []string{"TNF-α", "tnf alpha"}) {
		t.Errorf("got %+v", outcomes)
	}
}

func TestConsensus(t *testing.T) {
	many := func(n int, s study) []study { return slices.Repeat([]study{s}, n) }
	mouse := func(s *study) { s.Organism = schemas.OrganismAnimal }
	for want, studies := range map[string][]study{
		"decrease insufficient not_recommendable":     many(1, trial(down)),
		"decrease weak usable_with_caveat exported":   many(4, trial(down)),
		"decrease moderate directly_usable exported":  append(many(7, trial(down)), many(3, trial(up))...),
		"decrease strong directly_usable exported":    append(many(9, trial(down)), trial(up)),
		"decrease mixed not_recommendable":            append(many(2, trial(down)), trial(up)),
		"mixed mixed not_recommendable":               {trial(down), trial(up)},
		"mixed mixed not_recommendable ":              many(10, trial(schemas.DirectionMixed)),
		"decrease weak mechanistic_only exported":     many(2, trial(down, mouse)),
		"mixed mixed mechanistic_only":                {trial(down, mouse), trial(up, mouse)},
		"decrease weak needs_review":                  {trial(down), trial(down, func(s *study) { s.CanonicalEvidenceStatus = schemas.ReviewNeedsReview })},
		"decrease insufficient not_recommendable ":    {trial(down), trial(down, func(s *study) { s.EvidenceRoleInPaper = schemas.AsBackgroundContext })},
		"no_effect moderate directly_usable exported": many(5, trial(schemas.DirectionNoEffect)),
	} {
		bundle := bundleOf(t, studies...)
		g := bundle.GeneralEvidence[0]
		got := fmt.Sprintf("%s %s %s", g.DominantDirection, g.ConsensusLevel, g.RecommendationUse)
		if slices.ContainsFunc(bundle.RAGExport.Documents, func(d schemas.RAGDocument) bool { return d.ID == g.GeneralEvidenceID }) {
			got += " exported"
		}
		if got != strings.TrimSpace(want) || len(bundle.GeneralEvidence) != 1 {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOnlyTrialsEarnCausalWording(t *testing.T) {
	studies := slices.Repeat([]study{trial(down)}, 5)
	if got := bundleOf(t, studies...).GeneralEvidence[0].ConclusionClaim; got != "In this corpus, cherry lowers pain in adults with gout, compared with a control." {
		t.Errorf("got %q", got)
	}
	studies[0].design = schemas.DesignProspectiveCohort
	if g := bundleOf(t, studies...).GeneralEvidence[0]; g.CausalLanguageAllowed || !strings.Contains(g.ConclusionClaim, "is associated with lower") {
		t.Errorf("got %q", g.ConclusionClaim)
	}
}

func withEffect(measure schemas.EffectMeasure, units schemas.OptionalString, estimate, lower, upper float64) study {
	text := func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
	return trial(down, func(s *study) {
		s.Effect = &schemas.Effect{Measure: measure, Estimate: text(estimate), Lower: text(lower), Upper: text(upper), Level: "95", Units: units}
	})
}

func TestReportsOfOneTrialCastOneVote(t *testing.T) {
	wide, narrow := withEffect(schemas.MeasureMeanDifference, "mm", -4, -8, 0), withEffect(schemas.MeasureMeanDifference, "mm", -5, -7, -3)
	first, second := wide, narrow
	first.registered, second.registered, second.StudyID = "NCT99999999", "NCT99999999", "another"
	if g := bundleOf(t, first, second).GeneralEvidence[0]; g.StudyCount != 1 || g.PaperCount != 2 || g.ConsensusLevel != schemas.ConsensusInsufficient {
		t.Errorf("two reports give %d votes and the consensus %s", g.StudyCount, g.ConsensusLevel)
	}
	second.StudyID = first.StudyID
	g := bundleOf(t, first, wide, second, wide).GeneralEvidence[0]
	if pooled := g.PooledEstimate.Studies; g.StudyCount != 3 || len(pooled) != 3 || pooled[0].PaperID != "p2" || !strings.Contains(fmt.Sprint(g.Caveats), "one vote") {
		t.Errorf("got %d votes, the pooled studies %+v and the caveats %q", g.StudyCount, pooled, g.Caveats)
	}
}

// The 13 trials of BCG vaccine gathered by Colditz and others (JAMA, 1994) are the usual worked example. By DerSimonian
// and Laird's method their log risk ratio is −0.7141 (−1.0644 to −0.3638), with τ² 0.3088 and I² 92.12%.
func TestPoolingReproducesTheBCGTrials(t *testing.T) {
	var studies []study
	for _, c := range [][4]float64{
		{4, 119, 11, 128}, {6, 300, 29, 274}, {3, 228, 11, 209}, {62, 13536, 248, 12619}, {33, 5036, 47, 5761}, {180, 1361, 372, 1079}, {8, 2537, 10, 619},
		{505, 87886, 499, 87892}, {29, 7470, 45, 7232}, {17, 1699, 65, 1600}, {186, 50448, 141, 27197}, {5, 2493, 3, 2338}, {27, 16886, 29, 17825},
	} {
		vaccinated, others := c[0]+c[1], c[2]+c[3]
		ratio, spread := c[0]/vaccinated/(c[2]/others), math.Exp(1.959964*math.Sqrt(1/c[0]-1/vaccinated+1/c[2]-1/others))
		studies = append(studies, withEffect(schemas.MeasureRiskRatio, "", ratio, ratio/spread, ratio*spread))
	}
	p := bundleOf(t, studies...).GeneralEvidence[0].PooledEstimate
	got := fmt.Sprintf("%.4f %.4f %.4f %.4f %.2f", math.Log(p.Estimate), math.Log(p.Lower), math.Log(p.Upper), p.TauSquared, p.ISquared)
	if got != "-0.7141 -1.0644 -0.3638 0.3088 92.12" || !strings.Contains(p.Label, "exploratory") {
		t.Errorf("got %s", got)
	}
}

func TestPoolingNeedsThreeSoundEffectsOfOneKind(t *testing.T) {
	const difference = schemas.MeasureMeanDifference
	for name, c := range map[string]struct {
		third study
		pools bool
	}{
		"same units, spelt otherwise": {withEffect(difference, "min", -3, -5, -1), true},
		"other units":                 {withEffect(difference, "hours", -3, -5, -1), false},
		"other measure":               {withEffect(schemas.MeasureOddsRatio, "", 0.5, 0.25, 1), false},
		"estimate off its interval":   {withEffect(difference, "min", -13, -5, -1), false},
		"no width":                    {withEffect(difference, "min", -3, -3, -3), false},
		"no effect given":             {trial(down), false},
	} {
		two := withEffect(difference, "minutes", -3, -5, -1)
		p := bundleOf(t, two, two, c.third).GeneralEvidence[0].PooledEstimate
		if (p != nil) != c.pools || p != nil && (p.Estimate != -3 || p.ISquared != 0 || math.Abs(p.Upper+3-2/math.Sqrt(3)) > 1e-4) {
			t.Errorf("%s: got %+v", name, p)
		}
	}
}
