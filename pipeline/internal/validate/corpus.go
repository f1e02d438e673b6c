package validate

import (
	"fmt"
	"maps"
	"slices"

	"paperaudit/pipeline/internal/jsonfile"
	"paperaudit/pipeline/internal/suggest"
	"paperaudit/schemas"
)

// Corpus validates the synthesis against the ids of each paper's claims.
// The synthesis is returned only if it has no errors.
func Corpus(name string, data []byte, claimsByPaper map[string][]string) (*schemas.Corpus, []schemas.Diagnostic, schemas.RuleOutcome) {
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
			pointer := fmt.Sprintf("/findings/%d/papers/%d", i, j)
			claims, exists := claimsByPaper[cited.PaperID]
			if !exists {
				report(pointer+"/paper_id", CorpusReference.ID, fmt.Sprintf("the workspace has no paper %.80q", cited.PaperID),
					suggest.Remedy(cited.PaperID, slices.Sorted(maps.Keys(claimsByPaper)), "Add the paper, or delete the citation."))
				continue
			}
			for k, claim := range cited.ClaimIDs {
				if !slices.Contains(claims, claim) {
					report(fmt.Sprintf("%s/claim_ids/%d", pointer, k), CorpusReference.ID,
						fmt.Sprintf("%s has no claim %.20s", cited.PaperID, claim), "Correct the id, or delete it.")
				}
			}
		}
	}
	outcome := Outcome(CorpusReference.ID, problems)
	if len(problems) > 0 {
		return nil, problems, outcome
	}
	return file.Value, nil, outcome
}
