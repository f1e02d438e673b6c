package pipeline

import (
	"slices"

	"paperaudit/pipeline/internal/intake"
	"paperaudit/pipeline/internal/paths"
)

// Unread is what someone who looks at the workspace's folder may think was read, and was not.
// It is no diagnostic, since those are published and these names may be private.
type Unread struct {
	// Files may be papers, but are of a kind or in a place that is not read. A folder's name ends in a slash.
	Files []string
	// Withdrawn are the ids of withdrawn papers whose file is there. It may be another file by now.
	Withdrawn []string
	// Deleted are the ids of papers that are audited from an earlier reading, since their file has gone.
	Deleted []string
}

// Unread lists each kind in order.
func (w *Workspace) Unread() Unread {
	// With a library, folders of PDFs are where its papers come from.
	unread := Unread{Files: intake.PassedOver(w.files, len(w.catalogue.Entries) == 0)}
	slices.Sort(unread.Files)
	for _, entry := range w.entries() {
		switch _, atHand := w.sources[entry.ID]; {
		case atHand && entry.Withdrawn:
			unread.Withdrawn = append(unread.Withdrawn, entry.ID)
		case !atHand && !entry.Withdrawn && entry.File != "" && !w.isLeftOut(entry.ID) && w.files.Exists(paths.Processed(entry.ID)):
			unread.Deleted = append(unread.Deleted, entry.ID)
		}
	}
	return unread
}
