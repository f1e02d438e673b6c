package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/analyst"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/evidence"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/model"
	"paperaudit/pipeline/model/ground"
	"paperaudit/schemas"
)

// AnalyseOptions say which records are written.
type AnalyseOptions struct {
	// IDs are the papers to analyse; none means all.
	IDs []string
	// Force replaces protected records too. Each is kept in json/_replaced/.
	Force bool
	// Model, if set, writes the records instead of the built-in analyst.
	Model *Model
}

// analysis is the analyse stage's result.
type analysis struct {
	Files     written
	Protected bool
	// Builtin is set when the record is one that the built-in analyst has just written.
	Builtin bool
}

// Analyse runs the checks and an analyst on papers that have been
// extracted. A record is protected from being replaced unless the built-in
// analyst wrote it and nobody has edited it since.
func (w *Workspace) Analyse(ctx context.Context, options AnalyseOptions) (Outcome, error) {
	ids, err := w.Select(options.IDs...)
	if err != nil {
		return Outcome{}, err
	}
	w.findings = nil
	if err := errors.Join(w.followCitations(), w.runChecks(ctx, ids)); err != nil {
		return Outcome{}, err
	}
	ids = slices.DeleteFunc(ids, func(id string) bool { return len(w.failures[id]) > 0 || !w.files.Exists(paths.Processed(id)) })
	var mutex sync.Mutex
	var outcome Outcome
	var by analyst.Analyst = analyst.Builtin{Version: Version}
	if options.Model != nil {
		by = model.Analyst{Client: options.Model.client, Report: func(id string, dropped []string) {
			mutex.Lock()
			defer mutex.Unlock()
			for _, note := range dropped {
				outcome.Notes = append(outcome.Notes, id+": "+note)
			}
		}}
	}
	results, err := runStage(ctx, w, driver.Stage[analysis]{
		Name: "analyse", Portable: options.Model == nil && !options.Force,
		Inputs: func(id string) []string {
			return w.hashes(paths.Processed(id), paths.Checks(id), paths.Of(id, paths.FindingsFile))
		},
		Run: func(ctx context.Context, id string) (analysis, error) { return w.analyse(ctx, by, id, options) },
		Fresh: func(a analysis) bool {
			return (a.Builtin && options.Model == nil || a.Protected && !options.Force) && w.unchanged(a.Files)
		},
	}, ids)
	if err == nil && (options.Model == nil || !options.Model.client.DryRun()) {
		err = w.keepExcerpts(ctx, ids)
	}
	slices.Sort(outcome.Notes)
	for _, result := range results {
		if result.Value.Protected {
			outcome.Protected = append(outcome.Protected, result.ID)
		} else {
			outcome.Done = append(outcome.Done, result.ID)
		}
	}
	outcome.Diagnostics = w.stageFailures()
	return outcome, err
}

func (w *Workspace) analyse(ctx context.Context, by analyst.Analyst, id string, options AnalyseOptions) (analysis, error) {
	if hash := w.files.Hash(paths.Record(id)); !options.Force && w.isProtected(id) {
		return analysis{Files: written{paths.Record(id): hash}, Protected: true}, nil
	}
	paper, err := w.readPaper(id)
	if err != nil {
		return analysis{}, err
	}
	checked, err := readJSON[schemas.CheckResults](w.files, paths.Checks(id))
	if err != nil {
		return analysis{}, err
	}
	record, err := by.Analyse(ctx, paper, checked.Checks)
	if err != nil || options.Model != nil && options.Model.client.DryRun() {
		return analysis{}, err
	}
	hash, err := w.storeRecord(record, paper)
	return analysis{Files: written{paths.Record(id): hash}, Builtin: options.Model == nil}, err
}

// storeRecord adds what only code can, and returns the hash of the file. A protected record that it replaces is kept.
func (c *contents) storeRecord(record *schemas.Record, paper *schemas.Paper) (hash string, err error) {
	id := paper.PaperID
	ground.ReportPlantedText(record, paper)
	if found := stored.Open(c.files, id).Load(paper); found.Current {
		evidence.Link(record, found.Findings)
	}
	record.Provenance.SourceSHA256, record.Provenance.TextSHA256 = paper.Source.SHA256, textHash(paper)
	record.Provenance.Rubric = cmp.Or(record.Provenance.Rubric, schemas.RubricVersion)
	if record.Provenance.Analyst.Kind == schemas.AnalystBuiltin {
		if record.Provenance.Seal, err = sealOf(*record); err != nil {
			return "", err
		}
	}
	data, err := schemas.Encode(record)
	if err != nil {
		return "", err
	}
	// Asking only now also saves an edit made while the analyst was at work.
	if c.isProtected(id) && c.files.Hash(paths.Record(id)) != folder.Sum(data) {
		if err := c.keepCopy(paths.Record(id), func(hash string) string { return paths.KeptRecord(id, hash) }); err != nil {
			return "", err
		}
	}
	write := c.files.Keep
	if record.Provenance.Analyst.Kind == schemas.AnalystBuiltin {
		write = c.files.Write
	}
	_, err = write(paths.Record(id), data)
	return folder.Sum(data), err
}

// keepCopy saves a file that is about to be replaced, under a name made from its hash.
func (c *contents) keepCopy(name string, copyName func(hash string) string) error {
	data, err := c.files.Read(name)
	if err == nil {
		err = c.files.KeepCopy(c.files.Path(name), copyName(folder.Sum(data)), data)
	}
	return err
}

// isProtected reports whether there is a record that holds anyone's work but the built-in analyst's.
func (c *contents) isProtected(id string) bool {
	data, err := c.files.Read(paths.Record(id))
	if err != nil {
		return c.files.Exists(paths.Record(id))
	}
	return !isSealed(data)
}

// sealPointer is where a record holds its seal, which cannot cover itself.
var sealPointer = []string{"provenance", "seal"}

func sealOf(record schemas.Record) (string, error) {
	data, err := schemas.Encode(&record)
	if err != nil {
		return "", err
	}
	content, _, err := jsonfile.Canonical(data, sealPointer...)
	return folder.Sum(content), err
}

// isSealed looks at the file's content and not its bytes, since a formatter or
// a change of line endings is no edit; and not at the Go type, since an added field is one.
func isSealed(data []byte) bool {
	content, seal, err := jsonfile.Canonical(data, sealPointer...)
	return err == nil && seal == folder.Sum(content)
}
