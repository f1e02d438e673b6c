package note

import (
	"cmp"
	"fmt"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

func (d *draft) authorship() string {
	analyst := d.record.Provenance.Analyst
	var by string
	switch {
	case d.audit.IsByRules():
		by = "by fixed rules, which redo arithmetic and match wording but do not understand the science"
	case analyst.Kind == schemas.AnalystBuiltin:
		by = "from its own checks, which a person has since edited"
	case analyst.Kind == schemas.AnalystModel:
		by = "from its own checks and a reading by a language model" + bracketed(analyst.Name)
	default:
		by = "from its own checks and a reading by " + cmp.Or(analyst.Name, "a person")
	}
	return "A program, paperaudit, drafted this note " + by + ". It may have misread the paper, so each point gives the passage that it rests on."
}

func isRated(rating schemas.Rating) bool {
	_, rated := rating.Points()
	return rated
}

// assessment gives the verdict without its rationale, which the points make again.
func (d *draft) assessment(points []*point) (paragraphs []string) {
	for _, notice := range d.audit.Notices {
		paragraphs = append(paragraphs, fmt.Sprintf("A notice has been published on this paper: %s%s.", view.Words(notice.Type),
			bracketed(wording.Join(", ", notice.Date, labelled("doi:", notice.DOI), notice.Source))))
	}
	var support string
	if thesis, found := d.record.Thesis(); found && thesis.Quote != "" && isRated(thesis.Support.Rating) {
		quoted := d.passage(thesis.ID, schemas.Place{Quote: thesis.Quote, Location: thesis.Location})
		paragraphs = append(paragraphs, "The main conclusion was taken to be: "+sentence(quoted.cited()))
		support = fmt.Sprintf("Its support in the paper’s own results is rated “%s”%s.",
			view.Words(thesis.Support.Rating), d.corrector(schemas.ActionRating, thesis.ID))
	}
	verdict := "The claims as a whole are not rated" + d.corrector(schemas.ActionVerdict, "") + "."
	if given := d.record.Assessment.Verdict; given != schemas.VerdictNotAssessed {
		verdict = "Taking the data as reported, the claims as a whole are rated “" + view.Words(given) + "”" + d.corrector(schemas.ActionVerdict, "") + "."
	}
	var none string
	if len(points) == 0 {
		none = "No point is raised. That does not show that the study is sound: see what was not checked."
	}
	return append(append(paragraphs, wording.Join(" ", support, verdict), wording.Join(" ", d.tally(), none)), d.replies("")...)
}

func (d *draft) corrector(action schemas.CorrectionAction, item string) string {
	for _, c := range d.audit.Corrections {
		if c.State == schemas.CorrectionInForce && c.Action == action && c.ItemID == item {
			return bracketed("as corrected by " + c.By)
		}
	}
	return ""
}

// replies are the authors' to an item, or to the whole audit.
func (d *draft) replies(item string) (replies []string) {
	for _, c := range d.audit.Corrections {
		if c.State == schemas.CorrectionInForce && c.Action == schemas.ActionReply && c.ItemID == item {
			replies = append(replies, fmt.Sprintf("%s replied on %s: “%s”", c.By, c.Date, markup.Plain(c.Value)))
		}
	}
	return replies
}

func (d *draft) ownCounts() schemas.CheckCounts {
	own := lists.Map(d.audit.OwnCheckIDs, func(id string) schemas.Check { return d.checks[id] })
	return schemas.CountChecks(own) // A dismissed check is empty, and so has no outcome.
}

func (d *draft) tally() string {
	counts := d.ownCounts()
	// The checks of a dismissed issue are no longer held against the paper.
	for _, issue := range d.audit.Dismissed.Issues {
		for _, id := range issue.CheckIDs {
			isDisputed := d.checks[id].Status == schemas.Inconsistent && slices.Contains(d.audit.OwnCheckIDs, id)
			counts[schemas.OutcomeInconsistent] -= lists.OneIf(isDisputed)
		}
	}
	switch n, agree := counts.Recomputed(), counts[schemas.OutcomeConsistent]; {
	case n <= 0:
		return ""
	case n == 1:
		return "Only one statistic could be checked against other printed numbers."
	case agree == 0:
		return fmt.Sprintf("Only %d statistics could be checked against other printed numbers.", n)
	case n == agree:
		return fmt.Sprintf("The program checked %d statistics against other printed numbers, and they agree.", n)
	default:
		return fmt.Sprintf("The program checked %d statistics against other printed numbers, and %d of them %s.", n, agree, wording.Plural(agree, "agrees", "agree"))
	}
}
