package main

import (
	"fmt"
	"strings"

	"paperaudit/pipeline"
)

// maxNamed keeps a line of the summary short.
const maxNamed = 5

// nameUnread ends a build's summary with what its count of papers does not show.
func (in *invocation) nameUnread(unread pipeline.Unread) {
	say := func(names []string, format string) {
		if len(names) > maxNamed {
			names = append(names[:maxNamed:maxNamed], fmt.Sprintf("and %d more", len(names)-maxNamed))
		}
		list := strings.Join(names, ", ")
		// The IP screen has not seen these names, and a CI log would show them.
		if in.mask != nil {
			list = in.mask(list)
		}
		if len(names) > 0 {
			in.printf(format, list)
		}
	}
	say(unread.Files, "  Not read:    %s. Only .pdf, .xml, .txt and .md files in the folder itself or in pdf/ are.")
	say(unread.Withdrawn, "  Withdrawn:   %s; `paperaudit remove --undo ID` brings one back.")
	say(unread.Deleted, "  File gone:   %s; each stays on the site until `paperaudit remove ID`.")
}
