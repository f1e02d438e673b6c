package paper

import (
	"cmp"
	"html/template"
	"slices"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

type claimView struct {
	ID, Role, Kind string
	Statement      template.HTML
	// Verbatim is set when the statement is the quote itself, which is then shown once.
	Verbatim bool
	// Exact is set when not a word of the quote was trimmed from the statement.
	Exact            bool
	Quote            quote
	Rating           view.Badge
	Rationale        template.HTML
	Evidence, Issues []view.Ref
	// External has no label unless outside sources were consulted.
	External view.Badge
	// Dismissed are the issues that it cited, and that a person has dismissed.
	Dismissed   []view.Ref
	Corrections []correctionView
	Change      changeMark
}

func (v *viewer) claim(claim schemas.Claim) claimView {
	shown := claimView{
		ID: claim.ID, Role: view.Label(claim.Role), Kind: wording.Join(" · ", view.Words(claim.Type), view.Words(claim.Support.Obviousness)),
		Statement: v.restated(claim.Statement),
		Quote:     v.quote(claim.ID, claim.Quote, claim.Location),
		Rating:    view.Ratings.Badge(claim.Support.Rating), Rationale: v.prose(claim.Support.Rationale),
		Evidence: v.refs(claim.EvidenceIDs), Issues: v.refs(claim.IssueIDs),
		Dismissed: v.refs(v.Audit.Dismissed.CitedBy[claim.ID]), Corrections: v.corrected[claim.ID], Change: v.changes.marks[claim.ID],
	}
	shown.Exact = repeats(claim.Statement, claim.Quote)
	shown.Verbatim = shown.Exact || v.onlyTrims(claim)
	if v.webVerified() {
		shown.External = view.ExternalStatuses.Badge(cmp.Or(claim.ExternalStatus, schemas.ExternalNotChecked))
	}
	return shown
}

// onlyTrims reports whether a statement is the built-in analyst's, which is the quote less a "However," or a "(Table 2)".
func (v *viewer) onlyTrims(claim schemas.Claim) bool {
	return v.ruleBased() && !v.Audit.RecordEdited && claim.Quote != ""
}

// repeats reports whether Markdown says nothing but what the quote does.
func repeats(markdown, quoted string) bool {
	return quoted != "" && markup.Plain(markdown) == wording.OneLine(quoted)
}

type evidenceView struct {
	ID, Kind                  string
	Description               template.HTML
	Quote                     quote
	Values                    []schemas.KeyValue
	Claims, Sources, Findings []view.Ref
}

func (v *viewer) evidence(evidence schemas.Evidence) evidenceView {
	shown := evidenceView{
		ID: evidence.ID, Kind: view.Label(evidence.Kind), Quote: v.quote(evidence.ID, evidence.Quote, evidence.Location),
		Values: evidence.KeyValues, Sources: v.refs(evidence.DataSourceIDs), Claims: v.refs(v.citedBy[evidence.ID]),
	}
	for _, id := range evidence.CanonicalEvidenceIDs {
		if finding, known := v.findings[id]; known {
			shown.Findings = append(shown.Findings, finding)
		}
	}
	if !repeats(evidence.Description, evidence.Quote) {
		shown.Description = v.restated(evidence.Description)
	}
	return shown
}

type issueView struct {
	Change              changeMark
	ID, Title, Category string
	Severity            view.Badge
	Description, Impact template.HTML
	Quote               quote
	Claims, Checks      []view.Ref
	// Dismissed are the checks that it cited, and that a person has dismissed.
	Dismissed   []view.Ref
	Corrections []correctionView
}

func (v *viewer) issue(issue schemas.Issue) issueView {
	return issueView{
		ID: issue.ID, Title: issue.Title, Category: view.Label(issue.Category), Severity: view.Severities.Badge(issue.Severity),
		Change:      v.changes.marks[issue.ID],
		Description: v.prose(issue.Description), Impact: v.prose(issue.Impact),
		Quote:  v.quote(issue.ID, issue.Quote, issue.Location),
		Claims: v.refs(issue.ClaimIDs), Checks: v.refs(issue.CheckIDs),
		Dismissed: v.refs(v.Audit.Dismissed.CitedBy[issue.ID]), Corrections: v.corrected[issue.ID],
	}
}

func worstFirst(issues []schemas.Issue) []schemas.Issue {
	order := schemas.Severities()
	return slices.SortedStableFunc(slices.Values(issues), func(a, b schemas.Issue) int {
		return cmp.Compare(slices.Index(order, a.Severity), slices.Index(order, b.Severity))
	})
}

type conceptView struct {
	ID, Term, Origin  string
	Definition, Notes template.HTML
	Quote             quote
}

func (v *viewer) concept(concept schemas.Concept) conceptView {
	shown := conceptView{
		ID: concept.ID, Term: concept.Term, Origin: view.Words(concept.Origin), Notes: v.prose(concept.Notes),
		Quote: v.quote(concept.ID, concept.Quote, concept.Location),
	}
	if !repeats(concept.Definition, concept.Quote) {
		shown.Definition = v.restated(concept.Definition)
	}
	return shown
}
