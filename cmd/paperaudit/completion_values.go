package main

import (
	"github.com/alecthomas/kong"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/library"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

// pathKinds says, by placeholder, which values the shell completes itself.
var pathKinds = map[string]string{"DIR": ":folders", "FILE": ":files", "FILE.zip": ":files", "FILE[:LINE]": ":files", "PATH": ":files", "REF": ":files"}

// valuesOf lists what a flag or an argument may be in the workspace in dir. It locks and writes
// nothing, and a workspace that cannot be read has no values: there is nowhere to report that.
func valuesOf(value *kong.Value, dir string) []candidate {
	switch kind := placeholderOf(value); kind {
	case "ID":
		status, _ := workspace.Status(dir)
		return lists.Map(status.Papers, func(paper workspace.PaperStatus) candidate { return candidate{paper.ID, string(paper.Stage)} })
	case "BATCH", "CITEKEY", "COLLECTION", "QUERY":
		return libraryValues(kind, dir)
	case "RATING":
		return lists.Map(schemas.Ratings(), plainCandidate)
	case "SEVERITY":
		return lists.Map(schemas.Severities(), plainCandidate)
	case "VERDICT":
		return lists.Map(schemas.Verdicts(), plainCandidate)
	}
	return lists.Map(choicesOf(value), plainCandidate)
}

func libraryValues(kind, dir string) []candidate {
	lib, err := openLibrary(dir, "")
	if err != nil {
		return nil
	}
	view, err := lib.View()
	if err != nil {
		return nil
	}
	switch kind {
	case "BATCH":
		return lists.Map(view.Batches, func(batch library.Batch) candidate { return candidate{batch.ID, batch.Title} })
	case "CITEKEY":
		return lists.Map(view.Entries, func(entry library.Entry) candidate { return candidate{entry.Citekey, entry.Title} })
	case "COLLECTION":
		return lists.Map(view.Collections(), func(collection library.Collection) candidate { return plainCandidate(collection.Path.String()) })
	}
	queries, _ := lib.Queries()
	return lists.Map(queries, func(query library.Query) candidate { return candidate{query.Name, conditions(query.Filter)} })
}

func plainCandidate[T ~string](word T) candidate { return candidate{word: string(word)} }
