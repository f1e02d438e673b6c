package main

import (
	"fmt"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site"
)

// summarise says what a build published, what it found, and what it did not check.
func (in *invocation) summarise(workspace *pipeline.Workspace, report site.Report) {
	in.printf("Validation: %s. Site: %s written, %d removed.", tally(report.Validation.Diagnostics), wording.Count(report.Written, "file"), report.Removed)
	if report.Withheld > 0 && report.Sources == schemas.SourcesAuto {
		in.printf("Only quotes were published from %s with no open licence; if you have the right to more, use --sources all.",
			wording.Count(report.Withheld, "paper"))
	}
	if report.Withheld > 0 && report.Sources == schemas.SourcesNone && workspace.Settings().Sources != schemas.SourcesNone {
		in.printf("Only quotes were published. Builds keep to --sources none until another --sources is given.")
	}
	if limit := workspace.Settings().Sources; report.Withheld > 0 && limit == report.Sources {
		in.printf("Whatever --sources says, paperaudit.toml limits the sources to %s.", limit)
	}
	if report.Withheld > 0 && report.Sources != schemas.SourcesNone && workspace.Folder().Exists(schemas.MaterialsPassportFile) {
		in.printf("Whatever --sources says, a paper is published in full only if %s lets it be embedded.", workspace.Folder().Path(schemas.MaterialsPassportFile))
	}
	if report.HeldBack {
		in.printf("The report fails a gate, so it was not published; `paperaudit report gate` says why.")
	}
	in.sayWhatWasFound(report)
}

func (in *invocation) sayWhatWasFound(report site.Report) {
	in.printf("Audited %d of %s.", report.Audited, wording.Count(report.Papers, "paper"))
	for _, line := range findings(report) {
		in.printf("  %s", line)
	}
	for _, line := range gaps(report) {
		in.printf("  Not checked: %s", line)
	}
}

// findings gives no count of nothing, which would read like a pass.
func findings(report site.Report) (lines []string) {
	if report.Retracted > 0 {
		lines = append(lines, fmt.Sprintf("Retracted:   %s.", wording.Count(report.Retracted, "paper")))
	}
	if report.Audited == 0 {
		return lines
	}
	inconsistent := report.Checks[schemas.OutcomeInconsistent]
	statistics := "none could be recomputed, which is not a pass"
	if recomputed := report.Checks.Recomputed(); recomputed > 0 {
		statistics = fmt.Sprintf("%d recomputed, %d inconsistent", recomputed, inconsistent)
	}
	if inconsistent > 0 {
		statistics += ", in " + wording.Count(report.InconsistentPapers, "paper")
	}
	issues := fmt.Sprintf("%d raised", report.Issues)
	var severities []string
	for _, severity := range schemas.Severities() {
		if n := report.Severities[severity]; n > 0 {
			severities = append(severities, fmt.Sprintf("%d %s", n, severity))
		}
	}
	if len(severities) > 0 {
		issues += ": " + strings.Join(severities, ", ")
	}
	lines = append(lines, "Statistics:  "+statistics+".")
	if n := report.Checks[schemas.OutcomeSanity]; n > 0 {
		lines = append(lines, fmt.Sprintf("Sanity only: %s passed a test that recomputes nothing.", wording.Count(n, "statistic")))
	}
	if n := report.Checks[schemas.OutcomeConcern]; n > 0 {
		lines = append(lines, fmt.Sprintf("Concerns:    %s in which a paper says something that weakens a claim.", wording.Count(n, "passage")))
	}
	lines = append(lines, "Issues:      "+issues+".")
	if n := report.Checks[schemas.OutcomeQuery]; n+report.Queries > 0 {
		lines = append(lines, fmt.Sprintf("Queries:     %d raised, %s queried. A query is no error.", report.Queries, wording.Count(n, "statistic")))
	}
	return lines
}

func gaps(report site.Report) (lines []string) {
	coverage := report.Coverage
	add := func(n int, noun, format string) {
		if n > 0 {
			lines = append(lines, fmt.Sprintf(format, wording.Count(n, noun)))
		}
	}
	add(coverage.Unreadable, "paper", "%s that could not be read; the errors above say why.")
	add(coverage.Invalid, "paper", "%s whose record or corrections have errors, which are listed above.")
	add(coverage.Pending, "paper", "%s with no record yet; `paperaudit analyse` writes one.")
	add(coverage.WithoutText, "paper", "the statistics of %s whose text is not at hand; any that are counted above are the analyst's word.")
	add(coverage.WithoutStatistics, "paper", "the numbers of %s in which no statistic could be recomputed.")
	add(report.Checks[schemas.OutcomeNotCheckable], "statistic", "%s that could not be judged; each paper's page says why.")
	add(coverage.Scanned, "scanned paper", "mismatches in %s, since the numbers may have been misread.")
	add(coverage.NotLookedUp, "paper", "%s for retractions; `paperaudit webcheck` looks them up.")
	return lines
}
