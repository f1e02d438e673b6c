package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"paperaudit/internal/clock"
	"paperaudit/internal/paths"
	"paperaudit/internal/suggest"
	"paperaudit/pipeline/audit/corrections"
	"paperaudit/pipeline/audit/validate"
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
	audit, err := w.Audit(ctx, id)
	if err != nil {
		return err
	}
	list, err := w.soundCorrections(id)
	if err != nil {
		return err
	}
	if audit.Record == nil {
		return fmt.Errorf("%s has no audit to correct; `paperaudit build` writes one, and `paperaudit validate` says what is in the way", id)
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
	now, err := clock.Now()
	if err != nil {
		return err
	}
	correction.Date = cmp.Or(correction.Date, now.Format(time.DateOnly))
	if faults := append(corrections.Faults(correction), corrections.DateFaults(correction.Date, now, time.Now())...); len(faults) > 0 {
		return fmt.Errorf("%s. %s", faults[0].Message, faults[0].Remedy)
	}
	if len(list) > 0 && list[len(list)-1] == correction {
		return nil
	}
	return w.saveCorrections(id, append(list, correction))
}

// DeleteCorrection takes a correction out of a paper's file, by its place there counted from 1, and returns it.
func (w *Workspace) DeleteCorrection(id string, number int) (schemas.Correction, error) {
	if err := w.mustKnow(id); err != nil {
		return schemas.Correction{}, err
	}
	list, err := w.soundCorrections(id)
	if err != nil {
		return schemas.Correction{}, err
	}
	if number < 1 || number > len(list) {
		return schemas.Correction{}, fmt.Errorf("%s has no correction %d; `paperaudit correct %[1]s --list` numbers them", id, number)
	}
	deleted := list[number-1]
	return deleted, w.saveCorrections(id, slices.Delete(list, number-1, number))
}

// soundCorrections refuses a file with errors, since writing it again would lose what could not be read.
func (w *Workspace) soundCorrections(id string) ([]schemas.Correction, error) {
	file := corrections.Load(w.files, w.registry[id])
	if len(file.Problems) > 0 {
		problem := file.Problems[0]
		return nil, fmt.Errorf("%s:%d:%d: %s. %s", w.files.Path(problem.File), problem.Line, problem.Column, problem.Message, problem.Remedy)
	}
	if file.Foreign {
		return nil, fmt.Errorf("%s: %s. %s", w.files.Path(paths.Corrections(id)), foreignCorrections, foreignRemedy)
	}
	return file.List, nil
}

func (w *Workspace) saveCorrections(id string, list []schemas.Correction) error {
	if w.findings = nil; len(list) == 0 {
		return w.files.Remove(paths.Corrections(id))
	}
	return w.keepCorrections(id, list)
}

func (c *contents) keepCorrections(id string, list []schemas.Correction) error {
	file := schemas.Corrections{PaperID: id, Paper: new(c.headerOf(id)), SourceSHA256: c.registry[id].SHA256, Corrections: list}
	if c.registry[id].HeaderOf != "" {
		file.SourceSHA256 = c.registry[id].HeaderOf
	}
	return keepJSON(c.files, paths.Corrections(id), &file)
}

// copyCorrections keeps a second file of a paper from repeating what has been dismissed in the first.
func (c *contents) copyCorrections(from, to string) error {
	list := corrections.Load(c.files, c.registry[from]).List
	if len(list) == 0 || c.files.Exists(paths.Corrections(to)) {
		return nil
	}
	return c.keepCorrections(to, list)
}

const (
	foreignCorrections = "these corrections were made for another paper, so they change nothing"
	foreignRemedy      = "Move the file away. If it is this paper after all, delete the file's \"paper\" and each target's old title."
)

// validateCorrections adds to what the other rules found. Only the merged audit can tell whether a target is still there.
func (w *Workspace) validateCorrections(id string, found *findings) error {
	file := corrections.Load(w.files, w.registry[id])
	if file.Foreign {
		warning := []schemas.Diagnostic{validate.About(corrections.Unmatched, paths.Corrections(id), foreignCorrections, foreignRemedy)}
		found.Diagnostics = append(found.Diagnostics, warning...)
		found.Rules = append(found.Rules, validate.Outcome(corrections.Invalid.ID, nil), validate.Outcome(corrections.Unmatched.ID, warning))
		return nil
	}
	if len(file.List)+len(file.Problems) == 0 {
		const reason = "there are no corrections"
		found.Rules = append(found.Rules, validate.NotRun(corrections.Invalid.ID, reason), validate.NotRun(corrections.Unmatched.ID, reason))
		return nil
	}
	found.Diagnostics, found.Rules = append(found.Diagnostics, file.Problems...), append(found.Rules, validate.Outcome(corrections.Invalid.ID, file.Problems))
	if len(file.Problems) > 0 && found.State == schemas.StateAudited {
		found.State = schemas.StateInvalid
	}
	if found.State != schemas.StateAudited {
		found.Rules = append(found.Rules, validate.NotRun(corrections.Unmatched.ID, "there is no sound audit to match them with"))
		return nil
	}
	audit, err := w.mergeAudit(id, *found)
	if err != nil {
		return err
	}
	warnings := file.Warnings(id, audit.Corrections)
	found.Diagnostics, found.Rules = append(found.Diagnostics, warnings...), append(found.Rules, validate.Outcome(corrections.Unmatched.ID, warnings))
	return nil
}

// strayCorrections reports the files whose paper is not in the workspace.
func (c *contents) strayCorrections() (problems []schemas.Diagnostic) {
	names, err := c.files.List(paths.AllCorrections)
	if err != nil {
		return []schemas.Diagnostic{validate.About(corrections.Invalid, paths.AllCorrections, c.files.Describe(err), "Make it a folder that can be read.")}
	}
	for _, name := range names {
		id := strings.TrimSuffix(path.Base(name), ".json")
		if _, known := c.registry[id]; (!known || name != paths.Corrections(id)) && strings.EqualFold(path.Ext(name), ".json") {
			problems = append(problems, validate.About(corrections.Unmatched, name, "these corrections belong to no paper of the workspace, so they change nothing",
				strings.TrimSpace("Name the file after the paper's id. "+suggest.Remedy(id, c.ids(), ""))))
		}
	}
	return problems
}
