package evidence

import (
	"cmp"
	"fmt"
	"math"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

var questionTemplate = view.PageTemplate("evidence/question.html")

// questionPage is what several papers found on one question. Its links lead from the site's root.
type questionPage struct {
	view.Frame
	questionRow
	Conclusion, Use string
	Caveats         []string
	Votes           []view.Bar
	Forest          *forestPlot
	Sides           []side
}

// side is the findings that point one way.
type side struct {
	Heading string
	Reports []reportView
}

type reportView struct {
	Paper           view.PaperRef
	Direction, Rank view.Badge
	Text, Effect    string
	// Detail is the study's design, and the circumstances that do not keep findings apart.
	Detail, Reason string
}

type forestPlot struct {
	Measure, Label, Method, Heterogeneity string
	// Absent counts the question's papers that are not in the plot, or is empty.
	Absent   string
	NoEffect float64
	Ticks    []tick
	Studies  []forestRow
	Pooled   forestRow
}

// forestRow has places in per cent of the plot's width.
type forestRow struct {
	Paper            view.PaperRef
	Lower, At, Upper float64
	// Side, in pixels, makes the marker's area follow the weight. Offset is minus half of it.
	Side, Offset   int
	Figure, Weight string
}

func questionPageOf(site view.Site, q question) questionPage {
	page := questionPage{
		Frame: site.Frame(q.file(), q.exposure+" and "+q.outcome+" ("+q.setting()+")"), questionRow: rowOf(q),
		Conclusion: q.ConclusionClaim, Use: string(q.RecommendationInterpretation), Caveats: q.Caveats, Forest: forestOf(q),
	}
	page.Description = wording.Shorten("Machine-read: "+q.PlainLanguageConclusion, view.DescriptionLength)
	votes := []schemas.Direction{schemas.DirectionIncrease, schemas.DirectionDecrease, schemas.DirectionNoEffect, schemas.DirectionMixed}
	for _, direction := range votes {
		page.Votes = append(page.Votes, view.CountBar(view.DirectionBadge(direction), q.StudyDirectionDistribution[direction], q.StudyCount))
	}
	bySide := map[string][]reportView{}
	for _, report := range q.reports {
		heading := sideOf(report, q.direction())
		bySide[heading] = append(bySide[heading], reportViewOf(report))
	}
	for _, heading := range []string{agreeing, disagreeing, findingHigher, findingLower, findingNone, findingMixed, notVoting} {
		if reports := bySide[heading]; len(reports) > 0 {
			page.Sides = append(page.Sides, side{heading, reports})
		}
	}
	return page
}

const (
	agreeing      = "Findings that agree"
	disagreeing   = "Findings that do not agree"
	findingHigher = "Found it higher"
	findingLower  = "Found it lower"
	findingNone   = "Found no difference"
	findingMixed  = "Found mixed results"
	notVoting     = "Context that casts no vote"
)

// sideOf sorts findings by their direction where none leads, since there is then nothing to agree with.
func sideOf(r report, leading schemas.Direction) string {
	switch {
	case r.EvidenceRank == schemas.RankD:
		return notVoting
	case leading == schemas.DirectionMixed || leading == schemas.DirectionUnclear:
		return cmp.Or(map[schemas.Direction]string{
			schemas.DirectionIncrease: findingHigher, schemas.DirectionDecrease: findingLower, schemas.DirectionNoEffect: findingNone,
		}[r.EffectDirection], findingMixed)
	case r.EffectDirection == leading:
		return agreeing
	default:
		return disagreeing
	}
}

func reportViewOf(r report) reportView {
	context := r.ContextDescriptors
	return reportView{
		Paper: r.paper, Direction: view.DirectionBadge(r.EffectDirection),
		Rank: view.RankBadge(r.EvidenceRank), Reason: r.RankReason,
		// Whoever's paper it is, a short quote is enough here.
		Text: schemas.ShortQuote(r.EvidenceText), Effect: view.EffectText(r.Effect),
		Detail: wording.Shorten(wording.Join(" · ", view.DesignLabel(r.StudyDesign), string(r.PopulationScope),
			string(context.Dose), string(context.Duration), string(context.Timepoint), string(context.MeasurementMethod)), view.TitleLength),
	}
}

func forestOf(q question) *forestPlot {
	pooled := q.PooledEstimate
	if pooled == nil {
		return nil
	}
	bounds := []float64{pooled.Lower, pooled.Upper}
	for _, study := range pooled.Studies {
		bounds = append(bounds, study.Lower, study.Upper)
	}
	axis := newAxis(pooled.Measure.IsRatio(), bounds...)
	fixed := func(value float64) string { return withDecimals(value, pooled.Upper-pooled.Lower) }
	row := func(estimate, lower, upper, weight float64) forestRow {
		const leastHalf, fullHalf = 2, 10
		half := max(leastHalf, int(math.Round(fullHalf*math.Sqrt(weight/100))))
		return forestRow{
			Lower: axis.At(lower), At: axis.At(estimate), Upper: axis.At(upper), Side: 2 * half, Offset: -half,
			Figure: fmt.Sprintf("%s (%s to %s)", fixed(estimate), fixed(lower), fixed(upper)),
			Weight: fmt.Sprintf("%.0f%%", weight),
		}
	}
	plot := &forestPlot{
		Measure: wording.Join(", ", view.Label(pooled.Measure), string(pooled.Units)), Label: pooled.Label, Method: pooled.Method,
		Heterogeneity: fmt.Sprintf("I² = %.0f%%, τ² = %s", pooled.ISquared, threeDigits(pooled.TauSquared)),
		NoEffect:      axis.NoEffect(), Ticks: axis.Ticks(), Pooled: row(pooled.Estimate, pooled.Lower, pooled.Upper, 100),
	}
	if pooled.Measure.IsRatio() {
		plot.Measure += ", log scale"
	}
	if absent := q.PaperCount - len(pooled.Studies); absent > 0 {
		plot.Absent = wording.Count(absent, "paper")
	}
	papers := map[string]view.PaperRef{}
	for _, r := range q.reports {
		paper := r.paper
		if paper.Href = ""; len(paper.Items) > 0 {
			paper.Href = paper.Items[0].Href
		}
		papers[r.ProjectionID] = paper
	}
	for _, study := range pooled.Studies {
		line := row(study.Estimate, study.Lower, study.Upper, study.Weight)
		line.Paper = papers[study.ProjectionID]
		plot.Studies = append(plot.Studies, line)
	}
	return plot
}
