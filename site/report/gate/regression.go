package gate

import (
	"fmt"
	"maps"
	"slices"

	"paperaudit/schemas"
	"paperaudit/site/report"
)

const ruleRound, ruleRegression = "review_round", "regression"

func checkRegression(p *pass) {
	r, problems := readRounds(p.files)
	file := load[schemas.Scorecard](p.files, schemas.ScorecardFile)
	if p.problems = slices.Concat(problems, file.Problems); len(p.problems) > 0 {
		return
	}
	card, recorded := file.Value, r.last().Round
	switch {
	case r.awaits(card):
		r.history.Rounds = append(r.history.Rounds, schemas.ReviewRound{Round: card.Round, Overall: card.Scores.Overall})
	case card != nil && (card.Round < 1 || card.Round > mostRounds):
		p.fail(at(file, "/round"), ruleRound, fmt.Sprintf("a review has rounds 1 to %d", mostRounds), "Put back the scorecard of the best round, from "+roundsFolder+".")
		return
	case recorded == 0:
		p.skip("No round has been reviewed; `paperaudit report review FILE` records one.")
		return
	}
	best, last := r.best(), r.last()
	p.reason = fmt.Sprintf("The best round is %d, with an overall score of %g.", best.Round, best.Overall)
	if len(r.history.Rounds) == 1 {
		p.reason = fmt.Sprintf("Round %d is the only one recorded, with an overall score of %g.", best.Round, best.Overall)
	}
	if last.Round != best.Round {
		p.reportDrop(last, best)
	}
	if best.Round <= recorded && (last.Round == best.Round || last.RevertedTo != 0) {
		p.checkAsReviewed(r, best.Round)
		file = load[schemas.Scorecard](p.files, scorecardOf(best.Round))
		card = need(p, scorecardOf(best.Round), file)
	}
	for i := 0; card != nil && i < len(card.BlockingIssues); i++ {
		if where := at(file, "/blocking_issues/%d", i); last.Round < mostRounds {
			p.fail(where, "blocking_issue", "the review blocks on this: "+card.BlockingIssues[i], "Resolve it, and record the next round.")
		} else {
			p.warn(where, "blocking_issue", "this remains after the last round: "+card.BlockingIssues[i], "Resolve it if you can; the scorecard records it.")
		}
	}
}

func (p *pass) reportDrop(last, best schemas.ReviewRound) {
	where := whole(report.ReviewHistoryFile)
	drop := fmt.Sprintf("round %d scored %g, below the %g of round %d", last.Round, last.Overall, best.Overall, best.Round)
	kept := "The rejected draft is in " + draftsIn(last.Round) + "."
	switch {
	case p.restored:
		p.fail(where, ruleRegression, drop+", whose draft has now been restored", kept+" Read the restored one, and run the gates again.")
	case last.RevertedTo == 0:
		p.fail(where, ruleRegression, drop, "Run `paperaudit report gate`, which restores the better draft and keeps this one.")
	default:
		p.warn(where, ruleRegression, drop+", whose draft was restored", kept)
	}
}

// checkAsReviewed warns when a round's score is no longer that of what would be published.
func (p *pass) checkAsReviewed(r *rounds, round int) {
	now, _ := r.hashesIn(report.Drafts) // Gate F reports that.
	then, _ := r.hashesIn(draftsIn(round))
	unwritten := func(name, _ string) bool { return !report.IsManuscript(name) }
	maps.DeleteFunc(now, unwritten)
	if maps.DeleteFunc(then, unwritten); !maps.Equal(now, then) {
		p.warn(whole(report.Drafts), "unreviewed", fmt.Sprintf("the draft has changed since round %d reviewed it", round), "Record another round, if one is left.")
	}
	if p.files.Hash(schemas.ScorecardFile) != p.files.Hash(scorecardOf(round)) {
		p.warn(whole(schemas.ScorecardFile), "unreviewed", fmt.Sprintf("this is not the scorecard that round %d recorded, which is the one that counts", round),
			"Give it the next round's number, or put back "+scorecardOf(round)+".")
	}
}
