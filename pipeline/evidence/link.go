package evidence

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

// pValue leaves out "p < 0.05", which may only be a way to say "significant".
var pValue = pattern.MustCompile(`(?i)\bp(?:[ -]value)? ?(?:=|of|is|was) ?(0?\.\d+)`)

// Link gives each piece of a record's evidence the ids of the findings that quote the same words.
func Link(record *schemas.Record, findings []schemas.Finding) {
	for i := range record.Evidence {
		evidence := &record.Evidence[i]
		evidence.CanonicalEvidenceIDs = nil
		for _, finding := range findings {
			if evidence.Quote != "" && !schemas.IsStub(evidence.Quote) && slices.ContainsFunc(finding.Observations, func(o schemas.Observation) bool {
				return o.SourceBlockID == evidence.Location.BlockID && (strings.Contains(o.SourceQuote, evidence.Quote) || strings.Contains(evidence.Quote, o.SourceQuote))
			}) {
				evidence.CanonicalEvidenceIDs = append(evidence.CanonicalEvidenceIDs, finding.CanonicalEvidenceID)
			}
		}
	}
}
