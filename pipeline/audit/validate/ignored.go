package validate

import (
	"fmt"
	"slices"

	"paperaudit/schemas"
)

// FindingIgnored is applied to the merged audit, which alone has our checks and knows what was dismissed.
var FindingIgnored = warningRule("finding_ignored",
	"A favourable verdict by a model or a person has an issue for each of our errors and concerns that is major or changes significance, "+
		"and `well_supported` for each moderate one too.")

// IgnoredFindings holds a verdict against our own findings. The audit is made of the record in data, and weigh says how grave a finding is.
func IgnoredFindings(file string, data []byte, audit *schemas.Audit, weigh func(schemas.Check) schemas.Severity) (found []schemas.Diagnostic) {
	// Whoever corrects a verdict has the findings before them.
	if slices.ContainsFunc(audit.Corrections, func(c schemas.AppliedCorrection) bool {
		return c.Action == schemas.ActionVerdict && c.State == schemas.CorrectionInForce
	}) {
		return nil
	}
	verdict := audit.Record.Assessment.Verdict
	matters := map[schemas.Verdict][]schemas.Severity{
		schemas.VerdictWellSupported:   {schemas.SeverityMajor, schemas.SeverityModerate},
		schemas.VerdictMostlySupported: {schemas.SeverityMajor},
	}[verdict]
	issues := slices.Concat(audit.Record.Issues, audit.Dismissed.Issues)
	ignored := slices.DeleteFunc(audit.Uncited(), func(check schemas.Check) bool {
		quotes := func(issue schemas.Issue) bool { return audit.Quotes(issue, check) }
		return check.Query || !slices.Contains(matters, weigh(check)) || slices.ContainsFunc(issues, quotes)
	})
	if len(ignored) == 0 {
		return nil
	}
	record := ReadRecord(file, data)
	for _, check := range ignored {
		warning := record.Diagnostic("/assessment/verdict", FindingIgnored.ID,
			fmt.Sprintf("the verdict is %s, and no issue cites or quotes our %s on %.80q (%s on the paper's page)",
				verdict, check.Outcome().IssueKind(), check.Reported, check.ID),
			"Raise an issue that quotes it, lower the verdict, or dismiss the check with `paperaudit correct` if it is wrong.")
		warning.Severity = FindingIgnored.Level
		found = append(found, warning)
	}
	return found
}
