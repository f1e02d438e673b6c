package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/model"
	"paperaudit/pipeline/model/llm"
	"paperaudit/schemas"
)

// Model is a language model whose responses are kept in one workspace. Only a stage that is given one goes on the network.
type Model struct{ client *llm.Client }

// Model checks the options, and sends nothing yet.
func (w *Workspace) Model(options llm.Config) (*Model, error) {
	if options.Key == "" {
		options.Key = os.Getenv(llm.KeyVariable(options.Vendor))
	}
	client, err := llm.New(options, w.files)
	return &Model{client}, err
}

// Usage is the total over all stages so far.
func (m *Model) Usage() llm.Usage { return m.client.Usage() }

// Prompt writes what an outside analyst needs for a paper that has been
// extracted: the guide, the schema, our checks' findings and the text.
func (w *Workspace) Prompt(ctx context.Context, id string, to io.Writer) error {
	paper, checks, err := w.checkedPaper(ctx, id)
	if err != nil {
		return err
	}
	prompt, err := model.Prompt(paper, checks)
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
	if !force && w.isProtected(id) {
		return problems, fmt.Errorf("%s holds a person's or a model's work; --force replaces it, and keeps it in json/_replaced/", w.files.Path(paths.Record(id)))
	}
	w.findings = nil
	if err := w.followCitations(); err != nil {
		return problems, err
	}
	if _, err = w.storeRecord(record, paper); err != nil {
		return problems, err
	}
	return problems, w.keepExcerpts(ctx, []string{id})
}

func (w *Workspace) checkedPaper(ctx context.Context, id string) (*schemas.Paper, []schemas.Check, error) {
	ids, err := w.Select(id)
	if err == nil {
		err = w.runChecks(ctx, ids)
	}
	if err != nil {
		return nil, nil, err
	}
	for _, problem := range append(w.readFailure(id), w.failures[id]...) {
		return nil, nil, fmt.Errorf("%s: %s. %s", w.files.Path(problem.File), problem.Message, problem.Remedy)
	}
	paper, err := w.readPaper(id)
	if paper == nil {
		return nil, nil, errors.Join(err, fmt.Errorf("the text of %s is not at hand; put the paper in the workspace", id))
	}
	checked, err := readJSON[schemas.CheckResults](w.files, paths.Checks(id))
	if err != nil {
		return nil, nil, err
	}
	return paper, checked.Checks, nil
}
