package compose

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/workspace/passport"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/keep"
	"paperaudit/site/report/typeset"
)

// The ids of the charts.
const (
	rulesChart        = "verdicts-rules"
	readersChart      = "verdicts-readers"
	checksChart       = "checks"
	severityChart     = "issues-severity"
	categoryChart     = "issues-category"
	transparencyChart = "transparency"
)

// The site's colours.
var (
	green   = typeset.Colour{0x22, 0x87, 0x6c}
	blue    = typeset.Colour{0x4d, 0x8f, 0xc0}
	amber   = typeset.Colour{0xdb, 0xa9, 0x1f}
	orange  = typeset.Colour{0xdd, 0x75, 0x26}
	red     = typeset.Colour{0xbd, 0x2d, 0x42}
	neutral = typeset.Colour{0x7c, 0x84, 0x8e}
)

// A chart whose labels come from the records has at most maxBars, each cut to maxLabel characters.
const (
	maxBars  = 9
	maxLabel = 22
)

// chartsOf draws what the site's front page does. A chart with nothing to count is left out.
func chartsOf(tallies map[string]int) []typeset.Chart {
	verdicts := []typeset.Colour{green, blue, amber, orange, red, neutral}
	outcomes := []schemas.CheckOutcome{
		schemas.OutcomeConsistent, schemas.OutcomeSanity, schemas.OutcomeInconsistent, schemas.OutcomeConcern, schemas.OutcomeQuery, schemas.OutcomeNotCheckable,
	}
	categories, topics := commonest(tallies, report.ByCategory), commonest(tallies, report.BySearched)
	transparency := chartOf(transparencyChart, "Papers in which each kind of transparency statement was found. One that was not found may still be there.", tallies, report.ByStated, topics, blue)
	for i, topic := range topics {
		transparency.Bars[i].Of = tallies[report.BySearched+topic]
	}
	return slices.DeleteFunc([]typeset.Chart{
		chartOf(rulesChart, "Verdicts on the papers that rules judged.", tallies, report.ByRulesVerdict, schemas.Verdicts(), verdicts...),
		chartOf(readersChart, "Verdicts on the papers that a model or a person judged.", tallies, report.ByReadersVerdict, schemas.Verdicts(), verdicts...),
		chartOf(checksChart, "Reported statistics, by what recomputing them showed.", tallies, report.ByOutcome, outcomes, green, neutral, red, orange, blue, neutral),
		chartOf(severityChart, "Issues raised, by severity.", tallies, report.BySeverity, schemas.Severities(), red, orange, amber, neutral),
		chartOf(categoryChart, "Issues raised, by their commonest categories.", tallies, report.ByCategory, categories, neutral),
		transparency,
	}, func(chart typeset.Chart) bool { return chart.Whole == 0 })
}

func chartOf[S ~string](id, caption string, tallies map[string]int, family string, values []S, colours ...typeset.Colour) typeset.Chart {
	chart := typeset.Chart{ID: id, Caption: caption}
	for i, value := range values {
		count := tallies[family+string(value)]
		chart.Whole += count
		chart.Bars = append(chart.Bars, typeset.Bar{
			Label: fmt.Sprintf("%.*s", maxLabel, wording.Capitalised(wording.Spaced(value))), Count: count,
			Colour: colours[i%len(colours)],
		})
	}
	return chart
}

func commonest(tallies map[string]int, family string) (values []string) {
	for _, name := range slices.Sorted(maps.Keys(tallies)) {
		if value, found := strings.CutPrefix(name, family); found {
			values = append(values, value)
		}
	}
	slices.SortStableFunc(values, func(a, b string) int { return cmp.Compare(tallies[family+b], tallies[family+a]) })
	return lists.First(values, maxBars)
}

// writeFigures lists a person's pictures beside the charts. Putting one into a draft is left to them.
func (c *composer) writeFigures(charts []typeset.Chart, materials []schemas.Material) error {
	var manifest schemas.FiguresManifest
	var captions report.Captions
	var errs []error
	for _, chart := range charts {
		errs = append(errs, c.keeper.File(report.InWorkspace(chart.File("svg")), chart.SVG()))
		if report.ModeOf(&c.outcome.Route) != schemas.ModeWhitePaper {
			errs = append(errs, c.keeper.File(report.InWorkspace(chart.File("tex")), chart.LaTeX()))
		}
		manifest.Figures = append(manifest.Figures, schemas.ReportFigure{
			Path: chart.File("svg"), Description: chart.Caption, Type: schemas.FigureChart, Format: "svg",
		})
		captions.Captions = append(captions.Captions, report.Caption{FigureID: chart.ID, Path: chart.File("svg"), Caption: chart.Caption, Exists: new(true)})
	}
	for _, m := range materials {
		if m.Type == schemas.MaterialImage && c.restriction(m.Path) == passport.Unrestricted {
			manifest.Figures = append(manifest.Figures, schemas.ReportFigure{Path: m.Path, Type: schemas.FigureOther, Format: strings.TrimPrefix(m.Extension, ".")})
		}
	}
	_, manifestErr := keep.JSON(c.keeper, schemas.FiguresManifestFile, &manifest, keep.List{Field: "figures", Key: "path"})
	_, captionsErr := keep.JSON(c.keeper, report.CaptionsFile, &captions, keep.List{Field: "captions", Key: "figure_id"})
	return errors.Join(append(errs, manifestErr, captionsErr)...)
}
