package audit

import (
	"fmt"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

func paragraphs(parts ...string) string { return wording.Join("\n\n", parts...) }

func change(before, after string) string {
	if before == after {
		return "was *" + before + "* and stays so"
	}
	return "was *" + before + "* and is now *" + after + "*"
}

// describe words a notice in Markdown.
func describe(notice schemas.Notice) string {
	text := wording.Spaced(notice.Type) + ", undated"
	if notice.Date != "" {
		text = strings.Replace(text, ", undated", " dated "+notice.Date, 1)
	}
	if notice.DOI != "" {
		text += " (" + notice.DOI + ")"
	}
	return prose.Literal(text + ", according to " + notice.Source)
}

// aboutNotices never says that a work is not retracted, since both catalogues miss some.
func aboutNotices(work schemas.WorkCheck) string {
	described := lists.Map(work.Notices, describe)
	switch _, retracted := work.Retraction(); {
	case retracted:
		return "**This work is retracted.** Notices: " + strings.Join(described, "; ") + "."
	case len(described) > 0:
		return "**This work has a notice:** " + strings.Join(described, "; ") + "."
	case work.NoticesChecked != "":
		return "No notice found in " + work.SearchedIn() + "."
	}
	return "Not checked for retractions or corrections."
}

func aboutPaper(paper schemas.WorkCheck, sourceIDs []string) string {
	text := wording.Join(" ", "The paper itself:", aboutNotices(paper), prose.Literal(paper.Notes()))
	if len(sourceIDs) > 0 {
		text += " See " + strings.Join(sourceIDs, ", ") + "."
	}
	return text
}

func aboutReading(reference schemas.WorkCheck, citation schemas.Citation) string {
	verb := map[schemas.ExternalStatus]string{
		schemas.ExternalCorroborated: "says this", schemas.ExternalPartiallyCorroborated: "says part of this", schemas.ExternalContradicted: "says otherwise",
	}[citation.Status]
	switch {
	case verb != "":
		return fmt.Sprintf("As the model %s reads it, the abstract %s: “%s” The full text was not read.",
			prose.Literal(citation.Model), verb, prose.Literal(citation.AbstractQuote))
	case citation.Model != "":
		return "The model " + prose.Literal(citation.Model+" was asked. "+citation.Note)
	case reference.Outcome == schemas.LookupMatched || reference.DOI != "":
		return wording.Join(" ", "That the work exists does not show that it says what is attributed to it, which was not checked.", prose.Literal(citation.Note))
	}
	return ""
}

// tally sums up the references. Its lists are of the ids of citation checks.
type tally struct {
	total              int
	outcomes           map[schemas.LookupOutcome]int
	statuses           map[schemas.ExternalStatus][]string
	searchedForNotices int
	retracted, noticed []string
}

func newTally() *tally {
	return &tally{outcomes: map[schemas.LookupOutcome]int{}, statuses: map[schemas.ExternalStatus][]string{}}
}

func (t *tally) add(reference schemas.WorkCheck, checks []schemas.CitationCheck) {
	t.total++
	t.outcomes[reference.Outcome]++
	if reference.NoticesChecked != "" {
		t.searchedForNotices++
	}
	if _, retracted := reference.Retraction(); retracted {
		t.retracted = append(t.retracted, checks[0].ID)
	} else if len(reference.Notices) > 0 {
		t.noticed = append(t.noticed, checks[0].ID)
	}
	for _, check := range checks {
		t.statuses[check.Status] = append(t.statuses[check.Status], check.ID)
	}
}

func (t *tally) references(isListOnly bool) string {
	if t.total == 0 {
		return "No list of references was read, so none was checked."
	}
	text := fmt.Sprintf("References: %d in all; %d matched, %d differing from the catalogue, %d registered elsewhere, %d not found in Crossref or OpenAlex, %d not checked. "+
		"Notices could be looked for on %d.", t.total, t.outcomes[schemas.LookupMatched], t.outcomes[schemas.LookupDiffers],
		t.outcomes[schemas.LookupElsewhere], t.outcomes[schemas.LookupNotFound], t.outcomes[schemas.LookupNotChecked], t.searchedForNotices)
	if isListOnly {
		text = fmt.Sprintf("References: %d in all, of which %d could be searched for in %s. Whether they exist was not checked.", t.total, t.searchedForNotices, schemas.ListName)
	}
	if t.outcomes[schemas.LookupDiffers]+t.outcomes[schemas.LookupNotFound] > 0 {
		text += " A difference or a miss may be our misreading, or a gap in the catalogues."
	}
	if len(t.retracted) > 0 {
		text += " **Cited works that are retracted:** " + strings.Join(t.retracted, ", ") + ". The paper may be older than the retraction, or cite the work knowingly."
	}
	if len(t.noticed) > 0 {
		text += " Cited works with a correction or another notice: " + strings.Join(t.noticed, ", ") + "."
	}
	return text
}

func (t *tally) attributions() string {
	agree, contrary := t.statuses[schemas.ExternalCorroborated], t.statuses[schemas.ExternalContradicted]
	partly := t.statuses[schemas.ExternalPartiallyCorroborated]
	switch {
	case t.total == 0:
		return ""
	case len(agree)+len(partly)+len(contrary) == 0:
		return "Whether the cited works say what is attributed to them is not checked."
	}
	text := fmt.Sprintf("Citing sentences that a model compared with the cited abstract: %d corroborated, %d in part, %d contradicted", len(agree), len(partly), len(contrary))
	if len(contrary) > 0 {
		text += " (" + strings.Join(contrary, ", ") + ")"
	}
	return text + ". The other citations are not checked."
}
