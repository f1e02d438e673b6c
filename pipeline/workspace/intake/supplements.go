package intake

import (
	"path"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/paths"
)

// The parts of a supplement's name, once it is in lower case with a space between words.
const (
	// longMark may be written onto the paper's name, and shortMark means nothing unless it stands apart.
	longMark = `(?:(?:e|web|online|electronic|data) ?)?(?:supplement(?:s|al|ary)?|suppl?s?|appendix|appendices|annex|` +
		`supporting ?(?:information|info|materials?|data)|additional ?files?|extended ?data|source ?data|online ?resource|moesm|mmc)`
	shortMark = `si|sm|som|esm|sup|s\d{1,3}|e(?:tables?|figures?|methods)|(?:tables?|figures?|figs?|data|dataset|file|text) ?s\d{1,3}`
	contents  = `materials?|mat|information|info|data|datasets?|tables?|figures?|figs?|files?|methods|results|text|analys[ie]s|content|online|` +
		`appendix|protocol|sap|checklist|raw|code|sensitivity|esm|prod|final|revised|revision|clean|copy`
	numeral = `[svr]?\d{1,3}[a-z]?`
	// A mark is followed by nothing, a letter, or a number or a kind of content. After those last two anything may come.
	described = `(?: (?:[a-z]|[ivx]{2,4}))?(?: ?(?:(?:` + contents + `)(?:` + numeral + `)?|` + numeral + `|0\d{3})(?: .*)?)?$`
)

var (
	anyMark     = pattern.MustCompile(longMark + `|\b(?:` + shortMark + `)`)
	markApart   = pattern.MustCompile(`^(?:` + longMark + `|` + shortMark + `)` + described)
	markJoined  = pattern.MustCompile(`^` + longMark + described)
	markBefore  = pattern.MustCompile(`^(?:` + longMark + `|` + shortMark + `)(?: ?(?:` + contents + `|` + numeral + `)| [a-z])*(?: to| for| of)?$`)
	markAlone   = pattern.MustCompile(`^(?:` + longMark + described + `|si$|s\d{1,3} (?:` + contents + `)|(?:table|figure|fig|data) ?s\d)`)
	mainText    = pattern.MustCompile(`^journal | (?:main|main text|main document|manuscript|ms|article|paper|full ?text)$`)
	springerDOI = pattern.MustCompile(`^s(\d{5}) 0(\d\d) 0*(\d+) \w$`)
	springerPDF = pattern.MustCompile(`^(\d{1,5} \d{4}) article (\d+)$`)
)

func foldedName(file string) string {
	return words.Fold(strings.TrimSuffix(path.Base(file), path.Ext(file)))
}

// namesOfPaper are those by which a supplement may go. Publishers leave part of the paper's name out of it.
func namesOfPaper(file string) []string {
	name := foldedName(file)
	return slices.Compact([]string{
		name, mainText.ReplaceAllString(name, ""), springerDOI.ReplaceAllString(name, "$1 20$2 $3"), springerPDF.ReplaceAllString(name, "$1 $2"),
	})
}

// namedAfter lists the names of the papers that a file may be a supplement of, longest first. An empty one is for "Supplement.pdf".
func namedAfter(file string) (names []string) {
	name := foldedName(file)
	if !anyMark.MatchString(name) {
		return nil
	}
	for at := len(name) - 1; at > 0; at-- {
		if before, rest := name[:at], name[at:]; markJoined.MatchString(rest) || name[at-1] == ' ' && markApart.MatchString(rest) {
			names = append(names, strings.TrimSpace(before))
		}
	}
	for at, r := range name {
		if r == ' ' && markBefore.MatchString(name[:at]) {
			names = append(names, name[at+1:])
		}
	}
	if markAlone.MatchString(name) {
		names = append(names, "")
	}
	return names
}

// Owners tells from a file's name whose supplement it is. The zero value knows no paper.
type Owners struct {
	byName map[ownerKey][]string
}

// ownerKey has no place for a name in any folder, and no name for all the papers of a place.
type ownerKey struct{ place, name string }

// Add makes a file known as a paper's. The owner is whatever tells that paper from the others.
func (o *Owners) Add(file, owner string) {
	if o.byName == nil {
		o.byName = map[ownerKey][]string{}
	}
	add := func(key ownerKey) {
		// Two are enough to show that a name is ambiguous.
		if known := o.byName[key]; len(known) < 2 && !slices.Contains(known, owner) {
			o.byName[key] = append(known, owner)
		}
	}
	for _, name := range namesOfPaper(file) {
		add(ownerKey{placeOf(file), name})
		add(ownerKey{"", name})
	}
	if namedAfter(file) == nil {
		add(ownerKey{placeOf(file), ""})
	}
}

// AddFile is [Owners.Add] for a paper that has no id yet. A PDF and its XML count as one.
func (o *Owners) AddFile(file string) { o.Add(file, placeOf(file)+"/"+foldedName(file)) }

// Of returns the one paper that a file is named after, or "". Its own folder comes first; Zotero gives each attachment another.
func (o *Owners) Of(file string) string {
	for _, name := range namedAfter(file) {
		owners := o.byName[ownerKey{placeOf(file), name}]
		if len(owners) == 0 && name != "" {
			owners = o.byName[ownerKey{"", name}]
		}
		if len(owners) == 1 {
			return owners[0]
		}
	}
	return ""
}

// HasOtherThan reports whether a file is named after any paper but the given one, which may be "", or itself.
func (o *Owners) HasOtherThan(self, file string) bool {
	owner := o.Of(file)
	return owner != "" && owner != self
}

// MayBeSupplement judges a file by its name alone.
func MayBeSupplement(file string) bool { return namedAfter(file) != nil && !isLitter(file) }

// NamedAsSupplements lists the files of any kind in some folders, and loose in supplements/, whose names may be a supplement's.
func NamedAsSupplements(workspace *folder.Folder, folders []string) (files []string) {
	for _, dir := range append(slices.Clone(folders), paths.Supplements) {
		names, _ := workspace.List(dir) // Scan reports a folder that cannot be listed.
		for _, name := range names {
			if dir != paths.Texts && name != paths.Supplements && MayBeSupplement(name) {
				files = append(files, name)
			}
		}
	}
	return files
}

// FilesUnder lists the files of a folder at any depth, and the folders too.
func FilesUnder(workspace *folder.Folder, top string) (files, folders []string) {
	folders = []string{top}
	for i := 0; i < len(folders) && i < maxFolders; i++ {
		names, _ := workspace.List(folders[i]) // It then has no files to go out or be checked, and its paper's page lists none.
		inner, _ := workspace.Directories(folders[i])
		files, folders = append(files, slices.DeleteFunc(names, isLitter)...), append(folders, slices.DeleteFunc(inner, isLitter)...)
	}
	return files, folders
}

// isLitter is true of what an office program, a file manager, an archiver or we ourselves leave beside a person's files.
func isLitter(name string) bool {
	base := strings.ToLower(path.Base(name))
	return strings.HasPrefix(base, "~$") || slices.Contains([]string{"thumbs.db", "desktop.ini", "__macosx", "_replaced", "node_modules"}, base)
}

// SupplementsBeside lists the supplements of one paper, which is a file at the top of dir: those named after it, and those in
// supplements/<id>/. Copied with it under the same names, they are its supplements in any workspace.
func SupplementsBeside(dir *folder.Folder, file string) []string {
	var owners Owners
	owners.Add(file, file)
	neighbours, _ := Scan(dir, []string{"."}) // Without a listing there is nothing to find.
	for _, other := range neighbours {
		if foldedName(other.File) != foldedName(file) && owners.Of(other.File) != file {
			owners.AddFile(other.File)
		}
	}
	found := slices.DeleteFunc(NamedAsSupplements(dir, []string{"."}), func(name string) bool { return name == file || owners.Of(name) != file })
	folders, _ := dir.Directories(paths.Supplements)
	for _, own := range folders {
		if IDOfFolder(own) == IDOf(file) {
			inside, _ := FilesUnder(dir, own)
			found = append(found, inside...)
		}
	}
	return found
}
