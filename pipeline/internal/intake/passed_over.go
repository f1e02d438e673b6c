package intake

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/folder"
	"paperaudit/pipeline/internal/paths"
	"paperaudit/schemas"
)

// searchDepth reaches the PDFs of a reference manager's export, such as files/12/paper.pdf, without walking a whole disk.
const searchDepth = 2

var (
	manuscriptExtensions = []string{".doc", ".docx", ".odt", ".rtf", ".epub"}
	ownFolders           = []string{paths.Papers, paths.Texts, paths.Records, paths.AllCorrections, paths.Library, "data", "report"}
	// Another workspace, and a site, answer for their own PDFs.
	signsOfOthers = []string{paths.Registry, ".paperaudit-files"}
)

// PassedOver lists the files that may be papers although [Scan] leaves them out and, if asked,
// the folders that hold PDFs, each with a slash. What cannot be read is not listed.
func PassedOver(workspace *folder.Folder, withFolders bool) (names []string) {
	for _, dir := range []string{".", paths.Papers} {
		files, _ := workspace.List(dir)
		for _, file := range files {
			if FormatOf(file) == "" && mayBePaper(workspace, file) {
				names = append(names, file)
			}
		}
		folders, _ := workspace.Directories(dir)
		for _, name := range folders {
			if withFolders && !slices.Contains(ownFolders, name) && holdsPDF(workspace, name, searchDepth) {
				names = append(names, name+"/")
			}
		}
	}
	return names
}

// mayBePaper also knows a PDF that was saved without its extension, as 2301.12345 may be.
func mayBePaper(workspace *folder.Folder, file string) bool {
	const signature = "%PDF-"
	head, _ := workspace.Head(file, int64(len(signature)))
	return bytes.HasPrefix(head, []byte(signature)) || slices.Contains(manuscriptExtensions, strings.ToLower(path.Ext(file)))
}

func holdsPDF(workspace *folder.Folder, dir string, depth int) bool {
	if depth == 0 || slices.ContainsFunc(signsOfOthers, func(sign string) bool { return workspace.Exists(path.Join(dir, sign)) }) {
		return false
	}
	files, _ := workspace.List(dir)
	folders, _ := workspace.Directories(dir)
	return slices.ContainsFunc(files, func(file string) bool { return FormatOf(file) == schemas.FormatPDF }) ||
		slices.ContainsFunc(folders, func(name string) bool { return holdsPDF(workspace, name, depth-1) })
}
