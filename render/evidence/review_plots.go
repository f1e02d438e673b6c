package evidence

import (
	"math"
	"slices"

	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/internal/pooling"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// fewestForFunnel is the Cochrane Handbook's: among fewer trials, chance makes any shape.
const fewestForFunnel = 10

type reviewForest struct {
	Measure, Numbers, Label, Heterogeneity string
	Axis                                   plotAxis
	Domains                                []view.BiasDomain
	Legend                                 []view.Light
	Trials                                 []trialLine
	Summaries                              []summaryLine
	// Doubted are the trials that the last summary does without. Remark says why there is no such summary.
	Doubted []leftOut
	Remark  string
}

type trialLine struct {
	forestRow
	Anchor, Time, BiasHref string
	// Noted is set where there is something to know before trusting the line.
	Noted  bool
	Arms   []armView
	Lights []domainLight
}

type domainLight struct {
	view.Light
	Domain string
}

type summaryLine struct {
	forestRow
	Name, Method string
	// Bar is set for an interval that is of no estimate.
	Bar bool
}

// lights has no information on a paper that rules did not hold to the checklist for trials.
func (t trial) lights() (lights []domainLight) {
	for i, domain := range view.BiasDomains {
		risk := view.NoInformation
		if risks := t.paper.Results.Risks; risks != nil {
			risk = risks[i]
		}
		lights = append(lights, domainLight{view.Lights[risk], domain.Name})
	}
	return lights
}

func (r review) measure() string {
	name := wording.Join(", ", view.Label(r.pooled.Measure), string(r.pooled.Units))
	switch {
	case r.pooled.Measure.IsRatio():
		return name + ", log scale"
	case r.pooled.Measure == schemas.MeasureStandardisedMeanDifference:
		return "Hedges' g"
	}
	return name
}

func (r review) forest() *reviewForest {
	p := r.pooled
	if len(p.Studies) == 0 {
		return nil
	}
	plot := &reviewForest{Measure: r.measure(), Numbers: "events/n", Label: p.Label, Axis: r.axis(), Domains: view.BiasDomains, Legend: view.Lights}
	if pooling.IsOfMeans(p.Measure) {
		plot.Numbers = "mean (SD), n"
	}
	decimals := pooling.DecimalsOf(p)
	var sound []pooling.Study
	for _, study := range p.Studies {
		t := r.trials[study.Paper]
		line := trialLine{
			forestRow: plot.Axis.row(study.Estimate, study.Weight, decimals), Anchor: view.TrialAnchor(study.Paper), Arms: t.arms(), Lights: t.lights(),
			Time: wording.Shorten(t.Row.Time, view.SectionLength), Noted: len(study.Notes)+len(t.Row.Notes) > 0, BiasHref: view.PaperLink(study.Paper),
		}
		if line.Paper = t.paper.Ref(); t.paper.Results.Risks != nil {
			line.BiasHref += "#bias"
		}
		if plot.Trials = append(plot.Trials, line); t.doubts() == "" {
			sound = append(sound, pooling.Study{AnswerRow: t.Row, Trial: t.Trial})
		} else {
			plot.Doubted = append(plot.Doubted, leftOut{Paper: line.Paper, Why: t.doubts()})
		}
	}
	if p.Random != nil {
		plot.summarise(p, pooling.Pool(sound, p.Measure), decimals)
	}
	return plot
}

// axis takes in a summary unless, as that of two trials may, it is so wide that it would squeeze the trials into a point.
func (r review) axis() plotAxis {
	p := r.pooled
	var bounds []float64
	for _, study := range p.Studies {
		bounds = append(bounds, study.Lower, study.Upper)
	}
	const furthest = 40 // Per cent of the plot's width, beyond its edge.
	own := newAxis(p.Measure.IsRatio(), bounds...)
	for _, summary := range []*schemas.Estimate{p.Random, p.Prediction} {
		if summary != nil && own.At(summary.Lower) > -furthest && own.At(summary.Upper) < 100+furthest {
			bounds = append(bounds, summary.Lower, summary.Upper)
		}
	}
	return newAxis(p.Measure.IsRatio(), bounds...)
}

func (plot *reviewForest) summarise(all, sound schemas.Pooling, decimals int) {
	add := func(name, method string, estimate *schemas.Estimate) {
		if estimate != nil {
			plot.Summaries = append(plot.Summaries, summaryLine{forestRow: plot.Axis.row(*estimate, 0, decimals), Name: name, Method: method})
		}
	}
	plot.Heterogeneity = pooling.Spread(*all.Heterogeneity)
	add("Random effects", "REML, Hartung–Knapp", all.Random)
	if add("Prediction interval", "for a further trial", all.Prediction); all.Prediction != nil {
		last := &plot.Summaries[len(plot.Summaries)-1]
		last.Bar, last.Figure = true, pooling.Bounds(*all.Prediction, decimals)
	}
	add("Fixed effect", "inverse variance", all.Fixed)
	add("Fixed effect", "Mantel–Haenszel", all.MantelHaenszel)
	const name = "Without errors or serious concerns"
	switch {
	case len(plot.Doubted) == 0:
		plot.Remark = "No inconsistent check and no major or critical issue was found in these trials, so there is no second estimate."
	case len(sound.Studies) == 0:
		plot.Remark = "That leaves no trial, so there is no second estimate."
	case sound.Random == nil:
		add(name, "1 trial", &sound.Studies[0].Estimate)
	default:
		add(name, wording.Count(len(sound.Studies), "trial")+", random effects", sound.Random)
	}
}

// funnelPlot has places in per cent of its width and height.
type funnelPlot struct {
	Measure string
	Axis    plotAxis
	// Tip is the fixed effect. Left and Right are where 95% of the least precise trials would lie between.
	Tip, Left, Right float64
	Errors           []tick
	Points           []funnelPoint
}

type funnelPoint struct {
	X, Y float64
	Name string
}

func (r review) funnel() *funnelPlot {
	p := r.pooled
	if len(p.Studies) < fewestForFunnel {
		return nil
	}
	const steps = 4
	largest := slices.Max(lists.Map(p.Studies, func(s schemas.StudyEffect) float64 { return math.Sqrt(s.Vi) }))
	step := roundUp(largest/steps, 1, 2, 2.5, 5, 10)
	rungs := math.Floor(largest/step) + 1
	base := pooling.Interval(p.Measure, stats.Effect{Value: plotAxis{ratio: p.Measure.IsRatio()}.additive(p.Fixed.Value), Variance: rungs * step * rungs * step})
	axis := newAxis(p.Measure.IsRatio(), append(lists.Map(p.Studies, func(s schemas.StudyEffect) float64 { return s.Value }), base.Lower, base.Upper)...)
	plot := &funnelPlot{Measure: r.measure(), Axis: axis, Tip: axis.At(base.Value), Left: axis.At(base.Lower), Right: axis.At(base.Upper)}
	depth := func(se float64) float64 { return math.Round(1000*se/(rungs*step)) / 10 }
	for i := range int(rungs) + 1 {
		plot.Errors = append(plot.Errors, tick{pooling.ThreeDigits(float64(i) * step), depth(float64(i) * step)})
	}
	for _, s := range p.Studies {
		name := r.trials[s.Paper].paper.Ref().Name
		plot.Points = append(plot.Points, funnelPoint{axis.At(s.Value), depth(math.Sqrt(s.Vi)), name})
	}
	return plot
}
