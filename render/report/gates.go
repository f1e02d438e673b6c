package report

import (
	"html/template"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

var gatesTemplate = view.PageTemplate("gates.html")

type gatesPage struct {
	view.Frame
	Passed bool
	Mode   string
	Gates  []gateRow
}

type gateRow struct {
	Name, Title string
	Reason      template.HTML
	Status      view.Badge
	Problems    []view.Problem
}

var gateStatuses = view.Palette[schemas.RuleStatus]{schemas.RulePassed: view.Best, schemas.RuleFailed: view.Worst}

func writeGates(site view.Site, results *schemas.GateResults) error {
	return site.WritePage(gatesTemplate, gatesPage{
		Frame: site.Frame(view.GatesFile, "The report's gates"), Passed: results.Passed, Mode: view.Words(results.Mode),
		Gates: lists.Map(results.Gates, func(g schemas.GateResult) gateRow {
			return gateRow{
				Name: wording.Capitalised(g.ID), Title: g.Title, Reason: markup.HTML(g.Reason, nil),
				Status: gateStatuses.Badge(g.Status), Problems: view.ProblemsOf(g.Diagnostics),
			}
		}),
	})
}
