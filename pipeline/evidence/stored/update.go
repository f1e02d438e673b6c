package stored

import (
	"context"
	"errors"
	"maps"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lang/abbreviation"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/evidence"
	"paperaudit/pipeline/evidence/general"
	"paperaudit/pipeline/evidence/identity"
	"paperaudit/pipeline/evidence/upgrade"
	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

// Settings are what the evidence of a paper depends on, besides the paper.
type Settings struct {
	Steps     evidence.Steps
	Synonyms  map[string][]string
	CreatedAt string
}

// update is one run of the stages on a directory. It gathers the new files, and writes them at the end.
type update struct {
	*Directory
	// pending has the files to write, by name, unless kept says to leave the judgement that is there.
	pending map[string][]byte
	kept    map[string]bool
	// paid judgements are left out of the manifest, and so count as someone's work from then on.
	paid bool
	err  error
}

func put[T any](u *update, name string, value *T) {
	data, err := schemas.Encode(value)
	u.pending[name], u.err = data, errors.Join(u.err, err)
}

// decide runs a step and reports whether its judgement stands. Someone else's is kept instead,
// unless it is the same, as it is after a run that was cut short before its manifest.
func decide[T any](u *update, name string, step func() (T, error)) (value T, stands bool) {
	if u.err != nil || u.paid && u.kept[name] {
		return value, false
	}
	if value, u.err = step(); u.err != nil {
		return value, false
	}
	if put(u, name, &value); u.kept[name] {
		theirs, _ := u.files.Read(u.path(name))
		u.kept[name] = contentHash(theirs) != contentHash(u.pending[name])
	}
	return value, !u.kept[name]
}

// Update brings the directory in line with the paper, which is nil if only findings are at hand. It returns the result as stored.
func (d *Directory) Update(ctx context.Context, source *schemas.Paper, settings Settings) (*Loaded, error) {
	u := &update{Directory: d, pending: map[string][]byte{}, kept: map[string]bool{}, paid: settings.Steps.Paid}
	if source == nil {
		for _, name := range judgements {
			u.kept[name] = d.files.Exists(d.path(name))
		}
		// What the manifest says of the absent text stays, so that a build in a clone changes no committed file.
		for _, name := range []string{paths.ProcessedFile, paths.ClassifierInputFile, paths.TrimmedFile, paths.PacketsFile} {
			u.kept[name] = d.excerpts != nil && d.manifest.Files[name] != "" && !d.files.Exists(d.path(name))
		}
	} else if err := u.judge(ctx, paper.Read(source), settings.Steps); err != nil {
		return nil, err
	}
	if err := u.write(judgements); err != nil {
		return nil, err
	}
	loaded := d.Load(source)
	if d.files.Exists(d.path(paths.FindingsFile)) {
		var abbreviations map[string]string
		if source != nil {
			abbreviations = abbreviation.Find(source)
		} else if d.excerpts != nil {
			abbreviations = d.excerpts.Abbreviations
		}
		builder := general.NewBuilder()
		builder.AddPaper(general.Paper{
			ID: d.id, Findings: loaded.Findings, Scopes: loaded.Scopes(), Names: general.NewNames(abbreviations, settings.Synonyms), AssumedRole: loaded.AssumedRole,
		})
		bundle, err := builder.Bundle("", settings.CreatedAt)
		if err != nil {
			return nil, err
		}
		put(u, paths.BundleFile, bundle)
		put(u, paths.ExportFile, &bundle.RAGExport)
	}
	return loaded, u.write([]string{paths.ClassifierInputFile, paths.SkippedFile, paths.TrimmedFile, paths.PacketsFile, paths.BundleFile, paths.ExportFile})
}

// judge runs the three steps. Each works from the judgement that stands before it, whoever made that.
func (u *update) judge(ctx context.Context, paper *paper.Study, steps evidence.Steps) error {
	for _, name := range judgements {
		u.kept[name] = u.isForeign(name) // Until its step shows otherwise.
	}
	input, trimmed := evidence.ClassifierInput(paper.Source), evidence.Trim(paper.Source)
	put(u, paths.ClassifierInputFile, &input)
	// A paid map or classification would be of no use to findings that are there already.
	if u.paid && u.kept[paths.FindingsFile] {
		u.kept[paths.ClassificationFile], u.kept[paths.MapFile] = true, true
	}
	class, stands := decide(u, paths.ClassificationFile, func() (schemas.Classification, error) { return steps.Classifier.Classify(ctx, paper, input) })
	if !stands {
		file := read[schemas.Classification](u.Directory, paths.ClassificationFile, schemas.ClassificationSchema, upgrade.Classification)
		if theirs := file.Valid(); theirs != nil {
			class = *theirs
		}
	}
	if skipped := evidence.Skip(u.id, class); skipped != nil && !u.kept[paths.FindingsFile] {
		if skipped.PaperType != "" { // Otherwise the classification has errors, which validation reports.
			put(u, paths.SkippedFile, skipped)
		}
		return u.err
	}
	put(u, paths.TrimmedFile, &trimmed)

	m, stands := decide(u, paths.MapFile, func() (schemas.ExperimentMap, error) {
		return u.chooseMap(paper.Source, func() (schemas.ExperimentMap, error) {
			scopes, err := steps.Mapper.MapScopes(ctx, paper, class, trimmed)
			return evidence.NewMap(u.id, scopes, trimmed), err
		})
	})
	if !stands {
		m = u.storedMap()
	}
	packets := evidence.Packets(m, trimmed)
	_, stands = decide(u, paths.FindingsFile, func() (schemas.Findings, error) { return evidence.Extract(ctx, steps.Extractor, paper, packets) })
	// Someone's findings belong to the map that is there, or to none, and not to a new one.
	if stored := u.storedMap(); !stands && stored.ExperimentMapID != m.ExperimentMapID {
		u.kept[paths.MapFile], packets = true, evidence.Packets(stored, trimmed)
	}
	put(u, paths.PacketsFile, &schemas.Packets{ExperimentPackets: packets})
	return u.err
}

// storedMap is the map in the directory; empty if there is no sound one.
func (d *Directory) storedMap() (m schemas.ExperimentMap) {
	if stored := read[schemas.ExperimentMap](d, paths.MapFile, schemas.ExperimentMapSchema, upgrade.Map(d.id)).Valid(); stored != nil {
		m = *stored
	}
	return m
}

// write stores the named files that are pending, deletes those that are neither pending nor kept, and then records both in the manifest.
func (u *update) write(names []string) error {
	if u.err != nil {
		return u.err
	}
	manifest := schemas.EvidenceManifest{Files: map[string]string{}, Judgements: map[string]string{}}
	maps.Copy(manifest.Files, u.manifest.Files)
	maps.Copy(manifest.Judgements, u.manifest.Judgements)
	if !u.kept[paths.ProcessedFile] {
		manifest.Files[paths.ProcessedFile] = u.files.Hash(paths.Processed(u.id))
	}
	for _, name := range names {
		if u.kept[name] {
			continue
		}
		data, pending := u.pending[name]
		if name == paths.MapFile {
			if err := u.setAsideMap(data); err != nil {
				return err
			}
		}
		delete(manifest.Files, name)
		delete(manifest.Judgements, name)
		if !pending {
			u.err = errors.Join(u.err, u.files.Remove(u.path(name)))
			continue
		}
		if manifest.Files[name] = folder.Sum(data); slices.Contains(judgements, name) && !u.paid {
			manifest.Judgements[name] = contentHash(data)
		}
		if _, err := u.files.Write(u.path(name), data); err != nil {
			return err
		}
	}
	u.manifest = manifest
	put(u, paths.ManifestFile, &manifest)
	_, err := u.files.Write(u.path(paths.ManifestFile), u.pending[paths.ManifestFile])
	return errors.Join(u.err, err)
}

// Identity returns the compact form of the paper's findings, by id, and of its map, for the id of a corpus build.
func (d *Directory) Identity() (findings map[string][]byte, experimentMap []byte) {
	tree := func(name string, upgrade jsonfile.Upgrade) jsonfile.Object {
		data, _ := d.files.Read(d.path(name)) // Validation reports a file that cannot be read or parsed.
		object, _ := jsonfile.Tree(data, upgrade)
		return object
	}
	findings = map[string][]byte{}
	for _, finding := range jsonfile.Objects(tree(paths.FindingsFile, upgrade.Findings(d.id, map[string]bool{})), "canonical_evidence") {
		findings[jsonfile.Text(finding, "canonical_evidence_id")+"\x00"+d.id] = identity.Compact(finding)
	}
	if m := tree(paths.MapFile, upgrade.Map(d.id)); m != nil {
		delete(m, jsonfile.VersionKey) // Other producers derive the same id without it.
		experimentMap = identity.Compact(m)
	}
	return findings, experimentMap
}
