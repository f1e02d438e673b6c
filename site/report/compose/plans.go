package compose

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/typeset"
)

// writePlans writes the planning files besides the ledger, and the inputs in prose. They describe the generated draft.
func (c *composer) writePlans(draft typeset.Document) error {
	outline, figures := report.Outline{Title: draft.Title}, report.FigurePlan{}
	for _, section := range draft.Sections {
		planned := report.OutlineSection{Title: section.Title}
		for _, statement := range section.Statements() {
			if statement.Claim != "" {
				planned.Claims = append(planned.Claims, statement.Claim)
			}
		}
		for _, block := range section.Blocks {
			if block.Figure != nil {
				planned.Figures = append(planned.Figures, block.Figure.ID)
				figures.Figures = append(figures.Figures, report.PlannedFigure{
					FigureID: block.Figure.ID, Section: section.Title, DataSource: inReport(report.ResultsInventoryFile),
				})
			}
		}
		outline.Sections = append(outline.Sections, planned)
	}
	var results report.ResultsInventory
	for _, name := range slices.Sorted(maps.Keys(c.audits.Tallies)) {
		results.Results = append(results.Results, report.Result{ID: name, Value: c.audits.Tallies[name]})
	}
	theirs, found, err := report.ReadText(c.files, report.OutlineFile)
	required := outline.Sections
	if found && c.keeper.IsTheirs(report.OutlineFile, theirs) {
		required = nil // Our sections are no rule for a person's outline.
	}
	return errors.Join(
		err, writeWhole(c, report.OutlineFile, &outline), writeWhole(c, report.FigurePlanFile, &figures),
		writeWhole(c, report.LiteraturePlanFile, c.literaturePlan()), writeWhole(c, report.ResultsInventoryFile, &results),
		c.keeper.File(report.Idea, c.idea().Markdown()), c.keeper.File(report.ExperimentalLog, c.experimentalLog().Markdown()),
		c.keeper.File(report.VenueProfile, c.venueProfile(required).Markdown()),
	)
}

// writeWhole is for a file that has no agreed shape, and so cannot be merged with a person's.
func writeWhole[T any](c *composer, name string, value *T) error {
	data, err := schemas.Encode(value)
	if err != nil {
		return err
	}
	return c.keeper.File(name, string(data))
}

func (c *composer) literaturePlan() *report.LiteraturePlan {
	keys, plan := map[string][]string{}, &report.LiteraturePlan{}
	for _, key := range slices.Sorted(maps.Keys(c.works)) {
		keys[c.works[key].RelevanceArea] = append(keys[c.works[key].RelevanceArea], key)
	}
	for _, area := range slices.Sorted(maps.Keys(keys)) {
		plan.Areas = append(plan.Areas, report.LiteratureArea{Area: area, Citations: keys[area]})
	}
	return plan
}

func textSection(title string, statements ...string) typeset.Section {
	return typeset.Section{Title: title, Blocks: []typeset.Block{{Paragraph: lists.Map(statements, text)}}}
}

func (c *composer) idea() typeset.Document {
	return typeset.Document{Title: "Idea", Sections: []typeset.Section{
		textSection("Thesis", c.intent.Thesis),
		textSection("Approach", "Say what was audited and by whom, what the papers agree on, what did not hold and what was not checked.", "Claim no more than the audits do."),
	}}
}

func (c *composer) experimentalLog() typeset.Document {
	var audits []typeset.Statement
	for _, paper := range c.audits.Papers {
		switch {
		case !c.mayName(&paper):
		case paper.Record == nil:
			audits = append(audits, text(fmt.Sprintf("%s: %s.", paper.ID, paper.State)))
		default:
			audits = append(audits, text(fmt.Sprintf("%s: %s, as judged by %s; %s, %s.", paper.ID, wording.Spaced(paper.Record.Assessment.Verdict),
				judgeOf(paper.Record.Provenance.Analyst), wording.Count(len(paper.Record.VerificationChecks), "check"),
				wording.Count(lists.Sum(paper.Record.Counts().Issues), "issue"))))
		}
	}
	return typeset.Document{
		Title: "Experimental log", Preface: "No experiment was run. The report rests on the audits below, and results_inventory.json has their totals.",
		Sections: []typeset.Section{{Title: "Audits", Blocks: []typeset.Block{{List: audits}}}},
	}
}

func (c *composer) venueProfile(sections []report.OutlineSection) typeset.Document {
	required := lists.Map(sections, func(s report.OutlineSection) typeset.Statement { return text(s.Title) })
	return typeset.Document{Title: "Venue profile", Sections: []typeset.Section{
		textSection("Venue", "The audit's own site.", sentences("Audience: "+c.intent.Audience), c.intent.Constraints),
		{Title: report.RequiredSections, Blocks: []typeset.Block{{List: required}}},
	}}
}
