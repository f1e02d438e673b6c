package stored

import (
	"context"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/evidence"
	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

// Rehearse puts to the paid steps the questions that [Directory.Update] would, and stores nothing.
// A dry run gets no answers, so each step works from the stand-in's judgement of the one before.
func (d *Directory) Rehearse(ctx context.Context, source *schemas.Paper, paid, standIn evidence.Steps) error {
	if source == nil || d.isForeign(paths.FindingsFile) {
		return nil
	}
	paper, input, trimmed := paper.Read(source), evidence.ClassifierInput(source), evidence.Trim(source)
	if _, err := paid.Classifier.Classify(ctx, paper, input); err != nil {
		return err
	}
	class, err := standIn.Classifier.Classify(ctx, paper, input)
	if err != nil || evidence.Skip(d.id, class) != nil {
		return err
	}
	if _, err := paid.Mapper.MapScopes(ctx, paper, class, trimmed); err != nil {
		return err
	}
	scopes, err := standIn.Mapper.MapScopes(ctx, paper, class, trimmed)
	if err == nil {
		_, err = paid.Extractor.Extract(ctx, paper, evidence.Packets(evidence.NewMap(d.id, scopes, trimmed), trimmed))
	}
	return err
}
