package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/pooling"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

var questionTemplate = view.PageTemplate("evidence/question.html", "evidence/plot.html")

// questionPage is what several papers found on one question. Its links lead from the site's root.
type questionPage struct {
	view.Frame
	questionRow
	Conclusion, Use string
	// Settings are the text of a [[question]] like this one. They are empty for a change within one arm.
	Settings string
	Unread   []view.PaperRef
	Caveats  []string
	Votes    []view.Bar
	Forest   *forestPlot
	Sides    []side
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
	// Absent are the question's papers that are not in the plot, and Invalid those in it whose audit is not shown.
	Absent, Invalid []view.PaperRef
	Axis            plotAxis
	Studies         []forestRow
	Pooled          forestRow
}

// forestRow has places in per cent of the plot's width.
type forestRow struct {
	Paper                      view.PaperRef
	NoEffect, Lower, At, Upper float64
	// Side, in pixels, makes the marker's area follow the weight. Offset is minus half of it.
	Side, Offset   int
	Figure, Weight string
}

func questionPageOf(site view.Site, q question, unread []view.PaperRef) questionPage {
	page := questionPage{
		Frame: site.Frame(q.file(), q.exposure+" and "+q.outcome+" ("+q.setting()+")"), questionRow: rowOf(q),
		Conclusion: q.ConclusionClaim, Caveats: q.Caveats, Forest: forestOf(q), Settings: q.settings(), Unread: unread,
	}
	// The other interpretations allow a recommendation, which findings that nobody has read cannot carry.
	if q.RecommendationUse == schemas.UseNeedsReview || q.RecommendationUse == schemas.UseMechanisticOnly {
		page.Use = string(q.RecommendationInterpretation)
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
	all := schemas.Estimate{Value: pooled.Estimate, Lower: pooled.Lower, Upper: pooled.Upper}
	decimals := pooling.Decimals(all)
	plot := &forestPlot{
		Measure: wording.Join(", ", view.Label(pooled.Measure), string(pooled.Units)), Label: pooled.Label, Method: pooled.Method,
		Heterogeneity: fmt.Sprintf("I² = %.0f%%, τ² = %s", pooled.ISquared, pooling.ThreeDigits(pooled.TauSquared)),
		Axis:          axis, Pooled: axis.row(all, 100, decimals),
	}
	if pooled.Measure.IsRatio() {
		plot.Measure += ", log scale"
	}
	plot.Absent = slices.DeleteFunc(q.papers(), func(paper view.PaperRef) bool {
		return slices.ContainsFunc(q.reports, func(r report) bool {
			return r.PaperID == paper.ID && slices.ContainsFunc(pooled.Studies, func(s schemas.PooledStudy) bool { return s.ProjectionID == r.ProjectionID })
		})
	})
	papers := map[string]view.PaperRef{}
	for _, r := range q.reports {
		paper := r.paper
		if paper.Href = ""; len(paper.Items) > 0 {
			paper.Href = paper.Items[0].Href
		}
		papers[r.ProjectionID] = paper
	}
	for _, study := range pooled.Studies {
		line := axis.row(schemas.Estimate{Value: study.Estimate, Lower: study.Lower, Upper: study.Upper}, study.Weight, decimals)
		if line.Paper = papers[study.ProjectionID]; len(line.Paper.Items) == 0 {
			plot.Invalid = append(plot.Invalid, line.Paper)
		}
		plot.Studies = append(plot.Studies, line)
	}
	return plot
}

func (q question) settings() string {
	if q.ContextIdentity.Kind != "" {
		return ""
	}
	quoted := func(text string) string {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(wording.OneLine(view.Printable(text))) + `"`
	}
	text := fmt.Sprintf("[[question]]\nname = %s\nexposure = [%s]\ncomparator = [%s]\noutcome = [%s]\n", quoted(q.exposure+" and "+q.outcome),
		quoted(q.exposure), quoted(cmp.Or(view.Words(q.ContextIdentity.Comparator), "control")), quoted(q.outcome))
	if subgroup := q.ContextIdentity.Subgroup; subgroup != "" {
		text += "population = " + quoted(view.Words(subgroup)) + "\n"
	}
	return text
}
