package schemas

// Counts is what one record adds to the charts of a corpus.
type Counts struct {
	// Issues and Categories both count the record's issues, less its queries.
	Issues     map[Severity]int
	Categories map[string]int
	Queries    int
	Checks     CheckCounts
	// Transparency has the finding for each topic that was looked for.
	Transparency map[string]SignalFinding
}

// Counts counts a record. Of several signals on one topic, a statement that was found outweighs a search that found none.
func (r *Record) Counts() Counts {
	counts := Counts{Issues: map[Severity]int{}, Categories: map[string]int{}, Transparency: map[string]SignalFinding{}}
	counts.Checks = CountChecks(r.VerificationChecks)
	for _, issue := range r.Issues {
		if issue.IsQuery() {
			counts.Queries++
			continue
		}
		counts.Issues[issue.Severity]++
		counts.Categories[issue.Category]++
	}
	for _, signal := range r.Methodology.Signals {
		earlier := counts.Transparency[signal.Topic]
		yields := earlier == "" || earlier == FindingNotApplicable || earlier == FindingNotFound && signal.Finding != FindingNotApplicable
		if signal.Group == GroupTransparency && yields {
			counts.Transparency[signal.Topic] = signal.Finding
		}
	}
	return counts
}
