package site

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/render"
	"paperaudit/render/corpus"
	"paperaudit/render/evidence"
	"paperaudit/render/view"
)

// rowsFolder holds each paper's rows between builds.
const rowsFolder = paths.Cache + "/rows"

func rowsFile(id string) string { return rowsFolder + "/" + id }

// buildCorpus writes the files that belong to no single paper.
func (b *builder) buildCorpus(ctx context.Context, corpus corpus.Input) error {
	changes, err := json.Marshal(b.options.Changes)
	if err != nil {
		return err
	}
	if corpus.Evidence, err = b.buildEvidence(ctx, corpus.Papers); err != nil {
		return err
	}
	hashes, err := pipeline.OverAllAudits(ctx, b.workspace, pipeline.CorpusStage[map[string]string]{
		Name: "site", Settings: fmt.Sprintf("%q %#v %#v %s %d", b.options.Sources, b.workspace.Settings(), corpus.Shelves, changes, corpus.Report),
		Run: func(context.Context) (map[string]string, error) {
			files := b.output.newBatch()
			return files.hashes, errors.Join(b.writeCorpus(files, corpus), b.removeStaleRows(corpus.Papers))
		},
		Fresh: b.output.holds,
	})
	b.output.keep(hashes)
	return err
}

func (b *builder) writeCorpus(files batch, corpus corpus.Input) error {
	rows, err := b.workspace.Folder().Sub(rowsFolder) // It spares each of many reads the walk there.
	if err != nil {
		return err
	}
	corpus.Rows = func(id string, to *bytes.Buffer) error {
		file, err := rows.Reader(id)
		if err != nil {
			return err
		}
		_, err = to.ReadFrom(file)
		return errors.Join(err, file.Close())
	}
	return errors.Join(render.Corpus(b.site.To(files), corpus), rows.Close())
}

// builtEvidence is what is kept of the evidence pages between builds.
type builtEvidence struct {
	Summary view.EvidenceSummary
	Files   map[string]string
}

func (b *builder) buildEvidence(ctx context.Context, papers []view.Summary) (view.EvidenceSummary, error) {
	built, err := pipeline.OverEvidence(ctx, b.workspace, pipeline.CorpusStage[builtEvidence]{
		Name: "questions", Settings: b.frameSettings() + evidence.Inputs(b.site, papers),
		Run: func(context.Context) (builtEvidence, error) {
			bundle, err := b.workspace.CorpusEvidence()
			if err != nil {
				return builtEvidence{}, err
			}
			files := b.output.newBatch()
			summary, err := evidence.Write(b.site.To(files), papers, bundle)
			return builtEvidence{summary, files.hashes}, err
		},
		Fresh: func(built builtEvidence) bool { return b.output.holds(built.Files) },
	})
	b.output.keep(built.Files)
	return built.Summary, err
}

func (b *builder) removeStaleRows(papers []view.Summary) error {
	current := map[string]bool{}
	for _, paper := range papers {
		current[rowsFile(paper.ID)] = true
	}
	names, err := b.workspace.Folder().List(rowsFolder)
	for _, name := range names {
		if !current[name] {
			err = errors.Join(err, b.workspace.Folder().Remove(name))
		}
	}
	return err
}
