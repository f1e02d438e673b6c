// Package intake finds the papers in a workspace and gives each its id.
//
// A new file's id comes from its name. The registry remembers ids by hash and
// by DOI, so that a paper keeps its id, its record and its address on the site
// when its file is renamed or replaced.
package intake

import (
	"path"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/paths"
	"paperaudit/internal/textenc"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/read/jats"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
)

// headSize is how much of a file it takes to tell what it is.
const headSize = 16 << 10

var (
	// housekeeping matches the ids of text files that stand beside papers without being one.
	housekeeping = pattern.MustCompile(`^(read-?me|licen[cs]e|changelog|copying|notices?|changes|contributing|code-of-conduct|security|` +
		`authors|todo|notes|requirements|robots|cmakelists|generation-plan)$`)
	// ambiguous matches the ids that such a file and a paper may both have, as LICENSE-MIT and "License to Sin" do.
	ambiguous = pattern.MustCompile(`^(read-?me|licen[cs]e|changelog)-`)
	// paperSigns are an abstract, or a reported test.
	paperSigns = pattern.MustCompile(`(?im)^[#*_\s]*abstract\b|\bp[*_]? ?[<=] ?0?\.\d`)
)

// Scan lists the files in some of the [Folders] that may be papers, without their hashes.
func Scan(workspace *folder.Folder, folders []string) ([]schemas.Source, error) {
	var sources []schemas.Source
	for _, dir := range folders {
		files, err := workspace.List(dir)
		if err != nil && slices.Contains(paperFolders, dir) { // PassedOver names any other.
			return nil, err
		}
		for _, file := range files {
			if isPaper, _ := judge(workspace, file); isPaper {
				sources = append(sources, schemas.Source{File: file, Format: read.FormatOf(file)})
			}
		}
	}
	return sources, nil
}

// judge tells whether a file is a paper. For one that is not, but may be taken for one, it gives the reason.
func judge(workspace *folder.Folder, file string) (isPaper bool, reason string) {
	format := read.FormatOf(file)
	if format == "" {
		return false, lookAlike(workspace, file)
	}
	if format == schemas.FormatPDF {
		return true, ""
	}
	if format == schemas.FormatWord {
		return judgeWord(file)
	}
	id := IDOf(file)
	head, err := workspace.Head(file, headSize)
	switch {
	case format == schemas.FormatJATS && (err != nil || len(head) == 0 || jats.Is(head)):
		return true, "" // Extraction says why a file cannot be read.
	case format == schemas.FormatJATS:
		return false, "XML that is no JATS article; use the paper's PDF or JATS XML"
	case plaintext.IsOurs(head) && path.Dir(file) == paths.Texts:
		return false, ""
	case plaintext.IsOurs(head):
		return false, Extracted
	case id == "readme", housekeeping.MatchString(id) && !readsAsPaper(head): // A README may well quote its papers.
		return false, ""
	case housekeeping.MatchString(id), ambiguous.MatchString(id) && !readsAsPaper(head):
		return false, "named like a README, a licence or notes; rename it if it is a paper"
	}
	return true, ""
}

func readsAsPaper(head []byte) bool {
	return paperSigns.MatchString(textenc.Skim(head))
}
