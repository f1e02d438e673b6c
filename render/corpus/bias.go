package corpus

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
)

// maxPlottedTrials is how many rows of the traffic-light plot the front page has. With more trials, the whole plot has pages of its own.
const maxPlottedTrials = 20

var biasTemplate = view.PageTemplate("bias.html", "lights.html")

// biasPlot is a row of lights for each of some trials.
type biasPlot struct {
	Domains []view.BiasDomain
	Legend  []view.Light
	Rows    []biasRow
}

type biasRow struct {
	view.PaperRef
	Lights []view.Light
}

// biasOverview sums up every trial, and plots the first few.
type biasOverview struct {
	biasPlot
	Trials string
	Bars   []view.Bar
	// MoreHref is empty when all are plotted.
	MoreHref string
}

type biasPage struct {
	view.List
	Plot biasPlot
}

func (c *Corpus) trials() []view.Summary {
	return slices.DeleteFunc(slices.Clone(c.audited), func(paper view.Summary) bool { return paper.Results.Risks == nil })
}

func plotOf(trials []view.Summary) biasPlot {
	return biasPlot{view.BiasDomains, view.Lights, lists.Map(trials, func(trial view.Summary) biasRow {
		return biasRow{trial.Ref(), lists.Map(trial.Results.Risks, func(risk view.Risk) view.Light { return view.Lights[risk] })}
	})}
}

// biasOverviewOf is nil for no trials.
func biasOverviewOf(trials []view.Summary) *biasOverview {
	if len(trials) == 0 {
		return nil
	}
	overview := &biasOverview{biasPlot: plotOf(lists.First(trials, maxPlottedTrials)), Trials: wording.Count(len(trials), "trial")}
	if len(trials) > maxPlottedTrials {
		overview.MoreHref = view.BiasFile
	}
	for i, domain := range view.BiasDomains {
		counts := make([]int, len(view.Lights))
		for _, trial := range trials {
			counts[trial.Results.Risks[i]]++
		}
		bar, start, parts := view.Bar{Label: domain.Name}, 0, []string{}
		for risk, n := range counts {
			if light := view.Lights[risk].Badge; n > 0 {
				bar.Segments = append(bar.Segments, view.SegmentOf(start, n, len(trials), light.Tone))
				parts, start = append(parts, fmt.Sprintf("%s: %d", light.Label, n)), start+n
			}
		}
		bar.Figure = strings.Join(parts, " · ")
		overview.Bars = append(overview.Bars, bar)
	}
	return overview
}

// WriteBias writes the whole traffic-light plot, if the front page has only its start.
func WriteBias(site view.Site, c *Corpus) error {
	trials := c.trials()
	if len(trials) <= maxPlottedTrials {
		return nil
	}
	return view.WriteList(site, view.BiasFile, "Risk of bias", trials, view.PageSize, func(list view.List, trials []view.Summary) error {
		return site.WritePage(biasTemplate, biasPage{list, plotOf(trials)})
	})
}
