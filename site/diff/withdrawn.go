package diff

import (
	"fmt"
	"slices"

	"paperaudit/pipeline"
	"paperaudit/schemas"
)

// withhold takes out what the base said of the papers that the head has withdrawn. Their ids stay, for the reviewer.
func withhold(diff *schemas.Diff, head *pipeline.Workspace) {
	withdrawn, found := head.Withdrawn(), false
	for i, paper := range diff.Papers {
		if slices.Contains(withdrawn, paper.ID) {
			diff.Papers[i], found = schemas.PaperDiff{ID: paper.ID, Title: paper.ID, BaseState: paper.BaseState}, true
		}
	}
	if found {
		// A question that no paper is left to ask was worded by one of them.
		diff.Consensus = slices.DeleteFunc(diff.Consensus, func(change schemas.ConsensusChange) bool { return change.After == nil })
	}
	mentions := head.WithdrawnMentions()
	hide := func(all []schemas.Edit, mayBeOfIt bool) {
		for i, edit := range all {
			if edit.Before != "" && (mayBeOfIt || mentions.In(edit.Before)) {
				all[i].Before = "(words that may be of a withdrawn paper)"
			}
		}
	}
	for _, paper := range diff.Papers {
		hide(paper.Edits, false)
	}
	if diff.Corpus == nil {
		return
	}
	hide(diff.Corpus.Edits, found)
	for i := range diff.Corpus.Changes {
		change, cited := &diff.Corpus.Changes[i], len(diff.Corpus.Changes[i].Removed)
		change.Removed = slices.DeleteFunc(change.Removed, func(id string) bool { return slices.Contains(withdrawn, id) })
		if change.Kind == schemas.CorpusChangeFindingRemoved && (len(change.Removed) < cited || mentions.In(change.Text)) {
			change.Text = "A finding on a withdrawn paper"
		}
	}
}

// ForSite leaves the withdrawn papers unnamed, as a site does everywhere else.
func ForSite(diff *schemas.Diff, withdrawn []string) {
	before := len(diff.Papers)
	diff.Papers = slices.DeleteFunc(diff.Papers, func(paper schemas.PaperDiff) bool { return slices.Contains(withdrawn, paper.ID) })
	if n := before - len(diff.Papers); n > 0 {
		diff.Notes = append(diff.Notes, fmt.Sprintf("Papers withdrawn, which the site does not name: %d.", n))
	}
}
