package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// Staged is what staging a batch came to.
type Staged struct {
	TargetDir string `json:"target_dir"`
	// Staged has the citekeys whose PDFs are in the folder now.
	Staged  []string  `json:"staged"`
	Skipped []Skipped `json:"skipped"`
	// Removed has the citekeys whose links or copies were stale.
	Removed    []string `json:"removed"`
	UseSymlink bool     `json:"use_symlink"`
}

// Skipped is a paper that could not be staged.
type Skipped struct {
	Citekey string `json:"citekey"`
	Reason  string `json:"reason"`
}

// Summary says what staging did.
func (s Staged) Summary() string {
	return fmt.Sprintf("Staged %s in %s: %d skipped, %d stale removed.", wording.Count(len(s.Staged), "PDF"), s.TargetDir, len(s.Skipped), len(s.Removed))
}

// Notes say why each paper was skipped.
func (s Staged) Notes() []string {
	return lists.Map(s.Skipped, func(skipped Skipped) string { return fmt.Sprintf("Skipped %s: %s.", skipped.Citekey, skipped.Reason) })
}

// stagedNames gives each of a batch's papers its file's name.
func (v *View) stagedNames(batch Batch) map[string]string {
	names, taken := map[string]string{}, fileNames{}
	for _, key := range v.distinct(batch.Papers) {
		names[key] = taken.of(key, key) + ".pdf"
	}
	return names
}

// StagedPDFs returns, by the batch's citekeys, the absolute path of each PDF that lies in its folder, whoever put it there.
func (v *View) StagedPDFs(batch Batch) map[string]string {
	found := map[string]string{}
	for key, name := range v.stagedNames(batch) {
		if file, err := filepath.Abs(v.library.staged.join(batch.Slug).join(name).path()); err == nil && checkPDF(file) == nil {
			found[key] = file
		}
	}
	return found
}

// Stage links a batch's PDFs into its folder, or copies them. It removes what it made earlier for papers that have left.
func (v *View) Stage(ctx context.Context, batch Batch, copies bool) (Staged, error) {
	root := v.library.staged
	result := Staged{TargetDir: root.join(batch.Slug).path(), UseSymlink: !copies}
	err := root.join("stage").locked(ctx, func() error {
		if err := v.clearFormerFolders(batch); err != nil {
			return err
		}
		return v.library.inStagingFolder(batch.Slug, batch.ID, func(dir *stagingFolder) error {
			return v.stageInto(ctx, dir, batch, &result)
		})
	})
	return result, err
}

func (v *View) stageInto(ctx context.Context, dir *stagingFolder, batch Batch, result *Staged) (err error) {
	names := v.stagedNames(batch)
	if result.Removed, err = dir.keepOnly(names); err != nil {
		return err
	}
	for _, key := range v.distinct(batch.Papers) {
		if err := ctx.Err(); err != nil {
			return err
		}
		source, err := "", errors.New("the catalogue has no such citekey")
		if entry := v.Find(key); entry != nil {
			source, err = v.library.FindPDF(v.Catalogue, entry)
		}
		switch {
		case err == nil:
			err = dir.put(key, names[key], source, result.UseSymlink)
		case checkPDF(filepath.Join(dir.path, names[key])) == nil:
			err = nil // The user has supplied it, or our copy has outlived its source.
		default:
			err = cmp.Or(dir.remove(names[key]), err)
		}
		if err != nil {
			result.Skipped = append(result.Skipped, Skipped{key, err.Error()})
		} else {
			result.Staged = append(result.Staged, key)
		}
	}
	return nil
}

// clearFormerFolders removes what was staged for the batch when it had another slug.
func (v *View) clearFormerFolders(batch Batch) (err error) {
	root := v.library.staged
	files, err := folder.Open(root.dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	dirs, err := files.Directories(root.name)
	for _, dir := range slices.DeleteFunc(dirs, func(dir string) bool { return path.Base(dir) == batch.Slug }) {
		slug := path.Base(dir)
		// A damaged list in another folder is reported when that one is staged.
		if made, _ := v.library.stagedFiles(slug); made == nil || made.Batch != batch.ID {
			continue
		}
		if err := v.library.inStagingFolder(slug, batch.ID, func(dir *stagingFolder) error {
			_, err := dir.keepOnly(nil)
			return err
		}); err != nil {
			return fmt.Errorf("cannot clear the batch's former folder: %w", err)
		}
	}
	return err
}

func (l *Library) stagedFiles(slug string) (*schemas.StagedFiles, error) {
	made, _, err := load[schemas.StagedFiles](l.staged.join(slug).join(stagedList), schemas.StagedFilesSchema)
	return made, err
}
