package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"paperaudit/pipeline/workspace"
	"paperaudit/pipeline/workspace/intake"
)

// maxNamed keeps a line of the summary short.
const maxNamed = 5

// nameUnread ends a build's summary with what its count of papers does not show.
func (in *invocation) nameUnread(unread workspace.Unread) {
	for _, line := range in.unreadLines(unread) {
		in.printf("  %s", line)
	}
}

func (in *invocation) unreadLines(unread workspace.Unread) (lines []string) {
	byReason := map[string][]string{}
	for _, file := range unread.Files {
		byReason[file.Reason] = append(byReason[file.Reason], file.File)
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		lines = append(lines, fmt.Sprintf("Not read:    %s (%s).", in.shortList(byReason[reason]), in.screened(reason)))
	}
	if len(unread.Withdrawn) > 0 {
		lines = append(lines, fmt.Sprintf("Withdrawn:   %s; `paperaudit remove --undo ID` brings one back.", in.shortList(unread.Withdrawn)))
	}
	if len(unread.Deleted) > 0 {
		lines = append(lines, fmt.Sprintf("File gone:   %s; each stays on the site until `paperaudit remove ID`.", in.shortList(unread.Deleted)))
	}
	return lines
}

func (in *invocation) shortList(names []string) string {
	if len(names) > maxNamed {
		names = append(names[:maxNamed:maxNamed], fmt.Sprintf("and %d more that `paperaudit status` lists", len(names)-maxNamed))
	}
	return in.screened(strings.Join(names, ", "))
}

// screened is for the names of files, which the IP screen has not seen and a CI log would show.
func (in *invocation) screened(text string) string {
	if in.mask == nil {
		return text
	}
	return in.mask(text)
}

func listUnread(files []intake.Skipped, say func(format string, args ...any)) {
	for _, file := range files {
		say("Not read: %s (%s).", file.File, file.Reason)
	}
}
