package intake

import (
	"bytes"
	"os"
	"path"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/read"
	"paperaudit/schemas"
)

// Skipped is a file that looks like a paper and is not audited.
type Skipped struct {
	// File is relative to the workspace. A folder's name ends in a slash.
	File string
	// Reason is a clause in lower case, with the remedy after a semicolon. Files with one reason are shown together.
	Reason string
}

// maxFolders bounds the search of each subfolder, which may be a whole disk.
const maxFolders = 2000

// Extracted is the reason for our own page-tagged text, where it belongs to no paper.
const Extracted = "text that paperaudit extracted; delete its first line to have it audited"

const (
	inSubfolder  = "subfolders are not read; build with --recursive, or move papers to pdf/"
	inReserved   = "this folder's name is one of the workspace's own; move papers to pdf/"
	tooLarge     = "a folder too large to search for papers; move any to pdf/"
	unlisted     = "a folder that cannot be listed; move any papers to pdf/"
	linkedFolder = "a link to a folder; copy any papers to pdf/"
	noExtension  = "a PDF under another extension; add .pdf to the name"
	table        = "a table; if it is a paper's supplement, move it to supplements/<id>/"
	archive      = "an archive; unpack any papers into pdf/"
)

// lookAlikes are the kinds of file in which papers come, and that no reader takes.
var lookAlikes = []struct{ extensions, reason string }{
	{".doc .odt .rtf .pages .wpd", "a word processor's file that is not read; save it as .docx or PDF"},
	{".epub .mobi .azw3 .djvu .ps .dvi .xps .ppt .pptx .odp", "a kind of document that is not read; convert it to PDF"},
	{".tex .ltx", "a LaTeX source, which is not read; use the PDF that it makes"},
	{".rst .adoc .org .typ .rmd .qmd .ipynb", "the source of a document; add the PDF that it makes"},
	{".html .htm .xhtml .mhtml .mht .webarchive", "a web page; download the paper's PDF or JATS XML"},
	{".tif .tiff", "a picture; convert a scanned paper to PDF, and build with --ocr"},
	{".crdownload .part .download", "an unfinished download; download it again"},
	{".csv .tsv .xls .xlsx .xlsm .ods .numbers", table},
	{".zip .tar .gz .tgz .bz2 .xz .zst .7z .rar", archive},
}

var (
	// ownFolders hold what paperaudit wrote, or has taken in.
	ownFolders = []string{
		paths.Papers, paths.Texts, paths.Supplements, paths.Evidence, paths.Promoted, paths.Staged, "data/responses", "data/lookups", folder.Replaced,
	}
)

// PassedOver lists what may be a paper although [Scan] leaves it out.
func PassedOver(workspace *folder.Folder, folders []string) (skipped []Skipped) {
	var papers []schemas.Source
	isRead := lists.Set(folders)
	for _, dir := range folders {
		files, err := workspace.List(dir)
		if err != nil {
			skipped = append(skipped, Skipped{dir + "/", unlisted})
		}
		for _, file := range files {
			if isPaper, reason := judge(workspace, file); isPaper {
				papers = append(papers, schemas.Source{File: file, Format: read.FormatOf(file)})
			} else if reason != "" && !slices.Contains(ownFolders, file) && !isIncidental(file, reason) {
				skipped = append(skipped, Skipped{file, reason})
			}
		}
		subfolders, _ := workspace.Directories(dir)
		for _, subfolder := range subfolders {
			if !isRead[subfolder] {
				skipped = append(skipped, searchFolder(workspace, subfolder)...)
			}
		}
	}
	_, drafts := withoutDrafts(papers)
	return append(skipped, drafts...)
}

// Unconverted says what to do about a manuscript in a format that is not read, or returns "".
func Unconverted(file string) (reason string) {
	if extension := strings.ToLower(path.Ext(file)); slices.Contains([]string{".doc", ".odt", ".rtf", ".tex"}, extension) {
		return reasonFor(extension)
	}
	return ""
}

func reasonFor(extension string) string {
	for _, kind := range lookAlikes {
		if slices.Contains(strings.Fields(kind.extensions), extension) {
			return kind.reason
		}
	}
	return ""
}

var zoteroItem = pattern.MustCompile(`(?:^|/)[0-9A-Z]{8}/`)

// isIncidental is true of a subfolder's tables, and of the web pages that Zotero saves beside its papers.
func isIncidental(file, reason string) bool {
	return IsNested(file) && reason == table || zoteroItem.MatchString(file) && strings.HasPrefix(reason, "a web page")
}

func searchFolder(workspace *folder.Folder, top string) (skipped []Skipped) {
	for queue, searched := []string{top}, 0; len(queue) > 0; queue, searched = queue[1:], searched+1 {
		dir := queue[0]
		if searched == maxFolders {
			return append(skipped, Skipped{top + "/", tooLarge})
		}

		if isOthers(workspace, dir) || isLitter(dir) || slices.Contains(ownFolders, dir) {
			continue
		}
		files, filesErr := workspace.List(dir)
		subfolders, _ := workspace.Directories(dir)
		if queue = append(queue, subfolders...); filesErr != nil {
			skipped = append(skipped, Skipped{dir + "/", unlisted})
		}
		for _, file := range files {
			if path.Ext(file) == ".json" { // There are thousands of ours.
				continue
			}
			if isPaper, reason := judge(workspace, file); isPaper && MayHoldPapers(dir) {
				skipped = append(skipped, Skipped{file, inSubfolder})
			} else if isPaper {
				skipped = append(skipped, Skipped{file, inReserved})
			} else if reason != "" && !isIncidental(file, reason) {
				skipped = append(skipped, Skipped{file, reason})
			}
		}
	}
	return skipped
}

// lookAlike says why a file of no format that is read may still be taken for a paper, or returns "".
func lookAlike(workspace *folder.Folder, file string) string {
	const enough = 64
	head, err := workspace.Head(file, enough)
	if err != nil {
		if info, err := os.Stat(workspace.Path(file)); err == nil && info.IsDir() {
			return linkedFolder
		}
	}
	if reason := reasonFor(strings.ToLower(path.Ext(file))); reason == archive && bytes.Contains(head, []byte("data/site/")) {
		return "" // A snapshot starts with that folder.
	} else if reason != "" {
		return reason
	}
	if bytes.HasPrefix(head, []byte("%PDF-")) { // As 2301.12345 may be.
		return noExtension
	}
	return ""
}
