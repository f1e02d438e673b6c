package intake

import (
	"path"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
)

// paperFolders are where papers are always read from.
var paperFolders = []string{".", paths.Papers, paths.Texts}

// reservedFolders are those of the workspace's layout that hold no loose papers, whatever someone has put there.
var reservedFolders = []string{paths.Texts, paths.Records, paths.AllCorrections, paths.Supplements, paths.Library, paths.Site, "data", "report"}

// signsOfOthers mark another workspace, a site, a report, an unpacked snapshot and a program's packages, which answer for their own files.
var signsOfOthers = []string{paths.Registry, paths.Settings, paths.Manifest, "intent.json", "bagit.txt", "pyvenv.cfg", ".package-lock.json"}

// Folders lists where papers are read from: the top, pdf/ and text/, and on request all that [MayHoldPapers] allows below.
func Folders(workspace *folder.Folder, recursive bool) []string {
	folders := slices.Clone(paperFolders)
	for i := 0; recursive && i < len(folders); i++ {
		inner, _ := workspace.Directories(folders[i]) // PassedOver names a folder that cannot be listed.
		for _, dir := range inner {
			if dir != paths.Papers && MayHoldPapers(dir) && !isOthers(workspace, dir) {
				folders = append(folders, dir)
			}
		}
	}
	return folders
}

// MayHoldPapers judges a subfolder by its name alone.
func MayHoldPapers(dir string) bool {
	top, _, _ := strings.Cut(dir, "/")
	return !slices.Contains(reservedFolders, top) && !isLitter(dir)
}

// isOthers also knows that Zotero keeps its attachments in storage/, and EndNote in PDF/: the rest is their own, or their bin.
func isOthers(workspace *folder.Folder, dir string) bool {
	switch parent, base := path.Dir(dir), path.Base(dir); {
	case slices.Contains([]string{"styles", "translators", "locate", "logs", "pipes", "cache", "tmp"}, base) && workspace.Exists(path.Join(parent, "zotero.sqlite")):
		return true
	case strings.EqualFold(path.Ext(parent), ".data") && slices.Contains([]string{"rdb", "sdb", "tdb", "trash"}, strings.ToLower(base)):
		return true
	}
	return slices.ContainsFunc(signsOfOthers, func(sign string) bool { return workspace.Exists(path.Join(dir, sign)) })
}

// IsSignOfOthers reports whether a file tells that its folder, or one beside it, is not to be read.
func IsSignOfOthers(file string) bool {
	return slices.ContainsFunc(append(slices.Clip(signsOfOthers), "zotero.sqlite"), func(sign string) bool { return strings.HasSuffix("/"+file, "/"+sign) })
}

// placeOf is the folder within which a file's name must be unique. The workspace's own folders are one place.
func placeOf(file string) string {
	if dir := path.Dir(file); !slices.Contains(paperFolders, dir) && dir != paths.Promoted && dir != paths.Supplements {
		return dir
	}
	return "."
}

// IsNested reports whether a file is in a subfolder that someone else has named.
func IsNested(file string) bool { return placeOf(file) != "." }

// PublicName is what a paper's file is called in whatever goes out. The names of a person's folders are private.
func PublicName(id, file string) string {
	if !IsNested(file) {
		return file
	}
	return paths.Papers + "/" + id + strings.ToLower(path.Ext(file))
}
