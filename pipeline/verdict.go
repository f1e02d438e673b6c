package pipeline

import (
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

// validateVerdict warns where a model or a person has passed over one of our findings. It follows the corrections, which may have dismissed that.
func (w *Workspace) validateVerdict(id string, found *findings, words workspace.Wording) error {
	const noText = "the paper's text is not at hand"
	skip := func(reason string) error {
		found.rules = append(found.rules, validate.NotRun(validate.FindingIgnored.ID, reason))
		return nil
	}
	switch {
	case found.State != schemas.StateAudited:
		return skip("there is no sound audit")
	case found.analyst == schemas.AnalystBuiltin:
		return skip("the built-in analyst raises every finding")
	case words.Paper == nil:
		return skip(noText)
	}
	audit, err := w.auditOf(id, *found, words)
	if err != nil {
		return err
	}
	if !audit.ChecksRun {
		return skip(noText)
	}
	data, err := w.files.Read(paths.Record(id))
	if err != nil {
		return err
	}
	warnings := validate.IgnoredFindings(paths.Record(id), data, audit, func(check schemas.Check) schemas.Severity {
		if checks.CrossesSignificance(check) {
			return schemas.SeverityMajor
		}
		return checks.MeaningOf(check).Severity
	})
	found.Diagnostics, found.rules = append(found.Diagnostics, warnings...), append(found.rules, validate.Outcome(validate.FindingIgnored.ID, warnings))
	return nil
}
