package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/model"
	"paperaudit/pipeline/webcheck"
	"paperaudit/schemas"
)

// Prompt writes what an outside analyst needs for a paper that has been
// extracted: the guide, the schema, the study, our checks' findings, the criteria and the text.
func (w *Workspace) Prompt(ctx context.Context, id string, to io.Writer) error {
	paper, checks, err := w.checkedPaper(ctx, id)
	if err != nil {
		return err
	}
	prompt, err := model.Prompt(ctx, paper, checks)
	if err == nil {
		_, err = io.WriteString(to, prompt)
	}
	return err
}

// Import validates an outside analyst's answer, which came in the named file, and stores
// it unless a diagnostic is an error. Force replaces a protected record, which is kept.
func (w *Workspace) Import(ctx context.Context, id, name string, answer []byte, force bool) ([]schemas.Diagnostic, error) {
	paper, checks, err := w.checkedPaper(ctx, id)
	if err != nil {
		return nil, err
	}
	record, problems, err := model.Import(name, answer, paper, checks)
	if err != nil || record == nil {
		return problems, err
	}
	if !force && w.IsProtected(id) {
		return problems, fmt.Errorf("%s holds a person's or a model's work; --force replaces it, and keeps it in json/_replaced/", w.files.Path(paths.Record(id)))
	}
	w.findings = nil
	if err := w.followCitations(); err != nil {
		return problems, err
	}
	if _, err = w.StoreRecord(record, paper); err != nil {
		return problems, err
	}
	if err := w.keepExcerpts(ctx, []string{id}); err != nil {
		return problems, err
	}
	stored, err := w.validate(ctx, id)
	for _, warning := range stored.Diagnostics {
		if warning.Rule == validate.FindingIgnored.ID {
			problems = append(problems, warning)
		}
	}
	return problems, err
}

func (w *Workspace) checkedPaper(ctx context.Context, id string) (*schemas.Paper, []schemas.Check, error) {
	ids, err := w.Select(id)
	if err == nil {
		err = w.runChecks(ctx, ids)
	}
	if err != nil {
		return nil, nil, err
	}
	for _, problem := range append(w.ReadFailure(id), w.failures[id]...) {
		return nil, nil, fmt.Errorf("%s: %s. %s", w.files.Path(problem.File), problem.Message, problem.Remedy)
	}
	paper, err := w.ReadPaper(id)
	if paper == nil {
		return nil, nil, errors.Join(err, fmt.Errorf("the text of %s is not at hand; put the paper in the workspace", id))
	}
	checked, err := jsonfile.Load[schemas.CheckResults](w.files, paths.Checks(id))
	if err != nil {
		return nil, nil, err
	}
	return paper, checks.Internal(checked.Checks), nil
}

// Prompts has the instructions that a model is given, by the name of the step.
func Prompts() map[string]string {
	prompts := model.Prompts()
	maps.Copy(prompts, webcheck.Prompts())
	return prompts
}
