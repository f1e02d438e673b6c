package intake

import (
	"path"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

// correspondence matches the ids of what is sent with a manuscript. It is confidential, and would be published as a paper.
var correspondence = pattern.MustCompile(`(?:^|-)(?:cover(?:ing)?-?(?:letter|sheet)|(?:responses?|reply|replies|answers?)-?to-?(?:the-)?(?:reviewer|referee|editor)s?|` +
	`(?:response|rebuttal|decision)-?letter|(?:reviewers?|referees?)-?\d?-?(?:comments|reports?)|(?:consort|prisma|strobe|arrive|stard|spirit|reporting)-?\d*-?checklist)(?:-|\d|$)|` +
	`^(?:rebuttal|highlights|title-?page|letter|review|checklist)(?:-v?\d+)?$`)

// judgeWord is [judge] for a Word file.
func judgeWord(file string) (isPaper bool, reason string) {
	switch id := IDOf(file); {
	case strings.HasPrefix(path.Base(file), "~$"), id == "readme": // Word keeps the first beside a file that is open.
		return false, ""
	case correspondence.MatchString(id), housekeeping.MatchString(id):
		return false, "named like a letter, a form or notes; rename it if it is a paper"
	}
	return true, ""
}

// withoutDrafts leaves out each Word file that is named as a paper in another format is, since that was most likely made from it.
func withoutDrafts(files []schemas.Source) (kept []schemas.Source, drafts []Skipped) {
	others := map[[2]string]bool{}
	for _, file := range files {
		if file.Format != schemas.FormatWord {
			others[[2]string{placeOf(file.File), IDOf(file.File)}] = true
		}
	}
	for _, file := range files {
		if file.Format == schemas.FormatWord && others[[2]string{placeOf(file.File), IDOf(file.File)}] {
			drafts = append(drafts, Skipped{file.File, "the paper of that name is read from its other file; rename this one to audit it too"})
		} else {
			kept = append(kept, file)
		}
	}
	return kept, drafts
}
