package intake

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/folder"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/schemas"
)

// Assignment says which file is which paper.
type Assignment struct {
	Sources map[string]schemas.Source
	// Twins has, by a paper's id, an XML file that is named as its PDF is, or the reverse. Only reading tells whether they are one paper.
	Twins map[string]schemas.Source
	// Problems name the files that were given no id.
	Problems []schemas.Diagnostic
}

// Assign gives each file the id of the known paper that it is, or a new one.
func Assign(files []schemas.Source, known []schemas.RegistryEntry) Assignment {
	a := Assignment{Sources: map[string]schemas.Source{}, Twins: map[string]schemas.Source{}}
	files, _ = withoutDrafts(files) // PassedOver names them.
	// Content is better evidence than a name, so a file that took over another's name is still known.
	for _, key := range []func(file, sha256 string) string{
		func(file, sha256 string) string { return file + "\x00" + sha256 },
		func(_, sha256 string) string { return identifying(sha256) },
		func(file, _ string) string { return file },
	} {
		files = a.recognise(files, known, key)
	}
	a.admit(files, known)
	return a
}

// identifying returns the hash, unless it is one that unrelated files share.
func identifying(sha256 string) string {
	if sha256 == folder.Sum(nil) {
		return ""
	}
	return sha256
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
func (a *Assignment) admit(files []schemas.Source, known []schemas.RegistryEntry) {
	byID, byHash, namesakes, stored := map[string][]schemas.Source{}, map[string]string{}, map[string]string{}, map[string]bool{}
	idOf := idsByFolder(files, known, a.Sources)
	for _, file := range files {
		byID[idOf(file.File)] = append(byID[idOf(file.File)], file)
	}
	for _, id := range slices.Sorted(maps.Keys(a.Sources)) {
		byHash[a.Sources[id].SHA256], namesakes[idOf(a.Sources[id].File)] = a.Sources[id].File, id
	}
	for _, entry := range known {
		stored[entry.ID] = true
	}
	// In order of id, "paper" comes before its copy "paper-1".
	for _, name := range slices.Sorted(maps.Keys(byID)) {
		rivals, id, holder := byID[name], name, cmp.Or(namesakes[name], name)
		slices.SortStableFunc(rivals, func(a, b schemas.Source) int { return strings.Compare(string(b.Format), string(a.Format)) })
		held, taken := a.Sources[holder]
		switch {
		case taken && len(rivals) == 1 && areTwins(held, rivals[0]):
			a.Twins[holder] = rivals[0]
			continue
		case namesakes[name] != "":
			rivals = append(rivals, held)
		case taken: // Its paper has moved on to another name.
			id = FreeID(name, func(id string) bool { return stored[id] || byID[id] != nil || a.Sources[id].File != "" })
		}
		if len(rivals) == 2 && areTwins(rivals[0], rivals[1]) && byHash[rivals[0].SHA256] == "" {
			a.Twins[id], rivals = rivals[1], rivals[:1]
		}
		switch file, original := rivals[0], byHash[rivals[0].SHA256]; {
		case len(rivals) > 1:
			a.Problems = append(a.Problems, clash(name, rivals))
		case original != "" && identifying(file.SHA256) != "":
			a.Problems = append(a.Problems, validate.About(validate.DuplicatePaper, file.File,
				fmt.Sprintf("this is a copy of %s, so it was left out", original), "Delete one of the two."))
		default:
			a.Sources[id], byHash[file.SHA256] = file, file.File
		}
	}
}

// idsByFolder returns [IDOf], with a hash of the subfolder added where another place has a file of that name. The hash is the
// same whichever files come and go, and does not give the folder's name away.
func idsByFolder(files []schemas.Source, known []schemas.RegistryEntry, assigned map[string]schemas.Source) func(file string) string {
	files, place, isShared := slices.Clone(files), map[string]string{}, map[string]bool{}
	for _, entry := range known {
		files = append(files, schemas.Source{File: cmp.Or(assigned[entry.ID].File, entry.File)})
	}
	for _, file := range files {
		if id := IDOf(file.File); file.File != "" {
			isShared[id] = isShared[id] || place[id] != "" && place[id] != placeOf(file.File)
			place[id] = placeOf(file.File)
		}
	}
	return func(file string) string {
		id := IDOf(file)
		if isShared[id] && IsNested(file) {
			id += "-" + folder.Sum([]byte(norm.NFC.String(placeOf(file))))[:6]
		}
		return id
	}
}

func areTwins(a, b schemas.Source) bool {
	return max(a.Format, b.Format) == schemas.FormatPDF && min(a.Format, b.Format) == schemas.FormatJATS
}

func clash(id string, rivals []schemas.Source) schemas.Diagnostic {
	names := lists.Map(rivals, func(rival schemas.Source) string { return rival.File })
	return validate.About(validate.PaperIDClash, names[0],
		fmt.Sprintf("%s would have the same id, %q", strings.Join(names, " and "), id), "Rename or delete one of them.")
}
