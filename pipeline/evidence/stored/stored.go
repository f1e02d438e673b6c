// Package stored is a paper's evidence as it stands in its directory: reading
// it in whatever shape it has, telling our files from other people's, and validating both.
package stored

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/evidence/upgrade"
	"paperaudit/pipeline/read/rights"
	"paperaudit/schemas"
)

// Blocks reads paper.processed.json, ours or another producer's. It is nil if there is none.
func Blocks(files *folder.Folder, id string) (*schemas.Paper, error) {
	name := paths.Processed(id)
	data, err := files.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var upgrades []jsonfile.Upgrade
	if !isOurBlocks(data) {
		upgrades = append(upgrades, upgrade.Paper(id, name))
	} else if paper, err := jsonfile.Decode[schemas.Paper](data); err == nil {
		rights.Review(&paper.Metadata, paper.Blocks)
		return paper, nil
	}
	file := jsonfile.Read[schemas.Paper](name, data, schemas.PaperSchema, upgrades...)
	if len(file.Problems) > 0 {
		problem := file.Problems[0]
		return nil, fmt.Errorf("%s:%d:%d: %s", name, problem.Line, problem.Column, problem.Message)
	}
	rights.Review(&file.Value.Metadata, file.Value.Blocks)
	return file.Value, nil
}

// isOurBlocks looks only at the start, so that a file of ours that was cut short is still known.
func isOurBlocks(data []byte) bool {
	head := bytes.Join(bytes.Fields(data[:min(len(data), 400)]), nil)
	return bytes.Contains(head, []byte(`{"schema_version":`)) && bytes.Contains(head, []byte(`,"source":{"file":`))
}

// HasForeignBlocks reports whether the paper's blocks are another producer's work.
func HasForeignBlocks(files *folder.Folder, id string) bool {
	data, err := files.Read(paths.Processed(id))
	return err == nil && !isOurBlocks(data) && bytes.Contains(data, []byte(`"blocks"`))
}

// Directory is one paper's evidence files.
type Directory struct {
	files *folder.Folder
	id    string
	// manifest is as it was found: empty if the evidence stages have not run.
	manifest schemas.EvidenceManifest
	// excerpts is nil unless they stand in for the paper's blocks.
	excerpts *schemas.Excerpts
}

// Open reads the directory's manifest. Without a sound one, every file there counts as someone else's.
func Open(files *folder.Folder, id string) *Directory {
	d := &Directory{files: files, id: id}
	if data, err := files.Read(d.path(paths.ManifestFile)); err == nil {
		if manifest, err := jsonfile.Decode[schemas.EvidenceManifest](data); err == nil {
			d.manifest = *manifest
		}
	}
	return d
}

func (d *Directory) path(name string) string { return paths.Of(d.id, name) }

// HashOf is the hash that the manifest has for one of the directory's files, or "".
func (d *Directory) HashOf(name string) string { return d.manifest.Files[name] }

// judgements are the files that a person or a model may have written. The others are always derived.
var judgements = []string{paths.ClassificationFile, paths.MapFile, paths.FindingsFile}

// contentHash is the same for a file however it is spaced or encoded, and "" if it is not JSON.
func contentHash(data []byte) string {
	content, _, err := jsonfile.Canonical(data)
	if err != nil {
		return ""
	}
	return folder.Sum(content)
}

// isForeign reports whether the judgement is there and is not as the built-in steps left it.
func (d *Directory) isForeign(name string) bool {
	data, err := d.files.Read(d.path(name))
	if err != nil {
		return d.files.Exists(d.path(name))
	}
	ours := d.manifest.Judgements[name]
	return ours == "" || folder.Sum(data) != d.manifest.Files[name] && contentHash(data) != ours
}

// IsAllOurs reports whether the built-in steps alone made the paper's evidence, so that they would make the same again.
func (d *Directory) IsAllOurs() bool {
	return !slices.ContainsFunc(judgements, d.isForeign) && !d.files.Exists(paths.MapDecisions(d.id))
}

// RemoveOwn deletes all but the judgements that someone else wrote or edited, and the map that such findings need.
func (d *Directory) RemoveOwn() error {
	names, err := d.files.List(d.path(paths.EarlierMaps))
	if d.files.Exists(paths.MapDecisions(d.id)) {
		names = nil // Someone has chosen among them.
	}
	names = append(names, paths.EvidenceFiles(d.id)...)
	for _, judgement := range judgements {
		if d.isForeign(judgement) || judgement == paths.MapFile && d.isForeign(paths.FindingsFile) {
			names = slices.DeleteFunc(names, func(name string) bool { return name == d.path(judgement) })
		}
	}
	for _, name := range slices.Backward(names) { // The manifest outlasts the files that it vouches for.
		err = errors.Join(err, d.files.Remove(name))
	}
	return err
}
