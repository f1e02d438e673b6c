package paper

import (
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// maxStatementLength holds even where a stored file was edited to quote more.
const maxStatementLength = 320

// rightsView says whether a paper's text is published, and which of its words decided.
type rightsView struct {
	Outcome, Reason, Statement string
	// Covers says which pages of the file were left out as no part of the paper.
	Covers string
}

func (v *viewer) rights() rightsView {
	paper := v.Audit.Paper
	if paper == nil {
		return rightsView{Outcome: "The full text is not published here.", Reason: "The paper was not at hand."}
	}
	rights := paper.Metadata.Rights
	shown := rightsView{
		Reason: rightsReason(rights), Statement: wording.Shorten(rights.Statement, maxStatementLength),
		Covers: pagesNote(paper.Source.CoverPages,
			"of the file is a cover sheet or letter, and was left out.", "of the file are cover sheets or letters, and were left out."),
	}
	switch {
	case v.FullText && paper.IsOpen():
		shown.Outcome = "The full text is published here."
	case v.FullText:
		shown.Outcome = "The full text is published here, by the choice of this site's publisher."
	case paper.IsOpen():
		shown.Outcome = "The full text is not published here, though its licence would allow it."
	default:
		shown.Outcome = "The full text is not published here."
	}
	return shown
}

func rightsReason(rights schemas.Rights) string {
	switch status := rights.Status; {
	case status == schemas.RightsOpen:
		return "The paper states an open licence:"
	case status == schemas.RightsRestricted:
		return "The paper's file restricts its use:"
	case status == schemas.RightsSubmitted:
		return "The file holds a submission system's cover sheet or a cover letter, so it may be a manuscript under review."
	case status == schemas.RightsUnstated:
		return "No statement of an open licence was found in the paper."
	case rights.Statement != "":
		return "A licence is named, but not plainly as this paper's own and in force:"
	}
	return "The paper's file was not at hand to confirm an open licence."
}
