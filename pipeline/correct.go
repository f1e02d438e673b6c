package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"paperaudit/internal/clock"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/corrections"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

// Audit returns everything known about one paper, with its corrections applied.
func (w *Workspace) Audit(ctx context.Context, id string) (*schemas.Audit, error) {
	if _, err := w.Select(id); err != nil {
		return nil, err
	}
	if err := w.validatePapers(ctx); err != nil {
		return nil, err
	}
	if failures := w.failures[id]; len(failures) > 0 {
		return nil, errors.New(failures[0].Message)
	}
	return w.readAudit(id)
}

// Correct adds a correction to a paper's file. The item is the id that a claim, an issue or a check has today, a dimension
// of the rubric, or empty for the whole paper; it becomes the correction's target. An empty date means today.
func (w *Workspace) Correct(ctx context.Context, id, item string, correction schemas.Correction) error {
	audit, err := w.auditToCorrect(ctx, id)
	if err != nil {
		return err
	}
	// The authors may still reply to something that has been dismissed.
	record := *audit.Record
	record.Issues = slices.Concat(record.Issues, audit.Dismissed.Issues)
	record.VerificationChecks = slices.Concat(record.VerificationChecks, audit.Dismissed.Checks)
	if correction.Target, err = corrections.Describe(&record, item); err != nil {
		return err
	}
	// A name such as download.pdf may come to hold another paper, which must not inherit a verdict or a reply.
	if !corrections.IsItem(correction.Target) {
		correction.Target.Text = record.Bibliographic.Title
	}
	return w.addCorrections(id, correction)
}

// CorrectAnswer adds corrections of a paper's answer to a question of the settings. That of a number has its field for its target's text.
func (w *Workspace) CorrectAnswer(ctx context.Context, id, name string, list []schemas.Correction) error {
	question, err := w.Question(name)
	if err != nil {
		return err
	}
	if _, err := w.auditToCorrect(ctx, id); err != nil {
		return err
	}
	// The target is the answer as it is read, before any correction.
	words, err := w.ReadWording(id)
	if err != nil {
		return err
	}
	answers := w.answersOf(id, words)
	answer := answers[slices.IndexFunc(answers, func(a schemas.PaperAnswer) bool { return a.Question.ID == question.ID })]
	if answer.Barred {
		return fmt.Errorf("%s answers no question, since %s", id, answer.Why)
	}
	lists.Edit(&list, func(c *schemas.Correction) { c.Target = corrections.AnswerTarget(answer, c.Target.Text) })
	return w.addCorrections(id, list...)
}

func (w *Workspace) auditToCorrect(ctx context.Context, id string) (*schemas.Audit, error) {
	audit, err := w.Audit(ctx, id)
	if err != nil || audit.Record != nil {
		return audit, err
	}
	if _, err := w.SoundCorrections(id); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%s has no audit to correct; `paperaudit build` writes one, and `paperaudit validate` says what is in the way", id)
}

// addCorrections adds none if one has a fault.
func (w *Workspace) addCorrections(id string, list ...schemas.Correction) error {
	now, err := clock.Now()
	if err != nil {
		return err
	}
	for i := range list {
		list[i].Date = cmp.Or(list[i].Date, now.Format(time.DateOnly))
		if faults := append(corrections.Faults(list[i]), corrections.DateFaults(list[i].Date, now, time.Now())...); len(faults) > 0 {
			return fmt.Errorf("%s. %s", faults[0].Message, faults[0].Remedy)
		}
	}
	w.findings = nil
	for _, correction := range list {
		if err := w.AddCorrection(id, correction); err != nil {
			return err
		}
	}
	return nil
}

// validateCorrections adds to what the other rules found. Only the merged audit can tell whether a target is still there.
func (w *Workspace) validateCorrections(id string, found *findings) error {
	file := corrections.Load(w.files, w.Registry[id])
	if file.Foreign {
		warning := []schemas.Diagnostic{validate.About(corrections.Unmatched, paths.Corrections(id), corrections.ForeignMessage, corrections.ForeignRemedy)}
		found.Diagnostics = append(found.Diagnostics, warning...)
		found.rules = append(found.rules, validate.Outcome(corrections.Invalid.ID, nil), validate.Outcome(corrections.Unmatched.ID, warning))
		return nil
	}
	if len(file.List)+len(file.Problems) == 0 {
		const reason = "there are no corrections"
		found.rules = append(found.rules, validate.NotRun(corrections.Invalid.ID, reason), validate.NotRun(corrections.Unmatched.ID, reason))
		return nil
	}
	found.Diagnostics, found.rules = append(found.Diagnostics, file.Problems...), append(found.rules, validate.Outcome(corrections.Invalid.ID, file.Problems))
	if len(file.Problems) > 0 && found.State == schemas.StateAudited {
		found.State = schemas.StateInvalid
	}
	if found.State != schemas.StateAudited {
		found.rules = append(found.rules, validate.NotRun(corrections.Unmatched.ID, "there is no sound audit to match them with"))
		return nil
	}
	audit, err := w.mergeAudit(id, *found)
	if err != nil {
		return err
	}
	warnings := file.Warnings(id, audit.Corrections)
	found.Diagnostics, found.rules = append(found.Diagnostics, warnings...), append(found.rules, validate.Outcome(corrections.Unmatched.ID, warnings))
	return nil
}

// Remove withdraws a paper, and takes it out of the corpus evidence at once.
func (w *Workspace) Remove(ctx context.Context, id string) (workspace.Removal, error) {
	w.findings = nil
	removal, err := w.Withdraw(ctx, id)
	if err == nil && w.files.Exists(paths.CurrentBuild) {
		err = w.buildCorpus(ctx, nil)
	}
	return removal, err
}
