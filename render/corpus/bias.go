package corpus

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/search"
)

// maxPlottedTrials is how many rows of the traffic-light plot the front page has. With more trials, the whole plot has pages of its own.
const maxPlottedTrials = 10

var biasTemplate = view.PageTemplate("bias.html", "lights.html")

// biasPlot is the frame of a row of lights for each of some trials.
type biasPlot struct {
	Domains []view.BiasDomain
	Legend  []view.Light
	// Rows are empty where a listing fills them in.
	Rows []template.HTML
}

type trialLights struct {
	view.PaperRef
	Lights []view.Light
}

// biasOverview sums up every trial, and plots the worst few.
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

// worstRisks has the gravest first. Not to know is no fault, but is worse than a risk known to be low.
var worstRisks = []view.Risk{view.HighRisk, view.SomeConcerns, view.NoInformation, view.LowRisk}

// trials has first those with the most domains at high risk, and so on down.
func (c *Corpus) trials() []*listedPaper {
	trials := slices.DeleteFunc(slices.Clone(c.ranked), func(paper *listedPaper) bool { return paper.Results.Risks == nil })
	weight := func(trial *listedPaper) (sum int) {
		for _, grade := range worstRisks {
			sum *= len(view.BiasDomains) + 1
			for _, risk := range trial.Results.Risks {
				sum += lists.OneIf(risk == grade)
			}
		}
		return sum
	}
	slices.SortStableFunc(trials, func(a, b *listedPaper) int { return weight(b) - weight(a) })
	return trials
}

func lightsOf(trial view.Summary) trialLights {
	return trialLights{trial.Ref(), lists.Map(trial.Results.Risks, func(risk view.Risk) view.Light { return view.Lights[risk] })}
}

func plotOf(trials []*listedPaper) biasPlot {
	return biasPlot{view.BiasDomains, view.Lights, lists.Map(trials, func(trial *listedPaper) template.HTML { return template.HTML(trial.parts[biasRow]) })}
}

// biasOverviewOf is nil for no trials.
func biasOverviewOf(trials []*listedPaper) *biasOverview {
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
	columns := []view.Column[*listedPaper]{{Name: "trial", Text: func(trial *listedPaper) string { return trial.Ref().Name }}}
	for i, domain := range view.BiasDomains {
		key := func(trial *listedPaper) int { return slices.Index(worstRisks, trial.Results.Risks[i]) }
		columns = append(columns, view.Column[*listedPaper]{Name: domain.Criterion, Key: key})
	}
	return view.Listing[*listedPaper]{
		Name: "bias", File: view.BiasFile, Title: "Risk of bias", Anchor: "list", Hint: paperHint, Rows: trials, Columns: columns,
		Row: func(p *listedPaper) ([]byte, []search.Terms) { return p.row(biasRow) }, Paper: (*listedPaper).id,
	}.Write(site, biasTemplate, func(list view.List) view.Page { return biasPage{list, plotOf(nil)} })
}
