package corpus

import (
	"net/url"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// maxTriaged is how many papers head the front page.
const maxTriaged = 10

// What an audit came to, as the table's menu has it. Each paper is in one of these.
const (
	foundProblem   = "Something to look at"
	foundQueries   = "Only queries"
	foundUnchecked = "No result recomputed"
	foundNothing   = "No issue raised"
)

var founds = []string{foundProblem, foundQueries, foundUnchecked, foundNothing}

// verdictGravity is the severity of the issue beside which a verdict stands. The milder ones are no reason by themselves.
var verdictGravity = map[schemas.Verdict]int{
	schemas.VerdictUnsupported: view.GravityOf(schemas.SeverityCritical), schemas.VerdictWeaklySupported: view.GravityOf(schemas.SeverityMajor),
}

// noticeGravity is 2 for a retraction and 1 for an expression of concern. A correction counts against nobody.
func noticeGravity(notice schemas.Notice) int {
	return 2*lists.OneIf(notice.Retracts) + lists.OneIf(notice.Type == "expression_of_concern")
}

// gravestNotice is the zero value if the paper has none.
func gravestNotice(paper *view.Summary) (gravest schemas.Notice) {
	for _, notice := range paper.Notices {
		if noticeGravity(notice) > noticeGravity(gravest) {
			gravest = notice
		}
	}
	return gravest
}

func foundIn(paper *view.Summary) string {
	switch r := paper.Results; {
	case noticeGravity(gravestNotice(paper))+r.Flag.Gravity+verdictGravity[r.Verdict] > 0:
		return foundProblem
	case r.Queries > 0:
		return foundQueries
	case r.Checks.Recomputed() == 0:
		return foundUnchecked
	}
	return foundNothing
}

// urgencyOf is greater, figure by figure, for the paper that more needs a look.
func urgencyOf(paper *view.Summary) []int {
	r, verdict := paper.Results, 0
	if r.Verdict != schemas.VerdictNotAssessed {
		verdict = slices.Index(schemas.Verdicts(), r.Verdict)
	}
	return []int{
		noticeGravity(gravestNotice(paper)), max(r.Flag.Gravity, verdictGravity[r.Verdict]), -slices.Index(founds, foundIn(paper)),
		issueWeight(r), verdict, r.Checks[schemas.OutcomeInconsistent], r.Queries,
	}
}

// triage is the papers that most need a look, and what became of the rest.
type triage struct {
	Lines []triageLine
	Rest  []triageGroup
}

type triageLine struct {
	view.PaperRef
	// Badge and Reason are the audit's own words, and ReasonHref leads to them.
	Badge              view.Badge
	Reason, ReasonHref string
	// Source says who gives the reason, and Tally how many issues there are, if that is more than the one.
	Source, Tally string
}

type triageGroup struct {
	Badge                 view.Badge
	Papers, Href, Meaning string
}

func triageOf(ranked []*listedPaper) (t triage) {
	counts := map[string]int{}
	for _, paper := range ranked {
		if found := foundIn(paper.Summary); found == foundProblem && len(t.Lines) < maxTriaged {
			t.Lines = append(t.Lines, triageLineOf(paper.Summary))
		} else {
			counts[found]++
		}
	}
	add := func(found string, tone view.Tone, noun, meaning string) {
		if n := counts[found]; n > 0 {
			t.Rest = append(t.Rest, triageGroup{tone.Badge(found), wording.Count(n, noun), "?found=" + url.QueryEscape(found) + "#papers", meaning})
		}
	}
	add(foundProblem, view.Neutral, "more paper", "The table has them all, worst first.")
	add(foundQueries, view.Asking, "paper", "A query is a question to the authors, and counts against nobody.")
	add(foundUnchecked, view.Unknown, "paper", "No issue was raised, but no result was recomputed either. That is not a pass.")
	add(foundNothing, view.Neutral, "paper", "Some results were recomputed. Each audit says what was not checked.")
	return t
}

func triageLineOf(paper *view.Summary) triageLine {
	r, notice := paper.Results, gravestNotice(paper)
	line, shown := triageLine{PaperRef: paper.Ref(), Source: judgeOf(r)}, 0
	switch {
	case noticeGravity(notice) > 0:
		line.Badge, line.ReasonHref, line.Source = view.NoticeBadge(notice), line.Href, wording.Shorten(notice.Source, view.SectionLength)
		line.Reason, line.Notice = wording.Join(" of ", "A notice", wording.Shorten(notice.Date, view.SectionLength))+" stands on this paper", view.Badge{}
	case verdictGravity[r.Verdict] > r.Flag.Gravity:
		line.Badge, line.Reason, line.ReasonHref = view.Verdicts.Badge(r.Verdict), "The verdict of the audit", line.Href+"#verdict"
	default:
		line.Badge, line.Reason, line.ReasonHref, shown = r.Flag.Badge, r.Flag.Text, view.ItemLink(paper.ID, r.Flag.Item), 1
		if r.Flag.IsCheck {
			line.Source, shown = "The program's own check", 0
		}
	}
	if issues := lists.Sum(r.Issues); issues > shown {
		line.Tally = wording.Count(issues, "issue")
	}
	return line
}
