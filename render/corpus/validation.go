package corpus

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

var validationTemplate = view.PageTemplate("validation.html")

type validationPage struct {
	view.List
	// Overview is nil on the later pages of a long list.
	Overview *validationOverview
}

type validationOverview struct {
	Counts    []view.Tile
	Workspace []view.Problem
	Rules     []ruleTally
}

// ruleTally counts the papers, or the one workspace, by what a rule came to.
type ruleTally struct {
	ruleView
	Passed, Failed, NotRun int
}

type paperValidation struct {
	view.PaperRef
	State    view.Badge
	Tally    string
	Problems []view.Problem
	Outcomes []outcomeGroup
}

// outcomeGroup is the rules that came to the same end for the same reason.
type outcomeGroup struct {
	Status view.Badge
	Reason string
	Rules  []schemas.RuleOutcome
}

// WriteValidation writes what each rule came to for each paper.
func WriteValidation(site view.Site, c *Corpus) error {
	// Papers without an audit come first, then those with warnings.
	urgency := func(paper view.Summary) int {
		return 2*lists.OneIf(paper.Results == nil) + lists.OneIf(len(paper.Diagnostics) > 0)
	}
	all := slices.SortedStableFunc(slices.Values(c.Papers), func(a, b view.Summary) int { return urgency(b) - urgency(a) })
	return view.WriteList(site, view.ValidationFile, "Validation", all, view.PageSize, func(list view.List, papers []view.Summary) error {
		page := validationPage{List: list}
		if list.IsFirst() {
			page.Overview = overviewOf(c, site.Rules)
		}
		return site.WritePage(validationTemplate, page, lists.Map(papers, func(paper view.Summary) []byte { return c.validationRows[paper.ID] })...)
	})
}

func overviewOf(c *Corpus, rules []schemas.RuleDoc) *validationOverview {
	counts := map[schemas.RuleOutcome]int{}
	tally := func(outcomes map[schemas.RuleStatus]string) {
		for status, ids := range outcomes {
			for rule := range strings.FieldsSeq(ids) {
				counts[schemas.RuleOutcome{Rule: rule, Status: status}]++
			}
		}
	}
	tally(view.OutcomesOf(c.Validation.WorkspaceRules))
	for _, paper := range c.Papers {
		tally(paper.Outcomes)
	}
	return &validationOverview{
		Counts: []view.Tile{
			{Figure: len(c.Papers), Name: wording.Plural(len(c.Papers), "Paper", ""), Href: "#by-paper"},
			view.TileOf(len(c.audited), "Valid record"),
			view.TileOf(schemas.CountLevel(c.Validation.Diagnostics, schemas.LevelError), "Error"),
			view.TileOf(schemas.CountLevel(c.Validation.Diagnostics, schemas.LevelWarning), "Warning"),
		},
		Workspace: view.ProblemsOf(c.otherDiagnostics()),
		Rules: lists.Map(rules, func(rule schemas.RuleDoc) ruleTally {
			n := func(status schemas.RuleStatus) int { return counts[schemas.RuleOutcome{Rule: rule.ID, Status: status}] }
			return ruleTally{describeRule(rule), n(schemas.RulePassed), n(schemas.RuleFailed), n(schemas.RuleNotRun)}
		}),
	}
}

// endings are what a rule can come to, most urgent first. Only a rule whose breach is an error can fail.
var endings = []view.Badge{
	view.Worst.Badge("Failed"), view.Middling.Badge("Warned"), view.Neutral.Badge("Noted"),
	view.Unknown.Badge("Not run"), view.Best.Badge("Passed"),
}

func endingOf(status schemas.RuleStatus, level schemas.Level) string {
	switch {
	case status == schemas.RuleFailed && level == schemas.LevelWarning:
		return "Warned"
	case status == schemas.RuleFailed && level == schemas.LevelNote:
		return "Noted"
	default:
		return view.Label(status)
	}
}

func validationOf(summary view.Summary, all []schemas.RuleOutcome, rules []schemas.RuleDoc) paperValidation {
	shown := paperValidation{PaperRef: summary.Ref(), State: view.StateBadge(summary.State), Problems: view.ProblemsOf(summary.Diagnostics)}
	ruleLevels, byEnding := map[string]schemas.Level{}, map[string][]schemas.RuleOutcome{}
	for _, rule := range rules {
		ruleLevels[rule.ID] = rule.Level
	}
	for _, outcome := range all {
		ending := endingOf(outcome.Status, ruleLevels[outcome.Rule])
		byEnding[ending] = append(byEnding[ending], outcome)
	}
	var tally []string
	for _, ending := range endings {
		if outcomes := byEnding[ending.Label]; len(outcomes) > 0 {
			for _, alike := range lists.Groups(outcomes, func(outcome schemas.RuleOutcome) string { return outcome.Reason }) {
				shown.Outcomes = append(shown.Outcomes, outcomeGroup{ending, alike[0].Reason, alike})
			}
			tally = append(tally, fmt.Sprintf("%d %s", len(outcomes), strings.ToLower(ending.Label)))
		}
	}
	shown.Tally = strings.Join(tally, ", ")
	return shown
}
