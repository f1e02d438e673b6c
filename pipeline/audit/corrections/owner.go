package corrections

import (
	"encoding/json"
	"slices"
	"sync"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/pairing"
	"paperaudit/pipeline/workspace/match"
	"paperaudit/schemas"
)

// inherit returns the corrections if they were made for the paper, in this version or an earlier one.
func inherit(files *folder.Folder, stored *schemas.Corrections, paper schemas.RegistryEntry) (list []schemas.Correction, foreign bool) {
	list, relation := stored.Corrections, match.Unknown
	if stored.Paper != nil {
		relation = match.Relate(*stored.Paper, paper.Header())
	}
	sure := relation >= match.Likely || paper.SHA256 != "" && stored.SourceSHA256 == paper.SHA256
	if !sure && relation == match.Other {
		return nil, true
	}
	titled, fitting, title := 0, 0, sync.OnceValue(func() string { return recordTitle(files, paper.ID) })
	for i := range list {
		target := &list[i].Target
		if IsItem(*target) || target.Text == "" {
			continue
		}
		isTitle := func(title string) bool { return pairing.SameTitle(target.Text, title) }
		switch titled++; {
		case isTitle(title()):
			fitting++
		case sure || isTitle(paper.Title) || slices.ContainsFunc(paper.FormerTitles, isTitle):
			target.Text, fitting = "", fitting+1 // The paper has been retitled.
		}
	}
	if titled > 0 && fitting == 0 {
		return nil, true
	}
	return list, false
}

func recordTitle(files *folder.Folder, id string) string {
	var record struct {
		Bibliographic struct{ Title string }
	}
	data, _ := files.Read(paths.Record(id))
	_ = json.Unmarshal(data, &record) // Validation reports a record that cannot be read.
	return record.Bibliographic.Title
}

// What to say of a file that is [File.Foreign].
const (
	ForeignMessage = "these corrections were made for another paper, so they change nothing"
	ForeignRemedy  = "Move the file away. If it is this paper after all, delete the file's \"paper\" and each target's old title."
)
