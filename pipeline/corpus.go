package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"paperaudit/internal/clock"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/evidence/general"
	"paperaudit/pipeline/evidence/identity"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/model"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/webcheck"
	"paperaudit/schemas"
)

// CorpusEvidence reads the current corpus build. It is nil if there is none, or [Workspace.Validate] would find it damaged.
//
// To fit a large corpus in memory, it has no support links and no export, and of a question that
// only one paper asks it has the wording, the counts and the answer but no tally, id or conclusion.
func (w *Workspace) CorpusEvidence() (*schemas.Bundle, error) {
	current := stored.CurrentBuild(w.files).Value
	if current == nil || len(w.CorpusProblems()) > 0 {
		return nil, nil
	}
	return stored.ReadBuild(w.files, current.BuildID)
}

// OverEvidence runs a stage that depends on its settings and the corpus evidence alone, unless neither has changed since it last ran.
func OverEvidence[T any](ctx context.Context, w *Workspace, stage CorpusStage[T]) (T, error) {
	return stage.run(ctx, w, w.files.Hash(paths.CurrentBuild), fmt.Sprint(w.CorpusProblems()))
}

// CorpusProblems are what is wrong with the current corpus build.
func (w *Workspace) CorpusProblems() []schemas.Diagnostic {
	if w.corpusFindings == nil {
		w.corpusFindings = new(stored.ValidateCorpus(w.files))
	}
	return *w.corpusFindings
}

// groupEvidence has the model, if there is one, word the conclusions that several papers bear on.
func (r *run) groupEvidence(ctx context.Context, by *llm.Client) error {
	if isDryRun(by) {
		return nil
	}
	return r.buildCorpus(ctx, by)
}

func (w *Workspace) buildCorpus(ctx context.Context, by *llm.Client) error {
	w.corpusFindings = nil
	if err := errors.Join(w.relatePapers(ctx), w.writeStatus(), w.NoteEvidence()); err != nil {
		return err
	}
	created, err := clock.Stamp()
	if err != nil {
		return err
	}
	// A retracted paper or a duplicate keeps its own bundle, but has no say in any consensus or pooled estimate.
	ids := slices.DeleteFunc(w.IDs(), func(id string) bool {
		return len(w.failures[id]) > 0 || w.IsDuplicate(id) || webcheck.IsRetracted(w.files, id)
	})
	_, err = runOnce(ctx, w, driver.Stage[written]{
		Name: "corpus",
		Inputs: func(string) []string {
			inputs := []string{created, strconv.FormatBool(w.options.KeepBuilds), fmt.Sprintf("%q", w.Settings().Synonyms), strconv.FormatBool(by != nil)}
			for _, id := range ids {
				inputs = append(append(inputs, id, w.kin.Trials[id]), w.hashes(paths.Of(id, paths.BundleFile), paths.Of(id, paths.FindingsFile), paths.Of(id, paths.MapFile))...)
			}
			return inputs
		},
		Run:   func(ctx context.Context, _ string) (written, error) { return w.writeBuild(ctx, by, ids, created) },
		Fresh: w.unchanged,
	})
	return err
}

func (w *Workspace) writeBuild(ctx context.Context, by *llm.Client, ids []string, created string) (written, error) {
	// The findings and the bundles are read in turn, so that they are never in memory together.
	current := schemas.CurrentBuild{BuildID: w.buildID(ids), Files: map[string]string{}}
	builder := general.NewBuilder()
	builder.Trials = w.kin.Trials
	for _, id := range ids {
		if bundle := stored.Open(w.files, id).Bundle(); bundle != nil {
			builder.AddBundle(bundle)
		}
	}
	saveConclusions, err := w.conclude(ctx, by, builder)
	if err != nil {
		return nil, err
	}
	bundleName, exportName := paths.OfBuild(current.BuildID, paths.BundleFile), paths.OfBuild(current.BuildID, paths.ExportFile)
	var failure error
	_, err = w.files.Stream(bundleName, func(bundle io.Writer) error {
		_, err := w.files.Stream(exportName, func(export io.Writer) error {
			failure = builder.Write(bundle, export, current.BuildID, created)
			return failure
		})
		return err
	})
	if err = cmp.Or(failure, err); err == nil {
		err = saveConclusions()
	}
	if err != nil {
		return nil, err
	}
	current.Files[paths.BundleFile], current.Files[paths.ExportFile] = w.files.Hash(bundleName), w.files.Hash(exportName)
	if current.KeptBuildIDs, err = w.pruneBuilds(current.BuildID); err != nil {
		return nil, err
	}
	files := written{paths.Conclusions: w.files.Hash(paths.Conclusions)}
	for name, hash := range current.Files {
		files[paths.OfBuild(current.BuildID, name)] = hash
	}
	files[paths.CurrentBuild], err = jsonfile.Write(w.files, paths.CurrentBuild, &current)
	return files, err
}

func (w *Workspace) buildID(ids []string) string {
	findings := map[string][]byte{}
	var experimentMaps [][]byte
	for _, id := range ids {
		if directory := stored.Open(w.files, id); directory.Bundle() != nil {
			own, experimentMap := directory.Identity()
			if maps.Copy(findings, own); experimentMap != nil {
				experimentMaps = append(experimentMaps, experimentMap)
			}
			if trial := w.kin.Trials[id]; trial != "" { // It changes the votes, and one id must never stand for two builds.
				experimentMaps = append(experimentMaps, []byte(strconv.Quote(id+" "+trial)))
			}
		}
	}
	var inOrder [][]byte
	for _, id := range slices.Sorted(maps.Keys(findings)) {
		inOrder = append(inOrder, findings[id])
	}
	return identity.Build(inOrder, experimentMaps, w.Settings().Synonyms)
}

// conclude has the builder give each group the wording that a model once gave to the same facts.
// With a model, it asks for those that are missing, and save keeps them.
func (w *Workspace) conclude(ctx context.Context, by *llm.Client, builder *general.Builder) (save func() error, err error) {
	kept, err := jsonfile.LoadIfThere[schemas.Conclusions](w.files, paths.Conclusions)
	if err != nil {
		return nil, err
	}
	if kept == nil || kept.Conclusions == nil {
		kept = &schemas.Conclusions{Conclusions: map[string]schemas.Conclusion{}}
	}
	builder.Conclude = func(g *schemas.GeneralEvidence) error {
		key := general.ConclusionKey(*g)
		if _, known := kept.Conclusions[key]; !known && by != nil && g.PaperCount > 1 {
			worded, err := model.Conclude(ctx, by, *g, func(text string) []string { return general.WordingProblems(*g, text) })
			if err != nil {
				return err
			}
			kept.Conclusions[key] = worded
		}
		general.Reword(g, kept.Conclusions[key])
		return nil
	}
	return func() (err error) {
		if by != nil {
			err = jsonfile.Keep(w.files, paths.Conclusions, kept)
		}
		return err
	}, nil
}

// pruneBuilds deletes the build that was current, unless it is to be kept, and returns the builds that stay.
// Those kept on an earlier request stay for good, as do other producers' builds, which were never ours.
func (w *Workspace) pruneBuilds(newID string) (kept []string, err error) {
	earlier := stored.CurrentBuild(w.files).Value
	if earlier == nil {
		return nil, nil
	}
	kept = earlier.KeptBuildIDs
	if w.options.KeepBuilds {
		kept = append(kept, earlier.BuildID)
	} else if earlier.BuildID != newID && !slices.Contains(kept, earlier.BuildID) {
		err = errors.Join(w.files.Remove(paths.OfBuild(earlier.BuildID, paths.BundleFile)), w.files.Remove(paths.OfBuild(earlier.BuildID, paths.ExportFile)))
	}
	slices.Sort(kept)
	return slices.DeleteFunc(slices.Compact(kept), func(id string) bool {
		return id == newID && !slices.Contains(earlier.KeptBuildIDs, id) || !w.files.Exists(paths.OfBuild(id, paths.BundleFile))
	}), err
}

// writeStatus gives each paper that the stages have tried one line, in the order of the ids.
func (w *Workspace) writeStatus() error {
	var statuses []schemas.ProcessingStatus
	for _, id := range w.IDs() {
		status := schemas.ProcessingStatus{PaperID: id, Status: "done"}
		if problems := slices.Concat(w.ReadFailure(id), w.failures[id]); len(problems) > 0 {
			status.Status, status.Error, status.ErrorDescription = "failed", "processing_failed", problems[0].Message
		} else if !w.files.Exists(paths.Of(id, paths.ManifestFile)) {
			continue
		}
		statuses = append(statuses, status)
	}
	return stored.WriteStatus(w.files, statuses)
}
