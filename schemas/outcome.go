package schemas

import (
	"slices"
	"strconv"
	"strings"
)

// CheckOutcome is what a check came to. It divides the statuses, and is what every count goes by.
type CheckOutcome string

// The outcomes. Only OutcomeConsistent is a pass, and only OutcomeInconsistent an error.
const (
	OutcomeInconsistent CheckOutcome = "inconsistent"
	OutcomeConcern      CheckOutcome = "concern"
	OutcomeQuery        CheckOutcome = "query"
	OutcomeNotCheckable CheckOutcome = "not_checkable"
	OutcomeSanity       CheckOutcome = "sanity_only"
	OutcomeConsistent   CheckOutcome = "consistent"
)

// CheckOutcomes has the most urgent first.
func CheckOutcomes() []CheckOutcome {
	return []CheckOutcome{OutcomeInconsistent, OutcomeConcern, OutcomeQuery, OutcomeNotCheckable, OutcomeSanity, OutcomeConsistent}
}

// Words name an outcome, alone or after a number.
func (o CheckOutcome) Words() string {
	switch o {
	case OutcomeConcern:
		return "of concern"
	case OutcomeQuery:
		return "queried"
	case OutcomeConsistent:
		return "recomputed and consistent"
	default:
		return strings.ReplaceAll(string(o), "_", " ")
	}
}

// Outcome takes a consistent check that shows no arithmetic for a sanity test, since older files do not mark those.
func (c Check) Outcome() CheckOutcome {
	switch {
	case c.Status == NotCheckable && c.Concern:
		return OutcomeConcern
	case c.Status == NotCheckable && c.Query:
		return OutcomeQuery
	case c.Status == Consistent && (c.Sanity || c.Recomputed == nil && len(c.Working) == 0):
		return OutcomeSanity
	}
	return CheckOutcome(c.Status)
}

// IssueKind is the kind of issue that the outcome raises, or empty if it raises none.
func (o CheckOutcome) IssueKind() IssueKind {
	switch o {
	case OutcomeInconsistent:
		return IssueError
	case OutcomeConcern:
		return IssueConcern
	case OutcomeQuery:
		return IssueQuery
	default:
		return ""
	}
}

// IsFlagged reports whether a check is put to the authors.
func (c Check) IsFlagged() bool { return c.Outcome().IssueKind() != "" }

// Covers reports whether another check repeats this one or fails for the same cause, and so is not flagged itself.
func (c Check) Covers(other Check) bool {
	return c.IsFlagged() && other.Outcome() == OutcomeNotCheckable &&
		slices.ContainsFunc(c.Places, func(place Place) bool { return place.IsOf(other) })
}

// IsOf reports whether a place is where a check's statistic is printed.
func (p Place) IsOf(check Check) bool {
	return (p.Role == PlaceSameCause || p.Role == PlaceRepeat) && p.Location.BlockID == check.Location.BlockID &&
		ShortQuote(p.Quote) == ShortQuote(check.Quote) && slices.Equal(p.Marks, check.Marks)
}

// CheckCounts counts checks by their outcome.
type CheckCounts map[CheckOutcome]int

// CountChecks has an entry for every outcome.
func CountChecks(checks []Check) CheckCounts {
	counts := CheckCounts{}
	for _, outcome := range CheckOutcomes() {
		counts[outcome] = 0
	}
	for _, check := range checks {
		counts[check.Outcome()]++
	}
	return counts
}

// Add adds other counts to these.
func (c CheckCounts) Add(other CheckCounts) {
	for outcome, n := range other {
		c[outcome] += n
	}
}

// Recomputed counts the checks whose arithmetic came to an answer, either way.
func (c CheckCounts) Recomputed() int { return c[OutcomeConsistent] + c[OutcomeInconsistent] }

// String lists the outcomes that occur: "1 inconsistent, 2 sanity only".
func (c CheckCounts) String() string {
	var parts []string
	for _, outcome := range CheckOutcomes() {
		if n := c[outcome]; n > 0 {
			parts = append(parts, strconv.Itoa(n)+" "+outcome.Words())
		}
	}
	return strings.Join(parts, ", ")
}

// Queried stands in the place of a query's severity wherever issues are listed or counted. No record holds it.
const Queried = Severity(IssueQuery)

// Standings are the severities, worst first, and then [Queried].
func Standings() []Severity { return append(Severities(), Queried) }

// IsQuery reports whether an issue only asks, and so counts against nobody.
func (i Issue) IsQuery() bool { return i.Kind == IssueQuery }

// Standing is an issue's severity, or [Queried].
func (i Issue) Standing() Severity {
	if i.IsQuery() {
		return Queried
	}
	return i.Severity
}

// CompareIssues puts the worst issue first, and queries last.
func CompareIssues(a, b Issue) int {
	return slices.Index(Standings(), a.Standing()) - slices.Index(Standings(), b.Standing())
}
