package main

import (
	"github.com/alecthomas/kong"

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
		return candidatesOf(status.Papers, func(paper workspace.PaperStatus) candidate { return candidate{paper.ID, string(paper.Stage)} })
	case "BATCH", "CITEKEY", "COLLECTION", "QUERY":
		return libraryValues(kind, dir)
	case "RATING":
		return candidatesOf(schemas.Ratings(), plainCandidate)
	case "SEVERITY":
		return candidatesOf(schemas.Severities(), plainCandidate)
	case "VERDICT":
		return candidatesOf(schemas.Verdicts(), plainCandidate)
	}
	return candidatesOf(choicesOf(value), plainCandidate)
}

func libraryValues(kind, dir string) (candidates []candidate) {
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
		for _, batch := range view.Batches {
			candidates = append(candidates, candidate{batch.ID, batch.Title})
		}
	case "CITEKEY":
		found, _ := view.Search(schemas.FilterSpec{})
		for _, paper := range found.Papers {
			candidates = append(candidates, candidate{paper.Citekey, paper.Title})
		}
	case "COLLECTION":
		for _, collection := range view.Collections() {
			candidates = append(candidates, plainCandidate(collection.Path.String()))
		}
	case "QUERY":
		queries, _ := lib.Queries()
		for _, query := range queries {
			candidates = append(candidates, candidate{query.Name, conditions(query.Filter)})
		}
	}
	return candidates
}

func plainCandidate[T ~string](word T) candidate { return candidate{word: string(word)} }

func candidatesOf[T any](items []T, describe func(T) candidate) (candidates []candidate) {
	for _, item := range items {
		candidates = append(candidates, describe(item))
	}
	return candidates
}
