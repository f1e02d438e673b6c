package validate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/suggest"
	"paperaudit/schemas"
)

// Cited is what a synthesis may cite of one paper.
type Cited struct {
	ClaimIDs []string
	// Unparsed is set when the record is not JSON, so that its claims are not known.
	Unparsed  bool
	Withdrawn bool
	Followed  Followed `json:"-"`
}

// Followed says where the synthesis's citations of one paper lead now.
type Followed struct {
	// Now has the id that each cited claim has today, or "" for one that is gone. It lacks a number that never had a claim.
	Now map[Citation]string
	// Unread is set while the record is too damaged to look in.
	Unread bool
	// Problems are those of the file that remembers what the citations meant.
	Problems []schemas.Diagnostic
}

// Citation is a claim's number as the finding at an index writes it.
type Citation struct {
	Finding int
	ClaimID string
}

// Corpus validates the synthesis against the papers, by id.
// The synthesis is returned only if it has no errors, and then with the numbers that its claims have today.
func Corpus(name string, data []byte, papers map[string]Cited) (*schemas.Corpus, []schemas.Diagnostic, schemas.RuleOutcome) {
	file := jsonfile.Read[schemas.Corpus](name, data, schemas.CorpusSchema)
	if file.Value == nil {
		return nil, file.Problems, NotRun(CorpusReference.ID, "the synthesis is not valid JSON")
	}
	problems := file.Problems
	report := func(pointer, rule, message, remedy string) {
		problems = append(problems, file.Diagnostic(pointer, rule, message, remedy))
	}
	seen := map[string]bool{}
	for i, finding := range file.Value.Findings {
		if seen[finding.ID] {
			report(fmt.Sprintf("/findings/%d/id", i), ruleDuplicateID, fmt.Sprintf("two findings have the id %.20s", finding.ID), "Give one of them an unused number.")
		}
		seen[finding.ID] = true
		for j, cited := range finding.Papers {
			checkCitation(fmt.Sprintf("/findings/%d/papers/%d", i, j), i, cited, papers, func(pointer, message, remedy string) {
				report(pointer, CorpusReference.ID, message, remedy)
			})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(papers)) {
		problems = append(problems, papers[id].Followed.Problems...)
	}
	outcome := Outcome(CorpusReference.ID, problems)
	if len(problems) > 0 {
		return nil, problems, outcome
	}
	return file.Value, renumber(file, papers), outcome
}

// renumber gives each cited claim its number of today, and drops and reports those that are gone.
func renumber(file jsonfile.File[schemas.Corpus], papers map[string]Cited) (lost []schemas.Diagnostic) {
	for i, finding := range file.Value.Findings {
		for j, cited := range finding.Papers {
			var ids []string
			for k, id := range cited.ClaimIDs {
				if now, followed := papers[cited.PaperID].Followed.Now[Citation{i, id}]; now != "" || !followed {
					ids = append(ids, cmp.Or(now, id))
				} else {
					warning := file.Diagnostic(fmt.Sprintf("/findings/%d/papers/%d/claim_ids/%d", i, j, k), CorpusClaimLost.ID,
						fmt.Sprintf("the claim that %s cited as %s is no longer in the record of %s, so it is not linked", finding.ID, id, cited.PaperID),
						"If the finding still holds, give the number that its claim has now. To keep this number, delete it, validate, and put it back.")
					warning.Severity = CorpusClaimLost.Level
					lost = append(lost, warning)
				}
			}
			finding.Papers[j].ClaimIDs = ids
		}
	}
	return lost
}

// FollowingOutcome is that of [CorpusClaimLost], from what [Corpus] returned.
func FollowingOutcome(references schemas.RuleOutcome, problems []schemas.Diagnostic) schemas.RuleOutcome {
	if references.Status == schemas.RuleNotRun {
		return NotRun(CorpusClaimLost.ID, references.Reason)
	} else if schemas.CountLevel(problems, schemas.LevelError) > 0 {
		return NotRun(CorpusClaimLost.ID, "the synthesis has errors")
	}
	return Outcome(CorpusClaimLost.ID, problems)
}

func checkCitation(pointer string, finding int, cited schemas.CorpusCitation, papers map[string]Cited, report func(pointer, message, remedy string)) {
	switch paper, exists := papers[cited.PaperID]; {
	case !exists:
		report(pointer+"/paper_id", fmt.Sprintf("the workspace has no paper %.80q", cited.PaperID),
			suggest.Remedy(cited.PaperID, slices.Sorted(maps.Keys(papers)), "Add the paper, or delete the citation."))
	case paper.Withdrawn:
		report(pointer+"/paper_id", cited.PaperID+" has been withdrawn", "Delete the citation, and whatever the synthesis says of that paper.")
	case !paper.Unparsed && !paper.Followed.Unread:
		for i, claim := range cited.ClaimIDs {
			if _, followed := paper.Followed.Now[Citation{finding, claim}]; !followed && !slices.Contains(paper.ClaimIDs, claim) {
				report(fmt.Sprintf("%s/claim_ids/%d", pointer, i), fmt.Sprintf("%s has no claim %.20s", cited.PaperID, claim), "Correct the id, or delete it.")
			}
		}
	}
}
