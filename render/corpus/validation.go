package corpus

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/search"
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
	// Papers without an audit come first, then those with errors elsewhere, then those with warnings.
	urgency := func(paper *listedPaper) int {
		return 4*lists.OneIf(paper.Results == nil) + 2*lists.OneIf(schemas.CountLevel(paper.Diagnostics, schemas.LevelError) > 0) + lists.OneIf(len(paper.Diagnostics) > 0)
	}
	levels := levelsOf(site.Rules)
	defer c.forget(validationRow)
	return view.Listing[*listedPaper]{
		Name: "validation", File: view.ValidationFile, Title: "Validation", Anchor: "by-paper", Hint: paperHint,
		Rows: slices.SortedStableFunc(slices.Values(c.listed), func(a, b *listedPaper) int { return urgency(b) - urgency(a) }),
		Row:  func(p *listedPaper) ([]byte, []search.Terms) { return p.row(validationRow) }, Paper: (*listedPaper).id,
		Menus: []view.Menu[*listedPaper]{view.MenuOf("state", "State", func(p *listedPaper) string { return stateOf(*p.Summary, levels).Label })},
	}.Write(site, validationTemplate, func(list view.List) view.Page {
		if list.IsFirst() {
			return validationPage{list, overviewOf(c, site.Rules)}
		}
		return validationPage{List: list}
	})
}

func levelsOf(rules []schemas.RuleDoc) map[string]schemas.Level {
	levels := map[string]schemas.Level{}
	for _, rule := range rules {
		levels[rule.ID] = rule.Level
	}
	return levels
}

// stateOf is green only if no rule failed or warned. A record may be valid while another of the paper's files is not.
func stateOf(paper view.Summary, levels map[string]schemas.Level) view.Badge {
	failed := strings.Fields(paper.Outcomes.Unpack()[schemas.RuleFailed])
	has := func(level schemas.Level) bool {
		return schemas.CountLevel(paper.Diagnostics, level) > 0 ||
			slices.ContainsFunc(failed, func(rule string) bool { return levels[rule] == level })
	}
	switch {
	case paper.State == schemas.StateAudited && has(schemas.LevelError):
		return view.Poor.Badge("Audited, with errors")
	case paper.State == schemas.StateAudited && has(schemas.LevelWarning):
		return view.Middling.Badge("Valid, with warnings")
	}
	return view.StateBadge(paper.State)
}

func overviewOf(c *Corpus, rules []schemas.RuleDoc) *validationOverview {
	counts := map[schemas.RuleOutcome]int{}
	tally := func(outcomes map[schemas.RuleStatus]string, papers int) {
		for status, ids := range outcomes {
			for rule := range strings.FieldsSeq(ids) {
				counts[schemas.RuleOutcome{Rule: rule, Status: status}] += papers
			}
		}
	}
	tally(view.OutcomesOf(c.Validation.WorkspaceRules), 1)
	for _, alike := range lists.Groups(c.listed, func(paper *listedPaper) jsonfile.Packed[map[schemas.RuleStatus]string] { return paper.Outcomes }) {
		tally(alike[0].Outcomes.Unpack(), len(alike))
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
	ruleLevels, byEnding := levelsOf(rules), map[string][]schemas.RuleOutcome{}
	shown := paperValidation{PaperRef: summary.Ref(), State: stateOf(summary, ruleLevels), Problems: view.ProblemsOf(summary.Diagnostics)}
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
