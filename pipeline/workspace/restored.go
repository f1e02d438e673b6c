package workspace

import (
	"slices"
	"strings"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/schemas"
)

// RestoredMark is where a restore notes the hash of the snapshot's description. No pull request brings a cache along.
const RestoredMark = paths.Cache + "/restored"

// RestoredWhole reports whether a snapshot with all sources was restored here, and still accounts for every paper's file.
func (c *Contents) RestoredWhole() bool {
	if mark, _ := c.files.Read(RestoredMark); c.restored.Sources != schemas.SourcesAll || string(mark) != c.files.Hash(paths.Snapshot) {
		return false
	}
	archived := map[string]bool{}
	for _, paper := range c.restored.Papers {
		archived[paper.SHA256] = true
	}
	return !slices.ContainsFunc(c.IDs(), func(id string) bool { return !archived[c.Registry[id].SHA256] })
}

// RememberedSources is "none" while that is the rule, "auto" once it has been ended, and otherwise empty.
func (c *Contents) RememberedSources() schemas.Sources {
	if c.chosenSources == "" && c.restored.Sources == schemas.SourcesNone {
		return schemas.SourcesNone
	}
	return c.chosenSources
}

// RememberSources keeps "none" for later runs. Any other choice only ends that, since no file may widen what is published.
func (c *Contents) RememberSources(choice schemas.Sources) error {
	c.chosenSources = choice.Within(schemas.SourcesAuto)
	return c.SaveRegistry()
}

// readRestored recalls what the snapshot knew of the files that it left out.
func (c *Contents) readRestored() error {
	restored, err := jsonfile.LoadValid[schemas.Snapshot](c.files, paths.Snapshot, schemas.SnapshotSchema, "Or restore the snapshot again")
	if restored == nil {
		return err
	}
	c.restored, c.LeftOut = *restored, map[string]schemas.Source{}
	c.TextOnly = map[string][]string{}
	owners := map[string]string{}
	for _, paper := range c.restored.Papers {
		if paper.FullText {
			owners[paper.File] = paper.ID
		} else {
			c.LeftOut[paper.ID] = schemas.Source{File: paper.File, SHA256: paper.SHA256}
		}
	}
	for _, left := range c.restored.LeftOut {
		if within, isSupplement := strings.CutPrefix(left.File, paths.Supplements+"/"); isSupplement {
			owners[left.File], _, _ = strings.Cut(within, "/")
		}
		if id := owners[left.File]; id != "" {
			c.TextOnly[id] = append(c.TextOnly[id], left.File)
		}
	}
	for _, problem := range c.restored.Problems {
		if !c.files.Exists(problem.File) && !slices.Contains(c.problems, problem) {
			c.problems = append(c.problems, problem)
		}
	}
	return nil
}

// isLeftOut reports whether a paper without an audit is here only because a snapshot left its file out, and not because someone deleted it.
func (c *Contents) isLeftOut(id string) bool {
	_, listed := c.LeftOut[id]
	return listed && (c.Registry[id].Withdrawn || c.files.Exists(paths.ReadFailure(id)))
}
