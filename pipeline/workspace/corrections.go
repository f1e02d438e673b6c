package workspace

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/internal/suggest"
	"paperaudit/pipeline/audit/corrections"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/schemas"
)

// DeleteCorrection takes a correction out of a paper's file, by its place there counted from 1, and returns it.
func (c *Contents) DeleteCorrection(id string, number int) (schemas.Correction, error) {
	if err := c.mustKnow(id); err != nil {
		return schemas.Correction{}, err
	}
	list, err := c.SoundCorrections(id)
	if err != nil {
		return schemas.Correction{}, err
	}
	if number < 1 || number > len(list) {
		return schemas.Correction{}, fmt.Errorf("%s has no correction %d; `paperaudit correct %[1]s --list` numbers them", id, number)
	}
	deleted := list[number-1]
	return deleted, c.saveCorrections(id, slices.Delete(list, number-1, number))
}

// SoundCorrections refuses a file with errors, since writing it again would lose what could not be read.
func (c *Contents) SoundCorrections(id string) ([]schemas.Correction, error) {
	file := corrections.Load(c.files, c.Registry[id])
	if len(file.Problems) > 0 {
		return nil, jsonfile.Refusal(c.files.Path(file.Problems[0].File), file.Problems[0])
	}
	if file.Foreign {
		return nil, fmt.Errorf("%s: %s. %s", c.files.Path(paths.Corrections(id)), corrections.ForeignMessage, corrections.ForeignRemedy)
	}
	return file.List, nil
}

func (c *Contents) saveCorrections(id string, list []schemas.Correction) error {
	if len(list) == 0 {
		return c.files.Remove(paths.Corrections(id))
	}
	return c.keepCorrections(id, list)
}

func (c *Contents) keepCorrections(id string, list []schemas.Correction) error {
	file := schemas.Corrections{PaperID: id, Paper: new(c.headerOf(id)), SourceSHA256: c.Registry[id].SHA256, Corrections: list}
	if c.Registry[id].HeaderOf != "" {
		file.SourceSHA256 = c.Registry[id].HeaderOf
	}
	return jsonfile.Keep(c.files, paths.Corrections(id), &file)
}

// copyCorrections keeps a second file of a paper from repeating what has been dismissed in the first.
func (c *Contents) copyCorrections(from, to string) error {
	list := corrections.Load(c.files, c.Registry[from]).List
	if len(list) == 0 || c.files.Exists(paths.Corrections(to)) {
		return nil
	}
	return c.keepCorrections(to, list)
}

// StrayCorrections reports the files whose paper is not in the workspace.
func (c *Contents) StrayCorrections() (problems []schemas.Diagnostic) {
	names, err := c.files.List(paths.AllCorrections)
	if err != nil {
		return []schemas.Diagnostic{validate.About(corrections.Invalid, paths.AllCorrections, c.files.Describe(err), "Make it a folder that can be read.")}
	}
	for _, name := range names {
		id := strings.TrimSuffix(path.Base(name), ".json")
		if _, known := c.Registry[id]; (!known || name != paths.Corrections(id)) && strings.EqualFold(path.Ext(name), ".json") {
			problems = append(problems, validate.About(corrections.Unmatched, name, "these corrections belong to no paper of the workspace, so they change nothing",
				strings.TrimSpace("Name the file after the paper's id. "+suggest.Remedy(id, c.IDs(), ""))))
		}
	}
	return problems
}

// AddCorrection appends to a paper's file, unless that ends with the very same.
func (c *Contents) AddCorrection(id string, correction schemas.Correction) error {
	list, err := c.SoundCorrections(id)
	if err != nil || len(list) > 0 && list[len(list)-1] == correction {
		return err
	}
	return c.keepCorrections(id, append(list, correction))
}
