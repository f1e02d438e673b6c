package intake

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/document"
	"paperaudit/pipeline/internal/folder"
	"paperaudit/pipeline/internal/validate"
	"paperaudit/schemas"
)

// Assignment says which file is which paper.
type Assignment struct {
	Sources map[string]schemas.Source
	// Problems name the files that were given no id.
	Problems []schemas.Diagnostic
}

// Assign gives each file the id of the known paper that it is, or a new one.
func Assign(files []schemas.Source, known []schemas.RegistryEntry) Assignment {
	a := Assignment{Sources: map[string]schemas.Source{}}
	files = withoutXMLTwins(files)
	// Content is better evidence than a name, so a file that took over another's name is still known.
	for _, key := range []func(file, sha256 string) string{
		func(file, sha256 string) string { return file + "\x00" + sha256 },
		func(_, sha256 string) string { return identifying(sha256) },
		func(file, _ string) string { return file },
	} {
		files = a.recognise(files, known, key)
	}
	a.admit(files)
	return a
}

// identifying returns the hash, unless it is one that unrelated files share.
func identifying(sha256 string) string {
	if sha256 == folder.Sum(nil) {
		return ""
	}
	return sha256
}

func withoutXMLTwins(files []schemas.Source) []schemas.Source {
	hasPDF := map[string]bool{}
	for _, file := range files {
		if file.Format == schemas.FormatPDF {
			hasPDF[IDOf(file.File)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(files), func(file schemas.Source) bool {
		return file.Format == schemas.FormatJATS && hasPDF[IDOf(file.File)]
	})
}

// recognise pairs files with known papers that have the same key, and returns the other files.
func (a *Assignment) recognise(files []schemas.Source, known []schemas.RegistryEntry, key func(file, sha256 string) string) []schemas.Source {
	unclaimed := map[string]string{}
	for _, entry := range slices.Backward(known) {
		if _, claimed := a.Sources[entry.ID]; !claimed {
			unclaimed[key(entry.File, entry.SHA256)] = entry.ID
		}
	}
	delete(unclaimed, "")
	return slices.DeleteFunc(files, func(file schemas.Source) bool {
		id, found := unclaimed[key(file.File, file.SHA256)]
		if found {
			a.Sources[id] = file
			delete(unclaimed, key(file.File, file.SHA256))
		}
		return found
	})
}

// admit gives new files the ids of their names.
func (a *Assignment) admit(files []schemas.Source) {
	byID, byHash := map[string][]schemas.Source{}, map[string]string{}
	for _, file := range files {
		byID[IDOf(file.File)] = append(byID[IDOf(file.File)], file)
	}
	for _, id := range slices.Sorted(maps.Keys(a.Sources)) {
		byHash[a.Sources[id].SHA256] = a.Sources[id].File
	}
	// In order of id, "paper" comes before its copy "paper-1".
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		rivals := byID[id]
		if holder, taken := a.Sources[id]; taken {
			rivals = append(rivals, holder)
		}
		file := rivals[0]
		switch original := byHash[file.SHA256]; {
		case len(rivals) > 1:
			a.Problems = append(a.Problems, clash(id, rivals))
		case original != "" && identifying(file.SHA256) != "":
			a.Problems = append(a.Problems, validate.About(validate.DuplicatePaper, file.File,
				fmt.Sprintf("this is a copy of %s, so it was left out", original), "Delete one of the two."))
		default:
			a.Sources[id], byHash[file.SHA256] = file, file.File
		}
	}
}

func clash(id string, rivals []schemas.Source) schemas.Diagnostic {
	names := make([]string, len(rivals))
	for i, rival := range rivals {
		names[i] = rival.File
	}
	return validate.About(validate.PaperIDClash, names[0],
		fmt.Sprintf("%s would have the same id, %q", strings.Join(names, " and "), id), "Rename or delete one of them.")
}

// Work identifies what a paper is, whichever file it came in. It is "" when the header is too incomplete to tell.
// The title counts too, because supplements and misread headers can share a DOI.
func Work(entry schemas.RegistryEntry) string {
	if entry.DOI == "" || entry.Title == "" {
		return ""
	}
	return strings.ToLower(entry.DOI) + " " + strings.Join(document.Words(Unaccented(entry.Title)), "")
}
