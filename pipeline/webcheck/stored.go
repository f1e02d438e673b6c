package webcheck

import (
	"fmt"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/schemas"
)

var (
	ruleSound = schemas.RuleDoc{
		ID: "web_results", Level: schemas.LevelError,
		Doc: "A paper's web check has the shape that its schema gives, lists every source that it refers to, and quotes an abstract for each judgement.",
	}
	ruleCurrent = schemas.RuleDoc{ID: "web_stale", Level: schemas.LevelWarning, Doc: "A paper's web check was made of its file as that is now."}
)

// Rules documents the validation rules for web.json.
func Rules() []schemas.RuleDoc { return []schemas.RuleDoc{ruleSound, ruleCurrent} }

// Stored is a paper's web.json as it was read.
type Stored struct {
	// Results is nil when there are none, they have errors, or they may be those of another paper.
	Results  *schemas.WebResults
	Problems []schemas.Diagnostic
	Outcomes []schemas.RuleOutcome
}

// Load reads and validates a paper's results. The paper is nil when its text is not at hand.
func Load(files *folder.Folder, id string, paper *schemas.Paper) Stored {
	name := paths.Web(id)
	if !files.Exists(name) {
		const reason = "webcheck has not been run"
		return Stored{Outcomes: []schemas.RuleOutcome{validate.NotRun(ruleSound.ID, reason), validate.NotRun(ruleCurrent.ID, reason)}}
	}
	remedy := fmt.Sprintf("Run `paperaudit webcheck %s`, which writes this file anew.", id)
	results, problems := readSound(files, id, remedy)
	current := validate.NotRun(ruleCurrent.ID, "the paper's file is not at hand")
	switch {
	case results == nil:
		current.Reason = "the web check could not be read"
	case paper != nil && paper.Source.File != paths.Text(id):
		if results.SourceSHA256 != paper.Source.SHA256 {
			// Notices belong to the DOI, and so outlast a new copy of the same paper.
			message := "the paper's file has changed since the web check, so its references may have too"
			if results.Paper.DOI == "" || results.Paper.DOI != paper.Metadata.DOI {
				results, message = nil, "the paper's file has changed since the web check, which is left out of the audit"
			}
			problems = append(problems, validate.About(ruleCurrent, name, message, remedy))
		}
		current = validate.Outcome(ruleCurrent.ID, problems)
	}
	return Stored{results, problems, []schemas.RuleOutcome{validate.Outcome(ruleSound.ID, problems), current}}
}

// readSound returns either the results or their errors.
func readSound(files *folder.Folder, id, remedy string) (*schemas.WebResults, []schemas.Diagnostic) {
	name := paths.Web(id)
	data, err := files.Read(name)
	if err != nil {
		return nil, []schemas.Diagnostic{validate.About(ruleSound, name, "cannot read the web check: "+folder.Cause(err).Error(), remedy)}
	}
	file := jsonfile.Read[schemas.WebResults](name, data, schemas.WebResultsSchema)
	problems := file.Problems
	if len(problems) == 0 {
		problems = inconsistencies(file, id)
	}
	for i := range problems {
		problems[i].Rule, problems[i].Remedy = ruleSound.ID, remedy
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return file.Value, nil
}

func inconsistencies(file jsonfile.File[schemas.WebResults], id string) (problems []schemas.Diagnostic) {
	require := func(holds bool, pointer, message string) {
		if !holds {
			problems = append(problems, file.Diagnostic(pointer, ruleSound.ID, message, ""))
		}
	}
	require(file.Value.PaperID == id, "/paper_id", "these are the results of another paper")
	listed := map[string]bool{}
	for i, source := range file.Value.Sources {
		require(!listed[source.ID], fmt.Sprintf("/sources/%d/id", i), "two sources have the id "+source.ID)
		listed[source.ID] = true
	}
	for i, check := range slices.Concat([]schemas.WorkCheck{file.Value.Paper}, file.Value.References) {
		pointer := "/paper"
		if i > 0 {
			pointer = fmt.Sprintf("/references/%d", i-1)
		}
		require(len(check.SourceIDs) > 0 || len(check.Notices) == 0 && check.Outcome == schemas.LookupNotChecked, pointer, "this finding names no source")
		for j, source := range check.SourceIDs {
			require(listed[source], fmt.Sprintf("%s/source_ids/%d", pointer, j), "there is no source "+source)
		}
		for j, citation := range check.Citations {
			require(citation.Status == schemas.ExternalNotChecked || citation.AbstractQuote != "",
				fmt.Sprintf("%s/citations/%d/status", pointer, j), "this judgement quotes no abstract")
		}
	}
	return problems
}

// IsRetracted reports whether a paper's web check found it retracted. False does not show that it stands.
func IsRetracted(files *folder.Folder, id string) bool {
	retractedAs := func(paper *schemas.Paper) (retracted bool) {
		if results := Load(files, id, paper).Results; results != nil {
			_, retracted = results.Paper.Retraction()
		}
		return retracted
	}
	// Retractions are rare, so the blocks are read only to see that one is still this paper's.
	if !retractedAs(nil) {
		return false
	}
	paper, _ := stored.Blocks(files, id) // Damaged blocks are reported by the stages that need them.
	if paper == nil {
		if standIn, _ := excerpt.Load(files, id); standIn != nil {
			paper = standIn.Paper
		}
	}
	return retractedAs(paper)
}
