package paper

import (
	"cmp"
	"html/template"
	"slices"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// item is what every kind of a record's items may have.
type item struct {
	ID    string
	Quote quote
	// Dismissed are the issues or checks that it cited, and that a person has dismissed.
	Dismissed   []view.Ref
	Corrections []correctionView
	Change      changeMark
}

func (v *viewer) item(id, quoted string, location schemas.Location) item {
	return item{id, v.quote(id, quoted, location), v.refs(v.Audit.Dismissed.CitedBy[id]), v.corrected[id], v.changes.marks[id]}
}

type claimView struct {
	item
	Role, Kind           string
	Statement, Rationale template.HTML
	// Verbatim is set when the statement is the quote itself, which is then shown once.
	Verbatim bool
	// Exact is set when not a word of the quote was trimmed from the statement.
	Exact                     bool
	Rating                    view.Badge
	Evidence, Issues, Queries []view.Ref
	// Bearings are its edges in the map, and NodeHref leads to its node.
	Bearings []bearing
	NodeHref string
	// External has no label unless outside sources were consulted.
	External view.Badge
}

// bearing is the items that a claim bears on in one way, or that so bear on it.
type bearing struct {
	Label string
	Items []view.Ref
}

// bearings has what a claim bears on, and then what supports it.
func (v *viewer) bearings(id string) (all []bearing) {
	add := func(label, other string) {
		at := slices.IndexFunc(all, func(b bearing) bool { return b.Label == label })
		if at < 0 {
			at, all = len(all), append(all, bearing{Label: label})
		}
		all[at].Items = append(all[at].Items, v.ref(other))
	}
	for _, relation := range v.record.Relations {
		if relation.From == id {
			add(view.Label(relation.Type), relation.To)
		}
	}
	for _, relation := range v.record.Relations {
		if relation.To == id && relation.Type == schemas.RelationSupports {
			add("Supported by", relation.From)
		}
	}
	return all
}

func (v *viewer) claim(claim schemas.Claim) claimView {
	issues, queries := v.splitQueries(claim.IssueIDs)
	shown := claimView{
		item: v.item(claim.ID, claim.Quote, claim.Location), Statement: v.restated(claim.Statement),
		Role: view.Label(claim.Role), Kind: wording.Join(" · ", view.Words(claim.Type), view.Words(claim.Support.Obviousness)),
		Rating: view.Ratings.Badge(claim.Support.Rating), Rationale: v.prose(claim.Support.Rationale),
		Evidence: v.refs(claim.EvidenceIDs), Issues: v.refs(issues), Queries: v.refs(queries), Exact: v.repeats(claim.Statement, claim.Quote),
		Bearings: v.bearings(claim.ID),
	}
	// The built-in analyst's statement is the quote less a "However," or a "(Table 2)".
	onlyTrims := v.ruleBased() && !v.Audit.RecordEdited && claim.Quote != ""
	shown.Verbatim = shown.Exact || onlyTrims
	if v.webVerified() {
		shown.External = view.ExternalStatuses.Badge(cmp.Or(claim.ExternalStatus, schemas.ExternalNotChecked))
	}
	return shown
}

// beside renders a description of a quote, unless it only repeats the quote.
func (v *viewer) beside(quoted, markdown string) template.HTML {
	if v.repeats(markdown, quoted) {
		return ""
	}
	return v.restated(markdown)
}

// repeats reports whether Markdown says nothing but what the quote does.
func (v *viewer) repeats(markdown, quoted string) bool {
	return quoted != "" && v.plain(markdown) == wording.OneLine(quoted)
}

type evidenceView struct {
	item
	Kind                      string
	Description               template.HTML
	Values                    []schemas.KeyValue
	Row                       *tableRow
	Claims, Sources, Findings []view.Ref
}

func (v *viewer) evidence(evidence schemas.Evidence) evidenceView {
	shown := evidenceView{
		item: v.item(evidence.ID, evidence.Quote, evidence.Location), Kind: view.Label(evidence.Kind),
		Description: v.beside(evidence.Quote, evidence.Description), Row: v.tableRow(evidence.ID, evidence.Quote),
		Values: evidence.KeyValues, Sources: v.refs(evidence.DataSourceIDs), Claims: v.refs(v.citedBy[evidence.ID]),
	}
	for _, id := range evidence.CanonicalEvidenceIDs {
		if finding, known := v.findings[id]; known {
			shown.Findings = append(shown.Findings, finding)
		}
	}
	return shown
}

type issueView struct {
	item
	// Kind is empty for a query, whose badge says it, and where the record gives none.
	Title, Category, Kind string
	Places                places
	Severity              view.Badge
	Description, Impact   template.HTML
	Claims, Checks        []view.Ref
	Against               []counterpart
}

func (v *viewer) issue(issue schemas.Issue) issueView {
	shown := issueView{
		item:  v.item(issue.ID, issue.Quote, issue.Location),
		Title: issue.Title, Category: view.Label(issue.Category), Severity: view.Severities.Badge(issue.Standing()),
		Description: v.prose(issue.Description), Impact: v.prose(issue.Impact), Claims: v.refs(issue.ClaimIDs), Checks: v.refs(issue.CheckIDs),
		Places: v.places(issue.ID, issue.Places), Against: v.counterpartsOf(issue.CheckIDs),
	}
	if !issue.IsQuery() {
		shown.Kind = view.Label(issue.Kind)
	}
	return shown
}

// issues lists the queries, or else the other issues, worst first.
func (v *viewer) issues(queries bool) (shown []issueView) {
	for _, issue := range slices.SortedStableFunc(slices.Values(v.record.Issues), schemas.CompareIssues) {
		if issue.IsQuery() == queries {
			shown = append(shown, v.issue(issue))
		}
	}
	return shown
}

func (v *viewer) splitQueries(ids []string) (issues, queries []string) {
	for _, id := range ids {
		if v.isQuery[id] {
			queries = append(queries, id)
		} else {
			issues = append(issues, id)
		}
	}
	return issues, queries
}

type conceptView struct {
	item
	Term, Origin      string
	Definition, Notes template.HTML
}

func (v *viewer) concept(concept schemas.Concept) conceptView {
	return conceptView{
		item: v.item(concept.ID, concept.Quote, concept.Location), Term: concept.Term, Origin: view.Words(concept.Origin),
		Definition: v.beside(concept.Quote, concept.Definition), Notes: v.prose(concept.Notes),
	}
}
