package workspace

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/workspace/intake"
)

// Unread is what someone who looks at the workspace's folder may think was read, and was not.
// It is no diagnostic, since those are published and these names may be private.
type Unread struct {
	// Files look like papers and are not audited.
	Files []intake.Skipped
	// Withdrawn are the ids of withdrawn papers whose file or record is there.
	Withdrawn []string
	// Deleted are the ids of papers that are audited from an earlier reading, since their file has gone.
	Deleted []string
}

// Unread lists each kind in order.
func (c *Contents) Unread() Unread {
	unread := Unread{Files: c.unreadFiles()}
	for _, entry := range c.Entries() {
		switch _, atHand := c.Sources[entry.ID]; {
		case entry.Withdrawn && (atHand || c.files.Exists(paths.Record(entry.ID))):
			unread.Withdrawn = append(unread.Withdrawn, entry.ID)
		case !atHand && !entry.Withdrawn && entry.SHA256 != "" && !c.isLeftOut(entry.ID) && c.files.Exists(paths.Processed(entry.ID)):
			unread.Deleted = append(unread.Deleted, entry.ID)
		}
	}
	return unread
}

// unreadFiles leaves out a file whose bytes are audited under another name, as a library's PDFs are.
func (c *Contents) unreadFiles() []intake.Skipped {
	files := intake.PassedOver(c.files, c.Folders)
	if len(files) > 0 {
		// Sizes come first, which saves reading a whole library.
		sizes, hashes := map[int64]bool{}, map[string]bool{}
		for _, source := range c.Sources {
			sizes[c.sizeOf(source.File)], hashes[source.SHA256] = true, true
		}
		isSupplement := map[string]bool{}
		for _, own := range c.Supplements {
			for _, file := range own {
				isSupplement[file.File] = true
			}
		}
		files = slices.DeleteFunc(files, func(f intake.Skipped) bool {
			size := c.sizeOf(f.File)
			return isSupplement[f.File] || size > 0 && sizes[size] && hashes[c.files.Hash(f.File)]
		})
	}
	for _, name := range c.ownerless {
		files = append(files, intake.Skipped{File: name, Reason: "no paper has this id or name; a paper's supplements go in supplements/<id>/"})
	}
	texts, _ := c.files.List(paths.Texts) // Scan has listed them.
	for _, file := range texts {
		if id := intake.IDOf(file); c.Registry[id].ID == "" && file == paths.Text(id) && c.HasOurText(id) {
			files = append(files, intake.Skipped{File: file, Reason: intake.Extracted})
		}
	}
	for file := range c.copies {
		if !isPromoted(file) {
			files = append(files, intake.Skipped{File: file, Reason: "another file of the same paper is read, or has been withdrawn"})
		}
	}
	slices.SortFunc(files, func(a, b intake.Skipped) int { return strings.Compare(a.File, b.File) })
	return files
}

func (c *Contents) sizeOf(name string) int64 {
	info, err := os.Stat(c.files.Path(name))
	if err != nil {
		return 0
	}
	return info.Size()
}

// passedOverIn continues the error for a folder without papers.
func passedOverIn(files *folder.Folder, folders []string) string {
	const maxNamed = 10
	var text strings.Builder
	skipped := intake.PassedOver(files, folders)
	for _, file := range lists.First(skipped, maxNamed) {
		fmt.Fprintf(&text, "\n  Not read: %s (%s)", file.File, file.Reason)
	}
	if len(skipped) > maxNamed {
		fmt.Fprintf(&text, "\n  and %d more", len(skipped)-maxNamed)
	}
	return text.String()
}
