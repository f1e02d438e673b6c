package render

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"paperaudit/schemas"
)

var validationTemplate = pageTemplate("validation.html")

type validationPage struct {
	frame
	// Overview is nil on the later pages of a long list.
	Overview *validationOverview
	Pager    pager
}

type validationOverview struct {
	Counts    []tile
	Workspace []problem
	Rules     []ruleTally
}

// ruleTally counts the papers, or the one workspace, by what a rule came to.
type ruleTally struct {
	ruleView
	Passed, Failed, NotRun int
}

type paperValidation struct {
	paperRef
	State    badge
	Tally    string
	Problems []problem
	Outcomes []outcomeGroup
}

// outcomeGroup is the rules that came to the same end for the same reason.
type outcomeGroup struct {
	Status badge
	Reason string
	Rules  []string
}

// problem is a diagnostic as shown.
type problem struct {
	Level                                 badge
	Rule, Place, Pointer, Message, Remedy string
}

func problemsOf(diagnostics []schemas.Diagnostic) []problem {
	return mapSlice(diagnostics, func(d schemas.Diagnostic) problem {
		p := problem{
			Level: levels.badge(d.Severity), Rule: d.Rule, Place: d.File, Pointer: d.Pointer, Message: d.Message, Remedy: d.Remedy,
		}
		if d.Line > 0 {
			p.Place += fmt.Sprintf(":%d:%d", d.Line, d.Column)
		}
		return p
	})
}

func (r *Renderer) writeValidation(corpus Corpus, sink Sink) error {
	sorted, err := corpus.sortedRows()
	if err != nil {
		return err
	}
	// Papers without an audit come first, then those with warnings.
	papers := slices.Clone(corpus.Papers)
	urgency := func(paper Summary) int { return 2*oneIf(paper.Results == nil) + oneIf(len(paper.Diagnostics) > 0) }
	slices.SortStableFunc(papers, func(a, b Summary) int { return urgency(b) - urgency(a) })
	for i, page := range paginate(validationFile, len(papers), pageSize) {
		view := validationPage{frame: r.frame(page.File, page.title("Validation")), Pager: page}
		rows := mapSlice(papers[page.First-1:page.Last], func(paper Summary) template.HTML { return sorted.validation[paper.ID] })
		if i == 0 {
			view.Overview = overviewOf(corpus)
		}
		if err := r.writeList(sink, page.File, validationTemplate(), view, rows); err != nil {
			return err
		}
	}
	return nil
}

func overviewOf(corpus Corpus) *validationOverview {
	counts := map[schemas.RuleOutcome]int{}
	tally := func(outcomes map[schemas.RuleStatus]string) {
		for status, rules := range outcomes {
			for rule := range strings.FieldsSeq(rules) {
				counts[schemas.RuleOutcome{Rule: rule, Status: status}]++
			}
		}
	}
	tally(outcomesOf(corpus.Validation.WorkspaceRules))
	for _, paper := range corpus.Papers {
		tally(paper.Outcomes)
	}
	return &validationOverview{
		Counts: []tile{
			tileOf(len(corpus.Papers), "Paper", "").to("#by-paper"), tileOf(len(audited(corpus.Papers)), "Valid record", ""),
			tileOf(schemas.CountLevel(corpus.Validation.Diagnostics, schemas.LevelError), "Error", ""),
			tileOf(schemas.CountLevel(corpus.Validation.Diagnostics, schemas.LevelWarning), "Warning", ""),
		},
		Workspace: problemsOf(corpus.otherDiagnostics()),
		Rules: mapSlice(corpus.Rules, func(rule schemas.RuleDoc) ruleTally {
			n := func(status schemas.RuleStatus) int { return counts[schemas.RuleOutcome{Rule: rule.ID, Status: status}] }
			return ruleTally{describeRule(rule), n(schemas.RulePassed), n(schemas.RuleFailed), n(schemas.RuleNotRun)}
		}),
	}
}

// otherDiagnostics are those that no listed paper shows: the workspace's own, and
// those of a paper that could not be rendered.
func (c Corpus) otherDiagnostics() []schemas.Diagnostic {
	shown := map[schemas.Diagnostic]bool{}
	for _, paper := range c.Papers {
		for _, diagnostic := range paper.Diagnostics {
			shown[diagnostic] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(c.Validation.Diagnostics), func(d schemas.Diagnostic) bool { return shown[d] })
}

// endings are what a rule can come to, most urgent first. Only a rule whose breach is an error can fail.
var endings = []badge{
	{"Failed", toneWorst}, {"Warned", toneMiddling}, {"Noted", toneNeutral}, {"Not run", toneUnknown}, {"Passed", toneBest},
}

func endingOf(status schemas.RuleStatus, level schemas.Level) string {
	switch {
	case status == schemas.RuleFailed && level == schemas.LevelWarning:
		return "Warned"
	case status == schemas.RuleFailed && level == schemas.LevelNote:
		return "Noted"
	default:
		return label(status)
	}
}

func validationOf(summary Summary, paper Paper) paperValidation {
	view := paperValidation{paperRef: summary.ref(), State: stateBadge(summary.State), Problems: problemsOf(summary.Diagnostics)}
	ruleLevels, byEnding := map[string]schemas.Level{}, map[string][]schemas.RuleOutcome{}
	for _, rule := range paper.Rules {
		ruleLevels[rule.ID] = rule.Level
	}
	for _, outcome := range paper.Audit.Rules {
		ending := endingOf(outcome.Status, ruleLevels[outcome.Rule])
		byEnding[ending] = append(byEnding[ending], outcome)
	}
	var tally []string
	for _, ending := range endings {
		if outcomes := byEnding[ending.Label]; len(outcomes) > 0 {
			view.Outcomes = append(view.Outcomes, groupByReason(outcomes, ending)...)
			tally = append(tally, fmt.Sprintf("%d %s", len(outcomes), strings.ToLower(ending.Label)))
		}
	}
	view.Tally = strings.Join(tally, ", ")
	return view
}

func groupByReason(outcomes []schemas.RuleOutcome, ending badge) (groups []outcomeGroup) {
	for _, outcome := range outcomes {
		i := slices.IndexFunc(groups, func(group outcomeGroup) bool { return group.Reason == outcome.Reason })
		if i < 0 {
			i, groups = len(groups), append(groups, outcomeGroup{Status: ending, Reason: outcome.Reason})
		}
		groups[i].Rules = append(groups[i].Rules, outcome.Rule)
	}
	return groups
}
