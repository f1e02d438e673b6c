package pipeline

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"paperaudit/pipeline/internal/driver"
	"paperaudit/pipeline/internal/evidence/general"
	"paperaudit/pipeline/internal/evidence/identity"
	"paperaudit/pipeline/internal/evidence/stored"
	"paperaudit/pipeline/internal/model"
	"paperaudit/pipeline/internal/paths"
	"paperaudit/pipeline/internal/webcheck"
	"paperaudit/schemas"
)

// CorpusEvidence reads the current corpus build. It is nil if there is none, or [Workspace.Validate] would find it damaged.
func (w *Workspace) CorpusEvidence() (*schemas.Bundle, error) {
	current := stored.CurrentBuild(w.files).Value
	if current == nil || len(stored.ValidateCorpus(w.files)) > 0 {
		return nil, nil
	}
	return readJSON[schemas.Bundle](w.files, paths.OfBuild(current.BuildID, paths.BundleFile))
}

func (w *Workspace) buildCorpus(ctx context.Context, by *Model) error {
	if err := errors.Join(w.writeStatus(), w.noteEvidence()); err != nil {
		return err
	}
	created, err := createdAt()
	if err != nil {
		return err
	}
	// A retracted paper keeps its own bundle, but has no say in any consensus or pooled estimate.
	ids := slices.DeleteFunc(w.ids(), func(id string) bool { return len(w.failures[id]) > 0 || webcheck.IsRetracted(w.files, id) })
	_, err = runOnce(ctx, w, driver.Stage[written]{
		Name: "corpus",
		Inputs: func(string) []string {
			inputs := []string{created, strconv.FormatBool(w.options.KeepBuilds), fmt.Sprintf("%q", w.settings.Synonyms), strconv.FormatBool(by != nil)}
			for _, id := range ids {
				inputs = append(append(inputs, id), w.hashes(paths.Of(id, paths.BundleFile), paths.Of(id, paths.FindingsFile), paths.Of(id, paths.MapFile))...)
			}
			return inputs
		},
		Run:   func(ctx context.Context, _ string) (written, error) { return w.writeBuild(ctx, by, ids, created) },
		Fresh: w.unchanged,
	})
	return err
}

func (w *Workspace) writeBuild(ctx context.Context, by *Model, ids []string, created string) (written, error) {
	builder, findings := general.NewBuilder(), map[string][]byte{}
	var experimentMaps [][]byte
	for _, id := range ids {
		directory := stored.Open(w.files, id)
		if bundle := directory.Bundle(); bundle != nil {
			builder.AddBundle(bundle)
			own, experimentMap := directory.Identity()
			if maps.Copy(findings, own); experimentMap != nil {
				experimentMaps = append(experimentMaps, experimentMap)
			}
		}
	}
	var inOrder [][]byte
	for _, id := range slices.Sorted(maps.Keys(findings)) {
		inOrder = append(inOrder, findings[id])
	}
	current := schemas.CurrentBuild{
		SchemaVersion: schemas.DerivedVersion, BuildID: identity.Build(inOrder, experimentMaps, w.settings.Synonyms), Files: map[string]string{},
	}
	bundle, err := w.concludedBundle(ctx, by, builder, current.BuildID, created)
	if err != nil {
		return nil, err
	}
	if current.Files[paths.BundleFile], err = writeJSON(w.files, paths.OfBuild(current.BuildID, paths.BundleFile), bundle); err != nil {
		return nil, err
	}
	if current.Files[paths.ExportFile], err = writeJSON(w.files, paths.OfBuild(current.BuildID, paths.ExportFile), &bundle.RAGExport); err != nil {
		return nil, err
	}
	if current.KeptBuildIDs, err = w.pruneBuilds(current.BuildID); err != nil {
		return nil, err
	}
	files := written{paths.Conclusions: w.files.Hash(paths.Conclusions)}
	for name, hash := range current.Files {
		files[paths.OfBuild(current.BuildID, name)] = hash
	}
	files[paths.CurrentBuild], err = writeJSON(w.files, paths.CurrentBuild, &current)
	return files, err
}

// concludedBundle gives each group the wording that a model once gave to the same facts. With a model, it asks for those that are missing.
func (w *Workspace) concludedBundle(ctx context.Context, by *Model, builder *general.Builder, buildID, created string) (*schemas.Bundle, error) {
	kept, err := readOptionalJSON[schemas.Conclusions](w.files, paths.Conclusions)
	if err != nil {
		return nil, err
	}
	if kept == nil || kept.Conclusions == nil {
		kept = &schemas.Conclusions{SchemaVersion: schemas.DerivedVersion, Conclusions: map[string]schemas.Conclusion{}}
	}
	builder.Conclude = func(g *schemas.GeneralEvidence) error {
		key := general.ConclusionKey(*g)
		if _, known := kept.Conclusions[key]; !known && by != nil && g.PaperCount > 1 {
			worded, err := model.Conclude(ctx, by.client, *g, func(text string) []string { return general.WordingProblems(*g, text) })
			if err != nil {
				return err
			}
			kept.Conclusions[key] = worded
		}
		general.Reword(g, kept.Conclusions[key])
		return nil
	}
	bundle, err := builder.Bundle(buildID, created)
	if err == nil && by != nil {
		_, err = writeJSON(w.files, paths.Conclusions, kept)
	}
	return bundle, err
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
	var lines bytes.Buffer
	for _, id := range w.ids() {
		status := schemas.ProcessingStatus{PaperID: id, Status: "done"}
		if problems := slices.Concat(w.readFailure(id), w.failures[id]); len(problems) > 0 {
			status.Status, status.Error, status.ErrorDescription = "failed", "processing_failed", problems[0].Message
		} else if !w.files.Exists(paths.Of(id, paths.ManifestFile)) {
			continue
		}
		indented, err := schemas.Encode(&status)
		if err = errors.Join(err, json.Compact(&lines, indented)); err != nil {
			return err
		}
		lines.WriteByte('\n')
	}
	_, err := w.files.Write(paths.Status, lines.Bytes())
	return err
}
