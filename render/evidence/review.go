package evidence

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/pooling"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

var reviewTemplate = view.PageTemplate("evidence/review.html", "evidence/plot.html")

// review is a question of the settings, with what the papers say to it.
type review struct {
	schemas.SiteQuestion
	pooled schemas.Pooling
	// trials are the papers that have a row, by id.
	trials  map[string]trial
	leftOut []leftOut
}

// trial is a paper that has a row.
type trial struct {
	paper view.Summary
	view.Answer
}

// leftOut is a paper that is not in the plot. Anchor leads to its numbers, if it has any.
type leftOut struct {
	Paper       view.PaperRef
	Why, Anchor string
}

// reviewPage has links from the site's root.
type reviewPage struct {
	view.Frame
	Name, Count, TableHref string
	Asked                  []schemas.KeyValue
	// Forest is nil if no paper gives an effect, and Funnel if too few do.
	Forest  *reviewForest
	Funnel  *funnelPlot
	Trials  []trialView
	LeftOut []leftOut
}

// WriteReviews writes the page and the table of each question of the settings, and sums each up.
func WriteReviews(site view.Site, papers []view.Summary) (reviews []view.Review, err error) {
	for i, question := range site.Questions {
		r := reviewOf(question, i, papers)
		page := r.page(site, len(papers))
		err = errors.Join(err, site.Write(view.ReviewTable(r.ID), r.table()), site.WritePage(reviewTemplate, page))
		brief := view.Review{Name: r.Name, Href: view.Link(view.ReviewFile(r.ID)), Count: page.Count}
		if r.pooled.Random != nil {
			brief.Estimate = strings.TrimSuffix(r.measure(), ", log scale") + ": " + page.Forest.Summaries[0].Figure
			brief.Caution = r.pooled.Label
		}
		reviews = append(reviews, brief)
	}
	return reviews, err
}

var unaudited = map[schemas.AuditState]string{
	schemas.StateInvalid: "its record or its corrections have errors", schemas.StateUnreadable: "its file could not be read",
	schemas.StatePending: "it has not been audited yet",
}

func reviewOf(question schemas.SiteQuestion, index int, papers []view.Summary) review {
	r := review{SiteQuestion: question, trials: map[string]trial{}}
	var studies []pooling.Study
	var silent []leftOut
	for _, paper := range papers {
		if paper.Results == nil {
			silent = append(silent, leftOut{Paper: paper.Ref(), Why: sentence(unaudited[paper.State])})
			continue
		}
		answer := paper.Results.Answers[index]
		if answer.Row != nil {
			r.trials[paper.ID], studies = trial{paper, answer}, append(studies, pooling.Study{AnswerRow: answer.Row, Trial: answer.Trial})
		} else if c, excluded := exclusionOf(answer); excluded {
			r.leftOut = append(r.leftOut, leftOut{Paper: paper.Ref(), Why: "Excluded " + signature(c)})
		} else {
			silent = append(silent, leftOut{Paper: paper.Ref(), Why: sentence(answer.Why)})
		}
	}
	r.pooled = pooling.Pool(studies, question.Measure)
	for _, out := range r.pooled.LeftOut {
		r.leftOut = append(r.leftOut, leftOut{r.trials[out.Paper].paper.Ref(), sentence(out.Detail), view.TrialAnchor(out.Paper)})
	}
	r.leftOut = append(r.leftOut, silent...)
	return r
}

func sentence(text string) string { return wording.Capitalised(strings.TrimSuffix(text, ".")) + "." }

func exclusionOf(answer view.Answer) (schemas.AppliedCorrection, bool) {
	for _, c := range answer.Corrections {
		if c.Action == schemas.ActionExclude {
			return c, true
		}
	}
	return schemas.AppliedCorrection{}, false
}

func signature(c schemas.AppliedCorrection) string {
	return "by " + wording.Shorten(c.By, view.SectionLength) + " on " + c.Date + ": " + wording.Shorten(markup.Plain(c.Reason), view.ExcerptLength)
}

func (r review) page(site view.Site, papers int) reviewPage {
	page := reviewPage{
		Frame: site.Frame(view.ReviewFile(r.ID), r.Name), Name: r.Name, TableHref: view.Link(view.ReviewTable(r.ID)), Asked: askedOf(r.SiteQuestion),
		Count: fmt.Sprintf("%d of %s", len(r.pooled.Studies), wording.Count(papers, "paper")), Forest: r.forest(), Funnel: r.funnel(), LeftOut: r.leftOut,
	}
	page.Description = wording.Shorten("Machine-read: the numbers of "+page.Count+" on this question.", view.DescriptionLength)
	for _, id := range slices.Sorted(maps.Keys(r.trials)) {
		shown := r.trials[id].view()
		if i := slices.IndexFunc(r.pooled.Studies, func(s schemas.StudyEffect) bool { return s.Paper == id }); i >= 0 {
			shown.Notes = append(shown.Notes, r.pooled.Studies[i].Notes...)
		}
		page.Trials = append(page.Trials, shown)
	}
	return page
}

func askedOf(q schemas.SiteQuestion) []schemas.KeyValue {
	return slices.DeleteFunc([]schemas.KeyValue{
		{Label: "Exposure", Value: strings.Join(q.Exposure, "; ")}, {Label: "Comparator", Value: strings.Join(q.Comparator, "; ")},
		{Label: "Outcome", Value: strings.Join(q.Outcome, "; ")}, {Label: "Population", Value: q.Population}, {Label: "Time", Value: q.Time},
	}, func(part schemas.KeyValue) bool { return part.Value == "" })
}

// doubts are what keeps a trial out of the second estimate. They are empty for one that is in it.
func (t trial) doubts() string {
	results := t.paper.Results
	var found []string
	if n := results.Checks[schemas.OutcomeInconsistent]; n > 0 {
		found = append(found, wording.Count(n, "inconsistent check"))
	}
	for _, severity := range []schemas.Severity{schemas.SeverityCritical, schemas.SeverityMajor} {
		if n := results.Issues[severity]; n > 0 {
			found = append(found, wording.Count(n, string(severity)+" issue"))
		}
	}
	return strings.Join(found, ", ")
}
