package validate

import (
	"fmt"
	"maps"
	"slices"

	"paperaudit/pipeline/internal/jsonfile"
	"paperaudit/pipeline/internal/suggest"
	"paperaudit/schemas"
)

// Cited is what a synthesis may cite of one paper.
type Cited struct {
	ClaimIDs []string
	// Unparsed is set when the record is not JSON, so that its claims are not known.
	Unparsed  bool
	Withdrawn bool
}

// Corpus validates the synthesis against the papers, by id.
// The synthesis is returned only if it has no errors.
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
			checkCitation(fmt.Sprintf("/findings/%d/papers/%d", i, j), cited, papers, func(pointer, message, remedy string) {
				report(pointer, CorpusReference.ID, message, remedy)
			})
		}
	}
	outcome := Outcome(CorpusReference.ID, problems)
	if len(problems) > 0 {
		return nil, problems, outcome
	}
	return file.Value, nil, outcome
}

func checkCitation(pointer string, cited schemas.CorpusCitation, papers map[string]Cited, report func(pointer, message, remedy string)) {
	switch paper, exists := papers[cited.PaperID]; {
	case !exists:
		report(pointer+"/paper_id", fmt.Sprintf("the workspace has no paper %.80q", cited.PaperID),
			suggest.Remedy(cited.PaperID, slices.Sorted(maps.Keys(papers)), "Add the paper, or delete the citation."))
	case paper.Withdrawn:
		report(pointer+"/paper_id", cited.PaperID+" has been withdrawn", "Delete the citation, and whatever the synthesis says of that paper.")
	case !paper.Unparsed:
		for i, claim := range cited.ClaimIDs {
			if !slices.Contains(paper.ClaimIDs, claim) {
				report(fmt.Sprintf("%s/claim_ids/%d", pointer, i), fmt.Sprintf("%s has no claim %.20s", cited.PaperID, claim), "Correct the id, or delete it.")
			}
		}
	}
}
