package mirror

import (
	"path"
	"slices"
	"strings"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/schemas"
)

// status is how a stage, or a paper as a whole, stands.
type status string

const (
	pending   status = "pending"
	succeeded status = "succeeded"
	failed    status = "failed"
	skipped   status = "skipped"
	blocked   status = "blocked"
)

// processingFailed is the one error code, as in processing_status.jsonl.
const processingFailed = "processing_failed"

type stageRow struct {
	Stage           string `json:"stage"`
	Status          status `json:"status"`
	PipelineVersion string `json:"pipeline_version"`
	ArtifactPath    string `json:"artifact_path,omitempty"`
	ErrorCode       string `json:"error_code,omitempty"`
	ErrorMessage    string `json:"error_message,omitempty"`
}

// stageRows tells how far a paper has got from what it has. The stages bear the names that the evidence formats give them.
func stageRows(p *Paper) []stageRow {
	id, evidence := p.Audit.ID, p.Audit.Evidence
	stages := []struct {
		name, file string
		done       bool
	}{
		{"input.discovery", p.Audit.SourceFile, true},
		{"pdf.markdown", paths.Text(id), p.HasText},
		{"pdf.process", paths.Processed(id), p.HasBlocks},
		{"classification.classify", paths.Of(id, paths.ClassificationFile), p.Classification != nil},
		{"evidence.map", paths.Of(id, paths.MapFile), p.Map != nil},
		{"evidence.extract", paths.Of(id, paths.FindingsFile), p.HasFindings},
		{"export.ready", paths.Of(id, paths.ExportFile), evidence != nil && evidence.Skipped == nil},
	}
	rows, unfinished := make([]stageRow, len(stages)), pending
	for i, stage := range stages {
		rows[i] = stageRow{Stage: stage.name, Status: unfinished, PipelineVersion: p.Version}
		switch {
		case stage.done:
			rows[i].Status, rows[i].ArtifactPath = succeeded, stage.file
		case evidence != nil:
			rows[i].Status = skipped
		case unfinished == pending && p.failure() != "":
			rows[i].Status, rows[i].ErrorCode, rows[i].ErrorMessage, unfinished = failed, processingFailed, p.failure(), blocked
		case unfinished == pending && p.Audit.SourceFile == "" && !p.HasBlocks:
			rows[i].Status, unfinished = blocked, blocked
		}
	}
	return rows
}

func (p *Paper) failure() string {
	for _, problem := range p.Audit.Diagnostics {
		if problem.Rule == validate.UnreadableSource.ID {
			return problem.Message
		}
	}
	return p.Failure
}

type progressRow struct {
	OverallStatus       status              `json:"overall_status"`
	CurrentStage        string              `json:"current_stage"`
	LastSuccessfulStage string              `json:"last_successful_stage"`
	NextStage           string              `json:"next_stage,omitempty"`
	BlockedReason       string              `json:"blocked_reason,omitempty"`
	LastErrorCode       string              `json:"last_error_code,omitempty"`
	LastErrorMessage    string              `json:"last_error_message,omitempty"`
	PaperFamily         schemas.PaperFamily `json:"paper_family,omitempty"`

	IsProcessable          bool `json:"is_processable"`
	IsComplete             bool `json:"is_complete"`
	IsReadyForExport       bool `json:"is_ready_for_export"`
	IsExported             bool `json:"is_exported"`
	HasPDF                 bool `json:"has_pdf"`
	HasMarkdown            bool `json:"has_markdown"`
	HasStructuredPaper     bool `json:"has_structured_paper"`
	HasStructuredBlocks    bool `json:"has_structured_blocks"`
	HasPaperClassification bool `json:"has_paper_classification"`
	HasExperimentMap       bool `json:"has_experiment_map"`
	HasCanonicalEvidence   bool `json:"has_canonical_evidence"`
}

func progressRows(p *Paper) []progressRow {
	stages := stageRows(p)
	last := stages[len(stages)-1]
	row := progressRow{
		OverallStatus: succeeded, CurrentStage: last.Stage, IsReadyForExport: last.Status == succeeded, IsExported: last.Status == succeeded,
		HasPDF: strings.EqualFold(path.Ext(p.Audit.SourceFile), ".pdf"), HasMarkdown: p.HasText,
		HasStructuredPaper: p.fullText() != nil, HasStructuredBlocks: len(p.blocks()) > 0,
		HasPaperClassification: p.Classification != nil, HasExperimentMap: p.Map != nil, HasCanonicalEvidence: len(p.Findings) > 0,
	}
	if p.Classification != nil {
		row.PaperFamily = p.Classification.PaperFamily
	}
	for _, stage := range stages {
		if stage.Status == succeeded {
			row.LastSuccessfulStage = stage.Stage
		}
	}
	if i := slices.IndexFunc(stages, func(s stageRow) bool { return s.Status != succeeded && s.Status != skipped }); i >= 0 {
		next := stages[i]
		row.OverallStatus, row.CurrentStage, row.NextStage = next.Status, next.Stage, next.Stage
		row.LastErrorCode, row.LastErrorMessage = next.ErrorCode, next.ErrorMessage
	}
	if row.OverallStatus == blocked {
		row.BlockedReason = "the paper's file is not at hand"
	}
	row.IsComplete, row.IsProcessable = row.OverallStatus == succeeded, row.OverallStatus == succeeded || row.OverallStatus == pending
	return []progressRow{row}
}
