package pipeline_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline"
	"paperaudit/pipeline/pipelinetest"
	"paperaudit/schemas"
)

// TestDemo runs the stages on the demo's papers alone, without its model-written record.
func TestDemo(t *testing.T) {
	dir := pipelinetest.CopyDemo(t, "pdf/*", "registrations/*", "supplements/*/*")
	workspace, err := pipeline.Open(dir, pipeline.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = workspace.Close() })
	if outcome, err := pipeline.Run(t.Context(), workspace, pipeline.Plan{Stages: pipeline.Build}); err != nil || len(outcome.Diagnostics) > 0 {
		t.Fatal(outcome.Diagnostics, err)
	}

	t.Run("the planted errors are found, and no others", func(t *testing.T) { testPlantedErrors(t, workspace) })
	t.Run("the four papers on one question agree", func(t *testing.T) { testSharedQuestion(t, workspace) })
}

func testPlantedErrors(t *testing.T, workspace *pipeline.Workspace) {
	flags, err := pipeline.EachAudit(t.Context(), workspace, pipeline.AuditStage[string]{Name: "flags", Run: func(ctx context.Context, audit *schemas.Audit) (string, error) {
		var kinds []string
		err := workspace.AddPictures(ctx, audit)
		for _, check := range audit.Record.VerificationChecks {
			if check.IsFlagged() {
				kinds = append(kinds, check.Check)
				if audit.Pictures[check.ID] == nil {
					t.Errorf("%s has no picture of %s: %v", audit.ID, check.Reported, err)
				}
			}
		}
		for _, issue := range audit.Record.Issues {
			if len(issue.CheckIDs) == 0 {
				kinds = append(kinds, issue.Category)
			}
		}
		slices.Sort(kinds)
		return audit.ID + " " + string(audit.Record.Assessment.Verdict) + ": " + strings.Join(slices.Compact(kinds), " "), nil
	}})
	if want := []string{
		"alder-2021-trial well_supported: ",
		"brandt-2022-trial mostly_supported: abstract cited_number data_value interval percentage",
		"castell-2023-trial partially_supported: concealment effect_estimate i_squared late_registration registered_outcome significance_words spin_trend total",
		"dunmore-2020-cohort partially_supported: overreach percentage",
		"eklund-2022-experiment mostly_supported: grim p_value",
		"farrow-2019-essay not_assessed: ",
	}; err != nil || !slices.Equal(flags, want) {
		t.Errorf("got %q, %v", flags, err)
	}
}

func testSharedQuestion(t *testing.T, workspace *pipeline.Workspace) {
	bundle, err := workspace.CorpusEvidence()
	if err != nil {
		t.Fatal(err)
	}
	groups := slices.DeleteFunc(bundle.GeneralEvidence, func(g schemas.GeneralEvidence) bool { return g.PaperCount < 4 })
	if len(groups) != 1 {
		t.Fatalf("%d groups have all four papers", len(groups))
	}
	g := groups[0]
	if g.OutcomeID != "outcome.sleep_onset_latency" || g.DominantDirection != schemas.DirectionDecrease || g.ConsensusLevel != schemas.ConsensusWeak || g.CausalLanguageAllowed {
		t.Errorf("got %+v", g)
	}
	if pooled := g.PooledEstimate; pooled == nil || len(pooled.Studies) != 4 || pooled.Upper >= 0 {
		t.Errorf("pooled as %+v", pooled)
	}
	export, err := workspace.Folder().Read("data/runtime/04-evidence/builds/" + string(bundle.BuildID) + "/rag_export.json")
	if err != nil || !strings.Contains(string(export), `"id": "`+g.GeneralEvidenceID) {
		t.Errorf("the export lacks the group: %.200s, %v", export, err)
	}
}

func TestMain(m *testing.M) { pipelinetest.Main(m) }
